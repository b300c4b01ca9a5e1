"""What users stored with a release opens whole. Never edit the data."""

import csv
import gzip
import json
import pickle
import shutil
from operator import attrgetter

import pytest

from tests.classes import mark
from tests.games import Forbidden, Misere
from tests.lessons import ROOT
from tictactoe import Board, ConnectFour
from tictactoe._hosts import copies

FIRST, SECOND, THIRD = (
    ROOT / f"tests/data/release-{commit}" for commit in ("cecc810", "9789877", "ae66c8e")
)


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


def hand_in(release, path):
    path.parent.mkdir(parents=True)
    path.write_bytes(gzip.decompress((release / "01-the-board.json.gz").read_bytes()))


def table(folder):
    return list(csv.reader((folder / "marks.csv").read_text("utf-8-sig").splitlines()))


@pytest.mark.slow
def test_a_teachers_exercises_give_the_same_marks_in_the_same_columns(tmp_path):
    (tmp_path / "class").mkdir()
    shutil.copy(SECOND / "hand-in.json", tmp_path / "class/Zoë.ipynb")
    shutil.copy(SECOND / "week3.txt", tmp_path / "week3.py")
    released = table(SECOND)
    mark(tmp_path, "--exercises", "week3.py", "--only", *released[0][3:-1])
    assert [row[: len(released[0])] for row in table(tmp_path)] == released


@pytest.mark.slow
def test_saved_lessons_are_marked_as_they_were(tmp_path):
    hand_in(THIRD, tmp_path / "class/Zoë Ng_11_assignsubmission_file/01-the-board.ipynb")
    hand_in(FIRST, tmp_path / "class/Zz_12_assignsubmission_file/01-the-board.ipynb")
    released = table(THIRD)
    oldest = mark(tmp_path, "--only", *released[0][3:-2]).rows["Zz"]
    assert table(tmp_path)[:2] == released
    assert "Code cell" not in oldest["notes"]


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


def test_a_learners_folder_still_knows_which_lessons_were_removed(tmp_path, capsys):
    for name, text in json.loads((THIRD / "course-folder.json").read_text()).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    hand_in(THIRD, tmp_path / "saved/01-the-board.ipynb")
    work = (
        theirs := (tmp_path / "saved/01-the-board.ipynb").rename(tmp_path / "01-the-board.ipynb")
    ).read_bytes()
    copies.copy_lessons(tmp_path)
    assert theirs.read_bytes() == work
    assert "left out 00-play.ipynb, which you removed" in capsys.readouterr().out
