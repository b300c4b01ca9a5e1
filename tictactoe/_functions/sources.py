"""The text and the syntax tree of a function, from its file or its cell, and its recompiling."""

import __future__

import ast
import linecache
import textwrap
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from types import CodeType

from .bytecode import codes_in

Compiler = Callable[[ast.Module, str], CodeType]  # from a tree and its file's name

_LAZY_ANNOTATIONS = tuple(ast.parse("from __future__ import annotations").body)


def text_of(code: CodeType) -> str:
    """The whole file or cell. It is empty if there is none, as for code given to exec()."""
    return "".join(linecache.getlines(code.co_filename))


def remember_source(file: str, source: str) -> None:
    """Have `text_of` find this source, for code that is compiled from it under that file name."""
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)


@lru_cache(maxsize=32)
def tree_of(text: str) -> ast.Module:
    """Callers share the tree, and must not change it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # the learner saw them when the cell ran
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def compile_quietly(tree: ast.Module, filename: str) -> CodeType:
    """As a notebook would, but without repeating its warnings."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    with warnings.catch_warnings(action="ignore"):
        code: CodeType = compile(tree, filename, "exec", flags, dont_inherit=True)
    return code


def with_objects(code: CodeType, objects: Mapping[str, object]) -> CodeType:
    """The code, with objects in place of the strings that stand for them in its source."""

    def filled(constant: object) -> object:
        if isinstance(constant, CodeType):
            return with_objects(constant, objects)
        return objects.get(constant, constant) if isinstance(constant, str) else constant

    return code.replace(co_consts=tuple(map(filled, code.co_consts)))


def recompiled(code: CodeType, compiler: Compiler) -> CodeType | None:
    """The code as `compiler` makes it. None if its source is gone, or is not what it runs."""
    return _recompiled(code, code.co_filename, compiler)  # equal code can be in two files


@lru_cache(maxsize=1024)
def _recompiled(code: CodeType, filename: str, compiler: Compiler) -> CodeType | None:
    def namesakes(module: CodeType) -> list[CodeType]:
        place = code.co_qualname, code.co_firstlineno
        return [
            each for each in codes_in(module) if (each.co_qualname, each.co_firstlineno) == place
        ]

    tree = tree_of(text_of(code))
    start = _LAZY_ANNOTATIONS if code.co_flags & __future__.annotations.compiler_flag else ()
    for statement in tree.body:
        if _first_line(statement) <= code.co_firstlineno <= line_numbers(statement)[-1]:
            # A notebook compiles each statement alone, which can give other instructions.
            for statements in ((*start, statement), tuple(tree.body)):
                with suppress(SyntaxError, RecursionError):  # as with hundreds of `elif`s
                    plain = namesakes(_compiled(statements, filename, compile_quietly))
                    if code in plain:
                        found = namesakes(_compiled((*start, statement), filename, compiler))
                        if len(found) != len(plain):  # statements share the line, after a `;`
                            found = namesakes(_compiled(statements, filename, compiler))
                        return found[plain.index(code)]
    return None


@lru_cache(maxsize=64)
def _compiled(statements: tuple[ast.stmt, ...], filename: str, compiler: Compiler) -> CodeType:
    return compiler(ast.Module(list(statements), []), filename)


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])


def listing_of(code: CodeType) -> dict[int, str]:
    """A function's lines by their numbers, without its decorators and docstring."""
    return _listing(text_of(code), code.co_name, code.co_firstlineno)


@lru_cache(maxsize=128)
def _listing(text: str, name: str, first: int) -> dict[int, str]:
    for node in ast.walk(tree_of(text)):
        if isinstance(node, ast.Lambda) and (name, first) == ("<lambda>", node.lineno):
            return _dedented(text, list(line_numbers(node)))
        if isinstance(node, ast.FunctionDef) and (node.name, _first_line(node)) == (name, first):
            docstring = line_numbers(node.body[0]) if ast.get_docstring(node) else ()
            shown = [n for n in line_numbers(node) if n not in docstring or n == node.lineno]
            return _dedented(text, shown)
    return {}


def line_numbers(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _dedented(text: str, numbers: list[int]) -> dict[int, str]:
    lines = text.split("\n")
    block = textwrap.dedent("\n".join(lines[n - 1] for n in numbers))
    return dict(zip(numbers, block.split("\n"), strict=True))
