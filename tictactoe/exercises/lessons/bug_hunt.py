"""Lesson 05."""

from dataclasses import replace
from typing import Any

from ... import Board, IllegalMoveError, next_move, original_next_move
from ...forks import winning_squares
from ...players import legal_move
from ...tokens import EMPTY, MARKS, TWO, Square, other
from ...wincheck import next_winning_move
from ..cases import no_win_at_once, unless_in_play
from ..definitions import Complaint, FunctionExercise, Question, ValueExercise, in_any_order
from . import move_priorities


def _safe_squares(board: Board, token: int) -> list[Square]:
    return [m for m in board.moves if not winning_squares(board.place(*m, token), other(token))]


def _why_safe(board: Board, token: int) -> str:
    opponent, threats = MARKS[other(token)], winning_squares(board, other(token))
    if not threats:
        return f"Wherever {MARKS[token]} goes, {opponent} cannot win on the next move."
    return f"{opponent} threatens to win at {' and at '.join(map(str, threats))}."


def _safe_squares_answer():
    def safe_squares(board, token):
        safe = []
        for i, j in board.empty_squares:
            trial = board.place(i, j, token)
            if next_winning_move(trial, other(token)) is None:
                safe.append((i, j))
        return safe


SAFE_SQUARES = FunctionExercise(
    name="safe_squares",
    lesson="05",
    cases=no_win_at_once,
    right=lambda board, token: [in_any_order(_safe_squares(board, token))],
    why=_why_safe,
    tidy=in_any_order,
    hints=[
        "Start from the loop in part 2 of `move_2008`. Before it, make an empty list.",
        "Where part 2 returns a square, add it to your list: `safe.append((i, j))`. The inner "
        "brackets make the pair.",
        "Return the list after the loop, even if it is empty.",
    ],
    answer=_safe_squares_answer,
    reasoning="The test is the 2008 code's own. Keeping every square that passes shows what it "
    "really asks.",
)


def _judge_disagreement(answer: Any) -> Complaint | None:
    board = Board(answer)
    if complaint := unless_in_play(board):
        return complaint
    if board.get(1, 1) == EMPTY:
        return Complaint("The centre has to be taken already.", board)
    if original_next_move(board) == next_move(board):
        reason = original_next_move.decide(board).reason
        return Complaint(f"Both play {next_move(board)}. The 2008 code says: {reason}", board)
    return None


def _disagree_answer():
    my_board = Board("XOX/OX./...")


DISAGREE = ValueExercise(
    name="disagree",
    lesson="05",
    optional=True,
    judge=_judge_disagreement,
    praise="Facing two threats, no square is safe, so the 2008 code does not even try to block.",
    hints=[
        "With no threat, both take the first empty square. With one, both block it.",
        "What does Safe square do when the opponent has two ways to win?",
        "Give X two threats with O to move. Leave an empty square that comes before both of them.",
    ],
    answer=_disagree_answer,
    reasoning="X threatens (2, 0) and (2, 2). Block takes the first of those. Safe square passes, "
    "since no square stops both, and First empty takes (1, 2).",
)


def _mend_2008_answer():
    def mended_move(board, token):
        move = next_winning_move(board, token)
        if move is not None:
            return move
        move = next_winning_move(board, other(token))
        if move is not None:
            return move
        if board.get(1, 1) == EMPTY:
            return 1, 1
        return board.empty_squares[0]


MEND_2008 = replace(
    move_priorities.NEXT_MOVE,  # the same task, from another start
    name="mend_2008",
    lesson="05",
    hints=[
        "Only part 2 is at fault. It has to pass when there is nothing to block.",
        "It asks which squares are safe. The list asks where the opponent would win.",
        "Delete the loop. Part 2 can look just like part 1, with `other(token)` for `token`.",
    ],
    answer=_mend_2008_answer,
    reasoning="With no threat, the opponent has no winning move, so part 2 passes and the centre "
    "gets its turn. The mended code is shorter than the faulty code.",
)


def _judge_win_as_o(moves: Any) -> Complaint | None:
    if not isinstance(moves, list | tuple):
        return Complaint("Give O's moves in a list, such as `[(0, 0), (0, 1)]`.")
    board = Board()
    for move in moves:
        reply = next_move(board)
        board = board.play(*reply) if reply else board
        if board.is_over:
            break
        try:
            board = board.play(*legal_move(board, move))
        except IllegalMoveError as error:
            return Complaint(f"O cannot play {move!r} here. {error}", board)
    if board.winner == TWO:
        return None
    ending = "X wins" if board.winner else "it is a draw" if board.is_over else "O has not won yet"
    return Complaint(f"After those moves, {ending}.", board)


def _win_as_o_answer():
    my_moves = [(0, 0), (2, 1), (2, 0), (2, 2)]


WIN_AS_O = ValueExercise(
    name="win_as_o",
    lesson="05",
    optional=True,
    judge=_judge_win_as_o,
    praise="You found it: the only game that the priorities lose when they move first.",
    hints=[
        "X opens in the centre. Answer in the corner where First empty would like to go.",
        "Begin with (0, 0). After that, block each threat and watch what your blocks build.",
        "Play (0, 0), then block at (2, 1), then block at (2, 0). Now you have two threats.",
    ],
    answer=_win_as_o_answer,
    reasoning="X's own threats drive O to (2, 1) and (2, 0), and the second block is a fork.",
)

WHY_THE_CORNER = Question(
    name="why_the_corner",
    text="Why does the 2008 code open in the corner?",
    choices={
        "Part 3 has the wrong square for the centre": "When the rule is reached, it does give (1, "
        "1). Is it reached?",
        "Its author thought that the corner was stronger": "The post lists the centre, and the "
        "code has a rule for it. The corner is an accident.",
        "Part 2 fires with nothing to block": "With no threat, every square passes its test. It "
        "never asks whether there was anything to block, so the centre rule does not get its turn.",
        "Part 4, First empty, fires too early": "It would choose the same square, but the stepper "
        "returned before reaching it.",
    },
    right=2,
)
