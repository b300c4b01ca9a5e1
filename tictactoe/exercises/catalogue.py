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
T = TypeVar("T")

_added: dict[str, tuple[Exercise, str]] = {}  # each with the place that defines it
_added_questions: dict[str, Question] = {}


@cache
def _definitions() -> list[object]:
    names = [f"{lessons.__name__}.{found.name}" for found in pkgutil.iter_modules(lessons.__path__)]
    return [value for name in names for value in vars(importlib.import_module(name)).values()]


def exercises() -> dict[str, Exercise]:
    built_in = _by_name(each for each in _definitions() if isinstance(each, Exercise))
    return built_in | {name: exercise for name, (exercise, _) in _added.items()}


def questions() -> dict[str, Question]:
    return (
        _by_name(each for each in _definitions() if isinstance(each, Question)) | _added_questions
    )


def of_lesson(number: str) -> list[Exercise]:
    """List a lesson's exercises, in the order of its notebook. A teacher's own have no number."""
    order = [name for cell in issued_cells(number) for name in CHECK.findall(cell)]
    found = [each for each in exercises().values() if each.lesson == number]
    is_whole = all(each.name in order for each in found)  # on Binder, the file may have been edited
    return sorted(found, key=lambda each: order.index(each.name)) if is_whole else found


def before(exercise: Exercise) -> list[Exercise]:
    return list(takewhile(lambda each: each.name != exercise.name, of_lesson(exercise.lesson)))


def add(entry: Exercise | Question, place: str = "") -> None:
    """List a teacher's. It hides one of the course's of that name, which may be newer than it.

    A sample has no `place`. Running the same place again replaces what it defined.
    """
    if isinstance(entry, Question):
        _added_questions[entry.name] = entry
        return
    earlier = _added[entry.name][1] if entry.name in _added else ""
    if place and earlier and earlier != place:
        raise ValueError(f"Two exercises are called {entry.name!r}: in {earlier}, and in {place}.")
    _added[entry.name] = entry, place


def added_questions() -> list[Question]:
    return list(_added_questions.values())


def forget_added() -> None:
    _added.clear()
    _added_questions.clear()


def _by_name(entries: Iterable[Entry]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        if found.setdefault(entry.name, entry) is not entry:  # one module may import another's
            raise ValueError(f"Two definitions in lessons/ are called {entry.name!r}.")
    return found


def look_up(name: str, entries: Mapping[str, T]) -> T:
    if not isinstance(name, str):
        raise TypeError('The name comes first, in quotes, as in check("is_win", my_is_win).')
    if name not in entries:
        close = difflib.get_close_matches(name.lower(), entries, n=1, cutoff=0.5)
        advice = f'Did you mean "{close[0]}"?' if close else f"Try: {', '.join(sorted(entries))}."
        raise ValueError(f"Nothing here is called {name!r}. {advice}")
    return entries[name]
