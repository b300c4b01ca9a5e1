"""Measure marking and tournaments of files, and print a Markdown table.

    python tools/benchmark_classroom.py [marking tournament climb papers tournament-300 marking-300]

Times are by the wall clock, so run it on a quiet machine. Memory is the peak of the sum over all
processes. The exit status is 1 if a target is missed.
"""

import argparse
import csv
import itertools
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))  # measure this checkout

from tests.lessons import lesson, with_model_answer  # noqa: E402
from tictactoe._hand_ins.sandbox.deno import deno_launcher  # noqa: E402

Row = tuple[str, float, float, str]  # what, the measurement, its target, their unit

RULE_PLAYER = """from tictactoe import RulePlayer, unbeatable_move
my_player = RulePlayer([unbeatable_move.rules[n] for n in {order}] + [unbeatable_move.rules[-1]])
"""
DEPTH_3 = """from math import inf
from tictactoe import ONE
from tictactoe.lookahead import final_score, open_lines

def search(board, depth, alpha, beta):
    sign = 1 if board.turn == ONE else -1
    if board.is_over or depth == 0:
        return sign * (final_score(board) if board.is_over else open_lines(board))
    for move in board.moves:
        alpha = max(alpha, -search(board.play(*move), depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha

def my_player(board):
    return min(board.moves, key=lambda move: search(board.play(*move), 2, -inf, inf))
"""
JOBS = 2
PLAIN_KERNELS = f"""import sys, nbformat, nbclient
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
run = lambda path: nbclient.execute(nbformat.read(path, 4), kernel_name="python3")
with ThreadPoolExecutor({JOBS}) as pool:
    list(pool.map(run, Path(sys.argv[1]).glob("*.ipynb")))
"""
TOURNAMENT = """import sys
from tictactoe.widgets import tournament
forfeits = tournament(sys.argv[1]).forfeits
assert not forfeits, forfeits
"""


def measured(*arguments: str) -> tuple[float, float]:
    """The seconds and megabytes of a Python command."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, *arguments], cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.1)
    if process.returncode:
        sys.exit("The command that was being measured failed.")
    return time.perf_counter() - start, peak / 1e6


def write_copies(folder: str, size: int, *sources: str, number: str = "") -> None:
    """Write a lesson with its model answers, or else a notebook of these cells."""
    notebook = nbformat.read(lesson(number), 4) if number else nbformat.v4.new_notebook()
    for cell in notebook.cells:
        cell.source = with_model_answer(cell)
    notebook.cells += map(nbformat.v4.new_code_cell, sources)
    for n in range(size):
        nbformat.write(notebook, Path(folder, f"student {n + 100}.ipynb"))


def marked(folder: str, *options: str) -> tuple[float, float, list[dict[str, str]]]:
    out = Path(folder, "marks.csv")
    cost = measured(
        "-m", "tictactoe._teacher.mark", folder, f"--out={out}", f"--jobs={JOBS}", *options
    )
    return *cost, list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))


@cache
def mark(size: int) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        write_copies(folder, size, number="03")
        seconds, megabytes, rows = marked(folder)
    if sum(row["passed"] == row["out_of"] != "0" for row in rows) != size:
        sys.exit("A model answer did not get full marks.")
    return seconds, megabytes


def play(size: int) -> tuple[float, float]:
    orders = itertools.cycle(itertools.permutations(range(5)))
    with TemporaryDirectory() as folder:
        for n in range(size):
            Path(folder, f"entry {n}.py").write_text(RULE_PLAYER.format(order=next(orders)))
        return measured("-c", TOURNAMENT, folder)


def marking(size: int) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        write_copies(folder, size, number="03")
        native = measured("-c", PLAIN_KERNELS, folder)[0]
    seconds, megabytes = mark(size)
    what = f"{size} solved copies of lesson 03 ({seconds:.0f} s, {megabytes:.0f} MB)"
    yield f"{what}, over plain kernels ({native:.0f} s)", seconds / native, 1.5, "×"


def marking_300(size: int) -> Iterator[Row]:
    (seconds, megabytes), few = mark(10 * size), mark(size)
    yield f"{10 * size} copies ({seconds:.0f} s), over {size}", seconds / few[0], 11, "×"
    yield f"Their memory ({megabytes:.0f} MB), over that of {size}", megabytes / few[1], 1.2, "×"


def tournament(size: int) -> Iterator[Row]:
    yield f"A tournament of {size} rule players in files", play(size)[0], 60, " s"


def tournament_300(size: int) -> Iterator[Row]:
    seconds, megabytes = play(10 * size)
    yield f"The memory of one of {10 * size} ({seconds:.0f} s)", megabytes, 2000, " MB"


def climb(size: int) -> Iterator[Row]:
    own = "from tictactoe.widgets import climb\nassert len(climb(my_player, 40, 1).rungs) == 5"
    with TemporaryDirectory() as folder, TemporaryDirectory() as alone:
        write_copies(folder, 1, DEPTH_3)
        write_copies(alone, 1, DEPTH_3, own)
        native = measured("-c", PLAIN_KERNELS, alone)[0]
        seconds, _, (row,) = marked(folder, "--climb=1")
    if not row["share_5"]:
        sys.exit("The player that is measured has to meet every rung.")
    what = f"A climb of all five rungs ({seconds:.0f} s), over the same in a notebook"
    yield f"{what} ({native:.0f} s)", seconds / native, 2.5, "×"


def papers(size: int) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        (students := Path(folder, "class.csv")).write_text(
            "".join(f"Student {n}\n" for n in range(200))
        )
        seconds, _ = measured("-m", "tictactoe._teacher.papers", str(students), f"--out={folder}")
    yield "200 papers, of all ten drills", seconds, 60, " s"


PARTS = {
    "marking": marking,
    "tournament": tournament,
    "climb": climb,
    "papers": papers,
    "tournament-300": tournament_300,
    "marking-300": marking_300,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help="default: all but the two of 300")
    parser.add_argument("--size", type=int, default=30, help="of a class, for a quick trial")
    options = parser.parse_args()
    if unknown := set(options.part) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    deno_launcher()  # its first use installs it
    missed = False
    for part in options.part or list(PARTS)[:-2]:
        for what, value, target, unit in PARTS[part](options.size):
            met = "yes" if value <= target else "no"
            print(f"| {what} | {value:.4g}{unit} | {target}{unit} | {met} |", flush=True)
            missed |= value > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
