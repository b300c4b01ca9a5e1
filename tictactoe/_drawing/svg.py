"""The picture of a board, as SVG text. Live boards, saved outputs and reports all use it."""

import base64
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from .._any_game import as_text
from ..board import Board, changed_rules
from ..tokens import EMPTY, MARKS, ONE, Line, Square
from .palette import FAINT, GREEN, GRID, INK, MUTED, PAPER, TOKEN_COLOURS, VALUE_TEXTS, VALUE_TINTS

GUTTER = 24  # pixels, for the row and column numbers
PADDING = 6


@dataclass(frozen=True)
class Overlay:
    """What to draw on a board besides its marks."""

    tints: Mapping[Square, str] = field(default_factory=dict)
    labels: Mapping[Square, str] = field(default_factory=dict)
    arrows: Sequence[tuple[Square, Square]] = ()
    outlines: Sequence[Square] = ()
    margin: int = 0  # how many rings of squares to show beyond the edge
    strike: bool = True  # draw a stroke through the winning line


def cell_size(board: Board, margin: int = 0, span: int = 330) -> int:
    """The side of a square in pixels, so that the board is about `span` across."""
    return max(24, min(span // (max(board.rows, board.cols) + 2 * margin), span * 2 // 9))


def line_that_won(board: Board) -> Line | None:
    """In a game with a `winner` of its own, a full line may lose, or count for nothing."""
    line = board.winning_line
    if line and "winner" in changed_rules(board):
        return line if "winning_line" in changed_rules(board) and board.winner else None
    return line


def describe(board: Board) -> str:
    """The board in words, for people who cannot see the picture."""
    if not isinstance(board, Board):
        return f"{as_text(board)[:300]}."
    parts = []
    for token in TOKEN_COLOURS:
        squares = [str(square) for square in board.squares if board.get(*square) == token]
        if squares:
            parts.append(f"{MARKS[token]} at {', '.join(squares)}")
    size = f"{board.rows} by {board.cols} board"
    return f"A {size} with {' and '.join(parts)}." if parts else f"An empty {size}."


def image(svg: str, alt: str, style: str = "") -> str:
    """An <img> tag: unlike inline SVG, JupyterLab shows it in a notebook not yet trusted."""
    data = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{escape(alt)}" style="{style}" src="data:image/svg+xml;base64,{data}">'


def board_image(board: Board, overlay: Overlay = Overlay(), cell: int = 0, alt: str = "") -> str:
    """The board as an <img> tag. `alt` adds to the description of its marks."""
    svg = board_svg(board, overlay, cell or cell_size(board, overlay.margin, span=240))
    return image(svg, f"{describe(board)} {alt}".strip(), "display:block;max-width:none")


def board_svg(board: Board, overlay: Overlay, cell: int) -> str:
    pen = _Pen(cell, overlay.margin)
    rows = range(-overlay.margin, board.rows + overlay.margin)
    cols = range(-overlay.margin, board.cols + overlay.margin)
    width, height = (GUTTER + len(side) * cell + PADDING for side in (cols, rows))
    digits = min(max(13, cell // 5), 16)  # a large board has large numbers, up to what fits
    shapes = [
        f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>',
        *(pen.text(GUTTER / 2, pen.at((i, 0))[1], _number(i), digits, MUTED) for i in rows),
        *(pen.text(pen.at((0, j))[0], GUTTER / 2, _number(j), digits, MUTED) for j in cols),
        *_squares(pen, board, overlay, [(i, j) for i in rows for j in cols]),
        *(pen.mark(s, board.get(*s)) for s in board.squares if board.get(*s) != EMPTY),
        *_annotations(pen, board, overlay),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle" '
        f'stroke-linecap="round">{"".join(shapes)}</svg>'
    )


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def _squares(pen: "_Pen", board: Board, overlay: Overlay, shown: list[Square]) -> Iterator[str]:
    for i, j in shown:
        on_board = 0 <= i < board.rows and 0 <= j < board.cols
        fill = overlay.tints.get((i, j), PAPER if on_board else FAINT)
        yield pen.box((i, j), 1, 1, f'fill="{fill}" stroke="{GRID if on_board else PAPER}"')
    yield pen.box((0, 0), board.rows, board.cols, f'fill="none" stroke="{INK}" stroke-width="1.5"')


def _annotations(pen: "_Pen", board: Board, overlay: Overlay) -> Iterator[str]:
    if overlay.strike and (line := line_that_won(board)):
        (x1, y1), (x2, y2) = pen.at(line[0]), pen.at(line[-1])
        yield pen.path(f"M{x1} {y1}L{x2} {y2}", GREEN, pen.cell / 8, 'opacity=".75"')
    for square in overlay.outlines:
        yield pen.box(square, 1, 1, f'fill="none" stroke="{INK}" stroke-width="4"')
    yield from (pen.arrow(start, end) for start, end in overlay.arrows if start != end)
    for square, label in overlay.labels.items():
        x, y = pen.at(square)
        if board.get(*square) == EMPTY and not overlay.arrows:
            yield pen.text(x, y, label, pen.cell * min(0.42, 1.5 / max(len(label), 1)), INK)
        else:  # in the corner, clear of the mark and of the arrows
            yield pen.text(x - pen.cell * 0.34, y - pen.cell * 0.3, label, pen.cell * 0.3, INK)


@dataclass(frozen=True)
class _Pen:
    """Draws shapes, given squares rather than pixels."""

    cell: int
    margin: int

    def at(self, square: Square) -> tuple[float, float]:
        y, x = (GUTTER + (index + self.margin + 0.5) * self.cell for index in square)
        return x, y

    def box(self, corner: Square, rows: int, cols: int, style: str) -> str:
        x, y = (centre - self.cell / 2 for centre in self.at(corner))
        size = f'width="{cols * self.cell}" height="{rows * self.cell}"'
        return f'<rect x="{x:g}" y="{y:g}" {size} {style}/>'

    def path(self, route: str, colour: str, width: float, extra: str = "") -> str:
        return (
            f'<path d="{route}" fill="none" stroke="{colour}" stroke-width="{width:.1f}" {extra}/>'
        )

    def text(self, x: float, y: float, text: str, size: float, colour: str) -> str:
        place = f'x="{x:.1f}" y="{y + size * 0.35:.1f}"'
        return f'<text {place} font-size="{size:.0f}" fill="{colour}">{escape(text)}</text>'

    def mark(self, square: Square, token: int) -> str:
        (x, y), r = self.at(square), round(self.cell * 0.25)
        cross = f"M{x - r} {y - r}l{2 * r} {2 * r}m0 {-2 * r}l{-2 * r} {2 * r}"
        ring = f"M{x - r - 1} {y}a1 1 0 0 0 {2 * r + 2} 0a1 1 0 0 0 {-2 * r - 2} 0"
        return self.path(cross if token == ONE else ring, TOKEN_COLOURS[token], self.cell / 11)

    def arrow(self, start: Square, end: Square) -> str:
        (x1, y1), (x2, y2) = self.at(start), self.at(end)
        angle, barb = math.atan2(y2 - y1, x2 - x1), self.cell / 4
        barbs = "".join(
            f"M{x2} {y2}l{-barb * math.cos(angle + turn):.1f} {-barb * math.sin(angle + turn):.1f}"
            for turn in (-0.5, 0.5)
        )
        return self.path(f"M{x1} {y1}L{x2} {y2}{barbs}", INK, max(2.5, self.cell / 18))


def value_overlay(values: Mapping[Square, int | None]) -> Overlay:
    tints = {square: VALUE_TINTS[value] for square, value in values.items()}
    return Overlay(tints, {square: VALUE_TEXTS[value] for square, value in values.items()})
