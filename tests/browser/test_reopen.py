"""What a learner sees on starting the course, and on coming back to it."""

import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output
from playwright.sync_api import expect

from tests.browser.lab import THEIR_KERNEL
from tests.browser.test_accidents import restart
from tests.lessons import exercise_in, lesson, with_model_answer
from tictactoe.exercises.reports.report import VERDICT_TYPE

pytestmark = pytest.mark.slow

BUTTON = "import ipywidgets\nipywidgets.Button(description='Press me')"


def shown(notebook):
    return notebook.page.evaluate("jupyterapp.shell.currentWidget.context.path")


def test_a_saved_widget_reopens_without_model_not_found(lab):
    with lab.scratch(BUTTON) as notebook:
        notebook.run_all()
        expect(notebook.page.get_by_role("button", name="Press me")).to_be_visible()
        notebook.command("docmanager:save")
        name = shown(notebook)

    with lab.visit(lab.address_of(name)) as notebook:
        # JupyterLab only tries to revive the widgets of a notebook that it trusts.
        assert notebook.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
        output = notebook.cell("Press me").locator(".jp-OutputArea-output")
        expect(output).to_contain_text("Button(description='Press me'")
        assert notebook.errors() == []


def test_every_start_shows_the_first_lesson(lab):
    (lab.folder / "later.ipynb").write_bytes((lab.folder / "00-play.ipynb").read_bytes())
    with lab.visit("/") as notebook:
        assert shown(notebook) == "00-play.ipynb"
        # Leave another notebook in front, and wait until JupyterLab has stored that.
        with notebook.page.expect_response(
            lambda response: '"current":"notebook:later' in (response.request.post_data or "")
        ):
            notebook.command("docmanager:open", path="later.ipynb")

    lab.restart()

    with lab.visit("/") as notebook:
        expect(notebook.page.get_by_role("tab", name="later.ipynb")).to_have_count(0)
        assert shown(notebook) == "00-play.ipynb"
        expect(notebook.page.get_by_text("Jupyter news")).to_have_count(0)


def test_the_kernel_is_our_python_although_the_user_has_a_python3_of_their_own(lab):
    assert (lab.home / THEIR_KERNEL).is_file()
    with lab.scratch("import sys\nprint(sys.prefix)") as notebook:
        notebook.run_all()
        expect(notebook.cell("sys").locator(".jp-OutputArea-output")).to_have_text(sys.prefix)


def test_a_half_done_lesson_carries_on_by_one_click_or_by_running_any_cell(lab):
    notebook = nbformat.read(lesson("03"), 4)
    first, second, third, *_ = filter(exercise_in, notebook.cells)
    first.source, second.source = with_model_answer(first), with_model_answer(second)
    first.outputs[0].data[VERDICT_TYPE]["status"] = "passed"
    stopped = [new_output("error", ename="KeyboardInterrupt", evalue="", traceback=[])]
    notebook.cells[1:1] = [
        new_code_cell("1 / 0", execution_count=1),
        new_code_cell("while 2: abs(2)"),
        new_code_cell("while 1: abs(1)", execution_count=2, outputs=stopped),
    ]
    nbformat.write(notebook, lab.folder / "half.ipynb")
    with lab.open("half.ipynb") as opened:
        opened.page.get_by_role("button", name="Carry on").click()
        expect(opened.page.locator("#ttt-notice")).to_be_hidden()
        opened.command("notebook:run-cell")
        expect(opened.cell(second.source)).to_contain_text("Passed")

        restart(opened)
        opened.set_source(cell := opened.cell(third.source), with_model_answer(third))
        opened.run(cell)
        expect(cell).to_contain_text("Passed")
        assert [each for each in opened.errors() if "NameError" in each] == []
        opened.command("notebook:delete-cell")
        expect(cell).to_be_visible()
