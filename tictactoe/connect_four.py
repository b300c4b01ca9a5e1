"""Connect Four: the same lines, on a board that stands upright, so that every mark falls."""

from functools import cached_property
from typing import Self

from .board import Board, IllegalMoveError
from .tokens import EMPTY, Square


class ConnectFour(Board):
    """Row 0 is the top, so a mark lands in the highest-numbered empty row of its column.

    >>> ConnectFour(rows=2, cols=4).drop(1).drop(1)
    ConnectFour(".O../.X..")
    """

    default_size = 6, 7, 4  # rows, columns and k

    def is_held_up(self, i: int, j: int) -> bool:
        """Is this square on the bottom row, or on top of a mark?"""
        return i == self.rows - 1 or self.grid[i + 1][j] != EMPTY

    @cached_property
    def moves(self) -> tuple[Square, ...]:
        """The one change to the rules: a mark can only go where it is held up."""
        if self.winner:
            return ()
        return tuple([(i, j) for i, j in self.empty_squares if self.is_held_up(i, j)])

    def drop(self, j: int) -> Self:
        """A new board, with a mark dropped in column j."""
        for i in reversed(range(self.rows)):
            if self.get(i, j) == EMPTY:
                return self.play(i, j)
        raise IllegalMoveError(f"Column {j} is full.")

    def check_marks(self) -> None:
        for i, j in self.squares:
            if self.grid[i][j] != EMPTY and not self.is_held_up(i, j):
                raise IllegalMoveError(f"A mark on {i, j} would float: {i + 1, j} is empty.")
