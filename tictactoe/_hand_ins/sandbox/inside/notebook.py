"""Run a hand-in's cells, as its own notebook would with nobody watching."""

import builtins
import io
import os
import random
import sys
import time
import warnings
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ...._functions.sources import remember_source
from ...._guard.capture import AskedForInput
from ...._guard.problems import describe_error, problem_from
from ...._progress import audience
from .allowance import Allowance
from .stand_ins import StandIns

HOME = Path("/home/student")
_DO_NOTHING = "pip conda mamba micromamba uv matplotlib cls clear load_ext autoreload debug"
_PLAIN_WORDS = {
    AskedForInput: "waited for typing",
    MemoryError: "used too much memory",
    KeyboardInterrupt: "ran too long, and was stopped",
}

module = ModuleType("__main__")  # the hand-in's own names


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def _refuse_to_wait(*_: object) -> NoReturn:
    raise AskedForInput


def move_in(files: dict[str, bytes], folder: str) -> None:
    from sandbox_host import limit_files

    for name, content in files.items():
        (path := HOME / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    limit_files()
    (HOME / "work" / folder).mkdir(parents=True, exist_ok=True)
    os.chdir(HOME / "work" / folder)
    sys.path[:] = [*filter(None, sys.path), ""]  # last, so that its tictactoe.py hides nothing
    sys.meta_path.insert(0, StandIns())
    sys.stdout, sys.stderr = _Nowhere(), _Nowhere()
    vars(builtins).update(input=_refuse_to_wait, exit=sys.exit, quit=sys.exit)
    vars(time).update(sleep=lambda seconds: None)
    random.seed(0)
    warnings.simplefilter("ignore")
    audience.is_present = False


@cache
def _shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    def nothing(*args: object, **kwargs: object) -> None:
        pass

    class Shell(InteractiveShell):
        init_completer = init_virtualenv = showtraceback = showsyntaxerror = system = nothing

        def getoutput(self, *args: Any, **kwargs: Any) -> Any:
            return []

    shell: Any = Shell.instance(
        user_module=module, config=Config(HistoryManager={"enabled": False})
    )
    shell.display_formatter.format = lambda *args, **kwargs: ({}, {})
    for name in _DO_NOTHING.split():
        shell.magics_manager.register_function(nothing, "line", name)
    for name in ("bash", "sh", "script", "cmd"):
        shell.magics_manager.register_function(nothing, "cell", name)
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    return shell


async def run_cell(source: str, seconds: float) -> dict[str, str] | None:
    """Give the cell's trouble, if it had any."""
    shell, error = _shell(), None
    try:
        with Allowance(seconds) as allowance:
            python = shell.transform_cell(source)
            result = await shell.run_cell_async(source, True, transformed_cell=python)
        error = result.error_before_exec or result.error_in_exec
    except BaseException as raised:
        error = raised
    shell.last_execution_result = None  # its traceback may hold all of the memory
    return _trouble(KeyboardInterrupt() if allowance.interrupts else error)


def run_file(name: str, source: str, seconds: float) -> dict[str, str] | None:
    """Run a program as if it were imported."""
    module.__name__, module.__file__ = "entry", str(Path.cwd() / name)
    sys.modules["entry"] = module
    remember_source(name, source)
    try:
        with Allowance(seconds):
            exec(compile(source, name, "exec"), vars(module))
    except BaseException as error:
        return _trouble(error)
    return None


def _trouble(error: BaseException | None) -> dict[str, str] | None:
    if error is None:
        return None
    if words := _PLAIN_WORDS.get(type(error)):
        return {"words": words, "message": ""}
    if isinstance(error, SyntaxError):
        kind = "IndentationError" if isinstance(error, IndentationError) else "SyntaxError"
        return {"words": f"raised {kind}", "message": f"{error.msg} (line {error.lineno})"}
    line = problem_from(error).line_number
    message = describe_error(error).partition(": ")[2] + (f" (line {line})" if line else "")
    return {"words": f"raised {type(error).__name__}", "message": message.strip()}
