"""Lesson 07."""

from typing import Any

from ...board import Board
from ...search import alpha_beta
from ...tracing import count_visits
from ...trees import tree_size, value_of
from ..cases import smallest_trees_first, smallest_unfinished_first
from ..definitions import Complaint, Question, SearchExercise, ValueExercise
from ..mistakes.moves import ANY_MOVE
from ..mistakes.searches import CACHES_A_BOUND, TIES_WITH_A_BOUND, VALUES
from .minimax import best_moves, why_value

_BOARD = Board("XO./XO./OX.")


def _judge_pruned(answer: Any) -> Complaint | None:
    pruned = tree_size(_BOARD) - count_visits(alpha_beta, _BOARD)
    if answer == pruned:
        return None
    if not isinstance(answer, int):
        return Complaint("Give a whole number.")
    if answer < pruned:
        return Complaint("More than that. A pruned board takes every board beneath it along.")
    return Complaint("Fewer than that. X's first move is searched in full: alpha is not known yet.")


COUNT_PRUNED = ValueExercise(
    name="count_pruned",
    judge=_judge_pruned,
    praise="To see it, run `search_tree(alpha_beta, puzzle)`.",
    hints=[
        "After its first move is searched, X is sure of 0.",
        "Under each of X's other moves, O's first reply wins. Does X need to see the second reply?",
    ],
    answer="my_count = 4",
    reasoning="O's second reply is pruned twice, and each time the board below it goes too.",
)

ALPHA_BETA = SearchExercise(
    name="alpha_beta",
    must_prune=True,
    cases=smallest_trees_first,
    right=lambda board: [value_of(board)],
    why=why_value,
    mistakes=[*VALUES, CACHES_A_BOUND],
    hints=[
        "On X's turn, `alpha` is already the best so far. On O's turn, `beta` is.",
        "For X: `alpha = max(alpha, my_alpha_beta(board.play(i, j), alpha, beta))`. O mirrors it.",
        "Break once `alpha >= beta`. After the loop, return `alpha` for X and `beta` for O.",
    ],
    answer="""
        def my_alpha_beta(board, alpha=-inf, beta=inf):
            if board.is_over:
                return score(board)
            for i, j in board.moves:
                value = my_alpha_beta(board.play(i, j), alpha, beta)
                if board.turn == ONE:
                    alpha = max(alpha, value)
                else:
                    beta = min(beta, value)
                if alpha >= beta:
                    break
            return alpha if board.turn == ONE else beta
    """,
    reasoning="If no move beats alpha, this returns alpha itself. That is a looser bound than "
    "`best` gave, and just as useless to the board above, so the top value is the same.",
)

ALPHA_BETA_MOVE = SearchExercise(
    name="alpha_beta_move",
    cases=smallest_unfinished_first,
    right=best_moves,
    why=why_value,
    mistakes=[*ANY_MOVE, TIES_WITH_A_BOUND],
    starter="""
        def alpha_beta_move(board):
            alpha, beta, choice = -inf, inf, None
            for i, j in board.moves:
                value = alpha_beta(board.play(i, j), alpha, beta)
                if board.turn == ONE and value >= alpha:
                    alpha, choice = value, (i, j)
                if board.turn == TWO and value <= beta:
                    beta, choice = value, (i, j)
            return choice
    """,
    hints=[
        'Run `search_tree(alpha_beta, Board("XOX/XO./O.."))`. What is X\'s last move really worth?',
        "That move comes back as 0, but the 0 only means at most 0.",
        "A value that merely equals the best so far may be a bound. Look at `>=` and `<=`.",
    ],
    answer="""
        def alpha_beta_move(board):
            alpha, beta, choice = -inf, inf, None
            for i, j in board.moves:
                value = alpha_beta(board.play(i, j), alpha, beta)
                if board.turn == ONE and value > alpha:
                    alpha, choice = value, (i, j)
                if board.turn == TWO and value < beta:
                    beta, choice = value, (i, j)
            return choice
    """,
    reasoning="Only a value strictly inside the window is exact, so only that may change the "
    "choice.",
)

WHAT_PRUNING_COSTS = Question(
    name="what_pruning_costs",
    text="Alpha-beta skips most of the tree. What does it give up for that?",
    choices={
        "Now and then, the top board's value is wrong": "It agreed with minimax on every position. "
        "It only skips moves that cannot change that value.",
        "It cannot see as many moves ahead": "Every branch that it follows goes to the end of "
        "the game.",
        "The exact values of moves that it has ruled out": "For those it knows only a bound: "
        "enough to reject the move, and not enough to say how bad it is.",
        "Nothing: it learns all that minimax learns": "Look at the dashed values in the tree. "
        "Minimax has an exact number there.",
    },
    right=2,
)
