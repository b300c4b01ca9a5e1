"""Time the solver beside easyAI and OpenSpiel, and print Markdown tables.

    pip install -e ".[peers]"
    python tools/benchmark_solver.py [--far]

Each measurement is the CPU time of one run in a new process, so nothing is cached. Imports are
not timed; building the board or the game is. The exit status is 1 if a target is missed.
"""

import argparse
import importlib.metadata
import importlib.util
import multiprocessing
import platform
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # measure this checkout

from tictactoe import ONE, Board, solve
from tictactoe.lines import all_lines
from tictactoe.solver.exact import VALUES, Solver

Size = tuple[int, int, int]  # rows, columns, k
Job = Callable[[], int]  # gives the value for X
Engine = Callable[[Size], Job]  # does its imports, and returns the part to time

SMALL, MEDIUM = (3, 3, 3), (4, 4, 4)
PUBLISHED = {SMALL: 0, MEDIUM: 0, (5, 5, 4): 0, (6, 5, 4): 1}
FAR = {(7, 4, 4): 0, (8, 4, 4): 0, (9, 4, 4): 1}
FAR_SECONDS = 60
PEERS = {"easyAI": "easyAI", "pyspiel": "open_spiel"}  # module: distribution


def empty_board(size: Size) -> Board:
    return Board(rows=size[0], cols=size[1], k=size[2])


def ours(size: Size) -> Job:
    return lambda: solve(empty_board(size), seconds=600)


def plain_minimax(size: Size) -> Job:
    """What a learner writes: no pruning and no table."""

    def minimax(board: Board) -> int:
        if board.is_over:
            return VALUES[board.winner]
        values = [minimax(board.play(i, j)) for i, j in board.moves]
        return max(values) if board.turn == ONE else min(values)

    return lambda: minimax(empty_board(size))


class Bitboard:
    """A game for easyAI that undoes moves in place, and checks only the last move's lines."""

    def __init__(self, rows: int, cols: int, k: int) -> None:
        lines = [sum(1 << i * cols + j for i, j in line) for line in all_lines(rows, cols, k)]
        self.bits = [1 << square for square in range(rows * cols)]
        self.through = {bit: [line for line in lines if line & bit] for bit in self.bits}
        self.full = sum(self.bits)
        self.mine = self.theirs = 0
        self.ended = False

    def possible_moves(self) -> list[int]:
        taken = self.mine | self.theirs
        return [bit for bit in self.bits if not taken & bit]

    def make_move(self, bit: int) -> None:
        mine = self.mine = self.mine | bit
        for line in self.through[bit]:
            if mine & line == line:
                self.ended = True
                break

    def unmake_move(self, bit: int) -> None:
        self.mine ^= bit
        self.ended = False

    def switch_player(self) -> None:
        self.mine, self.theirs = self.theirs, self.mine

    def is_over(self) -> bool:
        return self.ended or self.mine | self.theirs == self.full

    def scoring(self) -> int:
        return -100 if self.ended else 0

    def ttentry(self) -> tuple[int, int]:
        return self.mine, self.theirs


def easyai(size: Size) -> Job:
    from easyAI import Negamax, TranspositionTable

    def job() -> int:
        search = Negamax(size[0] * size[1], win_score=100, tt=TranspositionTable())
        search(Bitboard(*size))
        return round(float(search.alpha) / 100)

    return job


def openspiel(size: Size, *, prune: bool) -> Job:
    """On OpenSpiel's own 3×3 game, which is written in C++."""
    import pyspiel
    from open_spiel.python.algorithms import minimax

    def job() -> int:
        game = pyspiel.load_game("tic_tac_toe")
        if prune:
            return int(minimax.alpha_beta_search(game)[0])
        return int(minimax.expectiminimax(game.new_initial_state(), 9, None, 0)[0])

    return job


def timed(engine: Engine, size: Size) -> float:
    job = engine(size)
    start = time.process_time()
    value = job()
    seconds = time.process_time() - start
    if value != PUBLISHED[size]:
        raise AssertionError(f"{engine} gave {value} on {label(size)}, not {PUBLISHED[size]}.")
    return seconds


@dataclass(frozen=True)
class Attempt:
    value: int | None
    seconds: float
    nodes: int
    memory: str


def attempt(size: Size) -> Attempt:
    start, solver = time.process_time(), Solver(empty_board(size))
    try:
        value = solver.solve(empty_board(size), FAR_SECONDS)
    except TimeoutError:
        value = None
    if value not in (None, FAR[size]):
        raise AssertionError(f"The solver gave {value} on {label(size)}, not {FAR[size]}.")
    return Attempt(value, time.process_time() - start, solver.nodes, peak_memory())


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured"
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def label(size: Size) -> str:
    return "{}×{}, k={}".format(*size)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def compare(median: Callable[[Engine, Size], float]) -> bool:
    """Print the table of targets. Are they all met?"""
    easy_small, easy_medium = median(easyai, SMALL), median(easyai, MEDIUM)
    spiel_plain = median(partial(openspiel, prune=False), SMALL)
    spiel_pruned = median(partial(openspiel, prune=True), SMALL)
    targets: list[tuple[str, Engine, Size, str, float, float | None]] = [
        ("solve", ours, SMALL, "easyAI", easy_small, 4),
        ("solve", ours, SMALL, "OpenSpiel `alpha_beta_search`", spiel_pruned, None),
        ("solve", ours, MEDIUM, "easyAI", easy_medium, 1000),
        ("solve", ours, (5, 5, 4), "easyAI on 4×4", easy_medium, 7),
        ("solve", ours, (6, 5, 4), "easyAI on 4×4", easy_medium, 7),
        ("plain minimax", plain_minimax, SMALL, "OpenSpiel `expectiminimax`", spiel_plain, 0.5),
    ]
    header("Work", "Ours", "Peer", "Peer's time", "Peer's time ÷ ours", "Target", "Met")
    times = {pair: median(*pair) for pair in dict.fromkeys(target[1:3] for target in targets)}
    all_met = True
    for work, engine, size, peer, theirs, target in targets:
        seconds = times[engine, size]
        ratio = theirs / seconds if seconds else float("inf")  # some clocks are coarse
        met = target is None or ratio >= target
        all_met &= met
        verdict = ("none", "") if target is None else (f"≥ {target:,}", "yes" if met else "NO")
        cells = duration(seconds), peer, duration(theirs), f"{ratio:,.1f}"
        row(f"{work} {label(size)}", *cells, *verdict)
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--far", action="store_true", help="also give 7×4, 8×4, 9×4 a minute each")
    parser.add_argument("--runs", type=int, default=5, help="runs to take the median of (5)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be 1 or more")
    if missing := [name for module, name in PEERS.items() if not importlib.util.find_spec(module)]:
        sys.exit(f'The benchmark needs {" and ".join(missing)}. Run: pip install -e ".[peers]"')

    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in PEERS.values())
    print(f"Python {platform.python_version()} on {platform.machine()}, {versions}.")
    print(f"CPU time from cold, median of {args.runs}.")
    # One worker that lives for one task: every run starts cold, and has a core to itself.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:

        def median(engine: Engine, size: Size) -> float:
            return statistics.median(pool.apply(timed, (engine, size)) for _ in range(args.runs))

        all_met = compare(median)
        if args.far:
            header("Board", f"Result within {FAR_SECONDS} s", "CPU time", "Nodes", "Peak memory")
            for size in FAR:
                far = pool.apply(attempt, (size,))
                result = {None: "not proved", 0: "draw", 1: "X wins"}[far.value]
                row(label(size), result, duration(far.seconds), f"{far.nodes:,}", far.memory)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
