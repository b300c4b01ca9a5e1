"""Rerun one notebook in a fresh kernel, and gather the verdicts of the checks that ran."""

import asyncio
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from .._drawing.markup import warning
from .._hand_ins.reading import SHORTAGES, defines
from .._progress import Status, unwatched
from ..exercises.catalogue import added, exercises
from .marks import CHECKER_FAILED, Climb, Verdict
from .recording import CLIMB

# A cell's seconds are the processor's, so a busy computer changes no verdict.
CHECK_SECONDS = 300  # for a check or one game of a climb, which have their own budgets of steps
IDLE_SECONDS, GRACE_SECONDS = 30, 5  # of waiting without work; for answering an interrupt
MAX_MEMORY = 2_000_000_000  # bytes
MAX_RESTARTS = 3
TICK = 0.25  # seconds

_CHECK = re.compile(
    r"""^[^#\n]*\bcheck(?:_by_name)?\(\s*["'](\w+)["'](?:, *(\w+))?""", re.MULTILINE
)
_RECORDING = "__import__('importlib').import_module('tictactoe._teacher.recording')"
_PLAIN_WORDS = {
    "_IncompleteInputError": "raised SyntaxError",  # as Python 3.13 calls an open bracket
    "StdinNotImplementedError": "waited for typing",
}
_NEVER_RAN = "its check line never ran."
_VERDICTS = {  # a status in the log, as a verdict and its note
    "running": ("error", "its check did not finish."),
    "stopped": ("error", "its check did not finish."),
    "unproved": ("failed", "not proved, as it uses chance or a memory."),
    "error": ("error", CHECKER_FAILED),
}


class Settings(NamedTuple):
    seconds: float  # for a cell
    own: Sequence[Path] = ()  # files of the teacher's exercises
    for_feedback: bool = False
    seed: int | None = None  # of the climb, if there is to be one


class Rerun:
    """Afterwards, the result is in `verdicts`, `notes` and `climb`."""

    def __init__(
        self, cells: Sequence[str], folder: Path, settings: Settings, progress: Status = unwatched
    ) -> None:
        self._cells = [*cells, *(f"{_RECORDING}.check_by_name({name!r})" for name in added())]
        self._students_cells = len(cells)
        self._folder, self._settings, self._progress = folder, settings, progress
        self._checks: list[dict[str, Any]] = []
        self._messages: dict[int, str] = {}  # of the errors, by cell
        self._troubles: dict[int, str] = {}  # by cell
        self._suspects: set[int] = set()  # cells in which the kernel has died once
        self._fatal: set[int] = set()

    async def run(self) -> None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as ours:  # out of the hand-in's way
            self._log = Path(ours, "checks")
            if (seed := self._settings.seed) is not None:
                self._cells.append(f"{_RECORDING}.climb({str(self._log)!r}, {seed})")
            while not await self._run_in_a_new_kernel() and len(self._fatal) <= MAX_RESTARTS:
                pass
            log = self._read_log()
        self._climbs = [each for each in log if each["name"] == CLIMB]
        log = [each for each in log if each["name"] != CLIMB]
        self._checks = [check for check in log if check["status"] != "running" or check is log[-1]]

    @property
    def climb(self) -> Climb:
        code = [self._cells[n] for n in self._defining("my_player") if n < self._students_cells]
        if self._climbs and self._climbs[-1]["status"] != "running":
            climb = Climb(**{k: value for k, value in self._climbs[-1].items() if k != "name"})
            more = self._about_copies("my_player") if climb.status == "untouched" else ""
            climb = replace(climb, code=code) if more else climb
            text = "\n".join(self._cells)
            if re.search(r"\bmy_player *=", text) and re.search(r"\.(cleared|rungs)\b", text):
                more = "It may choose its player by its own climbs, which were not run."
            return replace(climb, note=f"{climb.note} {more[:1].upper()}{more[1:]}".strip())
        if trouble := self._troubles.get(len(self._cells) - 1):
            return Climb("unfinished", note=f"The climb {trouble}.")
        return Climb("missing", note="No function called my_player was found.", code=code)

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """Of the last check of each exercise. An untouched starter undoes no attempt."""
        verdicts, known = dict[str, Verdict](), exercises()
        gave_up_at = max(self._fatal) if len(self._fatal) > MAX_RESTARTS else len(self._cells)
        untouched = {}
        for n, cell in enumerate(self._cells):
            for name, function in (each for each in _CHECK.findall(cell) if each[0] in known):
                untouched[name] = self._about_copies(function or name)
                if n in self._troubles or n > gave_up_at:
                    verdicts[name] = self._broken(n)
                elif n < self._students_cells:
                    verdicts.setdefault(name, Verdict("not attempted", note=_NEVER_RAN))
                else:
                    verdicts.setdefault(name, self._without_a_function(name))
        for check in sorted(self._checks, key=lambda check: check["status"] != "not attempted"):
            name, status = check["name"], check["status"]
            note = untouched.get(name, "") if status == "not attempted" else ""
            status, note = _VERDICTS.get(status, (status, note))
            page = {key: check[key] for key in ("html", "code", "slip") if key in check}
            verdicts[name] = Verdict(status, check.get("mistake", ""), note, **page)
        return verdicts

    def _broken(self, n: int, note: str = "") -> Verdict:
        if n not in self._troubles or n >= self._students_cells:
            return Verdict("error", note=note)
        html = warning(f"This cell {self._troubles[n]}. {self._messages.get(n, '')}")
        return Verdict("error", note=note, html=html, code=[self._cells[n]])

    def _defining(self, name: str) -> list[int]:
        return [n for n, cell in enumerate(self._cells) if defines(cell, name)]

    def _about_copies(self, function: str) -> str:
        if len(cells := self._defining(function)) < 2:
            return ""
        numbers = ", ".join(str(n + 1) for n in cells)
        return f"code cells {numbers} each define {function}, and the one checked is the starter."

    def _without_a_function(self, name: str) -> Verdict:
        """Why a teacher's exercise found nothing to check."""
        if not (cells := self._defining(name)):
            return Verdict("not attempted", note="no function has that name.")
        trouble = self._troubles.get(cells[-1], "leaves that name without a function")
        return self._broken(cells[-1], f"code cell {cells[-1] + 1} {trouble}.")

    @property
    def notes(self) -> list[str]:
        troubles = sorted(each for each in self._troubles.items() if each[0] < self._students_cells)
        notes = [
            f"Code cell {n + 1} ({self._start_of(n)}) {trouble}." for n, trouble in troubles[:3]
        ]
        if troubles[3:]:
            notes.append(f"Later cells that did not finish: {len(troubles) - 3}.")
        if len(self._fatal) > MAX_RESTARTS:
            notes.append(f"The cells after {max(self._fatal) + 1} were not run.")
        return notes

    def _start_of(self, n: int) -> str:
        """Something to search the notebook for."""
        line = self._cells[n].strip().partition("\n")[0]
        return line[:30] + "…" * (len(line) > 30)

    def _read_log(self, start: int = 0) -> list[dict[str, Any]]:
        *lines, _unfinished = self._log.read_text(encoding="utf-8").split("\n")
        return [json.loads(line) for line in lines[start:]]

    async def _run_in_a_new_kernel(self) -> bool:
        """False if a cell ended the kernel. If that was its doing, the next run leaves it out."""
        self._log.write_text("")
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        client = NotebookClient(new_notebook(), km=manager, allow_errors=True, startup_timeout=300)
        client.extra_arguments = ["--HistoryManager.enabled=False"]
        env = os.environ | {
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "PYTHONHASHSEED": "0",
            "IPYTHONDIR": str(self._log.parent),  # none of the teacher's start-up files
        }
        try:
            await client.async_start_new_kernel(
                cwd=self._folder, env=env, stdout=DEVNULL, stderr=DEVNULL
            )
            await client.async_start_new_kernel_client()
            _, own, for_feedback, seed = self._settings
            start = str(self._log), list(map(str, own)), for_feedback, seed is not None
            if trouble := (await _execute(client, f"{_RECORDING}.start{start!r}"))[0]:
                raise RuntimeError(f"the kernel's first step {trouble}")
            for n in sorted(set(range(len(self._cells))) - self._fatal):
                if not await self._run_cell(client, manager, n):
                    return False
            return True
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)

    async def _run_cell(self, client: NotebookClient, manager: AsyncKernelManager, n: int) -> bool:
        self._troubles.pop(n, None)
        async with asyncio.TaskGroup() as group:  # so that a failure of the watch ends the run
            watching = group.create_task(self._watch(manager, n))
            try:
                trouble, self._messages[n] = await _execute(client, self._cells[n])
                if trouble:
                    self._troubles.setdefault(n, trouble)
                return True
            except DeadKernelError:
                # Unless we ended it, the computer may have, for want of memory.
                is_its_doing = n in self._troubles or n in self._suspects
                (self._fatal if is_its_doing else self._suspects).add(n)
                self._troubles.setdefault(n, "ended the kernel")
                return False
            finally:
                watching.cancel()

    async def _watch(self, manager: Any, n: int) -> None:
        """Interrupt a cell that runs away, and kill the kernel if that does not end it."""
        with suppress(psutil.Error):
            kernel = psutil.Process(manager.provisioner.pid)
            # On Windows, the process that was started only starts the real Python.
            family = [kernel, *kernel.children()] if os.name == "nt" else [kernel]
            before = last_busy = _work(family)
            idle, left, left_for_checks = 0.0, self._settings.seconds, float(CHECK_SECONDS)
            seen: dict[str, Any] = {}
            while True:
                await asyncio.sleep(TICK)
                now, (last,) = _work(family), self._read_log(-1) or [{}]
                if (rung := last.get("rung")) and last != seen:  # another game has ended
                    if rung != seen.get("rung"):
                        self._progress(f"against {rung}…")
                    seen, left_for_checks = last, CHECK_SECONDS
                if last.get("status") == "running":
                    left_for_checks -= now - before
                else:
                    left -= now - before
                idle, last_busy = (0, now) if now > last_busy + 0.2 else (idle + TICK, last_busy)
                before = now
                if sum(each.memory_info().rss for each in family) > MAX_MEMORY:
                    self._troubles[n] = "used too much memory"
                    break
                if idle > IDLE_SECONDS or min(left, left_for_checks) < 0:
                    if n in self._troubles:
                        break
                    self._troubles[n] = "ran too long, and was stopped"
                    await manager.interrupt_kernel()
                    idle, left, left_for_checks = 0, GRACE_SECONDS, GRACE_SECONDS
            for each in family:
                each.kill()


def _work(processes: Sequence[Any]) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in processes))


async def _execute(client: NotebookClient, source: str) -> tuple[str, str]:
    """Run one cell, and say what went wrong: in short, and in Python's words."""
    client.nb.cells = [cell := new_code_cell(source)]
    try:
        await client.async_execute_cell(cell, 0)
    except DeadKernelError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None  # nbclient takes Ctrl-C for a death
        raise
    for error in (output for output in cell.outputs if output.output_type == "error"):
        if error.evalue.startswith(tuple(f"[Errno {number}]" for number in SHORTAGES)):
            raise OSError(error.evalue)
        words = re.sub(r"\(\d+\.py, ", "(", error.evalue[:300])  # the kernel's name for the cell
        words = "" if error.ename == "StdinNotImplementedError" else words  # about raw_input
        return _PLAIN_WORDS.get(error.ename, f"raised {error.ename}"), words
    return "", ""
