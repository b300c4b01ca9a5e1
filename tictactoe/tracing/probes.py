"""Make an instrumented copy of a function, which reports each thing as it does it.

The copy is compiled from the function's own syntax tree, with calls to a recorder put in. So a
test's verdict is seen, and not guessed from the next line, and every Python records alike.
The function itself is never changed.
"""

import ast
from collections.abc import Iterator
from copy import deepcopy
from types import CodeType, FunctionType
from typing import Any

from .._functions.bytecode import taking_turns
from .._functions.sources import compile_quietly, recompiled, with_objects

_RECORDER = "<the recorder>"  # a constant in the compiled copy, which is swapped for the real one


def instrumented(function: FunctionType, recorder: object) -> FunctionType | None:
    """None if the function's source is gone, or is no longer what the function runs."""
    with taking_turns():
        probed = recompiled(function.__code__, _with_probes)
    if probed is None:
        return None
    copy = FunctionType(
        with_objects(probed, {_RECORDER: recorder}),
        function.__globals__,
        function.__name__,
        function.__defaults__,
        function.__closure__,
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _with_probes(tree: ast.Module, filename: str) -> CodeType:
    return compile_quietly(ast.fix_missing_locations(_Prober().visit(deepcopy(tree))), filename)


def _probe(method: str, *arguments: Any) -> ast.Call:
    nodes = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Attribute(ast.Constant(_RECORDER), method, ast.Load()), nodes, [])


def _say(method: str, *arguments: Any) -> ast.stmt:
    return ast.Expr(_probe(method, *arguments))


def _begin(statement: ast.stmt, last: ast.stmt | ast.expr) -> ast.Call:
    return _probe("begin", statement.lineno, last.end_lineno)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """A statement's or a function's parts, without those that have a scope of their own."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.Lambda | ast.comprehension):
            yield child
            yield from _own_nodes(child)


def _assigned(node: ast.AST) -> tuple[str, ...]:
    names = [each for each in [node, *_own_nodes(node)] if isinstance(each, ast.Name)]
    return tuple(dict.fromkeys(name.id for name in names if isinstance(name.ctx, ast.Store)))


def _base(coordinate: ast.expr) -> str | None:
    """The `i` of `i` or `i + DI[d] * step`."""
    if isinstance(coordinate, ast.BinOp) and isinstance(coordinate.op, ast.Add | ast.Sub):
        return _base(coordinate.left)
    return coordinate.id if isinstance(coordinate, ast.Name) else None


class _Prober(ast.NodeTransformer):
    """Probes expressions everywhere, and statements in ordinary functions.

    A generator, a lambda or a comprehension runs as part of the statement that uses it.
    """

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        if not any(isinstance(each, ast.Yield | ast.YieldFrom) for each in _own_nodes(node)):
            start = 1 if ast.get_docstring(node) is not None else 0
            body = [*_block(node.body[start:]), _say("fall_off")]
            node.body[start:] = [ast.With([ast.withitem(_probe("call"))], body)]
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        bases = tuple(map(_base, node.args))
        self.generic_visit(node)
        more: list[Any] = []
        if name == "get" and len(bases) == 2 and all(bases):
            more = [bases, *(ast.Name(str(base), ast.Load()) for base in bases)]
        node.func = ast.copy_location(_probe("callee", node.func, *more), node.func)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        is_grid = node.attr == "grid" and isinstance(node.ctx, ast.Load)
        return ast.copy_location(_probe("grid_of", node.value), node) if is_grid else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load) or isinstance(node.slice, ast.Slice | ast.Tuple):
            return node
        return ast.copy_location(_probe("item_of", node.value, node.slice), node)

    def visit_pattern(self, node: ast.pattern) -> ast.AST:
        return node

    visit_MatchValue = visit_MatchClass = visit_pattern  # a pattern takes no calls


def _block(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [ast.copy_location(new, old) for old in statements for new in _statement(old)]


def _statement(node: ast.stmt) -> list[ast.stmt]:
    begin = ast.Expr(_begin(node, node))
    match node:
        case ast.If() | ast.While():
            kind = "if" if isinstance(node, ast.If) else "while"
            test = ast.BoolOp(ast.Or(), [_begin(node, node.test), node.test])  # begin gives None
            node.test = ast.IfExp(test, *(_probe("verdict", kind, v) for v in (True, False)))
            node.body, node.orelse = _block(node.body), _block(node.orelse)
            return [node]
        case ast.For():
            node.iter = _probe("loop", _begin(node, node.iter), node.iter)
            node.body = [_say("end", "next", _assigned(node.target)), *_block(node.body)]
            node.orelse = _block(node.orelse)
            return [node]
        case ast.Try() | ast.TryStar():
            for handler in node.handlers:
                handler.body = [_say("caught"), *_block(handler.body)]
            node.body, node.orelse = _block(node.body), _block(node.orelse)
            node.finalbody = _block(node.finalbody)
            return [node]
        case ast.With():
            node.body = [_say("end"), *_block(node.body)]
            return [ast.Expr(_begin(node, node.items[-1].context_expr)), node]
        case ast.Match():
            for case in node.cases:
                case.body = [_say("end"), *_block(case.body)]
            return [ast.Expr(_begin(node, node.subject)), node]
        case ast.Return():
            return [begin, ast.Return(_probe("result", node.value or None))]
        case ast.Break() | ast.Continue():
            return [begin, _say("end"), node]
        case ast.Global() | ast.Nonlocal() | ast.FunctionDef() | ast.ClassDef():
            return [node]
    return [begin, node, _say("end", "done", _assigned(node))]
