"""A small neural network for 3×3 boards: eleven numbers in, a hidden layer, and ten out.

Nine of the outputs are hunches, one for each square. The last is a guess at the value for X.
`a @ b.T` is NumPy for lesson 15's neuron: it runs every row of weights in b on every row in a.
"""

from collections.abc import Mapping
from functools import cache
from math import fsum
from random import Random
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import check_board, check_count
from ._progress import counted
from ._training_checks import Hunches, check_same_game, check_targets
from .board import Board
from .tokens import EMPTY, ONE, TWO, Square

Array = NDArray[np.float64]

NEURONS = 64  # in the hidden layer
BATCH = 32  # boards in one step of training
RATE = 0.002  # the size of a nudge
MOMENTUM = 0.9  # the share of each step that carries on into the next
LEAST_HUNCH = 0.02  # so that no move is ruled out

_LOWEST = np.array([0.0] * 9 + [-1.0])  # where the range of each output starts
_TURNED = [np.rot90(np.arange(9).reshape(3, 3), turns) for turns in range(4)]
_MIRRORS = [list(image.flat) for grid in _TURNED for image in (grid, grid.T)]  # squares, by image


@cache
def _to_numbers(board: Board) -> Array:
    """The squares, the turn, and a 1 for the bias."""
    check_same_game(board, Board())
    number = {ONE: 1, TWO: -1, EMPTY: 0}
    squares = [number[board.get(i, j)] for i, j in board.squares]
    return np.array([*squares, number[board.turn], 1], float)


def _rounded(numbers: Array) -> Array:
    """To whole 65,536ths. Their sums are exact in any order, so every computer learns alike."""
    return np.rint(numbers * 65_536) / 65_536


class Network:
    """Each row of `hidden` and of `output` is one neuron's weights. They start out random."""

    def __init__(self, seed: int | None = 0) -> None:
        self.dice = Random(seed)
        self.hidden = self._random_weights(NEURONS, 11, size=0.5)
        self.output = self._random_weights(10, NEURONS, size=0.05)

    def _random_weights(self, neurons: int, inputs: int, size: float) -> Array:
        weights = [self.dice.uniform(-size, size) for _ in range(neurons * inputs)]
        return _rounded(np.reshape(weights, (neurons, inputs)))

    def _forward(self, inputs: Array) -> tuple[Array, Array]:
        """The hidden neurons' signals, and what the output neurons make of them."""
        signals = np.maximum(0, inputs @ self.hidden.T)
        return signals, signals @ self.output.T

    def _outputs(self, board: Board) -> list[float]:
        check_board(board)
        _signals, outputs = self._forward(_to_numbers(board))
        return list(outputs.tolist())

    def guess(self, board: Board) -> float:
        """At the board's value for X, from -1 to +1."""
        return max(-1.0, min(1.0, self._outputs(board)[-1]))

    def hunches(self, board: Board) -> dict[Square, float]:
        """How much it likes each move, as shares that add up to 1."""
        outputs = self._outputs(board)
        liking = {(i, j): max(LEAST_HUNCH, outputs[3 * i + j]) for i, j in board.moves}
        total = fsum(liking.values())
        return {move: liking[move] / total for move in liking}

    def train(
        self, values: Mapping[Board, float], hunches: Hunches | None = None, steps: int = 5000
    ) -> Self:
        """Learn these targets, and their mirror images. If interrupted, it keeps what it has."""
        hunches = hunches or {}
        check_targets(values, hunches)
        inputs = _with_images([_to_numbers(board) for board in values])
        targets = _with_images([_targets(values[each], hunches.get(each, {})) for each in values])
        hidden_step, output_step = np.zeros_like(self.hidden), np.zeros_like(self.output)
        for _ in counted(check_count("steps", steps, least=0), "Step"):
            batch = np.array(self.dice.choices(range(len(inputs)), k=BATCH))
            hidden_nudge, output_nudge = self._nudges(inputs[batch], targets[batch])
            hidden_step = MOMENTUM * hidden_step + hidden_nudge
            output_step = MOMENTUM * output_step + output_nudge
            self.hidden = _rounded(self.hidden + hidden_step)
            self.output = _rounded(self.output + output_step)
        return self

    def _nudges(self, inputs: Array, targets: Array) -> tuple[Array, Array]:
        """Each weight's nudge is the rate, times its neuron's error, times its input."""
        signals, outputs = self._forward(inputs)
        errors = _rounded(targets - outputs.clip(_LOWEST, 1))  # to overshoot the end is no error
        errors[np.isnan(targets)] = 0  # nan, "not a number", stands for no target
        blame = (errors @ self.output) * (signals > 0)  # a silent neuron is not to blame
        return RATE * (blame.T @ inputs), RATE * (errors.T @ signals)

    def __repr__(self) -> str:
        return f"<a network with {self.hidden.size + self.output.size:,} weights>"


def _targets(value: float, shares: Mapping[Square, float]) -> list[float]:
    return [shares.get((i, j), np.nan) for i in range(3) for j in range(3)] + [value]


def _with_images(rows: ArrayLike) -> Array:
    """Eight rows for each. What follows the nine squares stays where it is."""
    table = np.array(rows, float)
    return np.vstack([np.hstack([table[:, order], table[:, 9:]]) for order in _MIRRORS])
