"""Rerun one notebook in a sandbox, and gather its verdicts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..._hand_ins.reading import defines
from ..._hand_ins.sandbox.client import Ended, Launcher, Sandbox
from ..._hand_ins.sandbox.programs import (
    DEFINE,
    SECONDS,
    Program,
    Run,
    missing_package,
    run_program,
)
from ..._progress import Status, unwatched
from ...exercises.catalogue import exercises
from . import pictures
from .climbs import climb
from .own_exercises import RECORDING, OwnExercises, judge_own, point_at_the_line
from .results import BEST_FIRST, Result, Verdict

MOST_TROUBLES = 3  # that are told one by one
_CHECK = re.compile(r"""^[^#\n"']*\bcheck\(\s*["'](\w+)["'](?:, *(\w+))?""", re.MULTILINE)
_LONG_STRING = re.compile(r"""("{3}|'{3}).*?\1""", re.DOTALL)
_VERDICT = {
    **dict.fromkeys(("name", "status", "mistake", "note", "doubt"), str),
    **{key: [str] for key in ("sentences", "tree", "code")},
    "board": pictures.SHAPE,
    "line": [int],
}


@dataclass(frozen=True)
class Settings:
    """All that can change the result of a rerun."""

    seconds: float = SECONDS  # for a cell
    own: OwnExercises = field(default_factory=OwnExercises)
    finds_lines: bool = False
    seed: int | None = None  # of the climb, if there is to be one

    @property
    def fingerprint(self) -> str:
        return f"{self.seconds:g} {self.own.checksum} {self.finds_lines} {self.seed}"


def checks_in(cell: str) -> list[tuple[str, str]]:
    """List the exercises that a cell has a check line for, each with the name of its answer."""
    return _CHECK.findall(_LONG_STRING.sub("", cell))


async def rerun(
    launch: Launcher, program: Program, settings: Settings, status: Status = unwatched
) -> Result:
    async def prepare(sandbox: Sandbox) -> None:
        own = settings.own
        samples = {f"{stem}{end}": t for stem, t in own.samples.items() for end in ("_sample", "")}
        await sandbox.call(f"{RECORDING}:start", samples, settings.finds_lines)
        await sandbox.call(DEFINE, own.classes)

    run = await run_program(launch, program, settings.seconds, prepare)
    result = Result(_from_the_text(run), list(_notes(run)))
    for n in (n for n, trouble in run.troubles.items() if trouble.may_be_the_sandboxs):
        result.doubt = f"In the sandbox, code cell {n + 1} {run.troubles[n].words}."
    try:
        await _gather(run, settings, result, status)
    except Ended as why:
        result.doubt = f"After its last cell, it {why}."
        result.notes.append(result.doubt)
    finally:
        await run.sandbox.close()
    _note_what_is_missing(run, program, result)
    return result


async def _gather(run: Run, settings: Settings, result: Result, status: Status) -> None:
    own = settings.own.tables
    result.verdicts |= {name: _without_a_function(run, name) for name in own}
    for each in await run.sandbox.call(f"{RECORDING}:verdicts", gives=[_VERDICT]):
        name, verdict = each.pop("name"), Verdict(**each)
        if name in exercises() and name not in own and verdict.status in BEST_FIRST:
            if verdict.status == "not attempted":
                earlier = result.verdicts.get(name, verdict)  # a spare starter hides no error
                verdict = earlier if earlier.status == "error" else _untouched(run, name)
            result.verdicts[name] = verdict
    failures = []
    for name, table in own.items():
        if judged := await judge_own(table, run.sandbox):
            result.verdicts[name] = judged[0]
            failures += [(table, *judged)] * (judged[0].status == "failed")
    if settings.seed is not None:
        result.climb = await climb(run, settings.seed, status)
    for table, verdict, candidate in failures if settings.finds_lines else ():
        await point_at_the_line(table, run.sandbox, verdict, candidate)


def _from_the_text(run: Run) -> dict[str, Verdict]:
    """Give a verdict on each check line, for if it turns out never to have run."""
    verdicts = {}
    for n, cell in enumerate(run.cells):
        for name in (name for name, _ in checks_in(cell) if name in exercises()):
            if n in run.troubles or n >= (run.not_run_from or len(run.cells)):
                verdicts[name] = _broken(run, n)
            else:
                verdicts.setdefault(
                    name, Verdict("not attempted", note="its check line never ran.")
                )
    return verdicts


def _broken(run: Run, n: int, note: str = "") -> Verdict:
    if not (trouble := run.troubles.get(n)):
        return Verdict("error", note=note)
    sentence = f"This cell {trouble.words}. {trouble.message}".strip()
    return Verdict("error", note=note, sentences=[sentence], code=[run.cells[n]])


def _defining(run: Run, name: str) -> list[int]:
    return [n for n, cell in enumerate(run.cells) if defines(cell, name)]


def _untouched(run: Run, name: str) -> Verdict:
    checked = (answer for cell in run.cells for each, answer in checks_in(cell) if each == name)
    function = next(filter(None, checked), name)
    if len(cells := _defining(run, function)) < 2:
        return Verdict("not attempted")
    numbers = ", ".join(str(n + 1) for n in cells)
    note = f"code cells {numbers} each define {function}, and the one checked is the starter."
    return Verdict("not attempted", note=note)


def _without_a_function(run: Run, name: str) -> Verdict:
    """Say why a teacher's exercise would find nothing to try."""
    if not (cells := _defining(run, name)):
        return Verdict("not attempted", note="no function has that name.")
    if trouble := run.troubles.get(last := cells[-1]):
        return _broken(run, last, f"code cell {last + 1} {trouble.words}.")
    if re.search(rf"^def +{name}\b", run.cells[last], re.MULTILINE):
        return _untouched(run, name)
    return Verdict("error", note=f"code cell {last + 1} leaves that name without a function.")


def _notes(run: Run) -> Iterator[str]:
    for n, trouble in sorted(run.troubles.items())[:MOST_TROUBLES]:
        line = run.cells[n].strip().partition("\n")[0]  # something to search the notebook for
        yield f"Code cell {n + 1} ({line[:30]}{'…' if line[30:] else ''}) {trouble.words}."
    if len(run.troubles) > MOST_TROUBLES:
        yield f"Later cells that did not finish: {len(run.troubles) - MOST_TROUBLES}."
    if run.not_run_from:
        yield f"The cells after {run.not_run_from} were not run."


def _note_what_is_missing(run: Run, program: Program, result: Result) -> None:
    texts = [trouble.message for trouble in run.troubles.values()]
    texts += [sentence for each in result.verdicts.values() for sentence in each.sentences]
    texts += [result.climb.note] if result.climb else []
    if packages := sorted(set(filter(None, map(missing_package, texts)))):
        result.doubt = (
            f"It imports {', '.join(packages)}, which the sandbox lacks and it did not hand in."
        )
        result.notes.append(result.doubt)
    if any(file.name == "tictactoe.py" for file in program.beside):
        result.notes.append("Its own tictactoe.py was not imported, as it would hide the course.")
