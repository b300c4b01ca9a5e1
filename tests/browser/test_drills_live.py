"""Drills by mouse and by keyboard. The site runs these too."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tictactoe.exercises.drills import DRILLS

pytestmark = pytest.mark.slow

PAUSE = 500  # milliseconds, or two clicks would be a double click
CELLS = [
    'from tictactoe.exercises import drill, passed_so_far\ndrill("reads", seed=1)',
    'drill("cuts", seed=1)',
    'passed_so_far("reads", "cuts")',
]


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.scratch(*CELLS) as notebook:
        notebook.run_all()
        yield notebook


def test_squares_are_clicked_even_off_the_board_and_mastery_outlasts_a_rerun(notebook):
    cell, dice = notebook.cell('drill("reads"'), Random(1)
    for _ in range(3):
        for i, j in DRILLS["reads"].puzzle(dice).right.clicks:
            cell.get_by_role("button", name=f"row {i}, column {j}:").click()
        cell.get_by_role("button", name="Check").click(delay=PAUSE)
        expect(cell).to_contain_text("✓ Right")
        cell.get_by_role("button", name="Next question").click(delay=PAUSE)
        expect(cell).not_to_contain_text("✓ Right")
    expect(cell).to_contain_text("Mastered")
    notebook.run(cell)
    notebook.run(tally := notebook.cell('passed_so_far("reads"'))
    expect(tally).to_contain_text("Passed 1 of 2")
    assert notebook.page.evaluate(f"{PANEL}.model.getMetadata('tictactoe_mastered')") == ["reads"]


def test_a_tree_is_cut_by_keyboard(notebook):
    cell, keys = notebook.cell('drill("cuts"'), notebook.page.keyboard
    puzzle = DRILLS["cuts"].puzzle(Random(1))
    cell.get_by_role("button", name="leaf").first.focus()
    for route in puzzle.scene.drawing.leaves:
        if route in puzzle.right.clicks:
            keys.press("Space")
        keys.press("Tab")
    *numbers, bound = puzzle.blanks
    for blank in numbers:
        keys.type(str(blank.right))
        keys.press("Tab")
    for choice in bound.choices:
        if choice == bound.right:
            keys.press("Space")
        keys.press("Tab")
    keys.press("Enter")
    expect(cell).to_contain_text("✓ Right")
    notebook.page.wait_for_timeout(PAUSE)
    keys.press("Enter")
    expect(cell.get_by_role("button", name="Check")).to_be_focused()
