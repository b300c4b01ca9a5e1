"""Inside a kernel that marks a hand-in: write down each check as it runs."""

import json
import os
import re
import runpy
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from IPython.core.getipython import get_ipython

from .. import exercises as public
from . import catalogue
from .report import Report

# A line that gives the shell an install, once IPython has turned its own syntax into Python.
_INSTALL = re.compile(
    r"get_ipython\(\)\.(system|getoutput|run_line_magic|run_cell_magic\('(\w*sh|script|cmd)')"
    r".*(pip[\d.]*|conda|mamba)\b.*\b(un)?install\b.*"
)


def load_exercises(file: Path) -> None:
    """A teacher's file. A student who was given it can import it too."""
    module = sys.modules.setdefault(file.stem, ModuleType(file.stem))
    sys.path.append(str(file.parent))
    defined = runpy.run_path(str(file), run_name="teachers_exercises")
    if not hasattr(module, "__file__"):
        vars(module).update(defined)


def start(log: str, own_files: list[str]) -> None:
    """Each line of the log is written at once, so that it outlasts a crash."""
    real_check = public.check

    def write(**fields: object) -> None:
        with Path(log).open("a", encoding="utf-8") as file:
            print(json.dumps(fields), file=file)

    def check(name: str, function: Any) -> Report:
        catalogue.look_up(name, catalogue.exercises())
        write(name=name, status="running")
        try:
            report = real_check(name, function)
        except BaseException:
            write(name=name, status="stopped")
            raise
        status = "borrowed" if report.passed and report.borrowed else report.status
        write(name=name, status=status, mistake=report.mistake.name if report.mistake else "")
        return report

    for file in own_files:
        load_exercises(Path(file))
    public.check, public._finds_lines = check, False
    shell: Any = get_ipython()
    # Nobody will see the outputs, and drawing them is much of a lesson's time.
    shell.display_formatter.format = lambda *args, **kwargs: ({}, {})
    for stream in ("stdout", "stderr"):  # two objects, as IPython wraps the `write` of each
        setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    shell.input_transformers_post.append(lambda lines: [_INSTALL.sub("[]", each) for each in lines])
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)  # IPython's own would end the kernel


def check_by_name(name: str) -> None:
    """Apply a teacher's exercise to the student's function of the same name."""
    shell: Any = get_ipython()
    if callable(shell.user_ns.get(name)):
        public.check(name, shell.user_ns[name])
