"""Small boards inside a figure, in the colours of the live one."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.patches import FancyArrowPatch, PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, Transform

from .._drawing.palette import GREEN, GRID, INK, MUTED, PAPER, TOKEN_COLOURS
from .._drawing.svg import Overlay, line_that_won
from ..board import Board
from ..tokens import EMPTY, ONE, TWO, Square
from .picture import WIDTH, Picture

Captioned = tuple[Board, Overlay, str]
TableRow = tuple[str, str, str]  # two texts and a tint
Point = tuple[float, float]

_SHADES = LinearSegmentedColormap.from_list("shades", [PAPER, "#6fb4e3"])


def heat(counts: Mapping[Square, int], most: int) -> Overlay:
    """Counts written on their squares, darker where they are higher."""
    tints = {square: to_hex(_SHADES(count / most)) for square, count in counts.items()}
    return Overlay(tints, {square: str(count) for square, count in counts.items()})


def strip(
    title: str,
    alt: str,
    panels: Sequence[Captioned | None],
    per_row: int = 5,
    largest: float = 160,
    left: float = 30,
) -> Picture:
    """Boards side by side, wrapped into rows, each on its own axes. None leaves a gap."""
    shown = {n: panel for n, panel in enumerate(panels) if panel}
    if not shown:
        raise ValueError("There is nothing to draw: this figure needs at least one board.")
    columns, rows = min(per_row, len(panels)), math.ceil(len(panels) / per_row)
    size = min(largest, (WIDTH - 16 - left) / (1.25 * columns - 0.25))
    height = max(size * min(1, board.rows / board.cols) for board, _, _ in shown.values())
    gap = 36 + 18 * max(len(caption.splitlines()) for _, _, caption in shown.values())
    picture = Picture(title, alt, 40 + rows * (height + gap))
    cells = picture.cells(rows, columns, (64, 16, gap - 24, left), wspace=0.25, hspace=gap / height)
    for n, (board, overlay, caption) in shown.items():
        axes = picture.add_subplot(cells[n])
        show_board(axes, board, overlay)
        axes.set_xlabel(caption, size=15 if size > 130 else 13, color=INK, parse_math=False)
    return picture


def board_and_table(
    title: str, alt: str, board: Board, overlay: Overlay, rows: Sequence[TableRow], note: str
) -> Picture:
    """A board, a table of two columns beside it, and a sentence below both."""
    longest, lines = max(board.rows, board.cols), textwrap.wrap(note, 68)
    side = min(420, max(168, 32 * longest)) / longest
    width, height, below = side * board.cols, side * board.rows, 26 + 18 * len(lines)
    picture = Picture(title, alt, 64 + max(height, 36 * len(rows)) + below, max(560, width + 392))
    margins = 64, picture.bbox.width - width - 34, below, 34
    axes = picture.add_subplot(picture.cells(1, 1, margins)[0], anchor="N")
    show_board(axes, board, overlay)
    picture.footnote("\n".join(lines))
    if rows:  # the table hangs beside the board's axes, as a second pair would slow each click
        share = 36 * len(rows) / height
        place = Bbox.from_bounds(1 + 20 / width, 1 - share, 322 / width, share)
        table = axes.table([row[:2] for row in rows], colWidths=(0.55, 0.45), bbox=place)
        table.auto_set_font_size(False)
        for (n, _), cell in table.get_celld().items():
            cell.set(facecolor=rows[n][2], edgecolor=GRID)
            cell.set_text_props(size=15, color=INK, ha="left", parse_math=False)
    return picture


def square_grid(axes: Axes, rows: int, cols: int) -> float:
    """Put the middle of square (i, j) at x = j and y = i. Gives a square's side in pixels."""
    axes.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5), aspect="equal", frame_on=False)
    axes.tick_params(labeltop=True, labelbottom=False, length=0, labelsize=13, labelcolor=MUTED)
    return min(axes.bbox.width / cols, axes.bbox.height / rows)


def show_board(axes: Axes, board: Board, overlay: Overlay) -> None:
    """Fill the axes with a board, and number its rows and columns."""
    cell = square_grid(axes, board.rows, board.cols)
    step = math.ceil((13 if board.cols <= 10 else 20) / cell)  # as many numbers as have room
    axes.set(xticks=range(0, board.cols, step), yticks=range(0, board.rows, step))
    paint(axes, axes.transData, cell, board, overlay)


def paint(
    axes: Axes, place: Transform, cell: float, board: Board, overlay: Overlay, alpha: float = 1
) -> None:
    """Draw a board whose squares are `cell` pixels wide, wherever `place` puts each (j, i)."""

    def add(paths: list[Path], zorder: int, alpha: float = alpha, **style: Any) -> None:
        if paths:  # one patch for each kind keeps a tree of boards quick to draw
            path = Path.make_compound_path(*paths)
            style = {"fc": "none", "ec": "none", "capstyle": "round", "clip_on": False} | style
            axes.add_artist(PathPatch(path, transform=place, zorder=zorder, alpha=alpha, **style))

    xs, os = ([s for s in board.squares if board.get(*s) == token] for token in (ONE, TWO))
    bottom, right, r, pen = board.rows - 0.5, board.cols - 0.5, 0.25, max(1.4, cell / 11)
    rules = [_segment((i - 0.5, -0.5), (i - 0.5, right)) for i in range(board.rows + 1)]
    rules += [_segment((-0.5, j - 0.5), (bottom, j - 0.5)) for j in range(board.cols + 1)]
    crosses = [_segment((i - r, j - s), (i + r, j + s)) for i, j in xs for s in (r, -r)]
    add([_box((0, 0), board.rows, board.cols)], 3, alpha=1, fc=PAPER)
    for square, tint in overlay.tints.items():
        add([_box(square)], 3, fc=tint)
    add(rules, 4, ec=GRID, lw=1)
    add(crosses, 4, ec=TOKEN_COLOURS[ONE], lw=pen)
    add([Path.circle((j, i), 0.27) for i, j in os], 4, ec=TOKEN_COLOURS[TWO], lw=pen)
    if overlay.strike and (line := line_that_won(board)):
        add([_segment(line[0], line[-1])], 5, alpha=0.75 * alpha, ec=GREEN, lw=cell / 8)
    add([_box(square) for square in overlay.outlines], 6, ec=INK, lw=2.5)
    for start, end in overlay.arrows:
        look: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 20, "color": INK, "lw": 2.5}
        axes.add_artist(FancyArrowPatch(start[::-1], end[::-1], transform=place, zorder=8, **look))
    words = "\n".join(overlay.labels.values()).splitlines()
    size = min(22, cell * 0.5, cell * 1.25 / max([1, *map(len, words)]))
    for (i, j), label in overlay.labels.items():
        if board.get(i, j) == EMPTY:
            look = {"size": size, "color": INK, "ha": "center", "va": "center", "zorder": 9}
            axes.text(j, i, label, transform=place, parse_math=False, **look)


def strike(axes: Axes, line: Sequence[Square], alpha: float = 0.75) -> None:
    """Draw a line of squares on a board that `show_board` drew."""
    rows, cols = zip(line[0], line[-1], strict=True)
    axes.plot(cols, rows, color=GREEN, lw=5, alpha=alpha, solid_capstyle="round", zorder=5)


def _segment(start: Point, end: Point) -> Path:
    return Path([start[::-1], end[::-1]], [Path.MOVETO, Path.LINETO])


def _box(corner: Square, rows: int = 1, cols: int = 1) -> Path:
    stretch = Affine2D().scale(cols, rows).translate(corner[1] - 0.5, corner[0] - 0.5)
    return Path.unit_rectangle().transformed(stretch)
