"""The tests of every widget in JupyterLab, again on the static site."""

import pytest

from tests.browser import test_widgets_live
from tests.site.host import tests_of_a_notebook as borrowed

pytestmark = pytest.mark.site
globals().update(borrowed(test_widgets_live))


@pytest.fixture(scope="module")
def notebook(learner):
    with learner.open("widgets.ipynb") as notebook:
        notebook.run_all()
        yield notebook
        assert notebook.errors() == []
