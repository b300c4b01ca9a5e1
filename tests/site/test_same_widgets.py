"""The tests of every widget in JupyterLab, again on the static site."""

import pytest
from nbformat.v4 import new_code_cell

from tests.browser import test_widgets_live
from tests.site.host import tests_of_a_notebook as borrowed

pytestmark = pytest.mark.site
globals().update(borrowed(test_widgets_live))


@pytest.fixture(scope="module")
def notebook(learner):
    with learner.open("widgets.ipynb") as notebook:
        notebook.load([new_code_cell(source) for source in test_widgets_live.CELLS])
        notebook.run_all()
        yield notebook
        assert notebook.errors() == []
