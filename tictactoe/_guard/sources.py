"""The text and the syntax tree of a function, from its file or its notebook cell."""

import ast
import linecache
import textwrap
from functools import lru_cache
from types import CodeType


def text_of(code: CodeType) -> str:
    """The whole file or cell. It is empty if there is none, as for code given to exec()."""
    return "".join(linecache.getlines(code.co_filename))


@lru_cache(maxsize=32)
def tree_of(text: str) -> ast.Module:
    """Callers share the tree, and must not change it."""
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def listing_of(code: CodeType) -> dict[int, str]:
    """A function's lines by their numbers, without its decorators and docstring."""
    return _listing(text_of(code), code.co_name, code.co_firstlineno)


@lru_cache(maxsize=128)
def _listing(text: str, name: str, first: int) -> dict[int, str]:
    for node in ast.walk(tree_of(text)):
        if isinstance(node, ast.Lambda) and (name, first) == ("<lambda>", node.lineno):
            return _dedented(text, list(lines_of(node)))
        if isinstance(node, ast.FunctionDef) and node.name == name:
            opening = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            if opening == first:
                docstring = lines_of(node.body[0]) if ast.get_docstring(node) else ()
                shown = [n for n in lines_of(node) if n not in docstring or n == node.lineno]
                return _dedented(text, shown)
    return {}


def node_at(code: CodeType, offset: int) -> ast.expr | None:
    """The expression that the instruction at this offset belongs to."""
    place = list(code.co_positions())[offset // 2]
    nodes = (node for node in ast.walk(tree_of(text_of(code))) if isinstance(node, ast.expr))
    at = (n for n in nodes if (n.lineno, n.end_lineno, n.col_offset, n.end_col_offset) == place)
    return next(at, None)


def lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _dedented(text: str, numbers: list[int]) -> dict[int, str]:
    lines = text.split("\n")
    block = textwrap.dedent("\n".join(lines[n - 1] for n in numbers))
    return dict(zip(numbers, block.split("\n"), strict=True))
