"""Find the line to look at: change one small thing at a time, until the check passes."""

from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from ..._functions.dice import reseed
from ..._functions.snapshots import Snapshot
from ..._functions.sources import text_of
from ..._lesson_files.course import issued_cells
from ..definitions import Case, Mistake, Trial
from ..judging.functions import Finding, judge
from ..judging.trials import Trials, some_of
from .deadline import Deadline
from .edits import Edit
from .fair_edits import (
    is_a_trick,
    likeness_to_model,
    lines_to_reach,
    needless_statements,
    size_of,
    uses_what_was_idle,
    words_added,
)
from .mistakes.general import cause_shown_by
from .mutants import Piece, mutants_of

# The budgets are in the units of `Bench.cost`, so that every computer tries the same edits.
BUDGET, PROOF_BUDGET = 2_600_000, 6_000_000
LISTING, BUILD, COUNTED_BUILD, METHOD = 15, 1_000, 3_500, 60_000  # what these cost
TRACED_STEPS, LONGER_TRIES, QUICK_STEPS = 400, 5, 200_000
SAMPLE = 300  # cases that an edit has to get right, to be worth a whole proof
RARE_BRANCH = 200_000  # for looking further, if the sample did not reach a statement
FAR = 3  # how much larger an edit counts if it is in another cell than the suspect

Mutant = tuple[Piece, Edit]


@dataclass(frozen=True)
class FaultyLine:
    """A line at which one small edit made the whole check pass."""

    line: int
    cell: tuple[str, ...]  # all of its lines
    start: int  # of the part that was changed, in the line
    end: int  # the same, if a statement was added beneath
    helper: str  # the function that it is in, if that is not the answer itself
    mistake: Mistake | None

    @property
    def text(self) -> str:
        return self.cell[self.line - 1].rstrip()

    def __str__(self) -> str:
        place = f"line {self.line}" + (f", in `{self.helper}`" if self.helper else "")
        if self.start == self.end:
            return f"Look after {place}. A short addition there makes your answer pass."
        return f"Look at {place}. One small change there makes your answer pass."


@dataclass(frozen=True)
class _Candidate:
    piece: Piece
    edit: Edit
    demerit: tuple[int, int]  # its size, and then how unlike it is to what was meant

    @property
    def line(self) -> tuple[str, int]:
        code = self.piece.function.__code__
        return code.co_filename, text_of(code)[: self.piece.shift + self.edit.start].count("\n") + 1

    def is_rival_of(self, other: "_Candidate") -> bool:
        """Do they blame different lines, with as good a reason? A move or an addition has many."""
        kinds = {self.edit.kind, other.edit.kind}
        is_same_kind = kinds in ({"move"}, {"addition"})
        # The same thing can often be done to a variable where it is set, or where it is used.
        mine, theirs = (words_added(each.piece.text, each.edit.text) for each in (self, other))
        only_adds = mine and not words_added(self.edit.text, self.piece.text)
        is_same_change = bool(only_adds and mine == theirs)
        # Likeness to the model is no guide between a move and a change.
        is_unlike = kinds == {"move", "change"} and self.demerit[0] == other.demerit[0]
        is_as_good = self.demerit == other.demerit or is_same_change or is_unlike
        return is_as_good and self.line != other.line and not is_same_kind


def find_faulty_line(
    finding: Finding, snapshot: Snapshot, suspect: CodeType | None, deadline: Deadline
) -> FaultyLine | None:
    """`suspect` is a helper that is known to be wrong."""
    search = _Search(finding, snapshot, deadline)
    candidates = sorted(
        search.candidates(suspect or snapshot.functions[0].__code__), key=lambda each: each.demerit
    )
    for n, candidate in enumerate(candidates):
        if search.proves(candidate):
            rivals = [each for each in candidates[n + 1 :] if each.is_rival_of(candidate)]
            if any(search.proves(rival) is not False for rival in rivals[:2]):
                return None
            return _faulty_line(candidate, snapshot.functions[0].__code__)
    return None


class _Search:
    def __init__(self, finding: Finding, snapshot: Snapshot, deadline: Deadline) -> None:
        self.bench, self.snapshot, self.deadline = finding.trials.bench, snapshot, deadline
        self.left, self.left_for_proofs, self.longer_tries = BUDGET, PROOF_BUDGET, LONGER_TRIES
        self.failure, bench = finding.failure, self.bench
        wrong = [
            t.case
            for t in some_of(finding.trials.wrong, 10)
            if bench.boards(t.case) <= bench.boards(self._first)
        ]
        cases = [self._first, *sorted([*wrong, *some_of(bench.small, 30)], key=bench.boards)]
        self.cases = list({id(case): case for case in cases}.values())  # the most telling first
        self.sample = [*self.cases, *some_of(bench.small, SAMPLE)]
        has_ended = self.failure and not self.failure.outcome.problem
        self.usual_steps = self.failure.outcome.steps if self.failure and has_ended else 0

    @property
    def _first(self) -> Case:
        return (
            self.failure.case if self.failure else self.bench.small[len(self.bench.small) * 4 // 5]
        )

    def candidates(self, suspect: CodeType) -> Iterator[_Candidate]:
        """Give the edits that are right on a sample, and that could be the smallest."""
        found: list[_Candidate] = []
        model = self.bench.exercise.solution
        for piece, edit in self._mutants(suspect):
            if self.left <= 0 or self.deadline.has_passed:
                return
            size = size_of(piece.text, edit) + FAR * (
                piece.function.__code__.co_filename != suspect.co_filename
            )
            if found and size > found[-1].demerit[0]:
                continue
            if self._survives((piece, edit)) and not is_a_trick(piece.text, edit.text):
                was_meant = likeness_to_model(piece.text, edit.text, model)
                was_meant += 2 * uses_what_was_idle(piece.text, edit.text)
                candidate = _Candidate(piece, edit, (size, -was_meant))
                is_known = any(
                    each.line == candidate.line and each.demerit <= candidate.demerit
                    for each in found[1:]
                )
                if not is_known and self._holds((piece, edit)):
                    found.append(candidate)
                    yield candidate

    def _mutants(self, suspect: CodeType) -> list[Mutant]:
        problem = self.failure.outcome.problem if self.failure else None
        never_ends = problem is not None and problem.kind in ("steps", "depth")
        exercise = self.bench.exercise
        given = {cell.strip() for cell in issued_cells(exercise.lesson) if "check(" not in cell}

        def unlikeliness(mutant: Mutant) -> tuple[int, bool, int]:
            piece, edit = mutant
            code = piece.function.__code__
            # What never ends has often lost a step or a base case, and is dear to try edits on.
            rank = 0 if never_ends and edit.kind == "addition" else edit.rank
            is_far = code.co_filename != suspect.co_filename
            return rank + FAR * is_far, code is not suspect, len(edit.text) - len(piece.text)

        mutants = list(mutants_of(self.snapshot, exercise.solution, self._lines_run()))
        self.left -= LISTING * len(mutants)
        own = (each for each in mutants if text_of(each[0].function.__code__).strip() not in given)
        return sorted(own, key=unlikeliness)

    def _lines_run(self) -> set[tuple[str, int]]:
        lines = set()

        def observe(frame: FrameType, event: str, arg: Any) -> None:
            lines.add((frame.f_code.co_filename, frame.f_lineno))

        self.bench.trial(self.snapshot.copy().thing, self.cases[0], 20_000, observe=observe)
        return lines

    def _survives(self, mutant: Mutant) -> bool:
        """Is it right on a few cases, among them every case that has felled another edit?"""
        piece, edit = mutant
        if self.usual_steps < TRACED_STEPS:  # then tracing is quicker than compiling counters
            function = self._built(piece, edit.text, counted=False)
            failure = self._failure(
                function, self.cases[:3], TRACED_STEPS, follow=[piece.function.__code__]
            )
            if failure and not self._may_need_more_steps(failure):
                return False
        if self._failure(function := self._built(piece, edit.text), self.cases, self._steps):
            return False
        if self.failure or not self.bench.exercise.method:
            return True
        self.left -= METHOD // 10
        return self._does_less_work(function)

    def _does_less_work(self, function: Any) -> bool:
        """A search that has begun to prune takes fewer steps. Watching it prune is much dearer."""
        case, steps = self.bench.small[-1], 10 * self._steps
        before = self.bench.trial(self.snapshot.copy().thing, case, steps).outcome.steps
        return self.bench.trial(function, case, steps).outcome.steps < 0.8 * before

    @property
    def _steps(self) -> int:
        return max(
            int(min(QUICK_STEPS / 10, QUICK_STEPS / 2 / self.bench.exercise.step_cost)),
            3 * self.usual_steps,
        )

    def _holds(self, mutant: Mutant) -> bool:
        """Is it right on a larger sample, with all of the learner's code still doing something?"""
        piece, edit = mutant
        if piece.name:
            return not self._failure(self._built(piece, edit.text), self.sample, self._steps)
        reached: set[int] = set()
        function = self._built(piece, edit.text, reached=reached)
        if self._failure(function, self.sample, self._steps):
            return False
        lines, end = lines_to_reach(edit), max(0, self.left - RARE_BRANCH)
        for case in some_of(self.bench.small, 10 * SAMPLE):
            if lines <= reached or self.left < end:
                break
            if self._failure(function, [case], self._steps):
                return False
        if lines - reached:
            return False
        return all(
            self._failure(self._built(piece, text), self.sample, self._steps, learns=False)
            for text in needless_statements(edit)
        )

    def _failure(
        self, function: Any, cases: list[Case], steps: int, learns: bool = True, **watch: Any
    ) -> Trial | None:
        for case in cases:
            trial = self.bench.trial(function, case, steps + 20 * self.bench.boards(case), **watch)
            self.left -= self.bench.cost(trial) + 5 * trial.outcome.steps * bool(watch)
            if trial.outcome.problem and trial.outcome.problem.kind == "time":
                self.left = 0
            if case is self.cases[0] and learns and not (watch or trial.outcome.problem):
                self.usual_steps = trial.outcome.steps
            if not trial.passed:
                if learns:
                    self._try_early(case)
                return trial
        return None

    def _may_need_more_steps(self, failure: Trial) -> bool:
        """Most that are stopped on the first case would never end, so only a few get a long try."""
        if not failure.outcome.problem or failure.outcome.problem.kind != "steps":
            return False
        self.longer_tries -= failure.case is self.cases[0]
        return self.longer_tries >= 0 or failure.case is not self.cases[0]

    def proves(self, candidate: _Candidate) -> bool | None:
        """Run the whole check on an edited copy. None if the budget ends first."""

        def goes_on(trials: Trials) -> bool:
            return trials.cost < self.left_for_proofs and not self.deadline.has_passed

        reseed(self.bench.exercise.name)
        edited = Snapshot(candidate.piece.built(self.snapshot, candidate.edit.text))
        if method := self.bench.exercise.method:  # first, as many edits just stop it pruning
            self.left_for_proofs -= 2 * METHOD
            if method(edited.copy().thing):
                return False
        finding = judge(self.bench, edited, goes_on=goes_on)
        self.left_for_proofs -= finding.trials.cost
        return finding.is_right or (False if finding.failure or finding.complaint else None)

    def _built(
        self, piece: Piece, text: str, counted: bool = True, reached: set[int] | None = None
    ) -> Any:
        size = max(1, len(piece.text) / 400)
        self.left -= (
            int((COUNTED_BUILD if counted else BUILD) * size) + len(self.snapshot.data) // 20
        )
        return piece.built(self.snapshot, text, counted, reached)

    def _try_early(self, case: Case) -> None:
        """Put a case second. An edit has to mend the failure that is shown before any other."""
        first, *others = self.cases
        if case is not first:
            self.cases = [first, case, *(each for each in others if each is not case)]


def _faulty_line(candidate: _Candidate, answer: CodeType) -> FaultyLine:
    piece, edit, code = candidate.piece, candidate.edit, candidate.piece.function.__code__
    *above, left = text_of(code)[: piece.shift + edit.start].split("\n")
    cell, old = tuple(text_of(code).rstrip().split("\n")), piece.text[edit.start : edit.end]
    new = edit.text[edit.start : edit.end + len(edit.text) - len(piece.text)]
    helper = "" if code is answer or piece.name else piece.function.__name__
    end = min(len(left) + len(old), len(cell[len(above)].rstrip()))
    start = min(len(left), end)
    return FaultyLine(len(above) + 1, cell, start, end, helper, cause_shown_by(old, new))
