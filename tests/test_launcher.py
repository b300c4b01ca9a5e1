"""The tictactoe-lessons command, up to the start of JupyterLab, and the server's save hook."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tictactoe._jupyter import launcher, server

LESSONS = Path(__file__).resolve().parents[1] / "notebooks"


@pytest.fixture(autouse=True)
def served(monkeypatch, tmp_path):
    """Work in an empty folder, and record what would have been served."""
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launcher, "serve", lambda *call: calls.append(call))
    return calls


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def test_every_lesson_is_copied_and_then_served(served):
    launcher.main([])
    folder = Path.cwd() / "tictactoe-lessons"
    assert contents(folder) == contents(LESSONS)
    assert served == [(folder, [])]


def test_other_options_go_to_jupyter(served):
    launcher.main(["year 9/my lessons", "--no-browser", "--port=9999"])
    assert served == [(Path.cwd() / "year 9" / "my lessons", ["--no-browser", "--port=9999"])]


def test_a_learners_file_is_kept_and_named(tmp_path, served, capsys):
    mine = tmp_path / "00-play.ipynb"
    mine.write_text("my answers")
    launcher.main(["--no-launch", "."])
    assert contents(tmp_path) == contents(LESSONS) | {mine.name: b"my answers"}
    output = capsys.readouterr().out
    assert "kept your 00-play.ipynb" in output
    assert output.count("kept your") == 1
    assert not served


@pytest.mark.parametrize(
    "arguments", [["--port", "9999"], ["one", "two"], ["--no-launch", "--port=9999"]]
)
def test_an_unclear_command_line_copies_nothing(arguments, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        launcher.main(arguments)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("folder", ["a file", "a file/lessons"])
def test_a_file_in_the_way_is_a_clear_error(folder, served):
    Path("a file").touch()
    with pytest.raises(SystemExit, match=r"Cannot write the lessons to .*a file.*another folder"):
        launcher.main([folder])
    assert not served


def test_an_unwritable_folder_is_a_clear_error_even_with_nothing_to_copy(monkeypatch, served):
    launcher.main([".", "--no-launch"])

    def refuse(**_):  # chmod would not stop an administrator
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(launcher.tempfile, "TemporaryFile", refuse)
        with pytest.raises(SystemExit, match=r"Cannot write the lessons to .*: Permission denied"):
            launcher.main(["."])
    assert not served


@pytest.mark.skipif(os.name == "nt", reason="fills the disk by a POSIX limit on file size")
def test_a_full_disk_leaves_no_half_lesson(tmp_path):
    script = "import resource; from tictactoe._jupyter.launcher import main; "
    script += "resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)); main(['.', '--no-launch'])"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "Cannot write the lessons" in result.stderr
    assert not contents(tmp_path)


def test_jupyters_help_is_reachable():
    command = [sys.executable, "-m", "tictactoe._jupyter.server", ".", "--help"]
    assert "--no-browser" in subprocess.check_output(command, text=True)


def test_saving_keeps_a_widgets_picture_and_drops_its_link():
    data = {server.WIDGET_VIEW: {"model_id": "1"}, "text/html": "<img>"}
    cells = [{"cell_type": "markdown"}, {"outputs": [{"text": "hello"}, {"data": data}]}]
    notebook = {"metadata": {"widgets": {}, "title": "Kept"}, "cells": cells}
    server.before_save(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    assert data == {"text/html": "<img>"}
    assert notebook["metadata"] == {"title": "Kept"}


def test_saving_leaves_other_files_alone():
    model = {"type": "file", "content": "print(1)"}
    server.before_save(model=model, path="player.py")
    assert model == {"type": "file", "content": "print(1)"}
