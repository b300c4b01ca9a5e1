"""Printed tests: a different one for each student, and questions on their own code."""

import re
from contextlib import chdir

import pytest
from bs4 import BeautifulSoup

from tests.classes import START, save
from tictactoe import Board
from tictactoe._teacher.papers.__main__ import main
from tictactoe._teacher.papers.layout import FILES

COUNTING = """def tally(board, token):  # <script>
    total = 100
    for i, j in board.squares:
        total = total + (board.get(i, j) == token) * 2
    return (total - 100) // 2
check("count_marks", tally)"""


def printed(home, *options, out="out"):
    with chdir(home):
        assert main(["9B.csv", "--out", out, *options]) == 0
    return [BeautifulSoup((home / out / name).read_bytes(), "html.parser") for name in FILES]


def rows_of(key):
    return [[cell.get_text() for cell in row.select("td")] for row in key.select("tbody tr")]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "9B.csv").write_text("Name\nAnn Lee\n<b>Bo</b>\nCy Oh\n")
    return tmp_path


def test_each_student_has_other_questions_of_the_same_kinds_and_a_row_in_the_key(home):
    papers, key, worked = printed(home, "--lesson", "6", "07", "--seed", "5")
    rows = rows_of(key)
    assert [row[0] for row in rows] == ["Ann Lee", "<b>Bo</b>", "Cy Oh"]
    assert all(len(set(column)) == 3 for column in zip(*rows, strict=True))
    for row, paper, answers in zip(rows, papers("article"), worked("article"), strict=True):
        assert paper.header.get_text() == answers.header.get_text() == f"{row[0]}Paper {row[1]}"
        titles = [heading.contents[0][3:] for heading in paper("h2")]
        assert titles == ["Back the values up"] * 2 + ["Cut the branches"] * 2
        assert answers.section.get_text().endswith(f": {row[2].rpartition('=')[2]}.")
        assert "picks the" not in paper.get_text()


def test_a_seed_gives_a_student_the_same_paper_whoever_else_is_in_the_class(home):
    first = printed(home, "--seed", "5")
    assert first == printed(home, "--seed", "5", out="again")
    assert rows_of(first[1])[0] != rows_of(printed(home, out="another")[1])[0]
    (home / "9B.csv").write_text("Di Wu\nCy Oh")
    assert rows_of(first[1])[2] == rows_of(printed(home, "--seed", "5", out="later")[1])[1]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [("--lesson 01", "no drill for 01"), ("--lesson 99", "No lesson is called"), ("", "exists")],
)
def test_bad_input_is_refused(home, capsys, options, complaint):
    (home / "out").mkdir()
    (home / "out/key.html").write_text("mine")
    with pytest.raises(SystemExit):
        printed(home, *options.split())
    assert complaint in capsys.readouterr().err
    assert [path.read_text() for path in (home / "out").iterdir()] == ["mine"]


@pytest.mark.slow
def test_questions_on_a_students_code_have_the_answers_of_a_real_run(home, capsys):
    save(home / "in/Ann Lee.ipynb", START, COUNTING)
    save(home / "in/Cy Oh.ipynb", START, 'check("is_win", is_win)', "oops(")
    papers, key, _ = printed(home, "--lesson", "01", "02", "--hand-ins", "in")
    anns, bos, cys = rows_of(key)
    assert bos[-2:] == cys[-2:] == ["not asked"] * 2
    assert re.search(r"Too little code.*Bo.*Cy Oh", capsys.readouterr().out)
    assert not papers("script")
    for section, answer in zip(papers.article("section")[-2:], anns[-2:], strict=True):
        token, time = re.search(
            r"board, (ONE|TWO)\).*`?total`? .* line 4 .* the (\w+) time", section.get_text()
        ).groups()
        mine = (
            re.search(rf"{'X' if token == 'ONE' else 'O'} at ([\d(), ]+)|$", section.img["alt"])[1]
            or ""
        )
        seen = Board().squares[: ["first", "second", "third", "fourth"].index(time) + 1]
        assert int(answer) == 100 + 2 * sum(str(square) in mine for square in seen)
