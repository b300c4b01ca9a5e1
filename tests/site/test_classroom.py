"""The site as a classroom uses it: a first game, a tournament, a tablet and a projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.site.actions import notice

pytestmark = pytest.mark.site


def test_a_cell_that_is_run_too_soon_waits_and_reopens_as_a_picture(new_browser, site):
    site.faults.append(("python/stdlib-", 404))
    page = new_browser().visit("lab/index.html?path=00-play.ipynb")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    (again := page.get_by_role("button", name="Try again")).wait_for()
    site.faults.clear()
    again.click()
    expect(notice(page)).to_contain_text("Python is loading")
    page.get_by_role("button", name="row 0, column 0: empty").click()
    expect(page.get_by_text("O played (1, 1)")).to_be_visible()
    expect(notice(page)).to_be_hidden()
    page.wait_for_function(f"!{PANEL}.model.dirty")
    page.reload()
    expect(page.get_by_text("A still picture").first).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_a_tournament_of_files_is_sent_to_the_desk(learner):
    with learner.open("09-tournament.ipynb") as lesson:
        cell = lesson.cell("import")
        lesson.set_source(cell, 'from tictactoe.widgets import tournament\ntournament("entries")')
        lesson.run(cell)
        expect(cell).to_contain_text("Run their tournament on the teacher's desk")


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
