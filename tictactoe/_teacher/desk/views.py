"""What the page shows of a week. All of it is plain text, except for one cell's detail."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from ..._drawing.markup import paragraph
from ..._hand_ins.reading import Unreadable, defines, read_cells
from ...analysis.matches import RUNGS
from ..marking import feedback
from ..marking.marks import CLIMB, Marks
from ..marking.rerun import checks_in
from ..marking.spreadsheet import exercises_of, notes_of
from ..marking.summary import summary
from .week import Week


def overview(week: Week) -> dict[str, Any]:
    """Give an Overview of page/desk/types.d.ts."""
    everybody, assignment = week.marks(), week.assignment
    counted = {name for marks in everybody for name in marks.counted}
    return {
        "owners": _owners(week),
        "students": [each.student for each in week.hand_ins if not each.doubt],
        "refusals": {str(file): file.refusal for file in week.files if file.refusal},
        "usualLessons": week.usual_lessons(),
        "sheetTrouble": week.sheet_trouble,
        "samples": list(week.own.samples),
        "waiting": len(assignment.waiting()),
        "exercises": [{"name": n, "counts": n in counted} for n in exercises_of(everybody)],
        "rows": [_row(marks, assignment.is_a_climb) for marks in everybody],
        "summary": summary(everybody),
        "rulings": {name: asdict(ruling) for name, ruling in week.rulings.items()},
    }


def _owners(week: Week) -> list[dict[str, Any]]:
    """Say whose each file or folder is, with the doubtful ones first."""
    heads: dict[object, list[str]] = {}
    for claim in week.claims:
        heads.setdefault(claim.file, []).append(claim.head)
    found: dict[tuple[str, str], dict[str, Any]] = {}
    for each in week.hand_ins:
        for file, head in ((f, h) for f in each.files for h in heads[f]):
            owner = {"student": "" if each.doubt else each.student, "candidates": each.candidates}
            new: dict[str, Any] = {"head": head, "files": [], "doubt": each.doubt, **owner}
            found.setdefault((each.student, head), new)["files"].append(str(file))
    for claim in week.left_out:
        new = {"head": claim.head, "files": [], "doubt": "", "student": None, "candidates": []}
        found.setdefault(("", claim.head), new)["files"].append(str(claim.file))
    return sorted(found.values(), key=lambda owner: not owner["doubt"])


def _row(marks: Marks, is_a_climb: bool) -> dict[str, Any]:
    totals: dict[str, tuple[float | None, int]] = {key: marks.total(key) for key in marks.lessons}
    if is_a_climb:
        totals = {CLIMB: (marks.rungs, len(RUNGS))}
    has_marks = marks.is_finished and marks.is_marked
    share = marks.share(is_a_climb)
    return {
        "student": marks.hand_in.student,
        "label": marks.student,
        "isAbsent": not marks.hand_in.files,
        "isWaiting": not marks.is_finished,
        "isNobodys": bool(marks.hand_in.doubt),
        "verdicts": {
            name: marks.verdict(name).status
            for name in marks.shown
            if has_marks or name in marks.ruling.verdicts
        },
        "totals": {
            key: {
                "mark": mark
                if has_marks or marks.ruling.verdicts or key in marks.ruling.marks
                else None,
                "outOf": out_of,
                "isRuled": key in marks.ruling.marks,
            }
            for key, (mark, out_of) in totals.items()
            if out_of
        },
        "notes": notes_of(marks),
        "doubt": share
        if isinstance(share, str) and marks.hand_in.files and marks.is_finished
        else "",
    }


def detail(week: Week, student: str, exercise: str) -> str:
    """Show one verdict, or the climb, as the student's own page does."""
    (marks,) = [each for each in week.marks() if each.hand_in.student == student]
    if exercise == CLIMB:
        return feedback.climb_html(marks.climb, marks.writing) if marks.climb else ""
    verdict = marks.verdict(exercise)
    note = paragraph(f"Note: {verdict.note}") if verdict.note else ""
    return note + (
        feedback.verdict_html(verdict) or feedback.code_html(_cells_for(marks, exercise))
    )


def _cells_for(marks: Marks, exercise: str) -> list[str]:
    """A pass keeps no code, so look for it."""
    cells = []
    for file in (file for file in marks.hand_in.files if file.kind == "ipynb"):
        with suppress(Unreadable):
            cells += read_cells(file)
    checks = {cell: dict(checks_in(cell)) for cell in cells}
    names = {exercise, *(each.get(exercise) for each in checks.values())} - {None, ""}
    return [c for c in checks if exercise in checks[c] or any(defines(c, str(n)) for n in names)]
