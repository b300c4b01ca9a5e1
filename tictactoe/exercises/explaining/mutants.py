"""Copies of a learner's function, each with one edit in it, in a helper or in a table."""

import ast
import builtins
import inspect
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from ..._functions.bytecode import codes_in, instructions
from ..._functions.snapshots import Snapshot
from ..._functions.sources import compile_quietly, text_of, with_objects
from ..._guard.counters import compile_counted
from ..._guard.guard import run_guarded
from .edits import Edit, Editor, Source

_MOST_BYTES = 2**15


class Piece:
    """Source to edit: a function's or, if it has a `name`, that of a table in the same cell."""

    def __init__(self, function: FunctionType, cell: Source, node: Any, name: str = "") -> None:
        self.function, self.name = function, name
        start, end = cell.span(node)
        opening, closing = "(", ")"  # so that it can be parsed alone
        if isinstance(node, ast.FunctionDef):
            opening, closing = ("if 1:\n" + cell.text[start - node.col_offset : start], "")
            opening *= node.col_offset > 0
        self.text = opening + cell.text[start:end] + closing
        self.shift, self.line_shift = start - len(opening), node.lineno - 1 - opening.count("\n")

    def built(
        self, snapshot: Snapshot, text: str, counted: bool = True, reached: set[int] | None = None
    ) -> Any:
        """Copy the answer with this text in it. It is None, which fails, if Python refuses that.

        The copy adds to `reached` the line of each statement that it runs, and minus the line of
        each `if` that it passes by.
        """
        with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError):
            node, code = _node_in(text), self.function.__code__
            if self.name and isinstance(node, ast.expr):
                copy = snapshot.copy()
                copy.of(self.function).__globals__[self.name] = _value(node, copy.of(self.function))
                return copy.thing
            if not isinstance(node, ast.FunctionDef | ast.Lambda):  # the edit fell outside it
                return None
            edited = _compiled(
                _with_brakes(node if reached is None else _with_probes(node)), code, counted
            )
            copy = snapshot.copy(
                {
                    code: edited
                    if reached is None
                    else with_objects(edited, {"\0reached": reached.add})
                }
            )
            if text.partition(":")[0] != self.text.partition(":")[0] and node.args.defaults:
                function = copy.of(self.function)
                function.__defaults__ = tuple(_value(each, function) for each in node.args.defaults)
            return copy.thing
        return None


def mutants_of(
    snapshot: Snapshot, model: str, run: Collection[tuple[str, int]] | None = None
) -> Iterator[tuple[Piece, Edit]]:
    """`run` holds the files and lines that a failure went through. Only they can mend it."""
    functions = {each.__code__: each for each in snapshot.functions}
    model = _in_the_words_of(snapshot.functions[0], model)
    for code, function in functions.items():
        known = [*function.__globals__, *vars(builtins), *code.co_freevars]
        lines = {line for file, line in run or () if file == code.co_filename}
        if run is None or code.co_firstlineno in lines:
            for piece in _pieces(snapshot, function):
                shifted = {line - piece.line_shift for line in lines}
                editor = Editor(Source(piece.text), known, model)
                for edit in editor.edits(None if piece.name or run is None else shifted):
                    yield piece, edit


def _in_the_words_of(function: FunctionType, model: str) -> str:
    """The model answer, with the learner's names for the function and its parameters."""
    names: dict[str, str] = {}
    for node in ast.parse(model).body[-1:]:
        if isinstance(node, ast.FunctionDef):
            ours = [node.name, *(each.arg for each in node.args.args)]
            theirs = [function.__name__.strip("<>") + "_" * (function.__name__ == "<lambda>")]
            names = dict(zip(ours, theirs + inspect.getargs(function.__code__).args, strict=False))
    return re.sub(r"(?<![.\w])\w+", lambda word: names.get(word[0], word[0]), model)


def _pieces(snapshot: Snapshot, function: FunctionType) -> Iterator[Piece]:
    code, copy = function.__code__, snapshot.copy().of(function)
    cell = Source(text_of(code))
    for node in ast.walk(cell.tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda) and _is_source_of(code, node):
            yield Piece(function, cell, node)
    used = {name for part in codes_in(code) for name in part.co_names}
    for line in cell.tree.body:
        match line:
            case ast.Assign(targets=[ast.Name(id=name)]) if name in used:
                table = copy.__globals__.get(name)
                is_table = isinstance(table, list | tuple | dict | int | float) and table
                if is_table and _value(line.value, copy) == table:  # else it was changed later
                    yield Piece(function, cell, line.value, name)


def _is_source_of(code: CodeType, node: ast.FunctionDef | ast.Lambda) -> bool:
    """A line may hold two lambdas, and a file may have been edited since it was run."""
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
    is_here = first == code.co_firstlineno
    return is_here and instructions(_compiled(node, code, counted=False)) == instructions(code)


def _node_in(text: str) -> Any:
    (node,) = ast.parse(text).body  # a ValueError if a line has been moved out of the function
    (node,) = node.body if isinstance(node, ast.If) else [node]
    return node.value if isinstance(node, ast.Expr) else node


def _value(expression: ast.expr, function: FunctionType) -> Any:
    code = compile(ast.Expression(expression), function.__code__.co_filename, "eval")
    return run_guarded(eval, code, function.__globals__, steps=5_000).result


def _compiled(node: Any, original: CodeType, counted: bool) -> CodeType:
    """It is compiled inside another function, which has the variables that it shares."""
    module: Any = ast.parse(f"def _({', '.join(original.co_freevars)}): pass")
    if isinstance(node, ast.Lambda):
        node = ast.copy_location(ast.Expr(node), node)
    else:
        node.name, node.decorator_list = "_edited", []  # else it would share its own name too
    module.body[0].body = [node]
    code = (compile_counted if counted else compile_quietly)(module, original.co_filename)
    for _ in ("outer", "inner"):
        *_, code = (each for each in code.co_consts if isinstance(each, CodeType))
    return code.replace(co_name=original.co_name, co_qualname=original.co_qualname)


def _with_probes(function: Any) -> Any:
    for node in list(ast.walk(function)):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                block[:] = [new for old in block for new in (_probe(old, old.lineno), old)]
        if isinstance(node, ast.If) and not node.orelse:
            node.orelse = [_probe(node, -node.lineno)]
    return function


def _probe(statement: ast.stmt, line: int) -> ast.stmt:
    call = ast.Call(ast.Constant("\0reached"), [ast.Constant(line)], [])
    return ast.fix_missing_locations(ast.copy_location(ast.Expr(call), statement))


def _with_brakes(node: Any) -> Any:
    """An edit may double a list or square a number on each pass, which no count of steps stops."""
    for field in ("body", "orelse"):
        if isinstance(block := getattr(node, field, None), list):
            block[:] = [new for old in block for new in (_with_brakes(old), *_brakes(old))]
    if isinstance(node, ast.FunctionDef):
        node.body[:0] = [_brake(each.arg) for each in node.args.args[1:]]
    return node


def _brakes(node: ast.stmt) -> list[ast.stmt]:
    match node:
        case ast.AugAssign(value=ast.Constant(value=1)):
            return []
        case ast.Expr(
            ast.Call(ast.Attribute(ast.Name(name), "append"), [ast.Call(ast.Name("str"))])
        ):
            return [_brake(f"{name}[-1]")]
        case (
            ast.AugAssign(target=grown)
            | ast.Assign(targets=[grown], value=ast.BinOp() | ast.IfExp() | ast.Tuple())
            | ast.Expr(value=ast.Call(func=ast.Attribute(value=grown, attr="extend")))
        ):
            parts = grown.elts if isinstance(grown, ast.Tuple) else [grown]
            return [_brake(getattr(each, "id", None) or ast.unparse(each)) for each in parts]
    return []


@lru_cache(maxsize=256)
def _brake(text: str) -> Any:
    return ast.parse(f"if {text}.__sizeof__() > {_MOST_BYTES}: raise SystemExit").body[0]
