"""The four directions. board.py draws every line with them."""

from .tokens import Line

# One step in direction d adds DI[d] to the row and DJ[d] to the column.
DI = (-1, 0, 1, 1)
DJ = (1, 1, 1, 0)
DIRECTION_NAMES = ("north-east", "east", "south-east", "south")


def direction_of(line: Line) -> int:
    """The direction d in which one of `board.lines` runs."""
    if len(line) == 1:
        return 0
    i, j = line[0]
    second_squares = [(i + DI[d], j + DJ[d]) for d in range(4)]
    return second_squares.index(line[1])


def name_line(line: Line, rows: int, cols: int) -> str:
    """A line in words.

    >>> name_line(((0, 0), (0, 1), (0, 2)), 3, 3)
    'the top row'
    """
    if rows != 3 or cols != 3 or len(line) != 3:
        return f"the line from {line[0]} to {line[-1]}"
    i, j = line[0]
    row = ["top", "middle", "bottom"][i]
    column = ["left", "middle", "right"][j]
    names = ["rising diagonal", f"{row} row", "falling diagonal", f"{column} column"]
    return "the " + names[direction_of(line)]
