"""A term's marks in one table: a row for each student, and a column for each lesson."""

from base64 import b64encode
from typing import Any

from ..._hand_ins.class_list import Student, who_is
from ..marking.marks import CLIMB
from ..marking.spreadsheet import as_csv
from ..marking.syllabus import OWN


def of_term(weeks: list[dict[str, Any]]) -> dict[str, Any]:
    """Of two marks for one lesson, the teacher's own counts, or else the better."""
    rows: dict[str, dict[str, Any]] = {}
    columns: dict[str, int] = {}
    for week in reversed(weeks):  # the newest has the newest spelling
        earlier = [Student(name) for name in rows if name not in week["totals"]]
        for name, totals in week["totals"].items():
            fits = who_is(name, earlier, loosely=False) if name not in rows else []
            if len(fits) == 1:
                earlier.remove(fits[0])
            row = rows.setdefault(fits[0].name if len(fits) == 1 else name, {})
            for lesson, total in totals.items():
                column = _heading(lesson, week["name"])
                columns[column] = max(columns.get(column, 0), total["outOf"])
                if total["mark"] is not None:
                    row[column] = max(row.get(column, total), total, key=_merit)
    order = sorted(columns)
    table = [["Student", *(f"{each} (of {columns[each]})" for each in order)]]
    table[0].append(f"Total (of {sum(columns.values())})")
    for name in sorted(rows, key=str.casefold):
        marks = {column: total["mark"] for column, total in rows[name].items()}
        cells = (f"{marks[each]:g}" if each in marks else "" for each in order)
        table.append([name, *cells, f"{sum(marks.values()):g}"])
    return {"table": table, "content": b64encode(as_csv(table)).decode()}


def _heading(lesson: str, week: str) -> str:
    return {OWN: f"{week}: own exercises", CLIMB: f"{week}: climb"}.get(lesson, f"Lesson {lesson}")


def _merit(total: dict[str, Any]) -> tuple[bool, float]:
    return total["isRuled"], total["mark"]
