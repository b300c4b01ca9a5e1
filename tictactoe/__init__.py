"""Tic-tac-toe on any rows × columns × k, small enough to read. The lessons are built on it."""

from .board import Board, IllegalMoveError
from .connect_four import ConnectFour
from .forks import unbeatable_move
from .lines import DI, DJ
from .players import random_move
from .priorities import next_move, original_next_move
from .rules import Rule, RulePlayer
from .solver import perfect_move, solve
from .tokens import EMPTY, ONE, TWO, other
from .wincheck import is_win, next_winning_move

__all__ = [
    "DI",
    "DJ",
    "EMPTY",
    "ONE",
    "TWO",
    "Board",
    "ConnectFour",
    "IllegalMoveError",
    "Rule",
    "RulePlayer",
    "is_win",
    "next_move",
    "next_winning_move",
    "original_next_move",
    "other",
    "perfect_move",
    "random_move",
    "solve",
    "unbeatable_move",
]
