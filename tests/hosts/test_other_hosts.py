"""Other people's set-ups: Pyodide, a matplotlibrc, and, when CI runs this on Colab's versions,
ipywidgets 7."""

import importlib
import inspect
import os
import pkgutil
import subprocess
from pathlib import Path

import matplotlib
import pytest
from IPython.core.formatters import DisplayFormatter

from tictactoe import Board, next_move, plots, widgets
from tictactoe.exercises import check
from tictactoe.plots.picture import Picture
from tictactoe.widgets.panel import WIDGET_VIEW

PACKAGE = Path(__file__).resolve().parents[2] / "tictactoe"
NODE = """
const [pyodide, folder, code, accidents] = process.argv.slice(1);
require(pyodide).loadPyodide().then(python => {
    python.FS.mkdir("/home/pyodide/tictactoe");
    python.FS.mount(python.FS.filesystems.NODEFS, {root: folder}, "/home/pyodide/tictactoe");
    python.FS.writeFile("accidents.py", require("fs").readFileSync(accidents));
    python.runPython(code);
}).catch(error => { console.error(error.message); process.exit(1); });
"""
UNDER_PYODIDE = """
import sys
sys.dont_write_bytecode = True
from tictactoe import Board, is_win, next_move, solve
from tictactoe.exercises import check

def endless(board, token):
    while True:
        pass

def rows_only(board, token):
    return any(all(square == token for square in row) for row in board.grid)

print(sys.platform, next_move(Board()), solve(Board()))
print(check("is_win", is_win).status)
wrong = check("is_win", rows_only)
print(wrong.status, wrong.board is not None, "<img" in wrong.html())
print(check("is_win", endless))

import accidents
print(accidents.stop_them_all())
"""


def test_the_engine_guard_and_checker_run_under_pyodide():
    if not os.environ.get("PYODIDE"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("set PYODIDE to the folder of npm's pyodide package")
    command = ["node", "-e", NODE, os.environ["PYODIDE"], PACKAGE, UNDER_PYODIDE]
    command.append(PACKAGE.parent / "tests/guard/accidents.py")
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    lines = result.stdout.splitlines()
    assert lines[:3] == ["emscripten (1, 1) 0", "passed", "failed True True"], result.stderr
    assert "too long" in result.stdout, result.stderr
    assert lines[-1] == "all stopped", result.stderr


def test_a_matplotlibrc_changes_no_figure_and_stays_in_force():
    def draw():
        tree = plots.game_tree(Board("XO./XO./OX."))
        return [tree._repr_html_(), plots.visits_chart({"a": 10, "b": 2000})._repr_html_()]

    plain = draw()
    theirs = {"font.family": "serif", "font.size": 30, "axes.grid": True, "text.usetex": True}
    with matplotlib.rc_context(theirs | {"lines.linewidth": 9, "savefig.bbox": "tight"}):
        assert draw() == plain
        assert matplotlib.rcParams["font.size"] == 30


def test_every_figure_is_drawn_in_the_default_style():
    modules = {module.name for module in pkgutil.iter_modules(plots.__path__)} - {"boards"}
    for module in modules:  # `boards` only has parts for the others
        functions = vars(importlib.import_module(f"tictactoe.plots.{module}"))
        for name, function in functions.items():
            own = inspect.isfunction(function) and function.__module__.endswith(f".{module}")
            if own and name[0] != "_" and function.__annotations__.get("return") is Picture:
                assert hasattr(function, "__wrapped__"), f"{name} needs @default_style"


def test_a_widget_displays_live_with_a_still_picture():
    for shown in (widgets.play(), check("is_win", lambda board, token: False)):
        data, _ = DisplayFormatter().format(shown)
        assert data[WIDGET_VIEW]["model_id"]
        assert "<img" in data["text/html"]


def test_the_controls_that_ipywidgets_7_names_differently_work():
    transport = widgets.stepper().transport
    transport._autoplay.click()
    assert transport._autoplay.description == "Pause"
    explorer = widgets.priority_explorer()
    explorer.shift(0, 1)
    assert explorer.player.rules[1] is next_move.rules[0]
