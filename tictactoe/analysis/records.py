"""Facts about players: exact ones from playing every game, or a sample where that cannot be."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Literal

from .._arguments import check_board
from .._drawing.markup import paragraph, table
from .._progress import Status, unwatched
from ..board import Board
from ..players import Game, Player
from ..rules import Rule, RulePlayer
from ..tokens import MARKS, ONE, TWO, Square
from ..trees import Route
from .contestant import Contestant, Entrant, Unsteady
from .games import against_chance

MAX_GAMES = 100_000  # 3×3 needs at most 945; 4×4 needs millions
SAMPLES = 500  # games on each side
_Z = 1.96  # standard deviations, for 95%
_LONG_GAME = ((1, 1), (0, 0), (0, 1), (2, 1), (1, 0), (1, 2), (0, 2), (2, 0))


@dataclass(frozen=True)
class Results:
    """A player's games, against a named `opponent` or else against random play on one side."""

    won: int
    drawn: int
    lost: int
    chance_of_winning: Fraction = Fraction(0)
    chance_of_losing: Fraction = Fraction(0)
    losses: tuple[Game, ...] = ()  # shortest first
    opponent: str = ""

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

    @property
    def shortest_loss(self) -> Game | None:
        return self.losses[0] if self.losses else None

    def __repr__(self) -> str:
        counts = f"won {self.won}, drew {self.drawn}, lost {self.lost}"
        if self.opponent:
            return counts
        return f"{counts}; chance of losing to random play {self.chance_of_losing}"


@dataclass(frozen=True)
class Record:
    """A player's results on both sides."""

    name: str
    as_x: Results
    as_o: Results
    sampled: bool = False

    @property
    def lost(self) -> int:
        return self.as_x.lost + self.as_o.lost

    @property
    def chance_of_winning(self) -> Fraction:
        """Against random play, with a coin tossed for who starts."""
        return (self.as_x.chance_of_winning + self.as_o.chance_of_winning) / 2

    @property
    def shortest_loss(self) -> Game | None:
        losses = self.as_x.losses + self.as_o.losses
        return min(losses, key=lambda game: len(game.moves), default=None)

    def __repr__(self) -> str:
        return f"{self.name} as X: {self.as_x}\n{self.name} as O: {self.as_o}"

    def _repr_html_(self) -> str:
        return record_table(self)


def tally(games: Iterable[tuple[Game, int, int]], opponent: str = "") -> Results:
    """Each game comes with the player's token, and its odds: it is played one time in so many."""
    wins, defeats, losses, drawn = [], [], [], 0
    for n, (game, token, one_in) in enumerate(games):
        if n == MAX_GAMES:
            raise ValueError(f"There are over {MAX_GAMES:,} games as {MARKS[token]}: too many.")
        winner = game.winner
        if winner == token:
            wins.append(Fraction(1, one_in))
        elif winner:
            defeats.append(Fraction(1, one_in))
            losses.append(game)
        else:
            drawn += 1
    losses.sort(key=lambda game: len(game.moves))
    chances = Fraction(sum(wins)), Fraction(sum(defeats))
    return Results(len(wins), drawn, len(losses), *chances, tuple(losses), opponent)


def record(player: Player, board: Board = Board()) -> Record:
    """Play `player` against every possible series of replies, as X and as O.

    That only makes sense if it always answers a board the same way.
    """
    check_board(board)
    try:
        return exact_record(Contestant(player), board)
    except Unsteady as why:
        raise ValueError(f"{why}, so it has no exact record. report_card samples it.") from None


def exact_record(player: Contestant, start: Board = Board(), status: Status = unwatched) -> Record:
    def games(
        token: int, board: Board, moves: Route, one_in: int
    ) -> Iterator[tuple[Game, int, int]]:
        if board.is_over:
            status(f"Playing every game of {player.name}…")
            yield Game(moves, start), token, one_in
            return
        options = [player.steady_move(board)] if board.turn == token else board.moves
        for move in options:
            yield from games(token, board.play(*move), (*moves, move), one_in * len(options))

    as_x, as_o = (tally(games(token, start, (), 1)) for token in (ONE, TWO))
    player.confirm_steady()
    return Record(player.name, as_x, as_o)


def sampled_record(name: str, count: int, game: Callable[[int, int], Game]) -> Record:
    """Of `count` games a side. `game` is given the player's token and the game's number."""
    as_x, as_o = (tally((game(t, n), t, count) for n in range(count)) for t in (ONE, TWO))
    return Record(name, as_x, as_o, sampled=True)


def best_record(player: Entrant, status: Status = unwatched, start: Board = Board()) -> Record:
    """The exact record if there is one, and otherwise a sample of games against random play."""
    chance = random.Random(f"{player.seed} {player.name}")

    def ask(board: Board) -> Square:
        status(f"Playing a sample of games with {player.name}…")
        return player.sampled_move(board, str(chance.random()))

    # Late positions have small budgets, so starting with them stops an endless loop soonest.
    for board in reversed(Game(_LONG_GAME).boards) if start == Board() else ():
        player.sampled_move(board)
    try:
        return exact_record(player, start, status)
    except Unsteady:
        return sampled_record(
            player.name, SAMPLES, lambda token, n: against_chance(ask, token, chance, start)
        )


def rule_usage(player: RulePlayer, boards: Iterable[Board]) -> dict[Rule, Counter[Square]]:
    """For each rule, how often it chose each square."""
    usage: dict[Rule, Counter[Square]] = {rule: Counter() for rule in player.rules}
    for decision in map(Contestant(player).decide, boards):
        if decision.rule and decision.move:
            usage[decision.rule][decision.move] += 1
    return usage


def odds(chance: Fraction) -> str:
    """
    >>> odds(Fraction(1, 63))
    '1/63 (1.6%)'
    """
    return f"{chance} ({float(chance):.1%})" if chance else "0"


def record_table(record: Record, title: str = "") -> str:
    def chance(value: Fraction) -> str:
        return f"about {float(value):.0%}" if record.sampled else odds(value)

    rows = [
        (side, r.won, r.drawn, r.lost, chance(r.chance_of_winning), chance(r.chance_of_losing))
        for side, r in (("as X", record.as_x), ("as O", record.as_o))
    ]
    headings = ("Side", "Won", "Drawn", "Lost", "Beats random play", "Loses to random play")
    return paragraph(title or f"Every game of {record.name}", bold=True) + table(headings, rows)
