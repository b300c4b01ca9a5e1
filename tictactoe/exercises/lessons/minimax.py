"""Lesson 06."""

from random import Random
from typing import Any

from ... import Board, perfect_move, solve
from ..._drawing.palette import VALUE_TEXTS
from ...forks import winning_squares
from ...search import alpha_beta, minimax, score
from ...tokens import MARKS, ONE, Square
from ...trees import children, value_of
from ..cases import smallest_trees_first, smallest_unfinished_first
from ..definitions import (
    FROM_THE_LESSON,
    Case,
    Complaint,
    FunctionExercise,
    Question,
    SearchExercise,
    Trial,
    ValueExercise,
    plain,
)
from ..explaining.mistakes.moves import ANY_MOVE
from ..explaining.mistakes.searches import ANY_SEARCH

pick = my_minimax = FROM_THE_LESSON

_BOARD = Board("XO./XO./OX.")
SEARCHES = (minimax, alpha_beta, value_of, solve)  # each gives a board's value


def _judge_values(answer: Any) -> Complaint | None:
    values = plain(answer)
    if not isinstance(values, tuple) or len(values) != len(_BOARD.moves):
        return Complaint("Give three values in a list, such as `[0, 0, 0]`.")
    for move, value in zip(_BOARD.moves, values, strict=True):
        after = _BOARD.play(*move)
        if value != value_of(after):
            text = (
                f"After X plays {move}, the value is not `{value!r}`. What is O's best reply here?"
            )
            return Complaint(text, after)
    return None


def _back_up_answer():
    my_values = [0, -1, -1]


BACK_UP = ValueExercise(
    name="back_up",
    lesson="06",
    judge=_judge_values,
    praise="X takes the highest of those, so the position is a draw.",
    hints=[
        "After each X move, O has two replies and picks the one with the lower value.",
        "O threatens the rising diagonal. What happens if X does not play (0, 2)?",
    ],
    answer=_back_up_answer,
    reasoning="After (0, 2) nobody can complete a line. After either other move, O wins at (0, 2).",
)


def why_value(board: Board) -> str:
    if board.is_over:
        return f"{MARKS[board.winner]} has won." if board.winner else "The game is a draw."
    values = ", ".join(f"{VALUE_TEXTS[value_of(board.play(*m))]} at {m}" for m in board.moves)
    wish = "highest" if board.turn == ONE else "lowest"
    return f"{MARKS[board.turn]} is to move, and takes the {wish} value from: {values}."


def _boards_with_values() -> list[Case]:
    """The true values, and then other numbers, as later lessons use `pick` for guesses."""
    boards, dice = [board for (board,) in smallest_unfinished_first()], Random(6)
    guesses = [(b, [round(dice.uniform(-3, 3), 2) for _ in b.moves]) for b in boards[::100]]
    return [
        *((board, [value_of(child) for child in children(board)]) for board in boards),
        *guesses,
    ]


def _why_picked(board: Board, values: list[float]) -> str:
    return (
        f"{MARKS[board.turn]} is to move, and takes the "
        f"{'highest' if board.turn == ONE else 'lowest'}."
    )


def _pick_answer():
    def pick(board, values):
        if board.turn == ONE:
            return max(values)
        return min(values)


PICK = FunctionExercise(
    name="pick",
    lesson="06",
    parameters=("board", "values"),
    cases=_boards_with_values,
    right=lambda board, values: [max(values) if board.turn == ONE else min(values)],
    why=_why_picked,
    changes=["values"],
    hints=[
        "Values are always for X. Which player wants a high one, and which a low one?",
        "X is to move when `board.turn == ONE`. Return `max(values)` then. What about O?",
    ],
    answer=_pick_answer,
    reasoning="Both players read the same numbers, and want opposite things.",
)


def _minimax_answer():
    def my_minimax(board):
        if board.is_over:
            return score(board)
        values = []
        for i, j in board.moves:
            values.append(my_minimax(board.play(i, j)))
        return pick(board, values)


MINIMAX = SearchExercise(
    name="minimax",
    lesson="06",
    cases=smallest_trees_first,
    right=lambda board: [value_of(board)],
    why=why_value,
    asks_for_values=True,
    mistakes=ANY_SEARCH,
    originals=SEARCHES,
    hints=[
        "Start with the base case: a finished game is worth its `score`.",
        "Make an empty list. For each move, append the child's value. Which function gives the "
        "value of a board? The one that you are writing.",
        "In the loop, `values.append(my_minimax(board.play(i, j)))`. After the loop, return "
        "what `pick` chooses from that list.",
    ],
    answer=_minimax_answer,
    reasoning="Counting added up the children's answers, and minimax picks one of them.",
)

FIRST_VALUE = Question(
    name="first_value",
    text="X can play (2, 0), (2, 1) or (2, 2), and (2, 2) wins at once. Which board is the first "
    "whose value minimax returns?",
    choices={
        "The top board": "Its call starts first, but it has to wait for all the others.",
        "The board after (2, 2), where X has won": "You see that at a glance, but the loop comes "
        "to (2, 2) last.",
        "The board after (2, 0)": "That call starts early, but it has to wait for its own "
        "children.",
        "The first finished game below (2, 0)": "The search follows one branch to its end before "
        "it starts the next. That is called depth first.",
    },
    right=3,
)


def best_moves(board: Board) -> list[Square]:
    return [move for move in board.moves if value_of(board.play(*move)) == value_of(board)]


def _remark_on_slow_wins(trials: list[Trial]) -> str:
    for trial in trials:
        wins = winning_squares(trial.board, trial.board.turn)
        if wins and trial.got not in wins:
            return f"On `{trial.board!r}` it puts off a win. That is not wrong: the win is certain."
    return ""


def _best_move_answer():
    def best_move(board):
        values = []
        for i, j in board.moves:
            values.append(my_minimax(board.play(i, j)))
        place = values.index(pick(board, values))
        return board.moves[place]


BEST_MOVE = SearchExercise(
    name="best_move",
    lesson="06",
    cases=smallest_unfinished_first,
    right=best_moves,
    why=why_value,
    mistakes=ANY_MOVE,
    draws_tree=False,
    remark=_remark_on_slow_wins,
    originals=[perfect_move],
    hints=[
        "List the children's values, just as `my_minimax` does. It is `my_minimax` that you call.",
        "`pick(board, values)` is the best of them. `values.index(...)` finds its place.",
        "The values are in the same order as `board.moves`. Return the move at that place.",
    ],
    answer=_best_move_answer,
    reasoning="Minimax keeps the best value, and a player keeps the move that led to it.",
)

VALUE_ZERO = Question(
    name="value_zero",
    text="The empty board has the value 0. What does that tell you?",
    choices={
        "Most games end in a draw": "X wins more than half of them. A value ignores every game in "
        "which somebody blunders.",
        "Each side can make sure of a draw, whatever the other does": "And so neither can force a "
        "win. A mistake can still lose.",
        "X and O win equally often": "Minimax takes highest and lowest values, never an average.",
        "No move matters, since the game will be drawn anyway": "The first move does not matter, "
        "but the reply does: after X takes a corner, only one square saves O.",
    },
    right=1,
)
