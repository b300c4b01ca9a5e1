"""Referee players: games, records, report cards, matches and the ladder."""

from ..players import Game
from .games import play_game, positions, unfinished_positions
from .records import record

__all__ = ["Game", "play_game", "positions", "record", "unfinished_positions"]
