"""Whose code is this: the learner's, the package's or a library's?"""

import os
import sys
from copy import deepcopy
from functools import cache
from pathlib import Path
from types import FrameType, FunctionType, ModuleType
from typing import Literal

from .. import _grid, board, connect_four
from ..players import Explainer

Origin = Literal["learner", "package", "library"]

# What a board does costs no steps. It never runs long, and a counter would slow every search.
FREE_FILES = {each.__file__ for each in (board, _grid, connect_four)}

_PACKAGE = Path(__file__).parents[1]
_WATCHERS = [_PACKAGE / part for part in ("_guard", "tracing", "analysis/contestant.py")]
_NEVER_STOPPED = [*_WATCHERS, _PACKAGE / "_functions"]
_STANDARD_LIBRARY = Path(os.__file__).parent  # under Pyodide, a zip file
_HEAP_TYPE = 1 << 9  # in the flags of a class that is not built in


@cache
def owner_of(module_file: str | None) -> Origin:
    """The code that watches counts as a library: like one, it must not be stopped midway."""
    if module_file is None:  # a notebook
        return "learner"
    path = Path(module_file)
    if path.is_relative_to(_PACKAGE):
        return "library" if any(map(path.is_relative_to, _NEVER_STOPPED)) else "package"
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


def _owner_of_thing(thing: object) -> Origin:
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
    return file.startswith(tuple(map(str, _WATCHERS)))


def is_our_player(thing: object) -> bool:
    """Is this one of the course's player objects, or of a subclass that moves as they do?"""
    return (
        callable(thing) and is_our_function(type(thing).__call__) and isinstance(thing, Explainer)
    )
