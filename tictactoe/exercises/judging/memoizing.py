"""Make a plain search cheap to check: on a copy, remember what each pure function returns.

A result is kept under the call's arguments and every variable that the function can read, and only
if the call left all of those, and all dice, as they were. So the same call must give it again.
"""

import ast
import dis
import inspect
from collections.abc import Callable
from copy import deepcopy
from functools import cache, partial, update_wrapper
from itertools import chain, pairwise
from numbers import Number
from random import Random
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from ..._functions.bytecode import CACHED, codes_in
from ..._functions.dice import course_dice, own_dice, shared_dice, state_of
from ..._functions.memory import uses_in
from ..._functions.origins import is_learners
from ..._functions.reach import cells_of, reachable
from ..._functions.snapshots import Copy, Snapshot, is_shared
from ..._functions.sources import recompiled, with_objects
from ..._functions.variables import rebound_by
from ..._guard.counters import compile_counted
from ...board import Board
from ...connect_four import ConnectFour

MOST_ITEMS = 200  # in one list or table. A function with a larger one has a memory of its own.
MOST_RESULTS = 200_000
_ATOMS = frozenset({type(None), bool, int, float, str, Board, ConnectFour})
_ONLY_INTS, _ONLY_TUPLES = frozenset({int}), frozenset({tuple})
_SHAPE = {"rows", "cols", "k", "squares", "lines"}
_MISSING = object()

# Results and dice, by all that is fixed about a function. An inner function is made anew on each
# call of the outer one, and goes on with the same table.
Tables = dict[tuple[int, ...], tuple[dict[object, Any], list[Any], object]]


class _Opaque(Exception):
    """Something is too large or too strange to be sure that it has not changed."""


def memoized_copy(snapshot: Snapshot) -> Copy:
    codes = [function.__code__ for function in snapshot.functions if is_learners(function)]
    uses = {use for code in codes for use in uses_in(code)}
    logs = {name for name, use in uses if use == "add" and (name, "read") not in uses}
    rebound = {name for function in snapshot.functions for name in rebound_by(function)}
    has_dice = _has_dice(snapshot)
    wrap = partial(_memoized, new_memo=partial(_Memo, logs, rebound, {}, has_dice))
    new_code = {
        code: with_objects(inner, {"\0memoized": wrap})
        for code in codes
        if _has_inner_function(code) and (inner := recompiled(code, _decorating_inner_functions))
    }
    return snapshot.copy(new_code, wrap)


def _memoized(function: FunctionType, new_memo: Callable[[], "_Memo"]) -> Callable[..., Any]:
    if not (is_learners(function) and _is_worth_it(function.__code__)):
        return function
    memo = new_memo()

    def remembering(*args: Any, **named: Any) -> Any:
        key = memo.key(remembering, args, named) if memo.is_pure else None
        if key is None:
            return function(*args, **named)
        result = memo.results.get(key, _MISSING)
        if result is _MISSING:
            dice = state_of(memo.dice)
            result = function(*args, **named)
            memo.keep(
                key,
                result,
                memo.key(remembering, args, named) == key and state_of(memo.dice) == dice,
            )
        return result

    return update_wrapper(remembering, function)


class _Memo:
    def __init__(self, logs: set[str], rebound: set[str], tables: Tables, has_dice: bool) -> None:
        self.logs, self.rebound, self.tables, self.has_dice = logs, rebound, tables, has_dice
        self.fixed: list[object] = []  # the code and constants that it reaches
        self.results: dict[object, Any] = {}
        self.is_pure = True
        self.readers: list[Callable[[], object]] | None = None  # of the variables that it can read
        self.dice: list[Any] = []

    def key(self, function: Any, args: tuple[Any, ...], named: dict[str, Any]) -> object:
        try:
            if self.readers is None:
                self.readers = self._readers_of(function, set())
                if (ids := tuple(map(id, self.fixed))) not in self.tables:
                    dice = _dice_of(function) if self.has_dice else []
                    self.tables[ids] = {}, dice, self.fixed  # which keeps its ids
                self.results, self.dice, _ = self.tables[ids]
            kinds = tuple(map(type, args))  # as 1, 1.0 and True are equal
            if not (named or self.readers):
                return kinds, args if _ATOMS.issuperset(kinds) else tuple(map(_frozen, args))
            return _frozen((args, named, tuple([read() for read in self.readers])))
        except Exception:  # _Opaque, or anything else that must not pass for the learner's error
            self.is_pure = False
            return None

    def keep(self, key: object, result: object, changed_nothing: bool) -> None:
        self.is_pure &= changed_nothing
        if self.is_pure and is_shared(result) and len(self.results) < MOST_RESULTS:
            self.results[key] = result

    def _readers_of(self, thing: Any, seen: set[int]) -> list[Callable[[], object]]:
        if id(thing) in seen or is_shared(thing):
            self.fixed.append(
                getattr(inspect.unwrap(thing), "__code__", thing) if id(thing) in seen else thing
            )
            return []
        seen.add(id(thing))
        if (
            isinstance(thing, FunctionType | CACHED)
            and not is_learners(thing)
            and hasattr(thing, "__wrapped__")
        ):
            attributes = vars(thing) if isinstance(thing, FunctionType) else {}  # `search.calls`
            watch = [
                lambda: {
                    n: v for n, v in attributes.items() if n != "__wrapped__" and n not in self.logs
                }
            ]
            return self._readers_of(thing.__wrapped__, seen) + watch * (len(attributes) > 1)
        if not isinstance(thing, FunctionType) or "globals" in thing.__code__.co_names:
            raise _Opaque
        space = thing.__globals__
        names = {name for code in codes_in(thing.__code__) for name in code.co_names}
        readers: list[Callable[[], object]] = []
        for name in sorted(names - self.logs):
            if name in self.rebound or isinstance(space.get(name), list | dict | set | tuple):
                readers += (
                    []
                    if is_shared(space.get(name)) and name not in self.rebound
                    else [partial(space.get, name)]
                )
            elif not isinstance(space.get(name), Random):
                readers += self._readers_of(space.get(name), seen)
        for name, cell in cells_of(thing).items():
            if callable(cell.cell_contents):
                readers += self._readers_of(cell.cell_contents, seen)
            elif type(cell.cell_contents) is Board and _reads_only_its_shape(thing.__code__, name):
                readers.append(partial(_shape_in, cell))  # so that other calls share its results
            elif name not in self.logs:
                readers.append(partial(getattr, cell, "cell_contents"))
        defaults = (*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values())
        self.fixed += [thing.__code__, space.get("__name__"), *filter(is_shared, defaults)]
        return readers if is_shared(defaults) else [*readers, lambda: defaults]


def _shape_in(cell: CellType) -> object:
    board = cell.cell_contents
    return (board.rows, board.cols, board.k) if type(board) is Board else board


@cache
def _reads_only_its_shape(code: CodeType, board: str) -> bool:
    return all(
        step.opname == "LOAD_DEREF"
        and following.opname == "LOAD_ATTR"
        and following.argval in _SHAPE
        for part in codes_in(code)
        for step, following in pairwise(dis.get_instructions(part))
        if "DEREF" in step.opname and step.argval == board
    )


def _frozen(value: Any) -> object:
    kind = type(value)
    if kind in _ATOMS or (isinstance(value, Number) and is_shared(value)):
        return value if kind is int else (kind, value)
    if kind not in (tuple, list, dict, set, frozenset) or len(value) > MOST_ITEMS:
        raise _Opaque
    if kind is not dict and _ONLY_INTS.issuperset(map(type, value)):  # as a row of a grid is
        return kind, tuple(value)
    is_of_tuples = kind is not dict and _ONLY_TUPLES.issuperset(map(type, value))
    if is_of_tuples and _ONLY_INTS.issuperset(map(type, chain.from_iterable(value))):  # squares
        return kind, tuple(value)
    return kind, tuple(map(_frozen, value.items() if kind is dict else value))


def _has_dice(snapshot: Snapshot) -> bool:
    """Watching dice is slow, and most answers have none. A copy would seem to reach this file's."""
    things = [each for f in snapshot.functions for each in reachable(f, through_ours=True)]
    modules = {each.__name__.partition(".")[0] for each in things if isinstance(each, ModuleType)}
    kinds = {str(type(each).__module__).partition(".")[0] for each in things}
    is_given = any(isinstance(each, Random) for each in things)
    return is_given or not (modules | kinds).isdisjoint({"random", "numpy"})


def _dice_of(function: Callable[..., Any]) -> list[Any]:
    return [*shared_dice(), *course_dice(function), *own_dice(function)]


@cache
def _is_worth_it(code: CodeType) -> bool:
    """Does it loop or call itself? A generator's results cannot be kept."""
    loops = any(
        "BACKWARD" in step.opname for part in codes_in(code) for step in dis.get_instructions(part)
    )
    return (loops or calls_itself(code)) and not code.co_flags & inspect.CO_GENERATOR


def calls_itself(code: CodeType) -> bool:
    return any(code.co_name in (*part.co_names, *part.co_freevars) for part in codes_in(code))


def _has_inner_function(code: CodeType) -> bool:
    return any(part.co_name.isidentifier() for part in list(codes_in(code))[1:])


def _decorating_inner_functions(tree: ast.Module, filename: str) -> CodeType:
    tree = deepcopy(tree)
    for outer in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        for inner in outer.body:
            if isinstance(inner, ast.FunctionDef) and not inner.decorator_list:
                inner.decorator_list = [ast.copy_location(ast.Constant("\0memoized"), inner)]
    return compile_counted(tree, filename)
