"""Everybody plays everybody, once as X and once as O."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import permutations

from ..analysis import Game
from ..board import Board
from ..tokens import ONE, TWO
from .cards import Card, Progress, make_card
from .contestant import Contestant, Forfeit, borrowing_chance
from .entries import Entry
from .standings import Row, Standings


def round_robin(entries: Sequence[Entry], seed: int, progress: Progress) -> Standings:
    forfeits: dict[str, str] = {}
    cards: dict[str, Card] = {}
    games: dict[tuple[str, str], Game] = {}
    winners: dict[tuple[str, str], int | None] = {}
    contestants = []
    with borrowing_chance():
        for n, entry in enumerate(entries, start=1):
            prefix = f"Entry {n} of {len(entries)}. "
            progress(f"{prefix}Loading {entry.name}…")
            try:
                contestant = Contestant(entry.name, entry.load(seed))
                cards[entry.name] = make_card(contestant, seed, partial(_say, progress, prefix))
                contestants.append(contestant)
            except Forfeit as forfeit:
                forfeits[entry.name] = str(forfeit)
        total = len(contestants) * (len(contestants) - 1)
        for n, (x, o) in enumerate(permutations(contestants, 2), start=1):
            progress(f"Game {n:,} of {total:,}…")
            if x.name not in forfeits and o.name not in forfeits:
                games[x.name, o.name], winners[x.name, o.name] = _play(x, o, seed, forfeits)
    # A player that uses chance can forfeit late. None of its games count then, for anybody.
    games = {pair: game for pair, game in games.items() if forfeits.keys().isdisjoint(pair)}
    cards = {name: card for name, card in cards.items() if name not in forfeits}
    return Standings(_rank(cards, {pair: winners[pair] for pair in games}), games, forfeits)


def _say(progress: Progress, prefix: str, text: str) -> None:
    progress(prefix + text)


def _play(
    x: Contestant, o: Contestant, seed: int, forfeits: dict[str, str]
) -> tuple[Game, int | None]:
    board, moves = Board(), []
    while not board.is_over:
        mover = x if board.turn == ONE else o
        # Luck goes with the position and not the game, so that equal opponents fare equally.
        chance = random.Random(f"{seed} {mover.name} {board.grid}")
        try:
            moves.append(mover.move(board, chance))
        except Forfeit as forfeit:
            forfeits[mover.name] = str(forfeit)
            break
        board = board.play(*moves[-1])
    return Game(tuple(moves)), board.winner


def _rank(cards: dict[str, Card], winners: dict[tuple[str, str], int | None]) -> list[Row]:
    tally: Counter[tuple[str, str]] = Counter()
    verdicts = {ONE: ("won", "lost"), TWO: ("lost", "won"), None: ("drawn", "drawn")}
    for pair, winner in winners.items():
        tally.update(zip(pair, verdicts[winner], strict=True))
    rows = [
        Row(name, tally[name, "won"], tally[name, "drawn"], tally[name, "lost"], card)
        for name, card in cards.items()
    ]
    return sorted(sorted(rows, key=lambda row: row.name), key=lambda row: row.merit, reverse=True)
