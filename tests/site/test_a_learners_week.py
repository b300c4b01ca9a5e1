"""From the link to a mark, as a learner and a teacher would."""

import csv
import subprocess
import sys

import pytest
from playwright.sync_api import Page, expect

from tests.browser.lab import PANEL, Notebook
from tests.site.host import Learner, build, serving
from tictactoe import next_move
from tictactoe.widgets import tournament

pytestmark = pytest.mark.site

ANSWER = 'my_move = (2, 0)  # café\n\ncheck("certain_win", my_move)'
PLAYER = "def my_player(board):\n    return board.moves[0]\n"
# Where the first release of the site kept a learner's files. Every later one must look there.
STORED = """path => new Promise(resolve => {
    indexedDB.open("tictactoe-course").onsuccess = ({target: {result: database}}) => {
        database.transaction("files").objectStore("files").get(path).onsuccess = event => {
            database.close();
            resolve(JSON.stringify(event.target.result?.content ?? ""));
        };
    };
})"""


def type_into(lesson, text, source):
    cell = lesson.cell(text)
    cell.locator(".cm-content").click()
    lesson.page.keyboard.press("Control+a")
    lesson.page.keyboard.insert_text(source)
    return cell


def download(lesson, target):
    lesson.page.get_by_role("menuitem", name="File").click()
    with lesson.page.expect_download() as arriving:
        lesson.page.locator('[data-command="docmanager:download"]').click()
    arriving.value.save_as(target)


def shows_the_work(page):
    expect(page.locator(".jp-Cell .cm-content", has_text="play()").first).to_be_visible()
    expect(page.locator(".jp-OutputArea-output img").first).to_be_visible()
    saved = page.evaluate(f"JSON.stringify({PANEL}.model.toJSON())")
    assert "(2, 0)  # café" in saved
    assert "widget-view" not in saved
    for fault in ("Loading widget", "model not found"):
        expect(page.get_by_text(fault)).to_have_count(0)


def test_work_is_kept_handed_in_and_carried_away(distribution, playwright, tmp_path):
    folder, hand_in = tmp_path / "www" / "course", tmp_path / "in" / "Ann Lee.ipynb"
    build(folder)
    with serving(folder.parent) as server:
        learner = Learner(playwright, tmp_path / "profile", f"{server.address}course/")
        with learner:
            page = learner.visit()
            expect(page.get_by_role("link", name="03 · How do three loops")).to_be_visible()
            page.get_by_role("link", name="Start the first lesson").click()
            expect(page.locator("#ttt-notice")).to_contain_text("Python is loading")
            page.locator(".jp-CodeCell .cm-content").first.click()
            page.keyboard.press("Shift+Enter")
            page.get_by_role("button", name="row 0, column 0: empty").click()
            expect(page.get_by_text("O played (1, 1)")).to_be_visible()
            expect(page.locator("#ttt-notice")).to_be_hidden()

            lesson = Notebook(page, Page.close)
            cell = type_into(lesson, "my_move = ...", ANSWER)
            lesson.run_all()
            expect(cell).to_contain_text("Passed")
            page.wait_for_function(f"!{PANEL}.model.dirty")
            assert "# café" in page.evaluate(STORED, "00-play.ipynb")
            page.reload()
            shows_the_work(page)

        build(folder.with_name("moved"))
        learner.address = f"{server.address}moved/"
        with learner, learner.open("00-play.ipynb") as lesson:
            shows_the_work(lesson.page)
            type_into(lesson, "you=TWO)", PLAYER)
            download(lesson, hand_in)  # at once, with no time for an autosave

        with Learner(playwright, tmp_path / "elsewhere", learner.address) as other:
            page = other.visit("lab/index.html")
            page.get_by_text("00-play.ipynb").wait_for()
            with page.expect_file_chooser() as choosing:
                page.get_by_title("Upload Files").click()
            file = {"name": "00-play.ipynb", "mimeType": "", "buffer": hand_in.read_bytes()}
            choosing.value.set_files(file)
            page.get_by_role("button", name="Overwrite").click()
            shows_the_work(page)

            page.evaluate(f"{PANEL}.context.rename('mine.ipynb')")
            page.locator(".jp-DirListing-item", has_text="00-play.ipynb").dblclick()
            page.wait_for_function(f"{PANEL}.model?.toString().includes('my_move = ...')")

    marks = tmp_path / "marks.csv"
    command = [sys.executable, "-m", "tictactoe._teacher.mark", hand_in.parent, "--out", marks]
    subprocess.run(command, check=True)
    (row,) = csv.DictReader(marks.read_text(encoding="utf-8-sig").splitlines())
    assert (row["student"], row["certain_win"]) == ("Ann Lee", "passed")
    standings = tournament(hand_in.parent, next_move)
    assert (len(standings.rows), standings.forfeits) == (2, {})


def test_files_can_be_entered_in_a_tournament(learner):
    files = {"Ann.py": PLAYER, "Bob.py": "def my_player(board):\n    while True:\n        pass\n"}
    with learner.open("09-tournament.ipynb") as lesson:
        for name, content in files.items():
            lesson.page.evaluate(
                "([name, content]) => jupyterapp.serviceManager.contents"
                ".save(name, {type: 'file', format: 'text', content})",
                [name, content],
            )
        cell = lesson.cell("import")
        imports = "from tictactoe import next_move\nfrom tictactoe.widgets import tournament\n"
        lesson.set_source(cell, imports + 'tournament("Ann.py", "Bob.py", next_move)')
        lesson.run(cell)
        expect(cell.get_by_role("cell", name="Ann")).to_be_visible()
        expect(cell).to_contain_text("Bob forfeits")
        expect(cell).to_contain_text("A browser cannot keep entries apart")


def test_the_tablet_layout_and_slides_and_no_show_is_left_running(learner):
    lesson = learner.open("00-play.ipynb")
    page = lesson.page
    cell = lesson.cell("play()")
    lesson.run(cell)
    page.set_viewport_size({"width": 768, "height": 1024})
    page.wait_for_function(f"{PANEL}.node.offsetWidth > 700")
    expect(cell.locator(".ttt img").first).to_be_in_viewport(ratio=1)

    page.set_viewport_size({"width": 1280, "height": 720})
    lesson.present()
    expect(page.locator(".jp-Cell .jp-RenderedMarkdown p").first).to_have_css("font-size", "24px")
    lesson.go_to_cell(1)
    square = cell.get_by_role("button", name="row 0, column 0:")
    square.click(position={"x": 4, "y": 30})
    expect(square).to_have_accessible_name("row 0, column 0: X")
    page.close()

    with learner.open("01-the-board.ipynb") as lesson:
        expect(lesson.page.get_by_role("menuitem", name="File")).to_be_visible()
        expect(lesson.page.locator(".jp-deck-mod-onscreen")).to_have_count(0)
