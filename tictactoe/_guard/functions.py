"""Look at a function without running it: whose it is, and what it can get at."""

import builtins
import dis
import gc
import importlib
import inspect
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cache, lru_cache, partial
from pathlib import Path
from time import monotonic
from types import (
    BuiltinMethodType,
    CodeType,
    FrameType,
    FunctionType,
    MappingProxyType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, Literal

from .. import _grid, board, connect_four
from ..board import Board
from ..connect_four import ConnectFour
from ..players import Explainer
from ..rules import Rule

Owner = Literal["learner", "package", "library"]

CACHED = type(cache(id))  # the type of a function under @cache or @lru_cache
# What a board does costs no steps. It never runs long, and a counter would slow every search.
FREE_FILES = {each.__file__ for each in (board, _grid, connect_four)}

_PACKAGE = Path(__file__).parents[1]
_WATCHERS = [_PACKAGE / part for part in ("_guard", "tracing", "analysis/contestant.py")]
_STANDARD_LIBRARY = Path(os.__file__).parent  # under Pyodide, a zip file
_SMALL = 100  # keys and items; a longer list or dict is a table of results, and holds no helpers
_LARGE = 2_000  # of more, only a sample is searched for code
_PLAIN = {type(None), bool, int, float, str, Board, ConnectFour}  # these hold no code of anybody's
_OPEN = list, tuple, set, frozenset, deque, dict, MappingProxyType, SimpleNamespace, Rule
_HEAP_TYPE = 1 << 9  # in the flags of a class that is not built in

_turn = threading.RLock()
_turn_ends = 0.0


@contextmanager
def taking_turns() -> Iterator[bool]:
    """For giving functions their counted code, and for whatever should not see that code.

    It is False if another thread has had its turn for a second, and may never finish.
    """
    global _turn_ends
    if is_mine := _turn.acquire(timeout=max(0, _turn_ends - monotonic())):
        _turn_ends = monotonic() + 1
    try:
        yield is_mine
    finally:
        if is_mine:
            _turn.release()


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


def _file_of(thing: object) -> str | None:
    """Of a function, frame, class or module. None is a notebook. All else counts as Python's."""
    if isinstance(thing, FunctionType):
        return thing.__globals__.get("__file__")
    if isinstance(thing, FrameType):
        return thing.f_globals.get("__file__")
    if isinstance(thing, type):
        if thing.__module__ == "builtins" and thing.__flags__ & _HEAP_TYPE:  # made by exec()
            return None
        thing = sys.modules.get(thing.__module__) or ModuleType(str(thing.__module__))
    if not isinstance(thing, ModuleType):
        return os.__file__
    is_built_in = thing.__name__.partition(".")[0] in sys.stdlib_module_names
    return vars(thing).get("__file__") or (os.__file__ if is_built_in else None)


def _owner_of_thing(thing: object) -> Owner:
    return owner_of(_file_of(thing))


def is_learners(thing: object) -> bool:
    return _owner_of_thing(thing) == "learner"


def is_our_function(thing: object) -> bool:
    return isinstance(thing, FunctionType) and _owner_of_thing(thing) == "package"


def is_counted(thing: object) -> bool:
    """Does it get counters? deepcopy does, or a loop round it would take hours to be stopped."""
    file = _file_of(thing)
    return thing is deepcopy or (owner_of(file) != "library" and file not in FREE_FILES)


def is_watcher(thing: object) -> bool:
    """Is this a part of the guard, or of the code that uses it to watch?"""
    file = _file_of(thing) or ""
    return file.startswith(f"{_PACKAGE}{os.sep}") and owner_of(file) == "library"


def is_plain(thing: object) -> bool:
    return type(thing) in _PLAIN


def is_our_player(thing: object) -> bool:
    """Is this one of the course's player objects, or of a subclass that moves as they do?"""
    return (
        callable(thing) and is_our_function(type(thing).__call__) and isinstance(thing, Explainer)
    )


def code_of(function: Any) -> CodeType | None:
    """The code that does the work of `function`, looking through caches and partials."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    if not hasattr(function, "__code__") and callable(function):
        function = type(function).__call__
    with taking_turns():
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


def reachable(function: object, through_ours: bool = False) -> list[Any]:
    """The function, and all that it can get at by name: its helpers, its caches, its dice.

    With `through_ours`, that includes what our own functions call, and the code in long lists.
    """
    found, waiting = {}, [function]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found:
            found[id(thing)] = thing
            waiting += [part for part in _parts(thing, through_ours) if type(part) not in _PLAIN]
    return list(found.values())


def _parts(thing: Any, through_ours: bool) -> Iterable[object]:
    if isinstance(thing, FunctionType):
        kept = [*_closed_over(thing), *vars(thing).values()]
        if _is_followed(thing) or (through_ours and is_counted(thing)):
            return [*_named_by(thing), *kept, thing.__defaults__, thing.__kwdefaults__]
        return _code_among(kept)
    if isinstance(thing, CACHED):
        return [thing.__wrapped__]
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, MethodType | BuiltinMethodType):
        return [thing.__self__, getattr(thing, "__func__", None)]
    if isinstance(thing, type | ModuleType):
        if is_learners(thing) or (through_ours and isinstance(thing, type) and is_counted(thing)):
            values = [value for name, value in vars(thing).items() if name != "__builtins__"]
            return [*values, *getattr(thing, "__bases__", ())]
        return ()
    named = vars(thing) if type(thing).__dictoffset__ else {}
    # Asking the collector runs none of the thing's own code, and finds its slots too.
    held = [*named.values(), *(each for each in gc.get_referents(thing) if each is not named)]
    if not _is_open(thing, through_ours):
        return _code_among([type(thing), *held])
    if len(held) <= (_LARGE if through_ours else _SMALL):
        return [type(thing), *held]
    return [type(thing), *held[:_SMALL], *_code_among(held)] if through_ours else ()


def _is_open(thing: object, through_ours: bool) -> bool:
    """Can the learner have put anything of theirs in it?"""
    if isinstance(thing, _OPEN) or is_our_player(thing):
        return True
    is_known = is_counted(type(thing)) if through_ours else is_learners(type(thing))
    return is_known and not isinstance(thing, Board)


def _code_among(things: Iterable[object]) -> list[object]:
    """Of what a library holds, all that matters is the code that it was handed."""
    return [each for each in things if callable(each) or isinstance(each, MappingProxyType)]


def _closed_over(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a variable that has no value yet
            yield cell.cell_contents


def _named_by(function: FunctionType) -> list[object]:
    global_names, attributes, imports = _names_in(function.__code__)
    scope, built_in = function.__globals__, vars(builtins)
    named = [scope.get(name, built_in.get(name)) for name in global_names]
    for name in imports if is_learners(function) else ():
        top = name.partition(".")[0]
        if name in sys.modules:
            named += [sys.modules[name], sys.modules.get(top)]
        elif top not in sys.stdlib_module_names:
            named.append(importlib.import_module)  # what that brings in is not known yet
    modules = [each for each in [*named, *_closed_over(function)] if isinstance(each, ModuleType)]
    for module in modules:  # as in search.minimax; the list grows, for tictactoe.search.minimax
        if not is_learners(function) and _owner_of_thing(module) != "package":
            continue
        for value in map(vars(module).get, attributes):
            named.append(value)
            if isinstance(value, ModuleType) and value not in modules:
                modules.append(value)
    return named


@lru_cache(maxsize=1024)
def _names_in(code: CodeType) -> tuple[list[str], list[str], list[str]]:
    """The globals that it reads, every name in it, and the modules that it imports."""
    steps = [step for part in codes_in(code) for step in dis.get_instructions(part)]
    return (
        list(dict.fromkeys(s.argval for s in steps if s.opname in ("LOAD_GLOBAL", "LOAD_NAME"))),
        sorted({name for part in codes_in(code) for name in part.co_names}),
        [step.argval for step in steps if step.opname == "IMPORT_NAME"],
    )


def _is_followed(thing: object) -> bool:
    """The learner's functions are, and those of ours that call themselves, as a search does."""
    if not isinstance(thing, FunctionType):
        return False
    calls_itself = is_our_function(thing) and thing.__name__ in _names_in(thing.__code__)[0]
    return calls_itself or is_learners(thing)


def caches_of(function: object) -> list[Any]:
    return [t for t in reachable(function) if isinstance(t, CACHED) and _is_followed(t.__wrapped__)]


def forget(function: Callable[..., Any]) -> None:
    """Empty the @cache of a function and of its helpers, so that there is a run to watch."""
    for cached in caches_of(function):
        cached.cache_clear()


def searches_in(function: object) -> list[CodeType]:
    """Among a function and its helpers, those that make moves and lead back to themselves."""
    followed = filter(_is_followed, reachable(function))
    with taking_turns():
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
            found: Board = values[name]
            return found
    return None
