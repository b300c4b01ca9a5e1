"""A Connect Four match between any two players, with a line that shows how far it has got."""

from .._functions.dice import borrowing_chance
from ..analysis.contestant import Entrant
from ..analysis.matches import check_games, play_match
from ..analysis.records import Results
from ..players import Player
from .progress import progress_line


def match(player: Player, opponent: Player, games: int = 20, seed: int = 0) -> Results:
    """The first player's wins, draws and losses. Each game starts with two random moves."""
    check_games(games, seed)
    with progress_line() as progress, borrowing_chance():
        return play_match(Entrant(player, seed), Entrant(opponent, seed), games, progress)
