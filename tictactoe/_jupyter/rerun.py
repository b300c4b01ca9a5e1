"""Rerun one notebook in a fresh kernel, and gather the verdicts of the checks that ran."""

import asyncio
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from .._classroom.marks import Verdict
from .._classroom.reading import SHORTAGES, defines
from ..exercises.catalogue import added, exercises
from .server import ThisPythonOnly

# A cell's seconds are the processor's, so a busy computer changes no verdict.
CHECK_SECONDS = 300  # more for a cell that is inside a check, which has its own budget of steps
IDLE_SECONDS, GRACE_SECONDS = 30, 5  # of waiting without work; for answering an interrupt
MAX_MEMORY = 2_000_000_000  # bytes
MAX_RESTARTS = 3
TICK = 0.25  # seconds

_CHECK = re.compile(
    r"""^[^#\n]*\bcheck(?:_by_name)?\(\s*["'](\w+)["'](?:, *(\w+))?""", re.MULTILINE
)
_RECORDING = "__import__('importlib').import_module('tictactoe.exercises.recording')"
_PLAIN_WORDS = {
    "_IncompleteInputError": "raised SyntaxError",  # as Python 3.13 calls an open bracket
    "StdinNotImplementedError": "waited for typing",
}
_VERDICTS = {
    "running": Verdict("error", note="its check did not finish."),
    "stopped": Verdict("error", note="its check did not finish."),
    "unproved": Verdict("failed", note="not proved, as it uses chance or a memory."),
    "error": Verdict("error", note="the checker failed, so mark this one by hand."),
}


class Rerun:
    """Afterwards, the result is in `verdicts` and `notes`."""

    def __init__(
        self, cells: Sequence[str], folder: Path, own: Sequence[Path], seconds: float
    ) -> None:
        self._cells = [*cells, *(f"{_RECORDING}.check_by_name({name!r})" for name in added())]
        self._students_cells = len(cells)
        self._folder, self._own, self._seconds = folder, own, seconds
        self._checks: list[dict[str, str]] = []
        self._troubles: dict[int, str] = {}  # by cell
        self._suspects: set[int] = set()  # cells in which the kernel has died once
        self._fatal: set[int] = set()

    async def run(self) -> None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as ours:  # out of the hand-in's way
            self._log = Path(ours, "checks")
            while not await self._run_in_a_new_kernel() and len(self._fatal) <= MAX_RESTARTS:
                pass
            log = self._read_log()
        self._checks = [check for check in log if check["status"] != "running" or check is log[-1]]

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
                    verdicts[name] = Verdict("error")
                elif n < self._students_cells:
                    verdicts.setdefault(name, Verdict("not attempted"))
                else:
                    verdicts.setdefault(name, self._without_a_function(name))
        for check in sorted(self._checks, key=lambda check: check["status"] != "not attempted"):
            name, status = check["name"], check["status"]
            note = untouched.get(name, "") if status == "not attempted" else ""
            verdicts[name] = _VERDICTS.get(status, Verdict(status, check.get("mistake", ""), note))
        return verdicts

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
        return Verdict("error", note=f"code cell {cells[-1] + 1} {trouble}.")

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

    def _read_log(self) -> list[dict[str, str]]:
        *lines, _unfinished = self._log.read_text(encoding="utf-8").split("\n")
        return [json.loads(line) for line in lines]

    async def _run_in_a_new_kernel(self) -> bool:
        """False if a cell ended the kernel. If that was its doing, the next run leaves it out."""
        self._log.write_text("")
        manager = AsyncKernelManager(kernel_spec_manager=ThisPythonOnly())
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
            own = [str(file) for file in self._own]
            if trouble := await _execute(client, f"{_RECORDING}.start({str(self._log)!r}, {own})"):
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
                if trouble := await _execute(client, self._cells[n]):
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
            idle, left, left_for_checks = 0.0, self._seconds, float(CHECK_SECONDS)
            while True:
                await asyncio.sleep(TICK)
                now = _work(family)
                if self._is_checking():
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

    def _is_checking(self) -> bool:
        return any(check["status"] == "running" for check in self._read_log()[-1:])


def _work(processes: Sequence[Any]) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in processes))


async def _execute(client: NotebookClient, source: str) -> str:
    """Run one cell, and say what went wrong."""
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
        return _PLAIN_WORDS.get(error.ename, f"raised {error.ename}")
    return ""
