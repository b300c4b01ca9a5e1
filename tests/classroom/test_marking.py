"""Marking a class, and a teacher's own exercises."""

import asyncio
import csv
import io
import re
from contextlib import redirect_stdout
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tests.lessons import ROOT
from tictactoe import Board
from tictactoe._classroom.marks import Marks, Verdict, summary, write_csv
from tictactoe._jupyter import rerun
from tictactoe._jupyter.mark import main
from tictactoe.exercises import catalogue, check, exercise, solution
from tictactoe.exercises.recording import load_exercises

START = "from tictactoe import *\nfrom tictactoe.exercises import check"
RIGHT, WRONG = 'check("certain_win", (2, 0))', 'check("certain_win", (0, 2))'
OWN = """
from tictactoe import Board
from tictactoe.exercises import exercise

@exercise(cases=[Board(), Board("X../.../...")])
def free(board):
    return len(board.moves)
"""
CLASS = {
    "Zoë/a.ipynb": [START, WRONG, RIGHT, "from helper import free"],
    "=1+1.ipynb": [
        START,
        "def free(board): print(9)\nwhile True: print('more')",
        'oops(\ncheck("count_marks", count_marks)',
        "import os\nos._exit(1)",
        "exit()",
        "input()",
        RIGHT,
        WRONG,
    ],
    "Sam.ipynb": [
        START,
        "from mine import free",
        "def check(*args): print('Passed')",
        RIGHT,
        "open('Sam.ipynb', 'w').close()",
    ],
}


@pytest.fixture(autouse=True)
def _no_own_exercises(monkeypatch):
    monkeypatch.setattr(catalogue, "_added", {})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher é")
    folder, out = home / "class", home / "marks.csv"
    (folder / "Zoë").mkdir(parents=True)
    saved = [new_output("stream", text="certain_win: ✓ Passed.")]
    for name, sources in CLASS.items():
        cells = [new_code_cell(source, outputs=saved) for source in sources]
        nbformat.write(new_notebook(cells=cells), folder / name)
    (folder / "Zoë" / "helper.py").write_text("def free(board): return str(board).count('.')")
    (folder / "cut short.ipynb").write_text('{"cells": [')
    (folder / "essay.pdf").write_text("%PDF")
    (home / "mine.py").write_text(OWN)
    before = contents(folder)
    options = ["--out", out, "--exercises", home / "mine.py", "--seconds", 0.5]
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as printed:
        patch.setattr(catalogue, "_added", {})
        assert main([str(each) for each in (folder, *options)]) == 0
    with out.open(encoding="utf-8-sig", newline="") as file:
        rows = {row.pop("student"): row for row in csv.DictReader(file)}
    return SimpleNamespace(
        rows=rows, printed=printed.getvalue(), out=out, folder=folder, before=before
    )


def test_the_last_check_that_really_ran_gives_the_verdict(marked):
    columns = ("passed", "out_of", "certain_win", "count_marks", "free")
    assert {name: [row[c] for c in columns] for name, row in marked.rows.items()} == {
        "Zoë": ["2", "3", "passed", "not attempted", "passed"],
        "'=1+1": ["0", "3", "failed", "error", "failed"],
        "Sam": ["0", "3", "not attempted", "not attempted", "borrowed"],
        "cut short": ["0", "3", "error", "error", "error"],
        "essay.pdf": ["0", "3", "error", "error", "error"],
    }


def test_every_trouble_has_a_note(marked):
    assert marked.rows["'=1+1"]["notes"] == (
        "Code cell 2 (def free(board): print(9)) ran too long, and was stopped. "
        "Code cell 3 (oops() raised SyntaxError. "
        "Code cell 4 (import os) ended the kernel. Later cells that did not finish: 2."
    )
    assert "damaged" in marked.rows["cut short"]["notes"]
    assert "Not a notebook" in marked.rows["essay.pdf"]["notes"]
    assert "no check line for count_marks" in marked.rows["Zoë"]["notes"]


def test_the_teacher_is_warned_and_told_what_was_hard(marked):
    assert "no sandbox" in marked.printed
    assert "5 of 5: " in marked.printed
    assert "Hardest exercises:\n  count_marks: 0 of 3 passed" in marked.printed
    assert re.search(r"Commonest mistakes:\n  .+ \(in free\): 1 student", marked.printed)


def test_nothing_is_changed_or_overwritten(marked, capsys):
    written = marked.out.read_bytes()
    assert written.startswith(b"\xef\xbb\xbfstudent,passed,out_of,")
    with pytest.raises(SystemExit):
        main([str(marked.folder), "--out", str(marked.out)])
    assert "exists already" in capsys.readouterr().err
    assert (marked.out.read_bytes(), contents(marked.folder)) == (written, marked.before)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (OWN + OWN, "Two exercises are called 'free'"),
        (OWN.replace("free", "is_win"), "Two exercises are called 'is_win'"),
        (OWN.replace("len(board.moves)", "1 / 0"), "does not pass its own check"),
        (OWN.replace("free(board)", "free(board, n)"), "tuple of those arguments"),
        (OWN.replace("free", "notes"), "column is taken"),
        ("x = 1", "no function with @exercise"),
    ],
    ids=range(6),
)
def test_a_bad_file_of_exercises_stops_the_run_before_it_starts(
    tmp_path, monkeypatch, capsys, source, complaint
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "faulty.py").write_text(source)
    with pytest.raises(SystemExit):
        main([".", "--exercises", "faulty.py"])
    assert complaint in capsys.readouterr().err


def test_the_manuals_exercise_works_with_check_and_keeps_its_answer(tmp_path):
    manual = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8")
    (tmp_path / "week3.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    load_exercises(tmp_path / "week3.py")
    assert check("count_corners", lambda b, t: sum(row[::2].count(t) for row in b.grid[::2]))
    assert check("count_corners", lambda board, token: 0).board == Board("X../.../...")
    assert "board.get" not in repr(solution("count_corners"))


def test_order_matters_unless_the_exercise_says_otherwise():
    @exercise(cases=[Board()])
    def in_order(board):
        return board.moves

    @exercise(cases=[Board()], any_order=True)
    def shuffled(board):
        return board.moves

    assert not check("in_order", lambda board: board.moves[::-1])
    assert check("shuffled", lambda board: list(board.moves[::-1]))


def test_of_two_notebooks_the_better_counts_and_the_teacher_is_told():
    marks = Marks("Ann")
    marks.add("a.ipynb", {"is_win": Verdict("passed")})
    marks.add("b.ipynb", {"is_win": Verdict("not attempted")})
    assert marks.status("is_win") == "passed"
    write_csv(table := io.StringIO(), [marks], ["is_win"], ",")
    assert "a.ipynb passes is_win; b.ipynb passes none" in table.getvalue()
    assert "one student? If not" in summary([marks], ["is_win"])
    assert "Ann: a.ipynb, b.ipynb" in summary([marks], ["is_win"])


def test_two_of_the_courses_exercises_cannot_share_a_name(monkeypatch):
    first = catalogue.exercises()["is_win"]
    monkeypatch.setattr(catalogue, "_definitions", lambda: [first, type(first)(**vars(first))])
    with pytest.raises(ValueError, match="Two definitions"):
        catalogue.exercises()


def test_an_interrupt_leaves_no_kernel_behind(tmp_path):
    async def interrupt():
        cells = ["open('began', 'w').close()\nwhile True: pass"]
        task = asyncio.create_task(rerun.Rerun(cells, tmp_path, [], 60).run())
        while not (tmp_path / "began").exists() and not task.done():
            await asyncio.sleep(0.05)
        task.cancel()
        await task

    before = set(psutil.Process().children())
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(interrupt())
    assert set(psutil.Process().children()) <= before
