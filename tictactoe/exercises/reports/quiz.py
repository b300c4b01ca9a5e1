"""A multiple-choice question, with feedback on every choice."""

from functools import partial

import ipywidgets as w

from ..._drawing.markup import note, paragraph
from ..._drawing.palette import GREEN, ORANGE
from ...widgets.panel import Panel
from ..definitions import Question


class QuestionPanel(Panel):
    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question, self.summary, self.feedback = question, question.text, w.HTML()
        buttons = [
            self.button(f"{letter}. {choice}", partial(self.choose, n)).add_class("ttt-wrap")
            for n, (letter, choice) in enumerate(zip("ABCDEF", question.choices, strict=False))
        ]
        for button in buttons:
            button.layout = w.Layout(width="auto", height="auto", max_width="700px")
        self.arrange(w.HTML(paragraph(question.text, bold=True)), *buttons, self.feedback)

    def choose(self, n: int) -> None:
        right = n == self.question.right
        verdict = f"✓ Yes, {'ABCDEF'[n]}." if right else f"Not {'ABCDEF'[n]}."
        feedback = list(self.question.choices.values())[n]
        self.feedback.value = note(paragraph(f"{verdict} {feedback}"), GREEN if right else ORANGE)
