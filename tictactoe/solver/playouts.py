"""A random game, quickly.

Where the rules are known, no board is made. Each side has one large number, in which a few bits
count its marks on each line. A move is then one addition, and a win shows as a counter's top bit.
"""

from functools import lru_cache
from math import floor
from random import Random
from typing import Any

from .._symmetry import is_connect_four
from ..board import Board, has_plain_rules
from ..search import score
from ..tokens import ONE, TWO, Grid, Square


class _Counters:
    """The counters for one size of board."""

    def __init__(self, rows: int, cols: int, k: int) -> None:
        board, width = Board(rows=rows, cols=cols, k=k), k.bit_length() + 1
        ones = [1 << width * n for n in range(len(board.lines))]
        self.tops = sum(ones) << width - 1
        self.start = self.tops - k * sum(ones)  # so that the k-th mark carries into the top bit
        self.of_square = dict.fromkeys(board.squares, 0)
        for one, line in zip(ones, board.lines, strict=True):
            for square in line:
                self.of_square[square] += one
        # For each square: itself, what it adds, and the same for the square on top of it.
        self.options: dict[Square, Any] = {}
        for (i, j), added in self.of_square.items():
            self.options[i, j] = (i, j), added, self.options.get((i - 1, j))
        self._of_row = lru_cache(maxsize=2**12)(self._count_row)

    def _count_row(self, i: int, row: tuple[int, ...]) -> tuple[int, int, int]:
        xs, os = (
            [self.of_square[i, j] for j, t in enumerate(row) if t == side] for side in (ONE, TWO)
        )
        return sum(xs), sum(os), len(xs) - len(os)

    def of_grid(self, grid: Grid) -> tuple[int, int, int]:
        """Give X's counters, O's counters, and how many more marks X has."""
        xs, os, lead = self.start, self.start, 0
        for row_xs, row_os, row_lead in map(self._of_row, range(len(grid)), grid):
            xs, os, lead = xs + row_xs, os + row_os, lead + row_lead
        return xs, os, lead


_counters_for = lru_cache(maxsize=32)(_Counters)


def random_game(board: Board, dice: Random) -> tuple[list[Square], int]:
    """The moves of a game in which each legal move has the same chance, and its score for X."""
    if not isinstance(board, Board):
        return _move_by_move(board, dice)
    falls = not has_plain_rules(board)
    if board.is_over or (falls and not is_connect_four(board)):
        return _move_by_move(board, dice)
    counters = _counters_for(board.rows, board.cols, board.k)
    mine, theirs, lead = counters.of_grid(board.grid)
    if lead not in (0, 1):  # typed in, with one side behind
        return _move_by_move(board, dice)
    tops = counters.tops
    result = +1  # if the side to move wins
    if board.turn == TWO:
        mine, theirs, result = theirs, mine, -1
    options, moves, random = list(map(counters.options.__getitem__, board.moves)), [], dice.random
    while options:
        move, added, above = options.pop(floor(random() * len(options)))
        moves.append(move)
        mine += added
        if mine & tops:
            return moves, result
        if falls and above:
            options.append(above)
        mine, theirs, result = theirs, mine, -result
    return moves, 0


def _move_by_move(board: Board, dice: Random) -> tuple[list[Square], int]:
    moves = []
    while not board.is_over:
        moves.append(dice.choice(board.moves))
        board = board.play(*moves[-1])
    return moves, score(board)
