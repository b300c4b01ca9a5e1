"""Lesson 11."""

from dataclasses import dataclass
from functools import partial
from math import inf, log, sqrt
from numbers import Real
from random import Random
from typing import Any

from ..._guard.guard import run_guarded
from ..._guard.problems import short_repr
from ...board import Board
from ...montecarlo import CURIOSITY, Node, back_up, expand, most_visited, promise, select
from ...search import mirror_images
from ...solver.position import check_reachable
from ...tokens import ONE
from ...trees import average_of, children, value_of
from ..definitions import Behaviour, Complaint, FunctionExercise, Mistake, Question, ValueExercise
from ..growing import Phase

_SHOWN = Board("OX./.X./...")  # the lesson's own misleading board
_GAMES, _SLACK = 900, 0.2  # six standard errors: a right answer fails under once in 10**8 checks
_OPEN_GAMES = "XOX/OOX/...", "XOX/OOX/X..", "XX./.X./OO.", "OO./X../X.X", "X../.../..."


@dataclass(frozen=True, eq=False)
class _About:
    """Equal to any number that is near enough."""

    value: float

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Real) and abs(float(other) - self.value) <= _SLACK

    def __repr__(self) -> str:
        return f"about {self.value:.2f}"


def _gives_totals(did: Behaviour) -> bool:
    return all(t.got / t.case[1] == _About(float(average_of(t.board))) for t in did.trials)


def _looks_like_one_game(did: Behaviour) -> bool:
    return all(abs(t.got) in (0, 1, 1 / t.case[1]) for t in did.trials)


def _answers_again(did: Behaviour) -> set[Any]:
    """Games from here average a third. Single games vary, and the average always rounds to 0."""
    return {run_guarded(did.function, Board("XOX/OOX/..."), 600).result for _ in range(25)}


AVERAGE_SCORE = FunctionExercise(
    name="average_score",
    parameters=("board", "games"),
    cases=lambda: [
        *((Board(text), _GAMES) for text in _OPEN_GAMES),
        (Board("XOX/XOO/.XO"), 2),  # X has to win, so a game too many or too few shows
    ],
    right=lambda board, games: [_About(float(average_of(board)))],
    why=lambda board, games: (
        "That is where the average of many random games settles."
        if games == _GAMES
        else "X wins every game from here."
    ),
    originals=[average_of],
    mistakes=[
        Mistake(
            "the total",
            "it returns the total. Divide that by the number of games.",
            _gives_totals,
        ),
        Mistake(
            "one game",
            "it gives the score of a single game. Call `random_game` afresh each time round the "
            "loop, and return only after the loop.",
            lambda did: _looks_like_one_game(did) and len(_answers_again(did)) > 1,
        ),
        Mistake(
            "a whole number",
            "it rounds to a whole number. Divide with `/`, and not with `//`.",
            lambda did: (
                _looks_like_one_game(did)
                and len({t.got for t in did.trials}) > 1
                and _answers_again(did) == {0}
            ),
        ),
        Mistake(
            "one game out",
            "it is one game out. `range(games)` gives just that many, and `range(1, games)` one "
            "fewer.",
            lambda did: [t.got for t in did.wrong] in ([0.5], [1.5]) and did.wrong[0].case[1] == 2,
        ),
    ],
    hints=[
        "`for _ in range(games):` repeats its body that many times.",
        "Add `random_game(board)` to a total each time, and divide by `games` at the end.",
    ],
    answer="""
        def average_score(board, games):
            total = 0
            for _ in range(games):
                total += random_game(board)
            return total / games
    """,
    reasoning="A board never changes, so every game starts from the same position.",
)

WHAT_AVERAGES_MEAN = Question(
    name="what_averages_mean",
    text="The centre's average settles at +0.5. Yet minimax says that the centre is worth 0, a "
    "draw. Why do they differ?",
    choices={
        "We have not played enough games": "More games only bring the average closer to its "
        "dotted line, which is at +0.5.",
        "The average is for two players who are not trying": "Minimax expects the best reply. A "
        "playout expects any reply, good or bad, with the same chance.",
        "The average is for a careful X against a random O": "Look at `random_game` again. Who "
        "chooses X's later moves?",
    },
    right=1,
)


def _judge_misleading(answer: Any) -> Complaint | None:
    if not isinstance(answer, Board) or Board(answer.grid) != answer or len(answer.squares) != 9:
        return Complaint('Give a 3×3 board, such as `Board("XO./.../...")`.')
    try:
        check_reachable(answer)
    except ValueError as why:
        return Complaint(str(why), answer)
    if answer.is_over:
        return Complaint("That game is over, so there is no move to get wrong.", answer)
    if answer in mirror_images(_SHOWN):
        return Complaint("That one works, but the lesson shows it. Find another.", answer)
    best = (max if answer.turn == ONE else min)(map(average_of, children(answer)))
    if any(average_of(c) == best and value_of(c) != value_of(answer) for c in children(answer)):
        return None
    return Complaint("Here the move with the best average is a best move for minimax too.", answer)


MISLEADING_BOARD = ValueExercise(
    name="misleading_board",
    judge=_judge_misleading,
    praise="No number of random games would mend that choice.",
    hints=[
        "Let the computer look: `for position in unfinished_positions():`.",
        "Play `by_average(position)`, and compare the `value` of the new board with the old one's.",
        "When the two values differ, set `my_board = position`, and `break`.",
    ],
    answer="""
        for position in unfinished_positions():
            i, j = by_average(position)
            if value(position.play(i, j)) != value(position):
                my_board = position
                break
    """,
    reasoning="A best move keeps the value as it was. Any move that changes it is a mistake.",
)


def _exercise(name: str, phase: Phase, **words: Any) -> ValueExercise:
    praise = "Right on every tree tried."
    return ValueExercise(
        name=name,
        judge=phase.judge,
        sample=phase.cases,
        originals=[phase.model],
        praise=praise,
        **words,
    )


def _tally(node: Node) -> str:
    return f"total {node.total} and visits {node.visits}"


def _bonus(parent: Node, child: Node) -> float:
    return CURIOSITY * sqrt(log(parent.visits) / child.visits)


def _average(parent: Node, child: Node) -> float:
    return promise(parent, child) - _bonus(parent, child)


_SIDE = "it takes the wrong side. Totals are for X, so flip the average just when O is choosing."

PROMISE = _exercise(
    "promise",
    Phase(
        promise,
        ("parent", "child"),
        lambda root: (root, most_visited(root)) if root.children else None,
        lambda parent, child: f"`parent.visits` is {parent.visits}; the child has {_tally(child)}",
        lambda got, *_: (
            f"{round(float(got), 3) + 0:g}" if isinstance(got, Real) else short_repr(got)
        ),
        [
            ("wrong side", _SIDE, lambda p, c: c.total / c.visits + _bonus(p, c)),
            ("wrong side", _SIDE, lambda p, c: _bonus(p, c) - _average(p, c)),
            (
                "bonus flipped",
                "it flips the bonus too. Both players are curious, so the bonus is always added.",
                lambda p, c: _average(p, c) + _bonus(p, c) * (1 if p.board.turn == ONE else -1),
            ),
            ("no bonus", "it leaves out the bonus, so an unlucky move is never retried.", _average),
        ],
    ),
    hints=[
        "The average for X is `child.total / child.visits`.",
        "It is the player at the parent who chooses. If `parent.board.turn` is TWO, negate it.",
        "Then add `bonus(parent.visits, child.visits)`, whoever is choosing.",
    ],
    answer="""
        def my_promise(parent, child):
            average = child.total / child.visits
            if parent.board.turn == TWO:
                average = -average
            return average + bonus(parent.visits, child.visits)
    """,
    reasoning="With the average flipped for O, both players want the highest promise.",
)


def _descend(root: Node, levels: float = inf, heeds_untried: bool = True) -> list[Node]:
    path = [root]
    while path[-1].children and len(path) <= levels and not (heeds_untried and path[-1].untried):
        path.append(max(path[-1].children, key=partial(promise, path[-1])))
    return path


def _path_in_words(path: Any, root: Node) -> str:
    if not isinstance(path, list | tuple) or not all(isinstance(node, Node) for node in path):
        return f"`{short_repr(path)}`, which is not a list of nodes"
    return f"the path [{', '.join(str(node.move or 'root') for node in path)}]"


def _has_no_tie(root: Node) -> bool:
    """Of two children with equal promise either will do, so such a tree is no test."""
    promises = [sorted(promise(n, child) for child in n.children) for n in select(root)[:-1]]
    return all(len(each) == 1 or each[-1] != each[-2] for each in promises)


SELECT = _exercise(
    "select",
    Phase(
        select,
        ("root",),
        lambda root: (root,) if _has_no_tie(root) else None,
        lambda root: f"the root has visits {root.visits} and untried moves {root.untried}",
        _path_in_words,
        [
            (
                "passes untried moves",
                "it walks on past a node that has an untried move, so that move is never tried. "
                "To go on, a node needs both: some children, and no untried move.",
                partial(_descend, heeds_untried=False),
            ),
            ("one step", "it takes one step at most. Use `while`.", partial(_descend, levels=1)),
            ("no root", "the path has to start with the root.", lambda root: select(root)[1:]),
        ],
    ),
    hints=[
        "An empty list counts as false, so go on `while node.children and not node.untried:`.",
        "Inside the `while`, move down with `node = most_promising(node)`.",
        "Then add the new `node` to `path`. Return `path` after the loop.",
    ],
    answer="""
        def my_select(root):
            node = root
            path = [root]
            while node.children and not node.untried:
                node = most_promising(node)
                path.append(node)
            return path
    """,
    reasoning="Every move gets one game before any gets a second. So `promise` never meets a "
    "child with no visits, for which it would divide by zero.",
)


def _growth_in_words(child: Any, node: Node, dice: Random) -> str:
    if not isinstance(child, Node):
        return f"it returns `{short_repr(child)}`, which is not a node"
    moves = [*node.untried, *(getattr(each, "move", None) for each in node.children)]
    if child not in node.children:
        return "the node that it returns is not among `node.children`"
    if child.move is None:
        return "the child has no `move`, which `Node` takes after the board"
    if child.move not in node.board.moves or child.board != node.board.play(*child.move):
        return "the child's board is not the one that its move leads to"
    if sorted(moves, key=str) != sorted(node.board.moves, key=str) or child.visits:
        return "`node.untried` should lose one move, and `node.children` gain its new node"
    return "one untried move becomes a new child, which is returned"


EXPAND = _exercise(
    "expand",
    Phase(
        expand,
        ("node", "dice"),
        lambda root: (root, Random(0)) if root.untried else None,
        lambda node, dice: f"the node's untried moves are {node.untried}",
        _growth_in_words,
    ),
    hints=[
        "Pick with `move = dice.choice(node.untried)`, and then `node.untried.remove(move)`.",
        "With `i, j = move`, the child is `Node(node.board.play(i, j), move)`.",
        "Append the child to `node.children`, and return it.",
    ],
    answer="""
        def my_expand(node, dice):
            move = dice.choice(node.untried)
            node.untried.remove(move)
            i, j = move
            child = Node(node.board.play(i, j), move)
            node.children.append(child)
            return child
    """,
    reasoning="Each move is either untried or has a child, and never both.",
)


def _for_the_mover(path: list[Node], result: int, sign: int) -> None:
    for node in path:
        back_up([node], sign * result if node.board.turn == ONE else -sign * result)


_ONE_SIDE = "it credits some nodes to the wrong side. Here every total is for X."

COUNT_THE_GAME = _exercise(
    "count_the_game",
    Phase(
        back_up,
        ("path", "result"),
        lambda root: (select(root), (1, -1, 0)[root.visits % 3]),
        lambda path, result: f"`result` is {result}; the path has {'; '.join(map(_tally, path))}",
        lambda _, path, result: "; ".join(map(_tally, path)),
        [
            ("wrong side", _ONE_SIDE, partial(_for_the_mover, sign=1)),
            ("wrong side", _ONE_SIDE, partial(_for_the_mover, sign=-1)),
            (
                "last node left out",
                "it skips the last node. With no visits, that node's promise would divide by zero.",
                lambda path, result: back_up(path[:-1], result),
            ),
            (
                "last node only",
                "only the last node hears of the game. It went through all the others too.",
                lambda path, result: back_up(path[-1:], result),
            ),
        ],
    ),
    hints=[
        "Loop over the nodes in `path`. There is nothing to return.",
        "`node.visits += 1` changes the node itself. Do the like for its total.",
    ],
    answer="""
        def my_back_up(path, result):
            for node in path:
                node.visits += 1
                node.total += result
    """,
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
