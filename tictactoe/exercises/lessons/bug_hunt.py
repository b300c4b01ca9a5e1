"""Lesson 05."""

from typing import Any

from ...analysis import unfinished_positions
from ...board import Board, IllegalMoveError
from ...forks import fork_squares, threats_by_move, winning_squares
from ...players import legal_move
from ...priorities import next_move, original_next_move
from ...tokens import EMPTY, MARKS, TWO
from ..cases import unfinished_and_turn
from ..definitions import Case, Complaint, FunctionExercise, Question, ValueExercise, in_any_order


def _judge_disagreement(answer: Any) -> Complaint | None:
    board = Board(answer)
    if board not in unfinished_positions():
        return Complaint("Give a position from a game that is still going on.", board)
    if board.get(1, 1) == EMPTY:
        return Complaint("The centre has to be taken already.", board)
    if original_next_move(board) == next_move(board):
        reason = original_next_move.decide(board).reason
        return Complaint(f"Both play {next_move(board)}. The 2008 code says: {reason}", board)
    return None


DISAGREE = ValueExercise(
    name="disagree",
    judge=_judge_disagreement,
    praise="Facing two threats, no square is safe, so the 2008 code does not even try to block.",
    hints=[
        "With no threat, both take the first empty square. With one, both block it.",
        "What does Safe square do when the opponent has two ways to win?",
        "Give X two threats with O to move. Leave an empty square that comes before both of them.",
    ],
    answer='my_board = Board("XOX/OX./...")',
    reasoning="X threatens (2, 0) and (2, 2). Block takes the first of those. Safe square passes, "
    "since no square stops both, and First empty takes (1, 2).",
)


def _nobody_can_win_yet() -> list[Case]:
    return [case for case in unfinished_and_turn() if not winning_squares(*case)]


def _why_forks(board: Board, token: int) -> str:
    threats = threats_by_move(board, token)
    reasons = [
        f"After {move}, {MARKS[token]} could win at {' or '.join(map(str, sorted(threats[move])))}."
        for move in fork_squares(board, token)[:2]
    ]
    return " ".join(reasons) or f"No move gives {MARKS[token]} two ways to win."


ALL_FORKS = FunctionExercise(
    name="all_forks",
    cases=_nobody_can_win_yet,
    right=lambda board, token: [in_any_order(fork_squares(board, token))],
    why=_why_forks,
    tidy=in_any_order,
    hints=[
        "Try the token on each empty square, as `next_winning_move` does.",
        "`threats(board.place(i, j, token), token)` lists the ways to win after that move.",
        "Keep `(i, j)` if that list has two squares or more. Return the list after the loop.",
    ],
    answer="""
        def all_forks(board, token):
            forks = []
            for i, j in board.empty_squares:
                if len(threats(board.place(i, j, token), token)) >= 2:
                    forks.append((i, j))
            return forks
    """,
    reasoning="This looks two of your own moves ahead: the fork, and each win that it opens.",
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


WIN_AS_O = ValueExercise(
    name="win_as_o",
    judge=_judge_win_as_o,
    praise="You found it: the only game that the priorities lose when they move first.",
    hints=[
        "X opens in the centre. Answer in the corner where First empty would like to go.",
        "Begin with (0, 0). After that, block each threat and watch what your blocks build.",
        "Play (0, 0), then block at (2, 1), then block at (2, 0). Now you have two threats.",
    ],
    answer="my_moves = [(0, 0), (2, 1), (2, 0), (2, 2)]",
    reasoning="X's own threats drive O to (2, 1) and (2, 0), and the second block is a fork.",
)

WHY_THE_CORNER = Question(
    name="why_the_corner",
    text="Why does the 2008 code open in the corner?",
    choices={
        "Rule 3 has the wrong square for the centre": "When the rule is reached, it does give (1, "
        "1). Is it reached?",
        "Its author thought that the corner was stronger": "The post lists the centre, and the "
        "code has a rule for it. The corner is an accident.",
        "Rule 2 fires with nothing to block": "With no threat, every square passes its test. It "
        "never asks whether there was anything to block, so the centre rule does not get its turn.",
        "Rule 4, First empty, fires too early": "It would choose the same square, but the stepper "
        "returned before reaching it.",
    },
    right=2,
)
