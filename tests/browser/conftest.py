import os
from collections.abc import Iterator

import pytest
from playwright.sync_api import expect

from tests.browser.lab import NO_BROWSER, Lab, find_browser

expect.set_options(timeout=60_000)  # only a fault should take this long, even on a busy machine


@pytest.fixture(scope="package")
def lab() -> Iterator[Lab]:
    """One JupyterLab and one browser for all. While it is open, Playwright holds the event loop."""
    if find_browser() is None:
        if os.environ.get("CI"):
            pytest.fail(f"CI must run the browser tests, but there is {NO_BROWSER}", pytrace=False)
        pytest.skip(NO_BROWSER)
    with Lab() as lab:
        yield lab
