"""Report cards, tournaments, and replays of their games."""

from typing import Any

import ipywidgets as w

from .._classroom.cards import Card, make_card
from .._classroom.entries import Entry, Forfeit, gather
from .._classroom.round_robin import round_robin
from .._classroom.standings import Standings
from .._drawing.markup import note, paragraph
from .._drawing.palette import ORANGE
from ..board import Board
from ..players import Player, name_of
from ..tokens import TWO
from ..tracing.chance import borrowing_chance
from ..tracing.contestant import NoMove
from .panel import Panel, row
from .progress import progress_line
from .replays import ReplayPanel


def report_card(player: Player, seed: int = 0) -> "CardPanel":
    """A player's record on both sides, and its shortest loss. The figures are in `.card`."""
    _check_seed(seed)
    with progress_line() as progress, borrowing_chance():
        try:
            return CardPanel(make_card(Entry(name_of(player), player).load(seed), seed, progress))
        except Forfeit as forfeit:
            trouble = str(forfeit)
        except NoMove as failure:
            trouble = failure.complaint
    return CardPanel(None, f"No report card for {name_of(player)}. {trouble}")


def tournament(*entries: Any, seed: int = 0) -> Standings:
    """A round robin. Give players, dicts of named players, or folders of .py files.

    Entries run as ordinary code, with your rights on this computer.
    """
    _check_seed(seed)
    gathered = gather(entries)
    if len(gathered) < 2:
        raise ValueError(f"A tournament needs at least two entries, and this has {len(gathered)}.")
    with progress_line() as progress:
        return round_robin(gathered, seed, progress)


def game_viewer(standings: Standings) -> "ViewerPanel":
    """Choose any two players from a tournament, and replay their game."""
    if not standings.games:
        raise ValueError("No game was played: fewer than two entries were left after the forfeits.")
    return ViewerPanel(standings)


def _check_seed(seed: object) -> None:
    if isinstance(seed, Board):
        raise TypeError(
            "A Board was given as the seed, which is a number. These games start on the empty "
            "3×3 board; for another, use record(player, board)."
        )


class CardPanel(Panel):
    def __init__(self, card: Card | None, trouble: str = "") -> None:
        super().__init__()
        self.card, self.summary = card, repr(card.record) if card else trouble
        if card is None:
            self.arrange(w.HTML(note(paragraph(trouble), ORANGE)))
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
        self.games, names = standings.games, [each.name for each in standings.rows]
        self.x = self.choice("As X:", names, names[0], self._show)
        self.o = self.choice("As O:", names, names[-1], self._show)
        self.notice, self.replay = w.HTML(), ReplayPanel(self.games[names[0], names[-1]])
        self.arrange(row(self.x, self.o), self.notice, self.replay)
        self._show()

    def _show(self) -> None:
        pair = self.x.value, self.o.value
        self.notice.value = "" if pair in self.games else paragraph("Choose two different players.")
        if pair in self.games:
            self.replay.load(self.games[pair], "{} as X, against {} as O".format(*pair))
        self.summary = self.replay.summary
