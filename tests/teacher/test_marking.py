"""Marking a class, and a teacher's own exercises."""

import asyncio
import csv
import errno
import io
import os
import re
import signal
from contextlib import redirect_stdout
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tests.lessons import ROOT
from tictactoe import Board
from tictactoe._teacher import mark, rerun
from tictactoe._teacher.mark import main
from tictactoe._teacher.marks import Marks, Verdict, summary, write_csv
from tictactoe._teacher.recording import load_exercises
from tictactoe.exercises import catalogue, check, exercise, solution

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


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}


def save(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)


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
    return SimpleNamespace(
        rows=rows_of(out), printed=printed.getvalue(), out=out, folder=folder, before=before
    )


def test_the_last_check_that_really_ran_gives_the_verdict(marked):
    columns = ("passed", "out_of", "certain_win", "count_marks", "free")
    assert {name: [row[c] for c in columns] for name, row in marked.rows.items()} == {
        "Zoë": ["2", "3", "passed", "not attempted", "passed"],
        "'=1+1": ["0", "3", "failed", "error", "failed"],
        "Sam": ["0", "3", "not attempted", "not attempted", "borrowed"],
        "cut short": ["0", "3", "error", "error", "error"],
        "essay": ["0", "3", "error", "error", "error"],
    }


def test_every_trouble_has_a_note(marked):
    assert marked.rows["'=1+1"]["notes"] == (
        "Code cell 2 (def free(board): print(9)) ran too long, and was stopped. "
        "Code cell 3 (oops() raised SyntaxError. "
        "Code cell 4 (import os) ended the kernel. Later cells that did not finish: 2."
    )
    assert "damaged" in marked.rows["cut short"]["notes"]
    assert "Not a notebook" in marked.rows["essay"]["notes"]
    assert "no check line for count_marks" in marked.rows["Zoë"]["notes"]


def test_the_teacher_is_warned_and_told_what_was_hard(marked):
    assert "no sandbox" in marked.printed
    assert "5 of 5: " in marked.printed
    assert "Hardest exercises:\n  count_marks: 0 of 3 passed" in marked.printed
    assert re.search(r"Commonest mistakes:\n  .+ \(in free\): 1 student: =1\+1", marked.printed)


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
    assert check("free_in_top_row", lambda board: board.grid[0].count(0))  # wrong once it is over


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


def test_a_right_answer_passes_whatever_else_its_notebook_does(tmp_path):
    names = ["free", "misnamed", "reused", "broken", "copied"]
    (tmp_path / "mine.py").write_text("".join(OWN.replace("free", name) for name in names))
    (folder := tmp_path / "class").mkdir()
    (folder / "ngdi_47_501_helpers-1.py").write_text("def free(b): return str(b).count('.')")
    ran, died = tmp_path / "ran", tmp_path / "died"
    save(
        folder / "ngdi_47_502_work.ipynb",
        f"{START}\nimport os, sys\nassert sys.stdout is not sys.stderr",
        f"if not os.path.exists({str(died)!r}):\n    os.mkdir({str(died)!r})\n    os._exit(9)",
        f'pip install --help > "{ran}"',
        f'!pip install \\\n    --help > "{ran}"\nfrom helpers import free',
        f'%%bash\npip install --help > "{ran}"',
        f'%%capture\nif True:\n    said = !pip -q install --help > "{ran}"\n{RIGHT}',
        'check("certain_win", ...)',
        "import shutil\nshutil.rmtree('.', ignore_errors=True)",
        "def reused(board): return 9",
        "reused = reused(Board())",
        "def broken(board)\n    return 9",
        "def copied(board): return len(board.moves)",
        "def copied(board): pass",
    )
    out = tmp_path / "marks.csv"
    assert main([str(folder), "--out", str(out), "--exercises", str(tmp_path / "mine.py")]) == 0
    assert not ran.exists()
    assert died.exists()
    row = rows_of(out)["ngdi"]
    assert list(row.items())[-1] == ("id", "47")
    verdicts = ["passed", "passed", "not attempted", "error", "error", "not attempted"]
    assert [row[name] for name in ("certain_win", *names)] == verdicts
    assert row["notes"] == (
        "Not a notebook, so not marked: helpers-1.py. "
        "Code cell 11 (def broken(board)) raised SyntaxError. "
        "misnamed: no function has that name. "
        "reused: code cell 10 leaves that name without a function. "
        "broken: code cell 11 raised SyntaxError. "
        "copied: code cells 12, 13 each define copied, and the one checked is the starter."
    )


@pytest.fixture
def mark_two(tmp_path, monkeypatch):
    """Mark Ann and Bo with no kernel. Both pass, and `during` is called in Bo's turn."""

    def mark_two(during, *options):
        class Passes:
            def __init__(self, cells, *_):
                self.cells, self.notes = cells, []
                self.verdicts = {"is_win": Verdict("passed")}

            async def run(self):
                if self.cells == ["Bo"]:
                    during()
                    await asyncio.sleep(0)

        monkeypatch.setattr(mark, "Rerun", Passes)
        return main(["class", "--jobs", "1", *options])

    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    for name in ("Ann", "Bo"):
        save(tmp_path / "class" / f"{name}.ipynb", name)
    return mark_two


def passes_in(path):
    return [(row["passed"], row["is_win"]) for row in rows_of(path).values()]


PASSED, BLANK = ("1", "passed"), ("", "")


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_an_interrupt_keeps_the_finished_rows_and_the_old_file(mark_two, tmp_path, capsys):
    (tmp_path / "marks.csv").write_text("old")
    assert mark_two(lambda: signal.raise_signal(signal.SIGINT), "--overwrite") == 130
    assert (tmp_path / "marks.csv").read_text() == "old"
    (partial,) = tmp_path.glob("marks-partial-*.csv")
    assert passes_in(partial) == [PASSED, BLANK]
    assert partial.name in capsys.readouterr().out


def test_a_name_that_is_taken_meanwhile_loses_neither_file(mark_two, tmp_path):
    assert mark_two(lambda: (tmp_path / "marks.csv").write_text("theirs")) == 1
    assert (tmp_path / "marks.csv").read_text() == "theirs"
    assert [passes_in(path) for path in tmp_path.glob("marks-spare-*.csv")] == [[PASSED, PASSED]]


def test_a_full_disk_leaves_the_old_file_and_shows_the_marks(
    mark_two, tmp_path, monkeypatch, capsys
):
    (tmp_path / "marks.csv").write_text("old")
    assert mark_two(lambda: monkeypatch.setattr(os, "fsync", disk_full), "--overwrite") == 1
    assert (tmp_path / "marks.csv").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class", "marks.csv"]
    assert "Bo,1,1,passed" in capsys.readouterr().out


@pytest.mark.parametrize(("failures", "status", "row"), [(1, 0, PASSED), (2, 1, BLANK)])
def test_a_fault_of_the_computer_is_retried_and_is_no_verdict(
    mark_two, tmp_path, failures, status, row
):
    turns = iter([disk_full] * failures + [list])
    assert mark_two(lambda: next(turns)()) == status
    assert passes_in(tmp_path / "marks.csv") == [PASSED, row]
    assert ("No space" in rows_of(tmp_path / "marks.csv")["Bo"]["notes"]) == (row == BLANK)


def test_a_full_disk_in_a_cell_is_not_that_cells_error(tmp_path):
    cells = [f"raise OSError({errno.ENOSPC}, 'No space')"]
    with pytest.RaisesGroup(pytest.RaisesExc(OSError, match="No space")):
        asyncio.run(rerun.Rerun(cells, tmp_path, rerun.Settings(60)).run())


@pytest.mark.parametrize(("most", "jobs"), [(175, 4), (10_000, 8)])
def test_the_limit_on_open_files_is_raised_or_else_kept_to(monkeypatch, most, jobs):
    resource, limits = pytest.importorskip("resource"), [64, most]

    def set_limit(_, wanted):
        if wanted[0] > most:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    assert mark._jobs_that_fit(8) == jobs
    assert limits == [jobs * mark.FILES_A_JOB, most]


def test_an_interrupt_leaves_no_kernel_behind(tmp_path):
    async def interrupt():
        cells = ["open('began', 'w').close()\nwhile True: pass"]
        task = asyncio.create_task(rerun.Rerun(cells, tmp_path, rerun.Settings(60)).run())
        while not (tmp_path / "began").exists() and not task.done():
            await asyncio.sleep(0.05)
        task.cancel()
        await task

    before = set(psutil.Process().children())
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(interrupt())
    assert set(psutil.Process().children()) <= before
