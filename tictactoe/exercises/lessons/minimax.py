"""Lesson 06."""

from typing import Any

from ..._drawing.markup import plural
from ..._drawing.palette import VALUE_TEXTS
from ...board import Board
from ...forks import winning_squares
from ...tokens import MARKS, ONE, Square
from ...trees import value_of
from ..cases import smallest_trees_first, smallest_unfinished_first
from ..definitions import Complaint, Mistake, Question, SearchExercise, Trial, ValueExercise, plain
from ..mistakes.moves import ANY_MOVE
from ..mistakes.searches import VALUES

_BOARD = Board("XO./XO./OX.")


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


BACK_UP = ValueExercise(
    name="back_up",
    judge=_judge_values,
    praise="X takes the highest of those, so the position is a draw.",
    hints=[
        "After each X move, O has two replies and picks the one with the lower value.",
        "O threatens the rising diagonal. What happens if X does not play (0, 2)?",
    ],
    answer="my_values = [0, -1, -1]",
    reasoning="After (0, 2) nobody can complete a line. After either other move, O wins at (0, 2).",
)


def why_value(board: Board) -> str:
    if board.is_over:
        return f"{MARKS[board.winner]} has won." if board.winner else "The game is a draw."
    values = ", ".join(f"{VALUE_TEXTS[value_of(board.play(*m))]} at {m}" for m in board.moves)
    wish = "highest" if board.turn == ONE else "lowest"
    return f"{MARKS[board.turn]} is to move, and takes the {wish} value from: {values}."


MINIMAX = SearchExercise(
    name="minimax",
    cases=smallest_trees_first,
    right=lambda board: [value_of(board)],
    why=why_value,
    mistakes=VALUES,
    hints=[
        "Deal with a finished game first. Then keep `best`, and update it after each move.",
        "Before any move is tried, `best` has to be worse than every real value. Is 0?",
        "Start at `-inf` for X and update with `max`. Start at `inf` for O and update with `min`.",
    ],
    answer="""
        def my_minimax(board):
            if board.is_over:
                return score(board)
            best = -inf if board.turn == ONE else inf
            for i, j in board.moves:
                value = my_minimax(board.play(i, j))
                best = max(best, value) if board.turn == ONE else min(best, value)
            return best
    """,
    reasoning="A start of 0 would claim a draw that no move provides. Knowing the best so far, "
    "in the middle of the loop, is what the next lesson builds on.",
)


def best_moves(board: Board) -> list[Square]:
    return [move for move in board.moves if value_of(board.play(*move)) == value_of(board)]


def _remark_on_slow_wins(trials: list[Trial]) -> str:
    slow = [
        trial
        for trial in trials
        if (wins := winning_squares(trial.board, trial.board.turn)) and trial.got not in wins
    ]
    if not slow:
        return ""
    return (
        f"In {plural(len(slow), 'position')} it could win at once and takes a longer way, as on "
        f"`{slow[0].board!r}`. That is not wrong: the win is still certain."
    )


BEST_MOVE = SearchExercise(
    name="best_move",
    cases=smallest_unfinished_first,
    right=best_moves,
    why=why_value,
    mistakes=[
        *ANY_MOVE,
        Mistake(
            "always the highest",
            "it is right for X and wrong for O. O wants the lowest value.",
            lambda b: all(t.board.turn != ONE and t.got in t.board.moves for t in b.wrong),
        ),
    ],
    draws_tree=False,
    remark=_remark_on_slow_wins,
    hints=[
        "A best move is one that leaves the value of the position as it was.",
        "Work out `value(board)` once. Then try each of `board.moves`.",
        "Return the first `(i, j)` for which `value(board.play(i, j))` equals it.",
    ],
    answer="""
        def best_move(board):
            target = value(board)
            for i, j in board.moves:
                if value(board.play(i, j)) == target:
                    return i, j
    """,
    reasoning="A board's value is the value of its best child, so that child is always there.",
)

VALUE_ZERO = Question(
    name="value_zero",
    text="The empty board has the value 0. What does that tell you?",
    choices={
        "Most games end in a draw": "You counted them: X wins more than half. A value ignores "
        "every game in which somebody blunders.",
        "Each side can make sure of a draw, whatever the other does": "And so neither can force a "
        "win. A mistake can still lose.",
        "X and O win equally often": "Minimax takes highest and lowest values, never an average.",
        "No move matters, since the game will be drawn anyway": "The first move does not matter, "
        "but the reply does: after X takes a corner, only one square saves O.",
    },
    right=1,
)
