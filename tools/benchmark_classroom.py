"""Measure marking and tournaments of files, and print a Markdown table.

    python tools/benchmark_classroom.py [marking tournament tournament-300 marking-300 climb]

Times are by the wall clock, so run it on a quiet machine. The climb also has a row by processor
time, for a busy one. Memory is the peak of the sum over all processes. The exit status
is 1 if a target is missed.
"""

import argparse
import csv
import itertools
import os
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

Row = tuple[str, float, float, str]  # what, the measurement, its target, their unit

RULE_PLAYER = """from tictactoe import RulePlayer, unbeatable_move
my_player = RulePlayer([unbeatable_move.rules[n] for n in {order}] + [unbeatable_move.rules[-1]])
"""
DEPTH_3 = """from math import inf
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
ONE_CLIMB = """import time
from tictactoe import ONE
from tictactoe.widgets import climb
start = time.process_time()
result = climb(my_player, games=40, seed=1)
print(time.process_time() - start, result.cleared, len(result.rungs))
"""
TOURNAMENT = """import sys
from tictactoe.widgets import tournament
forfeits = tournament(sys.argv[1]).forfeits
assert not forfeits, forfeits
"""


def measured(*arguments: str) -> tuple[float, float]:
    """The seconds and megabytes of a Python command."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *arguments], cwd=ROOT, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.1)
    if process.returncode:
        sys.exit("The command that was being measured failed.")
    return time.perf_counter() - start, peak / 1e6


@cache
def mark(size: int) -> tuple[float, float]:
    notebook = nbformat.read(lesson("03"), 4)
    for cell in notebook.cells:
        cell.source = with_model_answer(cell)
    with TemporaryDirectory() as folder:
        for n in range(size):
            nbformat.write(notebook, Path(folder, f"student {n}.ipynb"))
        out = Path(folder, "marks.csv")
        result = measured("-m", "tictactoe._teacher.mark", folder, f"--out={out}", "--jobs=2")
        rows = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())
        if sum(row["passed"] == row["out_of"] != "0" for row in rows) != size:
            sys.exit("A model answer did not get full marks.")
    return result


def play(size: int) -> tuple[float, float]:
    orders = itertools.cycle(itertools.permutations(range(5)))
    with TemporaryDirectory() as folder:
        for n in range(size):
            Path(folder, f"entry {n}.py").write_text(RULE_PLAYER.format(order=next(orders)))
        return measured("-c", TOURNAMENT, folder)


def marking(size: int) -> Iterator[Row]:
    seconds, megabytes = mark(size)
    yield f"Marking {size} solved copies of lesson 03 ({megabytes:.0f} MB)", seconds, 3 * size, " s"


def marking_300(size: int) -> Iterator[Row]:
    yield from marking(10 * size)
    # Peaks are sampled, so a longer run catches a slightly higher one.
    yield f"Its memory, against that for {size}", mark(10 * size)[1] / mark(size)[1], 1.1, "×"


def tournament(size: int) -> Iterator[Row]:
    yield f"A tournament of {size} rule players in files", play(size)[0], 20, " s"


def tournament_300(size: int) -> Iterator[Row]:
    seconds, megabytes = play(10 * size)
    yield f"The memory of one of {10 * size} ({seconds:.0f} s)", megabytes, 1000, " MB"


def climb_alone(folder: str) -> tuple[float, str]:
    """The processor's seconds for one climb with no marking round it, and the rungs cleared."""
    (script := Path(folder, "alone.py")).write_text(DEPTH_3 + ONE_CLIMB)
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    said = subprocess.check_output([sys.executable, script], env=env, text=True)
    seconds, cleared, played = said.split()
    if played != "5":
        sys.exit("The player that is measured has to meet every rung.")
    return float(seconds), cleared


def climb(size: int) -> Iterator[Row]:
    notebook, cores = nbformat.read(lesson("14"), 4), min(os.cpu_count() or 1, 8)
    for cell in notebook.cells:
        is_the_player = cell.source.startswith("def my_player")
        cell.source = DEPTH_3 if is_the_player else with_model_answer(cell)
    with TemporaryDirectory() as folder, TemporaryDirectory() as ours:
        for n in range(size):
            nbformat.write(notebook, Path(folder, f"student {n}.ipynb"))
        out, (before, cleared) = Path(ours, "marks.csv"), climb_alone(ours)
        options = ["--climb=1", f"--out={out}", f"--feedback={ours}"]
        start = sum(os.times()[2:4])  # of the processes that have ended; Windows does not tell
        seconds, _ = measured("-m", "tictactoe._teacher.mark", folder, *options)
        work = sum(os.times()[2:4]) - start
        own = size * (before + climb_alone(ours)[0]) / 2
        rows = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())
        if [(row["rungs"], row["flag"]) for row in rows] != [(cleared, "")] * size:
            sys.exit("A player's marked climb differs from its own.")
    what = f"{size} depth-3 projects on {cores} cores ({seconds:.0f} s)"
    yield (
        f"{what}, against their climbs ({own:.0f} s) over the cores",
        seconds * cores / own,
        1.2,
        "×",
    )
    yield f"Their processor time ({work:.0f} s), against their climbs'", work / own, 1.2, "×"


PARTS = {
    "marking": marking,
    "tournament": tournament,
    "tournament-300": tournament_300,
    "marking-300": marking_300,
    "climb": climb,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help="default: all but marking-300 and climb")
    parser.add_argument("--size", type=int, default=30, help="of a class, for a quick trial")
    options = parser.parse_args()
    if unknown := set(options.part) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    missed = False
    for part in options.part or list(PARTS)[:-2]:
        for what, value, target, unit in PARTS[part](options.size):
            met = "yes" if value <= target else "no"
            print(f"| {what} | {value:.4g}{unit} | {target}{unit} | {met} |", flush=True)
            missed |= value > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
