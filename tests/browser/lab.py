"""Real JupyterLab in a real browser, for tests, benchmarks and screenshots.

with Lab() as lab, lab.open("00-play.ipynb") as lesson:
    lesson.run_all()
    lesson.page.get_by_role("button", name="row 0, column 0: empty").first.click()
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import quote

import nbformat
from playwright.sync_api import Locator, Page, sync_playwright

from tictactoe._hosts import server

LESSONS = Path(__file__).resolve().parents[2] / "notebooks"
PATIENCE = 180  # seconds; only a hang should take this long, even on a busy machine
ONLY_LOOPBACK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
FLAGS = ["--disable-gpu", "--disable-quic", *ONLY_LOOPBACK]
NO_BROWSER = "no Chromium or Chrome on PATH; install one, or set CHROMIUM to its path"
THEIR_KERNEL = "JUPYTER_PATH/kernels/python3/kernel.json"  # a user's own, which cannot start
PANEL = "window.jupyterapp?.shell.currentWidget"
SETTINGS: dict[str, dict[str, object]] = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # draw off-screen cells too
    "docmanager-extension/plugin": {"autosave": False},  # one test's edits must not reach the next
}


def find_browser() -> str | None:
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Notebook:
    """A notebook alone in a browser window, with its kernel ready."""

    def __init__(self, page: Page, leave: Callable[[Page], None]) -> None:
        self.page, self._leave = page, leave
        page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel != null")
        self._await(f"Promise.all([jupyterapp.restored, {PANEL}.revealed])")
        self._await(f"{PANEL}.sessionContext.session.kernel.info")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.settle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def command(self, name: str, **args: object) -> None:
        """Run a JupyterLab command, such as "docmanager:save", and wait for its end."""
        self._await(f"jupyterapp.commands.execute({json.dumps(name)}, {json.dumps(args)})")

    def run_all(self, seconds: int = PATIENCE) -> None:
        """Run All. As for a learner, it stops at a cell that raises: see `errors`."""
        self._await("jupyterapp.commands.execute('notebook:run-all-cells')", seconds)
        self.settle()

    def cell(self, text: str) -> Locator:
        """The first code cell whose source holds `text`, or else the first other such cell."""
        cell_id = self.page.evaluate(
            f"""text => {{
                const cells = {PANEL}.content.widgets
                    .filter(cell => cell.model.sharedModel.getSource().includes(text));
                const cell = cells.find(cell => cell.model.type === "code") ?? cells[0];
                return cell && (cell.node.dataset.testCell = cell.model.id);
            }}""",
            text,
        )
        if not cell_id:
            raise LookupError(f"No cell's source holds {text!r}.")
        cell = self.page.locator(f'.jp-Cell[data-test-cell="{cell_id}"]')
        cell.scroll_into_view_if_needed()
        return cell

    def set_source(self, cell: Locator, source: str) -> None:
        self.select(cell)
        self.page.evaluate(
            f"source => {PANEL}.content.activeCell.model.sharedModel.setSource(source)", source
        )

    def run(self, cell: Locator) -> None:
        self.select(cell)
        self.command("notebook:run-cell")
        self.settle()

    def load(self, cells: list[Any]) -> None:
        """Put other cells in this notebook, for a kernel that is slow to start. It forgets its
        names, and keeps its imports."""
        self.page.evaluate(
            f"""cells => {{
                const notebook = {PANEL}.model.sharedModel;
                const old = notebook.cells.length;
                notebook.insertCells(old, cells);
                notebook.deleteCellRange(0, old);
            }}""",
            json.loads(json.dumps([{**cell, "id": secrets.token_hex(8)} for cell in cells])),
        )
        kernel = f"{PANEL}.sessionContext.session.kernel"
        self._await(f"{kernel}.requestExecute({{code: '%reset -f'}}).done")

    def go_to_cell(self, index: int) -> None:
        self.page.evaluate(f"({PANEL}).content.activeCellIndex = {index}")

    def present(self) -> None:
        """Start the slide show, on its first slide."""
        self.go_to_cell(0)
        self.command("deck:start")
        self.page.locator(".jp-Cell.jp-deck-mod-onscreen").first.wait_for()

    def errors(self) -> list[str]:
        """The text of each traceback, stderr output and broken widget on the page."""
        broken = self.page.locator(
            '.jp-OutputArea-output[data-mime-type="application/vnd.jupyter.stderr"],'
            '.jp-OutputArea-output[data-mime-type="application/vnd.jupyter.error"],'
            ".jupyter-widgets-error-widget"
        )
        lost = self.page.locator(".jp-OutputArea-output", has_text="Error displaying widget")
        return broken.or_(lost).all_text_contents()

    def close(self) -> None:
        """Shut the kernel down and close the notebook, without saving."""
        if self.page.is_closed():
            return
        if self.page.locator(".jp-deck-mod-onscreen").count():
            self.command("deck:stop")
        self._await(
            """Promise.all([...jupyterapp.shell.widgets("main")].map(async panel => {
                await panel.sessionContext?.shutdown();
                panel.dispose();
            }))"""
        )
        self._leave(self.page)

    def select(self, cell: Locator) -> None:
        cell.evaluate(
            f"""node => {{
                const notebook = {PANEL}.content;
                notebook.deselectAll();
                notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.node === node);
            }}"""
        )

    def _await(self, promise: str, seconds: int = PATIENCE) -> None:
        # Playwright would wait for a promise for ever; polling has a time limit.
        self.page.evaluate(
            f"""() => {{
                window.outcome = null;
                ({promise}).then(() => outcome = "done", error => outcome = String(error));
            }}"""
        )
        outcome = self.page.wait_for_function("window.outcome", timeout=seconds * 1000)
        if outcome.json_value() != "done":
            raise RuntimeError(f"{promise} failed: {outcome.json_value()}")

    def settle(self) -> None:
        """Wait until the kernel is idle and every widget is drawn."""
        self.page.wait_for_function(
            f"""{PANEL}.sessionContext.session.kernel.status === "idle"
                && ![...{PANEL}.node.querySelectorAll(".jp-OutputArea-output")]
                    .some(output => output.textContent === "Loading widget...")"""
        )


class Lab:
    """The course's server on a copy of the lessons, apart from the user's own Jupyter folders."""

    def __init__(self, lessons: Path = LESSONS) -> None:
        self._lessons = lessons
        self._token = secrets.token_hex()
        self._spare: Page | None = None  # JupyterLab takes far longer to load than a notebook

    def __enter__(self) -> Self:
        browser = find_browser()
        if browser is None:
            raise RuntimeError(NO_BROWSER)
        with ExitStack() as stack:
            self.home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self.folder = self.home / "notebooks"
            shutil.copytree(self._lessons, self.folder, ignore=shutil.ignore_patterns(".*"))
            for plugin, values in SETTINGS.items():
                self._set(plugin, values)
            theirs = self.home / THEIR_KERNEL
            theirs.parent.mkdir(parents=True)
            theirs.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Theirs"}))
            self._start_server()
            stack.callback(self._stop_server)
            self.playwright = stack.enter_context(sync_playwright())
            self.browser = self.playwright.chromium.launch(executable_path=browser, args=FLAGS)
            stack.callback(self.browser.close)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def open(
        self,
        name: str,
        viewport: tuple[int, int] = (1280, 900),
        theme: Literal["light", "dark"] = "light",
    ) -> Notebook:
        """Open a notebook of `self.folder`. A light window is used again, once it is empty."""
        if not (self.folder / name).is_file():
            raise FileNotFoundError(f"There is no notebook named {name}.")
        if theme == "light" and self._spare:
            page, self._spare = self._spare, None
            page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
            page.evaluate(
                "path => void jupyterapp.commands.execute('docmanager:open', {path})", name
            )
            return Notebook(page, self._put_by)
        return self.visit(self.address_of(name), viewport, theme)

    def address_of(self, name: str) -> str:
        """For `visit`: the notebook alone in a new workspace."""
        return f"/lab/workspaces/{secrets.token_hex(4)}/tree/{quote(name)}"

    def scratch(self, *sources: str, **options: Any) -> Notebook:
        """Open a new notebook with these code cells, not yet run. The options are `open`'s."""
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), self.folder / name)
        return self.open(name, **options)

    def visit(
        self,
        path: str = "/",
        viewport: tuple[int, int] = (1280, 900),
        theme: Literal["light", "dark"] = "light",
    ) -> Notebook:
        """Go, in a new window, to an address of a notebook. "/" leads where a learner lands."""
        self._set("apputils-extension/themes", {"theme": f"JupyterLab {theme.title()}"})
        width, height = viewport
        page = self.browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(60_000)
        origin = f"http://127.0.0.1:{self._port}"
        page.request.get(f"{origin}/lab?token={self._token}")  # sets the log-in cookie
        page.goto(origin + path)
        return Notebook(page, self._put_by if theme == "light" else Page.close)

    def _put_by(self, page: Page | None) -> None:
        if self._spare:
            self._spare.close()
        self._spare = page

    def restart(self) -> None:
        """Stop the server and start it again, as a learner does the next day."""
        self._put_by(None)
        self._stop_server()
        self._start_server()

    def server_command(self) -> list[str]:
        return [sys.executable, "-m", "tictactoe._hosts.server", str(self.folder)]

    def _set(self, plugin: str, values: dict[str, object]) -> None:
        path = self.folder / server.SETTINGS / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))

    def _start_server(self) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port: int = probe.getsockname()[1]
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        folders += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_PATH"]
        env = os.environ | {name: str(self.home / name) for name in folders}
        options = ["--ip=127.0.0.1", f"--port={self._port}", "--ServerApp.port_retries=0"]
        options += ["--no-browser", "--allow-root"]
        options += ["--LabApp.extension_manager=readonly"]  # the default one goes online
        log = self.home / "server.log"
        with log.open("w") as output:
            self.server = subprocess.Popen(
                [*self.server_command(), *options],
                env=env | {"JUPYTER_TOKEN": self._token},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + PATIENCE
        while not self._answers():
            if self.server.poll() is not None or time.monotonic() > deadline:
                self.server.kill()
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
            time.sleep(0.1)

    def _answers(self) -> bool:
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        try:
            connection.request("GET", "/api")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def _stop_server(self) -> None:
        self.server.terminate()
        try:
            self.server.wait(timeout=30)
        except subprocess.TimeoutExpired:
            self.server.kill()
            self.server.wait()
