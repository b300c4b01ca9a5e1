"""What a hand-in can reach, and what ends it. Every file and server here is the test's own."""

import asyncio
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import psutil
import pytest

from tests.classes import save
from tests.lessons import ROOT
from tictactoe._hand_ins.reading import File
from tictactoe._hand_ins.sandbox import client
from tictactoe._hand_ins.sandbox.client import NoSandbox, Sandbox
from tictactoe._hand_ins.sandbox.programs import Program, run_program
from tictactoe._hand_ins.sandbox.shapes import MAX_TEXT, checked

# Python's own walls are no boundary, so these go round them to the JavaScript outside.
JAVASCRIPT = """import sandbox_host
async def js(code):
    return await sandbox_host.send.constructor(f"return (async () => {code})()")()
assert await js("1 + 1") == 2"""


@pytest.fixture
def run(launch, tmp_path):
    """Give each cell's trouble, or None."""

    def run(*cells, seconds=20, beside=()):
        async def go():
            save(path := tmp_path / "work.ipynb", *cells)
            done = await run_program(launch, Program(File((path.name,), path), beside), seconds)
            await done.sandbox.close()
            return [done.troubles.get(n) for n in range(len(cells))]

        return asyncio.run(go())

    return run


@pytest.fixture
def server():
    class Noting(BaseHTTPRequestHandler):
        def handle(self):
            local.visits.append(self.client_address)

    with HTTPServer(("127.0.0.1", 0), Noting) as local:
        local.visits = []
        threading.Thread(target=local.serve_forever, daemon=True).start()
        yield local
        local.shutdown()


def test_a_hand_in_reaches_no_file_network_or_process(run, tmp_path, server, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    (notes := tmp_path / "notes.txt").write_text("mine")
    (script := tmp_path / "secret.js").write_text("export default 1")
    made, port = tmp_path / "made", server.server_port
    address = f"http://127.0.0.1:{port}/a.js"
    refused = [
        f"open({str(notes)!r}).read()",
        f"open({str(made)!r}, 'w')",
        "import os\nos.environ['TEACHERS_SECRET']",
        f"import urllib.request\nurllib.request.urlopen({address!r}, timeout=1)",
        f"import subprocess\nsubprocess.run(['touch', {str(made)!r}])",
        f'await js("import({script.as_uri()!r})")',
        f'await js("import({address!r})")',
        f"await js(\"(await import('node:fs')).readFileSync({str(notes)!r})\")",
        f"await js(\"(await import('node:fs')).writeFileSync({str(made)!r}, '')\")",
        f"await js(\"(await import('node:child_process')).execSync('touch {made}')\")",
        f"await js(\"new WebSocket('ws://127.0.0.1:{port}')\")",
        "await js(\"(await import('node:process')).env.HOME.length\")",
    ]
    harmless = [
        "%%writefile ~/notes.txt\ntheirs",
        f"!touch {made}",
        f"import os\nos.system('touch {made}')",
        f'await js("fetch({address!r})")',
    ]
    first, *troubles = run(JAVASCRIPT, *refused, *harmless)
    assert first is None
    assert [cell for cell, trouble in zip(refused, troubles, strict=False) if not trouble] == []
    assert (notes.read_text(), made.exists(), server.visits) == ("mine", False, [])


@pytest.mark.slow
def test_a_hand_in_has_its_own_files_and_leaves_nothing_for_the_next(run, tmp_path):
    (tmp_path / "data").write_text("N = 7")
    beside = [File(("a",), tmp_path / "data", inner=("lib", "tools.py"))]
    places = ("cache.txt", "/tmp/cache.txt", "/home/student/cache.txt")
    cells = [f"open({place!r}, 'x').close()" for place in places]
    cells += ["import tictactoe\nassert tictactoe.ONE == 1\ntictactoe.ONE = 5"]
    own = "from lib.tools import N\nassert open('lib/tools.py').read() == f'N = {N}'"
    assert run(*cells, own, beside=beside) == [None] * 5
    *troubles, last = run(*cells, own)
    assert (troubles, last.words) == ([None] * 4, "raised ModuleNotFoundError")


@pytest.mark.slow
def test_an_accident_ends_its_own_cell(run):
    accidents = {
        "while True: print('more')": "ran too long, and was stopped",
        "input()": "waited for typing",
        "big = bytearray(2 * 10**9)": "used too much memory",
        "with open('log', 'wb') as f:\n    for _ in range(999): f.write(bytes(10**6))": (
            "raised OSError"
        ),
        "exit()": "raised SystemExit",
        "oops(": "raised SyntaxError",
        "import pandas": "raised ModuleNotFoundError",
    }
    harmless = [
        "import time\ntime.sleep(999)",
        "%pip install pandas\n!pip install pandas\n%matplotlib inline",
        "import matplotlib.pyplot as plt\nfigure, axes = "
        "plt.subplots()\naxes.plot([1])\nplt.show()",
        "assert kept",
    ]
    troubles = run("kept = 1", *accidents, *harmless, seconds=4)[1:]
    assert [each and each.words for each in troubles] == [*accidents.values(), *[None] * 4]


@pytest.mark.slow
@pytest.mark.parametrize(
    "fatal",
    [
        "import os\nos._exit(1)",
        "while True:\n    try:\n        while True: pass\n    except: pass",
        "sum(iter(int, 1))",
        "import sandbox_host\nsandbox_host.send('x' * 30_000_000)",
        "import sandbox_host\nsandbox_host.send('not JSON')",
    ],
    ids=range(5),
)
def test_a_cell_that_ends_python_is_left_out_of_a_second_run(run, fatal, monkeypatch):
    monkeypatch.setattr(client, "OF_SILENCE", 20)
    before, trouble, after = run("kept = 1", fatal, "assert kept", seconds=2)
    assert (before, after) == (None, None)
    assert trouble.may_be_the_sandboxs


@pytest.mark.slow
def test_the_guard_stops_every_accident_in_pyodide_too(run):
    beside = [File(("accidents.py",), ROOT / "tests/guard/accidents.py")]
    cell = (
        "import accidents, builtins\nbuiltins.exit = exit\nassert accidents.stop_them_all() == "
        "'all stopped'"
    )
    assert run(cell, seconds=600, beside=beside) == [None]


def test_an_interrupt_leaves_no_process_or_folder_behind(launch, tmp_path):
    save(path := tmp_path / "work.ipynb", "while True: pass")
    before, started = set(psutil.Process().children()), {}

    async def interrupt():
        task = asyncio.create_task(run_program(launch, Program(File((path.name,), path)), 999))
        while not (new := set(psutil.Process().children()) - before):
            await asyncio.sleep(0.05)
        started.update({each: Path(each.cwd()) for each in new})
        task.cancel()
        await task

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(interrupt())
    assert [(each.is_running(), home.exists()) for each, home in started.items()] == [
        (False, False)
    ]


def test_a_sandbox_that_cannot_start_is_no_fault_of_the_hand_ins(launch):
    async def call():
        (command,) = launch.args
        sandbox = Sandbox(lambda: launch.func([*command[:-1], "no such folder"]))
        try:
            await sandbox.call("builtins:print")
        finally:
            await sandbox.close()

    with pytest.raises(NoSandbox, match="This computer"):
        asyncio.run(call())


def test_what_comes_out_is_checked_and_cut_to_length():
    assert checked("\0\ud800" + "x" * 10**6, str) == "?" + "x" * (MAX_TEXT - 2)
    for value, shape in [(True, int), ([1, "2"], [int]), ({}, {"a": str}), ("a", [str])]:
        with pytest.raises(TypeError):
            checked(value, shape)
