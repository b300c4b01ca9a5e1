"""tools/refresh.py, run as a maintainer runs it."""

import json
import os
import platform
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

ROOT = Path(__file__).resolve().parents[2]
CELL_METADATA = {"slideshow": {"slide_type": "slide"}, "tags": ["exercise"]}


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    """A maintainer with a "python3" kernel of their own, which cannot start."""
    data = tmp_path_factory.mktemp("jupyter")
    kernel = data / "kernels" / "python3" / "kernel.json"
    kernel.parent.mkdir(parents=True)
    kernel.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Theirs"}))
    return os.environ | {"JUPYTER_PATH": str(data)}


def python(*args, env):
    return subprocess.run([sys.executable, *args], env=env, capture_output=True, text=True)


def refresh(*paths, env):
    return python(ROOT / "tools" / "refresh.py", *paths, env=env)


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, env):
    """A notebook that has been refreshed once."""
    timed = {**CELL_METADATA, "execution": {"iopub.status.busy": "2008-01-01T00:00:00Z"}}
    cells = [
        new_code_cell("import ipywidgets\nipywidgets.Button()", id="widget", metadata=timed),
        new_code_cell("print('×', flush=True)\nprint('o', flush=True)", id="stream"),
        new_code_cell("import matplotlib.pyplot as plt\n_ = plt.plot([1, 2])", id="figure"),
    ]
    path = tmp_path_factory.mktemp("lessons") / "a lesson.ipynb"
    nbformat.write(new_notebook(cells=cells, metadata={"widgets": {}, "title": "Kept"}), path)
    result = refresh(path, env=env)
    assert (result.returncode, result.stdout) == (0, "a lesson.ipynb: refreshed\n"), result.stderr
    return path


def test_outputs_are_saved_without_live_widgets(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    widget, stream, figure = notebook.cells
    assert list(widget.outputs[0].data) == ["text/plain"]
    assert [output.text for output in stream.outputs] == ["×\no\n"]
    assert "image/png" in figure.outputs[-1].data
    assert "widgets" not in notebook.metadata


def test_the_authors_metadata_stays_and_the_machines_goes(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    assert [cell.id for cell in notebook.cells] == ["widget", "stream", "figure"]
    assert notebook.cells[0].metadata == CELL_METADATA
    assert notebook.metadata.title == "Kept"
    assert platform.python_version() not in json.dumps(notebook.metadata)


@pytest.mark.slow
def test_a_second_refresh_changes_no_byte(lesson, env):
    before = lesson.read_bytes()
    assert refresh(lesson, env=env).stdout == "a lesson.ipynb: unchanged\n"
    assert lesson.read_bytes() == before


@pytest.mark.slow
def test_our_pytest_settings_check_a_refreshed_lesson_strictly(lesson, env, tmp_path):
    stale = tmp_path / "stale.ipynb"
    stale.write_bytes(lesson.read_bytes().replace(b"print('o'", b"print('x'"))
    (tmp_path / ".ipynb_checkpoints").mkdir()
    (tmp_path / ".ipynb_checkpoints" / "old.ipynb").write_bytes(lesson.read_bytes())
    settings = ["-c", ROOT / "pyproject.toml", "--rootdir", tmp_path]
    assert "1 failed, 2 passed" in python("-m", "pytest", *settings, tmp_path, env=env).stdout


def test_each_failure_is_named_and_leaves_its_file_untouched(tmp_path, env):
    raises, garbled = tmp_path / "raises.ipynb", tmp_path / "garbled.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1"), new_code_cell("1 / 0")]), raises)
    garbled.write_text("<<<<<<< HEAD")
    before = raises.read_bytes()

    result = refresh(garbled, tmp_path / "missing.ipynb", raises, env=env)

    assert result.returncode == 1
    assert "garbled.ipynb was left as it is. It cannot be read" in result.stderr
    assert "missing.ipynb was left as it is. It cannot be read" in result.stderr
    assert "raises.ipynb was left as it is. Code cell 2 failed" in result.stderr
    assert "ZeroDivisionError: division by zero" in result.stderr
    assert raises.read_bytes() == before
