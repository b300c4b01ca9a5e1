"""Lesson 04."""

from typing import Any

from ... import Board, is_win, next_move, next_winning_move, perfect_move
from ..._arguments import as_square
from ..._words import plural
from ...analysis import record
from ...analysis.records import Record
from ...forks import unbeatable_move, winning_squares
from ...rules import RulePlayer
from ...tokens import EMPTY, MARKS, TWO, Square, other
from ..cases import unfinished_and_token, unfinished_and_turn
from ..definitions import (
    FROM_THE_LESSON,
    Complaint,
    FunctionExercise,
    Mistake,
    PlayerExercise,
    Question,
    Trial,
    ValueExercise,
)
from ..explaining.mistakes.moves import ANY_MOVE, PRIORITIES

my_winning_move = win = block = centre = first_empty = FROM_THE_LESSON


def why_winning(board: Board, token: int) -> str:
    if squares := winning_squares(board, token):
        return f"A mark on {' or '.join(map(str, squares))} completes a line for {MARKS[token]}."
    return f"No empty square completes a line for {MARKS[token]}."


def _piles_up(board: Board, token: int) -> Square | None:
    for square in board.empty_squares:
        if is_win(board := board.place(*square, token), token):
            return square
    return None


_PILES_UP = Mistake.like(
    "the tries pile up",
    "each mark that it tries is still there for the next try. Every try has to start from the "
    "board that it was given.",
    _piles_up,
)


def _next_winning_move_answer():
    def my_winning_move(board, token):
        for i, j in board.empty_squares:
            trial = board.place(i, j, token)
            if is_win(trial, token):
                return i, j
        return None


NEXT_WINNING_MOVE = FunctionExercise(
    name="next_winning_move",
    lesson="04",
    cases=unfinished_and_token,
    right=lambda board, token: winning_squares(board, token) or [None],
    why=why_winning,
    mistakes=[*ANY_MOVE, _PILES_UP],
    originals=(next_winning_move, winning_squares),
    hints=[
        "Loop over `board.empty_squares`, and do for each square what the lesson did by hand.",
        "`trial = board.place(i, j, token)` makes the move, and `is_win(trial, token)` tests it. "
        "Leave `board` itself as it is, ready for the next try.",
        "If the trial is a win, `return i, j`. `return None` goes after the loop.",
    ],
    answer=_next_winning_move_answer,
    reasoning="It knows nothing about rows or diagonals. All of that is left to the win check.",
)

_BOARD = Board("X.O/.O./X.X")


def _judge_prediction(answer: Any) -> Complaint | None:
    square = as_square(answer)
    if square == next_move(_BOARD):
        return None
    if square not in _BOARD.moves:
        return Complaint("Give an empty square, as `(row, column)`.", _BOARD)
    if square in winning_squares(_BOARD, other(_BOARD.turn)):
        text = "That blocks one of X's two threats. Which comes first in reading order?"
        return Complaint(text, _BOARD)
    return Complaint("Go down the rules in order. Can O win? If not, could X?", _BOARD)


def _predict_move_answer():
    my_move = (1, 0)


PREDICT_MOVE = ValueExercise(
    name="predict_move",
    lesson="04",
    judge=_judge_prediction,
    praise="O blocks the first threat that it finds. X will win with the other.",
    hints=[
        "O has no line to complete, so Win passes. Now try Block.",
        "X could win on two squares. Block tries the squares in reading order.",
    ],
    answer=_predict_move_answer,
    reasoning="Win passes. Block fires on (1, 0), which comes before (2, 1) in reading order.",
)


def by_priority(board: Board, token: int) -> list[Square]:
    centre = [(1, 1)] if (1, 1) in board.moves else []
    wins, blocks = winning_squares(board, token), winning_squares(board, other(token))
    return wins or blocks or centre or list(board.moves)


def _other_choices(trials: list[Trial]) -> str:
    if count := sum(trial.got != next_move(*trial.case) for trial in trials):
        return (
            f"In {plural(count, 'position')} a rule has a choice of squares, and yours does not "
            "take the first in reading order. That is allowed, but its record may differ from "
            "the lesson's."
        )
    return ""


def _next_move_answer():
    def my_next_move(board, token):
        move = my_winning_move(board, token)
        if move is not None:
            return move
        move = my_winning_move(board, other(token))
        if move is not None:
            return move
        if board.get(1, 1) == EMPTY:
            return 1, 1
        return board.empty_squares[0]


NEXT_MOVE = FunctionExercise(
    name="next_move",
    lesson="04",
    cases=unfinished_and_turn,
    right=by_priority,
    remark=_other_choices,
    why=lambda board, token: next_move.decide(board, token).reason,
    mistakes=PRIORITIES,
    originals=(next_move,),
    hints=[
        "Write one `if` for each rule, in order. Each returns a square if it has one.",
        "To block, ask where the opponent would win: `my_winning_move(board, other(token))`.",
        "Keep each answer in `move`, and `if move is not None: return move`. End with "
        "`board.empty_squares[0]`.",
    ],
    answer=_next_move_answer,
    reasoning="`return` ends the function, so the order of the `if`s is the order of priority.",
)


def complain_of_losses(yours: Record, allowed: int = 0) -> Complaint | None:
    loss = yours.shortest_loss
    if loss is None or yours.lost <= allowed:
        return None
    side, aim = "X" if loss.winner == TWO else "O", f"{allowed} at most" if allowed else "none"
    text = f"It loses {plural(yours.lost, 'game')}, and the aim is {aim}. Here is one, as {side}."
    return Complaint(text, loss.boards[-1], loss)


def _better_rule_answer():
    def my_rule(board, token):
        for i, j in [(0, 0), (0, 2), (2, 0), (2, 2)]:
            if board.get(i, j) == EMPTY:
                return i, j
        return None

    my_player = RulePlayer([win, block, centre, my_rule, first_empty])


BETTER_RULE = PlayerExercise(
    name="better_rule",
    lesson="04",
    optional=True,
    judge=lambda yours: complain_of_losses(yours, allowed=record(next_move).lost - 1),
    praise="Your player loses fewer games than the four rules do.",
    originals=(unbeatable_move, perfect_move),
    hints=[
        "First empty takes an edge as happily as a corner. Which lies on more lines?",
        "Write a rule that returns the first empty corner, and None if there is none.",
        "Loop over `[(0, 0), (0, 2), (2, 0), (2, 2)]`, and put the rule just before `first_empty`.",
    ],
    answer=_better_rule_answer,
    reasoning="A corner lies on three lines and an edge on two, so it is the better guess.",
)

SQUARE_TO_BLOCK = Question(
    name="square_to_block",
    text="You are X. Which call finds the square that you have to block?",
    choices={
        "my_winning_move(board, ONE)": "That finds where you would win. The danger is somebody "
        "else's win.",
        "is_win(board, TWO)": "That says whether O has won already, and by then it is too late. "
        "It gives no square, either.",
        "my_winning_move(board, TWO)": "The square to block is the opponent's winning move. So "
        "one function serves for both rules.",
        "None of these: blocking needs a new function": "You have all that it needs. Put yourself "
        "in O's place: where would you go?",
    },
    right=2,
)

COSTLIER_CHANGE = Question(
    name="costlier_change",
    text="Which change makes the program lose more games?",
    choices={
        "Dropping Centre": "Centre is only a guess, but it shapes every game from the first move. "
        "Try both in the explorer, and compare the Lost columns.",
        "Moving Block above Win": "That only matters when both players have a threat. Try both in "
        "the explorer, and compare the Lost columns.",
        "Neither costs a game": "Both do. Try each in the explorer, and watch the Lost column.",
    },
    right=0,
)

RULE_ORDER = Question(
    name="rule_order",
    text="You can win on this move, and your opponent threatens to win on the next. Why does Win "
    "go above Block?",
    choices={
        "A win ends the game, so the threat is never carried out": "Blocking would hand back a "
        "game that you had already won.",
        "Win is quicker to compute": "They cost the same: both are one call of "
        "`next_winning_move`.",
        "It makes no difference, since both rules get their turn": "Only the first rule that fires "
        "gets a turn. Swap the two in the explorer, and watch the record.",
    },
    right=0,
)
