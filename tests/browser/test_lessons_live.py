"""Every lesson in real JupyterLab: as saved, after Run All, and as slides."""

import pytest
from playwright.sync_api import expect

from tests.lessons import CORE, LESSONS, cells, number_of, says

BROKEN_PICTURES = """[...document.querySelectorAll(".jp-OutputArea-output img")]
    .filter(image => !image.alt || (image.complete && !image.naturalWidth)).length"""
SLIDE_BOX = """() => {
    const boxes = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")]
        .map(cell => cell.getBoundingClientRect());
    return [Math.min(...boxes.map(box => box.top)), Math.max(...boxes.map(box => box.bottom))];
}"""


def go_to_cell(notebook, index):
    notebook.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")


@pytest.mark.parametrize("path", LESSONS, ids=number_of)
def test_a_lesson_reads_well_runs_clean_and_fits_on_slides(lab, path):
    with lab.open(path.name, viewport=(1280, 720)) as lesson:
        page = lesson.page
        expect(page.locator(".jp-OutputArea-output img").first).to_be_visible()
        assert page.evaluate(BROKEN_PICTURES) == 0
        assert lesson.errors() == []

        lesson.run_all()
        assert lesson.errors() == []
        assert page.evaluate(BROKEN_PICTURES) == 0
        expect(page.locator(".ttt").first).to_be_attached()
        expect(page.get_by_text("A still picture: run")).to_have_count(0)
        expect(page.get_by_text("Not right yet")).to_have_count(0)

        go_to_cell(lesson, 0)
        lesson.command("deck:start")
        too_tall = {}
        for index, cell in enumerate(cells(path)):
            if cell.metadata.get("slideshow", {}).get("slide_type") == "slide":
                go_to_cell(lesson, index)
                expect(page.locator(".jp-Cell.jp-mod-active.jp-deck-mod-onscreen")).to_be_visible()
                top, bottom = page.evaluate(SLIDE_BOX)
                if top < 0 or bottom > 720:
                    too_tall[cell.source[:40]] = round(bottom - top)
        assert too_tall == {}


def test_the_first_lessons_keyboard_instruction_plays_a_move(lab):
    assert says("00", "Press ↓ to reach the grey box, and **Ctrl+Enter** to run it")
    assert says("00", "press **Tab** once or twice, until a square has a dashed frame")
    with lab.visit("/") as lesson:
        page = lesson.page
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Control+Enter")
        first, second = (page.get_by_role("button", name=f"row 0, column {j}:") for j in (0, 1))
        expect(first).to_be_visible()
        page.keyboard.press("Tab")
        if not first.evaluate("square => square === document.activeElement"):
            page.keyboard.press("Tab")  # the cell's toolbar, when it is on show, takes the first
        expect(first).to_be_focused()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(second).to_have_accessible_name("row 0, column 1: X")


def test_every_column_takes_clicks_on_a_slide(lab):
    with lab.open(CORE[0].name, viewport=(1280, 720)) as lesson:
        lesson.run_all()
        go_to_cell(lesson, 0)
        lesson.command("deck:start")
        slide = lesson.page.locator(".jp-deck-mod-onscreen")
        slide.get_by_label("Opponent:").select_option("a second person")
        for column, mark in enumerate("XOX"):
            square = slide.get_by_role("button", name=f"row 0, column {column}:")
            square.click(position={"x": 4, "y": 30})
            expect(square).to_have_accessible_name(f"row 0, column {column}: {mark}")
