"""Lesson 11."""

from collections.abc import Sequence
from functools import cache, partial
from math import inf
from random import Random
from typing import Any

from ..._guard.problems import short_repr
from ...analysis import unfinished_positions
from ...board import Board
from ...montecarlo import Node, back_up, expand, grow, promise, select
from ...search import mirror_images, score
from ...tokens import MARKS, ONE, TWO
from ...trees import average_of, value_of
from ..cases import unless_in_play
from ..definitions import (
    FROM_THE_LESSON,
    About,
    Case,
    Complaint,
    FunctionExercise,
    Mistake,
    Question,
    ValueExercise,
)
from ..explaining.mistakes.promises import wrong_sides
from ..judging.arguments import contents, copied

bonus = by_average = dice = most_promising = value = FROM_THE_LESSON

_SHOWN = Board("OX./.X./...")  # the lesson's own misleading board
_GAMES, _SLACK = 900, 0.2  # six standard errors: a right answer fails under once in 10**8 checks
_X_MUST_WIN = Board("XOX/XOO/.XO")
_ROOTS = "XOX/OOX/...", "XOX/O.X/...", "XO./.X./..O", "OX./.X./...", "OO./X../X.X"
_OPEN_GAMES = "XOX/OOX/...", "XOX/OOX/X..", "XX./.X./OO.", "OO./X../X.X", "X../.../..."


def _averages(board: Board, games: int) -> Sequence[object]:
    """A few games have only a few possible averages, so a wrong number of games shows."""
    if games == _GAMES:
        return [About(float(average_of(board)), _SLACK)]
    return [1] if board == _X_MUST_WIN else [total / games for total in range(-games, games + 1)]


def _why_average(board: Board, games: int) -> str:
    if games == _GAMES:
        return "That is where the average of many random games settles."
    return "X wins every game from here." if board == _X_MUST_WIN else "A score is 1, 0 or −1."


def _average_score_answer():
    def random_game(board):
        while not board.is_over:
            i, j = dice.choice(board.moves)
            board = board.play(i, j)
        return score(board)

    def average_score(board, games):
        total = 0
        for _ in range(games):
            total += random_game(board)
        return total / games


AVERAGE_SCORE = FunctionExercise(
    name="average_score",
    lesson="11",
    parameters=("board", "games"),
    cases=lambda: [
        *((_X_MUST_WIN, games) for games in (2, 1, 3, 7)),
        *((Board(text), games) for games in (1, 2, _GAMES) for text in _OPEN_GAMES),
        (_X_MUST_WIN.play(2, 0), _GAMES),  # a simulation can begin where the game is over
    ],
    right=_averages,
    step_cost=4.8,
    why=_why_average,
    hints=[
        "`random_game` goes on `while not board.is_over:`, and then returns `score(board)`.",
        "In the loop, pick a move: `i, j = dice.choice(board.moves)`.",
        "Then play it, and keep the new board: `board = board.play(i, j)`.",
    ],
    answer=_average_score_answer,
    reasoning="A board never changes, so every game starts from the same position.",
)

WHAT_AVERAGES_MEAN = Question(
    name="what_averages_mean",
    text="The centre's average settles at +0.5. Yet minimax says that the centre is worth 0, a "
    "draw. Why do they differ?",
    choices={
        "We have not played enough games": "More games only bring the average closer to +0.5.",
        "The average is for two players who are not trying": "Minimax expects the best reply. A "
        "playout expects any reply, good or bad, with the same chance.",
        "The average is for a careful X against a random O": "Look at `random_game` again. Who "
        "chooses X's later moves?",
    },
    right=1,
)


def _judge_misleading(answer: Any) -> Complaint | None:
    if not isinstance(answer, Board):
        return Complaint('Give a 3×3 board, such as `Board("XO./.../...")`.')
    if complaint := unless_in_play(answer):
        return complaint
    if answer in mirror_images(_SHOWN):
        return Complaint("The lesson shows that one, or its mirror image. Find another.", answer)
    best = max if answer.turn == ONE else min  # each takes the first of equals, as by_average does
    move = best(answer.moves, key=lambda move: average_of(answer.play(*move)))
    if value_of(answer.play(*move)) != value_of(answer):
        return None
    return Complaint(f"Here `by_average` plays {move}, and so might minimax.", answer)


def _misleading_board_answer():
    for position in unfinished_positions():
        i, j = by_average(position)
        if value(position.play(i, j)) != value(position):
            my_board = position
            break


MISLEADING_BOARD = ValueExercise(
    name="misleading_board",
    lesson="11",
    optional=True,
    judge=_judge_misleading,
    praise="No number of random games would mend that choice.",
    hints=[
        "Let the computer look: `for position in unfinished_positions():`.",
        "Play `by_average(position)`, and compare the `value` of the new board with the old one's.",
        "When the two values differ, set `my_board = position`, and `break`.",
    ],
    answer=_misleading_board_answer,
    reasoning="A best move keeps the value as it was. Any move that changes it is a mistake.",
)


@cache
def _trees() -> list[Node]:
    """Real trees at many ages, the youngest first."""
    growing = [(Node(Board(text)), Random(11)) for text in _ROOTS]
    trees: list[Node] = []
    for age in range(49):
        for root, dice in growing:
            if age < 9 or age % 4 == 0:
                trees += copied((root,))
            grow(root, dice)
    return trees


def _nodes() -> list[Node]:
    """Roots, and the nodes below them that a simulation is about to pass through."""
    return sorted((node for root in _trees() for node in select(root)), key=lambda n: n.visits)


def _tally(node: Node) -> str:
    """As numbers, so that 1.0 is as good as 1."""
    counts = node.visits, node.total
    visits, total = (About(n) if isinstance(n, int | float) else repr(n) for n in counts)
    return f"visits {visits} and total {total}"


def _why_promise(parent: Node, child: Node) -> str:
    average = child.total / child.visits * (1 if parent.board.turn == ONE else -1) + 0
    bonus = promise(parent, child) - average
    mover = MARKS[parent.board.turn]
    return f"For {mover} the average is {average:.3g}, and the bonus is {bonus:.3g}."


def _promise_answer():
    def my_promise(parent, child):
        average = child.total / child.visits
        if parent.board.turn == TWO:
            average = -average
        return average + bonus(parent.visits, child.visits)


PROMISE = FunctionExercise(
    name="promise",
    lesson="11",
    parameters=("parent", "child"),
    cases=lambda: [(node, child) for node in _nodes() for child in node.children[:2]],
    right=lambda parent, child: [About(promise(parent, child), 0.00051)],  # it may round
    why=_why_promise,
    mistakes=wrong_sides(promise, 0.00051),
    originals=[promise],
    hints=[
        "The average for X is `child.total / child.visits`.",
        "It is the player at the parent who chooses. If `parent.board.turn` is TWO, negate it.",
        "Then add `bonus(parent.visits, child.visits)`, whoever is choosing.",
    ],
    answer=_promise_answer,
    reasoning="With the average flipped for O, both players want the highest promise.",
)


def _path_in_words(path: Any) -> str:
    if not isinstance(path, list | tuple) or not all(isinstance(node, Node) for node in path):
        return f"it returned `{short_repr(path)}`, which is not a list of nodes"
    return f"the path was [{', '.join(str(node.move or 'top') for node in path)}]"


def _has_no_tie(root: Node) -> bool:
    """Of two children with equal promise either will do, so such a tree is no test."""
    promises = [sorted(promise(n, child) for child in n.children) for n in select(root)[:-1]]
    return all(len(each) == 1 or each[-1] - each[-2] > 1e-9 for each in promises)


def _select_answer():
    def my_select(root):
        node = root
        path = [root]
        while node.children and not node.untried:
            node = most_promising(node)
            path.append(node)
        return path


SELECT = FunctionExercise(
    name="select",
    lesson="11",
    parameters=("root",),
    cases=lambda: [(root,) for root in _trees() if _has_no_tie(root)],
    effect=lambda path, after, before: _path_in_words(path),
    right=lambda root: [_path_in_words(select(root))],
    why=lambda root: "It ends at the first node that has an untried move, or no children.",
    originals=[select],
    hints=[
        "Start with `node = root`, and a `path` that holds only that. Stop at a node with an "
        "untried "
        "move, or at a finished game, which has no children.",
        "An empty list counts as false, so go on `while node.children and not node.untried:`.",
        "Inside the `while`, move down with `node = most_promising(node)`.",
        "Then add the new `node` to `path`. Return `path` after the loop.",
    ],
    answer=_select_answer,
    reasoning="Every move gets one game before any gets a second. So `promise` never meets a "
    "child with no visits, for which it would divide by zero.",
)


_GROWN = "one untried move becomes a new child, which is returned"


def _growth_in_words(child: Any, after: Case, before: Case) -> str:
    node, (wanted,) = after[0], copied(before[:1])
    if not isinstance(child, Node):
        return f"it returned `{short_repr(child)}`, which is not a node"
    if child not in node.children:
        return "the node that it returned is not among `node.children`"
    if child.move not in wanted.untried:
        return f"the child's `move` was `{short_repr(child.move)}`, which is not an untried move"
    if not child.move or child.board != node.board.play(*child.move):
        return "the child's board was not the one that its move leads to"
    if child.move in node.untried:
        return f"the child's move, {child.move}, was still in `node.untried`"
    wanted.untried.remove(child.move)
    wanted.children.append(Node(child.board, child.move))
    if contents(node) == contents(wanted):
        return _GROWN
    untried, count = short_repr(node.untried), len(node.children)
    return f"it left the node with {_tally(node)}, untried {untried}, and {count} in `children`"


def _expand_answer():
    def my_expand(node, dice):
        move = dice.choice(node.untried)
        node.untried.remove(move)
        i, j = move
        child = Node(node.board.play(i, j), move)
        node.children.append(child)
        return child


EXPAND = FunctionExercise(
    name="expand",
    lesson="11",
    parameters=("node", "dice"),
    changes=["node", "dice"],
    cases=lambda: [(node, Random(n)) for n, node in enumerate(_nodes()) if node.untried],
    effect=_growth_in_words,
    right=lambda node, dice: [_GROWN],
    why=lambda node, dice: "Nothing else changes.",
    originals=[expand],
    hints=[
        "Two of the node's lists change: one loses a move, and the other gains a child. The "
        "child's "
        "board is the one after that move.",
        "Pick with `move = dice.choice(node.untried)`, and then `node.untried.remove(move)`.",
        "With `i, j = move`, the child is `Node(node.board.play(i, j), move)`.",
        "Append the child to `node.children`, and return it.",
    ],
    answer=_expand_answer,
    reasoning="Each move is either untried or has a child, and never both.",
)


def _paths() -> list[Case]:
    """As a simulation has them, with the node that it has just added at the end."""
    paths = [select(root) for root in copied(tuple(_trees()))]
    for path in paths:
        path += [expand(path[-1], Random(0))] if path[-1].untried else []
    return [(path, (1, -1, 0)[n % 3]) for n, path in enumerate(paths)]


def _counts_in_words(result: object, after: Case, before: Case) -> str:
    def all_else(path: list[Node]) -> list[object]:
        off_it = [contents(child) for node in path for child in node.children if child not in path]
        return [off_it, [(node.board, node.untried, len(node.children)) for node in path]]

    also = "" if all_else(after[0]) == all_else(before[0]) else ", and other things had changed"
    return f"the path ended up with {'; '.join(map(_tally, after[0]))}{also}"


def _counted(path: list[Node], result: int, sign: int = 0, spared: int = 0) -> str:
    """With a `sign`, O's nodes or X's get the opposite result. The last few may be `spared`."""
    (after,) = copied((path,))
    for node in after[: len(after) - spared]:
        back_up([node], result * ((sign if node.board.turn == ONE else -sign) or 1))
    return _counts_in_words(None, (after,), (path,))


def _count_the_game_answer():
    def my_back_up(path, result):
        for node in path:
            node.visits += 1
            node.total += result


COUNT_THE_GAME = FunctionExercise(
    name="count_the_game",
    lesson="11",
    parameters=("path", "result"),
    changes=["path"],
    cases=_paths,
    effect=_counts_in_words,
    right=lambda path, result: [_counted(path, result)],
    why=lambda path, result: "Each node gains one visit, and `result` is added to its total.",
    originals=[back_up],
    mistakes=[
        Mistake.like(
            "wrong side",
            "it credits some nodes to the wrong side. Here every total is for X.",
            *(partial(_counted, sign=sign) for sign in (1, -1)),
        ),
        Mistake.like(
            "last node left out",
            "it skips the last node. With no visits, that node's promise would divide by zero.",
            partial(_counted, spared=1),
        ),
    ],
    hints=[
        "Loop over the nodes in `path`. There is nothing to return.",
        "`node.visits += 1` changes the node itself. Do the like for its total.",
    ],
    answer=_count_the_game_answer,
    reasoning="No sign is flipped here. Totals stay X's, and `promise` turns them round for O.",
)

WHICH_TO_PLAY = Question(
    name="which_to_play",
    text="Time is up, and X has to move. The centre has had 900 games, with an average of +0.5. A "
    "corner has had 4, with an average of 0, and now has the higher promise. Which should X "
    "play?",
    choices={
        "The corner, for its higher promise": "Most of that promise is its bonus. That is a reason "
        "to try it in another simulation, and no reason to bet the real game on it.",
        "The centre, for its many games": "A move only collects games by doing well again and "
        "again. Promise chooses what to study, and visits choose what to play.",
        "Either, at random": "The random games were there to find something out. Which move do "
        "we have good evidence for?",
    },
    right=1,
)
