"""Count steps by compiling a counter into the top of each function and loop.

A counter takes the next item of a countdown, which is one of Python's own iterators. So it is
quick, and our code runs only when the countdown ends. Each thread has its own, so counted code that
runs outside a guard is neither charged nor stopped.
"""

import ast
import linecache
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import partial
from itertools import repeat
from operator import length_hint
from types import CodeType, FrameType, FunctionType
from typing import Any, NoReturn

from .._functions.origins import is_learners
from .._functions.sources import compile_quietly, recompiled, with_objects
from .budget import LOOK_EVERY, Budget, places_under_guard
from .problems import Kind

_CONSUMERS = {"sum", "list", "tuple", "set", "sorted", "max", "min"}
_SIZED = {list, tuple, set, dict, range, type({}.values()), type({}.keys()), type({}.items())}
_FREE_ITEMS, _ITEMS_A_STEP = 100, 4
NO_COUNTDOWN = repeat(True)

countdown: ContextVar[Iterator[bool]] = ContextVar("countdown", default=NO_COUNTDOWN)
running: ContextVar[Any] = ContextVar("running", default=None)  # the innermost Budget


def _at_zero() -> bool:
    running.get().at_zero(sys._getframe(1))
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
    "\0next": next,
    "\0countdown": countdown.get,
    "\0at zero": _at_zero,
    "\0metered": _metered,
    "\0caught": _caught,
}


class Counter(Budget):
    """Gives functions their counted code for the length of one call."""

    def __init__(self, *budget: Any, counted: dict[FunctionType, CodeType]) -> None:
        super().__init__(*budget)
        self.counted = counted
        self.length, self.countdown = 0, repeat(True, 0)

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        # As a map, the code is put back in one step, which an interrupt cannot cut short.
        originals = [each.__code__ for each in self.counted]
        put_back = map(setattr, self.counted, repeat("__code__"), originals)
        try:
            for each, code in self.counted.items():
                each.__code__ = code
            self._count_down_from(LOOK_EVERY if self.patience.seconds > 0 else 0)
            return function(*args)
        finally:
            list(put_back)
            self._count_down_from(0)

    def at_zero(self, frame: FrameType) -> None:
        self._count_down_from(0)
        self.steps += 1
        on_last_lap = self.steps > self.limit
        self.look(frame, _depth_of(frame) if on_last_lap or _may_be_too_deep(self.max_depth) else 0)
        if not on_last_lap:  # it starts short, so that a loop which sleeps is soon seen
            longest = self.max_depth // 2  # so far may a recursion go before it is looked at
            self._count_down_from(min(LOOK_EVERY + int(self.steps) // 100, longest))

    def stop(self, frame: FrameType, kind: Kind) -> NoReturn:
        self._count_down_from(0)
        super().stop(frame, kind)

    def _count_down_from(self, length: int) -> None:
        self.steps += self.length - length_hint(self.countdown)
        self.length, self.countdown = length, repeat(True, length)
        countdown.set(self.countdown)


def _may_be_too_deep(most: int) -> bool:
    try:
        return bool(sys._getframe(most))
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
    if any(constant is _at_zero for constant in code.co_consts):
        return code
    linecache.lazycache(code.co_filename, function.__globals__)  # for a library in a zip file
    return recompiled(code, compile_counted if is_learners(function) else _compile_ours)


def _counted(old: Any, is_ours: bool) -> Any:
    """Copy a tree, with a counter for each call and, in the learner's code, each lap of a loop."""
    if isinstance(old, list):
        return [_counted(each, is_ours) for each in old]
    if not isinstance(old, ast.AST):
        return old
    fields = {name: _counted(value, is_ours) for name, value in ast.iter_fields(old)}
    node = ast.copy_location(type(old)(**fields), old)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        start = 0 if ast.get_docstring(node) is None else 1
        node.body.insert(start, _statement(_counter(node)))
    elif isinstance(node, ast.Lambda):
        node.body = ast.BoolOp(ast.And(), [_counter(node), node.body])
    elif isinstance(node, ast.For | ast.AsyncFor | ast.While) and not is_ours:
        node.body.insert(0, _statement(_counter(node)))
    elif isinstance(node, ast.ExceptHandler) and not is_ours:
        call = ast.copy_location(ast.Call(ast.Constant("\0caught"), [], []), node)
        node.body.insert(0, _statement(call))
    elif isinstance(node, ast.comprehension) and not is_ours:
        node.ifs.insert(0, _counter(node.target))
    elif isinstance(node, ast.Call) and _consumes_its_argument(node) and not is_ours:
        node.args = [ast.Call(ast.Constant("\0metered"), node.args, [])]
    return node


def _consumes_its_argument(call: ast.Call) -> bool:
    match call:
        case ast.Call(ast.Name(name), [argument]) if name in _CONSUMERS:
            return not isinstance(argument, ast.Starred | ast.GeneratorExp | ast.ListComp)
    return False


def _counter(place: ast.AST) -> ast.expr:
    """Build `next(countdown.get(), False) or _at_zero()`."""
    current = ast.Call(ast.Constant("\0countdown"), [], [])
    step = ast.Call(ast.Constant("\0next"), [current, ast.Constant(False)], [])
    counter = ast.BoolOp(ast.Or(), [step, ast.Call(ast.Constant("\0at zero"), [], [])])
    counter.lineno = counter.end_lineno = getattr(place, "lineno", 1)
    counter.col_offset = counter.end_col_offset = 0
    return counter


def _statement(counter: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(counter), counter)
