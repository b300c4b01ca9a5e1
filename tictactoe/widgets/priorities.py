"""Reorder and drop a player's rules, and see what that does to it."""

from functools import partial
from itertools import compress

import ipywidgets as w

from .._drawing.markup import note, paragraph, warning
from ..analysis.contestant import Contestant, NoMove, Unsteady
from ..analysis.records import exact_record, record_table
from ..board import Board
from ..plots.choices import decision_overlay, rule_states
from ..priorities import next_move
from ..rules import RulePlayer
from ..tokens import MARKS, Square
from .board_view import BoardView, cycled
from .panel import Panel, column, row

_WAYS = {-1: "up", 1: "down"}


def priority_explorer(
    player: RulePlayer = next_move, board: Board = Board("XX./OO./...")
) -> "PriorityPanel":
    """Each rule passes or fires on a board that you edit. The edited player is in `.player`."""
    if not isinstance(player, RulePlayer):
        raise TypeError(f"This explores a RulePlayer, such as next_move, not {player!r}.")
    return PriorityPanel(player, board)


class PriorityPanel(Panel):
    def __init__(self, player: RulePlayer, board: Board) -> None:
        super().__init__()
        self.view = BoardView(board, self.safely(self.click), span=300)
        self.board, self._rules = board, list(player.rules)
        self._kept = [True] * len(self._rules)
        # The rungs stay put and are relabelled: a row that moved would drop the keyboard's focus.
        self.rungs = [_Rung(self, place) for place in range(len(self._rules))]
        self.reason, self.record = w.HTML(), w.HTML()
        ladder = w.VBox([rung.box for rung in self.rungs])
        self.arrange(row(self.view, column(ladder, self.reason, self.record, least=500)))
        self._rebuild()

    def click(self, square: Square) -> None:
        self.board = cycled(self.board, square)
        self._show()

    def shift(self, place: int, by: int) -> None:
        """Swap the rule at this place with the one above (-1) or below (+1)."""
        to = place + by
        if 0 <= to < len(self.rungs):
            self._rules.insert(to, self._rules.pop(place))
            self._kept.insert(to, self._kept.pop(place))
            if hasattr(w.Button, "focus"):  # ipywidgets 7 cannot move the focus
                self.rungs[to].arrows[by].focus()
            self._rebuild()

    def toggle(self, place: int) -> None:
        if self._kept[place] != self.rungs[place].switch.value:  # else it was only relabelled
            self._kept[place] = not self._kept[place]
            self._rebuild()

    def _rebuild(self) -> None:
        self.player = RulePlayer(compress(self._rules, self._kept), "these rules")
        for rung, rule, kept in zip(self.rungs, self._rules, self._kept, strict=True):
            rung.label(rule.name, kept)
        self._show()
        try:
            self.record.value = record_table(exact_record(Contestant(self.player, contained=True)))
        except NoMove as failure:
            stuck = "On some boards every rule passes, so it cannot finish a game."
            self.record.value = warning(stuck if failure.passed else failure.complaint)
        except Unsteady:
            self.record.value = warning("A rule uses chance or a memory, so no record is exact.")

    def _show(self) -> None:
        try:
            decision = Contestant(self.player, contained=True).decide(self.board)
        except NoMove as failure:
            self.view.show(self.board)
            self.reason.value = warning(failure.why)
            return
        states = iter(rule_states(self.player.rules, decision))
        for rung, rule, kept in zip(self.rungs, self._rules, self._kept, strict=True):
            rung.state.value = paragraph(next(states) if kept else "dropped", rule is decision.rule)
        turn = "" if self.board.is_over else f"{MARKS[self.board.turn]} to move. "
        self.summary = turn + decision.reason
        self.view.show(self.board, decision_overlay(decision.move, decision.squares), self.summary)
        self.reason.value = note(paragraph(self.summary))


class _Rung:
    """One place in the list of rules."""

    def __init__(self, panel: PriorityPanel, place: int) -> None:
        self.arrows = {
            by: panel.button("", partial(panel.shift, place, by)).add_class(f"ttt-{way}")
            for by, way in _WAYS.items()
        }
        self.switch = panel.switch("", True, partial(panel.toggle, place))
        self.switch.layout.width = "150px"
        self.state = w.HTML()
        self.box = row(*self.arrows.values(), self.switch, self.state)

    def label(self, name: str, kept: bool) -> None:
        for by, arrow in self.arrows.items():
            arrow.description = arrow.tooltip = f"Move {name} {_WAYS[by]}"
        self.switch.description, self.switch.value = name, kept
