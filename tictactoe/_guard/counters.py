"""Count steps by compiling a counter into the top of each function and loop.

A counter takes one ticket from a roll. Both are Python's own objects, so that is quick, and our
code runs only when a roll is used up. Each thread has its own rolls, so counted code that runs
outside a guard is neither charged nor stopped.
"""

import ast
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from functools import partial
from itertools import repeat
from operator import length_hint, mul, sub
from types import CodeType, FrameType, FunctionType
from typing import Any, NoReturn

from .._functions.origins import is_learners
from .._functions.sources import compile_quietly, recompiled, with_objects
from .budget import LOOK_EVERY, MAX_DEPTH, Budget, places_under_guard
from .problems import Kind

_PRICES = range(7)  # of a ticket, in steps; there is a roll for each
_LONGEST_ROLL = MAX_DEPTH // 2  # so far may a recursion go before its depth is looked at
_CONSUMERS = {"sum", "list", "tuple", "set", "sorted", "max", "min"}
_SIZED = {list, tuple, set, dict, range, type({}.values()), type({}.keys()), type({}.items())}
_FREE_ITEMS, _ITEMS_A_STEP = 100, 4
ENDLESS_ROLLS = (repeat(True),) * len(_PRICES)

rolls: ContextVar[Sequence[Any]] = ContextVar("rolls", default=ENDLESS_ROLLS)
running: ContextVar[Any] = ContextVar("running", default=None)  # the innermost Budget


def _new_roll(price: int) -> bool:
    running.get().new_roll(price, sys._getframe(1))
    return True


def _metered(items: Any) -> Any:
    """Charge for the work that `sum`, `list` and their like are about to do inside one call."""
    budget, kind = running.get(), type(items)
    if budget is None:
        return items
    if kind in _SIZED:
        count = (items.stop - items.start) // items.step if kind is range else len(items)
        if count > _FREE_ITEMS:
            budget.charge(count // _ITEMS_A_STEP, sys._getframe(1))
    elif kind.__module__ == "itertools" or kind in (map, filter, zip):
        return _charged_one_by_one(items, budget, sys._getframe(1))
    return items


def _charged_one_by_one(items: Iterator[Any], budget: Budget, frame: FrameType) -> Iterator[Any]:
    for count, item in enumerate(items, start=1):
        if count % _FREE_ITEMS == 0:
            budget.charge(_FREE_ITEMS, frame)
        yield item


def _caught() -> None:
    if budget := running.get():
        budget.see_error(sys.exception(), sys._getframe(1))


_CONSTANTS = {
    "\0caught": _caught,
    "\0next": next,
    "\0rolls": rolls.get,
    "\0new roll": _new_roll,
    "\0metered": _metered,
}


class Counter(Budget):
    """Gives functions their counted code for the length of one call."""

    def __init__(self, *budget: Any, twins: dict[FunctionType, CodeType]) -> None:
        super().__init__(*budget)
        self.twins = twins
        self.lengths = [LOOK_EVERY if self.patience.seconds > 0 else 0] * len(_PRICES)
        self.rolls = list(map(repeat, repeat(True), self.lengths))

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        # As a map, the code is put back in one step, which an interrupt cannot cut short.
        put_back = map(setattr, self.twins, repeat("__code__"), [f.__code__ for f in self.twins])
        try:
            for each, twin in self.twins.items():
                each.__code__ = twin
            rolls.set(self.rolls)
            return function(*args)
        finally:
            list(put_back)
            taken = map(sub, self.lengths, map(length_hint, self.rolls))
            self.steps += sum(map(mul, _PRICES, taken))

    def new_roll(self, price: int, frame: FrameType) -> None:
        self.steps += price * (self.lengths[price] + 1)
        self.lengths[price] = 0
        on_last_lap = self.steps > self.limit
        self.look(frame, _depth_of(frame) if on_last_lap or _may_be_too_deep() else 0)
        if not on_last_lap:  # it starts short, so that a loop which sleeps is soon seen
            self.lengths[price] = min(LOOK_EVERY + self.steps // 100, _LONGEST_ROLL)
            self.rolls[price] = repeat(True, self.lengths[price])

    def stop(self, frame: FrameType, kind: Kind) -> NoReturn:
        self.rolls[:] = [repeat(True, 0)] * len(_PRICES)
        super().stop(frame, kind)


def _may_be_too_deep() -> bool:
    try:
        return bool(sys._getframe(MAX_DEPTH))
    except ValueError:
        return False


def _depth_of(frame: FrameType) -> int:
    return sum(is_learners(each) for each, _ in places_under_guard(frame))


def compile_counted(tree: ast.Module, filename: str, is_ours: bool = False) -> CodeType:
    """As compile(), but the guard can count what it defines with neither source nor tracing."""
    counted = ast.fix_missing_locations(_counted(tree, is_ours))
    return with_objects(compile_quietly(counted, filename), _CONSTANTS)


_compile_ours = partial(compile_counted, is_ours=True)


def counted_code(function: FunctionType) -> CodeType | None:
    """The function's code with counters in it, or None if its source is gone."""
    code = function.__code__
    if any(constant is _new_roll for constant in code.co_consts):
        return code
    linecache.lazycache(code.co_filename, function.__globals__)  # for a library in a zip file
    return recompiled(code, compile_counted if is_learners(function) else _compile_ours)


def _counted(old: Any, is_ours: bool) -> Any:
    """A copy of the tree, with counters that charge no more than the tracer would.

    That is one step for a call of ours. For the learner it is each call, line and return.
    """
    if isinstance(old, list):
        return [_counted(each, is_ours) for each in old]
    if not isinstance(old, ast.AST):
        return old
    fields = {name: _counted(value, is_ours) for name, value in ast.iter_fields(old)}
    node = ast.copy_location(type(old)(**fields), old)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        start = 0 if ast.get_docstring(node) is None else 1
        price = 1 if is_ours else 2 + len(_sure_lines(node.body))
        node.body.insert(start, _statement(_counter(price, node)))
    elif isinstance(node, ast.Lambda):
        node.body = ast.BoolOp(ast.And(), [_counter(1 if is_ours else 3, node), node.body])
    elif isinstance(node, ast.For | ast.AsyncFor | ast.While) and not is_ours:
        price = len(_sure_lines(node.body) | {getattr(node, "lineno", 1)})
        node.body.insert(0, _statement(_counter(price, node)))
    elif isinstance(node, ast.ExceptHandler) and not is_ours:
        call = ast.copy_location(ast.Call(ast.Constant("\0caught"), [], []), node)
        node.body.insert(0, _statement(call))
    elif isinstance(node, ast.comprehension) and not is_ours:
        node.ifs.insert(0, _counter(1, node.target))
    elif isinstance(node, ast.Call) and _consumes_its_argument(node) and not is_ours:
        node.args = [ast.Call(ast.Constant("\0metered"), node.args, [])]
    return node


def _consumes_its_argument(call: ast.Call) -> bool:
    match call:
        case ast.Call(ast.Name(name), [argument]) if name in _CONSUMERS:
            return not isinstance(argument, ast.Starred | ast.GeneratorExp | ast.ListComp)
    return False


def _sure_lines(block: list[ast.stmt]) -> set[int]:
    """The lines that run whenever the block does: those up to its first branch."""
    lines = set()
    for statement in block:
        match statement:
            case ast.Global() | ast.Nonlocal() | ast.Expr(ast.Constant()) | ast.AnnAssign():
                continue  # these may compile to nothing
        lines.add(getattr(statement, "lineno", 1))
        if not isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr):
            break
    return lines


def _counter(price: int, place: ast.AST) -> ast.expr:
    """next(rolls.get()[price], False) or _new_roll(price)"""
    number = ast.Constant(min(price, _PRICES[-1]))
    roll = ast.Subscript(ast.Call(ast.Constant("\0rolls"), [], []), number, ast.Load())
    ticket = ast.Call(ast.Constant("\0next"), [roll, ast.Constant(False)], [])
    counter = ast.BoolOp(ast.Or(), [ticket, ast.Call(ast.Constant("\0new roll"), [number], [])])
    counter.lineno = counter.end_lineno = getattr(place, "lineno", 1)
    counter.col_offset = counter.end_col_offset = 0
    return counter


def _statement(counter: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(counter), counter)
