"""Measure the static site beside a bare Button and a native kernel, and print a Markdown table.

    PYODIDE_DISTRIBUTION=FOLDER python tools/benchmark_site.py [start] [lessons]

Times are by the wall clock, so run it on a quiet machine. The exit status is 1 if a target is
missed.
"""

import gzip
import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # measure this checkout

from playwright.sync_api import sync_playwright

from tests.browser.lab import Lab, Notebook
from tests.lessons import LESSONS, cells, number_of
from tests.site.host import Learner, build, serving, write_notebook
from tools.benchmark import BARE_BUTTON, Row, main, timed

ROUNDS = 3
FIRST_IMPORT = "import tictactoe.exercises, tictactoe.plots"


@contextmanager
def hosted() -> Iterator[tuple[Any, Path]]:
    """The site's server, and a folder for browsers' profiles."""
    with TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copytree(LESSONS[0].parent, scratch / "lessons")
        write_notebook(scratch / "lessons" / "bare.ipynb", BARE_BUTTON)
        write_notebook(scratch / "lessons" / "imports.ipynb", FIRST_IMPORT)
        build(scratch / "site", "--from", scratch / "lessons")
        with serving(scratch / "site") as server:
            yield server, scratch


def seconds_to_button(learner: Learner, notebook: str, button: str) -> float:
    """From the link, running the first cell as soon as it shows."""
    start = time.perf_counter()
    page = learner.visit(f"lab/index.html?path={notebook}")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    page.locator(".jp-OutputArea").get_by_role("button", name=button, exact=True).wait_for()
    return time.perf_counter() - start


def megabytes_sent(server: Any) -> float:
    """Since the last call, as a server that compresses would have sent them."""
    sent = [path for status, path in server.requests if status == 200]
    server.requests.clear()
    files = [path / "index.html" if path.is_dir() else path for path in sent]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def start() -> Iterator[Row]:
    board, bare = (LESSONS[0].name, "row 0, column 0: empty"), ("bare.ipynb", "0")
    times: dict[tuple[str, str], list[float]] = {bare: [], board: []}
    with hosted() as (server, scratch), sync_playwright() as playwright:
        for n, visit in enumerate([bare, board] * ROUNDS):
            server.requests.clear()
            with Learner(playwright, scratch / f"profile {n}", server.address) as learner:
                times[visit].append(seconds_to_button(learner, *visit))
        ours, theirs = statistics.median(times[board]), statistics.median(times[bare])
        what = f"Link to first board: {ours:.1f} s, to a bare Button {theirs:.1f} s"
        yield what, ours / theirs, 1.25, "×"
        yield "The first visit", megabytes_sent(server), 30, " MB"
        with learner:
            seconds = seconds_to_button(learner, *board)
        yield f"The second visit ({seconds:.1f} s)", megabytes_sent(server), 0.5, " MB"


def run_all(notebook: Notebook, lesson: Path) -> float:
    notebook.load(cells(lesson))
    seconds = timed(notebook.run_all)
    if errors := notebook.errors():
        raise RuntimeError(f"{lesson.name} failed: {errors}")
    return seconds


def lessons() -> Iterator[Row]:
    with (
        hosted() as (server, scratch),
        Lab() as lab,
        Learner(lab.playwright, scratch / "profile", server.address) as learner,
    ):
        hosts = lab.scratch(FIRST_IMPORT), learner.open("imports.ipynb")
        for notebook in hosts:
            notebook.run_all()
        for path in LESSONS:
            native, site = (run_all(notebook, path) for notebook in hosts)
            what = f"Lesson {number_of(path)}, Run All: {site:.1f} s, natively {native:.1f} s"
            yield what, site / native, 2.5, "×"


if __name__ == "__main__":
    sys.exit(main({"start": start, "lessons": lessons}, __doc__))
