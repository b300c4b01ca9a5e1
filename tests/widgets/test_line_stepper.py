"""The line stepper says only what happened, however the function is written."""

import random
import re
import sys
import textwrap
from functools import cache

import pytest

from tests.lessons import new_namespace, run_cell
from tictactoe import ONE, TWO, Board, is_win, next_move
from tictactoe.analysis import positions
from tictactoe.tracing import trace
from tictactoe.tracing.captions import caption, square_reached
from tictactoe.widgets import stepper

# «…» is a test, and ⟦…⟧ a returned value. One copy of a program drops the marks, and is stepped.
# In the other they become calls that keep a log, which owes nothing to the stepper.
HELPERS = """
def owns(board, i, j, token):
    return ⟦board.get(i, j) == token⟧

def full(board, line, token):
    for i, j in line:
        if «not owns(board, i, j, token)»: return ⟦False⟧
    return ⟦True⟧

def run_length(board, line, token):
    n = 0
    while «n < 3 and board.get(line[n][0], line[n][1]) == token»:
        n += 1
    return ⟦n⟧

def rest(board, line, token):
    if «not line»:
        return ⟦True⟧
    return ⟦board.get(*line[0]) == token and rest(board, line[1:], token)⟧
"""
CONDITIONS = [
    "[board.get(i, j) for i, j in line] == [token] * 3",
    "all(board.get(j, i) == token for j, i in line)",
    "{board.get(*square) for square in line} == {token}",
    "(board.get(*line[0])\n == board.get(*line[1])\n == board.get(*line[2]) == token)",
    "full(board, line, token)",
    "run_length(board, line, token) >= 3",
    "rest(board, line, token)",
    "owns(board, *line[0], token) and full(board, line[1:], token)",
    "not (run_length(board, line, token) < 2 or not rest(board, line, token))",
    "all(map(lambda square: owns(board, *square, token), line))",
    "(n := sum(owns(board, i, j, token) for i, j in line)) == 3",
]
BODIES = [
    "for line in board.lines:\n    if «{0}»:\n        return ⟦True⟧\nreturn ⟦False⟧",
    "for line in board.lines:\n    if «{0}»: return ⟦True⟧\nreturn ⟦False⟧",
    "for line in board.lines:\n    if «{0}»:\n#margin\n        return ⟦True⟧\nreturn ⟦False⟧",
    "for line in board.lines:\n    if «{0}»:\n        break\nelse:\n"
    "    return ⟦False⟧\nreturn ⟦True⟧",
    "for line in board.lines:\n    if «not ({0})»:\n        continue\n"
    "    return ⟦True⟧\nreturn ⟦False⟧",
    "won = False\nfor line in board.lines:\n    if «won»:\n        pass\n    elif «{0}»:\n"
    "        won = True\nreturn ⟦won⟧",
    "return ⟦any({0} for line in board.lines)⟧",
    "return ⟦len([line for line in board.lines if {0}]) > 0⟧",
    "k = 0\nwhile «k < 8»:\n    line = board.lines[k]; k += 1\n    if «({0}) or ({1})»:\n"
    "        return ⟦True⟧\nreturn ⟦False⟧",
    "for k in range(9):\n    try:\n        if «(line := board.lines[k]) and ({0})»:\n"
    "            return ⟦True⟧\n    except IndexError:\n        return ⟦False⟧",
]


def program(chance):
    body = chance.choice(BODIES).format(*chance.sample(CONDITIONS, 2))
    body = textwrap.indent(body, chance.choice(["  ", "    "]))
    return f"{HELPERS}\ndef won(board, token):\n{re.sub(' *#margin', '# print(line)', body)}\n"


def logged_run(source, board, token, monkeypatch):
    log = []

    def note(kind, value):
        log.append((kind, str(value)))
        return value

    def get(self, i, j, real=Board.get):
        if sys._getframe(1).f_globals is names:
            note("read", (i, j))
        return real(self, i, j)

    source = source.replace("«", "note('test', bool(").replace("»", "))")
    source = source.replace("⟦", "note('return', ").replace("⟧", ")")
    source = re.sub(r"(?m)^def (?!won)(\w+).*", r"\g<0>\n    note('call', '\1')", source)
    exec(source, names := {"note": note})
    with monkeypatch.context() as patch:
        patch.setattr(Board, "get", get)
        return names["won"](board, token), log


def claims(step):
    """What a step shades and what its caption says, in the log's terms."""
    text = caption(step)
    said = [("read", str(read.square)) for read in step.reads]
    assert all(("read", square) in said for square in re.findall(r"Read (\(.*?\))", text))
    if found := re.search(r"The test is (true|false)|(True|False), so the loop", text):
        said.append(("test", (found[1] or found[2]).title()))
    said += [("call", name) for name in re.findall(r"Call `(\w+)", text)]
    return said + [("return", value) for value in re.findall(r"Return (\w+)", text)]


@pytest.mark.parametrize("seed", range(8))
def test_every_caption_agrees_with_an_independent_log(seed, monkeypatch):
    chance = random.Random(seed)
    for _ in range(25):
        source, names = program(chance), new_namespace()
        board = chance.choice(positions()[2000:])
        token = board.winner or chance.choice([ONE, TWO])
        run_cell(re.sub("[«»⟦⟧]", "", source), names)
        result, log = logged_run(source, board, token, monkeypatch)
        steps = trace(names["won"], board, token).steps
        assert [claim for step in steps for claim in claims(step)] == log, source
        assert result == is_win(board, token)
        assert caption(steps[-1]).endswith(f"Return {result}.")
        assert all(step.text for step in steps)


# Each leaves in `seen` the token at (i, j) of board `b`. With True, the read has to be shown.
READS = {
    "seen = b.grid[i][j]": True,
    "seen = b.grid[i - b.rows][j - b.cols]": True,
    "seen = grids[n][i][j]": True,
    "seen = rows[n][i][j]": True,
    "seen = b.get(j=j, i=i)": True,
    "seen = b.get(i, j=j)": True,
    "for r, row in enumerate(b.grid):\n    if r == i:\n        seen = row[j]": True,
    "for r, row in enumerate(reversed(b.grid)):\n    if r == 2 - i:\n        seen = row[j]": True,
    "top, *rest = b.grid\nseen = top[j] if i == 0 else rest[i - 1][j]": True,
    "seen = b.grid[i:][0][j]": True,
    "seen = b.grid[::-1][2 - i][:][j]": False,
    "g = b.grid\nother = boards[n - 1].grid[2 - i]\nseen = g[i][j]": True,
    "row = b.grid[i]\nother = boards[n - 1].grid[-1]\nseen = row[j]": True,
    "seen = (lambda row: row[j])(b.grid[i])": True,
    "seen = b.grid[i][j:][0]": False,
    "seen = b.grid[i][::-1][2 - j]": False,
    "seen = sum(b.grid, ())[3 * i + j]": False,
}
READER = """
def look(board, more, asks):
    boards = [board, *more]
    grids = [each.grid for each in boards]
    rows = [list(each.grid) for each in boards]
    for n, i, j in asks:
        b = boards[n]
{}
        done = seen
"""


@pytest.mark.parametrize("read", READS)
def test_a_read_is_shown_on_its_own_square_and_board_or_not_at_all(read):
    chance, names = random.Random(read), new_namespace()
    run_cell(READER.format(textwrap.indent(read, " " * 8)), names)
    for _ in range(4):
        played = Board().play(*chance.choice(Board().moves))
        placed = played.place(*chance.choice(played.moves), ONE)
        boards = [Board(), played, placed, Board("X../X../..."), placed.with_grid([(1, 0, 0)] * 3)]
        chance.shuffle(boards)
        asks = [(chance.randrange(5), *chance.choice(played.squares)) for _ in range(8)]
        waiting, shown = list(asks), []
        for step in trace(names["look"], boards[0], boards[1:], asks).steps:
            shown += [(step.board, each.board, square_reached(each)) for each in step.reads]
            if step.text == "done = seen":
                n, i, j = waiting.pop(0)
                assert step.variables["seen"] == str(boards[n].grid[i][j])
                assert shown == [(boards[n], boards[n], (i, j))] or not (shown or READS[read])
                shown = []
        assert not waiting


@pytest.mark.parametrize(
    ("code", "squares"),
    [
        ("for row in board.grid[:2]:\n  for cell in row: pass", "00 01 02 10 11 12"),
        ("board.grid[1].count(1)", "10 11 12"),
        ("for a, b, c in board.grid[2:]: pass", "20 21 22"),
        ("2 in board.grid[0]", "00 01"),
        ("board.grid[2] == (1, 1, 1)", "20 21 22"),
        ("next(zip(*board.grid))", "00 10 20"),
        ("rows = board.grid; copy = Board(rows)", ""),
    ],
)
def test_a_loop_over_a_row_or_a_look_at_all_of_it_shows_its_squares(code, squares):
    run_cell(f"from tictactoe import Board\ndef f(board):\n {code}", names := new_namespace())
    recording = trace(names["f"], Board("XO./.X./..O"))
    read = [read.square for step in recording.steps for read in step.reads]
    assert (recording.outcome.problem, " ".join(f"{i}{j}" for i, j in read)) == (None, squares)


def test_the_picture_follows_a_board_that_gains_marks():
    def fill(board, token):
        for j in range(3):
            board = board.place(0, j, token)
        trial = board
        for j in range(3):
            trial = trial.place(1, j, token)
        return board.get(1, 1)

    panel = stepper(fill, Board())
    marks = [9 - len(step.board.empty_squares) for step in panel.trace.steps]
    assert marks == [0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6, 3]
    panel.transport.go_to(9)
    boxes = re.findall(r"<code style=.*?>(.*?)</code>", panel.words.value)
    assert boxes == ['board = Board("XXX/.../...")', "token = 1", "j = 0", "trial: in the picture"]


@pytest.mark.parametrize(
    ("empty", "add"), [("set()", "found.add(n)"), ("[]", "found.append(n)"), ("{}", "found[n] = n")]
)
def test_a_change_is_shown_in_a_collection_of_any_size(empty, add):
    names = new_namespace()
    run_cell(f"def f(b):\n found = {empty}\n for n in range(30):\n  {add}", names)
    told = [text for text in captions(names["f"], Board()) if text.startswith("Now found")]
    assert len(told) == len(set(told)) == 31


def test_a_function_with_other_arguments_gets_advice():
    def run_length(board, i, j, d, token):
        return 0

    def search(board, alpha, beta):
        return alpha < beta

    assert "Write a small function of (board, token)" in stepper(run_length).words.value
    assert "Return True" in stepper(search).words.value


def captions(function, *arguments):
    return [caption(step) for step in trace(function, *arguments).steps]


def test_the_win_check_is_recorded_as_it_ran():
    recording = trace(is_win, Board("XO./OX./..X"), ONE)
    assert recording.steps[0].text.startswith("for ")
    reads = [read.square for step in recording.steps for read in step.reads]
    assert reads == [(0, 0), (-1, 1), (0, 1), (1, 1), (2, 2), (3, 3)]
    assert [caption(step) for step in recording.steps[-5:]] == [
        "Read (2, 2), 2 steps south-east of (0, 0): X. True, so the loop goes on.",
        "Now step = 3.",
        "Read (3, 3), 3 steps south-east of (0, 0): off the board, so EMPTY. "
        "False, so the loop ends.",
        "The test is true.",
        "Return True.",
    ]


def test_a_read_by_index_shows_where_it_lands():
    def above(board, i):
        return board.grid[i - 1][0]

    assert captions(above, Board(".../.../O.."), 0) == [
        "Read (-1, 0), which wraps round to (2, 0): O. Return 2."
    ]


def test_a_square_is_shaded_for_being_read_and_not_for_its_variables_names():
    def top_row(board, token):
        j = 0
        for i in range(3):
            if board.get(j, i) != token:
                return False

    steps = trace(top_row, Board("XXX/OO./..."), ONE).steps
    assert {step.start for step in steps} == {None, (0, 0), (0, 1), (0, 2)}
    assert caption(steps[-1]) == "There are no more lines, so return None."


def test_a_rule_player_is_seen_to_try_its_rules():
    told = " ".join(captions(next_move, Board("X../.../...")))
    assert re.findall(r"rule = <Rule ([\w ]+)>", told) == ["Win", "Block", "Centre"]
    assert told.endswith("Return (1, 1).")
    assert stepper(next_move).transport.slider.max > 5


def test_recursion_shows_its_open_calls_even_under_a_cache():
    @cache
    def games(board):
        if board.is_over:
            return 1
        return sum(games(board.play(i, j)) for i, j in board.moves)

    board = Board("XOX/OXO/O..")
    games(board)
    steps = trace(games, board).steps
    assert max(len(step.stack) for step in steps) == 3
    assert caption(steps[-1]) == "Return 2."


def test_a_function_without_its_source_gives_only_its_result():
    exec("def f(board):\n    if board.get(0, 0): return 'yes'\n    return 'no'", names := {})
    assert captions(names["f"], Board()) == ["Return 'no'."]


def test_a_long_run_is_cut_short_and_still_ends_on_its_result():
    def slow(board):
        total = 0
        for n in range(10_000):
            total += n
        return total

    panel = stepper(slow)
    panel.transport.go_to(10**6)
    assert f"Return {slow(Board())}." in panel.words.value
    assert "Only the first 5,000" in panel.words.value
