"""Put a board of any size to the solver, and watch it work."""

from dataclasses import dataclass
from time import monotonic
from weakref import WeakSet

import ipywidgets as w

from .._drawing.markup import paragraph
from .._drawing.palette import VALUE_MEANINGS
from .._words import plural
from ..board import Board
from ..solver import Solver
from .panel import Panel, row
from .progress import thinking
from .ticker import Ticker

SPELL = 0.5  # seconds of solving, after which the kernel can hear the Stop button

_panels: "WeakSet[SizePanel]" = WeakSet()


def size_explorer() -> "SizePanel":
    """Choose rows, columns, k and a time limit, and solve the empty board."""
    for earlier in _panels:  # if its cell is being run again, its Stop button has gone
        earlier.stop()
    _panels.add(panel := SizePanel())
    return panel


@dataclass
class _Task:
    board: Board
    solver: Solver
    allowed: float  # seconds
    spent: float = 0

    @property
    def size(self) -> str:
        return f"{self.board.rows}×{self.board.cols}, k={self.board.k}"

    @property
    def work(self) -> str:
        return plural(self.solver.nodes, "position")


class SizePanel(Panel):
    """It solves in short spells. The solver's table takes each one to where the last left off."""

    summary = "A form that solves an empty board of any size."

    def __init__(self) -> None:
        super().__init__()
        self.status, self.results = w.HTML(), w.HTML()
        self.rows, self.cols, self.k = (
            self.choice(text, range(3, 10), value)
            for text, value in (("rows:", 4), ("columns:", 7), ("k:", 4))
        )
        self.seconds = self.choice("seconds:", [2, 10, 30, 60], 10)
        self.ticker = Ticker(self, self._work, milliseconds=50)
        self._task: _Task | None = None
        self._findings: dict[str, str] = {}  # by size, the latest last
        self._proofs: dict[str, str] = {}
        buttons = self.button("Solve", self.solve), self.button("Stop", self.stop)
        controls = row(self.rows, self.cols, self.k, self.seconds, *buttons)
        self.arrange(controls, self.status, self.results, self.ticker.clock)

    def solve(self) -> None:
        if self._task is None:
            board = Board(rows=self.rows.value, cols=self.cols.value, k=self.k.value)
            self._task = _Task(board, Solver(board), self.seconds.value)
            self.ticker.run(True)
        self._work()

    def stop(self) -> None:
        if self._task:
            self._finish(self._task, f"unknown. Stopped after {self._task.work}.")

    def _work(self) -> None:
        if (task := self._task) is None:
            return
        doing = paragraph(f"Solving {task.size}. To try another size, press Stop first.")
        self.status.value = thinking(task.solver.nodes, task.spent) + doing
        start = monotonic()
        try:
            value = task.solver.solve(task.board, SPELL)
        except TimeoutError:
            task.spent += monotonic() - start
            if task.spent >= task.allowed:
                self._finish(task, f"unknown. No proof after {task.allowed} s and {task.work}.")
        except KeyboardInterrupt:
            self.stop()
        else:
            self._proofs[task.size] = f"{VALUE_MEANINGS[value]}, proved in {task.work}."
            self._finish(task, self._proofs[task.size])

    def _finish(self, task: _Task, finding: str) -> None:
        self.ticker.run(False)
        self._task, self.status.value = None, ""
        self._findings.pop(task.size, None)
        self._findings[task.size] = self._proofs.get(task.size, finding)  # a proof stays true
        newest_first = reversed(self._findings.items())
        self.results.value = "".join(paragraph(f"{size}: {text}") for size, text in newest_first)
