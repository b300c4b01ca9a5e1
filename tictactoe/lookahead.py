"""Search that cannot see the end: look a few moves ahead, and guess who is winning there."""

from collections.abc import Callable
from math import inf
from numbers import Real

from ._arguments import check_board, check_count
from ._words import signed
from .board import Board
from .players import Decision, name_of
from .search import score
from .solver.clock import Clock, Progress
from .tokens import MARKS, ONE, TWO, Square

Evaluation = Callable[[Board], float]

SURE_WIN = 1_000_000  # more than any guess


def open_lines(board: Board) -> int:
    """A guess for X. A line that holds only one player's marks is worth their number, squared.

    >>> open_lines(Board("O../.X./..."))
    1
    """
    grid, total = board.grid, 0
    for line in board.lines:
        xs = os = 0
        for i, j in line:
            token = grid[i][j]
            if token == ONE:
                xs += 1
            elif token == TWO:
                os += 1
        if os == 0:
            total += xs * xs
        elif xs == 0:
            total -= os * os
    return total


def final_score(board: Board) -> int:
    """A finished game, for X. A win outweighs any guess, and a sooner win a later one."""
    return score(board) * (SURE_WIN + len(board.empty_squares))


def look_ahead(
    board: Board, depth: int, evaluate: Evaluation, alpha: float = -inf, beta: float = inf
) -> float:
    """Alpha-beta that stops after `depth` moves, and lets `evaluate` guess the rest."""
    if board.is_over:
        return final_score(board)
    if depth <= 0:
        return evaluate(board)
    best = -inf if board.turn == ONE else inf
    for i, j in _in_order(board):
        value = look_ahead(board.play(i, j), depth - 1, evaluate, alpha, beta)
        if board.turn == ONE:
            best = max(best, value)
            alpha = max(alpha, value)
        else:
            best = min(best, value)
            beta = min(beta, value)
        if alpha >= beta:
            break
    return best


def _in_order(board: Board) -> list[Square]:
    """Middle columns first: they are often best, so more is pruned."""
    middle = (board.cols - 1) / 2

    def distance(move: Square) -> float:
        return abs(move[1] - middle)

    return sorted(board.moves, key=distance)


class LookaheadPlayer:
    """Plays the move with the best score. Of equal moves, it takes the one nearest the middle."""

    reports_progress = True  # so `play` gives `decide` something to tell

    def __init__(self, depth: int, evaluate: Evaluation) -> None:
        self.depth, self.evaluate = check_count("depth", depth), evaluate
        if not callable(evaluate):
            raise TypeError(f"evaluate must be a function of a board, not {evaluate!r}.")
        self.name = f"depth {depth}"
        if evaluate is not open_lines:
            self.name += f" with {name_of(evaluate)}"

    def __call__(self, board: Board) -> Square | None:
        """The same move as `decide` gives, but sooner: a worse move needs no exact score."""
        check_board(board)
        if board.is_over:
            return None
        alpha, beta, choice = -inf, inf, None
        for move in _in_order(board):
            value = look_ahead(board.play(*move), self.depth - 1, self._guess, alpha, beta)
            if board.turn == ONE and value > alpha:
                alpha, choice = value, move
            if board.turn == TWO and value < beta:
                beta, choice = value, move
        return choice

    def decide(self, board: Board, progress: Progress | None = None) -> Decision:
        """The move and its reason, with every move's score for X."""
        check_board(board)
        if board.is_over:
            return Decision(None, "The game is over.")
        clock = Clock(inf, progress)  # it sets no limit, and only reports how far we have got

        def guess(leaf: Board) -> float:
            clock.tick()
            return self._guess(leaf)

        scores = {}
        for move in _in_order(board):
            scores[move] = look_ahead(board.play(*move), self.depth - 1, guess)
        best = max(scores.values()) if board.turn == ONE else min(scores.values())
        best_moves = [move for move in scores if scores[move] == best]
        move = best_moves[0]
        finding = _finding(board, move, best)
        return Decision(move, f"At depth {self.depth}, {finding}.", (move,), scores=scores)

    def _guess(self, board: Board) -> float:
        """What `evaluate` says, once it is checked."""
        guess = self.evaluate(board)
        if not isinstance(guess, Real) or not -SURE_WIN < guess < SURE_WIN:
            raise ValueError(
                f"{name_of(self.evaluate)} gave {guess!r} for {board!r}. A guess has to be "
                f"a number above -{SURE_WIN:,} and below {SURE_WIN:,}, "
                "so that a real win outweighs it."
            )
        return guess

    def __repr__(self) -> str:
        return f"<a player that looks ahead to {self.name}>"


def _finding(board: Board, move: Square, value: float) -> str:
    """What a move's score means, in words."""
    after = board.play(*move)
    if after.is_over and after.winner:
        return f"it sees that this move ends the game, and {MARKS[after.winner]} wins"
    if after.is_over:
        return "it sees that this move ends the game in a draw"
    if abs(value) >= SURE_WIN:
        return f"it sees that {'X' if value > 0 else 'O'} can force a win"
    return f"this is {MARKS[board.turn]}'s best guess: it scores {signed(value)} for X"


def lookahead_player(depth: int, evaluate: Evaluation = open_lines) -> LookaheadPlayer:
    """A player that looks `depth` moves ahead, counting both sides' moves.

    >>> lookahead_player(2)(Board("XX./.O./..."))
    (0, 2)
    """
    return LookaheadPlayer(depth, evaluate)
