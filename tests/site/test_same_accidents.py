"""The tests of runaway cells in JupyterLab, again on the static site."""

import pytest

from tests.browser import test_accidents
from tests.site.host import tests_of_a_notebook as borrowed

pytestmark = pytest.mark.site
globals().update(borrowed(test_accidents))


@pytest.fixture(scope="module")
def notebook(learner):
    with learner.open("accidents.ipynb") as notebook:
        yield notebook
