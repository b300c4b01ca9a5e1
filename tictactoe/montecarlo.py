"""Monte Carlo tree search: judge moves by random games, and spend most games on the best moves."""

from collections.abc import Callable
from functools import partial
from math import inf, log, sqrt
from random import Random

from ._any_game import check_game
from ._arguments import check_count
from ._words import signed
from .board import Board
from .players import Decision
from .solver.clock import Clock, Progress
from .solver.playouts import random_game
from .tokens import ONE, Square
from .trees import legal_moves

CURIOSITY = 1.4  # how much it counts that a move has hardly been tried

_SPARE_DICE = Random()  # so that a playout leaves Python's own `random` alone


def playout(board: Board, dice: Random = _SPARE_DICE) -> int:
    """Finish the game with random moves, and give its score for X.

    >>> playout(Board("XOX/OOX/XX."), Random(1))
    0
    """
    check_game(board)
    _moves, result = random_game(board, dice)  # the lesson's loop, made quick in solver/playouts.py
    return result


class Node:
    """A board in the tree, with what the random games through it have shown."""

    def __init__(self, board: Board, move: Square | None = None) -> None:
        self.board, self.move = board, move  # the move that led here
        self.visits = 0  # how many games
        self.total: float = 0  # the sum of their scores, for X
        self.children: list[Node] = []
        self.untried = list(legal_moves(board))  # the moves that have no child yet

    def __repr__(self) -> str:
        return f"<Node after {self.move}: visits {self.visits}, total {self.total}>"


def promise(parent: Node, child: Node) -> float:
    """The child's average for the player who is choosing, plus a bonus if it is little tried."""
    average = child.total / child.visits
    if parent.board.turn != ONE:
        average = -average
    return average + CURIOSITY * sqrt(log(parent.visits) / child.visits)


def most_promising(parent: Node) -> Node:
    """The child with the highest `promise`. What all of them share is worked out only once."""
    sign = 1 if parent.board.turn == ONE else -1
    log_visits = log(parent.visits)
    choice, best = parent, -inf
    for child in parent.children:
        visits = child.visits
        value = sign * child.total / visits + CURIOSITY * sqrt(log_visits / visits)
        if value > best:
            choice, best = child, value
    return choice


def select(root: Node, promise: Callable[[Node, Node], float] | None = None) -> list[Node]:
    """The path down through the most promising children, to an untried move or the game's end.

    Another search can judge the children by a `promise` of its own.
    """
    node, path = root, [root]
    while node.children and not node.untried:
        node = max(node.children, key=partial(promise, node)) if promise else most_promising(node)
        path.append(node)
    return path


def expand(node: Node, dice: Random) -> Node:
    """Give the node a new child, for one of its untried moves."""
    move = dice.choice(node.untried)
    node.untried.remove(move)
    child = Node(node.board.play(*move), move)
    node.children.append(child)
    return child


def back_up(path: list[Node], result: float) -> None:
    """Count the game in every node that it went through."""
    for node in path:
        node.visits += 1
        node.total += result


def grow(root: Node, dice: Random) -> None:
    """One simulation: select, expand, simulate and back up."""
    path = select(root)
    if path[-1].untried:
        path.append(expand(path[-1], dice))
    _moves, result = random_game(path[-1].board, dice)
    back_up(path, result)


def most_visited(root: Node) -> Node:
    """The child to play. Of those with equal visits, it is the one with the best average."""

    def rank(child: Node) -> tuple[int, float]:
        return child.visits, promise(root, child)  # the second number only breaks a tie

    return max(root.children, key=rank)


class MonteCarloPlayer:
    """Grows a new tree for each move, with dice of its own."""

    reports_progress = True  # so `play` gives `decide` something to tell

    def __init__(self, simulations: int, seed: int | None) -> None:
        self.simulations, self.dice = check_count("simulations", simulations), Random(seed)
        self.name = f"MCTS {simulations:,}"

    def __call__(self, board: Board) -> Square | None:
        return self.decide(board).move

    def decide(self, board: Board, progress: Progress | None = None) -> Decision:
        """The move and its reason, with the number of games that each move was given."""
        check_game(board)
        if board.is_over:
            return Decision(None, "The game is over.")
        root = Node(board)
        clock = Clock(inf, progress)  # it sets no limit, and only reports how far we have got
        for _ in range(self.simulations):
            grow(root, self.dice)
            if progress:
                clock.tick()
        best = most_visited(root)
        reason = (
            f"It gave this move {best.visits:,} of its {root.visits:,} random games. "
            f"Their average score for X was {signed(best.total / best.visits, '.2f')}."
        )
        visits = {child.move: child.visits for child in root.children if child.move}
        return Decision(best.move, reason, visits=visits)

    def __repr__(self) -> str:
        return f"<a player that runs {self.simulations:,} simulations a move>"


def mcts_player(simulations: int = 1000, seed: int | None = None) -> MonteCarloPlayer:
    """A player that knows only the rules. The same seed gives the same series of moves.

    >>> mcts_player(seed=1)(Board("XX./.O./..."))
    (0, 2)
    """
    return MonteCarloPlayer(simulations, seed)
