"""The tests of runaway cells in JupyterLab, again on the static site."""

import pytest
from playwright.sync_api import expect

from tests.browser import test_accidents
from tests.site.host import tests_of_a_notebook as borrowed

pytestmark = pytest.mark.site


def test_a_crash_of_python_is_explained(notebook):
    cell = notebook.cell("flood")
    endless = "import functools\n@functools.cache\ndef f(n):\n    return f(n + 1)\nf(0)"
    notebook.set_source(cell, endless)
    test_accidents.start(notebook, "@functools.cache")
    expect(notebook.page.locator("#ttt-notice")).to_contain_text("Python has crashed")
    test_accidents.restart(notebook)
    expect(notebook.page.get_by_text("Python has crashed")).to_have_count(0)
    notebook.set_source(cell, test_accidents.CELLS[0])


@pytest.mark.parametrize("step", ["kept.append(len(kept))", "kept.append([0] * 9)", "kept += kept"])
def test_a_list_that_grows_for_ever_ends_in_a_sentence(notebook, step):
    cell = notebook.cell("reached")
    notebook.set_source(cell, f"kept = [0]\nwhile True:\n    {step}  # reached")
    notebook.run(cell)
    expect(cell).to_contain_text("This cell used up Python's memory")
    notebook.set_source(cell, test_accidents.CELLS[3])
    notebook.run(cell)
    expect(test_accidents.output_of(cell)).to_have_text("not reached")
    test_accidents.restart(notebook)


globals().update(borrowed(test_accidents))


@pytest.fixture(scope="module")
def notebook(learner):
    with learner.open("accidents.ipynb") as notebook:
        yield notebook
