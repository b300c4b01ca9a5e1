"""Inside the sandbox: listen to each check, and run an answer on a teacher's cases."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ..._functions.bytecode import codes_in
from ..._functions.dice import reseed
from ..._functions.origins import is_learners
from ..._functions.reach import cells_run_by, reachable
from ..._functions.snapshots import Snapshot
from ..._functions.sources import remember_source, text_of
from ..._hand_ins.sandbox.inside.notebook import module
from ..._hand_ins.sandbox.json_values import to_json
from ...exercises import catalogue
from ...exercises.checker import run_check
from ...exercises.definitions import Exercise, FunctionExercise, PlayerExercise
from ...exercises.explaining.causes import likely_cause
from ...exercises.explaining.earlier import name_in
from ...exercises.judging.attempts import is_blank, why_not_callable
from ...exercises.judging.functions import judge, probe
from ...exercises.judging.leftovers import without_leftovers
from ...exercises.judging.trials import Bench
from ...exercises.reports.report import Report
from ...exercises.session import session
from ...exercises.tables import Table
from .pictures import board_as_json
from .results import Verdict

_verdicts: dict[str, Verdict] = {}
_answers: dict[str, list[Any]] = {}  # that were given to each exercise


def start(samples: dict[str, str], finds_lines: bool) -> None:
    """`samples` has the text of a sample file, under each name by which it may be imported."""
    for name, text in samples.items():
        exec(text, vars(sys.modules.setdefault(name, ModuleType(name))))
        sys.modules[name].__file__ = str(Path(__file__).with_name(f"{name}.py"))
    session.listeners.append(_note)
    session.finds_lines = finds_lines


def verdicts() -> list[dict[str, Any]]:
    return [{"name": name, **asdict(verdict)} for name, verdict in _verdicts.items()]


def _note(report: Report, answer: Any) -> None:
    """Keep the best verdict, and of equal ones the last."""
    exercise, verdict = report.exercise, _verdict(report, answer)
    _answers.setdefault(exercise.name, []).append(answer)
    if verdict.status == "failed" and (earlier := _unpassed_helpers(exercise, answer)):
        with _put_right(earlier):
            again = run_check(exercise, answer, finds_line=False)
        if again.passed and not again.borrowed:
            names = " and ".join(each.name for each in earlier)
            verdict = Verdict("passed", note=f"it passes once {names} is right, so it counts.")
    if verdict.rank <= _verdicts.get(exercise.name, verdict).rank:
        _verdicts[exercise.name] = verdict


def _verdict(report: Report, answer: Any) -> Verdict:
    if report.status == "not attempted" or (report.passed and not report.borrowed):
        return Verdict(report.status)
    verdict = Verdict("borrowed" if report.passed else report.status, sentences=report.sentences())
    if report.status == "unproved":
        verdict.status, verdict.note = "failed", "not proved, as it uses chance or a memory."
        if not isinstance(report.exercise, PlayerExercise):
            verdict.note = verdict.doubt = "the check could not prove it right or wrong."
    elif report.status == "error":
        verdict.note = verdict.doubt = "the checker failed, so mark this one by hand."
    verdict.mistake = report.mistake.name if report.mistake else ""
    verdict.board, verdict.tree = board_as_json(report.board), list(report.tree)
    verdict.code = cells_run_by(answer) or _calling_cell()
    verdict.line = _line(report, verdict.code)
    return verdict


def _calling_cell() -> list[str]:
    frame: Any = sys._getframe()
    while frame and frame.f_globals is not vars(module):
        frame = frame.f_back
    return [text_of(frame.f_code)] if frame else []


def _line(report: Report, cells: list[str]) -> list[int]:
    for n, cell in enumerate(cells):
        if report.fault and tuple(cell.rstrip().split("\n")) == report.fault.cell:
            return [n, report.fault.line]
    return []


def _names_of(earlier: Exercise) -> set[str]:
    return {name_in(earlier), *(getattr(f, "__name__", "") for f in _answers.get(earlier.name, ()))}


def _unpassed_helpers(exercise: Exercise, answer: Any) -> list[Exercise]:
    """List the earlier exercises that have not passed, and whose functions this answer names."""
    functions = [f for f in reachable(answer) if isinstance(f, FunctionType) and is_learners(f)]
    used = {name for f in functions for code in codes_in(f.__code__) for name in code.co_names}
    used -= {getattr(answer, "__name__", "")}
    return [
        each
        for each in catalogue.before(exercise)
        if isinstance(each, FunctionExercise) and used & _names_of(each)
        if each.name not in session.latest or not session.latest[each.name].passed
    ]


@contextmanager
def _put_right(exercises: list[Exercise]) -> Iterator[None]:
    """Have the model answers to these in the notebook, for a while."""
    names = vars(module)
    saved = dict(names)
    try:
        for each in exercises:
            file = f"<the model answer to {each.name}>"
            remember_source(file, each.solution)
            exec(compile(each.solution, file, "exec"), names)
            names |= dict.fromkeys(_names_of(each), names[name_in(each)])
        yield
    finally:
        for name in names.keys() - saved.keys():
            del names[name]
        names |= saved


def _candidates(name: str) -> list[Any]:
    """List the function of that name, and those that were last given to `check` for it."""
    found = [vars(module).get(name), *reversed(_answers.get(name, []))]
    functions = {id(each): each for each in found if callable(each) and not is_blank(each)}
    return list(functions.values())


def values(table: Table, candidate: int) -> dict[str, Any] | None:
    """Give an answer's result for each case, up to the first on which it gives none."""
    if not (answers := _candidates(table.name)[candidate:]):
        return None
    exercise, answer = table.exercise(), answers[0]
    found: dict[str, Any] = {
        "code": cells_run_by(answer),
        "values": [],
        "problem": "",
        "mistake": "",
        "advice": "",
    }
    if complaint := why_not_callable(exercise, answer):
        return found | {"problem": complaint}
    reseed(table.name)
    bench = Bench(exercise)
    snapshot = without_leftovers(Snapshot(answer), probe(bench), []).snapshot
    finding = judge(bench, snapshot)
    trials = {id(each.case): each for each in [*finding.trials.done, finding.failure] if each}
    for trial in map(trials.get, map(id, bench.cases)):
        if trial is None or trial.outcome.problem:
            break
        found["values"].append(to_json(trial.got))
    if finding.failure:
        found["problem"] = str(finding.failure.outcome.problem)
        found["case"] = list(map(id, bench.cases)).index(id(finding.failure.case))
        if finding.can_be_traced and (cause := likely_cause(finding, snapshot)):
            found |= {"mistake": cause.name, "advice": f"{cause.lead} {cause.advice}"}
    return found


def faulty_line(table: Table, candidate: int) -> list[int]:
    answer = _candidates(table.name)[candidate]
    return _line(run_check(table.exercise(), answer), cells_run_by(answer))
