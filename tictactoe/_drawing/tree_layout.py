"""How much of a game tree fits on a page, and where each board goes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from .._any_game import check_game
from ..board import Board
from ..tokens import Square
from ..trees import Route, board_at, children, legal_moves, tree_size

MAX_EMPTY = 9  # the whole tree is counted, which takes too long beyond this
MAX_POSITIONS, MAX_DEPTH = 20_000, 40  # likewise, for a game that is no Board
MAX_LEVELS = 4  # below the top board


def is_small(board: Board) -> bool:
    """Is its whole tree quick to go through?"""
    if isinstance(board, Board):
        return board.is_over or len(board.empty_squares) <= MAX_EMPTY
    waiting = [(board, 0)]
    for _ in range(MAX_POSITIONS):
        position, depth = waiting.pop()
        waiting += [(child, depth + 1) for child in children(position)]
        if not waiting or depth > MAX_DEPTH:
            break
    return not waiting and depth <= MAX_DEPTH


def check_drawable(board: Board) -> None:
    check_game(board)
    if not isinstance(board, Board):
        if not is_small(board):
            raise ValueError(
                f"A tree is drawn for up to {MAX_POSITIONS:,} positions, {MAX_DEPTH} moves deep. "
                "Start nearer to the end of the game."
            )
    elif not is_small(board) or max(board.rows, board.cols) > 5:
        raise ValueError(f"A tree is drawn for boards up to 5×5 with up to {MAX_EMPTY} moves left.")


@dataclass(frozen=True)
class Spot:
    """A board's place in a drawing: its column may be a fraction, as it centres on its children."""

    route: Route
    board: Board
    column: float
    level: int
    hidden: int = 0  # boards folded away beneath it


Branches = Callable[[Route, Board], Sequence[Square]]  # the moves to draw below a board, in order


def spread(root: Board, branches: Branches, top: Route = ()) -> list[Spot]:
    """Each leaf gets the next column, and each parent the middle of its own. Parents come last."""
    spots: list[Spot] = []
    leaves = count()

    def place(route: Route, board: Board) -> float:
        below = [place((*route, move), board.play(*move)) for move in branches(route, board)]
        column = (below[0] + below[-1]) / 2 if below else next(leaves)
        spots.append(Spot(route, board, column, len(route) - len(top)))
        return column

    place(top, board_at(root, top))
    return spots


def lay_out(
    root: Board,
    columns: int,
    focus: Route = (),
    branches: Branches = lambda route, board: legal_moves(board),
) -> list[Spot]:
    """The part of the whole tree that fits in so many columns and shows `focus`."""
    top, opened = _choose_open(root, columns, focus)
    spots = spread(root, lambda route, b: branches(route, b) if route in opened else (), top)
    return [s if s.route in opened else replace(s, hidden=tree_size(s.board) - 1) for s in spots]


def _choose_open(root: Board, columns: int, focus: Route) -> tuple[Route, set[Route]]:
    """Open the way down to the focus, from as high up as fits, and then whole levels."""

    def width(opened: set[Route]) -> int:
        return 1 + sum(len(legal_moves(board_at(root, route))) - 1 for route in opened)

    def unfinished(routes: list[Route]) -> list[Route]:
        return [route for route in routes if not board_at(root, route).is_over]

    for start in range(len(focus) + 1):
        opened = set(unfinished([focus[:n] for n in range(start, len(focus) + 1)]))
        if width(opened) <= columns and len(opened) <= MAX_LEVELS:
            break
    level = unfinished([focus[:start]])
    for _ in range(MAX_LEVELS):
        if width(opened | set(level)) > columns:
            break
        opened |= set(level)
        level = unfinished([(*r, move) for r in level for move in board_at(root, r).moves])
    return focus[:start], opened
