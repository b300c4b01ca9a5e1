"""Lesson 05b."""

from typing import Any

from ... import Board, perfect_move
from ..._arguments import as_square
from ...forks import (
    fork,
    fork_squares,
    stop_forks,
    threats_by_move,
    unbeatable_move,
    winning_squares,
)
from ...priorities import BLOCK, CENTRE, FIRST_EMPTY, WIN
from ...rules import RulePlayer
from ...tokens import MARKS, ONE, Square, other
from ...trees import value_of
from ...wincheck import is_win
from ..cases import no_win_at_once, unfinished_and_token
from ..definitions import (
    FROM_THE_LESSON,
    Case,
    Complaint,
    FunctionExercise,
    PlayerExercise,
    Question,
    Trial,
    ValueExercise,
    in_any_order,
    yes_or_no,
)
from .move_priorities import complain_of_losses, why_winning

threats = all_forks = allows_fork = FROM_THE_LESSON


def _remark_on_lists(trials: list[Trial]) -> str:
    if any(isinstance(square, list) for trial in trials for square in trial.outcome.result):
        return (
            "Take care: its squares are lists, and `[0, 1]` does not equal the pair `(0, 1)`. "
            "Later exercises compare squares, so make them pairs."
        )
    return ""


def _threats_answer():
    def threats(board, token):
        found = []
        for i, j in board.empty_squares:
            if is_win(board.place(i, j, token), token):
                found.append((i, j))
        return found


THREATS = FunctionExercise(
    name="threats",
    lesson="05b",
    cases=unfinished_and_token,
    right=lambda board, token: [in_any_order(winning_squares(board, token))],
    why=why_winning,
    remark=_remark_on_lists,
    tidy=in_any_order,
    originals=(winning_squares,),
    hints=[
        "Start with an empty list, and try each of `board.empty_squares`.",
        "A square is a threat if `is_win(board.place(i, j, token), token)`.",
        "Add each such square with `found.append((i, j))`, and return the list after the loop.",
    ],
    answer=_threats_answer,
    reasoning="It is `next_winning_move`, except that it keeps going after the first find.",
)


def _why_forks(board: Board, token: int) -> str:
    threats = threats_by_move(board, token)
    reasons = [
        f"After {move}, {MARKS[token]} could win at {' or '.join(map(str, sorted(threats[move])))}."
        for move in fork_squares(board, token)[:2]
    ]
    return " ".join(reasons) or f"No move gives {MARKS[token]} two ways to win."


def _all_forks_answer():
    def all_forks(board, token):
        forks = []
        for i, j in board.empty_squares:
            if len(threats(board.place(i, j, token), token)) >= 2:
                forks.append((i, j))
        return forks


ALL_FORKS = FunctionExercise(
    name="all_forks",
    lesson="05b",
    cases=no_win_at_once,
    right=lambda board, token: [in_any_order(fork_squares(board, token))],
    why=_why_forks,
    step_cost=3.6,
    remark=_remark_on_lists,
    tidy=in_any_order,
    originals=(fork_squares,),
    hints=[
        "Try the token on each empty square, as `next_winning_move` does.",
        "`threats(board.place(i, j, token), token)` lists the ways to win after that move.",
        "Keep `(i, j)` if that list has two squares or more. Return the list after the loop.",
    ],
    answer=_all_forks_answer,
    reasoning="This looks two of your own moves ahead: the fork, and each win that it opens.",
)

_TRAP = Board("X../.O./..X")


def _judge_escape(answer: Any) -> Complaint | None:
    square = as_square(answer)
    if square is None or square not in _TRAP.moves:
        return Complaint("Give an empty square, as `(row, column)`.", _TRAP)
    after = _TRAP.play(*square)
    if value_of(after) == 0:
        return None
    reply = fork_squares(after, ONE)[0]
    return Complaint(f"X has to block at {reply}, and that very move is a fork.", after)


def _escape_the_trap_answer():
    my_move = (0, 1)


ESCAPE_THE_TRAP = ValueExercise(
    name="escape_the_trap",
    lesson="05b",
    judge=_judge_escape,
    praise="Your threat makes X block on a square that is no fork. Any of the four edges does it.",
    hints=[
        "O cannot take both fork squares. Can O keep X too busy to use either?",
        "Make a threat whose block is not (0, 2) or (2, 0).",
    ],
    answer=_escape_the_trap_answer,
    reasoning="O threatens the middle column, so X has to play (2, 1). That makes only one threat, "
    "which O blocks.",
)


def _just_moved() -> list[Case]:
    """Nobody is about to win: the opponent has no threat, and `token` has one at most."""
    after = [(board, other(turn)) for board, turn in no_win_at_once()]
    return [case for case in after if len(winning_squares(*case)) <= 1]


def _forking_replies(board: Board, token: int) -> list[Square]:
    replies = winning_squares(board, token) or board.moves
    return [move for move in fork_squares(board, other(token)) if move in replies]


def _why_allows(board: Board, token: int) -> str:
    opponent, forks = MARKS[other(token)], _forking_replies(board, token)
    if blocks := winning_squares(board, token):
        return f"{opponent} has to block at {blocks[0]}, which is {'a' if forks else 'no'} fork."
    ending = f"can fork at {forks[0]}" if forks else "has no fork"
    return f"{opponent} has nothing to block, and {ending}."


def _allows_fork_answer():
    def allows_fork(board, token):
        forks = [(i, j) for i, j in all_forks(board, other(token))]
        must_block = [(i, j) for i, j in threats(board, token)]
        if len(must_block) == 0:
            return len(forks) > 0
        return must_block[0] in forks


ALLOWS_FORK = FunctionExercise(
    name="allows_fork",
    lesson="05b",
    cases=_just_moved,
    right=lambda board, token: [bool(_forking_replies(board, token))],
    why=_why_allows,
    step_cost=3.6,
    tidy=yes_or_no,
    hints=[
        "With nothing to block, the answer is True if `forks` has anything in it: use `len`.",
        "Otherwise the opponent has to play `must_block[0]`. Is that square `in forks`?",
    ],
    answer=_allows_fork_answer,
    reasoning="A threat takes away the opponent's choice, so only the forced square matters. "
    "The first two lines make every square a pair, however your functions wrote it.",
)


def _stop_forks_answer():
    def my_stop_forks(board, token):
        if fork(board, other(token)) is None:
            return None
        for i, j in board.empty_squares:
            trial = board.place(i, j, token)
            if not allows_fork(trial, token):
                return i, j
        return None

    my_player = RulePlayer([WIN, BLOCK, fork, my_stop_forks, CENTRE, FIRST_EMPTY])


STOP_FORKS = PlayerExercise(
    name="stop_forks",
    lesson="05b",
    judge=complain_of_losses,
    allows_losses=False,
    praise="Your player met every possible series of moves, as X and as O, and lost no game.",
    originals=(stop_forks, unbeatable_move, perfect_move),
    hints=[
        "First pass if there is no danger: `if fork(board, other(token)) is None: return None`.",
        "Then try each empty square, with `trial = board.place(i, j, token)`.",
        "Return the first square for which `not allows_fork(trial, token)`. End with "
        "`return None`.",
    ],
    answer=_stop_forks_answer,
    reasoning="The loop has the same shape as the 2008 bug. The test before it is what the 2008 "
    "code lacked: with no danger, the rule passes.",
)

THE_LOSING_MOVE = Question(
    name="the_losing_move",
    text="O moved three times in this game. Which move lost it?",
    choices={
        "Move 2, in the centre": "The centre was a fine reply. O could still have drawn after it.",
        "Move 4, on the first empty square": "It looks harmless, since X has no threat yet. But "
        "it leaves X free to make two at once.",
        "Move 6, the block": "By then X could win on two squares, and no move stops both. Look "
        "earlier.",
    },
    right=1,
)
