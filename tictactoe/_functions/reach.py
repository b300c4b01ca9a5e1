"""Find all that a function can get at, without running it."""

import builtins
import dis
import gc
import importlib
import inspect
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, MappingProxyType, ModuleType, SimpleNamespace
from typing import Any

from ..board import Board
from ..connect_four import ConnectFour
from ..rules import Rule
from .bytecode import CACHED, codes_in
from .origins import is_counted, is_learners, is_our_function, is_our_player
from .sources import text_of

_SMALL = 100  # keys and items; a longer list or dict is a table of results, and holds no helpers
_LARGE = 2_000  # of more, only a sample is searched for code
PLAIN = {type(None), bool, int, float, str, Board, ConnectFour}  # these hold no code of anybody's
_BOXES = list, tuple, set, frozenset, deque, dict, MappingProxyType, SimpleNamespace


def reachable(function: object, through_ours: bool = False) -> list[Any]:
    """The function, and all that it can get at by name: its helpers, its caches, its dice.

    With `through_ours`, that includes what our own functions call, and the code in long lists.
    """
    found, waiting = {}, [function]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found:
            found[id(thing)] = thing
            waiting += [part for part in _parts(thing, through_ours) if type(part) not in PLAIN]
    return list(found.values())


def _parts(thing: Any, through_ours: bool) -> Iterable[object]:
    if isinstance(thing, FunctionType):
        kept = [*closure_of(thing).values(), *vars(thing).values()]
        if is_followed(thing) or (through_ours and is_counted(thing)):
            return [*_named_by(thing), *kept, thing.__defaults__, thing.__kwdefaults__]
        return _code_among(kept)
    if isinstance(thing, CACHED):
        return [thing.__wrapped__]
    if inspect.ismethod(thing) or inspect.isbuiltin(thing):
        return [thing.__self__, getattr(thing, "__func__", None)]
    if isinstance(thing, type | ModuleType):
        if is_learners(thing) or (through_ours and isinstance(thing, type) and is_counted(thing)):
            values = [value for name, value in vars(thing).items() if name != "__builtins__"]
            return [*values, *getattr(thing, "__bases__", ())]
        return ()
    named = _attributes_of(thing)
    # Asking the collector runs none of the thing's own code, and finds its slots too.
    held = [*named.values(), *(each for each in gc.get_referents(thing) if each is not named)]
    if not _is_open(thing, through_ours):
        return _code_among([type(thing), *held])
    if len(held) <= (_LARGE if through_ours else _SMALL):
        return [type(thing), *held]
    return [type(thing), *held[:_SMALL], *_code_among(held)] if through_ours else ()


def _is_open(thing: object, through_ours: bool) -> bool:
    """Can the learner have put anything of theirs in it?"""
    if isinstance(thing, (*_BOXES, partial, Rule)) or is_our_player(thing):
        return True
    is_known = is_counted(type(thing)) if through_ours else is_learners(type(thing))
    return is_known and not isinstance(thing, Board)


def _code_among(things: Iterable[object]) -> list[object]:
    """Of what a library holds, all that matters is the code that it was handed."""
    return [each for each in things if callable(each) or isinstance(each, MappingProxyType)]


def cells_of(function: FunctionType) -> dict[str, CellType]:
    """The variables that it shares with an outer function, if they have a value yet."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell for name, cell in cells if gc.get_referents(cell)}


def closure_of(function: FunctionType) -> dict[str, object]:
    return {name: cell.cell_contents for name, cell in cells_of(function).items()}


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
    modules = [
        each for each in [*named, *closure_of(function).values()] if isinstance(each, ModuleType)
    ]
    for module in modules:  # as in search.minimax; the list grows, for tictactoe.search.minimax
        if not is_learners(function) and not is_counted(module):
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


def is_followed(thing: object) -> bool:
    """The learner's functions are, and those of ours that call themselves, as a search does."""
    if not isinstance(thing, FunctionType):
        return False
    calls_itself = is_our_function(thing) and thing.__name__ in _names_in(thing.__code__)[0]
    return calls_itself or is_learners(thing)


def caches_of(function: object) -> list[Any]:
    return [t for t in reachable(function) if isinstance(t, CACHED) and is_followed(t.__wrapped__)]


def forget(function: Callable[..., Any]) -> None:
    """Empty the @cache of a function and of its helpers, so that there is a run to watch."""
    for cached in caches_of(function):
        cached.cache_clear()


def cells_run_by(answer: object) -> list[str]:
    """Give the text of each of the learner's cells and files that an answer can run."""
    functions = (f for f in reachable(answer) if isinstance(f, FunctionType) and is_learners(f))
    return list(dict.fromkeys(filter(None, (text_of(f.__code__) for f in functions))))


def _attributes_of(thing: object) -> dict[str, object]:
    """Without running a __getattr__ of the learner's."""
    try:
        found: dict[str, object] = object.__getattribute__(thing, "__dict__")
    except (AttributeError, TypeError):
        return {}
    return found
