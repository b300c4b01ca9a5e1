"""Right searches in another shape, and right alpha-betas that prune less than they could."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import permutations
from math import inf
from numbers import Real
from typing import Any

from .._guard.guard import run_guarded
from ..board import Board
from ..search import alpha_beta
from ..tokens import ONE
from ..tracing import count_visits, trace_search
from ..tracing.proofs import sign_for
from ..trees import value_of
from .cases import smallest_trees_first
from .definitions import Mistake, plain
from .trials import CALL_STEPS, small_trees

PROBE = Board("XO./.X./...")  # small enough to search at once, with plenty to prune
_LARGER_PROBE = Board("X../.O./..X")  # on which even a feeble alpha-beta prunes
WASTEFUL = 1.25  # times the model's visits

WINDOW = ("-inf", "inf")
_ARGUMENTS: dict[str, Callable[[Board], object]] = {  # what textbooks' searches start with
    "-inf": lambda board: -inf,
    "inf": lambda board: inf,
    "0": lambda board: 0,
    "9": lambda board: 9,
    "board.turn == ONE": lambda board: board.turn == ONE,
    "board.turn": lambda board: board.turn,
    "1 if board.turn == ONE else -1": lambda board: sign_for(board, "mover"),
}

_CHANGES = {
    "pair": "It returns a move along with the value: return the value alone.",
    "negamax": "It is a negamax, which scores for the side to move, and here a value is always for "
    "X: call it from a small function that negates its result when O is to move.",
    "scale": "Every sign is right, and only the scale differs: here a win is +1 or −1, however "
    "soon it comes.",
}


def other_shape(results: Sequence[tuple[Board, Any]]) -> Mistake | None:
    """What to change, if these are the boards' right values in another shape."""
    differences = _differences(results)
    if not differences:
        return None
    advice = " ".join(_CHANGES[each] for each in differences)
    return Mistake(
        " and ".join(differences), advice, bool, lead="The search is right, in another shape."
    )


def _differences(results: Sequence[tuple[Board, Any]]) -> list[str] | None:
    """How the results differ in shape from the right values; None if they are just wrong."""
    has_pairs = any(isinstance(got, tuple) for _, got in results)
    for place in (0, 1) if has_pairs else (0,):
        values = [
            got[place] if isinstance(got, tuple) and len(got) == 2 else got for _, got in results
        ]
        if not all(isinstance(value, Real) for value in values):
            continue
        for is_negamax in (False, True):
            truths = [value_of(b) * sign_for(b, "mover" if is_negamax else "X") for b, _ in results]
            if truths == [(value > 0) - (value < 0) for value in values]:
                found = {"pair": has_pairs, "negamax": is_negamax, "scale": truths != values}
                return [name for name, applies in found.items() if applies]
    return None


def working_arguments(function: Callable[..., Any]) -> tuple[str, ...] | None:
    """The further arguments, as source, with which a search gives right values in some shape."""
    for arguments in _guesses(len(_further_parameters(function))):
        if all(_differences(results) is not None for results in _results(function, arguments)):
            return arguments
    return None


def _guesses(count: int) -> Iterator[tuple[str, ...]]:
    others = [each for each in _ARGUMENTS if each not in WINDOW]
    for rest in permutations(others, count - 2) if count >= 2 else ():
        yield from ((*rest[:n], *WINDOW, *rest[n:]) for n in range(count - 1))
    yield from permutations(others, count)


def _results(
    function: Callable[..., Any], arguments: Sequence[str]
) -> Iterator[list[tuple[Board, Any]]]:
    """Its results on ever more boards, so that most guesses are dropped after a call or two."""
    boards, results = [case[0] for case in small_trees(smallest_trees_first())][::-29], []
    for board in boards:
        more = [_ARGUMENTS[each](board) for each in arguments]
        outcome = run_guarded(function, board, *more, steps=CALL_STEPS)
        results.append((board, None if outcome.problem else plain(outcome.result)))
        yield results


def other_arguments(function: Callable[..., Any], arguments: Sequence[str]) -> Mistake:
    call = f"{getattr(function, '__name__', 'search')}({', '.join(['board', *arguments])})"
    *_, results = _results(function, arguments)
    advice = f"Check a small function of `board` alone, which returns `{call}`."
    if shape := other_shape(results):
        advice += f" {shape.advice}"
    lead = f"With its other arguments filled in, the search is right on {len(results)} test boards."
    return Mistake("other arguments", advice, bool, lead=lead)


def with_window(function: Callable[..., Any]) -> Callable[..., Any]:
    """An alpha-beta whose window has no defaults is given the widest one."""
    try:
        low, high = _further_parameters(function)
        inspect.signature(function).bind(Board(), **{low: -inf, high: inf})
    except (TypeError, ValueError):
        return lambda board: function(board, -inf, inf)
    return partial(function, **{low: -inf, high: inf})


def _further_parameters(function: Callable[..., Any]) -> list[str]:
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return [each.name for each in parameters if each.default is each.empty]


def prunes(function: Callable[..., Any]) -> bool | None:
    """Does it ever leave a game unexplored? None if the function is not seen to search at all."""
    verdict = _prunes_on(function, PROBE)
    return _prunes_on(function, _LARGER_PROBE) is True if verdict is False else verdict


def _prunes_on(function: Callable[..., Any], board: Board) -> bool | None:
    trace = trace_search(function, board)
    if trace.outcome.problem or not trace.has_tree:
        return None
    first_seen = {visit.board: visit.entered for visit in reversed(trace.visits)}
    # It may score a finished game on the spot, or remember a board: neither is pruning.
    return any(
        not after.is_over and first_seen.get(after, inf) > visit.left
        for visit in trace.visits
        if visit.children and visit.in_search
        for after in (visit.board.play(*move) for move in visit.skipped)
    )


def remark_on_pruning(function: Callable[..., Any]) -> str:
    try:
        yours = count_visits(function)
    except (RuntimeError, ValueError):
        return ""
    if yours <= WASTEFUL * _models_visits():
        return ""
    return (
        f"It could prune more: from the empty board it visits {yours:,} boards, and the model "
        f"answer visits {_models_visits():,}. {_why_wasteful(function)}"
    ).strip()


@cache
def _models_visits() -> int:
    return count_visits(alpha_beta)


def _why_wasteful(function: Callable[..., Any]) -> str:
    moments = [m for m in trace_search(function, PROBE).moments if m.kind == "enter" and m.window]
    windows = [(len(moment.visit.route), *moment.window.values()) for moment in moments]
    if not any(depth for depth, _, _ in windows):
        return ""
    if all(-low == high >= 1 for _, low, high in windows):
        return "Every call gets the widest window. Narrow alpha and beta, and pass them down."
    if any(low == high for _, low, high in windows):
        return "It searches on when alpha equals beta. It may stop as soon as `alpha >= beta`."
    if all(-low == high >= 1 for depth, low, high in windows if depth == 1):
        return "Each of the top board's moves gets the widest window. Narrow it there too."
    return ""
