"""Fit the kernel to a browser. The other half of each job is in page/python/."""

import inspect
import signal
import sys
import time
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, NoReturn

from IPython.core.getipython import get_ipython


class LibraryFinder:
    """The last import hook. It unpacks a library that the site has, the first time it is wanted."""

    def __init__(self, libraries: Any) -> None:
        self.libraries = libraries

    def find_spec(self, name: str, path: Any = None, *_: object) -> ModuleSpec | None:
        outcome = self.libraries.provide(name)
        if outcome == "failed":
            raise OSError(f"{name} did not arrive. Check your connection, and run this cell again.")
        if outcome == "none":
            return None
        PathFinder.invalidate_caches()
        return PathFinder.find_spec(name, path)


def allow_interrupts(shell: Any, signals: Any) -> None:
    import pyodide_js

    kernel, doze = shell.kernel, inspect.unwrap(time.sleep)

    def begin(*_: object) -> None:
        signals.watch(kernel.get_parent()["metadata"].get("lifeline"))

    def end(*_: object) -> None:
        signals.watch(None)

    def on_click(*message: object, handle: Any = kernel.comm_manager.comm_msg) -> None:
        begin()
        try:
            handle(*message)
        finally:
            end()

    def sleep(seconds: float) -> None:
        """Pyodide's own waits in its event loop, where an interrupt would miss the cell."""
        end = time.monotonic() + seconds
        doze(min(seconds, 0.1))
        while (left := end - time.monotonic()) > 0:
            pyodide_js.checkInterrupt()
            doze(min(left, 0.1))

    time.sleep = sleep  # type: ignore[assignment]
    shell.events.register("pre_run_cell", begin)
    shell.events.register("post_run_cell", end)
    kernel.comm_manager.comm_msg = on_click


def run_out_of_memory(*_: object) -> NoReturn:
    raise MemoryError


def pip(line: str) -> None:
    print("Nothing can be installed on this site. It has the course, NumPy and matplotlib.")


def adapt(shell: Any) -> None:
    from course_worker import libraries, signals

    sys.meta_path.append(LibraryFinder(libraries))
    allow_interrupts(shell, signals)
    signal.signal(signal.SIGUSR1, run_out_of_memory)
    shell.kernel.lite_transform_manager.line_transforms.clear()  # its only one is for %pip
    shell.register_magic_function(pip)
    shell.Completer.use_jedi = False  # the site leaves it out, for its size


if __name__ == "__main__":
    adapt(get_ipython())
