"""A set of squares as one whole number, with a bit for each square in reading order.

On 3×3 the top row is 0b000000111. `a & b` is the squares in both sets, and `a | b` those in either.
"""

from functools import cached_property, lru_cache
from itertools import product

from ..board import Board
from ..tokens import ONE, TWO, Square


class Bits:
    """The squares and lines of a board, as sets."""

    def __init__(self, board: Board) -> None:
        squares = product(range(board.rows), range(board.cols))
        self.square = {square: 1 << n for n, square in enumerate(squares)}
        self.lines = [sum(self.square[square] for square in line) for line in board.lines]

    @cached_property
    def through(self) -> dict[Square, tuple[int, list[int]]]:
        """Each square's bit, and the lines through it."""
        return {s: (b, [line for line in self.lines if line & b]) for s, b in self.square.items()}


@lru_cache(maxsize=32)
def plain_bits(rows: int, cols: int, k: int) -> Bits:
    """For any game with the usual lines."""
    return Bits(Board(rows=rows, cols=cols, k=k))


def marks_on(board: Board) -> tuple[int, int]:
    """The squares that X holds, and those that O holds."""
    xs, os, cols = 0, 0, board.cols
    for row in reversed(board.grid):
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
