"""Notice hand-ins that have the same code, beyond what the starters and the solutions explain."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from ..._lesson_files.course import find_lessons, issued_cells, number_of
from ..._words import plural
from ...exercises.catalogue import exercises
from .works import Work

ENOUGH = 100  # characters of their own that two share. Short answers are alike by nature.
MOST_NAMES = 3


def _squeezed(line: str) -> str:
    return re.sub(r"\s", "", line)


@cache
def _given_lines() -> frozenset[str]:
    texts = [cell for lesson in find_lessons() for cell in issued_cells(number_of(lesson))]
    for each in (each for each in exercises().values() if each.lesson):
        texts += [each.solution, *re.findall(r"`(.+?)`", " ".join(each.hints))]
    return frozenset(_squeezed(line) for text in texts for line in text.splitlines())


def _own_part(cell: str) -> str:
    lines = map(_squeezed, cell.splitlines())
    skipped = ("import", "from", "check(")
    return "\n".join(n for n in lines if n not in _given_lines() and not n.startswith(skipped))


def lookalikes(works: Mapping[str, Sequence[Work]]) -> dict[str, list[str]]:
    """Give the notes for each student."""
    files = _holders((w.bytes_checksum, who) for who in works for w in works[who] if w.own_code)
    cells = _holders(
        (_own_part(cell), who) for who in works for work in works[who] for cell in work.own_code
    )
    notes: dict[str, list[str]] = {who: [] for who in works}
    for student in works:
        same = {who for group in files.values() if student in group for who in group} - {student}
        shared: dict[str, list[str]] = {}
        for text, group in cells.items():
            # What most of a class has came from its teacher.
            if text and student in group and len(group) <= max(4, len(works) / 2):
                for other in group - same - {student}:
                    shared.setdefault(other, []).append(text)
        alike = {who: texts for who, texts in shared.items() if len("".join(texts)) >= ENOUGH}
        if same:
            notes[student].append(f"A file is the same, byte for byte, as one of {_some(same)}.")
        if alike:
            count = plural(max(map(len, alike.values())), "cell")
            notes[student].append(f"It shares {count} of own-written code with {_some(alike)}.")
    return notes


def _holders(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for thing, student in pairs:
        found.setdefault(thing, set()).add(student)
    return {thing: group for thing, group in found.items() if len(group) > 1}


def _some(students: Iterable[str]) -> str:
    names = sorted(students)
    more = f" and {len(names) - MOST_NAMES} more" if names[MOST_NAMES:] else ""
    return ", ".join(names[:MOST_NAMES]) + more
