"""Find exercises and questions by name. Defining one in lessons/ is enough to list it."""

import difflib
import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from . import lessons
from .definitions import Exercise, Question

Entry = TypeVar("Entry", Exercise, Question)


@cache
def _definitions() -> list[object]:
    names = [f"{lessons.__name__}.{found.name}" for found in pkgutil.iter_modules(lessons.__path__)]
    return [value for name in names for value in vars(importlib.import_module(name)).values()]


def exercises() -> dict[str, Exercise]:
    return {each.name: each for each in _definitions() if isinstance(each, Exercise)}


def questions() -> dict[str, Question]:
    return {each.name: each for each in _definitions() if isinstance(each, Question)}


def look_up(name: str, entries: Mapping[str, Entry]) -> Entry:
    if not isinstance(name, str):
        raise TypeError('The name comes first, in quotes, as in check("is_win", my_is_win).')
    if name not in entries:
        close = difflib.get_close_matches(name.lower(), entries, n=1, cutoff=0.5)
        advice = f'Did you mean "{close[0]}"?' if close else f"Try: {', '.join(sorted(entries))}."
        raise ValueError(f"Nothing here is called {name!r}. {advice}")
    return entries[name]
