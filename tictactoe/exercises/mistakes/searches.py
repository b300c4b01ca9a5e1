"""Mistakes in minimax and alpha-beta."""

import ast
from collections.abc import Callable
from functools import cache, partial
from math import inf
from operator import itemgetter
from types import FrameType
from typing import Any

from ..._guard.guard import run_guarded
from ..._guard.reach import forget
from ...board import Board
from ...search import score
from ...tokens import ONE, TWO, other
from ...tracing import trace_search
from ...tracing.proofs import UNKNOWN
from ...tracing.visits import MOVES
from ...trees import value_of
from ..definitions import Behaviour, Mistake, Trial
from ..shapes import prunes
from .errors import crash_in

_NEVER_ASKED = Board("OXO/.O./...")  # no game reaches it, so no cache holds it

Pick = Callable[[list[int]], int]
Side = Callable[[Board, int, int], int]  # from the board, the first side, and the depth


def _minimax_with(x_picks: Pick, o_picks: Pick) -> Callable[[Board], int]:
    @cache
    def search(board: Board) -> int:
        values = [search(board.play(*move)) for move in board.moves]
        return (x_picks if board.turn == ONE else o_picks)(values) if values else score(board)

    return search


def _from_zero(pick: Pick) -> Pick:
    return lambda values: pick([0, *values])


def _recurses(behaviour: Behaviour) -> bool:
    return trace_search(behaviour.function, _NEVER_ASKED).has_tree


def _starts_at_zero(behaviour: Behaviour) -> bool:
    """Starting both sides at 0 gives the same answers as looking only one move ahead."""
    x, o = _from_zero(max), _from_zero(min)
    picks: list[tuple[Pick, Pick]] = [(x, o), (x, min), (max, o)]
    return behaviour.acts_like(*(_minimax_with(*pair) for pair in picks)) and _recurses(behaviour)


def _own_turns(marks: Side, picks: Side, first: int | None = None) -> Callable[[Board], int]:
    """A minimax that keeps its own account of whose mark to place, and of who picks."""

    @cache
    def search(board: Board, first: int, is_odd: int) -> int:
        if board.is_over:
            return score(board)
        token = marks(board, first, is_odd)
        values = [search(board.place(*move, token), first, 1 - is_odd) for move in board.moves]
        return max(values) if picks(board, first, is_odd) == ONE else min(values)

    return lambda board: search(board, first or board.turn, 0)


def _stuck(board: Board, first: int, is_odd: int) -> int:
    return first


def _in_turns(board: Board, first: int, is_odd: int) -> int:
    return other(first) if is_odd else first


def _by_the_board(board: Board, first: int, is_odd: int) -> int:
    return board.turn


def _same_side_twice(behaviour: Behaviour) -> bool:
    return behaviour.acts_like(
        *(_own_turns(_stuck, by) for by in (_stuck, _in_turns, _by_the_board))
    )


def _always_starts_as(first: int, behaviour: Behaviour) -> bool:
    return behaviour.acts_like(
        *(_own_turns(by, _in_turns, first) for by in (_in_turns, _by_the_board))
    )


def _finished(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.board.is_over]


def _gives_no_score(trial: Trial) -> bool:
    """Does it end as a search does when its loop has nothing to go through?"""
    if not trial.outcome.problem:
        return trial.got in (None, inf, -inf)
    crash = crash_in(trial)
    call = crash.call(ValueError)
    if call is None:
        return False
    return crash.value_of(call.func) in (max, min) or ast.unparse(call.func).endswith(
        ("max", "min")
    )


def _no_base_case(behaviour: Behaviour) -> bool:
    full = [trial for trial in behaviour.trials if not trial.board.empty_squares]
    return bool(full) and all(map(_gives_no_score, full))


def _misses_a_win(behaviour: Behaviour) -> bool:
    """It is right on full boards, and where a won board has squares left it searches on."""
    wrong = _finished(behaviour.wrong)
    if not wrong or not all(trial.board.empty_squares for trial in wrong):
        return False
    moves = []

    def observe(frame: FrameType, event: str, arg: Any) -> None:
        moves.append(event == "use" and frame.f_code in MOVES)

    forget(behaviour.function)
    run_guarded(behaviour.function, wrong[0].board, observe=observe, lines=False)
    return any(moves) or all(map(_gives_no_score, wrong))


def _wrong_side(behaviour: Behaviour) -> bool:
    """Is every win of one side, or of both, scored as a loss, and every other ending right?"""
    wrong = _finished(behaviour.wrong)
    sides = {trial.board.winner for trial in wrong} - {None}
    theirs = [trial for trial in behaviour.trials if trial.board.winner in sides]
    return bool(theirs) and wrong == theirs and all(t.got == -score(t.board) for t in wrong)


def _draw_is_not_zero(behaviour: Behaviour) -> bool:
    wrong = _finished(behaviour.wrong)
    is_about_the_score = all(not t.outcome.problem or _gives_no_score(t) for t in wrong)
    return bool(wrong) and is_about_the_score and not any(trial.board.winner for trial in wrong)


def _draw_before_win(behaviour: Behaviour) -> bool:
    wrong = _finished(behaviour.wrong)
    return bool(wrong) and all(t.got == 0 and not t.board.empty_squares for t in wrong)


def _returns_the_move(behaviour: Behaviour) -> bool:
    no_number = not isinstance(behaviour.wrong[0].got, int | float)
    return no_number and any(trial.got in trial.board.moves for trial in behaviour.wrong)


def _stays_infinite(behaviour: Behaviour) -> Trial | None:
    """A trial of a side whose every value is the best that it could dream of."""
    for side, dream in ((TWO, -inf), (ONE, inf)):
        trials = [t for t in behaviour.trials if t.board.turn == side and not t.board.is_over]
        if trials and not _finished(behaviour.wrong) and all(t.got == dream for t in trials):
            return trials[0]
    return None


def _returns_one_end(behaviour: Behaviour) -> bool:
    trial, function = _stays_infinite(behaviour), behaviour.function
    bare = function.func if isinstance(function, partial) else function
    return trial is not None and run_guarded(bare, trial.board, -7, 7).result in (-7, 7)


def _caches_a_bound(behaviour: Behaviour) -> bool:
    """Nearly always right, and here misled by a wrong value that it gave without searching."""
    if len(behaviour.wrong) > len(behaviour.trials) / 5 or _finished(behaviour.wrong):
        return False
    if any(trial.got not in (-1, 0, 1) for trial in behaviour.wrong):
        return False
    if not _recurses(behaviour):
        return False  # it makes its moves out of our sight, so not searching proves nothing
    visits = trace_search(behaviour.function, behaviour.wrong[0].board).visits
    return any(
        visit.value not in (UNKNOWN, value_of(visit.board)) and not visit.children
        for visit in visits
        if visit.in_search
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
        "no base case",
        "a finished game gets no score, so the recursion has nothing to stop on. Begin with "
        "`if board.is_over:`, and return the score there.",
        _no_base_case,
        needs_every_case=False,
    ),
    Mistake(
        "plays on after a win",
        "it only stops on a full board, and goes on after somebody has won. `board.is_over` "
        "covers both endings.",
        _misses_a_win,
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
        "it leaves its loop after the first move. Look for a `return` that is inside the loop, or "
        "a `break` whose test is always true.",
        lambda b: b.acts_like(_minimax_with(itemgetter(0), itemgetter(0))),
    ),
    Mistake(
        "best starts at 0",
        "the best value so far starts at 0, which hides a position where every move loses. "
        "Start it at the worst: `-inf` for X and `inf` for O.",
        _starts_at_zero,
    ),
    Mistake(
        "looks one move ahead",
        "it looks only one move ahead. To value each of the next boards, it has to call itself.",
        lambda b: b.acts_like(_minimax_with(_from_zero(max), _from_zero(min))) and not _recurses(b),
    ),
    Mistake(
        "same side twice",
        "the same side moves again and again. `board.play(i, j)` takes turns by itself.",
        _same_side_twice,
    ),
    Mistake(
        "always starts as X",
        "it takes X to be the side to move on the board that it is given. Ask `board.turn`.",
        partial(_always_starts_as, ONE),
    ),
    Mistake(
        "returns one end",
        "it returns the same end of the window for both sides. X's value is in `alpha`, and O's "
        "is in `beta`.",
        _returns_one_end,
    ),
    Mistake(
        "best starts at the wrong end",
        "for one side, the starting value is so good that no move ever replaces it. Start at the "
        "worst: `-inf` for X and `inf` for O.",
        lambda behaviour: bool(_stays_infinite(behaviour)) and not _returns_one_end(behaviour),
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
