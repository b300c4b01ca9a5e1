"""A Connect Four match between any two players, with a line that shows how far it has got."""

from .._guard.chance import borrowing_chance
from ..analysis.contestant import Contestant
from ..analysis.ladder import Rung, check_games, play_against
from ..players import Player, name_of
from .progress import progress_line


def match(player: Player, opponent: Player, games: int = 20, seed: int = 0) -> Rung:
    """The first player's wins, draws and losses. Each game starts with two random moves."""
    check_games(games, seed)
    with progress_line() as progress, borrowing_chance():
        contestant = Contestant(player, seed=seed)
        return play_against(contestant, opponent, name_of(opponent), games, seed, progress)
