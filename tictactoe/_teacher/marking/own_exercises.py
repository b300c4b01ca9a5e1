"""A teacher's own exercises. Their cases go into a sandbox, and the results are judged out here."""

import hashlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from ..._functions.sources import remember_source
from ..._guard.problems import Outcome, Problem, describe_error
from ..._hand_ins.sandbox.client import Sandbox
from ..._hand_ins.sandbox.excerpts import classes_in
from ..._hand_ins.sandbox.json_values import from_json
from ..._lesson_files.text import read_text
from ...exercises import catalogue, own
from ...exercises.checker import run_check
from ...exercises.definitions import FunctionExercise, Trial
from ...exercises.explaining.failures import describe_failure
from ...exercises.samples import FIRST_LINE, sample_file
from ...exercises.tables import Table
from .pictures import board_as_json
from .results import Verdict

RECORDING = f"{__package__}.recording"
MOST_CANDIDATES = 4  # functions in one notebook that are tried for one exercise
_VALUES = (
    {
        "code": [str],
        "values": [object],
        "case": (int, None),
        "problem": str,
        "mistake": str,
        "advice": str,
    },
    None,
)


@dataclass
class OwnExercises:
    tables: dict[str, Table] = field(default_factory=dict)
    samples: dict[str, str] = field(default_factory=dict)  # the text, by the stem of each file
    checksum: str = ""

    @property
    def classes(self) -> dict[str, str]:
        return classes_in([table.cases for table in self.tables.values()], self.tables)

    def sample_to_hand_out(self, stem: str) -> str:
        if lone := [name for name, table in self.tables.items() if len(table.cases) < 2]:
            raise ValueError(f"{lone[0]} needs more cases, as a sample shows at most half of them.")
        return self.samples[stem]


def load_own(files: Sequence[Path], taken: Sequence[str] = ()) -> OwnExercises:
    """Raises a ValueError that says what is wrong. `taken` are names that they cannot have."""
    catalogue.forget_added()
    own.tables.clear()
    found = OwnExercises()
    for file in files:
        questions = catalogue.added_questions()
        source = _run(file)
        tables = {name: table for name, table in own.tables.items() if name not in found.tables}
        questions = [each for each in catalogue.added_questions() if each not in questions]
        if not tables and not questions:
            raise ValueError(f"{file.name} has no function with @exercise above it.")
        for name, table in tables.items():
            if name in taken:
                raise ValueError(f"An exercise cannot be called {name!r}: that column is taken.")
            _try_the_model(table, file)
        try:
            found.samples[file.stem] = sample_file(tables.values(), questions)
        except (TypeError, AttributeError, ValueError) as error:  # pickle's, or an excerpt's
            raise ValueError(f"The cases in {file.name} cannot be handed out. {error}") from None
        found.tables |= tables
        found.checksum += hashlib.sha256(source.encode()).hexdigest()
    return found


def _run(file: Path) -> str:
    module = ModuleType(f"teachers_{file.stem}")
    module.__file__, sys.modules[module.__name__] = str(file.resolve()), module
    sys.path.append(str(file.resolve().parent))  # for its own helpers
    try:
        source = read_text(file)
        if source.startswith(FIRST_LINE):
            raise ValueError("It is the students' sample. Give the file that has the models.")
        remember_source(module.__file__, source)
        exec(compile(source, module.__file__, "exec"), vars(module))
    except Exception as error:
        raise ValueError(f"{file.name} did not load. {describe_error(error)}") from None
    finally:
        sys.path.pop()
    return source


def _try_the_model(table: Table, file: Path) -> None:
    """A model that uses chance, or remembers earlier calls, would fail right answers."""
    table.answers()
    exercise = catalogue.exercises()[table.name]
    if not (report := run_check(exercise, exercise.originals[0], finds_line=False)):
        raise ValueError(f"The model in {file.name} does not pass its own check.\n{report!r}")


async def judge_own(table: Table, sandbox: Sandbox) -> tuple[Verdict, int] | None:
    """Give the best verdict on the notebook's functions for it, and which of them that was."""
    exercise, best = table.exercise(), None
    questions = table.of_cases(range(len(table.cases)), with_answers=False)
    for candidate in range(MOST_CANDIDATES):
        found = await sandbox.call(f"{RECORDING}:values", questions, candidate, gives=_VALUES)
        if found is None:
            break
        verdict = _judged(exercise, table, found)
        if best is None or verdict.status == "passed":
            best = verdict, candidate
        if verdict.status == "passed":
            break
    return best


def _judged(exercise: FunctionExercise, table: Table, found: dict[str, Any]) -> Verdict:
    def failure(n: int, outcome: Outcome, got: object = None) -> Verdict:
        trial = Trial(table.cases[n], outcome, got, exercise.right(*table.cases[n]))
        sentences = describe_failure(exercise, trial, explains=True)
        return Verdict(
            "failed", sentences=sentences, board=board_as_json(trial.picture), code=found["code"]
        )

    for n, (case, data) in enumerate(zip(table.cases, found["values"], strict=False)):
        try:
            got = exercise.tidy(from_json(data))
            is_right = got in exercise.right(*case)
        except (TypeError, ValueError, OverflowError, RecursionError):
            got, is_right = "something that cannot be read", False
        if not is_right:
            return failure(n, Outcome(list(got) if isinstance(got, tuple) else got), got)
    if found["case"] in range(len(table.cases)):
        verdict = failure(found["case"], Outcome(None, Problem("error", found["problem"])))
        verdict.mistake = found["mistake"]
        verdict.sentences += filter(None, [found["advice"]])
        return verdict
    if found["problem"]:
        return Verdict("failed", sentences=[found["problem"]], code=found["code"])
    if len(found["values"]) < len(table.cases):
        why = "it takes too many steps to be tried on every case."
        return Verdict("failed", note=why, doubt=why, code=found["code"])
    return Verdict("passed")


async def point_at_the_line(
    table: Table, sandbox: Sandbox, verdict: Verdict, candidate: int
) -> None:
    """The search for it needs the answers. So do this last, and take only numbers back."""
    whole = table.of_cases(range(len(table.cases)))
    line = await sandbox.call(f"{RECORDING}:faulty_line", whole, candidate, gives=[int])
    if len(line) == 2 and line[0] in range(len(verdict.code)) and 0 < line[1] < 1000:
        verdict.line = line
        verdict.sentences.append(
            f"Look at line {line[1]}. One small change makes your answer pass."
        )
