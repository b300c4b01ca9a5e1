"""A position as the solver sees it: for each player, the squares that each line still needs.

Each of those sets of squares is one whole number, as bits.py explains.
"""

from operator import or_
from typing import NamedTuple

from .._arguments import check_board
from .._symmetry import is_connect_four, landing, symmetries_of
from ..board import Board, has_plain_rules, lines_of
from ..tokens import MARKS, ONE, TWO, Square, other
from .bits import marks_on, plain_lines, squares_in

Lines = list[int]


class Position(NamedTuple):
    """A line is dropped from a player's list once the other player has a mark in it."""

    mine: Lines  # for the side to move
    theirs: Lines
    turn: int
    images: tuple[int, ...]  # all the marks as one number, then the same turned and mirrored


class Shape:
    """Builds the positions of one size of board. Square (i, j) has the number i * cols + j."""

    def __init__(self, board: Board) -> None:
        self.size = board.rows, board.cols, board.k
        self.lines = plain_lines(*self.size)
        self.centre_first = [i * board.cols + j for i, j in centre_first(board)]
        ways = symmetries_of(Board(rows=board.rows, cols=board.cols, k=board.k))
        landings = [[landing(board, square, way) for way in ways] for square in board.squares]
        places = [[i * board.cols + j for i, j in images] for images in landings]
        # An image has two bits a square, which hold the token.
        self.marks = {t: [[t << 2 * n for n in place] for place in places] for t in (ONE, TWO)}

    def read(self, board: Board) -> Position:
        """The position on a board of this size."""
        held = dict(zip((ONE, TWO), marks_on(board.grid), strict=True))
        images = (0,) * len(self.marks[ONE][0])
        for token, squares in held.items():
            for square in squares_in(squares):
                images = tuple(map(or_, images, self.marks[token][square]))
        me, you = held[board.turn], held[other(board.turn)]
        mine = [line & ~me for line in self.lines if not line & you]
        theirs = [line & ~you for line in self.lines if not line & me]
        return Position(mine, theirs, board.turn, images)

    def play(self, position: Position, square: int) -> Position:
        """The position after a move, seen from the other side."""
        mine, theirs, turn, images = position
        bit = 1 << square
        return Position(
            [line for line in theirs if not line & bit],
            [line ^ bit if line & bit else line for line in mine],
            ONE + TWO - turn,
            tuple(map(or_, images, self.marks[turn][square])),
        )


def centre_first(board: Board) -> list[Square]:
    i, j = (board.rows - 1) / 2, (board.cols - 1) / 2
    return sorted(board.squares, key=lambda square: (square[0] - i) ** 2 + (square[1] - j) ** 2)


def threats(lines: Lines) -> list[int]:
    """The squares that finish a line."""
    return [line.bit_length() - 1 for line in lines if line.bit_count() == 1]


def forks(lines: Lines) -> dict[int, int]:
    """Each square that makes two threats at once, with the set of squares that it threatens."""
    made: dict[int, int] = {}
    for line in lines:
        if line.bit_count() == 2:
            a, b = squares_in(line)
            made[a] = made.get(a, 0) | 1 << b
            made[b] = made.get(b, 0) | 1 << a
    return {square: targets for square, targets in made.items() if targets.bit_count() > 1}


def check_reachable(board: Board) -> None:
    """Raise an error that says why, if `board` is no Board or surely no game reaches it."""
    check_board(board)
    rules_are_known = has_plain_rules(board) or is_connect_four(board)
    if rules_are_known and (why := _why_unreachable(board)):
        raise ValueError(f"No game reaches this position: {why}.")


def _why_unreachable(board: Board) -> str | None:
    xs, os = (sum(row.count(token) for row in board.grid) for token in (ONE, TWO))
    if xs - os not in (0, 1):
        return f"X moves first and the players take turns, but X has {xs} and O has {os}"
    if board.winner is None:
        return None
    winner, loser = board.winner, other(board.winner)
    if lines_of(board, loser):
        return "both X and O have a line, but a game stops at the first"
    if board.turn == winner:
        return f"{MARKS[loser]} has moved after {MARKS[winner]} won"
    if not set.intersection(*map(set, lines_of(board, winner))):
        return f"{MARKS[winner]} has lines that no single last move could have finished"
    return None
