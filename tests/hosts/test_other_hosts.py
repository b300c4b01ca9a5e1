"""Other people's set-ups: a matplotlibrc and, on Colab's versions in CI, ipywidgets 7."""

import importlib
import inspect
import pkgutil

import matplotlib
from IPython.core.formatters import DisplayFormatter

from tictactoe import Board, next_move, plots, widgets
from tictactoe.exercises import check
from tictactoe.plots import networks
from tictactoe.plots.picture import Picture, default_style
from tictactoe.widgets.panel import WIDGET_VIEW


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
                draws = (
                    vars(networks)["_chart_of_training"] if name == "alphazero_chart" else function
                )
                assert draws.__code__ is default_style(print).__code__, f"{name} needs it"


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
