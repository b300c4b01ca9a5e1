"""A picture for trees, whose many boards would be slow to draw with axes of their own."""

from typing import Any

from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from .._drawing.palette import INK
from .._drawing.svg import Overlay
from ..board import Board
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
