"""Start sandboxes on this computer: Deno processes that have no permissions."""

import asyncio
import os
import shutil
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import mkdtemp
from typing import Any, TypeVar

import psutil

from ..._progress import Status
from ..._pyodide.runtime import runtime
from ..._pyodide.tools import QUIET_DENO, deno
from .client import MAX_ANSWER, Died, Ended, Launcher

T = TypeVar("T")

MAX_MEMORY = 1_500_000_000  # bytes. worker.js keeps Python well within it.
_FLAGS = ["--no-prompt", "--no-remote", "--no-npm", "--no-config", "--no-lock", "--no-code-cache"]
_FLAGS += ["--v8-flags=--no-wasm-inlining"]  # it takes longer to compile than a hand-in gains


def deno_launcher() -> Launcher:
    """Install whatever is missing, and give the way to start a sandbox."""
    folder = runtime()
    script = Path(__file__).with_name("deno.js")
    # Deno takes a comma in a permission for the start of another path, unless it is doubled.
    readable = f"--allow-read={str(folder).replace(',', ',,')}"
    return partial(_Process, [str(deno()), "run", *_FLAGS, readable, str(script), str(folder)])


def run_aside(work: Callable[[Status], Coroutine[Any, Any, T]], status: Status) -> T:
    """Run on another thread, as a notebook's own has an event loop going. An interrupt ends it."""
    # On Windows, a kernel asks for a kind of loop that cannot start processes.
    said, loop = [""], getattr(asyncio, "ProactorEventLoop", asyncio.SelectorEventLoop)()
    task = loop.create_task(work(lambda text: said.__setitem__(0, text)))
    with closing(loop), ThreadPoolExecutor(1) as pool:
        result = pool.submit(loop.run_until_complete, task)
        try:
            while not wait([result], 0.2).done:
                status(said[0])
        finally:
            loop.call_soon_threadsafe(task.cancel)
        return result.result()


class _Process:
    def __init__(self, command: list[str]) -> None:
        self._home = mkdtemp(prefix="sandbox-")  # Deno keeps things there that need no permission
        env = QUIET_DENO | {"DENO_DIR": self._home, "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
        self._starting = asyncio.ensure_future(
            asyncio.create_subprocess_exec(
                *command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                cwd=self._home,
                env=env,
                limit=MAX_ANSWER,
                start_new_session=True,  # or Ctrl-C would look like a hand-in's crash
            )
        )

    def send(self, line: str) -> None:
        stdin = self._starting.result().stdin
        assert stdin
        stdin.write(f"{line}\n".encode())

    async def receive(self) -> str:
        process = await asyncio.shield(self._starting)
        assert process.stdout
        with suppress(psutil.Error):
            if psutil.Process(process.pid).memory_info().rss > MAX_MEMORY:
                raise Ended("used too much memory")
        try:
            line = await process.stdout.readline()
        except ValueError:
            raise Ended("gave far too long an answer") from None
        if not line.endswith(b"\n"):
            raise Died("ended Python")
        return line[:-1].decode(errors="replace")

    async def close(self) -> None:
        try:
            with suppress(OSError):
                process = await self._starting
                if process.returncode is None:
                    process.kill()
                await process.communicate()
        finally:
            shutil.rmtree(self._home, ignore_errors=True)
