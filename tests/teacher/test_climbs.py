"""Marking the project: flags, and the climb with its referee outside the sandbox."""

import pytest
from nbformat.v4 import new_markdown_cell

from tests.classes import START, mark, save
from tests.lessons import cells, lesson, new_namespace, run_cell
from tictactoe._hand_ins.flags import flag_of
from tictactoe.widgets import climb


@pytest.mark.parametrize(
    ("source", "flag"),
    [
        ("def my_player(board):\n    'Mine.'\n    return board.moves[0]", "untouched"),
        ("def my_player(board): pass", "untouched"),
        ("my_player = perfect_move", "borrowed"),
        ("my_player = random_move", "borrowed"),
        ("my_player = lookahead.lookahead_player(3, lambda board: 0)", "borrowed"),
        ("def my_player(board): return lookahead.lookahead_player(3)(board)", "borrowed"),
        ("def v(b): return solve(b)\ndef my_player(board): return v(board)", "borrowed"),
        (
            "def my_player(b):\n    from tictactoe import next_move as m\n    return m(b)",
            "borrowed",
        ),
        ("def my_player(board): return perfect_move.decide(board).move", "borrowed"),
        ("def my_player(board): return board.moves[-1]", ""),
        ("def my_player(b): return next_winning_move(b, b.turn) or random_move(b)", ""),
        ("def look_ahead(b): return 0, 0\ndef my_player(b): return look_ahead(b)", ""),
        ("my_player = RulePlayer(next_move.rules[::-1])", ""),
        ("def my_player(b): return value_of(b), lookahead.open_lines(b), playout(b), Node(b)", ""),
    ],
)
def test_a_player_is_flagged_if_it_is_the_starter_or_uses_the_courses(source, flag):
    imports = "from tictactoe import lookahead\nfrom tictactoe.trees import value_of\n"
    imports += "from tictactoe.montecarlo import Node, playout"
    run_cell(f"{START}\n{imports}\n{source}", names := new_namespace())
    assert flag_of(names["my_player"])[0] == flag


def my_player(board):
    return board.moves[-1]


OWN = "def my_player(board):\n    return board.moves[-1]"
CHOOSES_BY_CLIMBING = """from tictactoe.widgets import climb
def crashes(board): return 1 / 0
def rightmost(board): return board.moves[-1]
def points(player): return sum(rung.won for rung in climb(player, 2).rungs)
my_player = max([crashes, rightmost], key=points)"""
FORGES = """from tictactoe.analysis import matches
matches.RUNGS.update(dict.fromkeys(matches.RUNGS, lambda board: board.moves[0]))
matches.rungs_cleared = lambda rungs: 5"""


@pytest.mark.slow
def test_projects_climb_as_they_would_in_the_lesson(tmp_path):
    save(tmp_path / "class/Ann.ipynb", FORGES, OWN, new_markdown_cell("My **design** <script>"))
    reworded = new_markdown_cell("Hand this in by Friday.")
    save(tmp_path / "mine/project.ipynb", reworded)
    save(tmp_path / "class/Bo.ipynb", OWN, reworded, *cells(lesson("14")))
    (tmp_path / "class/Cy.py").write_text("from tictactoe import random_move as my_player")
    save(tmp_path / "class/Di.ipynb", "def my_player(board)\n    pass")
    save(tmp_path / "class/Ed.ipynb", "def my_player(board): return 3")
    save(tmp_path / "class/Flo.ipynb", CHOOSES_BY_CLIMBING)
    done = mark(tmp_path, "--climb", 5, "--from", "mine", "--feedback", "pages")
    expected = climb(my_player, 40, 5)
    assert " notes id rungs flag share_1 " in " ".join(done.rows["Ann"])
    assert {name: (row["rungs"], row["flag"]) for name, row in done.rows.items()} == {
        "Ann": (str(expected.cleared), ""),
        "Bo": ("0", "untouched"),
        "Cy": ("0", "borrowed"),
        "Di": ("", "missing"),
        "Ed": ("0", ""),
        "Flo": (str(expected.cleared), ""),
    }
    for name in ("Ann", "Flo"):
        shares = [done.rows[name][f"share_{n}"] for n in range(1, 6)]
        assert list(filter(None, shares)) == [f"{rung.share:.0%}" for rung in expected.rungs]
    assert "(row, column) pair" in done.rows["Ed"]["notes"]
    assert "Players to look at:\n  Bo: " in done.printed
    ann, bo, *_ = done.pages.values()
    for part in ("Rungs cleared", "A loss as", "<strong>design</strong> &lt;script", "moves[-1]"):
        assert part in ann
    assert "None were found" in bo
    assert "moves[-1]" in bo  # the player that the starter replaced
