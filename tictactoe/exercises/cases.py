"""The sets of cases that exercises are tried on, each with the simplest first."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from numbers import Real

from ..analysis import positions, unfinished_positions
from ..board import Board
from ..forks import winning_squares
from ..lines import DI, DJ
from ..solver.position import check_reachable
from ..tokens import EMPTY, ONE, TWO, Square
from ..trees import tree_size
from .definitions import Case, Complaint

SIZES = [(3, 3, 3), (3, 4, 3), (4, 3, 3), (4, 4, 3), (4, 4, 4), (3, 6, 4), (6, 3, 4), (5, 5, 4)]


def every_position() -> list[Case]:
    return [(board,) for board in positions()]


def every_position_and_token() -> list[Case]:
    return _with_tokens(positions())


def unfinished_and_token() -> list[Case]:
    return _with_tokens(unfinished_positions())


def unfinished_and_turn() -> list[Case]:
    return [(board, board.turn) for board in unfinished_positions()]


@cache
def no_win_at_once() -> list[Case]:
    return [case for case in unfinished_and_turn() if not winning_squares(*case)]


@cache
def smallest_trees_first() -> list[Case]:
    return [(b,) for b in sorted(positions(), key=lambda b: (tree_size(b), -len(b.empty_squares)))]


def smallest_unfinished_first() -> list[Case]:
    return [case for case in smallest_trees_first() if not case[0].is_over]


def larger_boards_and_token() -> list[Case]:
    """Most of these boards hold X alone, so O is asked about only some of them."""
    return [
        (board, token)
        for n, board in enumerate(larger_boards())
        for token in ((ONE, TWO) if n % 5 == 0 or "O" in str(board) else (ONE,))
    ]


@cache
def larger_boards() -> list[Board]:
    """Too many to try them all: so every line, every near miss, and some boards at random."""
    chance, boards = random.Random(2008), []
    for rows, cols, k in SIZES:
        empty = Board(rows=rows, cols=cols, k=k)
        boards += [_marked(empty, dict.fromkeys(squares, ONE)) for squares in _patterns(empty)]
        for _ in range(60):
            tokens = {square: int(chance.random() * 3) for square in empty.squares}
            boards.append(_marked(empty, tokens))
    unique = dict.fromkeys(boards)
    return sorted(unique, key=lambda b: (len(b.squares) - len(b.empty_squares), len(b.squares)))


def _patterns(board: Board) -> Iterator[list[Square]]:
    """Walks of k and k + 1 squares, whole and with one missing, wrapping round at the edges."""
    for i, j in board.squares:
        for d in range(4):
            for length in (board.k, board.k + 1):
                walk = [(i + DI[d] * n, j + DJ[d] * n) for n in range(length)]
                yield [(row % board.rows, col % board.cols) for row, col in walk]
                if walk[-1] in board.squares:
                    yield from (walk[:gap] + walk[gap + 1 :] for gap in range(length))


def _marked(empty: Board, tokens: dict[Square, int]) -> Board:
    grid = [[tokens.get((i, j), EMPTY) for j in range(empty.cols)] for i in range(empty.rows)]
    return Board(grid, k=empty.k)


def unless_in_play(board: Board) -> Complaint | None:
    """Why a learner's board is not from a game of tic-tac-toe that is still going on."""
    if board != Board(board.grid) or (board.rows, board.cols) != (3, 3):
        return Complaint('Give an ordinary 3×3 board, such as `Board("XO./.../...")`.', board)
    try:
        check_reachable(board)
    except ValueError as why:
        return Complaint(str(why), board)
    return Complaint("That game is over, so nobody is to move.", board) if board.is_over else None


def unless_count(answer: object, right: int, advice: str) -> Complaint | None:
    """Say why a count is wrong, in the same words whether it is too high or too low."""
    if not isinstance(answer, Real) or answer % 1:
        return Complaint("Give a whole number.")
    return None if answer == right else Complaint(f"It is not {int(float(answer))}. {advice}")


def _with_tokens(boards: Iterable[Board]) -> list[Case]:
    return [(board, token) for board in boards for token in (ONE, TWO)]
