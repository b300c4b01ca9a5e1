"""The static site on a plain file server, and a learner's browser, for tests and benchmarks."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from inspect import signature
from pathlib import Path
from urllib.parse import quote

import nbformat
from playwright.sync_api import Page

from tests.browser.lab import FLAGS, PATIENCE, Notebook, find_browser

DISTRIBUTION = os.environ.get("PYODIDE_DISTRIBUTION")  # a folder or an address
LESSON = "00-play.ipynb"
SUB_PATH = "some school/course"


def build(folder, *options, pyodide=DISTRIBUTION, check=True):
    command = [sys.executable, "-m", "tictactoe._hosts.site", folder, "--pyodide", pyodide]
    result = subprocess.run([*command, *options], capture_output=True, text=True)
    assert not check or result.returncode == 0, result.stderr
    return result


class _Handler(SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.requests.append((int(code), Path(self.translate_path(self.path))))

    def do_GET(self):
        """`(text, status)` in `faults` spoils each file whose path has that text."""
        for text, status in self.server.faults:
            if text in self.path:
                self.send_response(status)
                self.end_headers()
                return self.wfile.write(b"<html>Sign in to the school's network</html>")
        return super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """As `python -m http.server` does. The server's `requests` has each status and file."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.requests, server.address = [], f"http://127.0.0.1:{server.server_port}/"
        server.faults = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Learner:
    """A browser whose storage is in the folder `profile`. No other host can be reached."""

    def __init__(self, playwright, profile, address, flags=FLAGS):
        self._launch = partial(
            playwright.chromium.launch_persistent_context,
            profile,
            executable_path=find_browser(),
            args=flags,
            viewport={"width": 1280, "height": 720},
        )
        self.address, self.asked_for = address, []

    def __enter__(self):
        self.browser = self._launch()
        self.browser.set_default_timeout(PATIENCE * 1000)
        self.browser.on("request", lambda request: self.asked_for.append(request.url))
        return self

    def __exit__(self, *_):
        self.browser.close()

    def visit(self, path=""):
        page = self.browser.new_page()
        page.goto(self.address + path)
        return page

    def sign_in(self, name):
        """Open the front page in a new tab, and type a name."""
        page = self.visit()
        page.get_by_role("textbox").fill(name)
        page.keyboard.press("Enter")
        return page

    def open(self, name=LESSON):
        return Notebook(self.visit(f"lab/index.html?path={quote(name)}"), Page.close)


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def tests_of_a_notebook(module):
    """Those that ask only for the fixture `notebook`, and so can run on another host."""
    tests = {name: test for name, test in vars(module).items() if name.startswith("test_")}
    return {name: test for name, test in tests.items() if "notebook" in signature(test).parameters}
