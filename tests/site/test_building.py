"""The command. What fails early needs neither a distribution nor the build tools."""

import hashlib
import json
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tests.lessons import LESSONS
from tests.site.host import build, serving
from tictactoe._hosts.site import BuildError, lessons, lite, pyodide
from tictactoe._hosts.site.__main__ import main


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def small_pyodide(tmp_path, monkeypatch):
    """A distribution in which each file holds its own name."""
    folder = tmp_path / "pyodide"
    folder.mkdir()

    def add(name):
        (folder / name).write_text(name)
        return hashlib.sha256(name.encode()).hexdigest()

    packages = {
        name: {"file_name": f"{name}.whl", "sha256": add(f"{name}.whl"), "depends": []}
        for name in (*pyodide.THEIRS, "stack-data", "unneeded")
    }
    packages["ipython"]["depends"] = ["Stack_Data"]
    (folder / pyodide.LOCK).write_text(json.dumps({"info": {}, "packages": packages}))
    monkeypatch.setattr(pyodide, "CORE", {name: add(name) for name in pyodide.CORE})
    return folder


@pytest.fixture
def run(small_pyodide, monkeypatch):
    """The command, with a copy in place of JupyterLite's own build."""
    monkeypatch.setattr(lite, "build", lambda source, site, packages: source.rename(site))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return lambda *words: main(["--pyodide", str(small_pyodide), *map(str, words)])


def test_a_folder_and_an_address_give_the_same_needed_files(small_pyodide, tmp_path):
    pyodide.gather(str(small_pyodide), tmp_path / "one")
    with serving(small_pyodide) as server:
        pyodide.gather(server.address, tmp_path / "two")
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    lock = json.loads((tmp_path / "one" / pyodide.LOCK).read_text())["packages"]
    assert set(lock) == {*pyodide.THEIRS, *pyodide.OURS, "stack-data"}
    assert not (tmp_path / "one" / "unneeded.whl").exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("stack-data.whl", "cut short", "stack-data.whl has the wrong checksum"),
        ("pyodide.asm.wasm", "", "pyodide.asm.wasm has the wrong checksum"),
        ("jedi.whl", None, "Could not get jedi.whl"),
        (pyodide.LOCK, "<html>Sign in</html>", "cannot be used"),
        (pyodide.LOCK, '{"packages": {}}', "cannot be used.*beautifulsoup4"),
    ],
)
def test_a_bad_download_leaves_the_site_whole(run, small_pyodide, tmp_path, name, content, message):
    site = tmp_path / "www" / "site"
    run(site)
    before = contents(site.parent)
    (small_pyodide / name).unlink()
    if content is not None:
        (small_pyodide / name).write_text(content)
    with serving(small_pyodide) as server, pytest.raises(SystemExit, match=message):
        run(site, "--pyodide", server.address)
    assert contents(site.parent) == before


def test_a_rebuild_replaces_a_site_and_refuses_anything_else(run, tmp_path, monkeypatch, capsys):
    site = tmp_path / "my site"
    run(site)
    assert f"--directory '{site}'" in capsys.readouterr().out
    (site / ".DS_Store").touch()
    run(site)
    (site / "files" / "mine.ipynb").write_text("my work")
    before = contents(site)
    with pytest.raises(SystemExit, match=r"no part of a built site: files/mine\.ipynb"):
        run(site)
    with pytest.raises(SystemExit, match="is a file"):
        run(site / "index.html")
    monkeypatch.chdir(site)
    with pytest.raises(SystemExit, match="You are in"):
        run(".")
    assert contents(site) == before


def test_a_teachers_folder_gives_its_lessons_and_nothing_private(run, tmp_path):
    own, site = tmp_path / "work", tmp_path / "site"
    (own / "hand-ins").mkdir(parents=True)
    first = nbformat.read(LESSONS[0], 4)
    first.cells[0].source = "# Café <b>$1</b>\n\n![our class](pictures/our%20class.png)"
    (own / "Week 1.ipynb").write_text(nbformat.writes(first), encoding="utf-16")
    (own / LESSONS[1].name).write_bytes(LESSONS[1].read_bytes())
    (own / "pictures").mkdir()
    for name in ("hand-ins/Ann.ipynb", "marks.csv", "week3.py", "pictures/our class.png"):
        (own / name).write_text("")
    run(site, "--from", own)
    published = {path.as_posix() for path in contents(site / "files")}
    assert published == {"Week 1.ipynb", LESSONS[1].name, "pictures/our class.png"}
    page = (site / "index.html").read_text(encoding="utf-8")
    assert 'path=Week%201.ipynb">Café &lt;b&gt;$1&lt;/b&gt;<' in page
    text = (site / "files" / "Week 1.ipynb").read_text(encoding="utf-8")
    assert f"[01 The board]({LESSONS[1].name})" in text
    assert "| 02 Direction vectors |" in text


@pytest.mark.parametrize("content", ["", "[]", '{"cells": 3}', '{"nbformat": 4}', "{"])
def test_a_damaged_lesson_is_named(tmp_path, content):
    (tmp_path / "01.ipynb").write_text(content)
    with pytest.raises(SystemExit, match=r"01\.ipynb is damaged"):
        lessons.publish(tmp_path, tmp_path / "out")


def test_a_folder_with_no_lessons_is_refused(tmp_path):
    for folder, message in ((tmp_path, "no notebooks in"), (tmp_path / "gone", "no folder")):
        with pytest.raises(SystemExit, match=message):
            lessons.publish(folder, tmp_path / "out")


def test_tools_that_cannot_be_installed_leave_nothing_half_done(tmp_path, monkeypatch):
    monkeypatch.setattr(lite, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(lite, "TOOLS", ("--no-index", "./no-such-wheel.whl"))
    with pytest.raises(BuildError, match="could not be installed"):
        lite.install_tools()
    assert list(tmp_path.iterdir()) == []


def test_two_first_builds_at_once_share_the_tools(tmp_path, monkeypatch):
    def install(*arguments, advice):
        Path(arguments[3], "jupyterlite_core").mkdir(parents=True)

    def be_overtaken(*arguments, advice):
        monkeypatch.setattr(lite, "run", install)
        lite.install_tools()
        install(*arguments, advice=advice)

    monkeypatch.setattr(lite, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(lite, "run", be_overtaken)
    tools = lite.install_tools()
    assert (tools / "jupyterlite_core").is_dir()
    assert list(tmp_path.iterdir()) == [tools]


@pytest.mark.site
def test_a_build_from_a_server_survives_an_interrupted_rebuild(site, tmp_path):
    folder, address = tmp_path / "site", f"{site.link}static/pyodide".replace(" ", "%20")
    build(folder, pyodide=address)
    before = contents(tmp_path)
    assert Path("site/files", LESSONS[0].name) in before
    command = [sys.executable, "-um", "tictactoe._hosts.site", folder, "--pyodide", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as rebuild:
        next(line for line in rebuild.stdout if line.startswith(b"Building"))
        rebuild.terminate()
        assert b"is as it was" in rebuild.stderr.read()
    assert contents(tmp_path) == before
