"""Marking a class: the verdicts, what counts, and what is kept when something goes wrong."""

import errno
import os
import re
import shutil
import signal

import pytest
from nbformat.v4 import new_code_cell, new_output

from tests.classes import START, mark, rows_of, save, save_lesson, words_of
from tictactoe._teacher import mark as command
from tictactoe._teacher.marking import assignment
from tictactoe._teacher.marking.results import Result, Verdict
from tictactoe.exercises import catalogue
from tictactoe.exercises.catalogue import exercises, of_lesson

RIGHT, WRONG = 'check("certain_win", (2, 0))', 'check("certain_win", (0, 2))'
SAVED_AS_PASSED = new_output("display_data", {"text/plain": "certain_win: ✓ Passed."})
CLASS = {
    "Zoë/a.ipynb": [
        START,
        RIGHT,
        WRONG,
        "from lib.helper import is_win",
        'check("is_win", is_win)',
    ],
    "=SUM.ipynb": [
        START,
        'oops(\ncheck("is_win", is_win)',
        "import pandas",
        new_code_cell(WRONG, outputs=[SAVED_AS_PASSED]),
        "text = '''\ncheck(\"minimax\", minimax)\n'''",
    ],
    "Sam/a.ipynb": [
        START,
        'check("is_win", is_win)',
        "def unused():\n    check('certain_win', (2, 0))",
        "open('a.ipynb', 'w').close()",
    ],
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher é") / "class"
    for name, cells in CLASS.items():
        save(folder / name, *cells)
    (folder / "Zoë/lib").mkdir()
    (folder / "Zoë/lib/helper.py").write_text(
        "def is_win(board, token):\n"
        "    return any(all(board.get(*s) == token for s in line) for line in board.lines)"
    )
    (folder / "Sam/tictactoe.py").write_text("raise SystemExit")
    (folder / "Cut Short.ipynb").write_text('{"cells": [')
    (folder / "Essay Writer.pdf").write_text("%PDF")
    before = contents(folder)
    done = mark(folder.parent, "--only", "certain_win", "is_win", "--feedback", "pages")
    done.is_untouched = contents(folder) == before
    return done


def test_the_best_check_that_really_ran_gives_the_verdict(marked):
    columns = ("passed", "out_of", "certain_win", "is_win")
    assert {name: [row[c] for c in columns] for name, row in marked.rows.items()} == {
        "Zoë": ["2", "2", "passed", "passed"],
        "'=SUM": ["0", "2", "failed", "error"],
        "Sam": ["0", "2", "not attempted", "borrowed"],
        "Cut Short": ["0", "2", "error", "error"],
        "Essay Writer": ["0", "2", "error", "error"],
    }


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("'=SUM", "Code cell 2 (oops() raised SyntaxError."),
        ("'=SUM", "It imports pandas, which the sandbox lacks"),
        ("'=SUM", "certain_win was saved as passed, but run from the top it is: failed."),
        ("Sam", "Its own tictactoe.py was not imported"),
        ("Sam", "certain_win: its check line never ran."),
        ("Cut Short", "damaged"),
        ("Essay Writer", "Not a notebook"),
    ],
)
def test_every_trouble_has_a_note(marked, student, note):
    assert note in marked.rows[student]["notes"]


def test_the_teacher_is_told_what_was_failed_and_by_whom(marked):
    assert "Marked 3 of 5 hand-ins." in marked.printed
    assert "certain_win: 1 of 3 passed; 1 failed, 1 not attempted" in marked.printed
    assert "Who is stuck where:\n  certain_win: Sam, =SUM" in marked.printed


def test_a_borrowed_answers_page_has_one_verdict(marked):
    page = words_of(marked.pages["Sam-feedback.html"])
    assert "borrowed, so it does not count" in page
    assert "Passed" not in page


def test_nothing_is_changed_or_overwritten(marked, capsys):
    written = (out := marked.home / "marks.csv").read_bytes()
    assert written.startswith(b"\xef\xbb\xbfstudent,passed,out_of,")
    with pytest.raises(SystemExit):
        command.main([str(marked.home / "class"), "--out", str(out)])
    assert "exists already" in capsys.readouterr().err
    assert out.read_bytes() == written
    assert marked.is_untouched


@pytest.mark.slow
def test_one_slip_costs_one_mark(tmp_path):
    wrong = exercises()["pick"].solution.replace("max(", "min(")
    assert wrong != exercises()["pick"].solution
    cells = [START, wrong, 'check("pick", pick)', "from tictactoe.search import score"]
    save(
        tmp_path / "class/Ann.ipynb",
        *cells,
        exercises()["minimax"].solution,
        'check("minimax", my_minimax)',
    )
    row = mark(tmp_path, "--only", "pick", "minimax").rows["Ann"]
    assert (row["pick"], row["minimax"]) == ("failed", "passed")
    assert "passes once pick is right" in row["notes"]


def test_two_of_the_courses_exercises_cannot_share_a_name(monkeypatch):
    first = exercises()["is_win"]
    monkeypatch.setattr(catalogue, "_definitions", lambda: [first, type(first)(**vars(first))])
    with pytest.raises(ValueError, match="Two definitions"):
        exercises()


@pytest.fixture
def pretend(monkeypatch):
    """Mark with no sandbox: every required exercise passes. `during` hears of each program."""

    def pretend(during=lambda name: None):
        async def rerun(launch, program, *_):
            during(str(program.file))
            names = re.findall(r'check\("(\w+)"', "".join(program.cells()))
            return Result({n: Verdict("passed") for n in names if not exercises()[n].optional})

        monkeypatch.setattr(assignment, "rerun", rerun)
        monkeypatch.setattr(command, "deno_launcher", lambda: None)

    pretend()
    return pretend


def required(number):
    return str(sum(not each.optional for each in of_lesson(number)))


def totals(done):
    return {name: (row["passed"], row["out_of"]) for name, row in done.rows.items()}


@pytest.mark.usefixtures("pretend")
def test_an_optional_exercise_is_shown_and_not_counted(tmp_path):
    save_lesson(tmp_path / "class/Ann.ipynb", "03")
    done = mark(tmp_path)
    (optional, *_) = [each.name for each in of_lesson("03") if each.optional]
    assert totals(done) == {"Ann": (required("03"), required("03"))}
    assert done.rows["Ann"][optional] == "not attempted"


@pytest.mark.usefixtures("pretend")
def test_a_wrong_lesson_changes_no_other_row_and_fills_in_nothing_until_asked(tmp_path):
    save_lesson(tmp_path / "class/Ann Lee_1_assignsubmission_file/a.ipynb", "03")
    save_lesson(tmp_path / "class/Bo Li_2_assignsubmission_file/a.ipynb", "01")
    (tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ann Lee,,10\nParticipant 2,Bo "
        "Li,,10"
    )
    done = mark(tmp_path, "--into", "sheet.csv", status=1)
    assert totals(done)["Ann Lee"] == (required("03"), required("03"))
    assert "Which should count?" in done.printed
    assert not (tmp_path / "marks-upload.csv").exists()
    done = mark(tmp_path, "--into", "sheet.csv", "--lesson", "3", "--overwrite")
    assert (
        "Ann Lee,10.00,10\nParticipant 2,Bo Li,,10" in (tmp_path / "marks-upload.csv").read_text()
    )
    assert "It is lesson 01, which was not asked for." in done.rows["Bo Li"]["notes"]


@pytest.mark.usefixtures("pretend")
def test_several_weeks_give_one_row_each_with_the_absent_too(tmp_path):
    save_lesson(tmp_path / "class/week1/ann lee.ipynb", "01")
    save_lesson(tmp_path / "class/week2/late/Untitled.ipynb", "03", student="Ann Lee")
    save_lesson(tmp_path / "class/week2/Stranger Sue.ipynb", "03")
    (tmp_path / "9B.csv").write_text("Ann Lee\nCy Oh\n")
    done = mark(tmp_path, "--class", "9B.csv", "--lesson", "01", "03")
    assert {name: (row["lesson_01"], row["lesson_03"]) for name, row in done.rows.items()} == {
        "Ann Lee": (required("01"), required("03")),
        "Cy Oh": ("0", "0"),
    }
    assert done.rows["Cy Oh"]["notes"] == "Nothing was handed in."
    assert "Given to nobody:\n  week2/Stranger Sue.ipynb" in done.printed


@pytest.mark.usefixtures("pretend")
def test_only_own_written_code_makes_two_hand_ins_alike(tmp_path):
    own = """def is_win(board, token):
    every_single_line = [[board.get(i, j) for i, j in line] for line in board.lines]
    three_of_mine = [token, token, token]
    return three_of_mine in every_single_line"""
    answers = {"Ann": own, "Bo": own.replace(" = ", "=") + "\n", "Cy": None, "Di": None}
    for name, answer in answers.items():
        save_lesson(tmp_path / f"class/{name}.ipynb", "03", student=name, is_win=answer)
    save(tmp_path / "class/Ed.ipynb", "mine = 1")
    shutil.copy(tmp_path / "class/Ed.ipynb", tmp_path / "class/Flo.ipynb")
    done = mark(tmp_path, "--feedback", "pages")
    notes = {name: row["notes"] for name, row in done.rows.items()}
    assert "own-written code with Bo" in notes["Ann"]
    assert "byte for byte, as one of Ed" in notes["Flo"]
    assert "own-written" not in notes["Cy"] + notes["Di"]
    assert "Bo" not in words_of(done.pages["Ann-feedback.html"])


@pytest.fixture
def two(tmp_path):
    for name in ("Ann", "Bo"):
        save(tmp_path / f"class/{name}.ipynb", 'check("is_win", is_win)')
    return tmp_path


def passes_in(home):
    return [(row["passed"], row["is_win"]) for row in rows_of(home / "marks.csv").values()]


PASSED, BLANK = ("1", "passed"), ("", "")


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_stopped_run_keeps_the_old_file_and_goes_on_from_where_it_was(pretend, two):
    (two / "marks.csv").write_text("student\nold")

    def interrupt(name):
        if name == "Bo.ipynb":
            signal.raise_signal(signal.SIGINT)
            signal.raise_signal(signal.SIGINT)  # the first only asks asyncio to cancel

    pretend(interrupt)
    assert list(mark(two, "--jobs", 1, "--overwrite", status=130).rows) == ["old"]
    pretend((ran := []).append)
    mark(two, "--overwrite")
    assert (ran, passes_in(two)) == (["Bo.ipynb"], [PASSED, PASSED])
    assert sorted(path.name for path in two.iterdir()) == ["class", "marks.csv"]


def test_a_name_that_is_taken_meanwhile_loses_neither_that_file_nor_the_marks(pretend, two):
    pretend(lambda name: (two / "marks.csv").write_text("student\ntheirs"))
    assert list(mark(two, status=1).rows) == ["theirs"]
    pretend(disk_full)
    mark(two, "--overwrite")
    assert passes_in(two) == [PASSED, PASSED]


@pytest.mark.usefixtures("pretend")
def test_a_full_disk_leaves_the_old_file(two, monkeypatch):
    (two / "marks.csv").write_text("student\nold")
    monkeypatch.setattr(os, "fsync", disk_full)
    done = mark(two, "--overwrite", status=1)
    assert list(done.rows) == ["old"]
    assert "No space" in done.printed


@pytest.mark.parametrize(("failures", "status", "row"), [(1, 0, PASSED), (2, 1, BLANK)])
def test_a_fault_of_the_computer_is_retried_and_is_no_verdict(pretend, two, failures, status, row):
    turns = iter([disk_full] * failures + [list])
    pretend(lambda name: name == "Bo.ipynb" and next(turns)())
    done = mark(two, status=status)
    assert passes_in(two) == [PASSED, row]
    assert ("No space" in done.rows["Bo"]["notes"]) == (row == BLANK)
