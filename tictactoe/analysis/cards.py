"""A player's report card: exact if it always answers alike, and otherwise sampled."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from .._drawing.markup import paragraph
from ..board import Board
from ..tokens import ONE, TWO
from .contestant import SMALL_GAME, Contestant, NoMove
from .games import Game, play_out
from .records import Record, best_record, record_table, tally

Progress = Callable[[str], None]

MEMORY_SAMPLES, LARGE_SAMPLES = 100, 10  # games on each side; no answer can be reused in these


@dataclass(frozen=True)
class Card:
    record: Record
    method: str  # how the figures were found, in words
    ignores_seed: bool = False

    @property
    def sampled(self) -> bool:
        return self.record.sampled

    def _repr_html_(self) -> str:
        title = f"Report card for {self.record.name}"
        return record_table(self.record, title) + paragraph(self.method)


def make_card(contestant: Contestant, seed: int, progress: Progress, board: Board) -> Card:
    """Raises NoMove if the player breaks a rule."""
    if len(board.squares) > SMALL_GAME:
        why = "this board has too many games to play them all"
        record = _whole_games(contestant, seed, progress, board, LARGE_SAMPLES)
    elif found := _record_unless_it_remembers(contestant, seed, progress, board):
        why, record = "it does not always answer a board the same way", found
    else:
        why = "it remembers things between moves"
        record = _whole_games(contestant, seed, progress, board, MEMORY_SAMPLES)
    if not record.sampled:
        return Card(record, "Exact: this counts every game that it can play.")
    games = record.as_x.games
    method = f"Sampled: {why}, so this is {games} games a side against random play, "
    method += f"with seed {seed}."
    if contestant.ignores_seed:
        method += " It has dice of its own or a memory, so another run may differ."
    if contestant.reused_samples:
        method += " On positions where it is slow, its earlier answers were reused."
    return Card(record, method, contestant.ignores_seed)


def _record_unless_it_remembers(
    contestant: Contestant, seed: int, progress: Progress, board: Board
) -> Record | None:
    """`best_record` jumps from one game to another, which would confuse a memory."""
    try:
        record = best_record(contestant, seed, progress, board)
    except NoMove:
        contestant.start_afresh()
        if not contestant.remembers and not contestant.ran_away:
            with suppress(NoMove):  # it may have failed for want of something to remember
                _whole_games(contestant, seed, progress, board, 1)
        if not contestant.remembers:
            raise
        return None
    if record.sampled:
        contestant.start_afresh()
    return None if contestant.remembers else record


def _whole_games(
    contestant: Contestant, seed: int, progress: Progress, board: Board, count: int
) -> Record:
    def game(token: int, n: int) -> Game:
        progress(f"Playing a sample of games with {contestant.name}…")
        chance = random.Random(f"{seed} {token} {n}")
        player, dice = partial(contestant.fresh_move, luck=str(n)), lambda b: chance.choice(b.moves)
        try:
            return play_out(player, dice, board) if token == ONE else play_out(dice, player, board)
        finally:
            contestant.start_afresh()

    as_x, as_o = (tally([(game(t, n), count) for n in range(count)], t) for t in (ONE, TWO))
    return Record(contestant.name, as_x, as_o, sampled=True)
