"""A player's report card: exact if it always answers alike, and otherwise sampled."""

import random
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from .._drawing.markup import paragraph
from .._progress import Status
from ..board import Board
from ..players import Game
from .contestant import SMALL_GAME, Entrant, NoMove
from .games import against_chance
from .records import Record, best_record, record_table, sampled_record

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


class Habits(Protocol):
    """What was noticed of a player, here or in its sandbox, while its record was made."""

    seed: int
    remembers: bool
    ignores_seed: bool
    reused_samples: bool


def make_card(player: Entrant, status: Status, board: Board) -> Card:
    """Raises NoMove if the player breaks a rule."""
    if len(board.squares) > SMALL_GAME:
        return card_for(player, _whole_games(player, status, board, LARGE_SAMPLES), board)
    record = _record_unless_it_remembers(player, status, board)
    return card_for(player, record or _whole_games(player, status, board, MEMORY_SAMPLES), board)


def card_for(player: Habits, record: Record, board: Board) -> Card:
    """Say how the record was made."""
    if not record.sampled:
        return Card(record, "Exact: this counts every game that it can play.")
    if len(board.squares) > SMALL_GAME:
        why = "this board has too many games to play them all"
    elif player.remembers:
        why = "it remembers things between moves"
    else:
        why = "it does not always answer a board the same way"
    games = record.as_x.games
    method = f"Sampled: {why}, so this is {games} games a side against random play, "
    method += f"with seed {player.seed}."
    if player.ignores_seed:
        method += " It has dice of its own or a memory, so another run may differ."
    if player.reused_samples:
        method += " On positions where it is slow, its earlier answers were reused."
    return Card(record, method, player.ignores_seed)


def _record_unless_it_remembers(player: Entrant, status: Status, board: Board) -> Record | None:
    """`best_record` jumps from one game to another, which would confuse a memory."""
    try:
        record = best_record(player, status, board)
    except NoMove:
        player.start_afresh()
        if not player.remembers and not player.ran_away:
            with suppress(NoMove):  # it may have failed for want of something to remember
                _whole_games(player, status, board, 1)
        if not player.remembers:
            raise
        return None
    if record.sampled:
        player.start_afresh()
    return None if player.remembers else record


def _whole_games(player: Entrant, status: Status, board: Board, count: int) -> Record:
    def game(token: int, n: int) -> Game:
        status(f"Playing a sample of games with {player.name}…")
        chance = random.Random(f"{player.seed} {token} {n}")
        try:
            return against_chance(partial(player.fresh_move, luck=str(n)), token, chance, board)
        finally:
            player.start_afresh()

    return sampled_record(player.name, count, game)
