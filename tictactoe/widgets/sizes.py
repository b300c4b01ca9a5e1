"""Put a board of any size to the solver, and watch it work."""

import ipywidgets as w

from .._drawing.markup import paragraph
from .._drawing.palette import VALUE_MEANINGS
from ..board import Board
from ..solver import Solver
from .panel import Panel, row
from .progress import thinking


def size_explorer() -> "SizePanel":
    """Choose rows, columns, k and a time limit, and solve the empty board."""
    return SizePanel()


class SizePanel(Panel):
    summary = "A form that solves an empty board of any size."

    def __init__(self) -> None:
        super().__init__()
        self.status, self.results = w.HTML(), w.HTML()
        self.rows, self.cols, self.k = (
            self.choice(text, range(3, 10), value, self._clear)
            for text, value in (("rows:", 4), ("columns:", 7), ("k:", 4))
        )
        self.seconds = self.choice("seconds:", [2, 10, 30, 60], 10, self._clear)
        self._solve = self.button("Solve", self.solve)
        controls = row(self.rows, self.cols, self.k, self.seconds, self._solve)
        self.arrange(controls, self.status, self.results)

    def solve(self) -> None:
        board = Board(rows=self.rows.value, cols=self.cols.value, k=self.k.value)
        solver, size = Solver(board), f"{board.rows}×{board.cols}, k={board.k}"
        self._solve.add_class("ttt-busy")
        try:
            value = solver.solve(board, self.seconds.value, progress=self._report)
            text = f"{size}: {VALUE_MEANINGS[value]}, proved in {solver.nodes:,} positions."
        except TimeoutError as error:
            text = f"{size}: unknown. {error}"
        finally:
            self._solve.remove_class("ttt-busy")
            self._clear()
        self.results.value = paragraph(text) + self.results.value

    def _report(self, nodes: int, seconds: float) -> None:
        self.status.value = thinking(nodes, seconds)

    def _clear(self) -> None:
        self.status.value = ""
