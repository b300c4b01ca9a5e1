"""Step through a recording of a real function, line by line."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from .._arguments import accepts
from .._drawing.markup import listing, note, paragraph
from .._drawing.palette import ORANGE, YELLOW_TINT
from .._drawing.svg import Overlay
from ..board import Board
from ..lines import DI, DJ
from ..players import name_of
from ..tokens import ONE, TWO, Square, check_token
from ..tracing.captions import caption, direction_in, square_reached
from ..tracing.steps import Step, trace
from ..wincheck import is_win
from .board_view import BoardView, cycled
from .panel import Panel, column, row
from .transport import Transport

MAX_LINES = 16  # of source on show at once


def stepper(
    function: Callable[..., Any] = is_win, board: Board = Board("XO./OX./..X"), token: int = ONE
) -> "StepperPanel":
    """Replay `function(board, token)`, or `function(board)` if it takes no token."""
    check_token(token)
    if not callable(function):
        raise TypeError(f"The stepper needs a function first, then a board; got {function!r}.")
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
        self.trace = trace(self.function, self.board, *tokens, *self._more)
        self.transport.load(len(self.trace.steps))
        self.summary = f"{name_of(self.function)} on {self.board!r}, line by line."

    def _repr_html_(self) -> str:
        reading = [n for n, step in enumerate(self.trace.steps) if step.reads] or [0]
        return self.transport.peek(reading[len(reading) * 2 // 3], super()._repr_html_)

    def _show(self) -> None:
        steps, problem = self.trace.steps, self.trace.outcome.problem
        ending = note(paragraph(str(problem)), ORANGE) if problem else ""
        if not steps:
            self.view.show(self.board, Overlay(margin=1))
            self.source.value = ""
            self.words.value = ending or paragraph("This function has no Python lines to show.")
            return
        step = steps[self.transport.position]
        same_size = (step.board.rows, step.board.cols) == (self.board.rows, self.board.cols)
        self.view.show(step.board if same_size else self.board, _overlay(step), caption(step))
        self.source.value = _source_html(step)
        variables = " · ".join(f"`{name} = {value}`" for name, value in step.variables.items())
        variables = f"{step.depth} calls deep. {variables}" if step.depth > 1 else variables
        self.words.value = paragraph(caption(step), bold=True) + paragraph(variables)
        if step is steps[-1]:
            self.words.value += ending


def _overlay(step: Step) -> Overlay:
    """The square being read and, in code that names it (i, j), the square that the walk left."""
    board = step.board
    reached = [square_reached(board, read) for read in step.reads]
    outlines = [(i, j) for i, j in reached if -1 <= i <= board.rows and -1 <= j <= board.cols]
    i, j = (step.variables.get(name, "") for name in "ij")
    start = (int(i), int(j)) if i.isdigit() and j.isdigit() else None
    if start is None or start not in board.squares:
        return Overlay(outlines=outlines, margin=1, strike=False)
    arrows, d = [], direction_in(step)
    if d is not None:
        ray = [(start[0] + DI[d] * n, start[1] + DJ[d] * n) for n in range(1, 21)]
        arrows = [(start, end) for end in outlines if end in ray]
    return Overlay({start: YELLOW_TINT}, {}, arrows, outlines, margin=1, strike=False)


def _source_html(step: Step) -> str:
    if not step.source:
        return paragraph(f"Line {step.line + 1}. The source of this function is not available.")
    text = "\n".join(step.source)
    docstring = re.search(r':\n( *""".*?""")\n', text, flags=re.S)
    first = text.count("\n", 0, docstring.start(1)) if docstring else 0
    hidden = range(first, first + docstring[1].count("\n") + 1) if docstring else ()
    numbers = [n for n in range(len(step.source)) if n not in hidden or n == step.line]
    here = numbers.index(step.line) if step.line in numbers else 0
    top = max(0, min(here - MAX_LINES // 2, len(numbers) - MAX_LINES))
    return listing([step.source[n] for n in numbers[top : top + MAX_LINES]], here - top)
