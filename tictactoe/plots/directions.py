"""Figures about directions and lines."""

from collections import Counter
from itertools import count, takewhile

from .._drawing.palette import GREEN_TINT, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from .._words import plural
from ..board import Board
from ..lines import DI, DIRECTION_NAMES, DJ
from ..tokens import EMPTY, MARKS
from .boards import strike, strip
from .picture import Picture, default_style


@default_style
def four_vectors() -> Picture:
    """One step from the centre in each direction, with the DI and DJ that make it."""
    alt = "; ".join(f"{DIRECTION_NAMES[d]} is DI {DI[d]}, DJ {DJ[d]}" for d in range(4))
    vertical = {-1: "up", 0: "same row", 1: "down"}
    horizontal = {0: "same column", 1: "right"}
    panels = [
        (
            Board(),
            Overlay({(1, 1): YELLOW_TINT}, arrows=[((1, 1), (1 + DI[d], 1 + DJ[d]))]),
            f"d = {d}: {DIRECTION_NAMES[d]}\nDI[{d}] = {DI[d]}: {vertical[DI[d]]}\n"
            f"DJ[{d}] = {DJ[d]}: {horizontal[DJ[d]]}",
        )
        for d in range(4)
    ]
    return strip("Each direction is a change of row and a change of column", f"{alt}.", panels)


@default_style
def four_runs(board: Board, i: int, j: int) -> Picture:
    """The run of marks that starts on (i, j), in each direction."""
    token = board.get(i, j)
    if token == EMPTY:
        raise ValueError(f"A run starts on a mark, and there is none on ({i}, {j}).")
    panels, lengths = [], []
    for d, name in enumerate(DIRECTION_NAMES):
        walk = ((i + DI[d] * step, j + DJ[d] * step) for step in count())
        run = list(takewhile(lambda square: board.get(*square) == token, walk))
        tints = dict.fromkeys(run, GREEN_TINT if len(run) >= board.k else YELLOW_TINT)
        overlay = Overlay(tints, arrows=[(run[0], run[-1])] if len(run) > 1 else [], strike=False)
        panels.append((board, overlay, f"d = {d}: {name}\na run of {len(run)}"))
        lengths.append(len(run))
    title = f"The longest run of {MARKS[token]} from ({i}, {j}) is {max(lengths)}"
    return strip(title, f"{describe(board)} The four runs have lengths {lengths}.", panels)


@default_style
def lines_through_squares(board: Board = Board()) -> Picture:
    """The lines through the centre, a corner and an edge, and the count for every square."""
    counts = Counter(square for line in board.lines for square in line)
    middle = (board.rows // 2, board.cols // 2)
    examples = {"the centre": middle, "a corner": (0, 0), "an edge": (0, middle[1])}
    panels = [
        (board, Overlay({square: YELLOW_TINT}), f"{name}\n{plural(counts[square], 'line')}")
        for name, square in examples.items()
    ]
    labels = {square: str(counts[square]) for square in board.squares}
    panels.append((board, Overlay(labels=labels), "lines through\neach square"))
    centre, corner, edge = (counts[square] for square in examples.values())
    title = (
        f"The centre lies on {plural(centre, 'line')}, a corner on {corner} and an edge on {edge}"
    )
    picture = strip(title, "Boards with the lines through each drawn in.", panels)
    for axes, square in zip(picture.axes, examples.values(), strict=False):
        for line in board.lines:
            if square in line:
                strike(axes, line)
    return picture
