"""The board. It never changes: making a move gives you a new one."""

from typing import Self

from ._grid import FrozenGrid, IllegalMoveError, has_plain_rules, remembered
from .lines import all_lines, all_squares
from .tokens import EMPTY, MARKS, ONE, TWO, Line, Square, check_token

__all__ = ["Board", "IllegalMoveError", "has_plain_rules", "lines_of", "open_squares"]


class Board(FrozenGrid):
    """A position on `rows` × `cols` squares, where `k` in a line wins. Its tokens are in `grid`.

    >>> board = Board("XO./.X./...")
    >>> board.turn == TWO
    True
    >>> board.play(2, 2)
    Board("XO./.X./..O")
    >>> len(Board(rows=4, cols=5, k=4).moves)
    20

    For another game, make a subclass with its own `moves` or `winner`, as connect_four.py does.
    """

    def get(self, i: int, j: int) -> int:
        """The token in row i, column j. Every square off the board reads as EMPTY."""
        if 0 <= i < self.rows and 0 <= j < self.cols:
            return self.grid[i][j]
        return EMPTY

    def place(self, i: int, j: int, token: int) -> Self:
        """A new board with `token` on an empty square, whoever's turn it is."""
        check_token(token)
        if (i, j) not in self.empty_squares:
            raise self._illegal(i, j)
        after: Self = self._with_mark(i, j, int(token))
        after.check_marks()
        return after

    def play(self, i: int, j: int) -> Self:
        """A new board on which the player whose turn it is has moved."""
        if self.is_over:
            ending = f"{MARKS[self.winner]} has won" if self.winner else "it is a draw"
            raise IllegalMoveError(f"The game is over: {ending}.")
        if (i, j) not in self.moves:
            raise self._illegal(i, j)
        after: Self = self._with_mark(i, j, self.turn)
        return after

    # As a board never changes, each of these is worked out once and then remembered.

    @remembered
    def squares(self) -> tuple[Square, ...]:
        """Every (i, j) on the board, in reading order."""
        return all_squares(self.rows, self.cols)

    @remembered
    def lines(self) -> tuple[Line, ...]:
        """Every run of k squares: the places where a game can be won."""
        return all_lines(self.rows, self.cols, self.k)

    @remembered
    def empty_squares(self) -> tuple[Square, ...]:
        """The empty squares in reading order, even if the game is over."""
        return tuple((i, j) for i, j in self.squares if self.grid[i][j] == EMPTY)

    @remembered
    def moves(self) -> tuple[Square, ...]:
        """The legal moves in reading order. There are none once the game is over."""
        return () if self.winner else self.empty_squares

    @remembered
    def turn(self) -> int:
        """Who moves next: ONE, unless X has more marks than O."""
        lead = sum(row.count(ONE) - row.count(TWO) for row in self.grid)
        return TWO if lead > 0 else ONE

    @remembered
    def winning_line(self) -> Line | None:
        """The first line that one player has filled, or None."""
        for line in self.lines:
            token = self.get(*line[0])
            if token != EMPTY and all(self.grid[i][j] == token for i, j in line):
                return line
        return None

    @remembered
    def winner(self) -> int | None:
        """ONE, TWO, or None if nobody has a line."""
        return self.get(*self.winning_line[0]) if self.winning_line else None

    @remembered
    def is_over(self) -> bool:
        """True once somebody has won or there is no move left."""
        return bool(self.winner) or not self.moves

    def __str__(self) -> str:
        text = "\n".join("".join(MARKS[token] for token in row) for row in self.grid)
        return text if self.rows > 1 else text + "/"  # a lone row needs its end, to be read back


def lines_of(board: Board, token: int) -> list[Line]:
    """The lines that are filled with `token`, which may be EMPTY."""
    grid = board.grid
    return [
        line
        for line in board.lines
        if grid[line[0][0]][line[0][1]] == token and all(grid[i][j] == token for i, j in line)
    ]


def open_squares(board: Board) -> tuple[Square, ...]:
    """The squares that a rule may choose: any empty one or, in another game, only a legal move."""
    if has_plain_rules(board):
        return board.empty_squares
    return () if board.is_over else tuple(board.moves)
