"""The project's fixed ladder of Connect Four opponents, and how sure a result against one is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Literal

from .._arguments import check_count
from .._words import plural
from ..connect_four import ConnectFour
from ..lookahead import lookahead_player
from ..montecarlo import mcts_player
from ..players import Player, random_move
from ..priorities import next_move
from .contestant import Contestant
from .games import Game
from .matches import match

RUNGS: dict[str, Player] = {
    "random moves": random_move,
    "the four priorities": next_move,
    "MCTS, 100 games": mcts_player(100, seed=0),
    "look-ahead, depth 2": lookahead_player(2),
    "look-ahead, depth 4": lookahead_player(4),
}
MOST_GAMES = 98  # there are 49 openings of two moves, and each is played from both sides
_Z = 1.96  # standard deviations, for 95%


@dataclass(frozen=True)
class Rung:
    """A player's results against one opponent."""

    opponent: str
    won: int
    drawn: int
    lost: int
    losses: tuple[Game, ...] = ()  # shortest first

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def share(self) -> float:
        """Of the points, with a draw as half a win."""
        return (self.won + self.drawn / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share. Draws only make it wider than it need be."""
        n, share = self.games, self.share
        middle = (n * share + _Z**2 / 2) / (n + _Z**2)
        reach = _Z * sqrt(n * share * (1 - share) + _Z**2 / 4) / (n + _Z**2)
        return max(0, middle - reach), min(1, middle + reach)

    @property
    def verdict(self) -> Literal["stronger", "weaker", "too close to call"]:
        low, high = self.interval
        return "stronger" if low > 0.5 else "weaker" if high < 0.5 else "too close to call"

    def __repr__(self) -> str:
        return f"won {self.won}, drew {self.drawn}, lost {self.lost}"


class _Opponent(Contestant):
    """A rung's player. It counts the games, so that a long match shows its progress."""

    def __init__(
        self, player: Player, name: str, seed: int, progress: Callable[[str], None]
    ) -> None:
        super().__init__(player, name, seed=seed)
        self._progress, self._finished = progress, 0

    def end_game(self) -> None:
        super().end_game()
        self._finished += 1
        self._progress(f"Against {self.name}: {plural(self._finished, 'game')} played…")


def check_games(games: int, seed: int) -> None:
    check_count("games", games, least=2)
    check_count("seed", seed, least=0)
    if games % 2 or games > MOST_GAMES:
        raise ValueError(
            f"games must be even and at most {MOST_GAMES}, not {games}: each of the "
            f"{MOST_GAMES // 2} openings can be played once from each side."
        )


def play_against(
    player: Contestant,
    opponent: Player,
    name: str,
    games: int,
    seed: int,
    progress: Callable[[str], None],
) -> Rung:
    """Raises NoMove if the player breaks a rule."""
    record = match(
        player, _Opponent(opponent, name, seed, progress), ConnectFour(), seed, games // 2
    )
    x, o = record.as_x, record.as_o
    losses = sorted(x.losses + o.losses, key=lambda game: len(game.moves))
    return Rung(name, x.won + o.won, x.drawn + o.drawn, record.lost, tuple(losses))


def rungs_cleared(rungs: Sequence[Rung]) -> int:
    """From the bottom, up to the first on which the player was not shown to be stronger."""
    return next((n for n, rung in enumerate(rungs) if rung.verdict != "stronger"), len(rungs))
