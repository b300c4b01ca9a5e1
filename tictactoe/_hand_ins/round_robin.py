"""Everybody plays everybody, as X and as O."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import permutations

from .._functions.dice import borrowing_chance, reseed
from .._progress import Status
from ..analysis import Game
from ..analysis.cards import LARGE_SAMPLES, Card, make_card
from ..analysis.contestant import Entrant, Forfeit
from ..analysis.matches import games_from, openings
from ..board import Board
from ..tokens import ONE, TWO
from . import loading
from .entries import Entry
from .flags import flag_of
from .loading import load_player, program_in
from .processes import HAS_PROCESSES, FileEntry
from .reading import File
from .standings import Row, Standings

# An entry's whole budget: so many steps, and more for each square of each game that it plays.
ENTRY_STEPS, SQUARE_STEPS = 300_000_000, 2_000_000
GROUP = 8  # entries. Two groups meet at a time, so that few processes are alive at once.


def round_robin(entries: Sequence[Entry], seed: int, progress: Status, board: Board) -> Standings:
    files = {entry.name: entry.source for entry in entries if isinstance(entry.source, File)}
    if files:
        loading.refuse_inside_an_entry()
    event = _Event(entries, seed, progress, board)
    try:
        with borrowing_chance():
            event.make_cards()
            event.play()
    finally:
        for file in event.files.values():
            file.stop()
    # A player that uses chance can forfeit late. None of its games count then, for anybody.
    forfeits = {e.name: event.forfeits[e.name] for e in entries if e.name in event.forfeits}
    for name in forfeits.keys() & files:
        forfeits[name] += loading.why_undefined(forfeits[name], files[name])
    games = {pair: game for pair, game in event.games.items() if forfeits.keys().isdisjoint(pair)}
    cards = {name: card for name, card in event.cards.items() if name not in forfeits}
    flags = {name: flag for name, flag in event.flags.items() if flag and name in cards}
    return Standings(_rank(cards, games), games, forfeits, HAS_PROCESSES or not files, flags)


class _Event:
    def __init__(self, entries: Sequence[Entry], seed: int, progress: Status, board: Board) -> None:
        self.entries, self.seed, self.progress, self.board = entries, seed, progress, board
        self.routes = [()] if board == Board() else openings(board, seed)
        games = 2 * ((len(entries) - 1) * len(self.routes) + LARGE_SAMPLES)
        self.steps = ENTRY_STEPS + SQUARE_STEPS * len(board.squares) * games
        self.files = {
            entry.name: FileEntry(entry.name, entry.source, seed, self.steps)
            for entry in entries
            if isinstance(entry.source, File) and HAS_PROCESSES
        }
        if self.files and type(board).__module__ == "__main__":
            raise ValueError(
                f"Entries in files cannot see {type(board).__name__}. "
                "Define it in a .py file, and import it from there."
            )
        self.players: dict[str, Entrant | FileEntry] = {}
        self.cards: dict[str, Card] = {}
        self.forfeits: dict[str, str] = {}
        self.flags: dict[str, str] = {}
        self.games: dict[tuple[str, str], tuple[Game, ...]] = {}

    def make_cards(self) -> None:
        waiting = iter(self.files.values())
        for _ in range(min(os.cpu_count() or 1, GROUP)):
            self._begin_card(next(waiting, None))
        for n, entry in enumerate(self.entries, start=1):
            self.progress(f"Entry {n} of {len(self.entries)}: {entry.name}…")
            if entry.name not in self.forfeits:
                with self._noting_forfeits():
                    self._make_card(entry, f"Entry {n} of {len(self.entries)}. ")
            if entry.name in self.files:
                self._begin_card(next(waiting, None))

    def _begin_card(self, file: FileEntry | None) -> None:
        if file:
            with self._noting_forfeits():
                file.begin_card(self.board)

    def _make_card(self, entry: Entry, prefix: str) -> None:
        if file := self.files.get(entry.name):
            self.players[entry.name] = file
            card, self.flags[entry.name] = file.finish_card(self.board)
            if len(self.files) > 2 * GROUP:
                file.stop()
        else:
            name, source = entry.name, entry.source
            if isinstance(source, File):
                reseed(f"{self.seed} {name}")
                with loading.inside(source):
                    source = load_player(name, source, program_in(name, source), loading.LOAD_STEPS)
                    self.flags[name] = flag_of(source)[1]
            player = self.players[name] = Entrant(source, self.seed, name)
            player.steps_left = self.steps
            card = make_card(player, lambda text: self.progress(prefix + text), self.board)
        self.cards[entry.name] = card

    def play(self) -> None:
        names = list(self.cards)
        groups = [names[n : n + GROUP] for n in range(0, len(names), GROUP)]
        for n, home in enumerate(groups):
            for pair in permutations(home, 2):
                self._play(*pair)
            for away in groups[n + 1 :]:
                for one, other in ((one, other) for one in home for other in away):
                    self._play(one, other)
                    self._play(other, one)
                self._stop(away)
            self._stop(home)

    def _play(self, x: str, o: str) -> None:
        total = len(self.cards) * (len(self.cards) - 1)
        self.progress(f"Pairing {len(self.games) + 1:,} of {total:,}…")
        if x not in self.forfeits and o not in self.forfeits:
            with self._noting_forfeits():
                players = self.players[x], self.players[o]
                self.games[x, o] = tuple(games_from(*players, self.board, self.routes))

    def _stop(self, names: list[str]) -> None:
        for name in self.files.keys() & names:
            self.files[name].stop()

    @contextmanager
    def _noting_forfeits(self) -> Iterator[None]:
        try:
            yield
        except Forfeit as failure:
            self.forfeits[failure.name] = failure.complaint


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
