"""A player is any function from a board to a (row, column)."""

import random
import reprlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from ._arguments import as_square
from .board import Board, IllegalMoveError
from .tokens import ONE, Square
from .trees import board_at

Player = Callable[..., Any]
Chooser = Callable[[Board], Square]  # a player that is known to give legal moves


@dataclass(frozen=True)
class Decision:
    """A move with its reason."""

    move: Square | None  # None if it has no move to give
    reason: str
    squares: tuple[Square, ...] = ()  # the squares that the reason is about

    # From a player made of rules:
    rule: Any = None  # the Rule that fired
    passed: tuple[Any, ...] = ()  # the rules before it

    # From a player that searches:
    values: dict[Square, int | None] = field(default_factory=dict, hash=False)  # None: unproved
    proven: bool = False  # whether it is proved that no move is better

    # From a player that guesses:
    scores: dict[Square, float] = field(default_factory=dict, hash=False)  # for X
    visits: dict[Square, int] = field(default_factory=dict, hash=False)  # random games


@runtime_checkable
class Explainer(Protocol):
    """A player that can also give the reason for its move."""

    def __call__(self, board: Board) -> Square | None: ...

    def decide(self, board: Board) -> Decision: ...


def random_move(board: Board) -> Square | None:
    """A player that picks any legal move, each with the same chance."""
    return None if board.is_over else random.choice(board.moves)


def name_of(function: object) -> str:
    """What to call a player or a rule in a caption."""
    name = str(getattr(function, "name", None) or getattr(function, "__name__", "your player"))
    return "your function" if name == "<lambda>" else name


def legal_move(board: Board, answer: object) -> Square:
    """A player's answer as a legal move, or an IllegalMoveError that says what is wrong."""
    square = as_square(answer)
    if square is None:
        raise IllegalMoveError(f"A move is a (row, column) pair, not {reprlib.repr(answer)}.")
    if not isinstance(board, Board) and square not in board.moves:  # its `play` may not look
        raise IllegalMoveError(f"{square} is not among the moves that this game allows now.")
    board.play(*square)
    return square


@dataclass(frozen=True)
class Game:
    """The moves of one game, in order."""

    moves: tuple[Square, ...]
    start: Board = Board()

    @property
    def boards(self) -> list[Board]:
        """The start, and the board after each move."""
        boards = [self.start]
        for i, j in self.moves:
            boards.append(boards[-1].play(i, j))
        return boards

    @property
    def winner(self) -> int | None:
        return board_at(self.start, self.moves).winner


def play_out(x: Chooser, o: Chooser, start: Board = Board()) -> Game:
    """One game. Each player is asked for a move when it is their turn."""
    board, moves = start, []
    while not board.is_over:
        i, j = x(board) if board.turn == ONE else o(board)
        moves.append((i, j))
        board = board.play(i, j)
    return Game(tuple(moves), start)
