"""Measure the static site beside the same page with no Python, and beside a native kernel.

    PYODIDE_DISTRIBUTION=FOLDER python tools/benchmark_site.py [start] [memory] [lessons] [desk]

Times are by the wall clock, so run it on a quiet machine. The memory needs Linux. The exit status
is 1 if a target is missed.
"""

import gzip
import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # measure this checkout

import psutil
from playwright.sync_api import Page, sync_playwright

from tests.browser.lab import PANEL, Lab, Notebook
from tests.lessons import LESSONS, cells, number_of
from tests.site.desk import Desk
from tests.site.host import Learner, build, serving, write_notebook
from tictactoe._hand_ins.sandbox.deno import deno_launcher
from tools.benchmark import Row, main, timed
from tools.benchmark_classroom import marked, write_copies

ROUNDS = 3
FIRST_IMPORT = "import tictactoe.exercises, tictactoe.plots"
FIRST_CELL = ".jp-NotebookPanel:not(.lm-mod-hidden) .jp-CodeCell .cm-content"
NO_PYTHON = """window.Worker = class extends EventTarget { postMessage() {} };
window.fetch = new Proxy(fetch, {
    apply: (real, _, args) => /\\/python\\//.test(args[0]) ? new Promise(() => {}) : real(...args),
});"""


@cache
def built() -> TemporaryDirectory[str]:
    folder = TemporaryDirectory()
    shutil.copytree(LESSONS[0].parent, own := Path(folder.name, "lessons"))
    write_notebook(own / "imports.ipynb", FIRST_IMPORT)
    (own / "lessons.txt").write_text("imports")
    build(Path(folder.name, "site"), "--from", own)
    return folder


@contextmanager
def hosted() -> Iterator[tuple[Any, Path]]:
    """The site's server, and a folder for browsers' profiles."""
    with TemporaryDirectory() as scratch, serving(Path(built().name, "site")) as server:
        yield server, Path(scratch)


def reach_first_cell(learner: Learner) -> Page:
    page: Page = learner.visit(f"lab/index.html?path={LESSONS[0].name}")
    page.locator(FIRST_CELL).first.click()
    return page


def reach_first_board(learner: Learner) -> None:
    page = reach_first_cell(learner)
    page.keyboard.press("Shift+Enter")
    page.get_by_role("button", name="row 0, column 0: empty").wait_for()


def follow_link(page: Page, lesson: Path) -> float:
    """Time from a click on the link that ends a lesson until the next one's first cell has run."""
    page.evaluate(f"{PANEL}.content.scrollToItem({PANEL}.content.widgets.length - 1)")
    link = page.locator(f'.jp-NotebookPanel:not(.lm-mod-hidden) a[href*="{lesson.name}"]').last
    link.hover()
    start = time.perf_counter()
    link.click()
    page.wait_for_function(f"{PANEL}.context.path === '{lesson.name}'")
    page.locator(FIRST_CELL).first.click()
    page.evaluate(f"window.first = {PANEL}.content.activeCell.model; first.clearExecution()")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(
        f"first.executionCount && {PANEL}.sessionContext.kernelDisplayStatus === 'idle'"
    )
    return time.perf_counter() - start


def megabytes_sent(server: Any) -> float:
    """Since the last call, as a server that compresses would have sent them."""
    sent = [path for status, path in server.requests if status == 200]
    server.requests.clear()
    files = [path / "index.html" if path.is_dir() else path for path in sent]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def start() -> Iterator[Row]:
    bare, board, onward = [], [], []
    with hosted() as (server, scratch), sync_playwright() as playwright:
        for n in range(ROUNDS):
            with Learner(playwright, scratch / f"bare {n}", server.address) as learner:
                learner.browser.add_init_script(NO_PYTHON)
                bare.append(timed(partial(reach_first_cell, learner)))
            server.requests.clear()
            with Learner(playwright, scratch / f"profile {n}", server.address) as learner:
                board.append(timed(partial(reach_first_board, learner)))
                onward.append(follow_link(page := learner.browser.pages[-1], LESSONS[1]))
                Notebook(page, Page.close).run_all()  # so that every library has arrived
        no_python, first, second = map(statistics.median, (bare, board, onward))
        what = f"Link to first board: {first:.1f} s; with no Python, {no_python:.1f} s"
        yield what, first / no_python, 2, "×"
        yield f"Link to the next lesson, followed at once: {second:.1f} s", second / first, 0.5, "×"
        yield "The first visit", megabytes_sent(server), 30, " MB"
        with learner:
            seconds = timed(partial(reach_first_board, learner))
        yield f"The second visit ({seconds:.1f} s)", megabytes_sent(server), 0.5, " MB"


def megabytes_in_use(page: Page) -> float:
    """Of all the browser's processes, with shared pages counted once, after a pause."""
    Notebook(page, Page.close).run_all()
    page.wait_for_timeout(10_000)
    return browsers_megabytes()


def browsers_megabytes() -> float:
    used = 0
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            used += each.memory_full_info().pss if "chrom" in each.name() else 0
    return used / 1e6


def desk() -> Iterator[Row]:
    with hosted() as (server, scratch), sync_playwright() as playwright:
        (folder := scratch / "class").mkdir()
        write_copies(str(folder), 30, number="03")
        with Learner(playwright, scratch / "profile", server.address) as teacher:
            started, peak = time.perf_counter(), 0.0
            page = Desk(teacher)
            page.choose("Choose a folder", folder)
            page.start_marking()
            while page.page.locator("#job").is_visible():
                peak = max(peak, browsers_megabytes())
                page.page.wait_for_timeout(1000)
            seconds = time.perf_counter() - started
            if [row[1] for row in page.table()[1:]] != ["4 of 4"] * 30:
                sys.exit("A model answer did not get full marks.")
        deno_launcher()  # its first use installs it
        command = marked(str(folder), f"--feedback={scratch / 'pages'}")[0]
    what = f"30 solved copies of lesson 03 on the desk ({seconds:.0f} s), over the command"
    yield f"{what} ({command:.0f} s)", seconds / command, 1.5, "×"
    yield "The browser's peak memory meanwhile", peak, 1500, " MB"


def memory() -> Iterator[Row]:
    with (
        hosted() as (server, scratch),
        sync_playwright() as playwright,
        Learner(playwright, scratch / "profile", server.address) as learner,
    ):
        page = reach_first_cell(learner)
        used, waits = [megabytes_in_use(page)], []
        for _, lesson in pairwise(LESSONS[:5]):
            waits.append(follow_link(page, lesson))
            used.append(megabytes_in_use(page))
    what = f"Memory after five lessons: {used[-1]:.0f} MB; after one, {used[0]:.0f} MB"
    yield f"{what} (each link took {max(waits):.1f} s at most)", used[-1] / used[0], 1.5, "×"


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
    sys.exit(main({"start": start, "memory": memory, "lessons": lessons, "desk": desk}, __doc__))
