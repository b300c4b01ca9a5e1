"""What a site or handouts take from a teacher's folder."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.lessons import LESSONS, lesson, with_model_answer
from tictactoe._lesson_files import course, notebooks
from tictactoe._teacher.publishing import lessons_to_publish
from tictactoe.exercises.reports.report import VERDICT_TYPE

LESSON = lesson("03")
SECRET = "SECRET"


def published(folder, **options):
    return {
        path.name: nbformat.writes(each)
        for path, each in lessons_to_publish(folder, **options).items()
    }


def shown():
    return [new_output("display_data", {"text/plain": SECRET})]


def cell_with(notebook, text):
    return next(cell for cell in notebook.cells if cell.cell_type == "code" and text in cell.source)


def solve(notebook):
    cell = cell_with(notebook, 'check("is_win"')
    cell.source = f"# {SECRET}\n{with_model_answer(cell)}"


def solve_and_lose_ids_and_stamp(notebook):
    solve(notebook)
    notebook.metadata.pop("tictactoe")
    for n, cell in enumerate(notebook.cells):
        cell.id = f"other-{n}"


def solve_and_take_the_check_out(notebook):
    cell = cell_with(notebook, 'check("is_win"')
    cell.source = with_model_answer(cell).replace("check(", f"# {SECRET} check(")


def leave_a_report(notebook):
    (output,) = cell_with(notebook, 'check("is_win"').outputs
    output.data |= {"text/html": SECRET, VERDICT_TYPE: {"exercise": "is_win", "status": "failed"}}


def leave_a_report_with_no_data(notebook):
    cell_with(notebook, 'check("is_win"').outputs = shown()


def leave_a_later_output(notebook):
    cell_with(notebook, "passed_so_far(").outputs = shown()


def adding(source):
    return lambda notebook: notebook.cells.append(new_code_cell(source, outputs=shown()))


@pytest.mark.parametrize(
    "spoil",
    [
        solve,
        solve_and_lose_ids_and_stamp,
        solve_and_take_the_check_out,
        leave_a_report,
        leave_a_report_with_no_data,
        leave_a_later_output,
        adding(f"def my_is_win(board, token):\n    return '{SECRET}'"),
        adding(f"def draft(board, token):\n    return '{SECRET}'\nprint(check('is_win', draft))"),
        adding("solution('is_win')"),
        adding(f"@exercise\ndef corners(board):\n    return '{SECRET}'"),
    ],
)
def test_a_lesson_keeps_its_teachers_prose_and_shows_no_answer(spoil, tmp_path):
    notebook = nbformat.read(LESSON, 4)
    notebook.cells[0].source += " Guten Tag."
    spoil(notebook)
    nbformat.write(notebook, tmp_path / LESSON.name)
    assert SECRET in published(tmp_path, with_answers=True)[LESSON.name]
    text = published(tmp_path)[LESSON.name]
    assert SECRET not in text
    assert "Guten Tag." in text
    code = [
        [c.source for c in notebooks.code_cells(n)]
        for n in (nbformat.reads(text, 4), nbformat.read(LESSON, 4))
    ]
    assert code[0] == code[1]


def test_only_lessons_are_taken_and_the_rest_are_named(tmp_path, capsys):
    shutil.copy(LESSON, tmp_path)
    left_out = ["Ann Lee.ipynb", "03-the-win-check (1).ipynb", "Untitled.ipynb"]
    for name in left_out:
        shutil.copy(LESSON, tmp_path / name)
    blank = "def corners(board):\n    # Your code here.\n    pass\n\ncheck('corners', corners)"
    for name, source in {"Week 1": blank, "Week 2": blank.replace("pass", "return 4")}.items():
        cells = [new_markdown_cell("# Corners"), new_code_cell(source)]
        nbformat.write(new_notebook(cells=cells), tmp_path / f"{name}.ipynb")
    (tmp_path / "lessons.txt").write_text("Week 1\nWeek 2.ipynb\n")
    assert set(published(tmp_path)) == {LESSON.name, "Week 1.ipynb"}
    said = capsys.readouterr().out
    assert all(f"Left out {name}: " in said for name in [*left_out, "Week 2.ipynb"])
    (tmp_path / "lessons.txt").write_text("Week 3")
    with pytest.raises(SystemExit, match="names Week 3, but there is no such notebook"):
        published(tmp_path)


def test_a_teachers_own_cell_and_a_starter_that_they_vouch_for_stay(tmp_path, capsys):
    notebook = nbformat.read(LESSON, 4)
    adding("print('An example of my own')")(notebook)
    cell = cell_with(notebook, 'check("is_win"')
    cell.source, cell.metadata.tags = f"# An easier start\n{cell.source}", ["starter"]
    nbformat.write(notebook, tmp_path / LESSON.name)
    text = published(tmp_path)[LESSON.name]
    assert all(words in text for words in ("An example of my own", "An easier start"))
    assert capsys.readouterr().out == ""


def test_a_lesson_that_was_solved_where_it_is_installed_is_left_out(tmp_path, monkeypatch, capsys):
    shutil.copy(LESSONS[0], tmp_path)
    solve(notebook := nbformat.read(LESSON, 4))
    nbformat.write(notebook, tmp_path / LESSON.name)
    monkeypatch.setattr(course, "LESSON_FOLDERS", [tmp_path])
    assert set(published(None)) == {LESSONS[0].name}
    assert "its exercise is_win was filled in" in capsys.readouterr().out


@pytest.mark.parametrize("content", ["", "[]", '{"cells": 3}', '{"nbformat": 4}', "{"])
def test_a_damaged_lesson_is_named(tmp_path, content):
    (tmp_path / LESSON.name).write_text(content)
    with pytest.raises(SystemExit, match=r"check\.ipynb is damaged"):
        published(tmp_path)


def test_a_folder_with_no_lessons_is_refused(tmp_path):
    for folder, message in ((tmp_path, "no notebooks in"), (tmp_path / "gone", "no folder")):
        with pytest.raises(SystemExit, match=message):
            published(folder)
