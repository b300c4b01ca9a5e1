"""Edit a board beside the numbers that the program sees."""

import ipywidgets as w

from .._drawing.markup import listing, paragraph
from .._drawing.palette import YELLOW_TINT
from .._drawing.svg import Overlay, describe
from ..board import Board
from ..tokens import EMPTY, Square
from .board_view import BoardView, cycled
from .panel import Panel, column, row


def board_editor(board: Board = Board()) -> "EditorPanel":
    """A click turns a square from empty to X, to O, and back. The result is in `.board`."""
    return EditorPanel(board)


class EditorPanel(Panel):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.view, self.numbers = BoardView(board, self.safely(self.click)), w.HTML()
        self.arrange(row(self.view, column(self.numbers, row(self.button("Clear", self.clear)))))
        self._show(board, (0, 0))

    def click(self, square: Square) -> None:
        self._show(cycled(self.board, square), square)

    def clear(self) -> None:
        self._show(self.board.with_grid([[EMPTY] * self.board.cols] * self.board.rows), (0, 0))

    def _show(self, board: Board, square: Square) -> None:
        self.board, (i, j) = board, square
        self.view.show(board, Overlay({square: YELLOW_TINT}))
        rows = [f"{numbers}   # row {n}" for n, numbers in enumerate(board.grid)]
        self.numbers.value = (
            paragraph("What the program sees", bold=True)
            + listing(rows, [i], size=17)
            + paragraph(f"`board.get({i}, {j})` is {board.get(i, j)}: row {i}, column {j}.")
            + paragraph(f"To type this board: `{board!r}`")
        )
        self.summary = f"A board editor. {describe(board)}"
