"""A set of squares as one whole number, with a bit for each square in reading order.

On 3×3 the top row is 0b000000111. `a & b` is the squares in both sets, and `a | b` those in either.
"""

from functools import lru_cache

from ..board import Board
from ..tokens import ONE, TWO, Grid


@lru_cache(maxsize=32)
def plain_lines(rows: int, cols: int, k: int) -> list[int]:
    lines = Board(rows=rows, cols=cols, k=k).lines
    return [sum(1 << i * cols + j for i, j in line) for line in lines]


@lru_cache(maxsize=2**13)
def marks_on(grid: Grid) -> tuple[int, int]:
    """The squares that X holds, and those that O holds."""
    xs, os, cols = 0, 0, len(grid[0])
    for row in reversed(grid):
        row_xs, row_os = _marks_in(row)
        xs, os = xs << cols | row_xs, os << cols | row_os
    return xs, os


@lru_cache(maxsize=2**12)
def _marks_in(row: tuple[int, ...]) -> tuple[int, int]:
    xs, os = (sum(1 << j for j, held in enumerate(row) if held == t) for t in (ONE, TWO))
    return xs, os


@lru_cache(maxsize=2**14)
def squares_in(squares: int) -> tuple[int, ...]:
    """The numbers of the squares in a set.

    >>> squares_in(0b100010001)
    (0, 4, 8)
    """
    found = []
    while squares:
        found.append(squares.bit_length() - 1)
        squares ^= 1 << found[-1]
    return tuple(reversed(found))
