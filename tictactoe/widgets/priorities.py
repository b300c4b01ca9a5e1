"""Reorder and drop a player's rules, and see what that does to it."""

import math
from functools import partial

import ipywidgets as w

from ..analysis import record
from ..board import Board
from ..markup import note, paragraph, record_table
from ..palette import ORANGE
from ..plots.choices import decision_overlay, rule_states
from ..priorities import next_move
from ..rules import RulePlayer
from ..tokens import MARKS, Square
from ..tracing import run_guarded
from .board_view import BoardView, cycled
from .panel import Panel, column, row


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
        self.board, self._rules = board, player.rules
        self._order = list(range(len(player.rules)))
        self.switches = [self.switch(rule.name, True, self._rebuild) for rule in player.rules]
        self._states = [w.HTML() for _ in player.rules]
        self._arrows: dict[tuple[int, int], w.Button] = {}
        self._rows = [self._rule_row(n) for n in self._order]
        self._ladder, self.reason, self.record = w.VBox(), w.HTML(), w.HTML()
        self.arrange(row(self.view, column(self._ladder, self.reason, self.record, least=540)))
        self._rebuild()

    def click(self, square: Square) -> None:
        self.board = cycled(self.board, square)
        self._show()

    def shift(self, rule: int, by: int) -> None:
        """Move a rule, given by its first place in the list, up (-1) or down (+1)."""
        place = self._order.index(rule)
        self._order.insert(max(0, place + by), self._order.pop(place))
        self._rebuild()
        self._arrows[rule, by].focus()  # reordering rows drops the keyboard's focus

    def _rule_row(self, n: int) -> w.HBox:
        for by, way in ((-1, "up"), (1, "down")):
            name = f"Move {self._rules[n].name} {way}"
            arrow = self.button(name, partial(self.shift, n, by), icon=f"arrow-{way}", tooltip=name)
            self._arrows[n, by] = arrow.add_class("ttt-icon")
        self.switches[n].layout.width = "150px"
        return row(self._arrows[n, -1], self._arrows[n, 1], self.switches[n], self._states[n])

    def _rebuild(self) -> None:
        self._kept = [n for n in self._order if self.switches[n].value]
        self.player = RulePlayer([self._rules[n] for n in self._kept], "these rules")
        self._ladder.children = [self._rows[n] for n in self._order]
        self._show()
        outcome = run_guarded(record, self.player, steps=math.inf, seconds=5)
        if outcome.problem:
            stuck = "not None" in outcome.problem.message
            text = "On some boards every rule passes, so it cannot finish a game."
            self.record.value = note(paragraph(text if stuck else str(outcome.problem)), ORANGE)
        else:
            self.record.value = record_table(outcome.result)

    def _show(self) -> None:
        outcome = run_guarded(self.player.decide, self.board, steps=math.inf, seconds=5)
        if outcome.problem:
            self.view.show(self.board)
            self.reason.value = note(paragraph(str(outcome.problem)), ORANGE)
            return
        decision = outcome.result
        states = dict(zip(self._kept, rule_states(self.player.rules, decision), strict=True))
        for n, label in enumerate(self._states):
            state = states.get(n, "dropped")
            label.value = paragraph(state, bold=state.startswith("fires"))
        turn = "" if self.board.is_over else f"{MARKS[self.board.turn]} to move. "
        self.summary = turn + decision.reason
        self.view.show(self.board, decision_overlay(decision.move, decision.squares), self.summary)
        self.reason.value = note(paragraph(self.summary))
