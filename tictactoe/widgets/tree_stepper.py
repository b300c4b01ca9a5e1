"""Step through a recording of a real search, on a tree of boards."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from .._arguments import as_player
from .._drawing.markup import note, paragraph
from .._drawing.palette import ORANGE
from .._drawing.tree_layout import check_drawable
from ..board import Board
from ..players import name_of
from ..plots.trees import search_moment
from ..tracing import trace_search
from ..tracing.commentary import comment, show_value
from ..trees import tree_size
from .panel import Panel
from .transport import Transport


def search_stepper(function: Callable[..., Any], board: Board) -> "TreePanel":
    """Replay `function(board)`. It shows the window if the function names it alpha and beta."""
    as_player(function)
    check_drawable(board)
    return TreePanel(function, board)


class TreePanel(Panel):
    def __init__(self, function: Callable[..., Any], board: Board) -> None:
        super().__init__()
        self.trace = trace_search(function, board)
        self.words, self.picture = w.HTML(layout={"min_height": "28px"}), w.HTML()
        self.transport = Transport(self, self._show, pace=1600)
        problem = self.trace.outcome.problem
        warning = note(paragraph(f"The recording ends early. {problem}"), ORANGE) if problem else ""
        self.arrange(self.transport.bar, w.HTML(warning), self.words, self.picture)
        self.transport.load(len(self.trace.moments))
        self.summary = f"{name_of(function)} on {board!r}, in {len(self.trace.moments)} steps."

    def _repr_html_(self) -> str:
        return self.transport.peek(len(self.trace.moments) * 3 // 4, super()._repr_html_)

    def _show(self) -> None:
        trace, now = self.trace, self.transport.position
        if not trace.moments:
            self.words.value = paragraph("This function ran no lines on that board.")
            return
        moment = trace.moments[now]
        seen = sum(visit.entered <= now for visit in trace.visits.values())
        title = f"Visited {seen:,} of {tree_size(trace.root):,} boards"
        if moment.window:
            alpha, beta = map(show_value, moment.window)
            title += f". The window here: alpha = {alpha}, beta = {beta}"
        self.words.value = paragraph(comment(trace, moment))
        self.picture.value = search_moment(trace, now, title)._repr_html_()
