"""A learner's answers in a real kernel."""

import pytest
from playwright.sync_api import expect

NO_COLUMNS = """def my_is_win(board, token):
    for line in board.lines:
        if line[0][1] != line[1][1] and all(board.get(i, j) == token for i, j in line):
            return True
    return False

check("is_win", my_is_win)"""


def test_type_a_wrong_answer_read_the_report_and_step_through_it(lab):
    with lab.open("03-the-win-check.ipynb") as lesson:
        lesson.run_all()
        cell = lesson.cell("def my_is_win")
        cell.locator(".cm-content").click()
        lesson.page.keyboard.press("Control+a")
        lesson.page.keyboard.insert_text(NO_COLUMNS)
        lesson.run(cell)
        expect(cell).to_contain_text("X has the left column.")
        expect(cell).to_contain_text("never finds a column")
        cell.get_by_role("button", name="Step through my code").click()
        steppers_code = cell.locator(".ttt-code", has_text="def my_is_win")  # the report has less
        expect(steppers_code).to_contain_text("line[0][1] != line[1][1]")
        cell.get_by_role("button", name="End", exact=True).click()
        expect(cell).to_contain_text("Return False.")
        expect(cell).to_contain_text("Look at line 3")
        cell.get_by_role("button", name="Hint").click()
        expect(cell).to_contain_text("Hint for your line 3")
        cell.get_by_role("button", name="Hint").click()
        expect(cell).to_contain_text("Hint 1 of 3")
        assert lesson.errors() == []


@pytest.mark.slow
def test_the_kernel_survives_exit_input_display_and_an_interrupt(lab):
    slow = "lambda board, token: naps.wait(0.1) or board.winner == token"
    cells = [
        "import threading\nnaps = threading.Event()\nfrom tictactoe.exercises import check",
        'check("is_win", lambda board, token: exit())',
        'check("is_win", lambda board, token: input())',
        'check("result", lambda board: display(board))',
        f'check("is_win", {slow})',
        'check("is_win", lambda board, token: board.winner == token)  # afterwards',
    ]
    with lab.scratch(*cells) as notebook:
        notebook.run(notebook.cell("import threading"))
        for source, words in [("exit()", "called exit()"), ("input()", "waited for typing")]:
            notebook.run(notebook.cell(source))
            expect(notebook.cell(source)).to_contain_text(words)
        notebook.run(notebook.cell("display("))
        expect(notebook.cell("display(").locator("img")).to_have_count(1)

        notebook.cell("naps.wait").locator(".cm-content").click()
        notebook.page.keyboard.press("Control+Enter")
        expect(notebook.cell("naps.wait")).to_contain_text("Checking…")
        notebook.command("notebook:interrupt-kernel")
        expect(notebook.cell("naps.wait")).to_contain_text("You interrupted it.")
        notebook.run(notebook.cell("afterwards"))
        expect(notebook.cell("afterwards")).to_contain_text("Passed")
