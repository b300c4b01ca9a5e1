"""Drills on programs that guess and learn: MCTS, a table of guesses, and a neuron."""

from collections.abc import Callable
from functools import cache
from random import Random

from ..._standard_boards import standard
from ..._words import with_minus
from ...analysis import unfinished_positions
from ...board import Board
from ...learning import SelfTaught
from ...montecarlo import Node, promise, select
from ...tokens import MARKS, ONE, TWO
from ...trees import children
from ..lessons.neural_network import inputs_of, nudged, total_of
from .puzzles import Answer, Blank, Click, Drill, Puzzle
from .scenes import BoardScene

CLEAR_LEAD = 0.06  # of the best promise, so that rounding cannot change the choice


@cache
def _open_boards(moves: int) -> list[Board]:
    """List boards with so many moves, which all lead to unfinished games of different shapes."""
    return [
        board
        for board in unfinished_positions()
        if len(board.moves) == moves == len({standard(c) for c in children(board) if not c.is_over})
    ]


def _selections(dice: Random) -> Puzzle | None:
    root = Node(board := dice.choice(_open_boards(4)))  # O is to move
    if dice.random() < 0.4:
        root = Node(board := dice.choice(_open_boards(5)))
    root.untried, sign, mover = [], 1 if board.turn == ONE else -1, MARKS[board.turn]
    for move in board.moves:
        root.children.append(child := Node(board.play(*move), move))
        child.visits = dice.choice([2, 4, 5, 10, 20, 25])
        child.total = dice.randint(1 - child.visits, child.visits - 1)
        root.visits += child.visits
    chosen = select(root)[1]
    average = {child: child.total / child.visits for child in root.children}
    bonus = {child: round(promise(root, child) - sign * average[child], 2) for child in average}
    promises = {child: sign * average[child] + bonus[child] for child in average}
    if sorted(promises.values())[-2] > promises[chosen] - CLEAR_LEAD:
        return None

    def answer(rank: Callable[[Node], float], value: Callable[[Node], float]) -> Answer:
        child = max(root.children, key=rank)
        return Answer([child.move], [value(child)])

    def for_x(child: Node) -> float:
        return average[child] + bonus[child]

    traps = {
        "Visits pick the move to play. Promise picks the one to study.": answer(
            lambda child: child.visits, promises.__getitem__
        ),
        "The bonus counts too.": answer(lambda c: sign * average[c], lambda c: sign * average[c]),
        "The average counts too.": answer(bonus.__getitem__, promises.__getitem__),
    }
    if board.turn == TWO:
        traps["Totals are for X, so O turns each average round."] = answer(for_x, for_x)
    sums = {
        child: f"{with_minus(sign * average[child])} + {bonus[child]:g} = {with_minus(value)}"
        for child, value in promises.items()
    }
    rows = [(c.move, c.visits, with_minus(c.total), f"{bonus[c]:.2f}") for c in root.children]
    return Puzzle(
        f"{mover} is choosing, and every move has been tried. The numbers are made up.",
        BoardScene(board, table=[("Move", "Visits", "Total for X", "Bonus"), *rows]),
        "the move that MCTS selects for its next simulation",
        [
            Click(
                chosen.move,
                f"A promise is the average for {mover}, plus the bonus. "
                f"{'; '.join(f'{child.move}: {text}' for child, text in sums.items())}. "
                f"The highest is at {chosen.move}.",
            )
        ],
        blanks=[
            Blank(
                "Its promise",
                promises[chosen],
                f"The average for X is {with_minus(chosen.total)} / {chosen.visits}. So for "
                f"{mover} "
                f"the promise is {sums[chosen]}.",
                slack=0.011,
            )
        ],
        traps=traps,
    )


def _updates(dice: Random) -> Puzzle:
    board = dice.choice(_open_boards(dice.choice([4, 5])))
    old, *guesses = (n / 10 for n in dice.sample(range(-9, 10), 1 + len(board.moves)))
    learner = SelfTaught(board=board)
    learner.table = dict(
        zip(map(standard, [board, *children(board)]), [old, *guesses], strict=True)
    )
    learner.practise(explore=1)
    new, mover = learner.table[standard(board)], MARKS[board.turn]
    best, worst = (max, min) if board.turn == ONE else (min, max)
    target, played = best(guesses), dice.randrange(len(guesses))

    def towards(aim: float) -> Answer:
        return Answer((), [aim, (old + aim) / 2])

    return Puzzle(
        f"{mover} is to move, and the table guesses {with_minus(old)} for this board. Each empty "
        f"square has the guess for the board after a move there. {mover} explores, and plays "
        f"{board.moves[played]}. The guess moves halfway to its target.",
        BoardScene(board, dict(zip(board.moves, map(with_minus, guesses), strict=True))),
        blanks=[
            Blank(
                "The target",
                target,
                f"The target is {mover}'s best child, whichever move is played. That is the "
                f"{'highest' if board.turn == ONE else 'lowest'} guess: {with_minus(target)}.",
            ),
            Blank(
                "The new guess",
                new,
                f"Halfway from {with_minus(old)} to {with_minus(target)} is {with_minus(new)}.",
            ),
        ],
        traps={
            "It learns from the best move, and not from the one that it plays.": towards(
                guesses[played]
            ),
            "Guesses are for X. So X likes the highest, and O the lowest.": towards(worst(guesses)),
            "A target is only a guess too, so the table moves halfway.": Answer(
                (), [target, target]
            ),
        },
    )


def _nudges(dice: Random) -> Puzzle | None:
    board = dice.choice(_open_boards(dice.choice([5, 6])))
    weights = [dice.randint(-6, 6) / 10 for _ in range(11)]
    guess, target, rate = round(total_of(board, weights), 1), dice.choice([-1, 0, 1]), 0.1
    if abs(guess) > 1:
        return None
    inputs, error, new = inputs_of(board), target - guess, nudged(board, weights, target, rate)
    asked = [dice.choice([n for n in range(9) if inputs[n] == number]) for number in (1, -1, 0)]
    dice.shuffle(asked)
    subtraction = f"{with_minus(target)} − ({with_minus(guess)})"
    blanks = [Blank("The error", error, f"The error is {subtraction} = {with_minus(error)}.")]
    for n in asked:
        square, parts = board.squares[n], map(with_minus, (weights[n], error, inputs[n], new[n]))
        why = "{4} has the input {2}. So {0} + 0.1 × {1} × {2} = {3}.".format(*parts, square)
        blanks.append(Blank(f"The new weight of {square}", new[n], why))

    def answer(error: float, input_of: Callable[[int], int]) -> Answer:
        return Answer(
            (), [error, *(weights[n] + rate * error * input_of(inputs[n]) for n in asked)]
        )

    return Puzzle(
        f"A neuron guesses {with_minus(guess)} for this board, whose target is "
        f"{with_minus(target)}. "
        "It is nudged once, at a rate of 0.1. An X is an input of 1, and an O of −1.",
        BoardScene(
            board,
            table=[
                ("Square", "Weight"),
                *((board.squares[n], with_minus(weights[n])) for n in asked),
            ],
        ),
        blanks=blanks,
        traps={
            "The error is the target minus the guess.": answer(-error, int),
            "An input of −1 moves its weight the other way.": answer(error, abs),
            "An empty square's input is 0, so its weight stays.": answer(error, lambda n: n or 1),
        },
    )


DRILLS = (
    Drill("selections", "11", "Which move does MCTS select?", _selections),
    Drill("updates", "13", "Update a guess", _updates),
    Drill("nudges", "15", "Nudge the weights", _nudges),
)
