"""What makes a `Board` a value: it cannot change, it remembers, and it compares and pickles.

The rules of the game are all in board.py. This file only calls them, and keeps their answers.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, wraps
from typing import Any, Generic, Self, TypeVar, cast

from .tokens import MARKS, ONE, TWO, Grid, check_token

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., Any])

# A subclass that overrides any of these is another game.
_SQUARES = {"squares", "lines", "empty_squares"}
_ALWAYS_ASKED = ("winning_line", "winner", "moves", "is_over", "turn")  # each needs those before
_RULES = _SQUARES | {*_ALWAYS_ASKED, "get", "play", "place"}
_FIELDS = {"grid", "rows", "cols", "k", "_game"}

_SMALL = 16  # squares
_BOARDS_KEPT = 3**9  # every way to fill in 3×3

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


class shared(remembered[T]):
    """A property that is worked out once for all the boards of one class and size."""

    def __get__(self, board: Any, owner: type | None = None) -> T:
        if board is None:
            return self  # type: ignore[return-value]
        game = board._game
        if self.name not in game.answers:
            game.answers[self.name] = self.work_out(board)
        value: T = game.answers[self.name]
        if self.name not in game.overridden:
            board.__dict__[self.name] = game.common[self.name] = value
        return value


def made_once(with_mark: Method) -> Method:
    """A search makes the same moves on the same small boards over and over, so they are kept."""

    @wraps(with_mark)
    def kept_or_made(board: Any, i: Any, j: Any, token: int) -> Any:
        game = board._game
        if not (game.keeps_boards and type(i) is type(j) is int):  # 1.0 would pass for 1
            if game.is_subclass and token not in (ONE, TWO):  # its own `turn` may be anything
                check_token(token)
            return with_mark(board, i, j, token)
        move = board.grid, i, j, token
        after = game.moves_made.get(move)
        if after is None:
            if len(game.boards) >= _BOARDS_KEPT:
                game.moves_made, game.boards = {}, {}
            after = game.moves_made[move] = with_mark(board, i, j, token)
            game.boards[after.grid] = after
        return after

    return kept_or_made  # type: ignore[return-value]


class _Game:
    """What the boards of one class and size have in common."""

    def __init__(self, kind: type, rows: int, cols: int, k: int) -> None:
        plain = kind.__mro__[kind.__mro__.index(FrozenGrid) - 1]
        self.overridden = _overridden(kind, plain)
        self.rules = kind if self.overridden else plain
        self.has_plain_squares = self.overridden.isdisjoint({*_SQUARES, "winning_line"})
        self.is_subclass = kind is not plain
        self.not_settings = _FIELDS | {
            name for name in dir(kind) if hasattr(getattr(kind, name, None), "__get__")
        }
        self.answers: dict[str, Any] = {}  # of the @shared properties
        # What each new board starts with. Those answers join it, unless they are overridden.
        self.common: dict[str, Any] = {"rows": rows, "cols": cols, "k": k, "_game": self}
        self.always_asked = []  # as far as a subclass's own rules have no part in them
        for name in _ALWAYS_ASKED if self.has_plain_squares else ():
            if name in self.overridden or not isinstance(getattr(kind, name), remembered):
                break
            self.always_asked.append((name, getattr(kind, name).work_out))
        self.keeps_boards = kind is plain and rows * cols <= _SMALL
        self.boards: dict[Grid, Any] = {}
        self.moves_made: dict[tuple[Grid, int, int, int], Any] = {}


_game_of: Callable[..., _Game] = lru_cache(maxsize=32)(_Game)


class FrozenGrid:
    """Rows of tokens that never change."""

    default_size: tuple[int, int, int]
    check_marks: Callable[..., None]

    grid: Grid
    rows: int
    cols: int
    k: int
    _game: _Game

    def __init_subclass__(cls) -> None:
        for name in _RULES - {"get", "play", "place"}:
            if callable(vars(cls).get(name)):
                raise TypeError(f"A board's {name} takes no brackets: put @property above it.")

    def with_grid(self, rows: Iterable[Iterable[int]]) -> Self:
        """A board of the same game and size, with these rows of tokens."""
        grid = tuple(map(tuple, rows))
        fits = len(grid) == self.rows and all(len(row) == self.cols for row in grid)
        if not fits or not set().union(*grid) <= MARKS.keys():
            raise ValueError(f"This needs {self.rows} rows of {self.cols} tokens, not {grid!r}.")
        board: Self = _build(type(self), grid, self.k, self._settings())
        return board

    def _freeze(self, grid: Grid, k: int) -> None:
        vars(self).update(_game_of(type(self), len(grid), len(grid[0]), k).common, grid=grid)
        self.check_marks()

    def _same_game(self, grid: Grid, known: dict[str, Any]) -> Self:
        """Like `with_grid`, but with no checks, and with some of its answers `known` already."""
        game = self._game
        if game.keeps_boards and grid in game.boards:  # other moves have led to it already
            return cast(Self, game.boards[grid])
        known = {**game.common, **known, "grid": grid}
        if game.is_subclass and not game.not_settings.issuperset(self.__dict__):
            known.update(self._settings())
        after = _new(type(self))
        _set(after, "__dict__", known)
        for name, rule in game.always_asked:  # it is twice as quick to ask now as on demand
            known[name] = rule(after)
        return after

    def _settings(self) -> dict[str, Any]:
        """A subclass's own attributes, such as a forbidden square. They last the whole game."""
        known = self.__dict__
        return {name: known[name] for name in known.keys() - self._game.not_settings}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FrozenGrid):
            return NotImplemented
        mine, theirs = self._game, other._game
        return (
            self.grid == other.grid
            and self.k == other.k
            and mine.rules is theirs.rules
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

    def _repr_html_(self) -> str:
        from ._drawing.svg import board_image  # late, as the drawing is built on the board

        return board_image(cast(Any, self))


class IllegalMoveError(ValueError):
    """A move that the rules do not allow."""

    __module__ = "tictactoe"  # where a traceback should say that it is from


def has_plain_rules(board: FrozenGrid) -> bool:
    """Is this ordinary tic-tac-toe, of any size? Shortcuts that assume so ask first."""
    return not board._game.overridden


def changed_rules(board: FrozenGrid, kind: type | None = None) -> frozenset[str]:
    """The names, such as "moves", in which the board's rules differ from Board's, or `kind`'s."""
    return _overridden(board._game.rules, kind) if kind else board._game.overridden


@lru_cache(maxsize=64)
def _overridden(kind: type, base: type) -> frozenset[str]:
    return frozenset(name for name in _RULES if getattr(kind, name) is not getattr(base, name))


def _build(kind: type, grid: Grid, k: int, settings: dict[str, Any]) -> Any:
    """Pickled boards name this function, so it keeps its name, its file and its arguments."""
    board: FrozenGrid = object.__new__(kind)  # a subclass's __init__ may take any arguments
    vars(board).update(settings)
    board._freeze(grid, k)
    return board
