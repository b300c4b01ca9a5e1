"""Lesson 07."""

from dataclasses import replace
from itertools import combinations, product
from math import inf

from ... import ONE, Board, perfect_move
from ...search import alpha_beta, score
from ...tokens import TWO
from ...tracing import count_visits
from ...trees import tree_size, value_of
from ..cases import smallest_trees_first, smallest_unfinished_first, unless_count
from ..definitions import (
    FROM_THE_LESSON,
    Case,
    FunctionExercise,
    Question,
    SearchExercise,
    ValueExercise,
)
from ..explaining.mistakes.moves import ANY_MOVE
from ..explaining.mistakes.searches import ANY_SEARCH, CACHES_A_BOUND, TIES_WITH_A_BOUND
from ..judging.methods import stops_at_a_win, uses_its_window
from .minimax import SEARCHES, best_moves, why_value

narrow = pick = FROM_THE_LESSON

_BOARD = Board("XO./XO./OX.")


def _stop_at_win_answer():
    def stop_at_win(board):
        if board.is_over:
            return score(board)
        values = []
        for i, j in board.moves:
            value = stop_at_win(board.play(i, j))
            values.append(value)
            if board.turn == ONE and value == 1:
                break
            if board.turn == TWO and value == -1:
                break
        return pick(board, values)


STOP_AT_WIN = SearchExercise(
    name="stop_at_win",
    lesson="07",
    method=stops_at_a_win,
    model_visits=94_978,
    asks_for_values=True,
    cases=smallest_trees_first,
    right=lambda board: [value_of(board)],
    why=why_value,
    mistakes=ANY_SEARCH,
    originals=SEARCHES,
    hints=[
        "Who is to move matters as well as the value: X is glad of +1, but O would look further.",
        "For X, the test is `if board.turn == ONE and value == 1:`, with `break` beneath it.",
        "Write a second `if` for O and −1. Both go inside the loop, after the `append`.",
    ],
    answer=_stop_at_win_answer,
    reasoning="The win is already in the list, so `pick` chooses it whatever has been left out.",
)

O_PRUNES = Question(
    name="o_prunes",
    text="O is to move, and its first move is worth 0. Under O's second move, X's first reply is "
    "worth +1. What does O know about that second move?",
    choices={
        "It is worth at most +1, so O has to look further": "It is X who picks the reply, and X "
        "picks the highest. Could another reply bring the value down?",
        "Nothing, until X's other replies are searched": "One reply already tells O something. "
        "Would X ever settle for less than it?",
        "It is worth at least +1, so O can skip X's other replies": "O wants a low value and "
        "already has 0, so this move is ruled out.",
    },
    right=2,
)


def _count_pruned_answer():
    my_count = 4


COUNT_PRUNED = ValueExercise(
    name="count_pruned",
    lesson="07",
    judge=lambda answer: unless_count(
        answer,
        tree_size(_BOARD) - count_visits(alpha_beta, _BOARD),
        "X's first move is searched in full, and a pruned board takes every board beneath it "
        "along.",
    ),
    praise="Under each of X's later moves, one reply by O is enough to rule it out.",
    hints=[
        "After its first move is searched, X is sure of 0.",
        "Under each of X's other moves, O's first reply wins. Does X need to see the second reply?",
    ],
    answer=_count_pruned_answer,
    reasoning="O's second reply is pruned twice, and each time the board below it goes too.",
)


def _open_windows() -> list[Case]:
    boards = [Board("XOX/OOX/..."), Board("XOX/OOX/X..")]  # X to move, and O to move
    windows = combinations([-inf, -1, 0, 1, inf], 2)
    widest_first = sorted(windows, key=lambda window: -sum(abs(end) == inf for end in window))
    return [
        (board, alpha, beta, value)
        for (alpha, beta), board, value in [
            *product(widest_first, boards, (1, 0, -1)),
            *product(
                [(-0.37, 12.5), (-inf, -3), (40, inf)], boards, (-1000, -0.2, 0.61, 57)
            ),  # guesses
        ]
    ]


def _why_narrowed(board: Board, alpha: float, beta: float, value: int) -> str:
    if board.turn == ONE:
        return "X is to move, so alpha rises if the value is higher, and beta stays."
    return "O is to move, so beta falls if the value is lower, and alpha stays."


def _narrow_answer():
    def narrow(board, alpha, beta, value):
        if board.turn == ONE:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        return alpha, beta


NARROW = FunctionExercise(
    name="narrow",
    lesson="07",
    parameters=("board", "alpha", "beta", "value"),
    cases=_open_windows,
    right=lambda board, alpha, beta, value: [
        (max(alpha, value), beta) if board.turn == ONE else (alpha, min(beta, value))
    ],
    why=_why_narrowed,
    hints=[
        "Alpha belongs to X, and beta to O. `board.turn` says which one may change.",
        "Alpha never falls. On X's turn, it becomes the higher of itself and `value`.",
        "For X, `alpha = max(alpha, value)`. O mirrors that. Then return both.",
    ],
    answer=_narrow_answer,
    reasoning="Alpha only rises and beta only falls, so the window can only get narrower.",
)


def _alpha_beta_answer():
    def my_alpha_beta(board, alpha=-inf, beta=inf):
        if board.is_over:
            return score(board)
        values = []
        for i, j in board.moves:
            value = my_alpha_beta(board.play(i, j), alpha, beta)
            values.append(value)
            alpha, beta = narrow(board, alpha, beta, value)
            if alpha >= beta:
                break
        if board.turn == ONE:
            return max(values)
        return min(values)


ALPHA_BETA = replace(
    STOP_AT_WIN,
    name="alpha_beta",
    lesson="07",
    method=uses_its_window,
    model_visits=18_297,
    mistakes=[*ANY_SEARCH, CACHES_A_BOUND],
    hints=[
        "Three things are missing. The window has to narrow as each value comes back. Each child "
        "has to be told of it. And the loop has to stop once it has closed.",
        "To narrow the window, keep what comes back: `alpha, beta = narrow(board, alpha, beta, "
        "value)`.",
        "To hand it down, the call is `my_alpha_beta(board.play(i, j), alpha, beta)`.",
        "The loop ends with `if alpha >= beta:`, and `break` beneath it. Equal ends close it too.",
    ],
    answer=_alpha_beta_answer,
    reasoning="The last three lines are `pick`. After a `break` they give only a bound, but that "
    "is enough for a player higher up to reject this board.",
)


def _alpha_beta_move_answer():
    def alpha_beta_move(board):
        alpha, beta, choice = -inf, inf, None
        for i, j in board.moves:
            value = alpha_beta(board.play(i, j), alpha, beta)
            if board.turn == ONE and value > alpha:
                alpha, choice = value, (i, j)
            if board.turn == TWO and value < beta:
                beta, choice = value, (i, j)
        return choice


ALPHA_BETA_MOVE = SearchExercise(
    name="alpha_beta_move",
    lesson="07",
    optional=True,
    cases=smallest_unfinished_first,
    right=best_moves,
    why=why_value,
    mistakes=[*ANY_MOVE, TIES_WITH_A_BOUND],
    originals=[perfect_move],
    hints=[
        'Run `search_tree(alpha_beta, Board("XOX/XO./O.."))`. What is X\'s last move really worth?',
        "That move comes back as 0, but the 0 only means at most 0.",
        "A value that merely equals the best so far may be a bound. Look at `>=` and `<=`.",
    ],
    answer=_alpha_beta_move_answer,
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
