"""Matches of several games, from openings that are varied and follow a seed."""

import random
from collections.abc import Iterator, Sequence
from typing import Protocol

from ..board import Board
from ..tokens import ONE, TWO, Square
from ..trees import Route, board_at
from .games import Game, play_out
from .records import Record, tally

OPENINGS = 3  # in a match; each is played twice, so that both players have its better side
OPENING_MOVES = 2


class Competitor(Protocol):
    """A Contestant, here or in a process of its own."""

    name: str

    def game_move(self, board: Board, luck: str = "") -> Square: ...

    def end_game(self) -> None: ...


def openings(board: Board, seed: int, count: int = OPENINGS) -> list[Route]:
    """Up to `count` different starts, none of which ends the game."""
    routes: list[Route] = [()]
    chance = random.Random(f"{seed} openings")
    for _ in range(OPENING_MOVES):
        longer = [(*route, move) for route in routes for move in board_at(board, route).moves]
        chance.shuffle(longer)
        routes = [route for route in longer[:1000] if not board_at(board, route).is_over] or routes
    return routes[:count]


def games_from(
    x: Competitor, o: Competitor, board: Board, routes: Sequence[Route]
) -> Iterator[Game]:
    """One game from each opening. Luck goes with the position, so equal opponents fare equally."""
    for route in routes:
        try:
            rest = play_out(x.game_move, o.game_move, board_at(board, route))
        finally:
            x.end_game()
            o.end_game()
        yield Game((*route, *rest.moves), board)


def match(
    player: Competitor, opponent: Competitor, board: Board, seed: int = 0, count: int = OPENINGS
) -> Record:
    """The results of `player` in `count` openings, from each side. Raises NoMove for a forfeit.

    >>> from tictactoe import ConnectFour, next_move, random_move
    >>> from tictactoe.analysis.contestant import Contestant
    >>> rules, dice = Contestant(next_move, seed=0), Contestant(random_move, seed=0)
    >>> match(rules, dice, ConnectFour(), count=5).as_x.games
    5
    """
    routes = openings(board, seed, count)
    as_x, as_o = (
        tally([(game, len(routes)) for game in games_from(x, o, board, routes)], token)
        for x, o, token in ((player, opponent, ONE), (opponent, player, TWO))
    )
    return Record(player.name, as_x, as_o, sampled=True)
