"""Mistakes in minimax and alpha-beta."""

from collections.abc import Callable
from functools import cache
from math import inf

from ....board import Board
from ....search import score
from ....tokens import ONE
from ....tracing import trace_search
from ....tracing.proofs import UNKNOWN
from ....trees import children, value_of
from ...definitions import Behaviour, Mistake, Trial
from ...judging.methods import prunes

Pick = Callable[[list[int]], int]


def _minimax_with(x_picks: Pick, o_picks: Pick) -> Callable[[Board], int]:
    @cache
    def search(board: Board) -> int:
        values = [search(child) for child in children(board)]
        return (x_picks if board.turn == ONE else o_picks)(values) if values else score(board)

    return search


def _from_zero(pick: Pick) -> Pick:
    return lambda values: pick([0, *values])


def _at_the_end(test: Callable[[Trial], object]) -> Callable[[Behaviour], bool]:
    """Is it wrong on exactly those finished games of which this is true?"""

    def matches(behaviour: Behaviour) -> bool:
        ends = [trial for trial in behaviour.trials if trial.board.is_over]
        return any(map(test, ends)) and all(bool(test(t)) != t.passed for t in ends)

    return matches


def _has_no_score(trial: Trial) -> bool:
    problem = trial.outcome.problem
    return isinstance(problem.error, ValueError) if problem else trial.got in (None, inf, -inf)


def _scores_wins_as_losses(behaviour: Behaviour) -> bool:
    sides = {trial.board.winner for trial in behaviour.wrong if trial.board.is_over} - {None}
    return _at_the_end(lambda t: t.board.winner in sides and t.got == -t.right[0])(behaviour)


def _gives_a_value_unsearched(behaviour: Behaviour) -> bool:
    """Nearly always right, and here misled by a wrong value that it gave without searching."""
    is_rare = len(behaviour.wrong) < len(behaviour.trials) / 5
    if not is_rare or not behaviour.only_fails(lambda t: t.got in (-1, 0, 1) and t.board.moves):
        return False
    if not trace_search(behaviour.function, Board("OXO/.O./...")).has_tree:  # in no cache
        return False  # it makes its moves out of our sight, so not searching proves nothing
    visits = trace_search(behaviour.function, behaviour.wrong[0].board).visits
    return any(
        visit.value not in (UNKNOWN, value_of(visit.board)) and not visit.children
        for visit in visits
        if visit.in_search
    )


ANY_SEARCH = [
    Mistake(
        "move for score",
        "it returns a move. A value is a number: the board above has to compare it with others.",
        lambda did: did.wrong[0].got in did.wrong[0].board.moves,
        needs_every_case=False,
    ),
    Mistake(
        "no base case",
        "no finished game gets a score, and those are where every value starts.",
        lambda did: all(_has_no_score(t) for t in did.trials if t.board.is_over),
    ),
    Mistake(
        "plays on after a win",
        "it scores a full board rightly, but not a game that was won with squares to spare.",
        lambda did: (
            all(t.board.empty_squares for t in did.wrong if t.board.is_over)
            and len({t.board.winner for t in did.wrong if t.board.is_over}) == 2
        ),
    ),
    Mistake(
        "wrong side's view",
        "it scores a win as a loss. Whoever is to move, a win for X is +1 and for O is −1.",
        _scores_wins_as_losses,
    ),
    Mistake(
        "draw is not 0",
        "it scores every win rightly, and no draw. A draw is worth 0.",
        _at_the_end(lambda trial: not trial.board.winner),
    ),
    Mistake.like(
        "max and min swapped",
        "a player takes the value that is worst for them. X wants the highest, and O the lowest.",
        *(_minimax_with(*picks) for picks in [(min, max), (max, max), (min, min)]),
    ),
    Mistake.like(
        "sees no forced loss",
        "it gives 0 where every move loses. That happens if the best value so far starts at 0, "
        "and also if a search looks only one move ahead.",
        _minimax_with(_from_zero(max), _from_zero(min)),
        _minimax_with(_from_zero(max), min),
        _minimax_with(max, _from_zero(min)),
    ),
]

CACHES_A_BOUND = Mistake(
    "bound cached as exact",
    "on the way it gives a board a wrong value without searching it. A value that is remembered "
    "from a search that was cut short is only a bound, and only holds for that window.",
    _gives_a_value_unsearched,
    is_about_memory=True,
)
TIES_WITH_A_BOUND = Mistake(
    "bound taken as a tie",
    "it prunes, and each wrong move comes after a best one. A pruned move can come back with a "
    "bound that equals the best so far, and yet be far worse.",
    lambda did: (
        did.only_fails(lambda t: t.got in t.board.moves and t.got > min(t.right))
        and prunes(did.function)
    ),
)
