"""The tictactoe-handouts command: the lessons as issued, a teacher's own, and the answer key."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.lessons import LESSONS, cells, exercise_in, lesson, with_model_answer
from tictactoe._teacher import handouts
from tictactoe._teacher.answer_key import with_model_answers
from tictactoe.exercises.catalogue import of_lesson, questions


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()


def words_on(page):
    return BeautifulSoup(Path(page).read_text(encoding="utf-8"), "html.parser").body.get_text()


@pytest.mark.slow
def test_handouts_have_every_picture_and_link_to_each_other(monkeypatch):
    monkeypatch.setattr(handouts, "fill_in_figures", lambda *_: None)  # which takes a minute
    handouts.main([])
    for path in LESSONS:
        page = Path("handouts", f"{path.stem}.html").read_text(encoding="utf-8")
        pictures = re.findall(r"base64,([\w+/=]+)", path.read_text(encoding="utf-8"))
        assert pictures
        assert all(picture in page for picture in pictures)
        assert "No description has been provided" not in page
        assert 'src="http' not in page
        for link in re.findall(r'<a [^>]*href="(?!http)([^"#]+)', page):
            assert Path("handouts", link).is_file(), link


@pytest.mark.parametrize(
    ("number", "words"),
    [
        ("10", "That board, depth 4: "),
        pytest.param("12", "Its risk is now", marks=pytest.mark.slow),
        pytest.param("13", "games: 0 ways to lose", marks=pytest.mark.slow),
        pytest.param("15", "Games that your neuron can lose: ", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_handout_has_what_its_prose_talks_about_and_no_answer(number, words):
    shutil.copy(lesson(number), "mine")
    handouts.main(["out", "--from", "mine"])
    (page,) = Path("out").iterdir()
    outputs = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser").select(
        ".jp-OutputArea"
    )
    shown = "".join(each.get_text() for each in outputs)
    assert words in shown
    assert not re.search("is waiting|✓|Error", shown)
    assert all(each.solution not in words_on(page) for each in of_lesson(number))


def test_a_teachers_copies_are_printed_with_their_words_and_pictures(capsys):
    Path("mine/photo.png").write_bytes(b"a picture")
    text = "Guten Tag, Zoë. ![Us](photo.png) [Next](08-bigger-boards.ipynb) [Back](01.ipynb)"
    nbformat.write(new_notebook(cells=[new_markdown_cell(text)]), "mine/Woche 2.ipynb")
    nbformat.write(new_notebook(cells=[new_code_cell("1")]), "mine/01.ipynb")
    Path("mine/lessons.txt").write_text("01.ipynb\nWoche 2.ipynb")
    handouts.main(["out", "--from", "mine"])
    assert sorted(page.name for page in Path("out").iterdir()) == ["01.html", "Woche 2.html"]
    page = Path("out/Woche 2.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("Tag, Zoë", "base64,YSBwaWN0dXJl", 'href="01.html"'))
    assert "08-bigger" not in page
    assert "01.html\n  Note: it was saved without outputs" in capsys.readouterr().out


def test_handouts_replace_only_their_own_pages_and_leave_no_stale_one():
    for path in LESSONS[:2]:
        shutil.copy(path, "mine")
    handouts.main(["out", "--from", "mine"])
    signed = nbformat.read(LESSONS[0], 4)
    signed.metadata.tictactoe.student = "Ann Lee"
    nbformat.write(signed, "mine/00-play.ipynb")
    handouts.main(["out", "--from", "mine"])
    (page,) = Path("out").iterdir()
    page.write_text("My own page")
    with pytest.raises(SystemExit, match=r"01-the-board\.html is no handout"):
        handouts.main(["out", "--from", "mine"])
    assert page.read_text() == "My own page"


def test_the_key_puts_in_the_answers_with_which_the_lessons_are_tested():
    for cell in (cell for path in LESSONS for cell in cells(path) if exercise_in(cell)):
        *answer, check = with_model_answer(cell).splitlines()
        filled = with_model_answers(cell.source)
        assert "\n".join(answer) in filled
        assert filled.endswith(check)
        assert not re.search(r"^\s*(\w+ = |return )?\.\.\.(  #.*)?$", filled, flags=re.M), filled


@pytest.mark.slow
def test_the_answer_key_is_solved_and_run_and_names_what_is_not(capsys):
    notebook = nbformat.read(lesson("01"), 4)
    ours = [name for cell in notebook.cells if (name := exercise_in(cell))]
    asked = re.findall(r'question\("(\w+)"', "".join(cell.source for cell in notebook.cells))
    own = "from week3 import *\nopen('notes.txt', 'w').close()\ncheck('corners', ...)"
    notebook.cells += [new_code_cell(own), new_code_cell("%time 1 / 0")]
    nbformat.write(notebook, "mine/01.ipynb")
    model = "from tictactoe.exercises import exercise\n@exercise\ndef corners(board): return 4"
    Path("mine/week3.py").write_text(model)
    Path("mine/notes.txt").write_text("kept")
    Path("mine/lessons.txt").write_text("01")
    saved = Path("mine/01.ipynb").read_bytes()
    handouts.main(["--answers", "--from", "mine"])
    words = words_on("answer-key/01.html")
    assert words.count("✓ Passed.") == len(ours) > 0
    assert words.count("Answer: ") == len(asked) > 0
    for question in (questions()[name] for name in asked):
        assert list(question.choices.values())[question.right].replace("`", "") in words
    notes = re.findall(r"Note: (?:code cell \d+ )?(.*)", capsys.readouterr().out)
    assert notes == ["the exercise corners is not solved", "raised ZeroDivisionError"]
    assert Path("mine/01.ipynb").read_bytes() == saved
    assert Path("mine/notes.txt").read_text() == "kept"
