"""Find exercises and questions by name. Defining one in lessons/ is enough to list it."""

import difflib
import importlib
import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import takewhile
from typing import TypeVar

from .._lesson_files.course import issued_cells
from .._lesson_files.stamps import CHECK
from . import lessons
from .definitions import Exercise, Question

Entry = TypeVar("Entry", Exercise, Question)

_added: dict[str, tuple[Exercise, str]] = {}  # each with the place that defines it


@cache
def _definitions() -> list[object]:
    names = [f"{lessons.__name__}.{found.name}" for found in pkgutil.iter_modules(lessons.__path__)]
    return [value for name in names for value in vars(importlib.import_module(name)).values()]


def exercises() -> dict[str, Exercise]:
    built_in = _by_name(each for each in _definitions() if isinstance(each, Exercise))
    return built_in | {name: exercise for name, (exercise, _) in _added.items()}


def questions() -> dict[str, Question]:
    return _by_name(each for each in _definitions() if isinstance(each, Question))


def of_lesson(number: str) -> list[Exercise]:
    """List a lesson's exercises, in the order of its notebook. A teacher's own have no number."""
    order = [name for cell in issued_cells(number) for name in CHECK.findall(cell)]
    found = [each for each in exercises().values() if each.lesson == number]
    return (
        sorted(found, key=lambda each: order.index(each.name))
        if len(order) == len(found)
        else found
    )


def before(exercise: Exercise) -> list[Exercise]:
    return list(takewhile(lambda each: each.name != exercise.name, of_lesson(exercise.lesson)))


def add(exercise: Exercise, place: str) -> None:
    """List a teacher's exercise. Running the same `place` again replaces it."""
    name = exercise.name
    earlier = _added[name][1] if name in _added else "the course"
    if name in exercises() and earlier != place:
        raise ValueError(f"Two exercises are called {name!r}: in {earlier}, and in {place}.")
    _added[name] = exercise, place


def added() -> list[str]:
    return list(_added)


def _by_name(entries: Iterable[Entry]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        if found.setdefault(entry.name, entry) is not entry:  # one module may import another's
            raise ValueError(f"Two definitions in lessons/ are called {entry.name!r}.")
    return found


def look_up(name: str, entries: Mapping[str, Entry]) -> Entry:
    if not isinstance(name, str):
        raise TypeError('The name comes first, in quotes, as in check("is_win", my_is_win).')
    if name not in entries:
        close = difflib.get_close_matches(name.lower(), entries, n=1, cutoff=0.5)
        advice = f'Did you mean "{close[0]}"?' if close else f"Try: {', '.join(sorted(entries))}."
        raise ValueError(f"Nothing here is called {name!r}. {advice}")
    return entries[name]
