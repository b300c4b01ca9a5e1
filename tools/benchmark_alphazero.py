"""Train alphazero_player() with its defaults on each of 50 seeds, and audit every one.

    python tools/benchmark_alphazero.py

Times are CPU times. The exit status is 1 if a target is missed.
"""

import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # measure this checkout

from tictactoe.alphazero import alphazero_player
from tictactoe.analysis import record

SEEDS, UNBEATEN, SECONDS = 50, 45, 10  # the targets: so many cannot lose, and each trains so soon


def main() -> int:
    times, untrained, trained = [], [], []
    for seed in range(SEEDS):
        start = time.process_time()
        player = alphazero_player(seed=seed)
        times.append(time.process_time() - start)
        trained.append(record(player).lost)
        untrained.append(record(alphazero_player(games=0, seed=seed)).lost)
        print(f"Seed {seed}: {times[-1]:.1f} s, can lose {untrained[-1]}, then {trained[-1]}")
    print(f"Untrained, it can lose {min(untrained)} to {max(untrained)} games.")
    print(f"Trained, {trained.count(0)} of {SEEDS} cannot lose. The target is {UNBEATEN}.")
    print(f"Training takes {statistics.median(times):.1f} s, and at most {max(times):.1f} s.")
    return int(trained.count(0) < UNBEATEN or max(times) >= SECONDS or not all(untrained))


if __name__ == "__main__":
    sys.exit(main())
