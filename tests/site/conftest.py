import os
import shutil
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import test_accidents, test_drills_live
from tests.browser.lab import NO_BROWSER, PATIENCE, find_browser
from tests.lessons import LESSONS
from tests.site.host import DISTRIBUTION, SUB_PATH, Learner, build, serving, write_notebook
from tests.teacher.test_own_exercises import FREE
from tictactoe._teacher import mark


@pytest.fixture(scope="session")
def distribution():
    if not DISTRIBUTION or not find_browser():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(NO_BROWSER if DISTRIBUTION else "set PYODIDE_DISTRIBUTION to a folder or an address")
    return DISTRIBUTION


@pytest.fixture(scope="session")
def lessons(tmp_path_factory):
    """The course's, and the cells of the browser tests."""
    folder = tmp_path_factory.mktemp("lessons")
    for path in LESSONS:
        shutil.copy(path, folder)
    write_notebook(folder / "blank.ipynb", "")
    write_notebook(folder / "widgets.ipynb", "")  # its cells hold an answer, which is not published
    write_notebook(folder / "accidents.ipynb", *test_accidents.CELLS)
    write_notebook(folder / "drills.ipynb", *test_drills_live.CELLS)
    (folder / "lessons.txt").write_text("blank\nwidgets\naccidents\ndrills")
    (folder / "week3.py").write_text(FREE)
    assert mark.main(["--sample", str(folder / "week3.py")]) == 0
    return folder


@pytest.fixture(scope="session")
def site(distribution, lessons, tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    build(root / SUB_PATH, "--from", lessons)
    with serving(root) as server:
        server.folder, server.link = root / SUB_PATH, f"{server.address}{SUB_PATH}/"
        yield server


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def learner(site, playwright, tmp_path_factory):
    with Learner(playwright, tmp_path_factory.mktemp("profile"), site.link) as learner:
        yield learner
    web = [address for address in learner.asked_for if address.startswith(("http", "ws"))]
    assert web
    assert [address for address in web if not address.startswith(site.address)] == []


@pytest.fixture
def new_browser(site, playwright, tmp_path):
    """Start browsers that have never seen the site. Each closes at the end of the test."""
    with ExitStack() as stack:
        profiles = (tmp_path / f"profile {n}" for n in count())
        yield lambda: stack.enter_context(Learner(playwright, next(profiles), site.link))
    site.faults.clear()
