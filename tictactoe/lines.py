"""The four directions, and the straight lines that they draw on a board."""

from functools import lru_cache

from .tokens import Line, Square

# One step in direction d adds DI[d] to the row and DJ[d] to the column.
DI = (-1, 0, 1, 1)
DJ = (1, 1, 1, 0)
DIRECTION_NAMES = ("north-east", "east", "south-east", "south")


@lru_cache(maxsize=32)
def all_squares(rows: int, cols: int) -> tuple[Square, ...]:
    """Every square in reading order: left to right, then top to bottom."""
    return tuple((i, j) for i in range(rows) for j in range(cols))


@lru_cache(maxsize=32)
def all_lines(rows: int, cols: int, k: int) -> tuple[Line, ...]:
    """Every run of k squares that fits on the board.

    >>> len(all_lines(3, 3, 3))
    8
    """
    walks = [
        tuple((i + DI[d] * step, j + DJ[d] * step) for step in range(k))
        for i, j in all_squares(rows, cols)
        for d in range(4)
    ]
    fitting = [walk for walk in walks if 0 <= walk[-1][0] < rows and walk[-1][1] < cols]
    return tuple(dict.fromkeys(fitting))  # with k=1, all four directions give the same line


def direction_of(line: Line) -> int:
    """The direction d in which a line from `all_lines` runs."""
    if len(line) == 1:
        return 0
    (i, j), (next_i, next_j) = line[:2]
    return list(zip(DI, DJ, strict=True)).index((next_i - i, next_j - j))


def name_line(line: Line, rows: int, cols: int) -> str:
    """A line in words.

    >>> name_line(((0, 0), (0, 1), (0, 2)), 3, 3)
    'the top row'
    """
    if (rows, cols, len(line)) != (3, 3, 3):
        return f"the line from {line[0]} to {line[-1]}"
    i, j = line[0]
    return (
        "the rising diagonal",
        f"the {('top', 'middle', 'bottom')[i]} row",
        "the falling diagonal",
        f"the {('left', 'middle', 'right')[j]} column",
    )[direction_of(line)]
