"""Measure how much slower a learner's Connect Four search is under the guard.

    python tools/benchmark_guard.py

Each figure is the median of seven pairs of runs, by CPU time. The guarded run goes through
`Entrant`, as a move in a climb does. The exit status is 1 if a target is missed.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # measure this checkout

from tictactoe import ONE, TWO, Board, ConnectFour
from tictactoe.analysis.contestant import Entrant
from tictactoe.lookahead import lookahead_player
from tictactoe.search import score

TARGET, DEPTH = 2, 4
Evaluation = Callable[[Board], float]


def with_loops(board: Board) -> float:
    total = 0
    for line in board.lines:
        xs = os = 0
        for i, j in line:
            token = board.get(i, j)
            if token == ONE:
                xs += 1
            elif token == TWO:
                os += 1
        if xs == 0 or os == 0:
            total += xs * xs - os * os
    return total


def line_worth(board: Board, line: tuple[tuple[int, int], ...]) -> float:
    tokens = [board.get(i, j) for i, j in line]
    xs, os = tokens.count(ONE), tokens.count(TWO)
    return 0 if xs and os else xs * xs - os * os


def with_a_helper(board: Board) -> float:
    return sum(line_worth(board, line) for line in board.lines)


def from_the_grid(board: Board) -> float:
    grid, total = board.grid, 0
    for line in board.lines:
        tokens = [grid[i][j] for i, j in line]
        if ONE not in tokens or TWO not in tokens:
            total += tokens.count(ONE) ** 2 - tokens.count(TWO) ** 2
    return total


def middle_column(board: Board) -> float:
    column = [row[3] for row in board.grid]
    return column.count(ONE) - column.count(TWO)


def search(board: Board, depth: int, guess: Evaluation, alpha: float, beta: float) -> float:
    if board.is_over:
        return score(board) * 1000
    if depth == 0:
        return guess(board)
    for i, j in board.moves:
        value = search(board.play(i, j), depth - 1, guess, alpha, beta)
        if board.turn == ONE:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if board.turn == ONE else beta


def player_for(guess: Evaluation) -> Callable[[Board], object]:
    def my_player(board: Board) -> object:
        return max(board.moves, key=lambda m: search(board.play(*m), DEPTH - 1, guess, -inf, inf))

    return my_player


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> int:
    board = ConnectFour().drop(3).drop(3).drop(2).drop(4)
    players: dict[str, Callable[[Board], object]] = {
        "Loops over `board.get`": player_for(with_loops),
        "A helper with a comprehension": player_for(with_a_helper),
        "A comprehension over `board.grid`": player_for(from_the_grid),
        "Only the middle column": player_for(middle_column),
        "The loops, in `lookahead_player`": lookahead_player(DEPTH, with_loops),
    }
    print("| Its evaluation | A move, unguarded | Guarded | Target |\n|---|---|---|---|")
    missed = False
    for name, player in players.items():
        bare, guarded = partial(player, board), partial(Entrant(player, seed=0).move, board)
        pairs = [(seconds(bare), seconds(guarded)) for _ in range(7)]
        ratio = statistics.median(slow / fast for fast, slow in pairs)
        print(f"| {name} | {1000 * min(pairs)[0]:.0f} ms | {ratio:.2f}× | {TARGET}× |", flush=True)
        missed |= ratio > TARGET
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
