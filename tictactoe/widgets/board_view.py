"""A board that takes clicks: its picture, under a grid of see-through buttons."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython

from .._arguments import check_board
from .._drawing.svg import GUTTER, Overlay, board_image, cell_size
from ..board import Board
from ..tokens import EMPTY, MARKS, Square

DOUBLE_CLICK = timedelta(seconds=0.4)


class BoardView(w.GridBox):  # type: ignore[misc]
    """With `by_column`, a whole column is one button, which counts as its top square.

    With `beyond_the_edge`, the squares of the margin have buttons too.
    """

    def __init__(
        self,
        board: Board,
        on_click: Callable[[Square], None],
        margin: int = 0,
        span: int = 330,
        by_column: bool = False,
        beyond_the_edge: bool = False,
    ) -> None:
        check_board(board)
        self._cell = cell = cell_size(board, margin, span)
        self._by_column, height = by_column, cell * board.rows if by_column else cell
        rings = margin if beyond_the_edge else 0
        rows, cols = (range(-rings, size + rings) for size in (board.rows, board.cols))
        squares = [(i, j) for i in (rows[:1] if by_column else rows) for j in cols]
        self._on_click = on_click
        self._double_clicks = DoubleClicks()
        layout = w.Layout(width=f"{cell}px", height=f"{height}px", margin="0", padding="0")
        style = w.ButtonStyle(button_color="transparent", text_color="transparent")
        self.buttons = {square: w.Button(layout=layout, style=style) for square in squares}
        for square, button in self.buttons.items():
            button.on_click(lambda _, square=square: self._clicked(square))
        inset = GUTTER + (margin - rings) * cell
        places = w.Layout(
            grid_area="1 / 1",
            grid_template_columns=f"repeat({len(cols)}, {cell}px)",
            grid_auto_rows=f"{height}px",
            margin=f"{inset}px 0 0 {inset}px",
        )
        grid = w.GridBox(list(self.buttons.values()), layout=places).add_class("ttt-squares")
        self.picture = w.HTML(layout={"grid_area": "1 / 1", "margin": "0"})
        # Without a fixed width and flex, a crowded row clips the board.
        super().__init__([self.picture, grid], layout={"width": "max-content", "flex": "none"})

    def show(self, board: Board, overlay: Overlay = Overlay(), alt: str = "") -> None:
        self.picture.value = board_image(board, overlay, self._cell, alt)
        for square, button in self.buttons.items():
            # The invisible description is the name that a screen reader gives the button.
            button.description = self._name(board, *square)

    def _clicked(self, square: Square) -> None:
        if not (self._by_column and self._double_clicks.is_echo(square)):  # or it would move twice
            self._on_click(square)

    def _name(self, board: Board, i: int, j: int) -> str:
        if self._by_column:
            marks = [MARKS[row[j]] for row in reversed(board.grid) if row[j] != EMPTY]
            return f"column {j}, from the bottom: {', '.join(marks) or 'empty'}"
        token = board.get(i, j)
        return f"row {i}, column {j}: {'empty' if token == EMPTY else MARKS[token]}"


class DoubleClicks:
    _last: tuple[object, datetime] | None = None

    def is_echo(self, target: object) -> bool:
        """Is this click the second half of a double one?"""
        if (now := _time_of_click()) is None:
            return False
        last, self._last = self._last, (target, now)
        return last is not None and last[0] == target and now - last[1] < DOUBLE_CLICK


def _time_of_click() -> datetime | None:
    """By the browser's clock, since a click waits its turn while the opponent thinks."""
    kernel: Any = getattr(get_ipython(), "kernel", None)
    header = kernel.get_parent().get("header", {}) if kernel else {}
    is_click = header.get("msg_type") == "comm_msg" and header.get("date")
    return datetime.fromisoformat(str(header["date"])) if is_click else None


def cycled(board: Board, square: Square) -> Board:
    """The board with one square moved on from empty to X, to O, and back to empty."""
    grid = [list(row) for row in board.grid]
    grid[square[0]][square[1]] = (board.get(*square) + 1) % 3
    return board.with_grid(grid)
