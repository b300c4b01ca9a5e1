"""A picture for trees, whose many boards would be slow to draw with axes of their own."""

import textwrap
from typing import Any

from matplotlib.patches import Polygon, Rectangle
from matplotlib.transforms import Affine2D

from .._any_game import as_text
from .._drawing.palette import INK, PAPER, TOKEN_COLOURS
from .._drawing.svg import Overlay
from ..board import Board
from ..tokens import ONE
from ..trees import GameTree
from .boards import Point, paint
from .picture import WIDTH, Picture


class Sheet(Picture):
    """Positions count in pixels from the top left, as rows and columns do."""

    def __init__(self, title: str, alt: str, height: float, width: float = WIDTH) -> None:
        super().__init__(title, alt, height, width)
        self.sheet = self.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        self.sheet.set_axis_off()

    def write(
        self, at: Point, text: str, size: float = 14, colour: str = INK, **style: Any
    ) -> None:
        style = {"ha": "center", "va": "center"} | style
        self.sheet.text(*at, text, size=size, color=colour, parse_math=False, zorder=9, **style)

    def box(self, corner: Point, width: float, height: float, fill: str, **style: Any) -> None:
        self.sheet.add_artist(Rectangle(corner, width, height, facecolor=fill, **style))

    def stroke(self, points: list[Point], colour: str, width: float, **style: Any) -> None:
        xs, ys = zip(*points, strict=True)
        self.sheet.plot(xs, ys, color=colour, linewidth=width, solid_capstyle="round", **style)


def draw_board(
    picture: Sheet, board: Board, centre: Point, size: float, overlay: Overlay, alpha: float = 1
) -> None:
    """Draw `board` around `centre`, with its longer side `size` pixels long."""
    cell = size / max(board.rows, board.cols)
    centred = Affine2D().translate((1 - board.cols) / 2, (1 - board.rows) / 2)
    place = centred.scale(cell).translate(*centre) + picture.sheet.transData
    paint(picture.sheet, place, cell, board, overlay, alpha)


def draw_position(picture: Sheet, game: Any, centre: Point, size: float, alpha: float) -> None:
    """Draw a game that has no grid: as the textbooks' triangle or number, or else as its text."""
    (x, y), half = centre, size / 2
    if isinstance(game, GameTree) and not game.is_over:
        up = half if game.turn == ONE else -half
        corners = [(x, y - up), (x + half, y + up), (x - half, y + up)]
        colour = TOKEN_COLOURS[game.turn]
        picture.sheet.add_artist(Polygon(corners, color=colour, alpha=alpha, zorder=5))
        return
    text = f"{game.utility:g}".replace("-", "−") if isinstance(game, GameTree) else as_text(game)
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 10)] or [""]
    lines = lines if len(lines) <= 4 else [*lines[:3], "…"]
    letters = min(15, 1.45 * size / max(*map(len, lines), 1), 0.75 * size / len(lines))
    picture.box((x - half, y - half), size, size, PAPER, ec=INK, lw=1.2, alpha=alpha, zorder=5)
    picture.write(centre, "\n".join(lines), letters, alpha=max(alpha, 0.6))
