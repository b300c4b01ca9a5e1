"""Facts about players: exact ones from playing every game, or a sample where that cannot be."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from .._arguments import check_board
from .._drawing.markup import paragraph, table
from ..board import Board
from ..players import Player
from ..rules import RulePlayer
from ..tokens import MARKS, ONE, TWO, Square
from ..trees import Route
from .contestant import Contestant, Unsteady
from .games import Game, play_out

MAX_GAMES = 100_000  # 3×3 needs at most 945; 4×4 needs millions
SAMPLES = 500  # games on each side
_LONG_GAME = ((1, 1), (0, 0), (0, 1), (2, 1), (1, 0), (1, 2), (0, 2), (2, 0))


@dataclass(frozen=True)
class Results:
    """A player's games on one side. Chances are against random play."""

    won: int
    drawn: int
    lost: int
    chance_of_winning: Fraction
    chance_of_losing: Fraction
    losses: tuple[Game, ...]  # shortest first

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def shortest_loss(self) -> Game | None:
        return self.losses[0] if self.losses else None

    def __repr__(self) -> str:
        return (
            f"won {self.won}, drew {self.drawn}, lost {self.lost}; "
            f"chance of losing to random play {self.chance_of_losing}"
        )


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


def tally(games: Iterable[tuple[Game, int]], token: int) -> Results:
    """Count one side's games. Each comes with its odds: it is played one time in so many."""
    won, drawn, lost = (list[tuple[Game, int]]() for _ in range(3))
    for game, one_in in games:
        winner = game.winner
        (won if winner == token else lost if winner else drawn).append((game, one_in))
        if len(won) + len(drawn) + len(lost) > MAX_GAMES:
            raise ValueError(f"There are over {MAX_GAMES:,} games as {MARKS[token]}: too many.")
    winning, losing = (Fraction(sum(Fraction(1, n) for _, n in each)) for each in (won, lost))
    losses = sorted((game for game, _ in lost), key=lambda game: len(game.moves))
    return Results(len(won), len(drawn), len(lost), winning, losing, tuple(losses))


def record(player: Player, board: Board = Board()) -> Record:
    """Play `player` against every possible series of replies, as X and as O.

    That only makes sense if it always answers a board the same way.
    """
    check_board(board)
    try:
        return exact_record(Contestant(player), board)
    except Unsteady as why:
        raise ValueError(f"{why}, so it has no exact record. report_card samples it.") from None


def exact_record(
    player: Contestant, start: Board = Board(), tick: Callable[[], object] = tuple
) -> Record:
    def games(token: int, board: Board, moves: Route, one_in: int) -> Iterator[tuple[Game, int]]:
        if board.is_over:
            tick()
            yield Game(moves, start), one_in
            return
        options = [player.steady_move(board)] if board.turn == token else board.moves
        for move in options:
            yield from games(token, board.play(*move), (*moves, move), one_in * len(options))

    as_x, as_o = (tally(games(token, start, (), 1), token) for token in (ONE, TWO))
    player.confirm_steady()
    return Record(player.name, as_x, as_o)


def best_record(
    player: Contestant, seed: int, progress: Callable[[str], object], start: Board = Board()
) -> Record:
    """The exact record if there is one, and otherwise a sample of games against random play."""
    chance = random.Random(f"{seed} {player.name}")

    def ask(board: Board) -> Square:
        progress(f"Playing a sample of games with {player.name}…")
        return player.sampled_move(board, str(chance.random()))

    def dice(board: Board) -> Square:
        return chance.choice(board.moves)

    # Late positions have small budgets, so starting with them stops an endless loop soonest.
    for board in reversed(Game(_LONG_GAME).boards) if start == Board() else ():
        player.sampled_move(board)
    try:
        return exact_record(
            player, start, lambda: progress(f"Playing every game of {player.name}…")
        )
    except Unsteady:
        as_x = tally([(play_out(ask, dice, start), SAMPLES) for _ in range(SAMPLES)], ONE)
        as_o = tally([(play_out(dice, ask, start), SAMPLES) for _ in range(SAMPLES)], TWO)
        return Record(player.name, as_x, as_o, sampled=True)


def rule_usage(player: RulePlayer, boards: Iterable[Board]) -> dict[str, Counter[Square]]:
    """For each rule, how often it chose each square."""
    usage: dict[str, Counter[Square]] = {rule.name: Counter() for rule in player.rules}
    for decision in map(Contestant(player).decide, boards):
        if decision.rule and decision.move:
            usage[decision.rule.name][decision.move] += 1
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
