"""Inside a kernel that marks a hand-in: write down each check as it runs."""

import json
import linecache
import os
import re
import runpy
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from IPython.core.getipython import get_ipython

from .. import exercises as public
from .._functions.origins import is_learners
from .._functions.reach import reachable
from .._functions.sources import text_of
from .._hand_ins.flags import flag_of
from .._progress import Status
from ..analysis.contestant import Entrant, NoPlayer
from ..analysis.matches import play_match
from ..analysis.records import Results
from ..exercises import catalogue
from ..exercises.reports.report import Report

CLIMB, CLIMB_GAMES = "the climb", 40  # its name in the log; games against each rung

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


def _write(log: str, **fields: object) -> None:
    """At once, so that it outlasts a crash."""
    with Path(log).open("a", encoding="utf-8") as file:
        print(json.dumps(fields), file=file)


def _codes_in(answer: object) -> list[CodeType]:
    return [f.__code__ for f in reachable(answer) if isinstance(f, FunctionType) and is_learners(f)]


def _cells_of(answer: object, *more: CodeType) -> list[str]:
    """The student's cells and files that an answer runs."""
    return list(dict.fromkeys(filter(None, map(text_of, _codes_in(answer) or more))))


def start(log: str, own_files: list[str], for_feedback: bool, will_climb: bool) -> None:
    real_check, write = public.check, partial(_write, log)

    def check(name: str, answer: Any) -> Report:
        catalogue.look_up(name, catalogue.exercises())
        write(name=name, status="running")
        try:
            report = real_check(name, answer)
        except BaseException:
            write(name=name, status="stopped")
            raise
        status = "borrowed" if report.passed and report.borrowed else report.status
        page: dict[str, object] = {}
        if for_feedback and status not in ("passed", "not attempted"):
            caller = sys._getframe(1)
            code = _cells_of(answer, *[caller.f_code] if is_learners(caller) else [])
            slip = (report.fault.line, report.fault.text.strip()) if report.fault else ()
            page = {"html": report.html(), "code": code, "slip": slip}
        write(
            name=name, status=status, mistake=report.mistake.name if report.mistake else "", **page
        )
        return report

    for file in own_files:
        load_exercises(Path(file))
    models = _codes_in([catalogue.exercises()[name].originals for name in catalogue.added()])
    for file in {*own_files, *(code.co_filename for code in models)}:
        linecache.cache[file] = (0, None, [], file)  # so that no report can quote a model answer
    public.check, public._finds_lines = check, for_feedback
    if will_climb:  # the notebook's own climbs are all drawn, without a move
        _play_matches_by(lambda _, rung, games, status: Results(0, games, 0, opponent=rung.name))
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


def _play_matches_by(match: Callable[..., Results]) -> None:
    """In every climb from now on. Nobody will see its chart, so that is left blank."""
    from ..plots.picture import Picture  # late, as these are slow to import
    from ..widgets import ladder

    vars(ladder).update(play_match=match, climb_chart=lambda *_: Picture("", "", 20))


def climb(log: str, seed: int) -> None:
    """The lesson's own climb, so that it can be repeated in the notebook."""
    from ..plots.ladder import climb_chart, lost_game
    from ..widgets import ladder

    def match(player: Entrant, rung: Entrant, games: int, _: Status) -> Results:
        running = partial(_write, log, name=CLIMB, status="running", rung=rung.name)
        running()
        return play_match(player, rung, games, lambda text: running(game=text))

    shell: Any = get_ipython()
    if not callable(player := shell.user_ns.get("my_player")):
        return
    flag, note = flag_of(player)
    write = partial(_write, log, name=CLIMB, status=flag, code=_cells_of(player))
    if flag == "untouched":
        return write(note=note, rungs=0)
    _play_matches_by(match)
    try:
        result = ladder.climb(player, CLIMB_GAMES, seed)
    except NoPlayer as error:
        return write(note=f"{note} {error}".strip(), rungs=0)
    html = climb_chart("my_player", result.rungs)._repr_html_() + lost_game(result.rungs)
    note, shares = f"{note} {result.trouble}".strip(), [rung.share for rung in result.rungs]
    write(note=note, rungs=result.cleared, shares=shares, html=html)
