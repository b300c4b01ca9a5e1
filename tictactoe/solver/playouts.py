"""A random game, quickly.

Where the rules are known, no board is made. A position is one number, as in `Board._marks`, with
two bits a square that hold its token. After each move, only the lines through it are tried.
"""

from functools import lru_cache
from random import Random

from .._symmetry import is_connect_four
from ..board import Board, has_plain_rules
from ..lines import all_lines, all_squares
from ..search import score
from ..tokens import ONE, TWO, Square

Marking = dict[Square, tuple[int, list[int]]]  # the bits of a mark, and of each line through it

_is_connect_four: dict[type, bool] = {}  # slow to find out, and the same for a whole class


def random_game(board: Board, dice: Random) -> tuple[list[Square], int]:
    """The moves of a game in which each legal move has the same chance, and its score for X."""
    falls = not has_plain_rules(board)
    takes_turns = board._lead in (0, 1)  # on a board that was typed in, one side may be behind
    if board.is_over or not takes_turns or (falls and not _has_only_gravity(board)):
        return _move_by_move(board, dice)
    mine, theirs = _markings(board.rows, board.cols, board.k)
    result = +1  # if the side to move wins
    if board.turn == TWO:
        mine, theirs, result = theirs, mine, -1
    marks, options, moves, random = board._marks, list(board.moves), [], dice.random
    while options:
        move = options.pop(int(random() * len(options)))
        moves.append(move)
        mark, lines = mine[move]
        marks |= mark
        for line in lines:
            if marks & line == line:
                return moves, result
        if falls and move[0] > 0:
            options.append((move[0] - 1, move[1]))
        mine, theirs, result = theirs, mine, -result
    return moves, 0


def _move_by_move(board: Board, dice: Random) -> tuple[list[Square], int]:
    moves = []
    while not board.is_over:
        moves.append(dice.choice(board.moves))
        board = board.play(*moves[-1])
    return moves, score(board)


def _has_only_gravity(board: Board) -> bool:
    if type(board) not in _is_connect_four:
        _is_connect_four[type(board)] = is_connect_four(board)
    return _is_connect_four[type(board)]


@lru_cache(maxsize=32)
def _markings(rows: int, cols: int, k: int) -> tuple[Marking, Marking]:
    """For X, and for O."""

    def marking(token: int) -> Marking:
        bits = {(i, j): token << 2 * (i * cols + j) for i, j in all_squares(rows, cols)}
        found: Marking = {square: (mark, []) for square, mark in bits.items()}
        for line in all_lines(rows, cols, k):
            for square in line:
                found[square][1].append(sum(bits[each] for each in line))
        return found

    return marking(ONE), marking(TWO)
