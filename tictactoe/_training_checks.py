"""Check what the programs that learn are given, so that a slip gets an error with its cause."""

import reprlib
from collections.abc import Mapping
from numbers import Real

from ._arguments import check_board
from .board import Board
from .tokens import Square
from .trees import children

Hunches = Mapping[Board, Mapping[Square, float]]

MOST_SQUARES = 16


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
