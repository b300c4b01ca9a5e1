"""A random game, quickly.

Where the rules are known, no board is made. Each side's marks are one number, as in bits.py, and
after a move only the lines through it are tried.
"""

from random import Random

from .._symmetry import is_connect_four
from ..board import Board, has_plain_rules
from ..search import score
from ..tokens import TWO, Square
from .bits import lines_through, marks_on


def random_game(board: Board, dice: Random) -> tuple[list[Square], int]:
    """The moves of a game in which each legal move has the same chance, and its score for X."""
    falls = not has_plain_rules(board)
    if board.is_over or (falls and not is_connect_four(board)):
        return _move_by_move(board, dice)
    mine, theirs = marks_on(board.grid)
    if mine.bit_count() - theirs.bit_count() not in (0, 1):  # typed in, with one side behind
        return _move_by_move(board, dice)
    through = lines_through(board.rows, board.cols, board.k)
    result = +1  # if the side to move wins
    if board.turn == TWO:
        mine, theirs, result = theirs, mine, -1
    options, moves, random = list(board.moves), [], dice.random
    while options:
        move = options.pop(int(random() * len(options)))
        moves.append(move)
        bit, lines = through[move]
        mine |= bit
        for line in lines:
            if mine & line == line:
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
