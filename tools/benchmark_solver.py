"""Time the solver and the board beside easyAI and OpenSpiel, and print Markdown tables.

    pip install -e ".[peers]"
    python tools/benchmark_solver.py [--far]

Each measurement is the CPU time of one run in a new process, so nothing is cached. Imports are
not timed; building the board or the game is. Random work has a new seed each time, and takes
turns with its peer in one process. The exit status is 1 if a target is missed.
"""

import argparse
import gc
import importlib.metadata
import importlib.util
import multiprocessing
import platform
import random
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # measure this checkout

from tictactoe import ONE, Board, ConnectFour, next_winning_move, solve
from tictactoe.solver.exact import VALUES, Solver

Size = tuple[int, int, int]  # rows, columns, k
Job = Callable[[], int]  # gives the value for X
Engine = Callable[[Size], Job]  # does its imports, and returns the part to time

SMALL, MEDIUM = (3, 3, 3), (4, 4, 4)
PUBLISHED = {SMALL: 0, MEDIUM: 0, (5, 5, 4): 0, (6, 5, 4): 1}
FAR = {(7, 4, 4): 0, (8, 4, 4): 0, (9, 4, 4): 1}
FAR_SECONDS = 60
GAMES, ENDGAMES, REFEREED = 400, 300, 500  # in one run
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
        runs = empty_board((rows, cols, k)).lines
        lines = [sum(1 << i * cols + j for i, j in line) for line in runs]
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
    gc.collect()  # or the garbage of the imports is collected in the time of a short job
    start = time.process_time()
    value = job()
    seconds = time.process_time() - start
    if value != PUBLISHED[size]:
        raise AssertionError(f"{engine} gave {value} on {label(size)}, not {PUBLISHED[size]}.")
    return seconds


def random_games(side: int, seed: int) -> tuple[float, float]:
    """Seconds a move, for us and for OpenSpiel, in the loop that a learner would write."""
    import pyspiel

    chance, game = random.Random(seed), pyspiel.load_game("mnk", {"m": side, "n": side, "k": 5})
    our_time = their_time = 0.0
    our_moves = their_moves = 0
    for _ in range(GAMES // 10):
        start = time.process_time()
        for _ in range(10):
            board = Board(rows=side, cols=side, k=5)
            while not board.is_over:
                board = board.play(*chance.choice(board.moves))
            our_moves += side * side - len(board.empty_squares)
        middle = time.process_time()
        for _ in range(10):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(chance.choice(state.legal_actions()))
            their_moves += state.move_number()
        our_time += middle - start
        their_time += time.process_time() - middle
    return our_time / our_moves, their_time / their_moves


def endgame(chance: random.Random, game: Any, empty: int, quiet: bool) -> tuple[Board, Any]:
    """One random position, for us and for OpenSpiel. A quiet one has no win on the spot."""
    while True:
        board, state = ConnectFour(), game.new_initial_state()
        while len(board.empty_squares) > empty and not board.is_over:
            column = chance.choice(board.moves)[1]
            board = board.drop(column)
            state.apply_action(column)
        if not board.is_over and not (quiet and next_winning_move(board, board.turn)):
            return board, state


def endgames(quiet: bool, seed: int) -> tuple[float, float]:
    """Seconds a position with 10 to 13 empty squares, for us and for OpenSpiel."""
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    chance, game = random.Random(seed), pyspiel.load_game("connect_four")
    our_time = their_time = 0.0
    for n in range(ENDGAMES):
        board, state = endgame(chance, game, 13 - n % 4, quiet)
        start = time.process_time()
        value = solve(board)
        middle = time.process_time()
        expected = alpha_beta_search(game, state, maximizing_player_id=0)[0]
        our_time += middle - start
        their_time += time.process_time() - middle
        if value != expected:
            raise AssertionError(f"solve gave {value} on {board!r}, and OpenSpiel {expected}.")
    return our_time / ENDGAMES, their_time / ENDGAMES


def referee(seed: int) -> int:
    """Hold ConnectFour to OpenSpiel's rules in random games. How many positions agreed?"""
    import pyspiel

    chance, game, positions = random.Random(seed), pyspiel.load_game("connect_four"), 0
    for _ in range(REFEREED):
        board, state = ConnectFour(), game.new_initial_state()
        while True:
            columns = sorted(j for _, j in board.moves)
            mine = str(board).lower(), columns, board.is_over, VALUES[board.winner]
            if mine != (
                str(state).strip(),
                state.legal_actions(),
                state.is_terminal(),
                state.returns()[0],
            ):
                raise AssertionError(f"OpenSpiel's rules differ from ours at {board!r}.")
            positions += 1
            if board.is_over:
                break
            board = board.drop(column := chance.choice(columns))
            state.apply_action(column)
    return positions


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
    if seconds < 0.0009995:
        return f"{seconds * 1e6:.3g} µs"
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
    verdicts = [
        judge(f"{work} {label(size)}", times[engine, size], peer, theirs, target)
        for work, engine, size, peer, theirs, target in targets
    ]
    return all(verdicts)


def compare_at_random(pool: Any, runs: int) -> bool:
    """Print more rows of that table, each from the run with the median ratio."""
    search = "OpenSpiel `alpha_beta_search`"
    verdicts = []
    for work, trial, peer, target in [
        ("a random move, 9×9, k=5", partial(random_games, 9), "OpenSpiel `mnk`", 1.5),
        ("a random move, 15×15, k=5", partial(random_games, 15), "OpenSpiel `mnk`", 1.5),
        ("solve a Connect Four endgame", partial(endgames, False), search, 10),
        ("solve one with no win on the spot", partial(endgames, True), search, 10),
    ]:
        pairs = [pool.apply(trial, (random.getrandbits(32),)) for _ in range(runs)]
        seconds, theirs = sorted(pairs, key=lambda pair: pair[1] / pair[0])[runs // 2]
        verdicts.append(judge(work, seconds, peer, theirs, target))
    agreed = pool.apply(referee, (random.getrandbits(32),))
    print(
        f"\nConnectFour follows OpenSpiel's rules at all {agreed:,} positions of {REFEREED} games."
    )
    return all(verdicts)


def judge(work: str, seconds: float, peer: str, theirs: float, target: float | None) -> bool:
    ratio = theirs / seconds if seconds else float("inf")  # some clocks are coarse
    met = target is None or ratio >= target
    verdict = ("none", "") if target is None else (f"≥ {target:,}", "yes" if met else "NO")
    row(work, duration(seconds), peer, duration(theirs), f"{ratio:,.1f}", *verdict)
    return met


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
        all_met &= compare_at_random(pool, args.runs)
        if args.far:
            header("Board", f"Result within {FAR_SECONDS} s", "CPU time", "Nodes", "Peak memory")
            for size in FAR:
                far = pool.apply(attempt, (size,))
                result = {None: "not proved", 0: "draw", 1: "X wins"}[far.value]
                row(label(size), result, duration(far.seconds), f"{far.nodes:,}", far.memory)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
