"""What the learners stand on: mirror images, checked arguments, and audits."""

import reprlib
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from math import fsum
from numbers import Real

from ._arguments import check_board
from .board import Board
from .players import Player
from .search import mirror_images
from .tokens import ONE, TWO, Square
from .trees import children, legal_moves

Hunches = Mapping[Board, Mapping[Square, float]]

MOST_SQUARES = 16
_KEPT = 2**15  # boards; all of 3×3 fits


@lru_cache(_KEPT)
def standard(board: Board) -> Board:
    """The one board that stands for all of its mirror images."""
    return _first_copy(min(mirror_images(board), key=str))


@lru_cache(_KEPT)
def _first_copy(board: Board) -> Board:
    """A dictionary finds the very same object sooner than an equal one."""
    return board


@lru_cache(_KEPT)
def shapes_after(board: Board) -> tuple[Board, ...]:
    """The standard board after each move."""
    return tuple(map(standard, children(board)))


@lru_cache(_KEPT)
def colours(board: Board) -> Mapping[Square, Square]:
    """Each really different move, with the square that stands for it on the standard board."""
    check_learnable(board)
    here, there = _different_moves(board), _different_moves(standard(board))
    return {move: there[shape] for shape, move in here.items()}


def _different_moves(board: Board) -> dict[Board, Square]:
    first: dict[Board, Square] = {}
    for move, shape in zip(legal_moves(board), shapes_after(board), strict=True):
        first.setdefault(shape, move)
    return first


def check_learnable(board: Board) -> None:
    check_board(board)
    if len(board.squares) > MOST_SQUARES:
        raise ValueError(
            f"This way of learning keeps an entry for each position, and a {board.rows}×"
            f"{board.cols} board has far too many. It takes up to {MOST_SQUARES} squares."
        )
    if any(len(child.empty_squares) >= len(board.empty_squares) for child in children(board)):
        raise ValueError("In this game a move may use up no square, so a game might never end.")


def check_same_game(board: Board, start: Board) -> None:
    check_board(board)
    if len({(type(each), each.rows, each.cols, each.k) for each in (board, start)}) > 1:
        raise ValueError(f"It learned on {start!r}, and knows nothing about this other game.")


def check_rate(explore: float) -> None:
    wanted = "explore is the share of moves that are random, from 0 to 1"
    if not isinstance(explore, Real):
        raise TypeError(f"{wanted}, not {reprlib.repr(explore)}.")
    if not 0 <= explore <= 1:
        raise ValueError(f"{wanted}, not {explore}. For one move in ten, give 0.1.")


def check_targets(values: Mapping[Board, float], hunches: Hunches) -> None:
    """What a network is to learn. A target out of range could make its weights overflow."""
    if not all(isinstance(each, Mapping) for each in (values, hunches)):
        example = "train({Board(): 0}, steps=500)"
        raise TypeError(f"Give the targets in a dictionary by board, as in {example}.")
    if not values or not hunches.keys() <= values.keys():
        raise ValueError("It needs at least one board to learn from, and a value for every board.")
    for board, value in values.items():
        check_board(board)
        shares = hunches.get(board, {})
        if not isinstance(shares, Mapping) or not shares.keys() <= set(board.moves):
            raise ValueError(f"The hunches for {board!r} have to be a dictionary by legal move.")
        for target in (value, *shares.values()):
            if not (isinstance(target, Real) and -1 <= float(target) <= 1):
                raise ValueError(f"A target is from -1 to 1, but {board!r} has {target!r}.")


def chance_of_losing(beads: Callable[[Board], Mapping[Square, int]], worst: bool = False) -> float:
    """For X drawing these beads on 3×3: against random play, or against its worst opponent."""

    @cache
    def risk(board: Board) -> float:
        if board.is_over:
            return float(board.winner == TWO)
        if board.turn == ONE:
            box = beads(board)
            shares = [n * risk(standard(board.play(*move))) for move, n in box.items() if n]
            return fsum(shares) / sum(box.values())
        risks = [risk(child) for child in shapes_after(board)]
        return max(risks) if worst else fsum(risks) / len(risks)

    return risk(Board())


def count_losses(player: Player) -> int:
    """`record(player).lost` for a steady player of ours, but quick enough to ask often."""

    @cache
    def losses(board: Board, token: int) -> int:
        if board.is_over:
            return int(board.winner not in (None, token))
        moves = [player(board)] if board.turn == token else board.moves
        return sum(losses(board.play(*move), token) for move in moves)

    return losses(Board(), ONE) + losses(Board(), TWO)
