"""Mistakes in minimax and alpha-beta."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from types import FrameType
from typing import Any

from ...board import Board
from ...search import score
from ...tokens import ONE
from ...tracing import run_guarded, trace_search
from ...tracing.guard import forget
from ...tracing.searches import move_made
from ...trees import value_of
from ..definitions import Behaviour, Mistake, Trial

PROBE = Board("XO./.X./...")  # small enough to search at once, with plenty to prune
_NEVER_ASKED = Board("OXO/.O./...")  # no game reaches it, so no cache holds it

Pick = Callable[[list[int]], int]


def prunes(function: Callable[..., Any]) -> bool | None:
    """Does it ever leave moves untried? None if the function is not seen to search at all."""
    explored = set()

    def observe(frame: FrameType, event: str, arg: Any) -> None:
        if event == "use" and (made := move_made(frame)):
            explored.add(made[0])

    forget(function)
    outcome = run_guarded(function, PROBE, steps=1_000_000, seconds=1, observe=observe)
    if outcome.problem or not explored:
        return None
    if not _unfinished_below(PROBE) <= explored:
        return True
    trace = trace_search(function, PROBE)  # what is cut off in one place may be reached in another
    return any(0 < len(trace.skipped(r)) < len(v.board.moves) for r, v in trace.visits.items())


@cache
def _unfinished_below(board: Board) -> frozenset[Board]:
    below = [_unfinished_below(board.play(*move)) for move in board.moves]
    return frozenset([board] if board.moves else []).union(*below)


def _minimax_with(x_picks: Pick, o_picks: Pick) -> Callable[[Board], int]:
    @cache
    def search(board: Board) -> int:
        values = [search(board.play(*move)) for move in board.moves]
        return (x_picks if board.turn == ONE else o_picks)(values) if values else score(board)

    return search


def _from_zero(pick: Pick) -> Pick:
    return lambda values: pick([0, *values])


def _finished(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.board.is_over and not trial.outcome.problem]


def _wrong_side(behaviour: Behaviour) -> bool:
    wrong = _finished(behaviour.wrong)
    return bool(wrong) and all(trial.got == -score(trial.board) != 0 for trial in wrong)


def _draw_is_not_zero(behaviour: Behaviour) -> bool:
    wrong = _finished(behaviour.wrong)
    return bool(wrong) and not any(trial.board.winner for trial in wrong)


def _draw_before_win(behaviour: Behaviour) -> bool:
    wrong = _finished(behaviour.wrong)
    return bool(wrong) and all(t.got == 0 and not t.board.empty_squares for t in wrong)


def _returns_the_move(behaviour: Behaviour) -> bool:
    no_number = not isinstance(behaviour.wrong[0].got, int | float)
    return no_number and any(trial.got in trial.board.moves for trial in behaviour.wrong)


def _caches_a_bound(behaviour: Behaviour) -> bool:
    """Nearly always right, and here misled by a wrong value that it gave without searching."""
    if len(behaviour.wrong) > len(behaviour.trials) / 5 or _finished(behaviour.wrong):
        return False
    if any(trial.got not in (-1, 0, 1) for trial in behaviour.wrong):
        return False
    if len(trace_search(behaviour.function, _NEVER_ASKED).visits) < 2:
        return False  # it makes its moves out of our sight, so not searching proves nothing
    trace = trace_search(behaviour.function, behaviour.wrong[0].board)
    return any(
        visit.value not in (None, value_of(visit.board))
        and len(trace.skipped(route)) == len(visit.board.moves) > 0
        for route, visit in trace.visits.items()
    )


def _ties_with_a_bound(behaviour: Behaviour) -> bool:
    """It prunes, and every wrong move comes after a best one, whose value narrowed the window."""
    comes_later = all(t.got in t.board.moves and t.got > min(t.right) for t in behaviour.wrong)
    return comes_later and prunes(behaviour.function) is True


VALUES = [
    Mistake(
        "move for score",
        "it returns the move. A value is a number: the board above has to compare it with others.",
        _returns_the_move,
    ),
    Mistake(
        "wrong side's view",
        "it scores from the wrong side. Whoever is to move, a win for X is +1 and for O is −1.",
        _wrong_side,
    ),
    Mistake("draw is not 0", "a drawn game has to score 0.", _draw_is_not_zero),
    Mistake(
        "draw before win",
        "it scores a full board 0 before looking for a win. The ninth move can complete a line.",
        _draw_before_win,
    ),
    Mistake(
        "max and min swapped",
        "max and min are in the wrong places, or the test of whose turn it is never holds. When "
        "`board.turn == ONE`, take the highest value; otherwise take the lowest.",
        lambda b: b.acts_like(*(_minimax_with(*p) for p in [(min, max), (max, max), (min, min)])),
    ),
    Mistake(
        "returns too early",
        "it returns from inside the loop, after the first move.",
        lambda b: b.acts_like(_minimax_with(itemgetter(0), itemgetter(0))),
    ),
    Mistake(
        "best starts at 0",
        "the best value so far starts at 0, which hides a position where every move loses. "
        "Start it at the worst: `-inf` for X and `inf` for O.",
        lambda b: b.acts_like(
            _minimax_with(_from_zero(max), _from_zero(min)),
            _minimax_with(_from_zero(max), min),
            _minimax_with(max, _from_zero(min)),
        ),
    ),
]

CACHES_A_BOUND = Mistake(
    "bound cached as exact",
    "it remembers a value from a search that was cut short, and reuses it as if it were exact. "
    "Remember the window with it, or remember it only as a bound.",
    _caches_a_bound,
)
TIES_WITH_A_BOUND = Mistake(
    "bound taken as a tie",
    "a pruned move comes back with a bound that equals the best so far, and it is taken as just "
    "as good. It may be far worse. Change your choice only for a strictly better value.",
    _ties_with_a_bound,
)
NEVER_PRUNES = Mistake(
    "never prunes",
    "from this board it explores every position, as minimax does. Are alpha and beta passed down, "
    "and does the loop stop once `alpha >= beta`?",
    lambda behaviour: prunes(behaviour.function) is False,
)
