"""Fill grades into Moodle's grading worksheet, or Canvas's export of its gradebook."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ..._hand_ins.class_list import id_column, name_columns
from ..._hand_ins.names import is_same, without_accents
from ..._hand_ins.owners import HandIn
from ..._hand_ins.reading import Unreadable
from ..._hand_ins.sheets import Sheet, id_in, plain, read_sheet
from ..._hand_ins.systems import Label
from ..._words import plural
from .marks import Marks

_ASSIGNMENT = re.compile(r"(.+) \((\d+)\)")  # Canvas's heading: a title, and its number
_NOT_A_SHEET = (
    "It is not a CSV file of Moodle's grading worksheet or Canvas's gradebook. "
    "If Moodle's is not in English, give the heading of its grades with --column."
)


class GradingSheet:
    """Raises Unreadable for a file in which a grade could go to the wrong place."""

    def __init__(self, path: Path, column: str, hand_ins: Sequence[HandIn]) -> None:
        labels = [(label, each) for each in hand_ins for label in each.labels if not each.doubt]
        known = {"id", "identifier", "grade", plain(column)} - {""}
        self._sheet = sheet = read_sheet(path, known.__contains__, (n.name for n, _ in labels))
        if (number := id_column(sheet)) is None:
            raise Unreadable(_NOT_A_SHEET)
        self._id, self._names = number, name_columns(sheet)
        self._students = [n for n, row in enumerate(sheet.rows) if row[number].strip()]
        is_canvas = any(_ASSIGNMENT.fullmatch(each.strip()) for each in sheet.headings)
        self.system = "Canvas" if is_canvas else "Moodle"
        self._grade, self._most = (_canvas_columns if is_canvas else _moodle_columns)(sheet, column)
        if not re.fullmatch(r"(?=.*[1-9])\d+([.,]\d+)?", self._most):
            raise Unreadable(f"It needs one maximum grade, in points, and has {self._most!r}.")
        self._owners = {
            n: {each.student: label for label, each in labels if self._agrees(sheet.rows[n], label)}
            for n in self._students
        }
        if not any(self._owners.values()):
            raise Unreadable(
                "No row has both the id and the whole name of a hand-in. Download both from the "
                "same assignment, and leave the names of the files as they come. A group's work "
                "has to be graded by hand."
            )

    def _agrees(self, row: list[str], label: Label) -> bool:
        """The name has to agree too, since a group's number can be some student's."""
        if (label.system, label.id) != (self.system, id_in(row[self._id])):
            return False
        name = " ".join(row[n] for n in self._names).strip() or row[self._id]  # if it is anonymous
        is_anonymous = not self._names and is_same(f"{label.name} {label.id}", name)
        return is_anonymous or is_same(without_accents(label.name), without_accents(name))

    def moodle_ids(self) -> dict[str, str]:
        """Give each student's id, where a page of feedback can safely be uploaded under it."""
        sole = (owners for owners in self._owners.values() if len(owners) == 1)
        found = {student: label.id for owners in sole for student, label in owners.items()}
        return found if self.system == "Moodle" else {}

    def filled(self, everybody: Sequence[Marks], is_a_climb: bool) -> tuple[bytes, list[str]]:
        """Give the file, and what to tell the teacher: how many got a grade, then who did not."""
        sheet = replace(self._sheet, rows=[list(row) for row in self._sheet.rows])
        marks, left = {each.hand_in.student: each for each in everybody}, []
        for n, owners in self._owners.items():
            row = sheet.rows[n]
            name = " ".join([*(row[c] for c in self._names), f"({row[self._id]})"])
            if len(owners) != 1:
                left.append(f"{name}: {plural(len(owners), 'hand-in')} with that id and name")
            elif grade := row[self._grade].strip():
                left.append(f"{name}: it has {grade} already, which is kept")
            elif isinstance(share := marks[next(iter(owners))].share(is_a_climb), str):
                left.append(f"{name}: mark this one by hand. {share}")
            else:
                grade = f"{share * float(self._most.replace(',', '.')):.2f}"
                row[self._grade] = grade.replace(".", ",") if "," in self._most else grade
        count, heading = plural(len(self._owners) - len(left), "grade"), sheet.headings[self._grade]
        known = {student for owners in self._owners.values() for student in owners}
        strangers = [
            m.student for m in everybody if m.hand_in.student not in known and m.hand_in.files
        ]
        left += [f"{name}: handed in, but no row has that id and name" for name in strangers]
        left += [
            f"{m.student}: no hand-in gives an id, so enter your own mark by hand"
            for m in everybody
            if m.ruling.marks and m.hand_in.student not in known
        ]
        return sheet.saved(), [
            f"It has {count} out of {self._most}, under {heading.strip()}.",
            *left,
        ]


def differing_lessons(everybody: Sequence[Marks]) -> str:
    """Ask which lessons count, unless all who handed work in did the same ones."""
    groups: dict[tuple[object, ...], list[Marks]] = {}
    for marks in (each for each in everybody if each.is_marked and each.out_of):
        groups.setdefault(tuple(marks.counted), []).append(marks)
    if len(groups) < 2:
        return ""
    kinds = (
        f"{' and '.join(g[0].lessons)} from {plural(len(g), 'student')}" for g in groups.values()
    )
    return f"The hand-ins are of different lessons: {'; '.join(kinds)}. Which should count?"


def _moodle_columns(sheet: Sheet, wanted: str) -> tuple[int, str]:
    """In another language, the maximum is known by its place."""
    if (grade := sheet.column(re.escape(plain(wanted) or "grade"))) is None:
        raise Unreadable(_NOT_A_SHEET)
    most = sheet.column("maximum grade")
    most = grade + 1 if most is None else most
    return grade, _one_of(row[most] for row in sheet.rows if row[most:] and row[most].strip())


def _canvas_columns(sheet: Sheet, wanted: str) -> tuple[int, str]:
    matches = (_ASSIGNMENT.fullmatch(each.strip()) for each in sheet.headings)
    found = {n: match.group(0, 1, 2) for n, match in enumerate(matches) if match}
    chosen = [n for n, names in found.items() if plain(wanted) in ("", *map(plain, names))]
    if len(chosen) != 1:
        titles = ", ".join(f'"{names[0]}"' for names in found.values())
        raise Unreadable(f"Choose one of its assignments with --column: {titles}.")
    number = id_column(sheet) or 0
    cells = (row[chosen[0]] for row in sheet.rows if not row[number].strip())  # Points Possible
    return chosen[0], _one_of(cell for cell in cells if cell.strip()[:1].isdigit())


def _one_of(maxima: Iterable[str]) -> str:
    return " or ".join(sorted({each.strip() for each in maxima}))
