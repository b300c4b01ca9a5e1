"""See what DI and DJ do."""

from itertools import pairwise

import ipywidgets as w

from .._drawing.markup import beside, listing, paragraph, plural
from .._drawing.palette import GREEN_TINT, ORANGE_TINT, YELLOW_TINT
from .._drawing.svg import Overlay, board_image
from ..board import Board
from ..lines import DI, DIRECTION_NAMES, DJ, direction_of, name_line
from ..tokens import EMPTY, MARKS, Square
from .board_view import BoardView
from .panel import Panel, column, row

_REACH = 3  # the longest step, and so the width of the margin
_DIRECTIONS = {f"{d}: {name}": d for d, name in enumerate(DIRECTION_NAMES)}


def direction_explorer(board: Board = Board()) -> "WalkPanel":
    """Pick a square, a direction and a step, and see where `i + DI[d] * step` lands."""
    return WalkPanel(board)


def direction_switches(board: Board = Board()) -> "SwitchesPanel":
    """Switch directions off, and see which lines can no longer be found."""
    return SwitchesPanel(board)


class WalkPanel(Panel):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.view = BoardView(board, self.safely(self.click), margin=_REACH, span=360)
        self.board, self.start, self.working = board, (board.rows - 1, 0), w.HTML()
        self.direction = self.choice("Direction d:", _DIRECTIONS, 0, self._show)
        self.step = self.choice("step:", range(_REACH + 1), 1, self._show)
        self.arrange(
            row(self.view, column(row(self.direction, self.step), self.working, least=420))
        )
        self._show()

    def click(self, square: Square) -> None:
        self.start = square
        self._show()

    def _show(self) -> None:
        (i, j), d, step = self.start, self.direction.value, self.step.value
        walk = [(i + DI[d] * n, j + DJ[d] * n) for n in range(step + 1)]
        end, inside = walk[-1], walk[-1] in self.board.squares
        token = self.board.get(*end)
        reading = "EMPTY" if token == EMPTY else MARKS[token]
        place = "on the board" if inside else "off the board"
        self.summary = (
            f"From {self.start}, {plural(step, 'step')} {DIRECTION_NAMES[d]} is {end}, {place}."
        )
        tints = {end: GREEN_TINT if inside else ORANGE_TINT, self.start: YELLOW_TINT}
        overlay = Overlay(
            tints, arrows=list(pairwise(walk)), outlines=[end], margin=_REACH, strike=False
        )
        self.view.show(self.board, overlay, self.summary)
        sums = [
            f"row    = i + DI[{d}] * step",
            f"       = {i} + {DI[d]:5} * {step}    = {end[0]}",
            "",
            f"column = j + DJ[{d}] * step",
            f"       = {j} + {DJ[d]:5} * {step}    = {end[1]}",
        ]
        self.working.value = (
            paragraph(f"Click a square to start there. Now i = {i} and j = {j}.")
            + listing(sums, size=17)
            + paragraph(self.summary, bold=True)
            + paragraph(f"`board.get{end}` gives {reading}.")
        )


class SwitchesPanel(Panel):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board, self.lines = Board(board), w.HTML()
        self.switches = [self.switch(f"d = {text}", True, self._show) for text in _DIRECTIONS]
        self.arrange(row(*self.switches), self.lines)
        self._show()

    def _show(self) -> None:
        board, shown = self.board, 16
        lines = sorted(board.lines, key=direction_of)
        missed = [line for line in lines if not self.switches[direction_of(line)].value]
        cards = []
        for line in lines if len(lines) <= shown else (missed or lines)[:shown]:
            found = line not in missed
            tints = dict.fromkeys(line, GREEN_TINT if found else ORANGE_TINT)
            overlay = Overlay(tints, arrows=[(line[0], line[-1])] * found)
            verdict = f"found by d = {direction_of(line)}" if found else "missed"
            alt = f"{name_line(line, board.rows, board.cols).capitalize()} is {verdict}."
            picture = board_image(board, overlay, 96 // max(board.rows, board.cols, 3), alt)
            cards.append(picture + paragraph(verdict.replace("found by ", ""), bold=not found))
        self.summary = f"These directions find {len(lines) - len(missed)} of {len(lines)} lines."
        if len(lines) > shown:
            self.summary += f" Only {len(cards)} are drawn."
        halves = beside(*cards[:4]) + beside(*cards[4:])
        self.lines.value = paragraph(self.summary, bold=True) + halves
