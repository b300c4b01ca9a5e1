"""A report with its buttons."""

import ipywidgets as w

from ..._drawing.markup import paragraph
from ...widgets.panel import Panel, put_in, row
from ...widgets.replays import ReplayPanel
from ..definitions import SearchExercise
from .hints import has_had_every_hint, model_answer, next_hint
from .report import Report


class ReportPanel(Panel):
    def __init__(self, report: Report, is_attempt: bool = True) -> None:
        super().__init__()
        self.report, self.summary = report, repr(report)
        self.help, self.stepper = w.HTML(), w.VBox()
        buttons = []
        if report.answer:
            buttons.append(self.button("Step through my code", self.step))
            if isinstance(report.exercise, SearchExercise) and report.exercise.draws_tree:
                buttons.append(self.button("Draw my search", self.draw))
        if report.game:
            buttons.append(self.button("Replay that game", self.replay))
        if report.expose:
            buttons.append(self.button("Show where it fails", self.expose))
        if not report.passed:
            buttons.append(self.button("Hint", self.hint))
        self.buttons = row(*buttons)
        self._solution = self.button("Show the solution", self.solve)
        if (is_attempt and report.status != "not attempted") or has_had_every_hint(report.exercise):
            self._offer_solution()
        self.arrange(w.HTML(report.html()), self.buttons, self.help, self.stepper)

    def _offer_solution(self) -> None:
        if self._solution not in self.buttons.children:
            self.buttons.children += (self._solution,)

    def step(self) -> None:
        put_in(self.stepper, self.report.step())

    def expose(self) -> None:
        if self.report.expose:
            self.help.value = paragraph("Checking…")
            put_in(self, ReportPanel(self.report.expose(), is_attempt=False))

    def replay(self) -> None:
        if self.report.game:
            put_in(self.stepper, ReplayPanel(self.report.game, span=240))

    def draw(self) -> None:
        from ...widgets.tree_stepper import TreePanel  # late, as matplotlib is slow to import

        if self.report.answer and self.report.board:
            put_in(self.stepper, TreePanel(self.report.answer.copy().thing, self.report.board))

    def hint(self) -> None:
        self.help.value = next_hint(self.report.exercise, self.report.fault).html
        if has_had_every_hint(self.report.exercise):
            self._offer_solution()

    def solve(self) -> None:
        self.help.value = model_answer(self.report.exercise).html

    def _repr_html_(self) -> str:
        return self.report.html()
