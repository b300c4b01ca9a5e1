"""A page for each student, which needs no other file."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import mistune

from .._drawing.markup import escape, listing, paragraph, table, warning
from .._hand_ins.collecting import HandIn
from .._hand_ins.reading import read_cells
from .._lesson_files.notebooks import notebooks_in, read_notebook
from .marks import Marks, Verdict

_BORROWED = "borrowed, so it does not count"
# The policy lets nothing that a student wrote run, or call on the network.
_HEAD = """<!DOCTYPE html><html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.45 sans-serif; max-width: 860px; margin: 1em auto; padding: 0 1em;
  overflow-wrap: anywhere; print-color-adjust: exact; }
h2 { font-size: 19px; margin: 1.4em 0 .4em; break-after: avoid; }
table { border-collapse: collapse; }
td, th { border-bottom: 1px solid #ccc; padding: 3px 10px; overflow-wrap: break-word; }
pre { white-space: pre-wrap; }
.whole { break-inside: avoid; margin: 8px 0; }
@page { margin: 14mm; }
@media print { body { zoom: .78; } }
</style>"""


def file_names(hand_ins: Sequence[HandIn]) -> Iterator[str]:
    """Legal on any computer, and all different. Moodle reads the id after the first underscore."""
    taken = set()
    for hand_in in hand_ins:
        name = re.sub(r"[^\w ()'-]|_", " ", hand_in.student)[:50].strip() or "student"
        ending = f"_{hand_in.id}_assignsubmission_file_" if hand_in.is_moodles else "-"
        while (name + ending).casefold() in taken:
            name += "+"
        taken.add((name + ending).casefold())
        yield f"{name}{ending}feedback.html"


def cells_issued(own_lessons: Path | None) -> set[str]:
    """The cells of the course, and of a teacher's version of it."""
    lessons = {*notebooks_in(None), *notebooks_in(own_lessons)}
    return {cell.source for lesson in lessons for cell in read_notebook(lesson).cells}


def notes_in(notebook: Path, issued: set[str]) -> list[str]:
    return [
        each for each in read_cells(notebook, "markdown") if each.strip() and each not in issued
    ]


def page(marks: Marks, names: Sequence[str]) -> str:
    parts = [_HEAD, f"<title>Feedback for {html.escape(marks.student)}</title>"]
    parts += [f"<h1>Feedback for {escape(marks.student)}</h1>", *map(warning, marks.notes)]
    if climb := marks.climb:
        parts += ["<h2>The climb</h2>", warning(climb.note) if climb.note else "", climb.html]
        as_html = mistune.create_markdown(escape=True, hard_wrap=True, plugins=["table"])
        notes = [str(as_html(cell.removeprefix("## Your notes"))) for cell in climb.writing]
        parts += ["<h2>Your notes</h2>", *(notes or [paragraph("None were found.")])]
        parts += ["<h2>Your player</h2>" if climb.code else "", *_code(climb)]
    if marks.marked and names:
        absent = Verdict("not attempted", note="your notebook has no check line for it.")
        verdicts = {name: marks.verdicts.get(name, absent) for name in names}
        rows = [(name, each.status, each.note) for name, each in verdicts.items()]
        parts.append(f"<h2>You passed {marks.passed(names)} of {len(names)}</h2>")
        parts.append(table(("Exercise", "Verdict", "Note"), rows))
        for name, each in verdicts.items():
            if each.html:
                heading = f"<h2>{escape(name)}: {each.status.replace('borrowed', _BORROWED)}</h2>"
                parts += [f'<div class="whole">{heading}{each.html}</div>', *_code(each)]
    return "\n".join([*parts, "</html>"])


def _code(verdict: Verdict) -> Iterator[str]:
    """Each cell, with its lines numbered as a report counts them."""
    for cell in verdict.code:
        lines = list(enumerate(cell.rstrip().split("\n"), start=1))
        marked = [n - 1 for n, line in lines if [n, line.strip()] == list(verdict.slip)]
        block = listing([f"{n:>3}  {line}" for n, line in lines], marked)
        yield f'<div class="whole">{block}</div>'
