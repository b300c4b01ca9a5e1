"""A question and its worked answer as HTML, for the screen and for paper."""

import re

from ..._drawing.markup import paragraph, table
from .puzzles import TOO_MANY, Puzzle
from .scenes import BoardScene


def sentence(text: str, bold: bool = False) -> str:
    """Give a paragraph in which no line ends inside a square's brackets."""
    return paragraph(re.sub(r"(?<=\d,) (?=[−-]?\d+[,)])", "\N{NO-BREAK SPACE}", text), bold)


def asking(puzzle: Puzzle, is_on_paper: bool) -> str:
    """Give all that goes beside the picture, but for the blanks."""
    task = f"Click {puzzle.target}{', in order' if puzzle.in_order > 1 else ''}."
    task += " A second click takes one back." if puzzle.clicks[1:] else ""
    if is_on_paper:
        task = f"{'Number' if puzzle.in_order else 'Circle'} {puzzle.target}."
    return sentence(puzzle.text) + paragraph(task if puzzle.clicks else "", True) + data_of(puzzle)


def data_of(puzzle: Puzzle) -> str:
    """Give the table that goes beside the picture, if there is one."""
    rows = puzzle.scene.table if isinstance(puzzle.scene, BoardScene) else ()
    return table(list(map(str, rows[0])), rows[1:]) if rows else ""


def in_short(puzzle: Puzzle) -> str:
    """Give the right answer in a few signs."""
    clicks = [puzzle.scene.name(each.right).replace(" ", "") for each in puzzle.clicks]
    blanks = [f"{b.label}={b.shown}" if len(b.label) == 1 else b.shown for b in puzzle.blanks]
    return "; ".join(filter(None, [" ".join(clicks), ", ".join(blanks)]))


def worked(puzzle: Puzzle, first: int = 0) -> str:
    """Show the right answer, and the steps to it from the `first`."""
    picture = puzzle.scene.picture(puzzle.right.clicks, puzzle.in_order, is_worked=True)
    steps = [
        sentence(step, bold=n == first > 0)
        for n, step in enumerate(puzzle.steps)
        if n == first or (n > first and step != TOO_MANY)
    ]
    words = f'<div style="flex:1 1 260px">{"".join(steps)}</div>'
    parts = picture + data_of(puzzle) + words
    return f'<div style="display:flex;flex-wrap:wrap;gap:4px 16px;align-items:start">{parts}</div>'
