"""Find the line to look at: change one small thing at a time, until the check passes."""

from dataclasses import dataclass
from itertools import takewhile
from types import FrameType, FunctionType
from typing import Any

from .._guard.chance import reseed
from .._guard.sources import text_of
from ..board import Board
from ..tracing import count_visits
from .definitions import Case, Mistake, Trial
from .edits import Edit
from .mistakes.general import cause_shown_by
from .mutants import Piece, mutants_of
from .shapes import prunes
from .snapshots import Snapshot
from .trials import CALL_STEPS, Bench, Trials, some_of

# The budget is in the units of `Bench.cost`, so that every computer tries the same edits.
BUDGET, KEPT_FOR_PROOF, MOST_FOR_PROOF = 2_500_000, 900_000, 1_600_000
LISTING, BUILD, COUNTED_BUILD, COUNT_VISITS = 15, 1_000, 3_500, 8_000  # what these cost
TRACED_STEPS, LONGER_TRIES = 1_000, 5

Mutant = tuple[Piece, Edit]

_PRUNABLE = Board("XO./.X./.O.")


@dataclass(frozen=True)
class Slip:
    """A line that was changed, after which the answer was right on `tried` cases out of `cases`."""

    line: int
    text: str
    start: int  # of the part that was changed, in `text`
    end: int  # the same, if a statement was added beneath
    helper: str  # the function that it is in, if that is not the answer itself
    tried: int
    cases: int
    mistake: Mistake | None

    def __str__(self) -> str:
        place = f"line {self.line}" + (f", in `{self.helper}`" if self.helper else "")
        proof = "makes your answer pass"
        if self.tried < self.cases:
            proof = f"would make it right on all {self.tried:,} cases that there was time to try"
        if self.start == self.end:
            return f"Look after {place}. A short addition there {proof}. The line is: `{self.text}`"
        return f"Look at {place}. One small change there {proof}. The line is: `{self.text}`"


def find_slip(
    bench: Bench, before: Snapshot, wrong: list[Trial], suspect: FunctionType | None
) -> Slip | None:
    """`before` is the answer before it was checked. With nothing `wrong`, it has to prune."""
    search, first = _Search(bench, before, wrong), suspect or before.functions[0]
    problem = wrong[0].outcome.problem if wrong else None
    never_ends = problem is not None and problem.kind in ("steps", "depth")

    def unlikeliness(mutant: Mutant) -> tuple[int, bool, int]:
        piece, edit = mutant
        is_far = piece.function.__code__.co_filename != first.__code__.co_filename
        # What never ends has often lost a step or a base case, and is dear to try edits on.
        rank = 0 if never_ends and edit.start == edit.end else edit.rank
        return rank + 3 * is_far, piece.function is not first, len(edit.text) - len(piece.text)

    mutants = sorted(
        mutants_of(before, bench.exercise.answer, search.lines_run()), key=unlikeliness
    )
    search.left -= LISTING * len(mutants)
    for mutant in takewhile(lambda _: search.left > KEPT_FOR_PROOF, mutants):
        if search.survives(mutant) and (tried := search.prove(mutant)):
            return _slip(*mutant, before.functions[0], tried, len(bench.cases))
    return None


class _Search:
    def __init__(self, bench: Bench, before: Snapshot, wrong: list[Trial]) -> None:
        self.bench, self.before, self.left = bench, before, BUDGET
        failures = [trial.case for trial in (*wrong[:1], *some_of(wrong, 10))] or [(_PRUNABLE,)]
        cases = [failures[0], *sorted([*failures, *some_of(bench.small, 30)], key=bench.boards)]
        self.cases = list({id(case): case for case in cases}.values())  # the most telling first
        ended = wrong and not wrong[0].outcome.problem
        self.usual_steps = wrong[0].outcome.steps if ended else 0  # on the first case
        self.longer_tries = LONGER_TRIES
        self.unpruned = 0 if wrong else count_visits(before.copy().thing, _PRUNABLE)

    def lines_run(self) -> set[tuple[str, int]]:
        lines = set()

        def observe(frame: FrameType, event: str, arg: Any) -> None:
            lines.add((frame.f_code.co_filename, frame.f_lineno))

        self.bench.trial(self.before.copy().thing, self.cases[0], 20_000, observe=observe)
        return lines

    def survives(self, mutant: Mutant) -> bool:
        """Is it right on a few cases, among them every case that has felled another edit?"""
        if self.usual_steps < TRACED_STEPS:  # then tracing is quicker than compiling counters
            function, code = self._built(mutant, counted=False), mutant[0].function.__code__
            failure = self._failure(function, self.cases[:3], TRACED_STEPS, follow=[code])
            if failure and not self._may_need_more_steps(failure):
                return False
            if not failure and self.unpruned:
                self.left -= COUNT_VISITS
                if count_visits(function, _PRUNABLE) >= self.unpruned:
                    return False
        most = min(CALL_STEPS // 4, int(CALL_STEPS / 2 / self.bench.exercise.step_cost))
        steps = max(most, 3 * self.usual_steps)
        return not self._failure(self._built(mutant), self.cases, steps)

    def _failure(self, function: Any, cases: list[Case], steps: int, **watch: Any) -> Trial | None:
        for case in cases:
            trial = self.bench.trial(function, case, steps + 50 * self.bench.boards(case), **watch)
            self.left -= self.bench.cost(trial) + 2 * trial.outcome.steps * bool(watch)
            if trial.outcome.problem and trial.outcome.problem.kind == "time":
                self.left = 0
            if case is self.cases[0] and not (watch or trial.outcome.problem):
                self.usual_steps = trial.outcome.steps
            if not trial.passed:
                self._put_first(case)
                return trial
        return None

    def _may_need_more_steps(self, failure: Trial) -> bool:
        """Most that are stopped on the first case would never end, so only a few get a long try."""
        if not failure.outcome.problem or failure.outcome.problem.kind != "steps":
            return False
        self.longer_tries -= failure.case is self.cases[0]
        return self.longer_tries >= 0 or failure.case is not self.cases[0]

    def prove(self, mutant: Mutant) -> int:
        """The check itself, as far as the steps go. How many cases did it pass? 0 if it failed."""
        bench, function, overall = self.bench, self._built(mutant), self.bench.exercise.overall
        reseed(bench.exercise.name)
        if bench.must_prune:
            self.left -= 20 * COUNT_VISITS
            if prunes(function, bench.prunes_for_both) is False:
                return 0
        trials = Trials(bench, function, budget=(budget := min(self.left, MOST_FOR_PROOF)))
        if not bench.is_search:  # a rare failure shows sooner in a shuffled order
            trials.try_each(some_of(bench.cases, len(bench.cases)))
        trials.try_all()
        self.left, done = self.left - budget + trials.steps_left, trials.done
        if trials.wrong:
            self._put_first(trials.wrong[0].case)
        is_enough = len(done) >= len(bench.cases) / (1 if overall else 2)
        return len(done) if is_enough and not (trials.wrong or (overall and overall(done))) else 0

    def _built(self, mutant: Mutant, counted: bool = True) -> Any:
        piece, edit = mutant
        size = max(1, len(piece.text) / 400)
        self.left -= int((COUNTED_BUILD if counted else BUILD) * size) + len(self.before.data) // 20
        return piece.built(self.before, edit.text, counted)

    def _put_first(self, case: Case) -> None:
        """Or rather second: an edit has to mend the failure that is shown before any other."""
        first, *others = self.cases
        if case is not first:
            self.cases = [first, case, *(each for each in others if each is not case)]


def _slip(piece: Piece, edit: Edit, answer: FunctionType, tried: int, cases: int) -> Slip:
    *above, left = text_of(piece.function.__code__)[: piece.shift + edit.start].split("\n")
    line = text_of(piece.function.__code__).split("\n")[len(above)].strip()
    start, old = len(left.lstrip()), piece.text[edit.start : edit.end]
    new = edit.text[edit.start : edit.end + len(edit.text) - len(piece.text)]
    helper = "" if piece.function is answer or piece.name else piece.function.__name__
    end = min(start + len(old), len(line))
    return Slip(len(above) + 1, line, start, end, helper, tried, cases, cause_shown_by(old, new))
