"""What a learner sees on starting the course, and on coming back to it."""

import sys

from playwright.sync_api import expect

from tests.browser.lab import THEIR_KERNEL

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
