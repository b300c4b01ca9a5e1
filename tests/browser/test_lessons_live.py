"""The first lesson's instructions, followed in real JupyterLab."""

from playwright.sync_api import expect

from tests.lessons import says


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
