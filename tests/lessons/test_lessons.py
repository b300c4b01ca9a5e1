"""What nbval cannot see in the lessons: their form and their exercises."""

import ast
import re
from itertools import pairwise

import nbformat
import pytest

from tests.lessons import LESSONS, cells, exercise_in, number_of, run_cell, solved
from tictactoe import is_win
from tictactoe._lesson_files.stamps import checksum, issued_checksums
from tictactoe.exercises import check, ready
from tictactoe.exercises.catalogue import exercises, questions
from tictactoe.exercises.drills import DRILLS
from tictactoe.exercises.session import session
from tictactoe.widgets import show_file

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=number_of)


def outputs(path):
    return [output for cell in cells(path, "code") for output in cell.outputs]


def test_each_lesson_leads_to_the_next():
    for path, following in pairwise(LESSONS):
        question = cells(following)[0].source.splitlines()[0].split(" · ")[1]
        assert f"]({following.name})" in cells(path)[-1].source
        assert question.split()[-1] in cells(path)[-1].source


@each_lesson
def test_the_last_code_cell_tallies_the_lessons_exercises(path):
    code = cells(path, "code")
    (call,) = [line.value for line in ast.parse(code[-1].source).body if isinstance(line, ast.Expr)]
    assert call.func.id == "passed_so_far"
    drills = [name for cell in code for name in re.findall(r'^drill\("(\w+)"', cell.source)]
    assert drills == [each.name for each in DRILLS.values() if each.lesson == number_of(path)]
    assert [name.value for name in call.args] == [*filter(None, map(exercise_in, code)), *drills]


def test_each_lesson_has_a_glossary_and_together_they_have_the_textbooks_words():
    glossaries = [
        cell.source
        for path in LESSONS
        for cell in cells(path)
        if "## The usual names" in cell.source
    ]
    assert len(glossaries) == len(LESSONS)
    words = """zero-sum, utility, terminal, ply, branching factor, depth-first, heuristic, UCB, UCT,
    transposition table, iterative deepening, temporal-difference, gradient descent, ReLU, policy"""
    assert [word for word in words.split(",") if word.strip() not in "".join(glossaries)] == []


@each_lesson
def test_every_cell_was_run_in_order_and_saved_with_no_error_or_dead_widget(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [o for o in outputs(path) if o.output_type == "error" or o.get("name") == "stderr"]
    assert "application/vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert not [c for c in code if re.search(r"%run|input\(|import \*|sys\.path", c.source)]


@each_lesson
def test_a_lesson_says_what_it_is_and_its_exercises_cannot_be_deleted(path):
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.tictactoe.lesson == path.stem
    assert issued_checksums(notebook) == [checksum(cell.source) for cell in notebook.cells]
    locked = [cell for cell in notebook.cells if cell.metadata.get("deletable") is False]
    assert locked == list(filter(exercise_in, notebook.cells))


@each_lesson
def test_every_saved_picture_has_alt_text(path):
    saved = [output.get("data", {}) for output in outputs(path)]
    images = re.findall(r"<img[^>]*>", "".join(data.get("text/html", "") for data in saved))
    assert images
    assert all(re.search(r'alt="[^"]{12,}"', image) for image in images)
    assert not [kind for data in saved for kind in data if kind.startswith("image/")]


@each_lesson
def test_starters_count_as_not_attempted_and_give_nothing_away(path):
    """nbval holds these saved outputs to what the cells really show."""
    for cell in cells(path, "code"):
        if name := exercise_in(cell):
            (output,) = cell.outputs
            assert "Not attempted yet" in output.data["text/plain"]
            exercise = exercises()[name]
            secrets = [exercise.reasoning, *exercise.hints, exercise.solution]
            assert not any(text in str(output) + cell.source for text in secrets)


@each_lesson
def test_the_lesson_runs_green_with_the_model_answers(path):
    for cell, value in solved(number_of(path))[1]:
        if exercise_in(cell):
            assert value.passed, value


@pytest.mark.parametrize("path", LESSONS[3:], ids=number_of)
def test_a_lesson_imports_the_tokens_that_any_answer_may_want(path):
    assert {"ONE", "TWO"} <= set(solved(number_of(path))[0])


def test_every_exercise_and_question_is_in_one_lesson():
    code = [cell for path in LESSONS for cell in cells(path, "code")]
    checked = {exercise_in(cell): number_of(path) for path in LESSONS for cell in cells(path)}
    assert sorted(filter(None, map(exercise_in, code))) == sorted(exercises())
    assert all(checked[name] == each.lesson for name, each in exercises().items())
    asked = re.findall(r'question\("(\w+)"\)', "".join(cell.source for cell in code))
    assert sorted(asked) == sorted(questions())
    assert all('question(\\"' in path.read_text(encoding="utf-8") for path in LESSONS[1:])


@each_lesson
def test_an_exercise_is_optional_if_its_heading_or_its_sections_says_so(path):
    headings = {}
    for cell in cells(path):
        for level, text in re.findall(
            r"^(##+) (.*)", cell.source * (cell.cell_type != "code"), re.M
        ):
            headings = {above: t for above, t in headings.items() if above < level} | {level: text}
        if name := exercise_in(cell):
            assert exercises()[name].optional == ("Optional" in str(headings)), name


@each_lesson
def test_a_lesson_shows_how_to_read_its_file(path):
    (text,) = [cell.source for cell in cells(path, "markdown") if "show_file(" in cell.source]
    prose, code = re.fullmatch(r"(.*)```python\n(.*)```", text, flags=re.S).groups()
    shown = run_cell(code, {}).data
    for name in re.findall(r"`([\w/]+\.py)`", prose):
        shown += show_file(name).data
    names = re.findall(r"`(\w+)`", prose)
    assert names
    assert [name for name in names if not re.search(rf"\b{name}\b", shown)] == []


@pytest.mark.parametrize("name", ["bord.py", "../start.py", "", None, ["board.py"]])
def test_a_file_that_is_not_in_the_package_gets_the_list_of_those_that_are(name):
    with pytest.raises(ValueError, match=r"Try one of: .*board\.py"):
        show_file(name)


def test_a_cell_waits_for_the_exercises_that_have_not_passed(monkeypatch, capsys):
    monkeypatch.setattr(session, "latest", {})
    assert not ready("is_win", "minimax")
    assert "exercise is_win to pass, and then for minimax." in capsys.readouterr().out
    check("is_win", is_win)
    assert ready("is_win")
    assert capsys.readouterr().out == ""
    check("is_win", ...)
    assert not ready("is_win")
    with pytest.raises(ValueError, match="is_win"):
        ready("is_wn")
