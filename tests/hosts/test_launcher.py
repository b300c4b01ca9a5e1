"""The tictactoe-lessons command, up to the start of JupyterLab, and the server's save hook."""

import errno
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from tictactoe._hosts import copies, launcher, server
from tictactoe._lesson_files import course, notebooks

LESSONS = Path(__file__).resolve().parents[2] / "notebooks"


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


def test_an_options_value_may_follow_a_space(served):
    launcher.main(["--port", "9999", "--no-browser", "mine", "--ServerApp.port_retries", "0"])
    options = ["--port=9999", "--no-browser", "--ServerApp.port_retries=0"]
    assert served == [(Path.cwd() / "mine", options)]


@pytest.mark.parametrize("inside", ["mine", "mine/entries"])
def test_run_inside_a_copy_it_opens_that_copy(inside, tmp_path, served, monkeypatch):
    shutil.copytree(LESSONS, "mine", ignore=shutil.ignore_patterns(".*"))
    Path("mine/entries").mkdir()
    monkeypatch.chdir(inside)
    launcher.main([])
    assert served == [(tmp_path / "mine", [])]


def edit(path, kind, text):
    notebook = json.loads(path.read_bytes())
    next(cell for cell in notebook["cells"] if cell["cell_type"] == kind)["source"] = text
    path.write_text(json.dumps(notebook))


@pytest.fixture
def originals(tmp_path, monkeypatch):
    """Lessons that a test may change, in place of the course's."""
    folder = tmp_path / "notebooks"
    shutil.copytree(LESSONS, folder, ignore=shutil.ignore_patterns(".*"))
    monkeypatch.setattr(course, "LESSON_FOLDERS", [folder])
    return folder


@pytest.mark.parametrize(("recorded", "changed"), [(True, "code"), (False, "markdown")])
def test_an_upgrade_adds_lessons_and_names_the_newer_ones(originals, recorded, changed, capsys):
    launcher.main(["mine"])
    if not recorded:  # as the first release left it
        shutil.rmtree("mine/.course")
    edit(Path("mine/01-the-board.ipynb"), "code", "my answer")
    before = contents(Path("mine"))
    edit(originals / "00-play.ipynb", changed, "better")
    (originals / "99-new.ipynb").write_text("{}")
    capsys.readouterr()
    launcher.main(["mine"])
    assert contents(Path("mine")) == before | {"99-new.ipynb": b"{}"}
    output = capsys.readouterr().out
    assert re.findall(r"(\S+), which has a newer version", output) == ["00-play.ipynb"]
    assert "rename your copy" in output

    Path("mine/00-play.ipynb").rename("mine/00-old.ipynb")
    launcher.main(["mine"])
    launcher.main(["mine"])
    assert "newer" not in capsys.readouterr().out


@pytest.mark.parametrize("forgotten", [None, ".course/given", ".course"])
def test_a_removed_lesson_stays_out_until_it_is_asked_for(originals, forgotten, capsys):
    launcher.main(["mine"])
    if forgotten:  # as each release left it
        shutil.rmtree(Path("mine", forgotten))
    if forgotten == ".course":
        launcher.main(["mine"])
    Path("mine/08-bigger-boards.ipynb").unlink()
    Path("mine/01-the-board.ipynb").rename("mine/week 1.ipynb")
    before = contents(Path("mine"))
    launcher.main(["mine"])
    edit(originals / "08-bigger-boards.ipynb", "markdown", "an upgrade")
    launcher.main(["mine"])
    assert contents(Path("mine")) == before
    assert "--restore 08 puts it back" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="No lesson is called 8"):
        launcher.main(["mine", "--restore", "8"])
    launcher.main(["--restore", "08", "mine"])
    assert set(contents(Path("mine"))) - set(before) == {"08-bigger-boards.ipynb"}
    launcher.main(["mine", "--restore=all"])
    assert contents(Path("mine")) == before | contents(originals)


def test_a_clone_restores_a_lesson_too(originals, served):
    launcher.open_clone([])
    (lesson := Path("work/03-the-win-check.ipynb")).unlink()
    launcher.open_clone([])
    assert not lesson.exists()
    launcher.open_clone(["--restore", "03", "--port", "9999"])
    assert lesson.exists()
    assert served[-1][1] == ["--port=9999"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_work_saved_among_a_clones_lessons_is_found_and_kept(originals, served, capsys):
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@b", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        subprocess.run(git + command, check=True, capture_output=True)
    edit(originals / "01-the-board.ipynb", "code", "my answer")
    (originals / "entries").mkdir()
    (originals / "entries/Zoë.py").write_text("mine")
    saved, work = contents(originals), originals.with_name("work")
    launcher.open_clone(["--port", "9999"])
    assert served == [(work, ["--port=9999"])]
    assert contents(work) == contents(originals) == saved
    assert (work / "entries/Zoë.py").read_text() == "mine"
    assert "work/01-the-board.ipynb holds them too" in capsys.readouterr().out

    subprocess.run([*git, "restore", "notebooks"], check=True)
    launcher.open_clone([])
    assert contents(work) == saved
    assert "newer" not in capsys.readouterr().out


def test_a_learners_own_tictactoe_py_is_named_as_the_cause(tmp_path, capsys):
    Path("tictactoe.py").write_text("print('my game')")
    launcher.main(["."])
    assert "Rename your tictactoe.py" in capsys.readouterr().out
    cell = nbformat.v4.new_code_cell("from tictactoe.widgets import play")
    kernels = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=server.ThisPythonOnly())
    client = NotebookClient(nbformat.v4.new_notebook(cells=[cell]), km=kernels, allow_errors=True)
    (error,) = client.execute(cwd=tmp_path, cleanup_kc=True).cells[0].outputs
    assert "tictactoe.py has the name of the course's package" in error.evalue


def test_a_learners_file_is_kept_and_named(tmp_path, served, capsys):
    mine = tmp_path / "00-play.ipynb"
    mine.write_text("my answers")
    launcher.main(["--no-launch", "."])
    assert contents(tmp_path) == contents(LESSONS) | {mine.name: b"my answers"}
    output = capsys.readouterr().out
    assert "kept your 00-play.ipynb" in output
    assert output.count("kept your") == 1
    assert not served


@pytest.mark.parametrize("arguments", [["one", "two"], ["--no-launch", "--port=9999"]])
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
        patch.setattr(copies.tempfile, "TemporaryFile", refuse)
        with pytest.raises(SystemExit, match=r"Cannot write the lessons to .*: Permission denied"):
            launcher.main(["."])
    assert not served


@pytest.mark.skipif(os.name == "nt", reason="fills the disk by a POSIX limit on file size")
def test_a_full_disk_leaves_no_half_lesson(tmp_path):
    script = "import resource; from tictactoe._hosts.launcher import main; "
    script += "resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)); main(['.', '--no-launch'])"
    # -B, or a late import would leave half a .pyc file behind, for other tests to trip on.
    result = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True)
    assert "Cannot write the lessons" in result.stderr
    assert not contents(tmp_path)


def test_jupyters_help_is_reachable():
    command = [sys.executable, "-m", "tictactoe._hosts.server", ".", "--help"]
    assert "--no-browser" in subprocess.check_output(command, text=True)


def test_saving_keeps_a_widgets_picture_and_drops_its_link():
    data = {notebooks.WIDGET_VIEW: {"model_id": "1"}, "text/html": "<img>"}
    cells = [{"cell_type": "markdown"}, {"outputs": [{"text": "hello"}, {"data": data}]}]
    notebook = {"metadata": {"widgets": {}, "title": "Kept"}, "cells": cells}
    server.before_save(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    assert data == {"text/html": "<img>"}
    assert notebook["metadata"] == {"title": "Kept"}


def test_saving_leaves_other_files_alone():
    model = {"type": "file", "content": "print(1)"}
    server.before_save(model=model, path="player.py")
    assert model == {"type": "file", "content": "print(1)"}
