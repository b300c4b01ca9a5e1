"""Step through a recording of a real search: its tree of boards, beside its code and its calls."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from .._any_game import as_text
from .._drawing.markup import call_stack, excerpt, note, paragraph
from .._drawing.palette import GRID, ORANGE
from .._drawing.tree_layout import check_drawable
from .._functions.sources import listing_of
from .._words import plural
from ..board import Board
from ..players import name_of
from ..plots.trees import search_moment
from ..tracing import trace_search
from ..tracing.commentary import comment, show_value, what_went_amiss
from ..tracing.searches import OpenCall
from ..trees import tree_size
from .panel import Panel, column, row
from .transport import Transport

TREE_WIDTH = 420  # pixels; half of a notebook in a 1280-pixel window


def search_stepper(function: Callable[..., Any], board: Board) -> "TreePanel":
    """Replay `function(board)`, a search that calls itself on later boards."""
    check_drawable(board)
    return TreePanel(function, board)


class TreePanel(Panel):
    def __init__(self, function: Callable[..., Any], board: Board) -> None:
        super().__init__()
        self.trace = trace = trace_search(function, board)
        self.words, self.source = w.HTML(layout={"min_height": "50px"}), w.HTML()
        self.picture = w.HTML(layout={"flex": "none"})
        self.transport = Transport(self, self._show, pace=1600)
        notes = note(paragraph(trace.caveat)) if trace.caveat else ""
        if amiss := what_went_amiss(trace):
            notes += note(paragraph(amiss), GRID if trace.is_too_large else ORANGE)
        sides = row(self.picture, column(self.source, least=400))
        self.arrange(self.transport.bar, w.HTML(notes), self.words, sides)
        self.transport.load(len(trace.moments))
        self.summary = f"{name_of(function)} on {board!r}, in {plural(len(trace.moments), 'step')}."

    def _repr_html_(self) -> str:
        return self.transport.peek(len(self.trace.moments) * 3 // 4, super()._repr_html_)

    def _show(self) -> None:
        trace, now = self.trace, self.transport.position
        if not trace.moments:
            self.words.value = paragraph("This function ran no lines on that board.")
            return
        moment = trace.moments[now]
        self.words.value = paragraph(comment(trace, now), bold=True)
        source = excerpt(listing_of(moment.stack[-1].code), [moment.line])
        if moment.window:
            ends = (f"`{name}` = {show_value(value)}" for name, value in moment.window.items())
            source += paragraph(f"The window here: {', '.join(ends)}")
        self.source.value = source + call_stack([_as_called(call) for call in moment.stack])
        boards = plural(tree_size(trace.root), "board")
        title = f"Visited {len(trace.visited(now)):,} of {boards}" if trace.has_tree else boards
        self.picture.value = search_moment(trace, now, title, TREE_WIDTH)._repr_html_()


def _as_called(call: OpenCall) -> str:
    board = [] if call.board is None else [as_text(call.board).replace("\n", "/")[:50]]
    numbers = [show_value(number, signed=False) for number in call.numbers.values()]
    return f"{call.code.co_name}({', '.join(board + numbers)})"
