"""Run a notebook or a .py file in a sandbox, in the same way for marks, climbs and tournaments."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from itertools import count

from ..reading import File, Unreadable, read_cells, text_of
from .client import Ended, Launcher, Sandbox

SECONDS = 20  # of work for a cell, as on a laptop
MAX_RESTARTS = 3
MAX_BYTES = 50_000_000  # of the files that go in with a program
INSIDE, DEFINE = f"{__package__}.inside", f"{__package__}.excerpts:define"
_UNSUPPORTED = r"OSError|URLError|Connection|NotImplemented|[Ee]mscripten|new thread|RecursionError"
_TROUBLE = ({"words": str, "message": str}, None)


@dataclass(frozen=True)
class Program:
    file: File
    beside: Sequence[File] = ()  # the other files of its hand-in

    def cells(self) -> list[str]:
        """Raises Unreadable."""
        if not self.file.kind:
            raise Unreadable(self.file.refusal or "It is not a .py file or a notebook.")
        return [text_of(self.file)] if self.file.kind == "py" else read_cells(self.file)

    def contents(self) -> dict[str, bytes]:
        """Read what it may open or import, the smallest first."""
        files, room = {}, MAX_BYTES
        usable = (each for each in self.beside if not each.refusal and each.kind != "ipynb")
        for file in sorted(usable, key=lambda each: each.path.stat().st_size):
            if (room := room - file.path.stat().st_size) >= 0:
                files["/".join([*file.own[:-1], file.import_name])] = file.path.read_bytes()
        return files


@dataclass(frozen=True)
class Trouble:
    words: str  # to follow "This cell"
    message: str = ""  # Python's own

    @property
    def may_be_the_sandboxs(self) -> bool:
        """Might the cell have finished on its student's own computer?"""
        is_an_error = self.words.startswith(("raised", "waited"))
        return not is_an_error or bool(re.search(_UNSUPPORTED, f"{self.words} {self.message}"))


def missing_package(message: str) -> str:
    found = re.search(r"(?:No module named|The module) '(\w+)", message)
    return found[1] if found else ""


@dataclass
class Run:
    """A program that has been run. Its sandbox is still open."""

    sandbox: Sandbox
    cells: list[str]
    troubles: dict[int, Trouble] = field(default_factory=dict)  # by cell, from 0
    not_run_from: int | None = None


async def run_program(
    launch: Launcher,
    program: Program,
    seconds: float = SECONDS,
    prepare: Callable[[Sandbox], Awaitable[object]] | None = None,
) -> Run:
    """After an error, the next cell runs. If one ends Python, all is run again without it."""
    cells, fatal, suspects = program.cells(), dict[int, Trouble](), set[int]()
    for _ in count():
        run = Run(Sandbox(launch), cells, dict(fatal))
        run.not_run_from = max(fatal) + 1 if len(fatal) > MAX_RESTARTS else None
        n = -1
        try:
            folder = "/".join(program.file.own[:-1])
            await run.sandbox.call(f"{INSIDE}.notebook:move_in", program.contents(), folder)
            if prepare:
                await prepare(run.sandbox)
            for n in sorted(set(range(run.not_run_from or len(cells))) - fatal.keys()):
                if trouble := await _run_cell(run.sandbox, program.file, cells[n], seconds):
                    run.troubles[n] = Trouble(**trouble)
        except BaseException as why:
            await run.sandbox.close()
            if not isinstance(why, Ended) or n < 0:
                raise
            # The computer may have ended it, for want of memory. So that gets a second chance.
            if n in suspects or not why.may_be_luck:
                fatal[n] = Trouble(str(why), why.last_line)
            suspects.add(n)
        else:
            break
    return run


async def _run_cell(sandbox: Sandbox, file: File, source: str, seconds: float) -> dict[str, str]:
    call = ("run_file", file.import_name) if file.kind == "py" else ("run_cell",)
    trouble: dict[str, str] = await sandbox.call(
        f"{INSIDE}.notebook:{call[0]}", *call[1:], source, seconds, gives=_TROUBLE
    )
    return trouble
