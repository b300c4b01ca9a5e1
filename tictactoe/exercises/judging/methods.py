"""Watch a right answer at work, where its lesson is about how the answer is found."""

from collections.abc import Callable
from math import inf
from traceback import walk_stack
from types import FrameType
from typing import Any

from ..._guard.guard import run_guarded
from ...board import Board
from ...tokens import ONE, TWO
from ...tracing import count_visits, trace_search
from ...trees import value_of
from ..definitions import Complaint, Mistake

Search = Callable[..., Any]

PROBE = Board("XO./.X./...")  # small enough to search at once, with plenty to prune
# On these even a feeble alpha-beta prunes, for each side and at a move that does not win.
_PROBES = (
    PROBE,
    Board("X../.O./..X"),
    Board("O../.X./..X"),
    Board("XO./OX./..."),
    Board("X../.O./..."),
)
WASTEFUL = 1.25  # times the model's visits


def _lack(name: str, lead: str, advice: str) -> Complaint:
    return Complaint("", PROBE, mistake=Mistake(name, advice, None, lead=lead))


ONE_SIDED = _lack(
    "prunes for one side",
    "But it does only half of the job:",
    "it was seen to stop early on one player's turns, and never on the other's.",
)
NO_WINDOW = _lack(
    "ignores its window",
    "But it was not seen to use alpha and beta:",
    "it stops early only after a move that wins, as `stop_at_win` does.",
)
NO_RECURSION = _lack(
    "no recursion",
    "But it never calls itself,",
    "and this lesson asks for a recursion. Let each call make one move, and leave the rest to "
    "another call.",
)
UNSEEN = Complaint(
    "But it was not seen to call itself on later boards, so nothing shows that it prunes. Let it "
    "make its moves with `board.play`, and hand each new board to itself.",
    is_proved=False,
)


def recursion(function: Search) -> Complaint | None:
    """Complain unless one of the learner's functions is called from within itself."""
    is_seen = False

    def observe(frame: FrameType, event: str, arg: Any) -> None:
        nonlocal is_seen
        if event == "call" and not is_seen:  # three deep, as one call more may do no work
            is_seen = sum(each.f_code is frame.f_code for each, _ in walk_stack(frame)) >= 3

    run_guarded(function, PROBE, steps=600_000, observe=observe, lines=False)
    return None if is_seen else NO_RECURSION


def stops_at_a_win(function: Search) -> Complaint | None:
    return _pruning(function, needs_window=False)


def uses_its_window(function: Search) -> Complaint | None:
    return _pruning(function, needs_window=True)


def prunes(function: Search) -> bool:
    return any(_cuts(function, board) for board in _PROBES[:2])


def _pruning(function: Search, needs_window: bool) -> Complaint | None:
    cuts: set[tuple[int, bool]] = set()
    for board in _PROBES:
        if (found := _cuts(function, board)) is None and board is PROBE:
            return UNSEEN
        cuts |= found or set()
        sides = {side for side, _ in cuts}
        if sides == {ONE, TWO} and (not needs_window or not all(at_win for _, at_win in cuts)):
            return None
        if not cuts and board is _PROBES[1]:
            seen = _what_the_window_does(function) if needs_window else ""
            advice = f"from this board it explores every position. {seen}".strip()
            return _lack("never prunes", "But it never prunes:", advice)
    return ONE_SIDED if len(sides) == 1 else NO_WINDOW


def _what_the_window_does(function: Search) -> str:
    trace = trace_search(function, PROBE)
    windows = [tuple(moment.window.values()) for moment in trace.moments if moment.window]
    if any(alpha >= beta for alpha, beta in windows):
        return "Its window does close, but then the loop goes on."
    if any(visit.window not in ((), (-inf, inf)) for visit in trace.visits):
        return ""
    if any(window != (-inf, inf) for window in windows):
        return "Its window does narrow, but every call starts again with −∞ and +∞."
    return "Its window stays at −∞ and +∞ all the time." if windows else ""


def _cuts(function: Search, board: Board) -> set[tuple[int, bool]] | None:
    """List who left a game unexplored, and whether they had found a win. None if it is not seen."""
    trace = trace_search(function, board)
    if trace.outcome.problem or not trace.has_tree:
        return None
    first_seen = {visit.board: visit.entered for visit in reversed(trace.visits)}
    cuts = set()
    for visit in (each for each in trace.visits if each.children and each.in_search):
        mover, here = visit.board.turn, visit.board
        # It may score a finished game on the spot, or remember a board: neither is pruning.
        afters = {move: here.play(*move) for move in here.moves}
        unseen = [
            m
            for m in visit.skipped
            if not afters[m].is_over and first_seen.get(afters[m], inf) > visit.left
        ]
        if unseen:
            wins = (
                value_of(after) == (1 if mover == ONE else -1)
                for m, after in afters.items()
                if m not in unseen
            )
            cuts.add((mover, any(wins)))
    return cuts


def remark_on_pruning(function: Search, model_visits: int) -> str:
    try:
        yours = count_visits(function)
    except (RuntimeError, ValueError):
        return ""
    if yours <= WASTEFUL * model_visits:
        return ""
    return (
        f"It could prune more: from the empty board it visits {yours:,} boards, and the model "
        f"answer visits {model_visits:,}."
    )
