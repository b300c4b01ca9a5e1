"""Look at a function without running it: whose it is, and what it can get at."""

import dis
import inspect
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from types import BuiltinMethodType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, Literal

from ..board import Board
from ..rules import Rule, RulePlayer
from ..search import alpha_beta, minimax
from ..trees import tree_size, value_of

Owner = Literal["learner", "package", "library"]

CACHED = type(cache(id))  # the type of a function under @cache or @lru_cache

_PACKAGE = Path(__file__).parents[1]
_WATCHERS = [_PACKAGE / part for part in ("_guard", "tracing", "analysis/contestant.py")]
_STANDARD_LIBRARY = Path(os.__file__).parent  # under Pyodide, a zip file
_OUR_SEARCHES = [inspect.unwrap(search) for search in (minimax, alpha_beta, value_of, tree_size)]
_SMALL = 50  # items; a longer list or dict is a table of results, and holds no helpers


@cache
def owner_of(module_file: str | None) -> Owner:
    """The code that watches counts as a library: like one, it must not be stopped midway."""
    if module_file is None:  # a notebook
        return "learner"
    path = Path(module_file)
    if path.is_relative_to(_PACKAGE):
        return "library" if any(map(path.is_relative_to, _WATCHERS)) else "package"
    installed = {"site-packages", "dist-packages"}.intersection(path.parts)
    return "library" if installed or path.is_relative_to(_STANDARD_LIBRARY) else "learner"


def is_learners(thing: object) -> bool:
    """Is this a function, class or module that the learner wrote?"""
    if isinstance(thing, FunctionType):
        return owner_of(thing.__globals__.get("__file__")) == "learner"
    if isinstance(thing, type):
        return any(is_learners(v) for v in vars(thing).values() if isinstance(v, FunctionType))
    file = getattr(thing, "__file__", None) if isinstance(thing, ModuleType) else None
    return file is not None and owner_of(file) == "learner"


def is_our_function(thing: object) -> bool:
    return isinstance(thing, FunctionType) and (
        owner_of(thing.__globals__.get("__file__")) == "package"
    )


def explains_itself(thing: object) -> bool:
    """Is this one of the course's player objects, whose `decide` gives its move with a reason?"""
    kind = type(thing)
    return callable(thing) and is_our_function(kind.__call__) and hasattr(kind, "decide")


def code_of(function: Any) -> CodeType | None:
    """The code that does the work of `function`, looking through caches and partials."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    if not hasattr(function, "__code__") and callable(function):
        function = type(function).__call__
    return getattr(function, "__code__", None)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and every function and comprehension that is written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def instructions(code: CodeType) -> list[tuple[str, object]]:
    """What the code does, apart from its comments, docstring and layout."""
    # How a method is called depends on what else was compiled with it.
    unimportant = {"NOP", "EXTENDED_ARG", "PUSH_NULL"}
    return [
        (step.opname.replace("LOAD_METHOD", "LOAD_ATTR"), _operand(step))
        for step in dis.get_instructions(code)
        if step.opname not in unimportant
    ]


def _operand(step: dis.Instruction) -> object:
    if isinstance(step.argval, CodeType):  # a comprehension, which records its own line number
        return instructions(step.argval)
    return None if step.opcode in dis.hasjrel else step.argval


def negates_a_result(code: CodeType) -> bool:
    """Is there a `-f(...)` in it, as in a negamax?"""
    steps = pairwise(step.opname for part in codes_in(code) for step in dis.get_instructions(part))
    return any(call.startswith("CALL") and then == "UNARY_NEGATIVE" for call, then in steps)


def reachable(function: object) -> list[Any]:
    """The function, and all that it can get at by name: its helpers, its caches, its dice."""
    found, waiting = {}, [function]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found:
            found[id(thing)] = thing
            waiting += _parts(thing)
    return list(found.values())


def _parts(thing: Any) -> Iterable[object]:
    if isinstance(thing, FunctionType):
        return _named_by(thing) if _is_followed(thing) else ()
    if isinstance(thing, CACHED | staticmethod | classmethod):
        return [thing.__wrapped__]
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, MethodType | BuiltinMethodType):
        return [thing.__self__, getattr(thing, "__func__", None)]
    if isinstance(thing, list | tuple | dict) and len(thing) <= _SMALL:
        return list(thing.values() if isinstance(thing, dict) else thing)
    if isinstance(thing, RulePlayer | Rule) or explains_itself(thing) or is_learners(type(thing)):
        return [type(thing), *getattr(thing, "__dict__", {}).values()]
    return list(vars(thing).values()) if is_learners(thing) else ()


def _named_by(function: FunctionType) -> Iterator[object]:
    codes = list(codes_in(function.__code__))
    attributes = {name for code in codes for name in code.co_names}
    for step in (step for code in codes for step in dis.get_instructions(code)):
        if step.opname == "LOAD_GLOBAL":
            yield (value := function.__globals__.get(step.argval))
            if isinstance(value, ModuleType):  # as in search.minimax
                yield from map(vars(value).get, sorted(attributes))
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a variable that has no value yet
            yield cell.cell_contents
    yield from (function.__defaults__, function.__kwdefaults__, vars(function))


def _is_followed(thing: object) -> bool:
    return isinstance(thing, FunctionType) and (is_learners(thing) or thing in _OUR_SEARCHES)


def caches_of(function: object) -> list[Any]:
    return [t for t in reachable(function) if isinstance(t, CACHED) and _is_followed(t.__wrapped__)]


def forget(function: Callable[..., Any]) -> None:
    """Empty the @cache of a function and of its helpers, so that there is a run to watch."""
    for cached in caches_of(function):
        cached.cache_clear()


def searches_in(function: object) -> list[CodeType]:
    """Among a function and its helpers, those that make moves and lead back to themselves."""
    followed = filter(_is_followed, reachable(function))
    codes = [code for each in followed for code in codes_in(each.__code__)]
    mentions: dict[str, set[str]] = {}
    for code in codes:
        names = (name for part in codes_in(code) for name in (*part.co_names, *part.co_freevars))
        mentions.setdefault(code.co_name, set()).update(names)

    def is_search(name: str) -> bool:
        reached: set[str] = set()
        new = mentions[name]
        while new:
            reached |= new
            new = {further for each in new for further in mentions.get(each, ())} - reached
        makes_moves = not reached.isdisjoint({"play", "place", "drop", "Board", "children"})
        return makes_moves and name in reached and not hasattr(Board, name)

    return [code for code in codes if is_search(code.co_name)]


def board_argument(frame: FrameType) -> Board | None:
    """The first Board among a call's arguments."""
    code, values = frame.f_code, frame.f_locals
    for name in code.co_varnames[: code.co_argcount]:
        if isinstance(values.get(name), Board):
            board: Board = values[name]
            return board
    return None
