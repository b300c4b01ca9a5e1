"""The result of a check, and how it shows itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..._drawing.markup import beside, excerpt, listing, note, paragraph
from ..._drawing.palette import GREEN, GRID, ORANGE
from ..._drawing.svg import Overlay, board_image
from ..._functions.snapshots import Snapshot
from ...analysis import Game
from ...board import Board
from ..definitions import Case, Complaint, Exercise, Mistake
from ..judging.arguments import copied
from ..judging.borrowing import Borrowing

if TYPE_CHECKING:  # these are slow to import, and most reports do without them
    from ...widgets.line_stepper import StepperPanel
    from ..explaining.faulty_line import FaultyLine

VERDICT_TYPE = "application/vnd.tictactoe.verdict+json"  # a stored format
_HEADLINES = {
    "passed": ("✓ Passed.", GREEN),
    "failed": ("Not right yet.", ORANGE),
    "not attempted": ("Not attempted yet. Edit the cell above, and run it again.", GRID),
    "unproved": ("Not proved.", GRID),
    "error": ("No verdict.", GRID),
}


class SavedVerdict(NamedTuple):
    exercise: str
    status: str


def saved_verdict(output: Mapping[str, Any]) -> SavedVerdict | None:
    """Read the verdict that a report saved with its output in a notebook, if this is one."""
    match output.get("data", {}).get(VERDICT_TYPE):
        case {"exercise": str(exercise), "status": str(status)}:
            return SavedVerdict(exercise, status)
    return None


@dataclass(frozen=True, repr=False)
class Report:
    """`board` is the simplest one on which the answer fails, if there is such a board."""

    exercise: Exercise
    status: Literal["passed", "failed", "not attempted", "unproved", "error"]
    lines: tuple[str, ...] = ()
    board: Board | None = None
    mistake: Mistake | None = None
    answer: Snapshot | None = None  # as it was judged, if it can be stepped through
    case: Case = ()
    game: Game | None = None
    expose: Callable[[], "Report"] | None = None  # checks a faulty starter as it was handed out
    borrowed: bool = False  # it passed by only calling the course's own version
    fault: "FaultyLine | None" = None
    tree: tuple[str, ...] = ()  # an outline of the one on which it failed

    @classmethod
    def of(cls, exercise: Exercise, complaint: Complaint) -> "Report":
        status: Any = "failed" if complaint.is_proved else "unproved"
        lines = tuple(complaint.text.splitlines())
        return cls(exercise, status, lines, complaint.board, complaint.mistake, game=complaint.game)

    def adding(self, *lines: str) -> "Report":
        return replace(self, lines=(*self.lines, *filter(None, lines)))

    @property
    def line(self) -> int | None:
        """The number, in its cell, of a line where one small change was seen to mend the answer."""
        return self.fault.line if self.fault else None

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def noting(self, borrowing: Borrowing | None) -> "Report":
        if borrowing is None:
            return self
        return replace(self, lines=(*self.lines, borrowing.remark), borrowed=borrowing.is_whole)

    def step(self) -> "StepperPanel":
        """The stepper, on the learner's own function and the board on which it failed."""
        from ...widgets.line_stepper import StepperPanel

        if self.answer is None:
            raise ValueError("There is nothing to step through: no function failed on a board.")
        board, *more = copied(self.case)
        takes_token = "token" in getattr(self.exercise, "parameters", ())
        return StepperPanel(
            self.answer.copy().thing, board, more.pop(0) if takes_token else None, *more
        )

    def __repr__(self) -> str:
        board = [f"The board: {self.board!r}"] if self.board else []
        parts = [f"{self.exercise.name}: {_HEADLINES[self.status][0]}", *board, *self.tree]
        quoted = [f"{self.fault.line:>4}  {self.fault.text}"] if self.fault else []
        return "\n".join([*parts, *self.sentences(), *quoted]).replace("`", "")

    def sentences(self) -> list[str]:
        cause = (
            self.mistake and self.mistake.advice and f"{self.mistake.lead} {self.mistake.advice}"
        )
        return [str(each) for each in (*self.lines, cause, self.fault) if each]

    def html(self) -> str:
        headline, colour = _HEADLINES[self.status]
        words = paragraph(headline, bold=self.status != "not attempted")
        words += listing(self.tree, size=13) if self.tree else ""
        words += "".join(map(paragraph, self.sentences()))
        if fault := self.fault:
            near = {
                n: text for n, text in enumerate(fault.cell, start=1) if abs(n - fault.line) <= 1
            }
            words += excerpt(near, [fault.line])
        if self.board:
            picture = board_image(self.board, Overlay(strike=False))
            words = beside(picture, f'<div style="max-width:540px">{words}</div>')
        return note(words, colour)

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        from .report_panel import ReportPanel

        verdict = {"exercise": self.exercise.name, "status": self.status}
        return ReportPanel(self)._repr_mimebundle_(**kwargs) | {VERDICT_TYPE: verdict}
