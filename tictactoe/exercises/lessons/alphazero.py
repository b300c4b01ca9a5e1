"""Lesson 16."""

from functools import cache
from random import Random

from ...alphazero import GuidedNode, guided_promise, hunch_targets
from ...analysis import unfinished_positions
from ...tokens import MARKS, ONE, TWO
from ..definitions import FROM_THE_LESSON, About, FunctionExercise, Question
from ..explaining.mistakes.promises import wrong_sides

bonus = FROM_THE_LESSON

_SLACK = 0.00051  # it may round


@cache
def _roots() -> list[GuidedNode]:
    """With made-up records, which are easier to follow than a network's. The smallest first."""
    dice, roots = Random(16), []
    for n, board in enumerate(unfinished_positions()[::-40]):
        root, shares = GuidedNode(board), [dice.randint(1, 9) for _ in board.moves]
        # As in a real search, children tie, and the numbers are untidy in every other tree.
        counts, digits = (
            dice.choices([0, 0, 1, 1, 2, 3, 4, 5, 8, 20], k=len(shares)),
            6 if n % 2 else 2,
        )
        counts[0] += not any(counts)
        for move, share, visits in zip(board.moves, shares, counts, strict=True):
            child = GuidedNode(board.play(*move), move, round(share / sum(shares), digits))
            # A child that ends the game has the same result at every visit.
            total = dice.choice([-visits, 0, visits, *[dice.uniform(-visits, visits)] * 7])
            child.visits, child.total = visits, round(total, digits)
            root.children.append(child)
        root.visits, root.total = (
            1 + sum(counts),
            round(sum(child.total for child in root.children), digits),
        )
        roots += [root] if len(counts) > 1 else []
    return roots


def _why_promise(parent: GuidedNode, child: GuidedNode) -> str:
    average = child.total / (child.visits or 1) * (1 if parent.board.turn == ONE else -1) + 0
    bonus, mover = guided_promise(parent, child) - average, MARKS[parent.board.turn]
    return f"For {mover} the average counts as {average:.3g}, and the bonus is {bonus:.3g}."


def _guided_promise_answer():
    def my_promise(parent, child):
        average = 0
        if child.visits > 0:
            average = child.total / child.visits
        if parent.board.turn == TWO:
            average = -average
        return average + bonus(child.hunch, parent.visits, child.visits)


GUIDED_PROMISE = FunctionExercise(
    name="guided_promise",
    lesson="16",
    parameters=("parent", "child"),
    cases=lambda: [(root, child) for root in _roots() for child in root.children],
    right=lambda parent, child: [About(guided_promise(parent, child), _SLACK)],
    why=_why_promise,
    mistakes=wrong_sides(guided_promise, _SLACK),
    originals=[guided_promise],
    hints=[
        "Start with `average = 0`. Only if `child.visits > 0`, divide the total by the visits.",
        "If `parent.board.turn` is TWO, negate the average.",
        "Then add `bonus(child.hunch, parent.visits, child.visits)`, whoever is choosing.",
    ],
    answer=_guided_promise_answer,
    reasoning="At first only the hunches differ. As the visits grow, the averages take over.",
)

WHO_TEACHES = Question(
    name="who_teaches",
    text="The network's weights are random, and the search asks it about every new board. So how "
    "can the search know anything that the network does not?",
    choices={
        "It asks minimax": "Minimax's values are in the figure only for us to compare with.",
        "It plays random games to the end": "That was lesson 11. This search has no playouts.",
        "Some of its boards are finished games": "Those get their true `score`, from the rules. "
        "All that it will ever learn starts there, and creeps up the tree as in lesson 13.",
    },
    right=2,
)


def _hunch_targets_answer():
    def my_hunch_targets(root):
        visits = 0
        for child in root.children:
            visits += child.visits
        targets = {}
        for child in root.children:
            targets[child.move] = child.visits / visits
        return targets


HUNCH_TARGETS = FunctionExercise(
    name="hunch_targets",
    lesson="16",
    parameters=("root",),
    cases=lambda: [(root,) for root in _roots()],
    right=lambda root: [{move: About(n, _SLACK) for move, n in hunch_targets(root).items()}],
    why=lambda root: f"The children have {root.visits - 1} visits in all, one fewer than the root.",
    originals=[hunch_targets],
    hints=[
        "Use two loops over `root.children`. The first adds up their visits.",
        "Start with `targets = {}`. The second loop sets `targets[child.move]` for each child.",
    ],
    answer=_hunch_targets_answer,
    reasoning="A move with no visits gets the target 0, which teaches the network as much.",
)
