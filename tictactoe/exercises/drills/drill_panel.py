"""A drill in a notebook: a question, its answer by clicks and numbers, and the next one."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from ..._drawing.markup import beside, note, paragraph, warning
from ..._drawing.palette import GREEN, ORANGE
from ..._drawing.tree_svg import LEAF, LEFT, RISE, TOP
from ...widgets.board_view import BoardView, DoubleClicks
from ...widgets.panel import STILL, Panel, announced, column, put_in, row
from ..reports.report import VERDICT_TYPE
from ..session import session
from .puzzles import IN_A_ROW, Answer, Blank, Drill, Puzzle, read_number
from .scenes import SPAN, BoardScene, TreeScene
from .working import asking, sentence, worked


class DrillPanel(Panel):
    """The question that is being asked is in `puzzle`."""

    def __init__(self, drill: Drill, seed: int | None) -> None:
        super().__init__()
        self.drill, self._seed, self._dice, self.streak = drill, seed, Random(seed), 0
        self._double_clicks = DoubleClicks()
        self.summary = f"A drill: {drill.title}"
        self.heading, self.stage, self.notice = w.HTML(), w.VBox(), w.HTML()
        self.go = self.button("Check", self._go_on)  # one button, so that the focus stays on it
        self.go.button_style = "primary"
        self.arrange(self.heading, self.stage, row(self.go), self.notice)
        self.ask()

    def ask(self) -> None:
        self.puzzle = puzzle = self.drill.puzzle(self._dice)
        self.clicks: list[Any] = []
        self._is_answered, self.go.description, self.notice.value = False, "Check", ""
        self.fields = [_field_for(blank) for blank in puzzle.blanks]
        self._view = self._new_view()
        side = column(w.HTML(asking(puzzle, is_on_paper=False)), row(*self.fields))
        put_in(self.stage, row(self._view, side))
        self._paint()

    def click(self, place: Any) -> None:
        """A second click takes the first back."""
        if place in self.clicks:
            self.clicks.remove(place)
        elif len(self.puzzle.clicks) == 1:
            self.clicks = [place]
        else:
            self.clicks.append(place)
        self._paint()

    def check(self) -> None:
        try:
            answer = self._answer()
        except ValueError as error:  # which costs nothing
            self.notice.value = announced(warning(str(error)))
            return
        puzzle, parting = self.puzzle, self.puzzle.parting(answer)
        self.streak = self.streak + 1 if parting is None else 0
        if self.streak >= IN_A_ROW:
            _note_mastery(self.drill)
        self._is_answered, self.go.description, self.notice.value = True, "Next question", ""
        if parting is None:
            shown = note(paragraph("✓ Right.", bold=True), GREEN) + worked(puzzle)
        else:
            lead = "You are right as far as the step in bold." if parting else ""
            verdict = f"Not this time. {puzzle.misconception(answer)} {lead}"
            clicked = ", ".join(map(puzzle.scene.name, answer.clicks))
            yours = [f"You clicked {clicked}."] if clicked else []
            given = (f"{each.description}: {each.value.strip()}" for each in self.fields)
            yours += [f"Your answers: {'; '.join(given)}."] if self.fields else []
            shown = paragraph(verdict, bold=True) + sentence(" ".join(yours))
            shown = note(shown, ORANGE) + worked(puzzle, parting)
        put_in(self.stage, w.HTML(sentence(puzzle.text) + announced(shown)))
        self._show_streak()

    def _go_on(self) -> None:
        if not self._double_clicks.is_echo(self.go):  # which would skip the worked answer
            (self.ask if self._is_answered else self.check)()

    def _answer(self) -> Answer:
        if self.puzzle.clicks and not self.clicks:
            raise ValueError(f"First, click {self.puzzle.target}.")
        values = []
        for blank, each in zip(self.puzzle.blanks, self.fields, strict=True):
            if not (each.value or "").strip():
                raise ValueError(f"One answer is missing: “{blank.label}”.")
            values.append(each.value if blank.choices else read_number(each.value))
        return Answer(list(self.clicks), values)

    def _new_view(self) -> w.Widget:
        scene, on_click = self.puzzle.scene, self.safely(self.click)
        if not self.puzzle.clicks:
            return w.HTML(scene.picture(), layout={"flex": "none"})
        if isinstance(scene, BoardScene):
            return BoardView(scene.board, on_click, scene.margin, SPAN, beyond_the_edge=True)
        return _LeavesView(scene, on_click)

    def _paint(self) -> None:
        scene = self.puzzle.scene
        chosen = f"Chosen: {', '.join(map(scene.name, self.clicks))}." if self.clicks else ""
        if isinstance(self._view, BoardView) and isinstance(scene, BoardScene):
            overlay = scene.overlay(self.clicks, self.puzzle.in_order)
            self._view.show(scene.board, overlay, f"{scene.alt} {chosen}")
        elif isinstance(self._view, _LeavesView):
            self._view.show(self.clicks)
        self._show_streak()

    def _show_streak(self) -> None:
        dots = "●" * min(self.streak, IN_A_ROW) + "○" * (IN_A_ROW - self.streak)
        state = f"Get {IN_A_ROW} right in a row."
        if self.drill.name in session.mastered:
            state = "✓ Mastered. Go on with the lesson, or practise some more."
        self.heading.value = paragraph(f"{self.drill.title}  {dots}  {state}", bold=True)

    def _repr_html_(self) -> str:
        """Show the same example every time, so that a saved lesson does not change."""
        example: Puzzle = self.drill.puzzle(Random(self._seed or 0))
        blanks = "  ".join(f"{blank.label}: ____" for blank in example.blanks)
        words = asking(example, is_on_paper=True) + paragraph(blanks)
        body = beside(example.scene.picture(), f'<div style="max-width:330px">{words}</div>')
        return STILL + paragraph(self.drill.title, bold=True) + body


def _field_for(blank: Blank) -> w.Widget:
    look: dict[str, Any] = {"description": blank.label, "style": {"description_width": "initial"}}
    if blank.choices:
        # No menu, as JupyterLab would take the keys that are typed at it for its own shortcuts.
        look["style"] = {"description_width": "initial", "button_width": "auto"}
        return w.ToggleButtons(options=blank.choices, value=None, **look).add_class("ttt-choices")
    hint = "a number, or inf" if "alpha" in blank.label or "beta" in blank.label else ""
    width = 7.5 * len(blank.label) + (135 if hint else 70)
    # Sent key by key, the text could be overtaken by the click on Check.
    return w.Text(continuous_update=False, placeholder=hint, layout={"width": f"{width}px"}, **look)


def _note_mastery(drill: Drill) -> None:
    session.mastered.add(drill.name)
    if hasattr(get_ipython(), "kernel"):  # no output has this id: it is for jupyterlab/drills.js
        verdict = {VERDICT_TYPE: {"exercise": drill.name, "status": "mastered"}}
        publish_display_data(verdict, transient={"display_id": "mastery"}, update=True)


class _LeavesView(w.GridBox):  # type: ignore[misc]
    """A tree's picture, under a see-through button for each leaf."""

    def __init__(self, scene: TreeScene, on_click: Callable[[Any], None]) -> None:
        self._scene, drawing = scene, scene.drawing
        layout = w.Layout(width=f"{drawing.pitch}px", height=f"{LEAF}px", margin="0", padding="0")
        style = w.ButtonStyle(button_color="transparent", text_color="transparent")
        self.buttons = {route: w.Button(layout=layout, style=style) for route in drawing.leaves}
        for route, button in self.buttons.items():
            button.on_click(partial(lambda route, _: on_click(route), route))
        top = TOP + RISE * drawing.spots[-1].level - LEAF // 2
        places = {"grid_area": "1 / 1", "margin": f"{top}px 0 0 {LEFT}px"}
        leaves = w.HBox(list(self.buttons.values()), layout=places).add_class("ttt-squares")
        self.picture = w.HTML(layout={"grid_area": "1 / 1", "margin": "0"})
        super().__init__([self.picture, leaves], layout={"width": "max-content", "flex": "none"})

    def show(self, crossed: list[Any]) -> None:
        self.picture.value = self._scene.picture(crossed)
        for route, button in self.buttons.items():
            button.description = (
                f"leaf {self._scene.name(route)}{': crossed out' * (route in crossed)}"
            )
