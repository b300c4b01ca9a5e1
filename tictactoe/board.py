"""The board, and the rules of the game. A board never changes: a move gives you a new one."""

from bisect import bisect_left
from typing import Self

from ._grid import (
    FrozenGrid,
    IllegalMoveError,
    changed_rules,
    has_plain_rules,
    made_once,
    remembered,
    shared,
)
from ._notation import read_grid, read_size
from .lines import DI, DJ
from .tokens import EMPTY, MARKS, ONE, TWO, Line, Square, check_token

__all__ = ["Board", "IllegalMoveError", "changed_rules", "has_plain_rules", "lines_of"]


class Board(FrozenGrid):
    """A position on `rows` × `cols` squares, where `k` in a line wins. Its tokens are in `grid`.

    >>> board = Board("XO./.X./...")
    >>> board.turn == TWO
    True
    >>> board.play(2, 2)
    Board("XO./.X./..O")
    >>> len(Board(rows=4, cols=5, k=4).moves)
    20

    In this class, `self` is the board in question: `board.get(0, 2)` runs `get(board, 0, 2)`.
    For another game, make a subclass with its own `moves` or `winner`, as connect_four.py does.
    """

    default_size = 3, 3, 3  # rows, columns and k

    def __init__(
        self,
        source: object = None,
        *,
        rows: int | None = None,
        cols: int | None = None,
        k: int | None = None,
    ) -> None:
        """`Board(...)` runs this. It copies a board, or reads a typed one, or makes it empty."""
        if isinstance(source, Board):
            k = source.k if k is None else k
            source = source.grid
        grid = None if source is None else read_grid(source)
        rows, cols, k = read_size(grid, rows, cols, k, self.default_size)
        if grid is None:
            grid = tuple((EMPTY,) * cols for _ in range(rows))
        self._freeze(grid, k)  # sets self.grid, self.rows, self.cols and self.k, for good

    def get(self, i: int, j: int) -> int:
        """The token in row i, column j. Every square off the board reads as EMPTY."""
        if 0 <= i < self.rows and 0 <= j < self.cols:
            return self.grid[i][j]
        return EMPTY

    def __str__(self) -> str:
        """What `print(board)` shows."""
        text = "\n".join("".join(MARKS[token] for token in row) for row in self.grid)
        return text if self.rows > 1 else text + "/"  # a lone row needs its end, to be read back

    # The shape. What is @shared is worked out once, for all the boards of one size.

    @shared
    def squares(self) -> tuple[Square, ...]:
        """Every (i, j) on the board, in reading order."""
        return tuple((i, j) for i in range(self.rows) for j in range(self.cols))

    @shared
    def lines(self) -> tuple[Line, ...]:
        """Every run of k squares: the places where a game can be won."""
        lines = []
        for i in range(self.rows):
            for j in range(self.cols):
                for d in range(4 if self.k > 1 else 1):  # a line of one square has no direction
                    line = tuple((i + DI[d] * step, j + DJ[d] * step) for step in range(self.k))
                    last_i, last_j = line[-1]
                    if 0 <= last_i < self.rows and 0 <= last_j < self.cols:
                        lines.append(line)
        return tuple(lines)

    @shared
    def _lines_through(self) -> dict[Square, list[Line]]:
        """For each square, those of the lines that DI and DJ found which pass through it."""
        through: dict[Square, list[Line]] = {square: [] for square in self.squares}
        for line in self.lines:
            for square in line:
                through[square].append(line)
        return through

    # The rules. What is @remembered is worked out once for each board, since it never changes.

    @remembered
    def empty_squares(self) -> tuple[Square, ...]:
        """The empty squares in reading order, even if the game is over."""
        return tuple([(i, j) for i, j in self.squares if self.grid[i][j] == EMPTY])

    @remembered
    def moves(self) -> tuple[Square, ...]:
        """The legal moves in reading order. There are none once the game is over."""
        return () if self.winner else self.empty_squares

    @remembered
    def _lead(self) -> int:
        """How many more marks X has than O."""
        return sum([row.count(ONE) - row.count(TWO) for row in self.grid])

    @remembered
    def turn(self) -> int:
        """Who moves next: ONE, unless X has more marks than O."""
        return TWO if self._lead > 0 else ONE

    @remembered
    def _lines_to_check(self) -> tuple[Line, ...]:
        """The lines that might be full. Unless `_with_mark` knows better, that is all of them."""
        return self.lines

    @remembered
    def winning_line(self) -> Line | None:
        """The first line that one player has filled, or None."""
        grid = self.grid
        for line in self._lines_to_check:
            i, j = line[0]
            token = grid[i][j]
            if token != EMPTY:
                for i, j in line:
                    if grid[i][j] != token:
                        break
                else:  # there was no break, so every square holds the token
                    return line
        return None

    @remembered
    def winner(self) -> int | None:
        """ONE, TWO, or None if nobody has a line."""
        if self.winning_line is None:
            return None
        i, j = self.winning_line[0]
        return self.get(i, j)

    @remembered
    def is_over(self) -> bool:
        """True once somebody has won or there is no move left."""
        return bool(self.winner) or not self.moves

    def check_marks(self) -> None:
        """Marks may stand anywhere. A game in which they may not raises a ValueError here."""

    # Making a move.

    def play(self, i: int, j: int) -> Self:
        """A new board on which the player whose turn it is has moved."""
        if self.is_over:
            ending = f"{MARKS[self.winner]} has won" if self.winner else "it is a draw"
            raise IllegalMoveError(f"The game is over: {ending}.")
        if (i, j) not in self.moves:
            raise self._illegal(i, j)
        return self._with_mark(i, j, self.turn)

    def place(self, i: int, j: int, token: int) -> Self:
        """A new board with `token` on an empty square, whoever's turn it is."""
        check_token(token)
        if (i, j) not in self.empty_squares:
            raise self._illegal(i, j)
        after = self._with_mark(i, j, int(token))
        after.check_marks()
        return after

    @made_once
    def _with_mark(self, i: int, j: int, token: int) -> Self:
        """A copy of this board, with one more mark. A search spends most of its time here."""
        try:  # another game's `moves` may offer any square at all
            is_free = self.grid[i][j] == EMPTY and i >= 0 and j >= 0
        except (TypeError, IndexError):
            is_free = False
        if not is_free:
            raise self._illegal(i, j)
        grid = list(self.grid)  # a tuple cannot be changed, but a list can
        row = list(grid[i])
        row[j] = token
        grid[i] = tuple(row)

        # One mark changes very little, so the new board need not look at every square again.
        # Above all, if no line was full before, then only a line through this mark can be now.
        known = {}
        if self._game.has_plain_squares and self.winning_line is None:
            empty = list(self.empty_squares)
            del empty[bisect_left(empty, (i, j))]  # like empty.remove((i, j)), but quicker
            known = {
                "_lines_to_check": self._lines_through[i, j],
                "empty_squares": tuple(empty),
                "_lead": self._lead + (1 if token == ONE else -1),
            }
        return self._same_game(tuple(grid), known)

    def _illegal(self, i: int, j: int) -> IllegalMoveError:
        """The error that says why no mark can go on this square."""
        if not (hasattr(i, "__index__") and hasattr(j, "__index__")):
            return IllegalMoveError(f"A row and a column are whole numbers, not ({i!r}, {j!r}).")
        if not (0 <= i < self.rows and 0 <= j < self.cols):
            return IllegalMoveError(
                f"({i}, {j}) is off the board: rows run from 0 to {self.rows - 1}, "
                f"and columns from 0 to {self.cols - 1}."
            )
        if self.grid[i][j] != EMPTY:
            return IllegalMoveError(f"({i}, {j}) is already taken by {MARKS[self.grid[i][j]]}.")
        try:
            self._with_mark(i, j, ONE).check_marks()
        except ValueError as error:
            return IllegalMoveError(str(error))
        return IllegalMoveError(f"({i}, {j}) is not among the moves that this game allows now.")


def lines_of(board: Board, token: int) -> list[Line]:
    """The lines that are filled with `token`, which may be EMPTY."""
    grid, filled = board.grid, []
    for line in board.lines:
        i, j = line[0]
        if grid[i][j] == token and all(grid[i][j] == token for i, j in line):
            filled.append(line)
    return filled
