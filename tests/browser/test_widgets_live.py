"""Each kind of widget, worked by mouse and by keyboard in real JupyterLab."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL

pytestmark = pytest.mark.slow

CELLS = [
    "from tictactoe import *\nfrom tictactoe.exercises import *\nfrom tictactoe.widgets import *\n"
    "from tictactoe.search import alpha_beta",
    "play()  # mouse",
    "play()  # keyboard",
    "play()  # hasty",
    "play(perfect_move, board=Board(rows=9, cols=9, k=6))",
    "play(perfect_move, board=ConnectFour())",
    "play(board=ConnectFour())  # twice",
    "board_editor()",
    "direction_explorer()",
    "direction_switches()",
    "stepper()",
    "priority_explorer()",
    'search_stepper(alpha_beta, Board("XO./XO./OX."))',
    "size_explorer()",
    'question("why_four")',
    'check("is_win", lambda board, token: 1 / 0)',
    "report_card(next_move)",
    'players = {"<b>$x$</b>": next_move, "$y$": unbeatable_move, "last": lambda b: b.moves[-1]}\n'
    "standings = tournament(players)\nstandings",
    "game_viewer(standings)",
]


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.scratch(*CELLS) as notebook:
        notebook.run_all()
        yield notebook
        assert notebook.errors() == []


def square(cell, i, j):
    return cell.get_by_role("button", name=f"row {i}, column {j}:")


def button(cell, name):
    return cell.get_by_role("button", name=name, exact=True)


def test_a_game_by_mouse(notebook):
    cell = notebook.cell("# mouse")
    for move, reason in [((0, 0), "Centre:"), ((2, 1), "First empty:"), ((2, 0), "Block:")]:
        square(cell, *move).click()
        expect(cell).to_contain_text(reason)
    cell.get_by_label("Show its choice").check()
    expect(cell.get_by_alt_text("rule 2, Block, decides")).to_be_visible()
    square(cell, 2, 2).click()
    expect(cell).to_contain_text("You win on the bottom row.")
    button(cell, "Undo").click()
    expect(square(cell, 2, 2)).to_have_accessible_name("row 2, column 2: empty")
    button(cell, "Hint").click()
    expect(cell).to_contain_text("Hint: try (2, 2)")
    button(cell, "New game").click()
    expect(square(cell, 0, 0)).to_have_accessible_name("row 0, column 0: empty")


def test_a_game_by_keyboard(notebook):
    cell, keyboard = notebook.cell("# keyboard"), notebook.page.keyboard
    square(cell, 0, 0).focus()
    for keys, reason in [
        ([], "Centre:"),
        (["Tab"] * 7, "First empty:"),
        (["Shift+Tab"], "Block:"),
        (["Tab"] * 2, "You win"),
    ]:
        for key in [*keys, "Enter"]:
            keyboard.press(key)
        expect(cell).to_contain_text(reason)


def test_a_burst_of_clicks_leaves_a_legal_game(notebook):
    cell = notebook.cell("# hasty")
    cell.locator(".ttt-squares button").evaluate_all(
        "buttons => buttons.forEach(button => { button.click(); button.click(); })"
    )
    expect(cell).to_contain_text("The game is over")
    names = cell.locator(".ttt-squares button").all_text_contents()
    assert "".join(name[-1] for name in names).replace("y", ".") == "XXOXO.O.."


def test_a_large_board_shows_that_it_is_thinking(notebook):
    cell = notebook.cell("rows=9")
    square(cell, 4, 4).click()
    expect(cell).to_contain_text("Thinking…")
    expect(cell).to_contain_text("unproven")


def test_a_double_click_on_a_column_is_one_move(notebook):
    cell = notebook.cell("# twice")
    columns = cell.locator(".ttt-squares button")
    columns.nth(6).evaluate("button => { button.click(); button.click(); }")
    columns.nth(5).click()
    expect(columns.nth(5)).to_contain_text("X")
    assert "".join(columns.all_text_contents()).count("X") == 2


def test_connect_four_by_mouse_and_keyboard(notebook):
    cell = notebook.cell("ConnectFour")
    columns = cell.locator(".ttt-squares button")
    expect(columns).to_have_count(7)
    columns.nth(0).click(position={"x": 5, "y": 5})  # the top of the column
    expect(cell).to_contain_text("O played")
    expect(columns.nth(0)).to_contain_text("column 0, from the bottom: X")
    for key in ["Tab"] * 6 + ["Enter"]:
        notebook.page.keyboard.press(key)
    expect(columns.nth(6)).to_contain_text("X")


def test_a_game_survives_an_interrupt_and_admits_a_restart(lab):
    source = """import time
from tictactoe.widgets import play
naps = [600, 0]

def sleepy(board):
    time.sleep(naps.pop(0))
    return board.moves[0]

play(sleepy)"""
    with lab.scratch(source) as notebook:
        notebook.run_all()
        cell = notebook.cell("sleepy")
        square(cell, 1, 1).click()
        expect(cell).to_contain_text("Thinking…")
        notebook.command("notebook:interrupt-kernel")
        expect(cell).to_contain_text("It was interrupted.")
        square(cell, 2, 2).click()
        expect(cell).to_contain_text("O played (0, 0)")
        notebook.page.evaluate(f"{PANEL}.sessionContext.session.kernel.restart()")
        notebook.page.wait_for_function(
            """getComputedStyle(document.querySelector(".ttt"), "::before")
                .content.includes("Run its cell again")"""
        )


def test_the_editor_and_the_direction_widgets(notebook):
    cell = notebook.cell("board_editor()")
    square(cell, 1, 2).click()
    expect(cell).to_contain_text("(0, 0, 1)")
    cell = notebook.cell("direction_explorer()")
    square(cell, 1, 2).click()
    cell.get_by_label("Direction d:").select_option("2: south-east")
    expect(cell).to_contain_text("is (2, 3), off the board")
    cell = notebook.cell("direction_switches()")
    cell.get_by_label("d = 1: east").uncheck()
    expect(cell).to_contain_text("find 5 of 8 lines")


def test_the_stepper_goes_forwards_backwards_and_by_itself(notebook):
    cell = notebook.cell("stepper()")
    button(cell, "End").click()
    expect(cell).to_contain_text("Return True.")
    for _ in range(3):
        button(cell, "Back").click()
    expect(cell).to_contain_text("Now step = 3.")
    button(cell, "Autoplay").click()
    expect(cell).to_contain_text("Return True.")
    expect(button(cell, "Autoplay")).to_be_visible()
    button(cell, "Autoplay").click()  # from the end, it starts again
    expect(cell).not_to_contain_text("Return True.")
    button(cell, "Start").click()
    expect(button(cell, "Autoplay")).to_be_visible()


def test_the_priority_explorer_keeps_the_focus_as_rules_move(notebook):
    cell = notebook.cell("priority_explorer()")
    cell.get_by_role("button", name="Move First empty up").focus()
    for place in (2, 1, 0):
        notebook.page.keyboard.press("Enter")
        arrow = cell.get_by_role("button", name=" up").nth(place)
        expect(arrow).to_contain_text("Move First empty up")
        expect(arrow).to_be_focused()
    expect(cell.get_by_role("checkbox").first).to_have_accessible_name("First empty")
    expect(cell).to_contain_text("First empty: (0, 2)")
    expect(cell).not_to_contain_text("1/63")


def test_the_search_widgets(notebook):
    cell = notebook.cell("search_stepper(")
    button(cell, "End").click()
    expect(cell.get_by_alt_text("Visited 10 of 14 boards")).to_be_visible()
    cell = notebook.cell("size_explorer()")
    cell.get_by_label("columns:").select_option("9")
    cell.get_by_label("seconds:").select_option("60")
    button(cell, "Solve").dblclick()
    expect(cell).to_contain_text("Thinking…")
    button(cell, "Stop").click()
    expect(cell).to_contain_text("4×9, k=4: unknown. Stopped")
    cell.get_by_label("columns:").select_option("4")
    button(cell, "Solve").click()
    expect(cell).to_contain_text("4×4, k=4: a draw")


def test_a_shorter_game_opens_at_its_last_move_and_plays_by_itself(notebook):
    cell = notebook.cell("game_viewer(")
    cell.get_by_label("As X:").select_option("<b>$x$</b>")
    cell.get_by_label("As O:").select_option("$y$")
    expect(cell).to_contain_text("8 of 8")
    cell.get_by_label("As O:").select_option("last")
    expect(cell).to_contain_text("7 of 7")
    expect(cell).to_contain_text("X wins.")
    button(cell, "Autoplay").click()
    expect(button(cell, "Pause")).to_be_visible()
    expect(button(cell, "Autoplay")).to_be_visible()
    expect(cell).to_contain_text("7 of 7")


def test_a_question_answers_back(notebook):
    cell = notebook.cell("question(")
    cell.get_by_role("button", name="A. ").click()
    expect(cell).to_contain_text("A walk never turns")


def test_the_tournament_widgets_keep_names_as_text(notebook):
    expect(notebook.cell("standings = ").get_by_role("cell", name="<b>$x$</b>")).to_be_visible()
    cell = notebook.cell("game_viewer(")
    cell.get_by_label("As X:").select_option("$y$")
    cell.get_by_label("As O:").select_option("<b>$x$</b>")
    expect(cell).to_contain_text("$y$ as X, against <b>$x$</b> as O")
    button(cell, "Start").click()
    expect(cell).to_contain_text("The start.")
    cell = notebook.cell("report_card(")
    button(cell, "Back").click()
    expect(cell).to_contain_text("Move 6: O plays (1, 0).")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_only_the_sliders_missing_name(lab, theme):
    if not (os.environ.get("AXE_CORE") or os.environ.get("CI")):
        pytest.skip("set AXE_CORE to the path of axe-core's axe.min.js")
    with lab.scratch(
        *CELLS, theme=theme, viewport=(1280, 8000)
    ) as notebook:  # axe skips the unseen
        notebook.run_all()
        for name in ("Hint", "Step through my code"):
            button(notebook.cell("1 / 0"), name).click()
        expect(notebook.cell("1 / 0").get_by_text("Autoplay")).to_be_visible()
        notebook.page.add_script_tag(path=os.environ["AXE_CORE"])
        results = notebook.page.evaluate("axe.run('.jp-OutputArea-output')")
    assert results["passes"]
    found = {(v["id"], node["html"][:120]) for v in results["violations"] for node in v["nodes"]}
    # ipywidgets gives a slider's handle no name, and offers no way to set one. The named buttons
    # beside each of our sliders do all that it does.
    known = {(rule, html) for rule, html in found if "noUi-handle" in html}
    assert {rule for rule, _ in known} <= {"aria-input-field-name"}
    assert found == known
