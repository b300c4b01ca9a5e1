"""A page for each student, which needs no other file."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

import mistune

from ..._drawing.markup import beside, escape, listing, note, paragraph, table, warning
from ..._drawing.palette import BLUE, BLUE_TINT, ORANGE, ORANGE_TINT
from ..._drawing.printing import PAGE_HEAD
from ..._drawing.svg import Overlay, board_image
from ...analysis.matches import RUNGS
from ...analysis.records import Results
from ...connect_four import ConnectFour
from ...players import Game
from ...tokens import MARKS, ONE, TWO
from .marks import Marks
from .pictures import picture_of
from .results import Climb, Verdict

_BORROWED = "borrowed, so it does not count"


def file_names(everybody: Sequence[Marks], moodle_ids: Mapping[str, str]) -> Iterator[str]:
    """Give names that are legal on any computer, and all different.

    Moodle reads the id after the first underscore.
    """
    taken = set()
    for marks in everybody:
        name = " ".join(re.sub(r"[^\w ()'-]|_", " ", marks.student).split())[:50] or "student"
        number = moodle_ids.get(marks.hand_in.student)
        ending = f"_{number}_assignsubmission_file_" if number else "-"
        while (name + ending).casefold() in taken:
            name += "+"
        taken.add((name + ending).casefold())
        yield f"{name}{ending}feedback.html"


def pages(everybody: Sequence[Marks], moodle_ids: Mapping[str, str]) -> dict[str, bytes]:
    named = zip(file_names(everybody, moodle_ids), everybody, strict=True)
    return {
        name: page(marks).encode(errors="replace")
        for name, marks in named
        if marks.is_finished and (marks.hand_in.files or marks.ruling.comment)
    }


def page(marks: Marks) -> str:
    parts = [PAGE_HEAD, f"<title>Feedback for {html.escape(marks.student)}</title>"]
    parts.append(f"<h1>Feedback for {escape(marks.student)}</h1>")
    if comment := marks.ruling.comment.splitlines():
        parts.append(
            note(paragraph("From your teacher", True) + "".join(map(paragraph, comment)), BLUE)
        )
    parts += map(warning, marks.notes)
    if marks.climb:
        parts += [f"<h2>{_rungs_cleared(marks)}</h2>", climb_html(marks.climb, marks.writing)]
    if marks.shown and (marks.is_marked or marks.ruling.marks or marks.ruling.verdicts):
        rows = [
            (name + " (optional)" * (name not in marks.counted), each.status, each.note)
            for name, each in zip(marks.shown, map(marks.verdict, marks.shown), strict=True)
        ]
        if marks.ruling.marks.keys() & marks.lessons.keys():
            parts.append(f"<h2>Your teacher gave you {marks.passed:g} of {marks.out_of}</h2>")
        else:
            parts.append(f"<h2>You passed {marks.passed:g} of {marks.out_of}</h2>")
        parts.append(table(("Exercise", "Verdict", "Note"), rows))
        for name in marks.shown:
            if (verdict := marks.verdict(name)).sentences and verdict.status != "passed":
                heading = f"{name}: {verdict.status.replace('borrowed', _BORROWED)}"
                parts += [f"<h2>{escape(heading)}</h2>", verdict_html(verdict)]
    return "\n".join([*parts, "</html>"])


def _rungs_cleared(marks: Marks) -> str:
    return "The climb" if marks.rungs is None else f"Rungs cleared: {marks.rungs:g} of {len(RUNGS)}"


def verdict_html(verdict: Verdict) -> str:
    """Show what went wrong, on which board, and in which code."""
    words = listing(verdict.tree, size=13) if verdict.tree else ""
    words += "".join(map(paragraph, verdict.sentences))
    if picture := picture_of(verdict.board):
        words = beside(picture, f'<div style="max-width:540px">{words}</div>')
    report = f'<div class="whole">{note(words, ORANGE)}</div>' if words else ""
    return report + code_html(verdict.code, verdict.line)


def climb_html(climb: Climb, writing: Sequence[str]) -> str:
    rows = []
    for name, (won, drawn, lost) in zip(RUNGS, climb.rungs, strict=False):
        rung = Results(won, drawn, lost)
        luck = "{:.0%} to {:.0%}".format(*rung.interval)
        rows.append((name, won, drawn, lost, f"{rung.share:.0%} ({luck})", rung.verdict))
    headings = "Against", "Won", "Drawn", "Lost", "Share (95% interval)", "Yours is"
    as_html = mistune.create_markdown(escape=True, hard_wrap=True, plugins=["table"])
    notes = [str(as_html(cell.removeprefix("## Your notes"))) for cell in writing]
    parts = [warning(climb.note) if climb.note else "", table(headings, rows) if rows else ""]
    parts += [_lost_game(climb), "<h2>Your notes</h2>", *(notes or [paragraph("None were found.")])]
    return "".join([*parts, "<h2>Your player</h2>" if climb.code else "", code_html(climb.code)])


def _lost_game(climb: Climb) -> str:
    if not climb.loss:
        return ""
    game = Game(tuple((i, j) for i, j in climb.loss), ConnectFour())
    opponent = [name for name, rung in zip(RUNGS, climb.rungs, strict=False) if rung[2]][-1]
    side = MARKS[ONE if game.winner == TWO else TWO]
    labels = {move: f"{'OX'[n % 2]}{n}" for n, move in enumerate(game.moves, start=1)}
    tints = dict(zip(game.moves, cycle([BLUE_TINT, ORANGE_TINT])))
    overlay = Overlay(tints, labels, outlines=game.boards[-1].winning_line or ())
    picture = board_image(game.start, overlay, 48, f"Then, in turn: {game.moves}.")
    title = paragraph(f"A loss as {side} to {opponent}. Moves 1 and 2 were random.", bold=True)
    return f'<div class="whole">{title}{picture}</div>'


def code_html(cells: Sequence[str], line: Sequence[int] = ()) -> str:
    """Show each cell, with its lines numbered as a report counts them."""
    blocks = []
    for n, cell in enumerate(cells):
        lines = cell.rstrip().split("\n")
        marked = [number - 1 for number in line[1:2] if line[0] == n]
        blocks.append(listing(lines, marked, numbers=range(1, len(lines) + 1)))
    return "".join(f'<div class="whole">{block}</div>' for block in blocks)
