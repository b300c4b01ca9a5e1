"""Small boards inside a figure, in the colours of the live one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.patches import PathPatch
from matplotlib.path import Path

from .._drawing.palette import GREEN, GRID, INK, PAPER, TOKEN_COLOURS
from .._drawing.svg import Overlay
from ..board import Board
from ..tokens import EMPTY, ONE, TWO, Square
from .picture import WIDTH, Picture, Point


@dataclass(frozen=True)
class Placed:
    """Where a board was drawn, so that more can be drawn on it."""

    picture: Picture
    left: float
    top: float
    cell: float

    def at(self, square: tuple[float, float]) -> Point:
        return self.left + (square[1] + 0.5) * self.cell, self.top + (square[0] + 0.5) * self.cell

    def strike(self, line: Sequence[Square], colour: str = GREEN, alpha: float = 0.75) -> None:
        ends = [self.at(line[0]), self.at(line[-1])]
        self.picture.stroke(ends, colour, self.cell / 8, alpha=alpha, zorder=5)


def draw_board(
    picture: Picture,
    board: Board,
    centre: Point,
    size: float,
    overlay: Overlay = Overlay(),
    alpha: float = 1,
) -> Placed:
    """Draw `board` around `centre`, with its longer side `size` pixels long."""
    cell = size / max(board.rows, board.cols)
    width, height = board.cols * cell, board.rows * cell
    placed = Placed(picture, centre[0] - width / 2, centre[1] - height / 2, cell)
    picture.box((placed.left, placed.top), width, height, PAPER, zorder=3)
    for (i, j), tint in overlay.tints.items():
        picture.box(placed.at((i - 0.5, j - 0.5)), cell, cell, tint, zorder=3, alpha=alpha)

    def segment(start: tuple[float, float], end: tuple[float, float]) -> Path:
        return Path([placed.at(start), placed.at(end)], [Path.MOVETO, Path.LINETO])

    def marked(token: int) -> list[Square]:
        return [square for square in board.squares if board.get(*square) == token]

    bottom, right, r = board.rows - 0.5, board.cols - 0.5, 0.25
    rules = [segment((i - 0.5, -0.5), (i - 0.5, right)) for i in range(board.rows + 1)]
    rules += [segment((-0.5, j - 0.5), (bottom, j - 0.5)) for j in range(board.cols + 1)]
    crosses = [segment((i - r, j - s), (i + r, j + s)) for i, j in marked(ONE) for s in (r, -r)]
    rings = [Path.circle(placed.at(square), cell * 0.27) for square in marked(TWO)]
    pen = max(1.4, cell / 11)
    for paths, colour, thickness in (
        (rules, GRID, 1.0),
        (crosses, TOKEN_COLOURS[ONE], pen),
        (rings, TOKEN_COLOURS[TWO], pen),
    ):
        if paths:  # one patch for each kind keeps a tree of boards quick to draw
            patch = PathPatch(Path.make_compound_path(*paths), fill=False, capstyle="round")
            patch.set(edgecolor=colour, linewidth=thickness, alpha=alpha, zorder=4)
            picture.sheet.add_artist(patch)
    _annotate(placed, board, overlay, alpha)
    return placed


def _annotate(placed: Placed, board: Board, overlay: Overlay, alpha: float) -> None:
    picture, cell = placed.picture, placed.cell
    if overlay.strike and board.winning_line:
        placed.strike(board.winning_line, alpha=0.75 * alpha)
    for i, j in overlay.outlines:
        picture.box(placed.at((i - 0.5, j - 0.5)), cell, cell, "none", ec=INK, lw=2.5, zorder=6)
    for start, end in overlay.arrows:
        picture.arrow(placed.at(start), placed.at(end))
    size = min(20, cell * 0.45, cell * 1.15 / max([1, *map(len, overlay.labels.values())]))
    for square, label in overlay.labels.items():
        if board.get(*square) == EMPTY:
            picture.write(placed.at(square), label, size)


def strip(
    title: str, alt: str, panels: Sequence[tuple[Board, Overlay, str]], per_row: int = 5
) -> tuple[Picture, list[Placed]]:
    """Boards side by side, each with a caption of up to two lines, wrapped into rows."""
    pitch = min(210, (WIDTH - 20) / min(per_row, max(len(panels), 1)))
    size = min(138, pitch - 18) if len(panels) <= per_row else min(108, pitch - 18)
    row_height = size + (58 if any(caption for _, _, caption in panels) else 20)
    picture = Picture(title, alt, 46 + row_height * math.ceil(len(panels) / per_row))
    placed = []
    for n, (board, overlay, caption) in enumerate(panels):
        x, top = 10 + pitch * (n % per_row + 0.5), 50 + row_height * (n // per_row)
        placed.append(draw_board(picture, board, (x, top + size / 2), size, overlay))
        picture.write((x, top + size + 8), caption, 14 if pitch > 130 else 12, va="top")
    return picture, placed
