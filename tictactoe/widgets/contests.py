"""Report cards, tournaments, and replays of their games."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as w

from .._arguments import check_board
from .._drawing.markup import paragraph, warning
from .._functions.dice import borrowing_chance
from .._hand_ins.referee import at_once
from .._hand_ins.round_robin import RoundRobin
from .._hand_ins.standings import Standings
from ..analysis.cards import Card, make_card
from ..analysis.contestant import Entrant, Forfeit
from ..board import Board
from ..players import Player, name_of
from ..tokens import TWO
from .panel import Panel, row
from .progress import progress_line
from .replays import ReplayPanel

_ON_THE_DESK = (
    "Other people's files need a sandbox, and this notebook has none. Run their tournament on the "
    "teacher's desk, which the site's front page links to."
)


def report_card(player: Player, seed: int = 0, *, board: Board = Board()) -> "CardPanel":
    """A player's record on both sides, and its shortest loss. The figures are in `.card`."""
    _check(seed, board)
    with progress_line() as progress, borrowing_chance():
        try:
            return CardPanel(make_card(Entrant(player, seed), progress, board))
        except Forfeit as failure:
            return CardPanel(None, f"No report card for {failure.name}. {failure.complaint}")


def tournament(*entries: Any, seed: int = 0, board: Board = Board()) -> Standings:
    """A round robin. Give players, dicts of named players, or folders of hand-ins.

    On any board but the empty 3×3 one, a pairing is several games, from seeded openings.
    Each file runs in a sandbox.
    """
    _check(seed, board)
    if any(isinstance(entry, Board) for entry in entries):
        raise TypeError("A Board was given as an entry. Put board= before it.")
    with TemporaryDirectory() as scratch, progress_line() as progress:
        found, has_files = _gathered(entries, Path(scratch))
        if len(found) < 2:
            raise ValueError(f"A tournament needs at least two entries, and this has {len(found)}.")
        if not has_files:
            return at_once(RoundRobin(found, seed, board, progress).play())
        from .._hand_ins.sandbox.deno import deno_launcher, run_aside

        launch = deno_launcher()
        return run_aside(lambda say: RoundRobin(found, seed, board, say, launch).play(), progress)


def _gathered(sources: Iterable[Any], scratch: Path) -> tuple[dict[str, Any], bool]:
    """Give the entries under names that all differ, and whether any of them is a file."""
    entries: dict[str, Any] = {}
    has_files = False
    for given, source in _named(sources):
        if is_file := isinstance(source, PathLike) or (given is None):
            if sys.platform == "emscripten":
                raise ValueError(_ON_THE_DESK)
            from .._hand_ins.entries import entries_at  # late, as the site lacks its libraries

        has_files |= is_file
        for own, entry in (
            entries_at(Path(source).expanduser(), scratch) if is_file else [("", source)]
        ):
            name = "".join(filter(str.isprintable, given or own))
            names = (name if n == 1 else f"{name} ({n})" for n in count(1))
            entries[next(each for each in names if each not in entries)] = entry
    return entries, has_files


def _named(sources: Iterable[Any]) -> Iterator[tuple[str | None, Any]]:
    """A path that is given no name has its students' own."""
    for source in sources:
        if isinstance(source, Mapping):
            yield from ((str(name), each) for name, each in source.items())
        elif isinstance(source, list | tuple):
            yield from _named(source)
        else:
            yield None if isinstance(source, str | PathLike) else name_of(source), source


def game_viewer(standings: Standings) -> "ViewerPanel":
    """Choose any two players from a tournament, and replay their game."""
    if not standings.games:
        raise ValueError("No game was played: fewer than two entries were left after the forfeits.")
    return ViewerPanel(standings)


def _check(seed: object, board: Board) -> None:
    if isinstance(seed, Board):
        raise TypeError("A Board was given as the seed, which is a number. Put board= before it.")
    check_board(board)
    if board.is_over:
        raise ValueError(f"The game on {board!r} is over, so there is nothing to play.")


class CardPanel(Panel):
    def __init__(self, card: Card | None, trouble: str = "") -> None:
        super().__init__()
        self.card, self.summary = card, repr(card.record) if card else trouble
        if card is None:
            self.arrange(w.HTML(warning(trouble)))
        elif loss := card.record.shortest_loss:
            side = "X" if loss.winner == TWO else "O"
            title = f"Its shortest loss{' in the sample' if card.sampled else ''}, as {side}"
            self.arrange(w.HTML(card._repr_html_()), ReplayPanel(loss, title, span=240))
        else:
            praise = "It lost no game in the sample." if card.sampled else "It cannot be beaten."
            self.arrange(w.HTML(card._repr_html_() + paragraph(praise, bold=True)))


class ViewerPanel(Panel):
    def __init__(self, standings: Standings) -> None:
        super().__init__()
        self.matches, names = standings.matches, [each.name for each in standings.rows]
        self.x = self.choice("As X:", names, names[0], self._show)
        self.o = self.choice("As O:", names, names[-1], self._show)
        numbers = range(1, standings.games_a_pairing + 1)
        self.number = self.choice("Game:", numbers, 1, self._show)
        menus = [self.x, self.o, self.number] if len(numbers) > 1 else [self.x, self.o]
        self.notice, self.replay = w.HTML(), ReplayPanel(standings.games[names[0], names[-1]])
        self.arrange(row(*menus), self.notice, self.replay)
        self._show()

    def _show(self) -> None:
        pair = self.x.value, self.o.value
        games = self.matches.get(pair)
        self.notice.value = "" if games else paragraph("Choose two different players.")
        if games:
            self.replay.load(games[self.number.value - 1], "{} as X, against {} as O".format(*pair))
        self.summary = self.replay.summary
