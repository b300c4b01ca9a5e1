"""A random game, quickly.

Where the rules are known, no board is made. We deal out every empty square in a random order, as
if nobody could win, and then find by halving the first move after which somebody has a line.
A position is one number, as in `Board._marks`: X has a square's lower bit, and O its higher.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, cycle
from operator import lshift
from random import Random

from .._symmetry import is_connect_four
from ..board import Board, has_plain_rules
from ..lines import all_lines
from ..search import score
from ..tokens import ONE, TWO, Square

Deal = Callable[[Board, Callable[[], float]], list[Square]]


def random_game(board: Board, dice: Random) -> tuple[list[Square], int]:
    """The moves of a game in which each legal move has the same chance, and its score for X."""
    deal = _deal_for(board)
    if deal is None or board.is_over:
        return _move_by_move(board, dice)
    moves, cols = deal(board, dice.random), board.cols
    tokens = (ONE, TWO) if board.turn == ONE else (TWO, ONE)
    marks = map(lshift, cycle(tokens), [2 * (i * cols + j) for i, j in moves])
    positions = list(accumulate(marks, initial=board._marks))
    length = bisect_left(positions, True, 1, key=_line_finder(board.rows, cols, board.k))
    if length > len(moves):
        return moves, 0
    return moves[:length], +1 if tokens[(length - 1) % 2] == ONE else -1


def _move_by_move(board: Board, dice: Random) -> tuple[list[Square], int]:
    moves = []
    while not board.is_over:
        moves.append(dice.choice(board.moves))
        board = board.play(*moves[-1])
    return moves, score(board)


_DEALS: dict[type, Deal | None] = {}


def _deal_for(board: Board) -> Deal | None:
    kind = type(board)
    if kind not in _DEALS:
        falls = _falling if is_connect_four(board) else None
        _DEALS[kind] = _anywhere if has_plain_rules(board) else falls
    takes_turns = board._lead in (0, 1)  # on a board that was typed in, one side may be behind
    return _DEALS[kind] if takes_turns else None


def _anywhere(board: Board, random: Callable[[], float]) -> list[Square]:
    return sorted(board.empty_squares, key=lambda _: random())  # quicker than a shuffle


def _falling(board: Board, random: Callable[[], float]) -> list[Square]:
    landings, moves = list(board.moves), []
    while landings:
        n = int(random() * len(landings))
        i, j = move = landings[n]
        moves.append(move)
        if i:
            landings[n] = i - 1, j
        else:
            del landings[n]
    return moves


@lru_cache(maxsize=32)
def _line_finder(rows: int, cols: int, k: int) -> Callable[[int], bool]:
    """A test for a line of either player. It tries all the lines of one direction at once."""
    starts: dict[int, int] = {}  # by the gap in bits between a line's squares
    for line in all_lines(rows, cols, k):
        places = sorted(2 * (i * cols + j) for i, j in line)
        gap = places[1] - places[0] if k > 1 else 0
        starts[gap] = starts.get(gap, 0) | (ONE | TWO) << places[0]
    # Two runs that overlap or touch make a longer one, so each shift can double the length.
    steps = [min(2**n, k - 2**n) for n in range((k - 1).bit_length())]
    directions = [([gap * step for step in steps], bits) for gap, bits in starts.items()]

    def has_line(marks: int) -> bool:
        for shifts, bits in directions:
            runs = marks
            for shift in shifts:
                runs &= runs >> shift
            if runs & bits:
                return True
        return False

    return has_line
