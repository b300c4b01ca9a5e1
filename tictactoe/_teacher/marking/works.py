"""What can be told of one handed-in program without running it."""

import hashlib
import re
from dataclasses import dataclass, field

from ..._hand_ins.names import lesson_in
from ..._hand_ins.reading import Unreadable, notebook_in
from ..._hand_ins.sandbox.programs import Program
from ..._lesson_files.notebooks import code_cells
from ..._lesson_files.stamps import checksum, issued_checksums, stamp_of, unstamped_checksums
from ...exercises.catalogue import exercises
from ...exercises.reports.report import saved_verdict
from .rerun import checks_in
from .syllabus import Syllabus

# How a report began in the releases that saved no verdict with it.
_HEADLINE = re.compile(r"(\w+): (?:(✓ Passed)|Not right yet)\.")


@dataclass
class Work:
    program: Program
    checksum: str  # of all that can change how it runs
    refusal: str = ""
    bytes_checksum: str = ""
    lessons: dict[str, list[str]] = field(default_factory=dict)  # each with its exercises
    saved: dict[str, bool] = field(default_factory=dict)  # whether it shows each as passed
    own_code: list[str] = field(default_factory=list)  # the cells that were not handed out
    writing: list[str] = field(default_factory=list)  # and the prose

    @property
    def name(self) -> str:
        return self.program.file.name


def read_work(program: Program, syllabus: Syllabus) -> Work:
    try:
        cells = program.cells()
    except Unreadable as why:
        return Work(program, "", str(why))
    contents = sorted((name, hashlib.sha256(c).digest()) for name, c in program.contents().items())
    whole = hashlib.sha256(repr((cells, program.file.own[:-1], contents)).encode()).hexdigest()
    work = Work(program, whole, "", hashlib.sha256(program.file.path.read_bytes()).hexdigest())
    if program.file.kind == "py":
        work.own_code = cells
        return work
    notebook = notebook_in(program.file)
    stamp = str(stamp_of(notebook).get("lesson", ""))
    checked = [name for cell in cells for name, _ in checks_in(cell) if name in exercises()]
    title = next((c.source for c in notebook.cells if c.cell_type == "markdown"), "")
    work.lessons = syllabus.lessons_of(stamp, lesson_in(work.name), title, checked)
    issued = {*issued_checksums(notebook), *syllabus.issued}
    issued |= {each for stem in syllabus.stems for each in unstamped_checksums(stem).split()}
    for cell in notebook.cells:
        if cell.source.strip() and checksum(cell.source) not in issued:
            (work.own_code if cell.cell_type == "code" else work.writing).append(cell.source)
    for output in (o for cell in code_cells(notebook) for o in _outputs(cell)):
        for name, passed in _shown_in(output):
            work.saved[name] = passed or work.saved.get(name, False)
    return work


def _outputs(cell: dict[str, object]) -> list[dict[str, object]]:
    outputs = cell.get("outputs")
    listed = outputs if isinstance(outputs, list) else []
    return [
        each for each in listed if isinstance(each, dict) and isinstance(each.get("data"), dict)
    ]


def _shown_in(output: dict[str, object]) -> list[tuple[str, bool]]:
    if verdict := saved_verdict(output):
        return [(verdict.exercise, verdict.status == "passed")] * (
            verdict.status in ("passed", "failed")
        )
    found = _HEADLINE.match(str(output["data"].get("text/plain", "")))  # type: ignore[attr-defined]
    return [(found[1], bool(found[2]))] if found else []
