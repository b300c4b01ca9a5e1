"""The two ways to install the course without a checkout, each into a clean environment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LESSONS, Lab

pytestmark = pytest.mark.network

ROOT = LESSONS.parent


class InstalledLab(Lab):
    """Starts JupyterLab by the installed command."""

    def __init__(self, lessons: Path, command: str) -> None:
        super().__init__(lessons)
        self.command = command

    def server_command(self) -> list[str]:
        return [self.command, str(self.folder)]


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT], check=True
    )
    return next(folder.glob("tictactoe_notebooks-*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"  # installs the last commit, not the working tree


def files_for_browsers(package):
    kinds = {".js", ".css", ".html", ".json"}
    return {path.relative_to(package) for path in package.rglob("*") if path.suffix in kinds}


@pytest.mark.parametrize("route", [wheel, git_url])
def test_the_installed_command_gives_a_working_first_lesson(route, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    install = [scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*install, route(tmp_path)], check=True)

    command = shutil.which("tictactoe-lessons", path=scripts)
    subprocess.run([command, "my lessons", "--no-launch"], check=True)
    copied = {path.name for path in Path("my lessons").glob("*.ipynb")}
    assert copied == {path.name for path in LESSONS.glob("*.ipynb")}
    subprocess.run([shutil.which("tictactoe-handouts", path=scripts)], check=True)
    assert len(list(Path("handouts").glob("*.html"))) == len(copied)
    subprocess.run([shutil.which("tictactoe-site", path=scripts), "--help"], check=True)
    (hosts,) = scripts.parent.glob("[Ll]ib/**/site-packages/tictactoe/_hosts")
    assert files_for_browsers(hosts.parent) == files_for_browsers(ROOT / "tictactoe") != set()

    with InstalledLab(tmp_path / "my lessons", command) as lab, lab.visit("/") as lesson:
        lesson.run_all()
        assert lesson.errors() == []
        lesson.page.get_by_role("button", name="row 0, column 0: empty").first.click()
        expect(lesson.page.get_by_role("button", name="row 0, column 0: X").first).to_be_visible()
