"""The board. It never changes: making a move gives you a new one."""

import operator
import reprlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from .lines import all_lines, all_squares
from .notation import check_size, read_grid
from .tokens import EMPTY, MARKS, ONE, TWO, Grid, Line, Square, check_token


class IllegalMoveError(ValueError):
    """A move that the rules do not allow."""


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """A position on `rows` × `cols` squares, where `k` in a line wins.

    >>> board = Board("XO./.X./...")
    >>> board.turn == TWO
    True
    >>> board.play(2, 2)
    Board("XO./.X./..O")
    >>> len(Board(rows=4, cols=5, k=4).moves)
    20
    """

    grid: Grid
    rows: int
    cols: int
    k: int

    def __init__(
        self,
        source: object = None,
        *,
        rows: int | None = None,
        cols: int | None = None,
        k: int | None = None,
    ) -> None:
        if isinstance(source, Board):
            k = source.k if k is None else k
            source = source.grid
        if source is None:
            rows, cols = _whole("rows", rows, default=3), _whole("cols", cols, default=3)
            check_size(rows, cols)
            source = [[EMPTY] * cols] * rows
        grid = read_grid(source)
        size = f"{len(grid)}×{len(grid[0])}"
        if rows not in (None, len(grid)) or cols not in (None, len(grid[0])):
            raise ValueError(f"That board is {size}, which does not fit rows={rows}, cols={cols}.")
        k, longest = _whole("k", k, default=3), max(len(grid), len(grid[0]))
        if not 1 <= k <= longest:
            raise ValueError(f"k={k} is impossible on a {size} board: choose from 1 to {longest}.")
        _fill(self, grid, k)

    def get(self, i: int, j: int) -> int:
        """The token in row i, column j. Every square off the board reads as EMPTY."""
        if 0 <= i < self.rows and 0 <= j < self.cols:
            return self.grid[i][j]
        return EMPTY

    def place(self, i: int, j: int, token: int) -> "Board":
        """A new board with `token` on an empty square, whoever's turn it is."""
        check_token(token)
        try:
            return _placed(self.grid, self.k, i, j, int(token))
        except TypeError:
            raise _not_a_square(i, j) from None

    def play(self, i: int, j: int) -> "Board":
        """A new board on which the player whose turn it is has moved."""
        if self.is_over:
            ending = f"{MARKS[self.winner]} has won" if self.winner else "it is a draw"
            raise IllegalMoveError(f"The game is over: {ending}.")
        try:
            return _placed(self.grid, self.k, i, j, self.turn)
        except TypeError:
            raise _not_a_square(i, j) from None

    @property
    def squares(self) -> tuple[Square, ...]:
        """Every (i, j) on the board, in reading order."""
        return all_squares(self.rows, self.cols)

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every run of k squares: the places where a game can be won."""
        return all_lines(self.rows, self.cols, self.k)

    @cached_property
    def empty_squares(self) -> tuple[Square, ...]:
        """The empty squares in reading order, even if the game is over."""
        return tuple(s for s in self.squares if self.grid[s[0]][s[1]] == EMPTY)

    @cached_property
    def moves(self) -> tuple[Square, ...]:
        """The legal moves in reading order. There are none once the game is over."""
        return () if self.winner else self.empty_squares

    @cached_property
    def turn(self) -> int:
        """Who moves next: ONE, unless X has more marks than O."""
        lead = sum(row.count(ONE) - row.count(TWO) for row in self.grid)
        return TWO if lead > 0 else ONE

    @cached_property
    def winning_line(self) -> Line | None:
        """The first line that one player has filled, or None."""
        for line in self.lines:
            token = self.grid[line[0][0]][line[0][1]]
            if token != EMPTY and all(self.grid[i][j] == token for i, j in line):
                return line
        return None

    @cached_property
    def winner(self) -> int | None:
        """ONE, TWO, or None if nobody has a line."""
        return self.get(*self.winning_line[0]) if self.winning_line else None

    @cached_property
    def is_over(self) -> bool:
        """True once somebody has won or the board is full."""
        return not self.moves

    def __str__(self) -> str:
        text = "\n".join("".join(MARKS[token] for token in row) for row in self.grid)
        return text if self.rows > 1 else text + "/"  # a lone row needs its end, to be read back

    def __repr__(self) -> str:
        text = str(self).replace("\n", "/")
        return f'Board("{text}")' if self.k == 3 else f'Board("{text}", k={self.k})'

    def _repr_html_(self) -> str:
        from .svg import board_image  # late, because the picture is built on this module

        return board_image(self)


def lines_of(board: Board, token: int) -> list[Line]:
    """The lines that are filled with `token`, which may be EMPTY."""
    grid = board.grid
    return [
        line
        for line in board.lines
        if grid[line[0][0]][line[0][1]] == token and all(grid[i][j] == token for i, j in line)
    ]


def check_board(board: object) -> None:
    """Raise a TypeError unless this is a Board."""
    if not isinstance(board, Board):
        example = 'Board("XO./.X./..O")'
        raise TypeError(f"This needs a Board, such as {example}, not {reprlib.repr(board)}.")


def check_arguments(board: object, token: object) -> None:
    """Raise an error that names the cause, unless these are a Board and a player's token."""
    if not isinstance(board, Board) or token not in (ONE, TWO):
        check_board(board)
        check_token(token)


def _whole(name: str, value: Any, default: int) -> int:
    if value is None:
        return default
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    return operator.index(value)


def _not_a_square(i: object, j: object) -> IllegalMoveError:
    return IllegalMoveError(f"A row and a column are whole numbers, not ({i!r}, {j!r}).")


def _fill(board: Board, grid: Grid, k: int) -> Board:
    vars(board).update(grid=grid, rows=len(grid), cols=len(grid[0]), k=k)
    return board


# A search makes the same moves over and over, so the latest results are kept. The sizes hold all
# of 3×3, and bound the memory used on larger boards.
@lru_cache(maxsize=2**14, typed=True)
def _placed(grid: Grid, k: int, i: int, j: int, token: int) -> Board:
    if not (0 <= i < len(grid) and 0 <= j < len(grid[0])):
        raise IllegalMoveError(
            f"({i}, {j}) is off the board: rows run from 0 to {len(grid) - 1}, "
            f"and columns from 0 to {len(grid[0]) - 1}."
        )
    if grid[i][j] != EMPTY:
        raise IllegalMoveError(f"({i}, {j}) is already taken by {MARKS[grid[i][j]]}.")
    row = (*grid[i][:j], token, *grid[i][j + 1 :])
    return _board_of((*grid[:i], row, *grid[i + 1 :]), k)


@lru_cache(maxsize=2**13)
def _board_of(grid: Grid, k: int) -> Board:
    return _fill(object.__new__(Board), grid, k)
