"""Time Monte Carlo tree search beside OpenSpiel's, play them against each other, and print tables.

    pip install -e ".[peers]"
    python tools/benchmark_mcts.py [speed] [match]

Times are CPU times. Every run has a new seed, which is printed. The exit status is 1 if a target
is missed.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # measure this checkout

from tictactoe import ONE, TWO, Board, ConnectFour
from tictactoe.analysis.records import Results
from tictactoe.montecarlo import mcts_player

RUNS, SIMULATIONS = 7, 1000
GAMES = 200
# Simulations a move, whether the peer has its solver, and the share that is the target.
# The first is each player as it comes. The last shows what a solver is worth to a small tree.
MATCHES = [(1000, True, 0.5), (100, False, 0.5), (100, True, None)]
UCT_C = 2  # as in OpenSpiel's own example

Bot = Callable[[Any, int, int, bool], Any]  # of the game, simulations, seed and `solve`


def python_bot(game: Any, simulations: int, seed: int, solve: bool) -> Any:
    dice = np.random.RandomState(seed)
    evaluator = mcts.RandomRolloutEvaluator(1, dice)
    return mcts.MCTSBot(game, UCT_C, simulations, evaluator, solve=solve, random_state=dice)


def cpp_bot(game: Any, simulations: int, seed: int, solve: bool) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, evaluator, UCT_C, simulations, 1000, solve, seed, False)


RACES: list[tuple[str, Board, str, str, Bot, int]] = [
    ("3×3", Board(), "tic_tac_toe", "Python", python_bot, 4),
    ("Connect Four", ConnectFour(), "connect_four", "Python", python_bot, 4),
    ("9×9, k=5", Board(rows=9, cols=9, k=5), "mnk(m=9,n=9,k=5)", "C++", cpp_bot, 3),
]


def rate(search: Callable[[Any], object], start: object) -> float:
    before = time.process_time()
    search(start)
    return SIMULATIONS / (time.process_time() - before)


def speed(dice: random.Random) -> bool:
    """The peer's solver is off, as it could end a search before all its simulations are run."""
    print("| Simulations a second | Ours | `MCTSBot` | Ratio | Target |\n|---|---|---|---|---|")
    met = True
    for label, board, name, language, bot, target in RACES:
        game, ours, theirs = pyspiel.load_game(name), [], []
        for _ in range(RUNS):
            seed = dice.randrange(2**31)
            ours.append(rate(mcts_player(SIMULATIONS, seed), board))
            theirs.append(rate(bot(game, SIMULATIONS, seed, False).step, game.new_initial_state()))
        mine, peers = statistics.median(ours), statistics.median(theirs)
        print(
            f"| {label} | {mine:,.0f} | {language}, {peers:,.0f} | {mine / peers:.1f} | {target} |"
        )
        met &= mine / peers >= target
    return met


def one_game(token: int, seed: int, simulations: int, solve: bool) -> int | None:
    """The winner, when ours has `token`. With `solve`, the peer also proves wins in its tree."""
    game = pyspiel.load_game("connect_four")
    ours = mcts_player(simulations, seed)
    theirs = cpp_bot(game, simulations, seed, solve)
    board, state = ConnectFour(), game.new_initial_state()
    while not board.is_over:
        move = ours(board) if board.turn == token else None
        column = move[1] if move else int(theirs.step(state))
        board = board.drop(column)
        state.apply_action(column)
    assert state.is_terminal(), "The two programs disagree about the rules."
    return board.winner


def match(dice: random.Random) -> bool:
    print("\n| Simulations | The peer's solver | Ours | Share | 95% interval | Target |")
    print("|---|---|---|---|---|---|")
    met = True
    for simulations, solve, target in MATCHES:
        tokens = (ONE, TWO) * (GAMES // 2)
        games = [(t, one_game(t, dice.randrange(2**31), simulations, solve)) for t in tokens]
        won = sum(token == winner for token, winner in games)
        drawn = sum(winner is None for _, winner in games)
        result = Results(won, drawn, GAMES - won - drawn, opponent="MCTSBot")
        low, high = result.interval
        print(
            f"| {simulations:,} | {'on' if solve else 'off'} | {result} | {result.share:.0%} "
            f"| {low:.0%} to {high:.0%} | {f'{target:.0%}' if target else 'none'} |"
        )
        met &= high >= (target or 0)  # an equal player gets under a half in every other match
    return met


def main() -> int:
    parts = {"speed": speed, "match": match}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help="speed, match, or by default both")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    print(f"Seed {options.seed}\n")
    met = [parts[name](random.Random(options.seed)) for name in options.parts or parts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
