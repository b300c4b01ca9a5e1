"""Step through a recording of a real function, line by line."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as w

from .._arguments import accepts, advice_on_arguments, further_parameters, with_window
from .._drawing.markup import call_stack, escape, excerpt, note, paragraph
from .._drawing.palette import GRID, ORANGE, YELLOW_TINT
from .._drawing.svg import Overlay
from ..board import Board
from ..players import name_of
from ..rules import RulePlayer
from ..tokens import ONE, TWO, Square, check_token
from ..tracing.captions import caption, square_reached
from ..tracing.steps import MAX_RECORDED, Step, trace
from ..wincheck import is_win
from .board_view import BoardView, cycled
from .panel import Panel, column, row
from .transport import Transport

_WON, _OPEN = Board("XO./OX./..X"), Board("XO./.../...")
_PLAIN = Overlay(margin=1, strike=False)
_MAY_BE_RIGHT = " Either it never ends, or this board takes more work than a stepper can follow."


def stepper(
    function: Callable[..., Any] = is_win, board: Board = _WON, token: int = ONE
) -> "StepperPanel":
    """Replay `function(board, token)`, or `function(board)` if it takes no token."""
    check_token(token)
    if not callable(function):
        raise TypeError(f"The stepper needs a function first, then a board; got {function!r}.")
    if board is _WON and isinstance(function, RulePlayer):  # no rule is tried on a finished game
        board = _OPEN
    if further_parameters(function) == ["alpha", "beta"]:
        function = with_window(function)
    takes_token = not accepts(function, 1) or "token" in inspect.signature(function).parameters
    return StepperPanel(function, board, token if takes_token else None)


class StepperPanel(Panel):
    def __init__(
        self, function: Callable[..., Any], board: Board, token: int | None, *more: Any
    ) -> None:
        super().__init__()
        self._more = more  # arguments that follow the board and the token
        self.view = BoardView(board, self.safely(self.click), margin=1, span=210)
        self.function, self.board = function, board
        self.token = self.choice("token:", {"ONE (X)": ONE, "TWO (O)": TWO}, token, self._record)
        self.token.layout.display = "none" if token is None else None
        self.source, self.words = w.HTML(), w.HTML()
        self.transport = Transport(self, self._show)
        left = w.VBox([self.view, self.token], layout={"flex": "none"})
        self.arrange(self.transport.bar, row(left, column(self.source, self.words, least=580)))
        self._record()

    def click(self, square: Square) -> None:
        self.board = cycled(self.board, square)
        self._record()

    def _record(self) -> None:
        self.transport.go_to(0)
        tokens = [self.token.value] if self.token.value else []
        count = 1 + len(tokens) + len(self._more)
        self._advice = ""
        if not accepts(self.function, count):
            self._advice = advice_on_arguments(self.function, "board, token")
        self.trace = trace(self.function, self.board, *tokens, *self._more)
        self.transport.load(len(self.trace.steps))
        self.summary = f"{name_of(self.function)} on {self.board!r}, line by line."

    def _repr_html_(self) -> str:
        reading = [n for n, step in enumerate(self.trace.steps) if step.reads] or [0]
        return self.transport.peek(reading[len(reading) * 2 // 3], super()._repr_html_)

    def _show(self) -> None:
        step = self.trace.steps[self.transport.position]
        same_size = (step.board.rows, step.board.cols) == (self.board.rows, self.board.cols)
        board, overlay = (step.board, _overlay(step)) if same_size else (self.board, _PLAIN)
        self.view.show(board, overlay, caption(step))
        self.source.value = excerpt(step.listing, step.lines)
        if self._advice:
            self.words.value = note(paragraph(self._advice), ORANGE)
            return
        words = paragraph(caption(step), bold=True)
        words += _variables(step.variables, step.pictured if same_size else "")
        if len(step.stack) > 1:
            words += call_stack(step.stack)
        if step is self.trace.steps[-1]:
            if not self.trace.is_whole:
                words += note(paragraph(f"Only the first {MAX_RECORDED:,} moments were recorded."))
            if problem := self.trace.outcome.problem:
                doubt = _MAY_BE_RIGHT if problem.kind == "steps" else ""
                words += note(paragraph(f"{problem}{doubt}"), ORANGE)
        self.words.value = words


def _variables(variables: dict[str, str], pictured: str) -> str:
    """Each in a box of its own, so that no two can be read as one expression."""
    box = f"display:inline-block;border:1px solid {GRID};border-radius:4px;padding:0 6px"
    texts = [
        f"{name}: in the picture" if name == pictured else f"{name} = {value}"
        for name, value in variables.items()
    ]
    boxes = [f'<code style="{box};margin:0 6px 3px 0">{escape(text)}</code>' for text in texts]
    return f'<div style="line-height:1.45;font-size:15px">{" ".join(boxes)}</div>'


def _overlay(step: Step) -> Overlay:
    """The squares that the step read and, in a walk, the square that the walk left."""
    board = step.board
    reads = [read for read in step.reads if read.board == board]
    reached = [square_reached(read) for read in reads]
    outlines = [(i, j) for i, j in reached if -1 <= i <= board.rows and -1 <= j <= board.cols]
    arrows = [(r.start, r.square) for r in reads if r.start and r.square in outlines]
    tints = {step.start: YELLOW_TINT} if step.start else {}
    return replace(_PLAIN, tints=tints, arrows=arrows, outlines=outlines)
