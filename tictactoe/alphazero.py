"""AlphaZero in miniature: a network guides lesson 11's search, and the search teaches it."""

from collections.abc import Callable
from math import sqrt
from random import Random
from typing import TYPE_CHECKING, Any, Self

from ._arguments import check_count
from ._progress import counted
from ._standard_boards import standard
from ._training_checks import check_same_game
from .board import Board
from .montecarlo import Node, back_up, select
from .players import Decision
from .search import score
from .tokens import ONE, Square

if TYPE_CHECKING:
    from .network import Network

CURIOSITY = 1.5  # how much a hunch counts
EXPLORE = 0.75  # the share of its practice moves that are random
ROUND = 10  # games between one spell of learning and the next
STEPS = 250  # of the network's training, in each spell


class GuidedNode(Node):
    """It gets all of its children at once, each with the network's hunch for its move."""

    children: list["GuidedNode"]  # type: ignore[assignment]

    def __init__(self, board: Board, move: Square | None = None, hunch: float = 1) -> None:
        super().__init__(board, move)
        self.hunch, self.untried = hunch, []

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, hunch {self.hunch:.3g}>"


def guided_promise(parent: GuidedNode, child: GuidedNode) -> float:
    """The child's average for the player who is choosing, plus a bonus that follows the hunch."""
    average = child.total / child.visits if child.visits else 0
    if parent.board.turn != ONE:
        average = -average
    return average + CURIOSITY * child.hunch * sqrt(parent.visits) / (1 + child.visits)


def guided_search(
    board: Board,
    network: "Network",
    promise: Callable[[Any, Any], float] = guided_promise,
    simulations: int = 30,
) -> GuidedNode:
    """The root of a tree that was grown with no playouts: the network judges each new board."""
    check_same_game(board, Board())
    root = GuidedNode(board)
    for _ in range(1 + check_count("simulations", simulations)):  # the first only opens the root
        path = select(root, promise)
        leaf = path[-1]
        if leaf.board.is_over:
            back_up(path, score(leaf.board))
        else:
            for move, hunch in network.hunches(leaf.board).items():
                leaf.children.append(GuidedNode(leaf.board.play(*move), move, hunch))
            back_up(path, network.guess(leaf.board))
    return root


def best_child(root: GuidedNode) -> GuidedNode:
    """The most visited child, or the first of several."""
    return max(root.children, key=lambda child: child.visits)


def hunch_targets(root: GuidedNode) -> dict[Square, float]:
    """Each move's share of the visits."""
    visits = sum(child.visits for child in root.children)
    return {child.move: child.visits / visits for child in root.children if child.move}


class AlphaZero:
    """It plays the most visited move. No dice are thrown, except in practice."""

    name = "the little AlphaZero"

    def __init__(self, network: "Network", simulations: int, seed: int | None) -> None:
        self.network, self.simulations = network, check_count("simulations", simulations)
        self.dice, self.games = Random(seed), 0
        self.values: dict[Board, float] = {}  # the latest targets, for each board that it has met
        self.hunches: dict[Board, dict[Square, float]] = {}
        self._roots: dict[Board, GuidedNode] = {}  # a search only changes when the network does

    def search(self, board: Board) -> GuidedNode:
        return guided_search(board, self.network, simulations=self.simulations)

    def __call__(self, board: Board) -> Square | None:
        return self.decide(board).move

    def decide(self, board: Board) -> Decision:
        root = self.search(board)
        if board.is_over:
            return Decision(None, "The game is over.")
        best = best_child(root)
        reason = (
            f"Its network's hunch for this move was {best.hunch:.0%}, and its search gave it "
            f"{best.visits:,} of {self.simulations:,} visits."
        )
        return Decision(best.move, reason)

    def practise(self) -> None:
        """One game against itself. After each round of them, the network learns."""
        board = Board()
        while not board.is_over:
            board = standard(board)  # mirror images share their targets
            if board not in self._roots:
                self._roots[board] = self.search(board)
            root = self._roots[board]
            best = best_child(root)
            self.values[board], self.hunches[board] = best.total / best.visits, hunch_targets(root)
            child = self.dice.choice(root.children) if self.dice.random() < EXPLORE else best
            board = child.board
        self.games += 1
        if self.games % ROUND == 0:
            self._roots.clear()
            self.network.train(self.values, self.hunches, STEPS)

    def train(self, games: int) -> Self:
        """Practise some more. If it is interrupted, it keeps what it has learned."""
        for _ in counted(check_count("games", games, least=0), "Game"):
            self.practise()
        return self

    def __repr__(self) -> str:
        return f"<a little AlphaZero, after {self.games:,} games of practice>"


def alphazero_player(games: int = 300, simulations: int = 30, seed: int | None = 0) -> AlphaZero:
    """A player for 3×3 that is given only the rules, and trained on games against itself.

    >>> alphazero_player(games=0)(Board("XX./OO./..."))
    (0, 2)
    """
    from .network import Network  # late, so that the checker can use the search without NumPy

    return AlphaZero(Network(seed), simulations, seed).train(games)
