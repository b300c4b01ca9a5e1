"""Fill grades into Moodle's grading worksheet, or Canvas's export of its gradebook."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from .._hand_ins.collecting import HandIn
from .._hand_ins.reading import Unreadable, read_text
from .._words import plural

_ASSIGNMENT = re.compile(r"(.+) \((\d+)\)")  # Canvas's heading: a title, and its number
_NAME_HEADINGS = ("full name", "student", "lastname", "firstname")


class Gradebook:
    """Raises Unreadable for a file in which a grade could go to the wrong place."""

    def __init__(self, path: Path, column: str, hand_ins: Sequence[HandIn]) -> None:
        self._hand_ins = hand_ins
        self._rows = _table(read_text(path), _plain(column) or "grade")
        headings = [_plain(each) for each in self._rows[0]]
        self._names = [n for n, heading in enumerate(headings) if heading in _NAME_HEADINGS]
        self._is_moodles = not _is_canvas(headings)
        if self._is_moodles:  # in another language, its columns are known by their order
            at = {heading: n for n, heading in enumerate(headings)}
            self._id, self._grade = at.get("identifier", 0), at[_plain(column) or "grade"]
            self._students = self._rows[1:]
            most = at.get("maximum grade", self._grade + 1)
            maxima = {row[most] for row in self._students if row[most:]}
        else:
            self._id, self._grade = headings.index("id"), _assignment(self._rows[0], column)
            self._students = [row for row in self._rows[1:] if row[self._id].strip()]
            maxima = {row[self._grade] for row in self._rows if "points possible" in _plain(row[0])}
        self._most = " or ".join(sorted(each.strip() for each in maxima))
        if not re.fullmatch(r"(?=.*[1-9])\d+([.,]\d+)?", self._most):
            raise Unreadable(f"It needs one maximum grade, in points, and has {self._most!r}.")
        if not any(map(self._owners, self._students)):
            raise Unreadable(
                "No row has the id and name of a hand-in. Download both from the same assignment, "
                "and leave the names of the files as they come."
            )

    def _owners(self, row: list[str]) -> list[int]:
        """By id. The name has to agree too, since a group's number can be some student's."""
        number = re.sub(r"^\D+", "", row[self._id]).strip()
        words = re.findall(r"\w\w+", " ".join(row[n] for n in self._names).casefold())
        return [
            n
            for n, each in enumerate(self._hand_ins)
            if number and (each.id, each.is_moodles) == (number, self._is_moodles)
            if not words or any(word in each.student.casefold() for word in words)
        ]

    def filled(self, shares: Sequence[float | None]) -> tuple[str, str]:
        """The file, and who got no grade and why. Each hand-in has its share of full marks."""
        left, known = [], {n for row in self._students for n in self._owners(row)}
        for row in self._students:
            name = " ".join([*(row[n] for n in self._names), f"({row[self._id]})"])
            if len(owners := self._owners(row)) != 1:
                left.append(f"{name}: {plural(len(owners), 'hand-in')} with that id and name")
            elif grade := row[self._grade].strip():
                left.append(f"{name}: it has {grade} already, which is kept")
            elif (share := shares[owners[0]]) is None:
                left.append(f"{name}: mark this one by hand")
            else:
                grade = f"{share * float(self._most.replace(',', '.')):.2f}"
                row[self._grade] = grade.replace(".", ",") if "," in self._most else grade
        count = plural(len(self._students) - len(left), "grade")
        story = f"It has {count} out of {self._most}, under {self._rows[0][self._grade].strip()}."
        strangers = [each.student for n, each in enumerate(self._hand_ins) if n not in known]
        left += [f"{name}: handed in, but no row has that id and name" for name in strangers]
        csv.writer(table := io.StringIO()).writerows(self._rows)
        return table.getvalue(), "\n  ".join([story + " Not filled in:" * bool(left), *left])


def _plain(heading: str) -> str:
    return " ".join(heading.casefold().split())


def _is_canvas(headings: list[str]) -> bool:
    return "id" in headings and headings[0] in ("student", "lastname")


def _table(text: str, moodles_heading: str) -> list[list[str]]:
    """From its headings down, with every row as long as they are."""
    for delimiter in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error:
            continue
        rows = [row for row in rows if "".join(row).strip()]
        for n, row in enumerate(rows):
            headings = [_plain(each) for each in row]
            if _is_canvas(headings) or moodles_heading in headings[1:]:
                if long := [each for each in rows[n:] if "".join(each[len(row) :]).strip()]:
                    raise Unreadable(f"The row of {long[0][0]!r} has more cells than headings.")
                return [(each + [""] * len(row))[: len(row)] for each in rows[n:]]
    raise Unreadable(
        "It is not a CSV file of Moodle's grading worksheet or Canvas's gradebook. "
        "If Moodle's is not in English, give the heading of its grades with --column."
    )


def _assignment(headings: list[str], wanted: str) -> int:
    matches = (_ASSIGNMENT.fullmatch(each.strip()) for each in headings)
    found = {n: match.group(0, 1, 2) for n, match in enumerate(matches) if match}
    chosen = [n for n, names in found.items() if _plain(wanted) in ("", *map(_plain, names))]
    if len(chosen) != 1:
        titles = ", ".join(f'"{names[0]}"' for names in found.values()) or "it has none"
        raise Unreadable(f"Choose one of its assignments with --column: {titles}.")
    return chosen[0]
