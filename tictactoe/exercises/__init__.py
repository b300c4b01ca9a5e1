"""Checked exercises: an answer is tried on every position, and a failure is shown on a board."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..widgets.progress import progress_line
from .catalogue import add, exercises, look_up, questions
from .checker import run_check
from .definitions import Question
from .own import exercise
from .reports.hints import Help, checklist, listed, model_answer, next_hint, waiting_for
from .reports.report import Report
from .session import session

if TYPE_CHECKING:
    from .drills.drill_panel import DrillPanel
    from .drills.puzzles import Drill
    from .reports.quiz import QuestionPanel

__all__ = ["check", "drill", "exercise", "hint", "passed_so_far", "question", "ready", "solution"]


def check(name: str, answer: Any) -> Report:
    """Try an answer: a function or, for some exercises, a value. End a cell with it to see it.

    >>> from tictactoe import is_win
    >>> check("is_win", is_win).passed
    True
    """
    asked = look_up(name, exercises())
    with progress_line(after=1.5) as status:
        report = session.latest[name] = run_check(asked, answer, status, session.finds_lines)
    for listener in session.listeners:
        listener(report, answer)
    return report


def hint(name: str) -> Help:
    """A hint. Each call adds the next one, from a nudge to nearly the answer."""
    asked = look_up(name, exercises())
    return next_hint(asked, session.latest[name].fault if name in session.latest else None)


def solution(name: str) -> Help:
    """A model answer, with the reasoning behind it."""
    return model_answer(look_up(name, exercises()))


def drill(name: str | None = None, seed: int | None = None) -> "DrillPanel | Help":
    """Practise on a new question each time, until three in a row are right.

    `drill()` lists them.
    """
    if name is None:
        return listed(
            {each.name: f"{each.title} (lesson {each.lesson})" for each in _drills().values()}
        )
    from .drills.drill_panel import DrillPanel

    return DrillPanel(look_up(name, _drills()), seed)


def _drills() -> "dict[str, Drill]":
    from .drills import DRILLS  # late, as most checks do without them

    return DRILLS


def passed_so_far(*names: str) -> Help:
    """One line on which of these exercises last passed, or drills were mastered, in this run."""
    return checklist({name: _has_passed(name) for name in names})


def ready(*names: str) -> bool:
    """Have these exercises passed, in this run? If not, show which one is awaited."""
    if missing := [name for name in names if not _has_passed(name)]:
        from IPython.display import display

        display(waiting_for(missing))
    return not missing


def _has_passed(name: str) -> bool:
    if name not in exercises() and name in _drills():
        return name in session.mastered
    look_up(name, exercises())
    return name in session.latest and session.latest[name].passed


def question(
    name: str, text: str = "", choices: Mapping[str, str] | None = None, right: str = ""
) -> "QuestionPanel":
    """Ask a multiple-choice question.

    To add one, also give its text, each choice with its feedback, and the right choice.
    """
    from .reports.quiz import QuestionPanel

    if text or choices or right:
        if not (isinstance(choices, Mapping) and 2 <= len(choices) <= 6 and right in choices):
            raise ValueError(
                "A question needs a dictionary of two to six choices, each with its feedback, "
                "and right= has to be one of those choices."
            )
        worded = {str(choice): str(feedback) for choice, feedback in choices.items()}
        add(Question(name=name, text=text, choices=worded, right=list(choices).index(right)))
    return QuestionPanel(look_up(name, questions()))
