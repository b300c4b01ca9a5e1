"""Measure what a learner waits for, and print a Markdown table.

    python tools/benchmark.py [clicks] [lessons] [checks] [lines] [tournament]

Times are by the wall clock, so run it on a quiet machine. Clicks and lessons need Chromium, and
the memory figure needs Linux. The exit status is 1 if a target is missed.
"""

import argparse
import io
import itertools
import random
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # measure this checkout

from tests.browser.lab import Lab, Notebook
from tests.exercises import cells
from tests.lessons import CORE, LESSONS, exercise_in, number_of, run, with_model_answer
from tictactoe import Board, RulePlayer, unbeatable_move
from tictactoe.exercises import check
from tictactoe.exercises.catalogue import exercises
from tictactoe.exercises.checker import run_check
from tictactoe.exercises.definitions import FunctionExercise, SearchExercise
from tictactoe.exercises.explaining.edits import Editor, Source
from tictactoe.widgets import tournament

Row = tuple[str, float, float, str]  # what, the measurement, its target, their unit

CLICKS = 40
BARE_BUTTON = """import ipywidgets
bare = ipywidgets.Button(description="0")
bare.on_click(lambda _: setattr(bare, "description", str(int(bare.description) + 1)))
bare"""
# From the click until the frame after the new text, or the new picture, is ready to be drawn.
CLICK_TO_PAINT = """(button, watched) => new Promise(resolve => {
    const node = button.closest(".jp-OutputArea-output").querySelector(watched);
    const observer = new MutationObserver(async () => {
        observer.disconnect();
        await node.querySelector("img")?.decode().catch(() => {});
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(node, {childList: true, subtree: true, characterData: true});
    const start = performance.now();
    button.click();
})"""


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def clicks() -> Iterator[Row]:
    bare, board = [], []
    cells = BARE_BUTTON, "from tictactoe.widgets import play\nplay()"
    with Lab() as lab, lab.scratch(*cells) as notebook:
        notebook.run_all()
        button, game = notebook.cell("bare").locator("button.jupyter-button"), notebook.cell("play")
        for _ in range(CLICKS):
            bare.append(button.evaluate(CLICK_TO_PAINT, "button"))
            notebook.page.wait_for_timeout(200)
            square = game.get_by_role("button", name="row 0, column 0: empty")
            board.append(square.evaluate(CLICK_TO_PAINT, ".widget-html-content"))
            game.get_by_text("Centre:").wait_for()
            game.get_by_role("button", name="New game").click()
            square.wait_for()
            notebook.page.wait_for_timeout(200)
    ours, theirs = statistics.median(board), statistics.median(bare)
    yield f"Click to paint: {ours:.0f} ms, a bare Button {theirs:.0f} ms", ours / theirs, 1.3, "×"


def peak_megabytes(notebook: Notebook) -> float:
    cell = notebook.cell("import")
    notebook.set_source(cell, "print(open('/proc/self/status').read())")
    notebook.run(cell)
    return int(re.findall(r"VmHWM:\s+(\d+)", cell.inner_text())[0]) / 1024


def lessons() -> Iterator[Row]:
    with Lab() as lab:
        for path in LESSONS:
            seconds, megabytes = (10, 300) if path in CORE else (20, 500)
            with lab.open(path.name) as lesson:
                yield f"Lesson {number_of(path)}, Run All", timed(lesson.run_all), seconds, " s"
                if errors := lesson.errors():
                    raise RuntimeError(f"{path.name} failed: {errors}")
                yield f"Lesson {number_of(path)}, kernel", peak_megabytes(lesson), megabytes, " MB"


def spin(board: Board, *more: Any) -> None:
    while True:
        pass


PLAIN_SEARCH = """from tictactoe import DI, DJ, ONE, TWO
def has_line(board, token):
    for i, j in board.squares:
        for d in range(4):
            step = 0
            while board.get(i + DI[d] * step, j + DJ[d] * step) == token:
                step += 1
            if step >= 3:
                return True
    return False

def value(board):
    for token, result in (ONE, 1), (TWO, -1):
        if has_line(board, token):
            return result
    values = [value(board.play(i, j)) for i, j in board.empty_squares] or [0]
    return max(values) if board.turn == ONE else min(values)

def f(board):
    values = [value(board.play(i, j)) for i, j in board.moves]
    return board.moves[values.index(max(values) if board.turn == ONE else min(values))]
"""


def checks() -> Iterator[Row]:
    times: dict[bool, dict[str, float]] = {False: {}, True: {}}
    for path in LESSONS:
        with redirect_stdout(io.StringIO()):
            names, values = run(path, with_model_answer)
        for cell, _ in values:
            if name := exercise_in(cell):
                answer = names[re.findall(r"(\w+)\)$", cell.source)[0]]
                is_search = isinstance(exercises()[name], SearchExercise)
                times[is_search][name] = timed(partial(check, name, answer))
    for is_search, kind, target in ((False, "check", 2), (True, "search check", 4)):
        name, seconds = max(times[is_search].items(), key=lambda item: item[1])
        yield f"Slowest {kind} of a model answer (`{name}`)", seconds, target, " s"
    slowest = max(timed(partial(check, name, spin)) for name in ("is_win", "minimax"))
    yield "Stopping an endless loop", slowest, 3, " s"
    reports: list[Any] = []
    seconds = timed(lambda: reports.append(cells.check_cells("best_move", PLAIN_SEARCH)))
    if not reports[0].passed:
        raise RuntimeError(f"The plain search did not pass: {reports[0]}")
    yield "A right, plain `best_move` with its own three-loop win check", seconds, 5, " s"


def with_slips(name: str, count: int) -> Any:
    """The model answer after some seeded edits, each of which leaves it wrong."""
    dice, source = random.Random(name), cells.model(name)
    while count:
        edit = dice.choice([e for e in Editor(Source(source), [], "").edits() if e.rank == 0])
        with suppress(SyntaxError, NameError):
            _, function = cells.run(name, edit.text)
            if run_check(exercises()[name], function, finds_line=False).status == "failed":
                source, count = edit.text, count - 1
    return function


def lines() -> Iterator[Row]:
    """With two slips there is seldom a line to find, so the whole budget is spent."""
    times = {}
    for name, count in itertools.product(exercises(), (1, 2)):
        if isinstance(exercise := exercises()[name], FunctionExercise):
            times[name, count] = timed(partial(run_check, exercise, with_slips(name, count)))
    (name, _), seconds = max(times.items(), key=lambda item: item[1])
    median = statistics.median(times.values())
    yield f"The slowest failing check (`{name}`; the median is {median:.1f} s)", seconds, 8, " s"


def tournaments() -> Iterator[Row]:
    *urgent, last = unbeatable_move.rules
    orders = itertools.cycle(itertools.permutations(urgent))
    cost = {}
    for size in (30, 300):
        entries = {f"entry {n}": RulePlayer([*next(orders), last]) for n in range(size)}
        seconds = timed(partial(tournament, entries))
        cost[size] = seconds / (size * (size - 1))
        if size == 30:
            yield "Tournament of 30 rule players", seconds, 10, " s"
    what = f"A game among 300 ({seconds:.0f} s in all), against one among 30"
    yield what, cost[300] / cost[30], 1, "×"


PARTS = {
    "clicks": clicks,
    "lessons": lessons,
    "checks": checks,
    "lines": lines,
    "tournament": tournaments,
}


def main(parts: dict[str, Callable[[], Iterator[Row]]], description: str | None) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("part", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    chosen = parser.parse_args().part or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {', '.join(unknown)}")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    missed = False
    for what, value, target, unit in itertools.chain(*(parts[part]() for part in chosen)):
        met = "yes" if value <= target else "no"
        print(f"| {what} | {value:.3g}{unit} | {target}{unit} | {met} |", flush=True)
        missed |= value > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(PARTS, __doc__))
