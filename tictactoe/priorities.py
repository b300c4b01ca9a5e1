"""The 2008 program's four priorities: as its author listed them, and as its code runs."""

from .board import Board, has_plain_rules, lines_of
from .lines import name_line
from .other_games import after_move, open_squares
from .rules import Explanation, Rule, RulePlayer
from .tokens import MARKS, Square, other
from .wincheck import next_winning_move


def block(board: Board, token: int) -> Square | None:
    """The square on which the opponent would win."""
    return next_winning_move(board, other(token))


def safe_square(board: Board, token: int) -> Square | None:
    """The first square after which the opponent has no winning move."""
    for move in open_squares(board):
        after = after_move(board, move, token)
        if next_winning_move(after, other(token)) is None:
            return move
    return None


def centre(board: Board, token: int) -> Square | None:
    """The middle square, if it is free. An even side has two middles: this takes the later."""
    i, j = board.rows // 2, board.cols // 2
    return (i, j) if (i, j) in open_squares(board) else None


def first_empty(board: Board, token: int) -> Square | None:
    """The first free square in reading order."""
    return min(open_squares(board), default=None)


# The reasons that a game shows. Each gives a sentence, and the squares to point at.


def _explain_line(board: Board, token: int, move: Square, verb: str) -> Explanation:
    for line in lines_of(after_move(board, move, token), token):
        if move in line:
            name = name_line(line, board.rows, board.cols)
            return f"{MARKS[token]} {verb} {name} at {move}.", line
    if not has_plain_rules(board):
        return f"{move} wins this game for {MARKS[token]}.", (move,)
    return f"{MARKS[token]} already has a line, so any square counts: {move}.", (move,)


def _explain_win(board: Board, token: int, move: Square) -> Explanation:
    return _explain_line(board, token, move, "completes")


def _explain_block(board: Board, token: int, move: Square) -> Explanation:
    return _explain_line(board, other(token), move, "would complete")


def _explain_safe_square(board: Board, token: int, move: Square) -> Explanation:
    opponent = MARKS[other(token)]
    return f"{move} is the first square after which {opponent} has no winning move.", (move,)


def _explain_centre(board: Board, token: int, move: Square) -> Explanation:
    return f"the middle square, {move}, is free.", (move,)


def _explain_first_empty(board: Board, token: int, move: Square) -> Explanation:
    return f"{move} is the first free square in reading order.", (move,)


# A rule is a name, a way to find a square, and a reason. A player is a list of rules.
WIN = Rule("Win", next_winning_move, _explain_win)
BLOCK = Rule("Block", block, _explain_block)
SAFE_SQUARE = Rule("Safe square", safe_square, _explain_safe_square)
CENTRE = Rule("Centre", centre, _explain_centre)
FIRST_EMPTY = Rule("First empty", first_empty, _explain_first_empty)

next_move = RulePlayer([WIN, BLOCK, CENTRE, FIRST_EMPTY], "the priorities")
original_next_move = RulePlayer(
    [WIN, SAFE_SQUARE, CENTRE, FIRST_EMPTY], "the 2008 code", plays_on=True
)
