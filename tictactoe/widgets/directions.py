"""See what DI and DJ do."""

from itertools import pairwise

import ipywidgets as w

from .._drawing.markup import beside, paragraph
from .._drawing.palette import BLUE_TINT, GREEN_TINT, GRID, INK, ORANGE_TINT, PAPER, YELLOW_TINT
from .._drawing.svg import Overlay, board_image
from .._words import plural
from ..board import Board
from ..lines import DI, DIRECTION_NAMES, DJ, direction_of, name_line
from ..tokens import EMPTY, MARKS, Square
from .board_view import BoardView
from .panel import Panel, column, row

_LONGEST_STEP = 3
_MARGIN = 1  # the win check never reads further off the board than this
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
        self.view = BoardView(board, self.safely(self.click), margin=_MARGIN, span=430)
        self.view.add_class("ttt-large")
        self.board, self.start, self.working = board, (board.rows - 1, 0), w.HTML()
        self.direction = self.choice("Direction d:", _DIRECTIONS, 0, self._show)
        self.step = self.choice("step:", range(_LONGEST_STEP + 1), 1, self._show)
        self.arrange(
            row(self.view, column(row(self.direction, self.step), self.working, least=360))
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
        landing = GREEN_TINT if inside else ORANGE_TINT
        tints = {end: landing, self.start: YELLOW_TINT}
        overlay = Overlay(
            tints, arrows=list(pairwise(walk)), outlines=[end], margin=_MARGIN, strike=False
        )
        self.view.show(self.board, overlay, self.summary)
        if end[0] < -_MARGIN or max(end[0] - self.board.rows, end[1] - self.board.cols) >= _MARGIN:
            self.summary += " The margin goes on beyond the picture."
        self.working.value = (
            _blackboard(
                _vectors(d),
                _sum("row", "i + DI", i, DI[d], step, landing),
                _sum("column", "j + DJ", j, DJ[d], step, landing),
            )
            + paragraph(self.summary, bold=True)
            + paragraph(f"`board.get{end}` gives {reading}.")
            + paragraph("Click a square of the board to start there.")
        )


def _blackboard(*blocks: str) -> str:
    """Working that can be read from the back of a room."""
    size = "font-size:22px;font-size:clamp(22px,5.6cqw,30px)"  # it grows with the room beside it
    font = f"font-family:monospace;{size};line-height:1.35;white-space:pre;color:{INK}"
    frame = f"background-color:{PAPER};border:1px solid {GRID};padding:0 10px"
    body = "".join(f'<div style="padding:8px 0">{block}</div>' for block in blocks)
    room = "container-type:inline-size;min-width:355px"
    return f'<div style="{room}"><div style="{font};{frame}">{body}</div></div>'


def _tinted(text: object, tint: str) -> str:
    return f'<b style="background-color:{tint}">{text}</b>'


def _vectors(chosen: int) -> str:
    """DI above DJ, so that a direction is a column."""
    lines = []
    for name, numbers in (("d ", range(4)), ("DI", DI), ("DJ", DJ)):
        entries = [f"{number:3} " for number in numbers]
        entries[chosen] = _tinted(entries[chosen], BLUE_TINT)
        lines.append(f"{name}  {''.join(entries)}")
    return "<br>".join(lines)


def _sum(name: str, formula: str, start: int, change: int, step: int, landing: str) -> str:
    """One coordinate of the walk's end. Each number has the tint of where it comes from."""
    terms = f"{_tinted(start, YELLOW_TINT)} + {_tinted(change, BLUE_TINT)} * {step}"
    total = _tinted(start + change * step, landing)
    return f"{name:6} = {formula}[d] * step<br>{'':6} = {terms} = {total}"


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
