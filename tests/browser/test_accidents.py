"""Accidents in an ordinary cell. tests/site runs these on the static site as well."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL

pytestmark = pytest.mark.slow

CELLS = [
    "for n in range(300_000):\n    print('X..\\n.O.\\n...')\n'the flood is over'",
    "for n in range(5000):\n    display(n)",
    "print('under way')\nwhile True:  # spin\n    for n in range(3):\n        if n > 5:\n"
    "            pass",
    "print('not', 'reached')",
    "import time\nprint('under way')\nwhile True:  # nap\n    time.sleep(600)",
    "while True:  # chatter\n    print('again')",
    "print('under way')\nwhile True:  # deaf\n    try:\n        while True:\n"
    "            abs(-1)\n    except:\n        pass",
    "from tictactoe.widgets import play\nplay()",
]


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.scratch(*CELLS) as notebook:
        yield notebook


def output_of(cell):
    return cell.locator(".jp-OutputArea")


def start(notebook, text, command="notebook:run-cell"):
    """Run a cell, and do not wait for its end."""
    cell = notebook.cell(text)
    notebook.select(cell)
    notebook.page.evaluate("name => void jupyterapp.commands.execute(name)", command)
    return cell


def restart(notebook):
    notebook.page.evaluate(
        f"""() => {{
            window.restarted = false;
            {PANEL}.sessionContext.statusChanged.connect((_, status) => {{
                restarted ||= status === "restarting";
            }});
            jupyterapp.commands.execute("kernelmenu:restart");
        }}"""
    )
    notebook.page.locator(".jp-Dialog .jp-mod-accept").click()
    notebook.page.wait_for_function("restarted")
    notebook.settle()


@pytest.mark.parametrize("text", ["flood", "display"])
def test_a_flood_is_capped_and_the_cell_goes_on(notebook, text):
    cell = notebook.cell(text)
    notebook.run(cell)
    saved = notebook.page.evaluate(f"JSON.stringify({PANEL}.content.activeCell.model.toJSON())")
    assert saved.count("too much output") == 1
    assert len(saved) < 30_000
    if text == "flood":
        expect(output_of(cell)).to_contain_text("the flood is over")


def test_an_interrupt_is_a_sentence_and_ends_run_all(notebook):
    cell = start(notebook, "# spin", "notebook:run-all-below")
    expect(output_of(cell)).to_contain_text("under way")
    notebook.command("kernelmenu:interrupt")
    expect(output_of(cell)).to_contain_text("KeyboardInterrupt: You stopped this cell.")
    notebook.settle()
    later = notebook.cell("reached")
    expect(output_of(later)).not_to_contain_text("not reached")
    notebook.run(later)
    expect(output_of(later)).to_have_text("not reached")


@pytest.mark.parametrize(("text", "sign"), [("# nap", "under way"), ("# chatter", "too much")])
def test_a_loop_that_sleeps_or_prints_can_be_interrupted(notebook, text, sign):
    cell = start(notebook, text)
    expect(output_of(cell)).to_contain_text(sign)
    notebook.command("notebook:interrupt-kernel")
    expect(output_of(cell)).to_contain_text("You stopped this cell.")
    notebook.settle()


IMPORTS = "import sys, ipywidgets\nfrom IPython.display import *\nfrom tictactoe import Board"
FLOODS = {  # what comes first, and what is done for ever
    "one line": ("", "print(1, end=' ')"),
    "nothing": ("", "print(end='', flush=True)"),
    "two streams": ("", "print(1, end=''); print(2, file=sys.stderr)"),
    "cleared": ("", "clear_output(); print(1)"),
    "updated": ("shown = display(0, display_id=True)", "shown.update(1)"),
    "a widget": ("display(bar := ipywidgets.IntText())", "bar.value += 1"),
    "boards": ("", "display(Board())"),
    "markup": ("", "display(HTML('<p>1' * 10**6))"),
}


@pytest.mark.parametrize("shape", FLOODS)
def test_a_flood_of_any_shape_can_be_interrupted_by_its_button(notebook, shape):
    cell = notebook.cell("reached")
    first, step = FLOODS[shape]
    notebook.set_source(cell, f"{IMPORTS}\n{first}\nwhile True:  # reached\n    {step}")
    start(notebook, "reached")
    notebook.page.wait_for_function(f"{PANEL}.sessionContext.kernelDisplayStatus === 'busy'")
    notebook.page.wait_for_timeout(2000)  # for the flood to rise
    notebook.page.locator('[data-command="notebook:interrupt-kernel"]').click()
    expect(output_of(cell)).to_contain_text("You stopped this cell.")
    notebook.settle()
    notebook.set_source(cell, CELLS[3])


@pytest.mark.parametrize(
    "code",
    [
        "'x' * 10**7",
        "raise ValueError('x' * 10**7)",
        "import ipywidgets; ipywidgets.HTML('<p>1' * 10**6)",
    ],
)
def test_one_huge_output_is_cut_short(notebook, code):
    cell = notebook.cell("reached")
    notebook.set_source(cell, f"{code}  # reached")
    notebook.run(cell)
    expect(output_of(cell)).to_contain_text("too much output")
    assert (
        len(notebook.page.evaluate(f"JSON.stringify({PANEL}.content.activeCell.model.toJSON())"))
        < 300_000
    )
    notebook.set_source(cell, CELLS[3])


STUBBORN = """from tictactoe.lookahead import lookahead_player
from tictactoe.widgets import climb, lost_games, match
result = "of an earlier player"
import itertools, time
asked, good = itertools.count(), lookahead_player(1)
def stubborn(board):  # reached
    time.sleep(0.03)  # so that the progress shows each game
    is_late = next(asked) > 160  # some way into the second match
    try:
        while is_late:
            good(board)
    except:
        pass
    return good(board)
"""


@pytest.mark.parametrize(
    ("call", "sign", "words"),
    [
        ("result = climb(stubborn, 16)", "four priorities: . won", "Against random moves, it won"),
        ("match(stubborn, good, 60)", r"of \d+ games", "It had got to: Against depth 1"),
    ],
)
def test_an_interrupted_climb_or_match_keeps_what_was_finished(notebook, call, sign, words):
    cell = notebook.cell("reached")
    notebook.set_source(cell, STUBBORN + call)
    start(notebook, "reached")
    expect(output_of(cell)).to_contain_text(re.compile(sign))
    notebook.command("notebook:interrupt-kernel")
    expect(output_of(cell)).to_contain_text(words)
    notebook.settle()
    if "climb" in call:
        expect(output_of(cell)).to_contain_text("interrupted, with 1 rung finished")
        notebook.set_source(cell, "result.name, len(result.rungs)  # reached")
        notebook.run(cell)
        expect(output_of(cell)).to_contain_text("('stubborn', 1)")
    notebook.set_source(cell, CELLS[3])


def test_a_long_solve_shows_its_progress(notebook):
    cell = notebook.cell("reached")
    code = "from tictactoe import Board, solve\nsolve(Board(rows=9, cols=9, k=5), 600)  # reached"
    notebook.set_source(cell, code)
    start(notebook, "reached")
    expect(output_of(cell)).to_contain_text(re.compile(r"Solving 9×9, k=5: [1-9][\d,]* positions"))
    notebook.command("notebook:interrupt-kernel")
    expect(output_of(cell)).to_contain_text("You interrupted it. It had got to: Solving")
    notebook.settle()
    notebook.set_source(cell, CELLS[3])


def test_a_restart_ends_a_loop_that_swallows_the_interrupt(notebook):
    cell = start(notebook, "# deaf")
    expect(output_of(cell)).to_contain_text("under way")
    notebook.command("notebook:interrupt-kernel")
    if notebook.page.locator("#ttt-bar").count():  # only the static site has it
        expect(notebook.page.locator("#ttt-notice")).to_contain_text("Restart Kernel ends it")
    restart(notebook)
    expect(cell).to_contain_text("abs(-1)")


def test_a_board_says_so_when_its_kernel_is_shut_down(notebook):
    cell = notebook.cell("play()")
    notebook.run(cell)
    notice = "node => getComputedStyle(node, '::before').content.includes('no longer responds')"
    board = cell.locator(".ttt").element_handle()
    assert not board.evaluate(notice)
    notebook.command("notebook:shutdown-kernel")
    notebook.page.wait_for_function(notice, arg=board)
