"""Everybody plays everybody, as X and as O."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import permutations

from ..analysis import Game
from ..board import Board
from ..tokens import ONE, TWO
from ..tracing.chance import borrowing_chance
from ..tracing.contestant import NoMove
from .cards import Card, Progress, make_card
from .entries import Entry, Forfeit
from .matches import games_from, openings
from .standings import Row, Standings


def round_robin(entries: Sequence[Entry], seed: int, progress: Progress, board: Board) -> Standings:
    routes = [()] if board == Board() else openings(board, seed)
    forfeits: dict[str, str] = {}
    cards: dict[str, Card] = {}
    games: dict[tuple[str, str], tuple[Game, ...]] = {}
    contestants = []
    with borrowing_chance():
        for n, entry in enumerate(entries, start=1):
            prefix = f"Entry {n} of {len(entries)}. "
            progress(f"{prefix}Loading {entry.name}…")
            try:
                contestant = entry.load(seed)
                cards[entry.name] = make_card(
                    contestant, seed, partial(_say, progress, prefix), board
                )
                contestants.append(contestant)
            except Forfeit as forfeit:
                forfeits[entry.name] = str(forfeit)
            except NoMove as failure:
                forfeits[entry.name] = failure.complaint
        total = len(contestants) * (len(contestants) - 1)
        for n, (x, o) in enumerate(permutations(contestants, 2), start=1):
            progress(f"Pairing {n:,} of {total:,}…")
            try:
                if x.name not in forfeits and o.name not in forfeits:
                    games[x.name, o.name] = tuple(games_from(x, o, board, routes))
            except NoMove as failure:
                forfeits[failure.name] = failure.complaint
    # A player that uses chance can forfeit late. None of its games count then, for anybody.
    games = {pair: game for pair, game in games.items() if forfeits.keys().isdisjoint(pair)}
    cards = {name: card for name, card in cards.items() if name not in forfeits}
    return Standings(_rank(cards, games), games, forfeits)


def _say(progress: Progress, prefix: str, text: str) -> None:
    progress(prefix + text)


def _rank(cards: dict[str, Card], games: dict[tuple[str, str], tuple[Game, ...]]) -> list[Row]:
    counts: Counter[tuple[str, str]] = Counter()
    verdicts = {ONE: ("won", "lost"), TWO: ("lost", "won"), None: ("drawn", "drawn")}
    for pair, played in games.items():
        for game in played:
            counts.update(zip(pair, verdicts[game.winner], strict=True))
    rows = [
        Row(name, counts[name, "won"], counts[name, "drawn"], counts[name, "lost"], card)
        for name, card in cards.items()
    ]
    return sorted(sorted(rows, key=lambda row: row.name), key=lambda row: row.merit, reverse=True)
