"""Write marks.csv. It is a stored format: a new column goes after the others."""

import csv
import io
from collections.abc import Sequence

from ...analysis.matches import RUNGS
from .marks import Marks

FIXED_COLUMNS = ("student", "passed", "out_of", "notes", "id")
CLIMB_COLUMNS = ("rungs", "flag", *(f"share_{n + 1}" for n in range(len(RUNGS))))


def exercises_of(everybody: Sequence[Marks]) -> list[str]:
    lessons = sorted(each for marks in everybody for each in marks.lessons.items())
    return list(dict.fromkeys(name for _, names in lessons for name in names))


def notes_of(marks: Marks) -> str:
    notes = [*marks.notes, marks.climb.note if marks.climb else ""]
    notes += [f"{name}: {note}" for name in marks.shown if (note := marks.verdict(name).note)]
    notes += [f"The teacher set the mark for {key}." for key in marks.ruling.marks]
    return " ".join(filter(None, [*notes, *marks.private_notes, marks.ruling.comment]))


def marks_csv(everybody: Sequence[Marks], is_a_climb: bool, delimiter: str = ",") -> bytes:
    names = exercises_of(everybody)
    lessons = sorted({key for marks in everybody for key in marks.lessons})
    lessons = lessons if len(lessons) > 1 else []
    more = [*(CLIMB_COLUMNS if is_a_climb else ()), *(f"lesson_{key}" for key in lessons)]
    rows: list[list[object]] = [["student", "passed", "out_of", *names, "notes", "id", *more]]
    for marks in everybody:
        shown = marks.shown if marks.is_finished else []
        totals = {key: f"{marks.total(key)[0]:g}" for key in marks.lessons if marks.is_finished}
        row = [marks.student, f"{marks.passed:g}" if marks.is_finished else "", marks.out_of]
        row += [marks.verdict(name).status if name in shown else "" for name in names]
        row += [notes_of(marks), marks.hand_in.id, *(_climb_cells(marks) if is_a_climb else ())]
        rows.append([*row, *(totals.get(key, "") for key in lessons)])
    return as_csv(rows, delimiter)


def as_csv(rows: Sequence[Sequence[object]], delimiter: str = ",") -> bytes:
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter)
    writer.writerows([_as_text(str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")  # -sig is for Excel


def _climb_cells(marks: Marks) -> list[str]:
    climb = marks.climb
    shares = [
        f"{(w + d / 2) / (w + d + lost):.0%}" for w, d, lost in (climb.rungs if climb else ())
    ]
    cells = [
        "" if marks.rungs is None else f"{marks.rungs:g}",
        climb.flag if climb else "",
        *shares,
    ]
    return cells + [""] * (len(CLIMB_COLUMNS) - len(cells))


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
