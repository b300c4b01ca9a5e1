"""Everybody plays everybody, as X and as O."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import permutations
from typing import TYPE_CHECKING, Any

from .._functions.dice import borrowing_chance
from .._progress import Status
from ..analysis import Game
from ..analysis.cards import LARGE_SAMPLES, Card, make_card
from ..analysis.contestant import Entrant, Forfeit
from ..analysis.matches import openings
from ..board import Board
from ..tokens import ONE, TWO
from .jobs import for_each
from .referee import games_from
from .standings import Row, Standings

if TYPE_CHECKING:  # a tournament of functions does without the libraries that files need
    from .file_players import FilePlayer
    from .sandbox.client import Launcher

# An entry's whole budget: so many steps, and more for each square of each game that it plays.
ENTRY_STEPS, SQUARE_STEPS = 300_000_000, 2_000_000
HOME, AWAY = 6, 2  # entries whose sandboxes are open at once, at about 200 MB each


class RoundRobin:
    """An entry is a player or, with a way to `launch` sandboxes, a Program."""

    def __init__(
        self,
        entries: Mapping[str, Any],
        seed: int,
        board: Board,
        progress: Status,
        launch: "Launcher | None" = None,
    ) -> None:
        self.entries, self.seed, self.board, self.progress = entries, seed, board, progress
        self.routes = [()] if board == Board() else openings(board, seed)
        games = 2 * ((len(entries) - 1) * len(self.routes) + LARGE_SAMPLES)
        self.steps = ENTRY_STEPS + SQUARE_STEPS * len(board.squares) * games
        self.files = self._file_players(launch) if launch else {}
        self.players: dict[str, Entrant | FilePlayer] = {}
        self.cards: dict[str, Card] = {}
        self.forfeits: dict[str, str] = {}
        self.games: dict[tuple[str, str], tuple[Game, ...]] = {}

    def _file_players(self, launch: "Launcher") -> "dict[str, FilePlayer]":
        from .file_players import FilePlayer
        from .sandbox.excerpts import classes_in
        from .sandbox.programs import DEFINE, Program, run_program

        classes = classes_in(self.board)
        run = partial(run_program, launch, prepare=lambda box: box.call(DEFINE, classes))
        return {
            name: FilePlayer(name, partial(run, entry), self.seed, self.steps)
            for name, entry in self.entries.items()
            if isinstance(entry, Program)
        }

    async def play(self) -> Standings:
        """A group stays open while all the later entries visit it, so that few are open at once."""
        names = list(self.entries)
        try:
            with borrowing_chance():
                for start in range(0, len(names), HOME):
                    home = names[start : start + HOME]
                    await self._open(home)
                    for pair in permutations(home, 2):
                        await self._play(*pair)
                    for n in range(start + HOME, len(names), AWAY):
                        await self._open(away := names[n : n + AWAY])
                        for one, other in ((one, other) for one in home for other in away):
                            await self._play(one, other)
                            await self._play(other, one)
                        await self._close(away)
                    await self._close(home)
        finally:
            await self._close(names)
        return self._standings()

    async def _open(self, names: list[str]) -> None:
        waiting = [name for name in names if name not in self.forfeits and not self._is_known(name)]
        await for_each(waiting, self._prepare, AWAY if self.files and waiting else 1)

    def _is_known(self, name: str) -> bool:
        """Can it play all of its games with no sandbox?"""
        if name not in self.files:
            return name in self.cards
        return self.files[name].knows_every_move and self.routes == [()]

    async def _prepare(self, name: str) -> None:
        with self._noting_forfeits():
            if name in self.cards:
                return await self.files[name].open()
            prefix = f"Entry {len(self.players) + 1} of {len(self.entries)}"
            self.progress(f"{prefix}: {name}…")
            if file := self.files.get(name):
                self.players[name] = file
                self.cards[name] = await file.card(self.board)
            else:
                player = self.players[name] = Entrant(self.entries[name], self.seed, name)
                player.steps_left = self.steps
                self.cards[name] = make_card(
                    player, lambda text: self.progress(f"{prefix}. {text}"), self.board
                )
        if name in self.forfeits or self._is_known(name):
            await self._close([name])

    async def _play(self, x: str, o: str) -> None:
        total = len(self.entries) * (len(self.entries) - 1)
        self.progress(f"Pairing {len(self.games) + 1:,} of {total:,}…")
        if x not in self.forfeits and o not in self.forfeits:
            with self._noting_forfeits():
                players = self.players[x], self.players[o]
                self.games[x, o] = await games_from(*players, self.board, self.routes)

    async def _close(self, names: list[str]) -> None:
        for name in self.files.keys() & names:
            await self.files[name].close()

    @contextmanager
    def _noting_forfeits(self) -> Iterator[None]:
        try:
            yield
        except Forfeit as failure:
            self.forfeits[failure.name] = failure.complaint

    def _standings(self) -> Standings:
        """A player that uses chance can forfeit late. None of its games count then, for anybody."""
        forfeits = {name: self.forfeits[name] for name in self.entries if name in self.forfeits}
        games = {
            pair: game for pair, game in self.games.items() if forfeits.keys().isdisjoint(pair)
        }
        cards = {name: card for name, card in self.cards.items() if name not in forfeits}
        flags = {n: file.why_flagged for n, file in self.files.items() if file.flag and n in cards}
        return Standings(_rank(cards, games), games, forfeits, flags)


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
