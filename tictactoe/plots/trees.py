"""Trees of real boards. What does not fit is folded away, and counted."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from .._arguments import check_board, check_count
from .._drawing.palette import GRID, INK, MUTED, PAPER, TOKEN_COLOURS, VALUE_TINTS, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from .._drawing.tree_layout import Spot, check_drawable, lay_out
from .._words import plural
from ..board import Board
from ..players import name_of
from ..tokens import MARKS, ONE, Square
from ..tracing.commentary import show_value, what_went_amiss
from ..tracing.proofs import UNKNOWN, Viewpoint, sign_for
from ..tracing.searches import SearchTrace, trace_search
from ..tracing.visits import Call, Enough, Watcher
from ..trees import GameTree, Route, legal_moves, tree_size, value_of
from .boards import Point, strip
from .picture import WIDTH, Picture, default_style
from .sheet import Sheet, draw_board, draw_position

_LEFT = 84  # room for the names of the levels
_STEPS_A_VISIT = 800  # far more than a search needs
_OUTCOMES = {1: "X wins", 0: "it is a draw", -1: "O wins"}


@dataclass(frozen=True)
class Look:
    """How to draw one board of a tree."""

    label: str = ""
    tint: str = PAPER
    is_bound: bool = False
    alpha: float = 1
    skipped: bool = False
    chosen: bool = False  # the branch down to it is drawn in bold
    current: bool = False


@default_style
def game_tree(board: Board, values: bool = True) -> Picture:
    """Every way that the game can go on. Without `values`, only finished games are scored."""
    check_drawable(board)
    spots = lay_out(board, _columns(board, WIDTH))
    boards = {spot.route: spot.board for spot in spots}

    def look(spot: Spot) -> Look:
        if not (values or spot.board.is_over):
            return Look()
        value = value_of(spot.board)
        best = values and value == value_of(boards[spot.route[:-1]])
        return Look(show_value(value), _tint(value), chosen=best)

    title = f"The tree from here has {plural(tree_size(board), 'board')}"
    if values:
        title = f"The top board is worth {show_value(value_of(board))}"
        if not isinstance(board, GameTree):
            title += f": with best play, {_OUTCOMES[value_of(board)]}"
    looks = {spot.route: look(spot) for spot in spots}
    key = "Bold branches are best moves." if values else ""
    return _draw(title, spots, looks, key, "X" if values else None, WIDTH)


@default_style
def search_tree(function: Callable[..., Any], board: Board) -> Picture:
    """What `function(board)` really visited, with the rest of the tree greyed."""
    check_drawable(board)
    trace, name = trace_search(function, board), name_of(function)
    title = f"{name} visits {len(trace.visited()):,} of {plural(tree_size(board), 'board')}"
    if trace.is_too_large:
        title = f"The search by {name} is too large to draw in full"
    elif trace.outcome.problem:
        title = f"{name} gave no answer"
    elif trace.wrong:
        title += ", and its answer is wrong"
    elif trace.memory:
        title = f"{name} answered from its memory"
    elif not trace.has_tree:
        title = f"No tree of visits was seen for {name}"
    return search_moment(trace, len(trace.moments), title)


@default_style
def search_moment(trace: SearchTrace, now: int, title: str, width: int = WIDTH) -> Picture:
    """A recorded search as it stood at one moment; past the last one, as it ended."""
    is_past_the_end = now >= len(trace.moments)
    focus = None if is_past_the_end else trace.moments[now].visit.route
    ever, so_far = trace.visited(), trace.visited(now)

    def in_search_order(route: Route, board: Board) -> list[Square]:
        entered = {m: ever[*route, m].entered for m in legal_moves(board) if (*route, m) in ever}
        return sorted(legal_moves(board), key=lambda move: entered.get(move, inf))

    def look(spot: Spot) -> Look:
        route, visit = spot.route, so_far.get(spot.route)
        if visit is None:
            above = [so_far[route[:n]] for n in range(len(route)) if route[:n] in so_far]
            is_passed_over = bool(above) and route not in ever and above[-1].left <= now
            return Look(alpha=0.3, skipped=is_passed_over and trace.has_tree)
        on_path, current = focus is not None and route == focus[: len(route)], route == focus
        label, tint, is_bound = "", PAPER, visit.relation in ("≥", "≤")
        if visit.left <= now and visit.value is not UNKNOWN:
            label = show_value(visit.value, signed=bool(trace.viewpoint))
            label = f"{visit.relation}{label}" if is_bound else label if len(label) < 8 else "…"
            label = f"{label}: wrong" if visit is trace.wrong else label
            if visit.relation == "=":
                tint = _tint(visit.value * sign_for(visit.board, trace.viewpoint))
        return Look(label, tint, is_bound and bool(label), chosen=on_path, current=current)

    spots = lay_out(trace.root, _columns(trace.root, width), focus or (), in_search_order)
    looks = {spot.route: look(spot) for spot in spots}
    keys = {
        "Grey boards are never searched.": any(each.skipped for each in looks.values()),
        "A dashed value is only a bound.": any(each.is_bound for each in looks.values()),
        "Each value is for the side to move.": trace.viewpoint == "mover",
    }
    key = " ".join(text for text, applies in keys.items() if applies)
    remark = f"{trace.caveat} {what_went_amiss(trace)}".strip() if is_past_the_end else ""
    return _draw(title, spots, looks, key, trace.viewpoint, width, remark)


class _Stopper(Watcher):
    """Ends a search after so many visits, and notes the deepest that is still its first idea."""

    def __init__(self, function: Callable[..., Any], board: Board, visits: int) -> None:
        super().__init__(function, board)
        self.visits, self.stuck, self.has_answered = visits, board, False

    def on_call(self, call: Call) -> None:
        if self.count > self.visits:
            raise Enough(None)
        if not self.has_answered:
            self.stuck = call.board

    def on_return(self, call: Call, value: Any) -> None:
        if call.is_visit and len(self.calls) > 1:
            self.has_answered = True
            self.stuck = self.calls[-2].board if call.board is self.stuck else self.stuck


@default_style
def stop_after(visits: int, function: Callable[..., Any], board: Board) -> Picture:
    """Run a recursive search for so many visits, and show the boards that it has yet to answer."""
    check_board(board)
    stopper, name = _Stopper(function, board, check_count("visits", visits)), name_of(function)
    outcome = stopper.run(steps=_STEPS_A_VISIT * (visits + 100))
    if outcome.problem:
        raise ValueError(f"{name} gave no answer. {outcome.problem}")
    if not stopper.calls:  # none is left open, so it ran to its end
        title = f"{name} returned {outcome.result!r} after {stopper.count:,} boards"
        return strip(title, describe(board), [(board, Overlay(), "")], largest=200)
    stuck = stopper.stuck
    moves = len(board.empty_squares) - len(stuck.empty_squares)
    title = f"Stopped after {visits:,} boards: {name} has no answer yet"
    caption = f"It is still on its very first idea\nfor the first {moves} moves."
    if not moves:
        caption = "It has not yet settled\nall of its first moves."
    panels = [(board, Overlay(), "It started here."), (stuck, Overlay(), caption)]
    return strip(title, f"It has not got past this: {describe(stuck)}", panels, largest=260)


def _tint(value: float) -> str:
    return VALUE_TINTS[(value > 0) - (value < 0)]


def _columns(board: Board, width: int) -> int:
    if isinstance(board, Board):
        return (width - _LEFT - 6) // (12 * max(board.rows, board.cols, 3) + 5)
    return (width - _LEFT - 6) // (27 if isinstance(board, GameTree) else 56)


def _draw(
    title: str,
    spots: list[Spot],
    looks: dict[Route, Look],
    key: str,
    viewpoint: Viewpoint | None,
    width: int,
    remark: str = "",
) -> Picture:
    columns = round(max(spot.column for spot in spots)) + 1
    levels = max(spot.level for spot in spots) + 1
    pitch = min(150, (width - _LEFT - 6) / columns)
    size = min(max(pitch - 12, 36), 60 if levels <= 4 else 42)
    if isinstance(spots[0].board, GameTree):
        size = min(pitch - 3, 38)
    rise, left = (
        size + (40 if levels > 3 else 56),
        _LEFT + (width - _LEFT - 6 - pitch * columns) / 2,
    )
    top, folding = spots[-1], ""
    if top.route:
        folding += f"This is {plural(len(top.route), 'move')} down the tree. "
    if hidden := sum(spot.hidden for spot in spots):
        folding += f"Folded away: {plural(hidden, 'more board')}. "
    values = [(s.route[-1], looks[s.route].label) for s in spots if s.level == 1]
    alt = f"A tree of boards. At the top: {describe(top.board)} {folding}"
    if labelled := ", ".join(f"{move}: {label}" for move, label in values if label):
        alt += f"Its moves: {labelled}."
    alt += f" {remark}" if remark else ""
    footnote = textwrap.wrap(f"{folding}{key} {remark}".strip(), (width - 32) // 7)
    picture = Sheet(title, alt, 52 + rise * levels + 16 * len(footnote), width)
    centres = {
        s.route: (left + pitch * (s.column + 0.5), 46 + rise * s.level + size / 2) for s in spots
    }
    for spot in spots:
        if spot.level:
            draw_branch(
                picture, centres[spot.route[:-1]], centres[spot.route], size, looks[spot.route]
            )
        draw_node(picture, spot, centres[spot.route], size, looks[spot.route])
    for level, turn in {s.level: s.board.turn for s in spots if not s.board.is_over}.items():
        wish = "highest" if turn == ONE else "lowest"
        words = f"{MARKS[turn]} picks\n{wish}" if viewpoint == "X" else f"{MARKS[turn]} to\nmove"
        picture.write((16, 46 + rise * level + size / 2), words, 14, TOKEN_COLOURS[turn], ha="left")
    picture.write((16, 45 + rise * levels), "\n".join(footnote), 12.5, MUTED, ha="left", va="top")
    return picture


def draw_branch(picture: Sheet, parent: Point, child: Point, size: float, look: Look) -> None:
    ends = [(parent[0], parent[1] + size / 2 + 20), (child[0], child[1] - size / 2)]
    colour, width = (INK, 2.5) if look.chosen else (GRID, 1.2)
    picture.stroke(
        ends, colour, width, linestyle=":" if look.skipped else "-", zorder=1 + look.chosen
    )


def draw_node(picture: Sheet, spot: Spot, centre: Point, size: float, look: Look) -> None:
    (x, y), half = centre, size / 2
    tints = {spot.route[-1]: YELLOW_TINT} if spot.route and look.alpha == 1 else {}
    if isinstance(spot.board, Board):
        draw_board(picture, spot.board, centre, size, Overlay(tints), look.alpha)
    else:
        draw_position(picture, spot.board, centre, size, look.alpha)
        if isinstance(spot.board, GameTree) and look.label == show_value(spot.board.utility):
            look = replace(look, label="")  # the leaf shows it already
    if look.skipped:
        picture.box((x - half, y - half), size, size, MUTED, alpha=0.4, zorder=7)
    if look.current:
        picture.box(
            (x - half - 2, y - half - 2), size + 4, size + 4, "none", ec=INK, lw=3, zorder=7
        )
    if look.label:
        style = {"ec": INK if look.is_bound else GRID, "ls": "--" if look.is_bound else "-"}
        wide = max(36, 8 * len(look.label) + 4)
        picture.box((x - wide / 2, y + half + 3), wide, 17, look.tint, lw=1, zorder=7, **style)
        picture.write(
            (x, y + half + 12), look.label, 13, weight="normal" if look.is_bound else "bold"
        )
    elif not spot.hidden and not spot.board.is_over:
        picture.stroke([(x, y + half), (x, y + half + 20)], INK if look.chosen else GRID, 1.2)
    if spot.hidden:
        picture.write((x, y + half + 29), f"{spot.hidden:,} more", 11 if size > 50 else 9.5, MUTED)
