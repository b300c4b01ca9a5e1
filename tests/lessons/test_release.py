"""What was written against a release, or stored by one, keeps working. Never edit the data."""

import ast
import csv
import importlib
import inspect
import json
import pickle
import re
import shutil
import sys
import textwrap
from contextlib import redirect_stdout
from fractions import Fraction
from io import StringIO
from operator import attrgetter

import pytest
from IPython.lib.pretty import pretty

from tests.games import Forbidden, Misere
from tests.lessons import ROOT, new_namespace, run_cell
from tictactoe import ONE, TWO, Board, ConnectFour, next_move, perfect_move
from tictactoe._hosts import copies
from tictactoe._teacher import mark
from tictactoe.analysis import play_game, record
from tictactoe.exercises import catalogue, check, hint, lessons, solution
from tictactoe.learning import Matchboxes, learn_by_self_play, standard
from tictactoe.lookahead import lookahead_player
from tictactoe.montecarlo import mcts_player
from tictactoe.plots import value_map
from tictactoe.widgets import board_editor, match, priority_explorer

FIRST, SECOND = (ROOT / f"tests/data/release-{commit}" for commit in ("cecc810", "9789877"))


def entries_of(file):
    """Each key and value of this file, in each release."""
    return [
        pytest.param(key, value, id=f"{release.name}-{key}")
        for release in (FIRST, SECOND)
        for key, value in json.loads((release / file).read_text(encoding="utf-8")).items()
    ]


ALWAYS_ANSWERED = json.loads((FIRST / "lessons.json").read_text(encoding="utf-8")).values()


def spelled(parameter):
    kind = {parameter.VAR_POSITIONAL: "*", parameter.KEYWORD_ONLY: "keyword "}
    default = "<function>" if inspect.isfunction(parameter.default) else repr(parameter.default)
    default = re.sub(" at 0x[0-9a-fA-F]+", "", default)
    ending = "" if parameter.default is parameter.empty else f"={default}"
    return kind.get(parameter.kind, "") + parameter.name + ending


@pytest.mark.parametrize(("path", "released"), entries_of("names.json"))
def test_a_released_name_imports_and_takes_the_same_arguments(path, released):
    module, name = path.split(":")
    thing = attrgetter(name)(importlib.import_module(module))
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


def test_the_results_of_guessing_and_learning_have_their_attributes():
    board = ConnectFour().drop(3)
    guess, sampled = lookahead_player(1).decide(board), mcts_player(20, seed=0).decide(board)
    assert set(guess.scores) == set(sampled.visits) == set(board.moves)
    assert all(each.reason and each.move in board.moves for each in (guess, sampled))
    result = match(lookahead_player(2), lambda board: board.moves[0], games=2)
    assert (result.won, result.drawn, result.lost, result.share) == (2, 0, 0, 1)
    assert result.interval == pytest.approx((0.342, 1), abs=0.001)
    machine = Matchboxes(seed=0)
    machine.train(3)
    assert (machine.games, standard(Board()) in machine.boxes) == (3, True)
    assert standard(Board().play(1, 1)) in learn_by_self_play(games=100).table


def definitions_in(source):
    kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
    kept = [each for each in ast.parse(source).body if isinstance(each, kinds)]
    return ast.unparse(ast.Module([*kept, ast.Pass()], []))


def run_saved(cells, whole, answering):
    # 9789877's outputs were saved with no exercise answered, and some depend on an answer.
    is_as_saved = True
    names = new_namespace()
    for cell in cells:
        if cell.get("slow") and not whole:
            run_cell(definitions_in(cell["source"]), names)
            continue
        with redirect_stdout(StringIO()) as printed:
            value = run_cell(cell["source"], names)
        if "shows" in cell and is_as_saved:
            assert printed.getvalue() + ("" if value is None else pretty(value)) == cell["shows"]
        if "answered" in cell:
            assert "Not attempted" in repr(value)
            if not answering:
                continue
            is_as_saved = cells in ALWAYS_ANSWERED
            report = run_cell(cell["answered"], names)
            assert report.passed, report
            assert str(hint(report.exercise.name)).startswith("Hint 1")
            assert str(solution(report.exercise.name))
        elif hasattr(value, "_repr_html_"):
            assert value._repr_html_()


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("name", "cells"), entries_of("lessons.json"))
def test_a_saved_lesson_runs_before_and_after_its_exercises_are_answered(name, cells, whole):
    """Short of whole, a slow cell only imports and defines, and only cecc810 is answered."""
    assert (ROOT / "notebooks" / name).is_file()
    run_saved(cells, whole, answering=cells in ALWAYS_ANSWERED)
    if whole and cells not in ALWAYS_ANSWERED:
        run_saved(cells, whole, answering=True)


def test_the_recipe_for_adding_an_exercise(tmp_path, monkeypatch, request):
    (tmp_path / "corners.py").write_bytes((FIRST / "recipe.txt").read_bytes())
    monkeypatch.setattr(lessons, "__path__", [*lessons.__path__, str(tmp_path)])
    catalogue._definitions.cache_clear()
    request.addfinalizer(catalogue._definitions.cache_clear)
    request.addfinalizer(lambda: sys.modules.pop(f"{lessons.__name__}.corners"))
    names = new_namespace()
    run_cell(textwrap.dedent(catalogue.exercises()["count_corners"].answer), names)
    assert check("count_corners", names["count_corners"]).passed
    assert not check("count_corners", lambda board, token: 0).passed
    assert "Not attempted" in repr(check("count_corners", lambda board, token: None))


def test_every_exercise_keeps_its_name():
    assert set((SECOND / "exercises.txt").read_text().split()) <= set(catalogue.exercises())


def test_pickled_boards_load_and_play_on():
    loaded = pickle.loads((SECOND / "boards.pickle").read_bytes())
    boards = [
        Board("XO./.X./..O"),
        Board(rows=4, cols=5, k=4),
        Board().play(1, 1).play(0, 0),
        Board("XX./OO./...").play(0, 2),
        ConnectFour(),
        ConnectFour().drop(3).drop(3),
        Forbidden(square=(0, 0)).play(1, 1),
        Misere("XX./OO./...").play(0, 2),
    ]
    assert loaded == {board: n for n, board in enumerate(boards)}
    facts = attrgetter("__class__", "grid", "k", "turn", "winner", "moves")
    for old, new in zip(loaded, boards, strict=True):
        assert facts(old) == facts(new)
        assert all(facts(old.play(*move)) == facts(new.play(*move)) for move in new.moves)


def test_a_teachers_exercises_give_the_same_marks_in_the_same_columns(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "_added", {})
    hand_in = shutil.copy(SECOND / "hand-in.json", tmp_path / "Zoë.ipynb")
    own = shutil.copy(SECOND / "week3.txt", tmp_path / "week3.py")
    arguments = [hand_in, "--out", tmp_path / "marks.csv", "--exercises", own]
    assert mark.main([str(each) for each in arguments]) == 0
    released, today = (
        list(csv.reader((folder / "marks.csv").read_text(encoding="utf-8-sig").splitlines()))
        for folder in (SECOND, tmp_path)
    )
    assert [row[: len(released[0])] for row in today] == released


def test_a_learners_folder_still_knows_which_lessons_it_started_from(tmp_path, capsys):
    versions = json.loads((SECOND / "versions.json").read_text())
    (tmp_path / ".course/versions").mkdir(parents=True)
    for name, version in versions.items():
        (tmp_path / ".course/versions" / name).write_text(version)
    released = shutil.copy(SECOND / "00-play.json", tmp_path / "released.json")
    theirs = tmp_path / "00-play.ipynb"
    theirs.write_text(work := '{"cells": [{"cell_type": "markdown", "source": "My notes"}]}')
    assert not copies.is_behind(theirs, released)
    copies.copy_lessons(tmp_path)
    assert theirs.read_text() == work
    assert (tmp_path / ".course/versions/00-play").read_text() == versions["00-play"]
    assert "kept your 00-play.ipynb" in capsys.readouterr().out
