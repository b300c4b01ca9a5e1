"""What `Board` stands on: building one, comparing two, and making a move cheaply.

The rules of the game are all in board.py. Nothing here changes an answer, only its cost.
"""

import operator
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, lru_cache, reduce
from itertools import product
from typing import Any, Generic, Self, TypeVar

from ._notation import check_size, read_grid
from .lines import all_lines, all_squares, direction_of
from .tokens import EMPTY, MARKS, ONE, TWO, Grid, Line, Square

T = TypeVar("T")
_Placing = tuple[int, list[tuple[int, dict[int, Line]]]]

# A subclass that overrides any of these is another game.
_HANDED_ON = {"turn", "empty_squares", "winning_line", "squares", "lines", "get"}
_RULES = _HANDED_ON | {"moves", "winner", "is_over", "play", "place"}
_FIELDS = {"grid", "rows", "cols", "k", "_game", "_marks", "_lead"}

# A search meets the same small boards over and over, so each is made once. This holds all of 3×3.
_SMALL, _BOARDS_KEPT = 16, 3**9

_new, _set = object.__new__, object.__setattr__  # past __init__, and past our own __setattr__


class remembered(Generic[T]):
    """A property that is worked out once. Unlike `cached_property`, it is safe under super()."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self.work_out, self.name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, board: Any, owner: type | None = None) -> T:
        if board is None:
            return self  # type: ignore[return-value]
        value = self.work_out(board)
        if self.name not in board._game.overridden:
            board.__dict__[self.name] = value
        return value


class _Game:
    """What the boards of one class and size have in common."""

    def __init__(self, kind: type, rows: int, cols: int, k: int) -> None:
        plain = kind.__mro__[kind.__mro__.index(FrozenGrid) - 1]
        self.size, self.overridden = (rows, cols, k), _overridden(kind, plain)
        self.rules = kind if self.overridden else plain
        self.hands_on = self.overridden.isdisjoint(_HANDED_ON)
        self.is_subclass = kind is not plain
        self.not_settings = _FIELDS | {
            name for name in dir(kind) if hasattr(getattr(kind, name, None), "__get__")
        }
        self.boards: dict[int, Any] = {}
        self.keeps_boards = kind is plain and rows * cols <= _SMALL

    @cached_property
    def placings(self) -> list[list[dict[int, _Placing]]]:
        """By row, column and token: that mark's bits and, for each direction, the bits of the
        lines through it, both together and one by one."""
        rows, cols, k = self.size
        through: dict[tuple[int, int, int], dict[int, dict[int, Line]]] = defaultdict(dict)
        for line, token in product(all_lines(rows, cols, k), (ONE, TWO)):
            bits, d = sum(token << 2 * (i * cols + j) for i, j in line), direction_of(line)
            for i, j in line:
                through[i, j, token].setdefault(d, {})[bits] = line

        def placing(i: int, j: int, token: int) -> _Placing:
            groups = through[i, j, token].values()
            return token << 2 * (i * cols + j), [(reduce(operator.or_, g), g) for g in groups]

        return [
            [{t: placing(i, j, t) for t in (ONE, TWO)} for j in range(cols)] for i in range(rows)
        ]


_game_of: Callable[..., _Game] = lru_cache(maxsize=32)(_Game)


class FrozenGrid:
    """Rows of tokens that never change. `_marks` is the same as one number, two bits a square."""

    default_size = 3, 3, 3  # rows, columns and k

    grid: Grid
    rows: int
    cols: int
    k: int
    _game: _Game
    _marks: int
    _lead: int  # how many more marks X has than O

    def __init__(
        self,
        source: object = None,
        *,
        rows: int | None = None,
        cols: int | None = None,
        k: int | None = None,
    ) -> None:
        usual_rows, usual_cols, usual_k = self.default_size
        if isinstance(source, FrozenGrid):
            usual_k, source = source.k, source.grid
        if source is None:
            rows, cols = _whole("rows", rows, usual_rows), _whole("cols", cols, usual_cols)
            check_size(rows, cols)
            grid: Grid = ((EMPTY,) * cols,) * rows
        else:
            grid = read_grid(source)
        size = f"{len(grid)}×{len(grid[0])}"
        if rows not in (None, len(grid)) or cols not in (None, len(grid[0])):
            raise ValueError(f"That board is {size}, which does not fit rows={rows}, cols={cols}.")
        k, longest = _whole("k", k, usual_k), max(len(grid), len(grid[0]))
        if not 1 <= k <= longest:
            raise ValueError(f"k={k} is impossible on a {size} board: choose from 1 to {longest}.")
        self._fill(grid, k)

    def __init_subclass__(cls) -> None:
        for name in _RULES - {"get", "play", "place"}:
            if callable(vars(cls).get(name)):
                raise TypeError(f"A board's {name} takes no brackets: put @property above it.")

    def check_marks(self) -> None:
        """A game in which marks cannot stand just anywhere raises a ValueError here."""

    def _fill(self, grid: Grid, k: int) -> None:
        rows, cols = len(grid), len(grid[0])
        tokens = [token for row in grid for token in row]
        vars(self).update(
            grid=grid,
            rows=rows,
            cols=cols,
            k=k,
            _game=_game_of(type(self), rows, cols, k),
            _marks=sum(token << 2 * n for n, token in enumerate(tokens) if token),
            _lead=tokens.count(ONE) - tokens.count(TWO),
        )
        if self._game.hands_on and not self._marks:
            vars(self).update(winning_line=None, empty_squares=all_squares(rows, cols))
        self.check_marks()

    def _settings(self) -> dict[str, Any]:
        """A subclass's own attributes, such as a forbidden square. They last the whole game."""
        known = self.__dict__
        return {name: known[name] for name in known.keys() - self._game.not_settings}

    def _with_mark(self: Any, i: int, j: int, token: int) -> Any:
        """The board with one more mark. A search spends most of its time here."""
        game = self._game
        try:
            bits, directions = game.placings[i][j][token]
        except (TypeError, IndexError):  # such as 1.0, which equals a whole number and is none
            raise self._illegal(i, j) from None
        marks = self._marks | bits
        if game.keeps_boards and marks in game.boards:
            return game.boards[marks]
        grid = [*self.grid]
        row = [*grid[i]]
        if row[j] or i < 0 or j < 0:  # a game's own `moves` may offer anything
            raise self._illegal(i, j)
        row[j] = token
        grid[i] = tuple(row)
        lead = self._lead + (1 if token == ONE else -1)
        rows, cols, k = game.size
        known = {
            "grid": tuple(grid),
            "rows": rows,
            "cols": cols,
            "k": k,
            "_game": game,
            "_marks": marks,
            "_lead": lead,
        }
        if game.is_subclass and not game.not_settings.issuperset(self.__dict__):
            known.update(self._settings())
        if game.hands_on and self.winning_line is None:
            # Hand on what one mark hardly changes. Only a line through it can be new.
            empty = [*self.empty_squares]
            del empty[bisect_left(empty, (i, j))]
            known["empty_squares"] = left = tuple(empty)
            known["turn"] = TWO if lead > 0 else ONE
            line = None
            for together, lines in directions:
                if (marks & together).bit_count() >= k:
                    for bits in lines:
                        if marks & bits == bits:
                            line = min(line or lines[bits], lines[bits], key=_place_among_lines)
            known["winning_line"] = line
            if "winner" not in game.overridden:
                known["winner"] = token if line else None
            if not game.overridden:
                known["moves"], known["is_over"] = ((), True) if line else (left, not left)
        after = _new(type(self))
        _set(after, "__dict__", known)
        if game.keeps_boards:
            if len(game.boards) >= _BOARDS_KEPT:
                game.boards = {}
            game.boards[marks] = after
        return after

    def _illegal(self, i: Any, j: Any) -> "IllegalMoveError":
        """Why no mark can go on this square."""
        if not (hasattr(i, "__index__") and hasattr(j, "__index__")):
            return IllegalMoveError(f"A row and a column are whole numbers, not ({i!r}, {j!r}).")
        if (i, j) not in all_squares(self.rows, self.cols):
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

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FrozenGrid):
            return NotImplemented
        mine, theirs = self._game, other._game
        return (
            self._marks == other._marks
            and (mine.rules, mine.size) == (theirs.rules, theirs.size)
            and (not mine.overridden or self._settings() == other._settings())
        )

    def __hash__(self) -> int:
        game = self._game
        if game.overridden and not game.not_settings.issuperset(self.__dict__):
            # With its settings, a board whose setting is changed does not find its old answers.
            with suppress(TypeError):
                return hash((self.grid, frozenset(self._settings().items())))
        return hash(self.grid)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _FIELDS | _RULES or FrozenGrid in type(self).__bases__:
            raise AttributeError(f"A board never changes, so its {name} cannot be set.")
        super().__setattr__(name, value)
        for answer in ("moves", "winner", "is_over"):  # they may depend on the setting
            self.__dict__.pop(answer, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return _build, (type(self), self.grid, self.k, self._settings())

    def __repr__(self) -> str:
        rows = "/".join("".join(MARKS[token] for token in row) for row in self.grid)
        arguments = [f'"{rows}"' if self.rows > 1 else f'"{rows}/"']
        if self.k != self.default_size[2]:
            arguments.append(f"k={self.k}")
        return f"{type(self).__name__}({', '.join(arguments)})"

    def _repr_html_(self: Any) -> str:
        from ._drawing.svg import board_image  # late, because the picture is built on the board

        return board_image(self)

    def _with_grid(self, rows: Iterable[Iterable[int]]) -> Self:
        """The same game, with other marks."""
        board: Self = _build(type(self), tuple(map(tuple, rows)), self.k, self._settings())
        return board


class IllegalMoveError(ValueError):
    """A move that the rules do not allow."""

    __module__ = "tictactoe"  # where a traceback should say that it is from


def has_plain_rules(board: FrozenGrid) -> bool:
    """Is this ordinary tic-tac-toe, of any size? Shortcuts that assume so ask first."""
    return not board._game.overridden


def changed_rules(board: FrozenGrid, kind: type) -> set[str]:
    """The names, such as "moves", in which the board's rules differ from those of a class."""
    return _overridden(type(board), kind)


def _overridden(kind: type, base: type) -> set[str]:
    return {name for name in _RULES if getattr(kind, name) is not getattr(base, name)}


def _place_among_lines(line: Line) -> tuple[Square, int]:
    """One mark can fill two lines. As on a board that is typed in, the earlier one counts."""
    return line[0], direction_of(line)


def _build(kind: type, grid: Grid, k: int, settings: dict[str, Any]) -> Any:
    board: FrozenGrid = object.__new__(kind)  # a subclass's __init__ may take any arguments
    vars(board).update(settings)
    board._fill(grid, k)
    return board


def _whole(name: str, value: Any, default: int) -> int:
    if value is None:
        return default
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    return operator.index(value)
