"""Put a board of any size to the solver, and watch it work."""

import threading

import ipywidgets as w

from .._drawing.markup import paragraph
from .._drawing.palette import VALUE_MEANINGS
from .._words import plural
from ..board import Board
from ..solver import Solver
from .panel import Panel, row
from .progress import thinking


def size_explorer() -> "SizePanel":
    """Choose rows, columns, k and a time limit, and solve the empty board."""
    return SizePanel()


class _Stopped(Exception):
    pass


class SizePanel(Panel):
    """It solves on a thread of its own: a busy kernel would not hear the Stop button."""

    summary = "A form that solves an empty board of any size."

    def __init__(self) -> None:
        super().__init__()
        self.status, self.results = w.HTML(), w.HTML()
        self.rows, self.cols, self.k = (
            self.choice(text, range(3, 10), value)
            for text, value in (("rows:", 4), ("columns:", 7), ("k:", 4))
        )
        self.seconds = self.choice("seconds:", [2, 10, 30, 60], 10)
        self.worker: threading.Thread | None = None
        self._stopping = threading.Event()
        self._findings: dict[str, str] = {}  # by size, the latest last
        buttons = self.button("Solve", self.solve), self.button("Stop", self.stop)
        controls = row(self.rows, self.cols, self.k, self.seconds, *buttons)
        self.arrange(controls, self.status, self.results)

    def solve(self) -> None:
        if self.worker and self.worker.is_alive():
            return
        board = Board(rows=self.rows.value, cols=self.cols.value, k=self.k.value)
        self._stopping.clear()
        self.worker = threading.Thread(target=self._work, args=[board], daemon=True)
        self.worker.start()

    def stop(self) -> None:
        self._stopping.set()

    def _work(self, board: Board) -> None:
        solver, size = Solver(board), f"{board.rows}×{board.cols}, k={board.k}"
        try:
            value = solver.solve(board, self.seconds.value, progress=self._report)
            finding = f"{VALUE_MEANINGS[value]}, proved in {plural(solver.nodes, 'position')}."
        except TimeoutError as error:
            finding = f"unknown. {error}"
        except _Stopped:
            finding = f"unknown. Stopped after {plural(solver.nodes, 'position')}."
        self._findings.pop(size, None)
        self._findings[size] = finding
        newest_first = reversed(self._findings.items())
        self.results.value = "".join(paragraph(f"{size}: {text}") for size, text in newest_first)
        self.status.value = ""

    def _report(self, nodes: int, seconds: float) -> None:
        if self._stopping.is_set():
            raise _Stopped
        self.status.value = thinking(nodes, seconds)
