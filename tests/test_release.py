"""What was written against release cecc810 keeps working. Its data is never edited."""

import importlib
import inspect
import json
import sys
import textwrap
from contextlib import redirect_stdout
from fractions import Fraction
from io import StringIO
from operator import attrgetter
from pathlib import Path

import pytest
from IPython.lib.pretty import pretty

from tests.lessons import ROOT, new_namespace, run_cell
from tictactoe import ONE, TWO, Board, next_move, perfect_move
from tictactoe.analysis import play_game, record
from tictactoe.exercises import catalogue, check, hint, lessons, solution
from tictactoe.plots import value_map
from tictactoe.widgets import board_editor, priority_explorer

RELEASE = Path(__file__).parent / "data/release-cecc810"
NAMES = json.loads((RELEASE / "names.json").read_text(encoding="utf-8"))
LESSONS = json.loads((RELEASE / "lessons.json").read_text(encoding="utf-8"))


def spelled(parameter):
    kind = {parameter.VAR_POSITIONAL: "*", parameter.KEYWORD_ONLY: "keyword "}
    default = "<function>" if inspect.isfunction(parameter.default) else repr(parameter.default)
    ending = "" if parameter.default is parameter.empty else f"={default}"
    return kind.get(parameter.kind, "") + parameter.name + ending


@pytest.mark.parametrize("path", NAMES)
def test_a_released_name_imports_and_takes_the_same_arguments(path):
    module, name = path.split(":")
    thing, released = attrgetter(name)(importlib.import_module(module)), NAMES[path]
    if released is not None:
        today = [spelled(parameter) for parameter in inspect.signature(thing).parameters.values()]
        in_order = [each for each in released if not each.startswith("keyword ")]
        assert today[: len(in_order)] == in_order
        assert set(released) <= set(today)
        assert all("=" in added for added in set(today) - set(released))


def test_released_results_have_their_attributes():
    board = Board("XX./.O./...")
    assert (board.rows, board.cols, board.k, board.grid[0]) == (3, 3, 3, (1, 1, 0))
    assert (board.turn, board.winner, board.winning_line, board.is_over) == (TWO, None, None, False)
    sizes = [len(each) for each in (board.squares, board.empty_squares, board.moves, board.lines)]
    assert sizes == [9, 6, 6, 8]
    decision = next_move.decide(board)
    assert (decision.move, decision.rule.name, len(decision.passed)) == ((0, 2), "Block", 1)
    assert (len(decision.squares), decision.reason[:5]) == (3, "Block")
    verdict = perfect_move.decide(board)
    assert (verdict.move, verdict.values[0, 2], verdict.proven) == ((0, 2), 0, True)
    as_x = record(next_move).as_x
    assert (as_x.won, as_x.drawn, as_x.lost, as_x.shortest_loss.winner) == (82, 11, 1, TWO)
    assert as_x.chance_of_losing == Fraction(1, 384) < as_x.chance_of_winning
    assert play_game(next_move, next_move).boards[1].get(1, 1) == ONE
    assert board_editor(board).board == board
    assert priority_explorer(next_move, board).player(board) == (0, 2)
    assert "O to move" in value_map(board).alt
    report = check("is_win", lambda board, token: False)
    assert (report.passed, report.step().board) == (False, report.board)


@pytest.mark.parametrize("name", LESSONS)
def test_a_saved_lesson_runs_before_and_after_its_exercises_are_answered(name):
    assert (ROOT / "notebooks" / name).is_file()
    names = new_namespace()
    for cell in LESSONS[name]:
        with redirect_stdout(StringIO()) as printed:
            value = run_cell(cell["source"], names)
        if "shows" in cell:
            assert printed.getvalue() + ("" if value is None else pretty(value)) == cell["shows"]
        if "answered" in cell:
            assert "Not attempted" in repr(value)
            report = run_cell(cell["answered"], names)
            assert report.passed, report
            assert str(hint(report.exercise.name)).startswith("Hint 1")
            assert str(solution(report.exercise.name))
        elif hasattr(value, "_repr_html_"):
            assert value._repr_html_()


def test_the_recipe_for_adding_an_exercise(tmp_path, monkeypatch, request):
    (tmp_path / "corners.py").write_bytes((RELEASE / "recipe.txt").read_bytes())
    monkeypatch.setattr(lessons, "__path__", [*lessons.__path__, str(tmp_path)])
    catalogue._definitions.cache_clear()
    request.addfinalizer(catalogue._definitions.cache_clear)
    request.addfinalizer(lambda: sys.modules.pop(f"{lessons.__name__}.corners"))
    names = new_namespace()
    run_cell(textwrap.dedent(catalogue.exercises()["count_corners"].answer), names)
    assert check("count_corners", names["count_corners"]).passed
    assert not check("count_corners", lambda board, token: 0).passed
    assert "Not attempted" in repr(check("count_corners", lambda board, token: None))
