"""start.py with the real venv and pip, offline, in a checkout whose programs are stand-ins."""

import ast
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

START = Path(__file__).resolve().parents[2] / "start.py"
COMMANDS = ["_hosts/launcher", "_teacher/mark", "_teacher/handouts"]
INSTALLING = "Installing the course"
STAND_IN = """
import json, sys, needed
print(json.dumps([__spec__.name, *sys.argv[1:], sys.prefix, needed.VERSION]))
sys.exit(5 if "--fail" in sys.argv else 0)
"""


class Checkout:
    def __init__(self, root):
        self.root = root
        self.venv = root / ".venv"
        for name in ["pytest", *(f"tictactoe/{name}" for name in COMMANDS)]:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / f"{name}.py").write_text(STAND_IN)
        (root / "tictactoe" / "__init__.py").touch()
        shutil.copy(START, root)
        (root / "requirements.txt").write_text("-r requirements-lessons.txt\n")
        self.require("1")

    def require(self, version):
        """Build a one-module wheel, and make it the only requirement."""
        name, info = f"needed-{version}-py3-none-any.whl", f"needed-{version}.dist-info"
        with zipfile.ZipFile(self.root / name, "w") as wheel:
            wheel.writestr("needed.py", f"VERSION = {version!r}")
            wheel.writestr(
                f"{info}/METADATA", f"Metadata-Version: 2.1\nName: needed\nVersion: {version}"
            )
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr(f"{info}/RECORD", "")
        (self.root / "requirements-lessons.txt").write_text(f"./{name}\n")

    def launch(self, *arguments, **options):
        return subprocess.Popen(
            [sys.executable, self.root / "start.py", *arguments],
            cwd=self.root.parent,
            env=os.environ | {"PIP_NO_INDEX": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **options,
        )

    def start(self, *arguments):
        process = self.launch(*arguments)
        output, errors = process.communicate()
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)


def report(result):
    """What the stand-in saw: its name, its arguments, its venv and the installed version."""
    assert result.stdout.endswith("]\n"), result.stderr
    return json.loads(result.stdout.splitlines()[-1])


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return Checkout(tmp_path_factory.mktemp("start").resolve() / "my cöurse")


@pytest.fixture
def checkout(shared):
    """A checkout that has been started before. Making a venv is slow, so the tests share one."""
    shared.require("1")
    report(shared.start())
    return shared


def test_a_second_start_installs_nothing_and_opens_the_lessons(checkout):
    result = checkout.start("--port=9999")
    assert INSTALLING not in result.stdout
    assert report(result) == [
        "tictactoe._hosts.launcher",
        "--port=9999",
        str(checkout.venv),
        "1",
    ]


def test_pytest_gets_the_arguments_and_sets_the_exit_code(checkout):
    result = checkout.start("test", "-k", "a or b", "--fail")
    assert report(result)[:2] == ["pytest", "--numprocesses=auto"]
    assert report(result)[-5:-2] == ["-k", "a or b", "--fail"]
    assert result.returncode == 5


def test_new_requirements_are_installed_beside_what_is_there(checkout):
    (checkout.venv / "theirs").touch()
    checkout.require("2")
    result = checkout.start()
    assert INSTALLING in result.stdout
    assert report(result)[-1] == "2"
    assert (checkout.venv / "theirs").exists()


@pytest.mark.slow
def test_a_half_made_venv_is_finished(checkout):
    shutil.rmtree(checkout.venv)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", checkout.venv], check=True)
    assert report(checkout.start())[-1] == "1"


@pytest.mark.parametrize("command", ["mark", "handouts"])
def test_a_teachers_command_gets_its_arguments(checkout, command):
    assert report(checkout.start(command, "a b"))[:2] == [f"tictactoe._teacher.{command}", "a b"]


def test_a_moved_folder_starts_offline_even_if_it_wants_an_upgrade(checkout, monkeypatch):
    home, moved = checkout.root, checkout.root.with_name("möved again")
    monkeypatch.setattr(checkout, "root", home.rename(moved))
    try:
        assert INSTALLING not in checkout.start().stdout
        (moved / "requirements-lessons.txt").write_text("needed==99")
        result = checkout.start()
        assert "going on with what was installed" in result.stderr
        assert report(result)[-2:] == [str(moved / ".venv"), "1"]
    finally:
        moved.rename(home)


def test_only_the_tests_need_their_tools_and_a_failed_install_names_the_cause(checkout):
    requirements = checkout.root / "requirements.txt"
    wanted = requirements.read_text()
    checkout.require("3")
    requirements.write_text(wanted + "./missing-1-py3-none-any.whl")
    learner, result = checkout.start(), checkout.start("test")
    requirements.write_text(wanted)
    assert report(learner)[-1] == "3"
    assert result.returncode == 1
    assert "missing-1-py3-none-any.whl" in result.stderr
    assert "The install failed" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a POSIX terminal does")
@pytest.mark.slow
def test_ctrl_c_is_clean_and_the_next_start_finishes_the_install(checkout):
    requirements = checkout.root / "requirements-lessons.txt"
    wanted = requirements.read_text()
    (checkout.venv / "installed.txt").unlink()  # as in a first install
    pipe = checkout.root / "pipe.txt"
    os.mkfifo(pipe)
    requirements.write_text("-r pipe.txt")
    # A test run in the background ignores Ctrl-C, and its children would inherit that.
    process = checkout.launch(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    with pipe.open("w"):  # returns once pip is reading, and holds it there
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 130
    assert errors.strip() == "Stopped. Run start.py again to finish the install."

    requirements.write_text(wanted)
    next(checkout.venv.rglob("needed.py")).unlink()  # as if pip had got halfway through it
    assert report(checkout.start())[-1] == "1"


def test_a_deep_folder_on_windows_gets_a_venv_with_a_short_path(tmp_path, monkeypatch):
    monkeypatch.setattr(os.path, "expanduser", lambda _: str(tmp_path))
    place = runpy.run_path(str(START))["place_for_venv"]
    deep = "OneDrive - A School " * 4
    assert Path(place(deep, windows=True)) == tmp_path / ".tictactoe-venv"
    assert Path(place(deep, windows=False)) == Path(deep, ".venv")
    assert Path(place("course", windows=True)) == Path("course", ".venv")


def test_an_old_python_gets_one_sentence(tmp_path):
    script = shutil.copy(START, tmp_path)
    pretend = "import runpy, sys; sys.version_info = (3, 9, 1); "
    pretend += "runpy.run_path(sys.argv[1], run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", pretend, script], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == "This course needs Python 3.11 or newer, but this is 3.9.\n"
    assert not (tmp_path / ".venv").exists()


def test_it_has_no_syntax_that_would_stop_an_old_python_first():
    tree = ast.parse(START.read_text(), feature_version=(3, 4))
    assert not [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.Starred)]
