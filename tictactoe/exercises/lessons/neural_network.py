"""Lesson 15."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from ...analysis import positions
from ...board import Board
from ...wincheck import next_winning_move
from ..cases import every_position, unless_in_play
from ..definitions import (
    FROM_THE_LESSON,
    About,
    Case,
    Complaint,
    FunctionExercise,
    Mistake,
    Question,
    ValueExercise,
    plain,
)
from .minimax import best_moves

number = to_numbers = neuron = FROM_THE_LESSON

Weights = Sequence[float]
_SLACK = 1e-6


def inputs_of(board: Board) -> list[int]:
    tokens = [board.get(i, j) for i, j in board.squares] + [board.turn]
    return [(0, 1, -1)[token] for token in tokens] + [1]


def total_of(board: Board, weights: Weights) -> float:
    return sum(number * weight for number, weight in zip(inputs_of(board), weights, strict=True))


def _neat(answer: Any) -> Any:
    """A list, whatever held the numbers, and without the noise in their last digits."""
    if isinstance(answer := plain(answer), tuple):
        return list(map(_neat, answer))
    if isinstance(answer, float):
        return int(neat) if (neat := round(answer, 6)).is_integer() else neat
    return answer


def nudged(
    board: Board, weights: Weights, target: float, rate: float, kept: int = 1, sign: int = 1
) -> list[float]:
    step = sign * rate * (target - total_of(board, weights))
    return [kept * w + step * n for w, n in zip(weights, inputs_of(board), strict=True)]


def _nudged(*case: Any, **mistake: Any) -> Any:
    return tuple(About(weight, _SLACK) for weight in nudged(*case, **mistake))


def _network(board: Board, hidden: Sequence[Weights], output: Weights) -> float:
    return sum(max(0, total_of(board, row)) * w for row, w in zip(hidden, output, strict=True))


def _weights(dice: Random, digits: int, count: int = 11) -> list[float]:
    return [round(dice.uniform(-1.25, 1.25), digits) + 0 for _ in range(count)]


def _on_some_boards(more: Callable[[Random, int], Case]) -> list[Case]:
    """The first have whole tenths, to follow by hand. The rest are as untidy as trained weights."""
    dice, boards = Random(15), [*positions()[1:10], *positions()[::37]]
    return [(board, *more(dice, 1 if n < 60 else 5)) for n, board in enumerate(boards)]


def _a_lesson(dice: Random, digits: int) -> Case:
    target = dice.randint(-1, 1) if digits == 1 else round(dice.uniform(-1, 1), 3)
    return _weights(dice, digits), target, dice.choice([0.1, 0.5, 0.002])


def _a_layer(dice: Random, digits: int) -> Case:
    count = dice.choice([1, 2, 2, 3, 12])
    hidden = [_weights(dice, digits) for _ in range(count)]
    if count == 3:  # two neurons may be alike, and still have output weights of their own
        hidden[2] = list(hidden[0])
    return hidden, _weights(dice, digits, count)


def _to_numbers_answer():
    def to_numbers(board):
        numbers = []
        for i, j in board.squares:
            numbers.append(number(board.get(i, j)))
        numbers.append(number(board.turn))
        numbers.append(1)
        return numbers


TO_NUMBERS = FunctionExercise(
    name="to_numbers",
    lesson="15",
    parameters=("board",),
    cases=every_position,
    right=lambda board: [inputs_of(board)],
    tidy=_neat,
    why=lambda board: "The nine squares come in reading order, then the turn, and last a 1.",
    hints=[
        "Start with an empty list, and loop with `for i, j in board.squares:`.",
        "Append `number(board.get(i, j))`. After the loop, append the turn's number, and then 1.",
    ],
    answer=_to_numbers_answer,
    reasoning="With opposite signs, a square that helps X when X has it helps O when O has it.",
)


def _neuron_answer():
    def neuron(board, weights):
        inputs = to_numbers(board)
        total = 0
        for n in range(11):
            total += inputs[n] * weights[n]
        return total


NEURON = FunctionExercise(
    name="neuron",
    lesson="15",
    parameters=("board", "weights"),
    cases=partial(_on_some_boards, lambda dice, digits: (_weights(dice, digits),)),
    right=lambda board, weights: [About(total_of(board, weights), _SLACK)],
    why=lambda board, weights: f"The inputs are {inputs_of(board)}.",
    hints=[
        "Get `inputs = to_numbers(board)`, and start a total at 0.",
        "For each `n` in `range(11)`, add `inputs[n] * weights[n]` to the total.",
    ],
    answer=_neuron_answer,
    reasoning="The loop is the same in every neuron. All that one knows is in its weights.",
)


def _nudge_answer():
    def nudge(board, weights, target, rate):
        inputs = to_numbers(board)
        error = target - neuron(board, weights)
        new_weights = []
        for n in range(11):
            new_weights.append(weights[n] + rate * error * inputs[n])
        return new_weights


NUDGE = FunctionExercise(
    name="nudge",
    lesson="15",
    parameters=("board", "weights", "target", "rate"),
    cases=partial(_on_some_boards, _a_lesson),
    mistakes=[
        Mistake.like(
            "only the change",
            "it returns the changes alone. Each has to be added to the weight that it belongs to.",
            partial(_nudged, kept=0),
        ),
        Mistake.like(
            "away from the target",
            "it moves each weight the wrong way. The error is the target minus the guess, and "
            "the change is added.",
            partial(_nudged, sign=-1),
        ),
    ],
    right=lambda *case: [_nudged(*case)],
    why=lambda board, weights, target, rate: (
        f"The inputs are {inputs_of(board)}, and the error is the target minus the guess: "
        f"{_neat(target - total_of(board, weights))}."
    ),
    hints=[
        "Work out `error = target - neuron(board, weights)` once, before the loop.",
        "For each `n`, append `weights[n] + rate * error * inputs[n]` to a new list.",
    ],
    answer=_nudge_answer,
    reasoning="Multiplying by the input picks each weight's direction, and spares empty squares.",
)


def _judge_other_way(answer: Any) -> Complaint | None:
    board = Board(answer)
    if complaint := unless_in_play(board):
        return complaint
    if not {(0, 2), (2, 0)} <= set(board.moves):
        return Complaint("Both (0, 2) and (2, 0) have to be empty.", board)
    if next_winning_move(board, board.turn):
        return Complaint("The player to move can win at once, and needs no neuron.", board)
    if (best := best_moves(board)) != [(2, 0)]:
        return Complaint(f"The best moves here are {best}, and not (2, 0) alone.", board)
    return None


def _other_way_round_answer():
    my_board = Board("X../XO./...")


OTHER_WAY_ROUND = ValueExercise(
    name="other_way_round",
    lesson="15",
    judge=_judge_other_way,
    praise="No single neuron can get both of those boards right.",
    hints=[
        "O had to block the top row. Which line could O have to block at (2, 0)?",
        "Give X two squares of the left column, and give O the centre.",
    ],
    answer=_other_way_round_answer,
    reasoning="One board needs the larger weight at (0, 2), and the other needs it at (2, 0).",
)

NO_SILENCE = Question(
    name="no_silence",
    text="Suppose that the hidden neurons passed on their totals as they are, negative or not. "
    "What could a network with 64 of them learn?",
    choices={
        "More, as nothing is thrown away": "Follow one X through it. Does what it adds to the "
        "guess depend on any other square?",
        "Just what one neuron can": "A mark would add a fixed amount to each total, and so a fixed "
        "amount to the guess. Falling silent is what lets one square's worth depend on the others.",
        "Nothing at all": "It could still learn that the centre is good, as your neuron did.",
    },
    right=1,
)


def _network_guess_answer():
    def network_guess(board, hidden, output):
        total = 0
        for n in range(len(hidden)):
            signal = max(0, neuron(board, hidden[n]))
            total += signal * output[n]
        return total


NETWORK_GUESS = FunctionExercise(
    name="network_guess",
    lesson="15",
    parameters=("board", "hidden", "output"),
    cases=lambda: sorted(_on_some_boards(_a_layer), key=lambda case: len(case[1])),
    right=lambda *case: [About(_network(*case), _SLACK)],
    mistakes=[
        Mistake.like(
            "never silent",
            "its hidden neurons pass on a total that is below 0, where they should give 0.",
            lambda board, hidden, output: About(
                sum(total_of(board, row) * w for row, w in zip(hidden, output, strict=True)), _SLACK
            ),
        ),
        Mistake.like(
            "output silenced",
            "it never gives a guess below 0. Only a hidden neuron falls silent.",
            lambda *case: About(max(0, _network(*case)), _SLACK),
        ),
    ],
    why=lambda board, hidden, output: (
        f"The hidden totals are {_neat([total_of(board, weights) for weights in hidden])}, and a "
        "total below 0 gives the signal 0."
    ),
    hints=[
        "Loop over `range(len(hidden))`. Hidden neuron `n` has the weights `hidden[n]`.",
        "Its signal is `max(0, neuron(board, hidden[n]))`. Add that times `output[n]` to a total.",
    ],
    answer=_network_guess_answer,
    reasoning="The output neuron is never silenced, as a guess has to be able to favour O.",
)
