"""A question and its worked answer as HTML, for the screen and for paper."""

from ..._drawing.markup import beside, paragraph, table
from .puzzles import Puzzle
from .scenes import BoardScene


def task_of(puzzle: Puzzle, is_on_paper: bool) -> str:
    if not puzzle.clicks:
        return ""
    is_numbered = puzzle.in_order > 1
    if not is_on_paper:
        return f"Click {puzzle.target}{', in order' * is_numbered}."
    if puzzle.in_order:
        return f"Write 1, 2{', 3' * (len(puzzle.clicks) > 2)}… on {puzzle.target}.".replace(
            "2…", "2"
        )
    return f"Circle {puzzle.target}."


def data_of(puzzle: Puzzle) -> str:
    """Give the table that goes beside the picture, if there is one."""
    rows = puzzle.scene.table if isinstance(puzzle.scene, BoardScene) else ()
    return table(list(map(str, rows[0])), rows[1:]) if rows else ""


def in_short(puzzle: Puzzle) -> str:
    """Give the right answer in a few signs."""
    clicks = [puzzle.scene.name(each.right) for each in puzzle.clicks]
    blanks = [f"{b.label}={b.shown}" if len(b.label) == 1 else b.shown for b in puzzle.blanks]
    return "; ".join(filter(None, [" ".join(clicks), ", ".join(blanks)]))


def worked(puzzle: Puzzle, first: int = 0) -> str:
    """Show the right answer, and the steps to it from the `first`."""
    picture = puzzle.scene.picture(puzzle.right.clicks, puzzle.in_order, is_worked=True)
    steps = [
        paragraph(step, bold=n == first > 0) for n, step in enumerate(puzzle.steps) if n >= first
    ]
    return beside(picture, f'<div style="max-width:430px">{"".join(steps)}</div>')
