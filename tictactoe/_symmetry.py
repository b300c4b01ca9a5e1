"""Which ways of turning and flipping a board leave its game the same."""

from functools import lru_cache
from itertools import product
from operator import attrgetter

from .board import Board, changed_rules, has_plain_rules
from .connect_four import ConnectFour
from .tokens import EMPTY, Square

Way = tuple[bool, bool, bool]  # swap rows with columns; then flip top to bottom; then left to right

_AS_IT_IS, _LEFT_TO_RIGHT = (False, False, False), (False, False, True)
_TRIED_UP_TO = 9  # squares; beyond that, trying every position takes too long
_state = attrgetter("winner", "is_over", "turn")


def symmetries_of(board: Board) -> list[Way]:
    """The ways that are known to hold. For unknown rules, that is found out by trying."""
    swaps = (False, True) if board.rows == board.cols else (False,)
    ways = list(product(swaps, (False, True), (False, True)))
    if has_plain_rules(board):
        return ways
    if is_connect_four(board):
        return [_AS_IT_IS, _LEFT_TO_RIGHT]
    # A game's own `play` may note things, such as the last move, that we could not turn.
    if len(board.squares) > _TRIED_UP_TO or "play" in changed_rules(board):
        return [_AS_IT_IS]
    empty = board.with_grid([[EMPTY] * board.cols] * board.rows)
    return [way for way in ways if way == _AS_IT_IS or _holds(empty, way)]


def is_connect_four(board: Board) -> bool:
    """Are its rules exactly those of ConnectFour, on any size?"""
    same_gravity = getattr(type(board), "is_held_up", None) is ConnectFour.is_held_up
    return same_gravity and not changed_rules(board, ConnectFour)


def turned(board: Board, way: Way) -> Board:
    swap, flip_rows, flip_cols = way
    rows = [*zip(*board.grid, strict=True)] if swap else [*board.grid]
    if flip_cols:
        rows = [row[::-1] for row in rows]
    return board.with_grid(rows[::-1] if flip_rows else rows)


def landing(board: Board, square: Square, way: Way) -> Square:
    swap, flip_rows, flip_cols = way
    i, j = square[::-1] if swap else square
    return board.rows - 1 - i if flip_rows else i, board.cols - 1 - j if flip_cols else j


@lru_cache(maxsize=64)
def _holds(empty: Board, way: Way) -> bool:
    """Play every game beside its image, and see whether the two ever differ."""
    layer = {empty: empty}
    while layer:
        below: dict[Board, Board] = {}
        for board, image in layer.items():
            if _state(board) != _state(image):
                return False
            if not board.is_over:
                landings = {move: landing(board, move, way) for move in board.moves}
                if set(landings.values()) != set(image.moves):
                    return False
                below |= {board.play(*a): image.play(*b) for a, b in landings.items()}
        layer = below
    return True
