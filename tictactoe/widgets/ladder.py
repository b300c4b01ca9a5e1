"""Take a Connect Four player up the ladder, and replay its losses."""

import sys
from collections.abc import Callable
from functools import cache
from types import FrameType
from typing import Any

import ipywidgets as w

from .._drawing.markup import paragraph, warning
from .._functions.bytecode import assign_for
from .._functions.dice import borrowing_chance
from .._functions.snapshots import Snapshot
from .._progress import audience
from .._words import plural
from ..analysis.contestant import Entrant, NoMove
from ..analysis.matches import RUNGS, check_games, play_match, rungs_cleared
from ..analysis.records import Results
from ..players import Player
from ..plots.ladder import climb_chart
from ..tokens import MARKS, ONE, TWO
from .panel import Panel
from .progress import Interrupted, progress_line
from .replays import ReplayPanel


def climb(player: Player, games: int = 20, seed: int = 0) -> "ClimbPanel":
    """Play `games` against each rung in turn, until the player is clearly the weaker."""
    check_games(games, seed)
    if not audience.is_present and not (snapshot := Snapshot(player)).uncopied:
        return _Postponed(lambda: _climb(snapshot.copy().thing, games, seed, None))
    return _climb(player, games, seed, sys._getframe(1))


def _climb(player: Player, games: int, seed: int, caller: FrameType | None) -> "ClimbPanel":
    contestant, trouble = Entrant(player, seed), ""
    rungs: list[Results] = []
    try:
        with progress_line() as progress, borrowing_chance():
            for name, opponent in RUNGS.items():
                progress(f"Against {name}…")
                rungs.append(play_match(contestant, Entrant(opponent, seed, name), games, progress))
                if rungs[-1].verdict == "weaker":
                    break
    except NoMove as failure:
        trouble = f"The climb ended in a game against {name}. {failure.complaint}"
    except KeyboardInterrupt:
        trouble = f"The climb was interrupted, with {plural(len(rungs), 'rung')} finished."
        lines = [trouble, *(f"Against {rung.opponent}, it {rung}." for rung in rungs)]
        # Or `result = climb(...)` would leave an earlier player's results in `result`.
        if caller and (variable := assign_for(caller, ClimbPanel(contestant.name, rungs, trouble))):
            lines.append(f"Those are in {variable}, so lost_games({variable}) shows their losses.")
        raise Interrupted("\n".join(lines)) from None
    return ClimbPanel(contestant.name, rungs, trouble)


class ClimbPanel(Panel):
    """The results are in `rungs`, from the bottom up, and `cleared` counts them."""

    def __init__(self, name: str, rungs: list[Results], trouble: str) -> None:
        super().__init__()
        self.name, self.rungs, self.trouble = name, rungs, trouble
        self.cleared = rungs_cleared(rungs)
        chart = climb_chart(name, rungs)
        self.summary = f"{chart.alt} {trouble}".strip()
        self.arrange(w.HTML((warning(trouble) if trouble else "") + chart._repr_html_()))


class _Postponed(ClimbPanel):
    """A climb that nobody watches. It is played if the notebook asks for its results."""

    def __init__(self, play: Callable[[], ClimbPanel]) -> None:
        Panel.__init__(self)
        self._play = cache(play)

    def __getattr__(self, name: str) -> Any:
        if name not in ("name", "rungs", "cleared", "trouble"):
            raise AttributeError(name)
        return getattr(self._play(), name)


def lost_games(result: ClimbPanel) -> "LossesPanel":
    """Choose any game that was lost on a climb, and replay it."""
    if not isinstance(result, ClimbPanel):
        raise TypeError("lost_games needs the result of a climb: lost_games(climb(my_player)).")
    if not audience.is_present:
        return LossesPanel("", [], "")
    return LossesPanel(result.name, result.rungs, result.trouble)


class LossesPanel(Panel):
    def __init__(self, name: str, rungs: list[Results], trouble: str) -> None:
        super().__init__()
        self.name = name
        self.losses = {
            f"{rung.opponent}, loss {n}: {len(game.moves)} moves": game
            for rung in rungs
            for n, game in enumerate(rung.losses, start=1)
        }
        if not self.losses:
            self.summary = f"That climb has no lost game to show. {trouble}".strip()
            self.arrange(w.HTML(paragraph(self.summary)))
            return
        first = next(iter(self.losses))
        self.menu = self.choice("Lost to:", list(self.losses), first, self._show)
        self.replay = ReplayPanel(self.losses[first], span=280)
        self.arrange(self.menu, self.replay)
        self._show()

    def _show(self) -> None:
        game = self.losses[self.menu.value]
        side = MARKS[ONE if game.winner == TWO else TWO]
        self.replay.load(game, f"{self.name} had {side}. The first two moves were random.")
        self.summary = self.replay.summary
