"""Figures about directions and lines."""

from collections import Counter

from .._drawing.palette import MUTED, YELLOW_TINT
from .._drawing.svg import Overlay
from ..board import Board
from ..lines import DI, DIRECTION_NAMES, DJ
from .boards import draw_board, strip
from .picture import Picture


def four_vectors() -> Picture:
    """One step from the centre in each direction, with the DI and DJ that make it."""
    alt = "; ".join(f"{DIRECTION_NAMES[d]} is DI {DI[d]}, DJ {DJ[d]}" for d in range(4))
    picture = Picture("Each direction is a change of row and a change of column", f"{alt}.", 290)
    vertical = {-1: "up a row", 0: "same row", 1: "down a row"}
    horizontal = {0: "same column", 1: "right a column"}
    for d in range(4):
        x = 110 + 205 * d
        overlay = Overlay({(1, 1): YELLOW_TINT}, arrows=[((1, 1), (1 + DI[d], 1 + DJ[d]))])
        picture.write((x, 62), f"d = {d}: {DIRECTION_NAMES[d]}", 16)
        draw_board(picture, Board(), (x, 150), 138, overlay)
        for y, name, value, words in ((242, "DI", DI, vertical), (266, "DJ", DJ, horizontal)):
            picture.write((x - 92, y), f"{name}[{d}] = {value[d]}", 14, ha="left")
            picture.write((x - 6, y), words[value[d]], 13, MUTED, ha="left")
    return picture


def lines_through_squares(board: Board = Board()) -> Picture:
    """The lines through the centre, a corner and an edge, and the count for every square."""
    counts = Counter(square for line in board.lines for square in line)
    middle = (board.rows // 2, board.cols // 2)
    examples = {"the centre": middle, "a corner": (0, 0), "an edge": (0, middle[1])}
    panels = [
        (board, Overlay({square: YELLOW_TINT}), f"{name}\n{counts[square]} lines")
        for name, square in examples.items()
    ]
    labels = {square: str(counts[square]) for square in board.squares}
    panels.append((board, Overlay(labels=labels), "lines through\neach square"))
    centre, corner, edge = (counts[square] for square in examples.values())
    title = f"The centre lies on {centre} lines, a corner on {corner} and an edge on {edge}"
    picture, placed = strip(title, "Boards with the lines through each drawn in.", panels)
    for spot, square in zip(placed, examples.values(), strict=False):
        for line in board.lines:
            if square in line:
                spot.strike(line)
    return picture
