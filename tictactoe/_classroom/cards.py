"""A player's report card: exact if it always answers alike, and sampled if it uses chance."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from .._drawing.markup import odds, paragraph, table
from ..analysis import Game, Record, Results, play_game, record_choices
from ..board import Board
from ..tokens import ONE, TWO, Square, other
from .contestant import Contestant

SAMPLES = 500  # games on each side
_DRAWN_GAME = Game(((1, 1), (0, 0), (0, 1), (2, 1), (1, 0), (1, 2), (0, 2), (2, 0), (2, 2)))

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Card:
    record: Record
    sampled: bool
    method: str  # how the figures were found, in words
    ignores_seed: bool = False

    def chance(self, value: Fraction) -> str:
        return f"about {float(value):.0%}" if self.sampled else odds(value)

    def _repr_html_(self) -> str:
        rows = [
            (
                side,
                r.won,
                r.drawn,
                r.lost,
                *map(self.chance, (r.chance_of_winning, r.chance_of_losing)),
            )
            for side, r in (("as X", self.record.as_x), ("as O", self.record.as_o))
        ]
        headings = ("Side", "Won", "Drawn", "Lost", "Beats random play", "Loses to random play")
        title = paragraph(f"Report card for {self.record.name}", bold=True)
        return title + table(headings, rows) + paragraph(self.method)


class _UsesChance(Exception):
    pass


def make_card(contestant: Contestant, seed: int, progress: Progress) -> Card:
    """Raises a Forfeit if the player breaks a rule."""
    chance, asked = random.Random(f"{seed} {contestant.name}"), 0

    def ask(board: Board) -> Square:
        nonlocal asked
        asked += 1
        progress(f"Asking {contestant.name} for move {asked:,}…")
        return contestant.move(board, chance)

    def ask_for_certain(board: Board) -> Square:
        move = ask(board)
        if contestant.uses_chance:
            raise _UsesChance
        return move

    # Late positions have small budgets, so starting with them stops an endless loop soonest.
    for board in reversed(_DRAWN_GAME.boards[:-1]):
        ask(board)
    try:
        record = record_choices(contestant.name, ask_for_certain)
    except _UsesChance:
        record = Record(contestant.name, _sample(ask, ONE, chance), _sample(ask, TWO, chance))
        return Card(record, True, _sampling_method(contestant, seed), contestant.ignores_seed)
    return Card(record, False, "Exact: this counts every game that it can play.")


def _sample(ask: Callable[[Board], Square], token: int, chance: random.Random) -> Results:
    def opponent(board: Board) -> Square:
        return chance.choice(board.moves)

    x, o = (ask, opponent) if token == ONE else (opponent, ask)
    games = [play_game(x, o) for _ in range(SAMPLES)]
    won = sum(game.winner == token for game in games)
    losses = sorted((g for g in games if g.winner == other(token)), key=lambda g: len(g.moves))
    chances = Fraction(won, SAMPLES), Fraction(len(losses), SAMPLES)
    return Results(won, SAMPLES - won - len(losses), len(losses), *chances, tuple(losses))


def _sampling_method(contestant: Contestant, seed: int) -> str:
    text = f"Sampled: it uses chance, so this is {SAMPLES} games a side against random play, "
    text += f"with seed {seed}."
    if contestant.ignores_seed:
        text += " Its answers do not follow our seed, so another run may differ."
    if contestant.reused_samples:
        text += " On positions where it is slow, its earlier answers were reused."
    return text
