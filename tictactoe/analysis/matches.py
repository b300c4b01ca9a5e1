"""Matches of several games from seeded openings, and the project's ladder of opponents."""

import random
from collections.abc import Sequence

from .._arguments import check_count
from .._progress import Status
from .._words import plural
from ..board import Board
from ..connect_four import ConnectFour
from ..lookahead import lookahead_player
from ..montecarlo import mcts_player
from ..players import Game, Player, play_out, random_move
from ..priorities import next_move
from ..tokens import ONE, TWO
from ..trees import Route, board_at
from .contestant import Entrant
from .records import Results, tally

OPENINGS = 3  # in a match; each is played twice, so that both players have its better side
OPENING_MOVES = 2
MOST_GAMES = 98  # Connect Four has 49 such openings
RUNGS: dict[str, Player] = {
    "random moves": random_move,
    "the four priorities": next_move,
    "MCTS, 100 games": mcts_player(100, seed=0),
    "look-ahead, depth 2": lookahead_player(2),
    "look-ahead, depth 4": lookahead_player(4),
}


def openings(board: Board, seed: int, count: int = OPENINGS) -> list[Route]:
    """Up to `count` different starts, none of which ends the game."""
    routes: list[Route] = [()]
    chance = random.Random(f"{seed} openings")
    for _ in range(OPENING_MOVES):
        longer = [(*route, move) for route in routes for move in board_at(board, route).moves]
        chance.shuffle(longer)
        routes = [route for route in longer[:1000] if not board_at(board, route).is_over] or routes
    return routes[:count]


def check_games(games: int, seed: int) -> None:
    check_count("games", games, least=2)
    check_count("seed", seed, least=0)
    if games % 2 or games > MOST_GAMES:
        raise ValueError(
            f"games must be even and at most {MOST_GAMES}, not {games}: each of the "
            f"{MOST_GAMES // 2} openings can be played once from each side."
        )


def play_match(
    player: Entrant, opponent: Entrant, games: int, status: Status, board: Board = ConnectFour()
) -> Results:
    """Openings from the player's seed, each played from both sides. Raises NoMove.

    >>> from tictactoe import next_move, random_move
    >>> play_match(Entrant(next_move, 0), Entrant(random_move, 0), 2, print).games
    Against random_move: 1 won, of 1 game so far…
    Against random_move: 2 won, of 2 games so far…
    2
    """
    routes, played = openings(board, player.seed, games // 2), []
    for x, o, token in (player, opponent, ONE), (opponent, player, TWO):
        for route in routes:
            try:  # luck goes with the position, so equal opponents fare equally
                rest = play_out(x.game_move, o.game_move, board_at(board, route))
            finally:
                x.end_game()
                o.end_game()
            played.append((Game((*route, *rest.moves), board), token, games))
            won = sum(each.winner == side for each, side, _ in played)
            status(f"Against {opponent.name}: {won} won, of {plural(len(played), 'game')} so far…")
    return tally(played, opponent.name)


def rungs_cleared(rungs: Sequence[Results]) -> int:
    """From the bottom, up to the first on which the player was not shown to be stronger."""
    return next((n for n, rung in enumerate(rungs) if rung.verdict != "stronger"), len(rungs))
