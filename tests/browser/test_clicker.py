"""A slide show as a teacher gives it: with a clicker, and with the clicks that slides ask for."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.lessons import cells, lesson

pytestmark = pytest.mark.slow

FOOT = "output => output.getBoundingClientRect().bottom - innerHeight"


def expect_cell(page, index):
    page.wait_for_function(f"{PANEL}.content.activeCellIndex === {index}", timeout=20_000)


def turn_to(notebook, text):
    """Show the slide of the first code cell that holds `text`, and give that cell."""
    cell = notebook.page.locator(".jp-CodeCell", has_text=text).first
    notebook.select(cell)
    expect(cell).to_be_visible()
    return notebook.cell(text)


def click_and_see(cell, control, words):
    """The output has grown, and its foot is on the screen."""
    output = cell.locator(".jp-OutputArea")
    control.click()
    expect(output.locator(words).last).to_be_attached(timeout=60_000)
    cell.page.wait_for_function(f"o => ({FOOT})(o) < 2", arg=output.element_handle(), timeout=9000)
    expect(output.locator(words).last).to_be_in_viewport(ratio=0.95)


@pytest.fixture
def show(lab, request):
    with lab.open(lesson(request.param).name, viewport=(1280, 720)) as notebook:
        notebook.run_all()
        notebook.present()
        yield notebook


@pytest.mark.parametrize("show", ["00"], indirect=True)
def test_page_down_and_up_move_the_show_whatever_has_the_focus(show):
    page = show.page
    game = next(n for n, cell in enumerate(cells(lesson("00"))) if cell.cell_type == "code")
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells(lesson("00"))]
    following = next(n for n, kind in enumerate(kinds) if n > game and kind != "skip")
    cell = turn_to(show, "play()")
    menu = cell.get_by_label("Opponent:")
    opponent = menu.input_value()
    for focus in (
        menu.focus,
        cell.locator(".cm-content").focus,
        cell.locator("button").first.focus,
    ):
        focus()
        page.keyboard.press("PageDown")
        expect_cell(page, following)
        page.keyboard.press("PageUp")
        expect_cell(page, game)
        expect(menu).to_have_value(opponent)
    page.evaluate("document.activeElement.blur()")  # as when a button removes itself
    page.keyboard.press("Space")
    expect_cell(page, following)

    turn_to(show, "play()")
    cell.get_by_role("button", name="row 0, column 0: empty").click()
    expect(cell.get_by_role("button", name="row 1, column 1: O")).to_be_attached()
    click_and_see(cell, cell.get_by_label("Show its choice"), "img[alt*=Centre], img[alt*=centre]")

    show.command("deck:stop")
    show.go_to_cell(0)
    page.keyboard.press("PageDown")
    expect_cell(page, 0)


@pytest.mark.parametrize("show", ["03"], indirect=True)
def test_what_a_click_reveals_comes_into_view(show):
    cell = turn_to(show, "question(")
    click_and_see(cell, cell.locator(".ttt-wrap").first, "text=/(Yes,|Not) A\\./")
    cell = turn_to(show, "def my_is_win")
    for number in (1, 2, 3):
        click_and_see(cell, cell.get_by_role("button", name="Hint"), f"text=Hint {number} of")
    click_and_see(cell, cell.get_by_role("button", name="Show the solution"), ".ttt-code")
    cell = turn_to(show, "def broken_is_win")
    click_and_see(cell, cell.get_by_role("button", name="Show where"), "text=Not right yet")
    active = show.page.evaluate(f"{PANEL}.content.activeCellIndex")
    show.page.keyboard.press("Space")
    show.page.wait_for_function(f"{PANEL}.content.activeCellIndex > {active}", timeout=20_000)


def test_a_show_that_was_left_running_does_not_start_again(lab):
    left = lab.scratch("1 + 1")
    with left.page.expect_response(lambda response: "slideshow" in response.url):
        left.present()
    left.page.close()
    with lab.open("01-the-board.ipynb", viewport=(768, 1024)) as notebook:
        page = notebook.page
        expect(page.get_by_role("menuitem", name="File")).to_be_visible()
        expect(page.locator(".jp-deck-mod-onscreen")).to_have_count(0)
        notebook.command("filebrowser:activate")
        page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .cm-content:visible").first.click()
        page.wait_for_function(f"{PANEL}.node.offsetWidth > 700", timeout=20_000)
