"""The command. What fails early needs neither a distribution nor the build tools."""

import hashlib
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tests.lessons import LESSONS
from tests.site.host import build, serving
from tictactoe._hosts.site import desk, distribution, lite, pages, python
from tictactoe._hosts.site.__main__ import main
from tictactoe._pyodide import SetupError, tools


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
        for name in (*distribution.WANTED, "stack-data", "unneeded")
    }
    packages["ipython"]["depends"] = ["Stack_Data"]
    (folder / distribution.LOCK).write_text(json.dumps({"info": {}, "packages": packages}))
    monkeypatch.setattr(distribution, "CORE", {name: add(name) for name in distribution.CORE})
    return folder


@pytest.fixture
def run(small_pyodide, monkeypatch):
    """The command, without JupyterLite, the compiler and the handouts."""
    monkeypatch.setattr(lite, "build", lambda source, site: source.rename(site))
    for module, name in [(lite, "kernel_wheels"), (lite, "kernel_worker"), (pages, "write_pages")]:
        monkeypatch.setattr(module, name, lambda site: None)
    for module, name in [
        (python, "write_python"),
        (pages, "write_scripts"),
        (desk, "write_desk"),
        (pages, "write_index"),
    ]:
        monkeypatch.setattr(module, name, lambda *_: {})
    monkeypatch.setattr("tictactoe._hosts.site.__main__.write_handouts", lambda *_: {})
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return lambda *words: main(["--pyodide", str(small_pyodide), *map(str, words)])


def test_a_folder_and_an_address_give_the_same_needed_files(small_pyodide, tmp_path):
    distribution.fetch_distribution(str(small_pyodide), tmp_path / "one")
    with serving(small_pyodide) as server:
        distribution.fetch_distribution(server.address, tmp_path / "two")
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    lock = json.loads((tmp_path / "one" / distribution.LOCK).read_text())["packages"]
    assert set(lock) == {*distribution.WANTED, "stack-data"}
    assert not (tmp_path / "one" / "unneeded.whl").exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("stack-data.whl", "cut short", "stack-data.whl has the wrong checksum"),
        ("pyodide.asm.wasm", "", "pyodide.asm.wasm has the wrong checksum"),
        ("ipython.whl", None, "Could not get ipython.whl"),
        (distribution.LOCK, "<html>Sign in</html>", "cannot be used"),
        (distribution.LOCK, '{"packages": {}}', "cannot be used.*beautifulsoup4"),
    ],
)
@pytest.mark.slow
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
        run(site / "course.json")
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
    (own / "lessons.txt").write_text("week 1\r\n\r\n", encoding="utf-8-sig")
    (own / "pictures").mkdir()
    for name in ("hand-ins/Ann.ipynb", "marks.csv", "week3.py", "pictures/our class.png"):
        (own / name).write_text("")
    run(site, "--from", own)
    published = {path.as_posix() for path in contents(site / "files")}
    assert published == {"Week 1.ipynb", LESSONS[1].name, "pictures/our class.png"}
    listed = json.loads((site / "course.json").read_text())["lessons"][-1]
    assert (listed["title"], listed["stamp"]["lesson"]) == ("Café <b>$1</b>", "Week 1")
    text = (site / "files" / "Week 1.ipynb").read_text(encoding="utf-8")
    assert f"[01 The board]({LESSONS[1].name})" in text
    assert "| 02 Direction vectors |" in text


def test_a_killed_build_is_ignored_by_git_and_cleared_by_the_next(run, tmp_path, monkeypatch):
    def be_killed(*_):
        shutil.copytree(killed := next(tmp_path.glob(".site-unfinished-*")), f"{killed}-killed")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(lite, "build", be_killed)
        run(tmp_path / "site")
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert list(tmp_path.glob(".site-*/source/files/*.ipynb"))
    assert b".site-" not in subprocess.check_output(["git", "status", "-s"], cwd=tmp_path)
    run(tmp_path / "site")
    assert not list(tmp_path.glob(".site-*"))


def test_tools_that_cannot_be_installed_leave_nothing_half_done(tmp_path, monkeypatch):
    monkeypatch.setattr(tools, "user_cache_path", lambda *_, **__: tmp_path)
    with pytest.raises(SetupError, match="could not be installed"):
        tools.pip_packages("A tool", "--no-index", "./no-such-wheel.whl")
    assert list(tmp_path.iterdir()) == []


def test_two_first_builds_at_once_share_the_tools(tmp_path, monkeypatch):
    def install(folder):
        (folder / "program").touch()

    def be_overtaken(folder):
        tools.cached("tool", 1, install)
        install(folder)

    monkeypatch.setattr(tools, "user_cache_path", lambda *_, **__: tmp_path)
    folder = tools.cached("tool", 1, be_overtaken)
    assert (folder / "program").is_file()
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.site
def test_a_build_survives_an_interrupted_rebuild(distribution, tmp_path):
    folder, address = tmp_path / "site", distribution
    build(folder, pyodide=address)
    before = contents(tmp_path)
    assert Path("site/files", LESSONS[0].name) in before
    command = [sys.executable, "-um", "tictactoe._hosts.site", folder, "--pyodide", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as rebuild:
        next(line for line in rebuild.stdout if line.startswith(b"Building"))
        rebuild.terminate()
        assert b"is as it was" in rebuild.stderr.read()
    assert contents(tmp_path) == before
