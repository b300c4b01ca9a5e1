import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.lessons import LESSONS, cells, exercise_in, number_of

pytestmark = pytest.mark.site


@pytest.mark.parametrize("path", LESSONS, ids=number_of)
def test_a_lesson_runs_with_its_model_answers(learner, path):
    with learner.open(f"solved-{path.name}") as lesson:
        lesson.run_all(seconds=900)
        saved = lesson.page.evaluate(f"{PANEL}.model.toJSON().cells")
        assert lesson.errors() == []
        expect(lesson.page.get_by_text("A still picture: run")).to_have_count(0)
    for cell, ran in zip(cells(path), saved, strict=True):
        outputs = ran.get("outputs", [])
        assert [each for each in outputs if "ename" in each or each.get("name") == "stderr"] == []
        assert cell.cell_type != "code" or ran["execution_count"]
        if exercise_in(cell):
            assert "Passed" in "".join(outputs[-1]["data"]["text/plain"]), cell.source
