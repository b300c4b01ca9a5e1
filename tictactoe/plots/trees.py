"""Trees of real boards. What does not fit is folded away, and counted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .._drawing.markup import plural
from .._drawing.palette import GRID, INK, MUTED, PAPER, TOKEN_COLOURS, VALUE_TINTS, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from .._drawing.tree_layout import Spot, check_drawable, lay_out
from ..board import Board
from ..players import name_of
from ..tokens import MARKS, ONE, Square
from ..tracing.commentary import show_value
from ..tracing.searches import SearchTrace, trace_search
from ..trees import Route, tree_size, value_of
from .boards import Point
from .picture import WIDTH, Picture
from .sheet import Sheet, draw_board

_LEFT = 84  # room for the names of the levels
_OUTCOMES = {1: "X wins", 0: "it is a draw", -1: "O wins"}


@dataclass(frozen=True)
class _Look:
    """How to draw one board of a tree."""

    label: str = ""
    tint: str = PAPER
    is_bound: bool = False
    alpha: float = 1
    pruned: bool = False
    chosen: bool = False  # the branch down to it is drawn in bold
    current: bool = False


def game_tree(board: Board, values: bool = True) -> Picture:
    """Every way that the game can go on. Without `values`, only finished games are scored."""
    check_drawable(board)
    spots = lay_out(board, _columns(board))
    boards = {spot.route: spot.board for spot in spots}

    def look(spot: Spot) -> _Look:
        if not (values or spot.board.is_over):
            return _Look()
        value = value_of(spot.board)
        best = values and value == value_of(boards[spot.route[:-1]])
        return _Look(show_value(value), VALUE_TINTS[value], chosen=best)

    title = f"The tree from here has {plural(tree_size(board), 'board')}"
    if values:
        title = f"The top board is worth {show_value(value_of(board))}: with best play, "
        title += _OUTCOMES[value_of(board)]
    looks = {spot.route: look(spot) for spot in spots}
    return _draw(title, board, spots, looks, "Bold branches are best moves." * values)


def search_tree(function: Callable[..., Any], board: Board) -> Picture:
    """What `function(board)` really visited, with the rest of the tree greyed."""
    check_drawable(board)
    trace = trace_search(function, board)
    title = f"{name_of(function)} visits {len(trace.visits):,} of {tree_size(board):,} boards"
    if problem := trace.outcome.problem:
        title = f"{name_of(function)} gave no answer. {problem.message}"[:110]
    return search_moment(trace, len(trace.moments), title)


def search_moment(trace: SearchTrace, now: int, title: str) -> Picture:
    """A recorded search as it stood at one moment; past the last one, as it ended."""
    focus = trace.moments[now].route if now < len(trace.moments) else None
    visits = trace.visits

    def in_search_order(route: Route, board: Board) -> list[Square]:
        tried = [move for move in board.moves if (*route, move) in visits]
        tried.sort(key=lambda move: visits[*route, move].entered)
        return tried + [move for move in board.moves if move not in tried]

    def look(spot: Spot) -> _Look:
        route, visit = spot.route, visits.get(spot.route)
        if visit is None or visit.entered > now:
            above = [route[:n] for n in range(len(route)) if route[:n] in visits]
            pruned = bool(above) and visit is None and visits[above[-1]].left <= now
            return _Look(alpha=0.3, pruned=pruned)
        on_path, current = focus is not None and route == focus[: len(route)], route == focus
        if visit.left > now or visit.value is None:
            return _Look(chosen=on_path, current=current)
        if not trace.for_x:
            return _Look(show_value(visit.value)[:7], chosen=on_path, current=current)
        label = (visit.relation + show_value(visit.value))[:7]
        tint = (
            PAPER if visit.relation or visit.value not in (1, 0, -1) else VALUE_TINTS[visit.value]
        )
        return _Look(label, tint, bool(visit.relation), chosen=on_path, current=current)

    spots = lay_out(trace.root, _columns(trace.root), focus or (), in_search_order)
    looks = {spot.route: look(spot) for spot in spots}
    key = "Grey boards are pruned. " * any(each.pruned for each in looks.values())
    key += "A dashed value is only a bound." * any(each.is_bound for each in looks.values())
    key += "Numbers are as returned, not values for X." * (not trace.for_x)
    return _draw(title, trace.root, spots, looks, key)


def _columns(board: Board) -> int:
    return (WIDTH - _LEFT - 6) // (12 * max(board.rows, board.cols, 3) + 5)


def _draw(
    title: str, root: Board, spots: list[Spot], looks: dict[Route, _Look], key: str
) -> Picture:
    columns = round(max(spot.column for spot in spots)) + 1
    levels = max(spot.level for spot in spots) + 1
    pitch = min(150, (WIDTH - _LEFT - 6) / columns)
    size = min(max(pitch - 12, 36), 60 if levels <= 4 else 42)
    rise, left = (
        size + (40 if levels > 3 else 56),
        _LEFT + (WIDTH - _LEFT - 6 - pitch * columns) / 2,
    )
    hidden = tree_size(root) - len(spots)
    folding = f"Folded: {hidden:,} more boards are hidden. " * bool(hidden)
    if spots[-1].route:
        folding = f"This is {plural(len(spots[-1].route), 'move')} down the tree. {folding}"
    children = [f"{s.route[-1]}: {looks[s.route].label}" for s in spots if s.level == 1]
    labelled = ", ".join(child for child in children if not child.endswith(": "))
    alt = f"A tree of boards. At the top: {describe(spots[-1].board)} {folding}"
    picture = Sheet(title, alt + f"Its moves: {labelled}." * bool(labelled), 66 + rise * levels)
    centres = {
        s.route: (left + pitch * (s.column + 0.5), 46 + rise * s.level + size / 2) for s in spots
    }
    for spot in spots:
        if spot.level:
            _branch(picture, centres[spot.route[:-1]], centres[spot.route], size, looks[spot.route])
        _node(picture, spot, centres[spot.route], size, looks[spot.route])
    for level, turn in {s.level: s.board.turn for s in spots if not s.board.is_over}.items():
        words = f"{MARKS[turn]} picks\n{'highest' if turn == ONE else 'lowest'}"
        picture.write((16, 46 + rise * level + size / 2), words, 14, TOKEN_COLOURS[turn], ha="left")
    picture.write((16, 52 + rise * levels), folding + key, 12.5, MUTED, ha="left")
    return picture


def _branch(picture: Sheet, parent: Point, child: Point, size: float, look: _Look) -> None:
    ends = [(parent[0], parent[1] + size / 2 + 20), (child[0], child[1] - size / 2)]
    colour, width = (INK, 2.5) if look.chosen else (GRID, 1.2)
    picture.stroke(
        ends, colour, width, linestyle=":" if look.pruned else "-", zorder=1 + look.chosen
    )


def _node(picture: Sheet, spot: Spot, centre: Point, size: float, look: _Look) -> None:
    (x, y), half = centre, size / 2
    tints = {spot.route[-1]: YELLOW_TINT} if spot.route and look.alpha == 1 else {}
    draw_board(picture, spot.board, centre, size, Overlay(tints), look.alpha)
    if look.pruned:
        picture.box((x - half, y - half), size, size, MUTED, alpha=0.4, zorder=7)
    if look.current:
        picture.box(
            (x - half - 2, y - half - 2), size + 4, size + 4, "none", ec=INK, lw=3, zorder=7
        )
    if look.label:
        style = {"ec": INK if look.is_bound else GRID, "ls": "--" if look.is_bound else "-"}
        picture.box((x - 18, y + half + 3), 36, 17, look.tint, lw=1, zorder=7, **style)
        picture.write(
            (x, y + half + 12), look.label, 13, weight="normal" if look.is_bound else "bold"
        )
    elif not spot.hidden and not spot.board.is_over:
        picture.stroke([(x, y + half), (x, y + half + 20)], INK if look.chosen else GRID, 1.2)
    if spot.hidden:
        picture.write((x, y + half + 29), f"{spot.hidden:,} more", 11 if size > 50 else 9.5, MUTED)
