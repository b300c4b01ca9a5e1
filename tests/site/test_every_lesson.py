import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.lessons import LESSONS, cells, exercise_in, number_of, with_model_answer

pytestmark = pytest.mark.site


@pytest.fixture(scope="module")
def lesson(learner):
    with learner.open("blank.ipynb") as notebook:
        yield notebook


@pytest.mark.parametrize("path", LESSONS, ids=number_of)
def test_a_lesson_runs_with_its_model_answers(lesson, path):
    unrun = {"outputs": [], "execution_count": None}
    lesson.load(
        [
            {**cell, **unrun, "source": with_model_answer(cell)} if "outputs" in cell else cell
            for cell in cells(path)
        ]
    )
    lesson.run_all(seconds=900)
    assert lesson.errors() == []
    expect(lesson.page.get_by_text("A still picture: run")).to_have_count(0)
    for cell, ran in zip(
        cells(path), lesson.page.evaluate(f"{PANEL}.model.toJSON().cells"), strict=True
    ):
        outputs = ran.get("outputs", [])
        assert [each for each in outputs if "ename" in each or each.get("name") == "stderr"] == []
        assert cell.cell_type != "code" or ran["execution_count"]
        if exercise_in(cell):
            assert "Passed" in "".join(outputs[-1]["data"]["text/plain"]), cell.source
