"""The browser tests of the drills, on the site."""

import pytest

from tests.browser import test_drills_live
from tests.site.host import tests_of_a_notebook as borrowed

pytestmark = pytest.mark.site
globals().update(borrowed(test_drills_live))


@pytest.fixture(scope="module")
def notebook(learner):
    with learner.open("drills.ipynb") as notebook:
        notebook.run_all()
        yield notebook
        assert notebook.errors() == []
