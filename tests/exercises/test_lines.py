"""The line to look at: it is the faulty one, it is proved, and finding it leaves no trace."""

import textwrap
from itertools import count

import pytest

from tests.exercises.cells import check_cells, model, run
from tictactoe import Board
from tictactoe._functions.snapshots import Snapshot
from tictactoe._guard import budget
from tictactoe.exercises import catalogue, check, exercise, hint
from tictactoe.exercises.explaining import faulty_line
from tictactoe.exercises.explaining.mutants import mutants_of
from tictactoe.exercises.judging.attempts import starter_of
from tictactoe.exercises.reports import hints
from tictactoe.exercises.reports.report_panel import ReportPanel

pytestmark = pytest.mark.usefixtures("no_diagnosis")


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("on_board", "j >= board.cols", "j > board.cols"),
        ("on_board", "j >= board.cols", "j >= board.columns"),
        ("token_ahead", "DJ[d] * step", "DJ[d]"),
        ("token_ahead", "get(row, column)", "grid[row][column]"),
        ("walk_to_edge", "append((i, j))", "append(i, j)"),
        ("walk_to_edge", "    return squares", "        return squares"),
        ("line_starts_at", "board.k", "3"),
        ("next_winning_move", "move(board, token)", "move(b, token)"),
        ("narrow", "min(beta, value)", "min(alpha, value)"),
        ("depth_limit", "depth - 1", "depth"),
        ("line_worth", "-os * os", "os * os"),
        ("reward", "== ONE", '== "X"'),
        ("select", "while", "if"),
        ("expand", "return child", "return move"),
        ("count_the_game", "+= result", "= result"),
        ("learn_from_a_game", "reward(end)", "max(0, reward(end))"),
        (
            "favourite",
            "return board.moves[guesses.index(best)]",
            "print(board.moves[guesses.index(best)])",
        ),
    ],
)
def test_the_line_with_the_slip_is_found(name, right, wrong):
    source = model(name, right, wrong)
    pairs = zip(model(name).split("\n"), source.split("\n"), strict=True)
    (number,) = [n for n, (old, new) in enumerate(pairs, 1) if old != new]
    report = check_cells(name, f"# é\n{source}")
    assert (report.status, report.line) == ("failed", number + 1), report
    assert "makes your answer pass" in str(report)
    assert report.fault.text.strip() == source.split("\n")[number - 1].strip()


@pytest.mark.parametrize(
    ("name", "forgotten"),
    [
        ("walk_to_edge", "\n    return squares"),
        ("walk_to_edge", "\n        i = i + DI[d]"),
        ("walk_to_edge", "\n    squares = []"),
        ("run_length", "\n    if token == EMPTY:\n        return 0"),
    ],
)
@pytest.mark.slow
def test_the_place_of_a_forgotten_statement_is_found(name, forgotten):
    report = check_cells(name, model(name, forgotten, ""))
    above = model(name).partition(forgotten)[0].count("\n") + 1
    assert report.line in (above - 1, above, above + 1), report
    assert f"Look after line {report.line}. A short addition" in str(report)
    assert "still to happen" in str(hint(name))


def test_a_forgotten_case_may_be_placed_wherever_it_would_work():
    report = check_cells(
        "result", model("result", '\n    if is_win(board, TWO):\n        return "O"', "")
    )
    assert report.line in (1, 3), report  # before the test for X, or after it
    assert "A short addition" in str(report)


def test_brackets_that_are_one_too_many_are_not_called_a_list_for_a_tuple():
    report = check_cells(
        "worth_searching", model("worth_searching", "board.moves", "[board.moves]")
    )
    assert report.line
    assert "tuple" not in str(report)


def test_a_helper_that_passed_with_a_warning_is_named_first():
    lists = model("threats", "append((i, j))", "append([i, j])")
    plain = model(
        "allows_fork", "[(i, j) for i, j in threats(board, token)]", "threats(board, token)"
    )
    first, *_ = check_cells("allows_fork", lists, plain).lines
    assert "uses `threats`" in first
    assert "its squares are lists" in first


TRUTH_FOR_A_TOKEN = """def f(board, i, j, d):
    if (token := board.get(i, j)) == EMPTY: return 0
    step = 1
    while True:
        ahead = board.get(i + DI[d] * step, j + DJ[d] * step)
        if ahead == EMPTY: return step
        step += 1"""
NEEDLESS_TEST = """def f(board, weights):
    total, k = 0, 0
    for x in to_numbers(board):
        if x != 0:
            total += x * weights[k]
            k += 1
    return total"""
NEVER_PUT_BACK = """def f(end, drawn):
    for box, move in drawn:
        beads = box[move]
        beads = beads + reward(end)"""
SET_OR_USED = """def f(board):
    seen, keep = [], []
    for i, j in board.moves:
        child = board.play(i, j)
        if standard(child) not in seen:
            seen.append(child)
            keep.append((i, j))
    return keep"""


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("all_forks", model("all_forks", "len(threats", "(threats"), 4),
        ("count_marks", model("count_marks", "== token", "== ONE"), 4),
        ("run_length", TRUTH_FOR_A_TOKEN, 6),
        ("neuron", NEEDLESS_TEST, 6),
        ("learn_from_a_game", NEVER_PUT_BACK, 4),
        ("different_moves", SET_OR_USED, 6),
    ],
)
@pytest.mark.slow
def test_an_edit_that_gets_round_the_fault_blames_no_other_line(name, source, line):
    assert check_cells(name, source).line in (line, None)


IDLE = """def f(board, guesses):
    best = pick(board, guesses)
    place = guesses.index(best)
    return board.moves[best]"""
STUCK = """def f(board):
    marks = [0] * 9
    place = 0
    for i, j in board.squares:
        marks[place] = number(board.get(i, j))
    return marks + [number(board.turn), 1]"""


@pytest.mark.parametrize(
    ("name", "source", "line"), [("favourite", IDLE, 4), ("to_numbers", STUCK, 5)]
)
def test_a_variable_that_is_never_used_or_never_moves_shows_what_was_meant(name, source, line):
    assert check_cells(name, source).line == line


def test_a_slip_is_found_in_a_table():
    source = "MARKS = [0, 1, -2]\ndef f(board):\n    marks = [*sum(board.grid, ()), board.turn]\n"
    assert (
        check_cells("to_numbers", f"{source}    return [MARKS[m] for m in marks] + [1]").line == 1
    )


HELPER = "def fits(n, size):\n    return 0 <= n <= size"
USES_HELPER = "def f(board, i, j):\n    return fits(i, board.rows) and fits(j, board.cols)"


@pytest.mark.parametrize(
    ("sources", "line", "words"),
    [
        ([HELPER, USES_HELPER], 2, "line 2, in fits. One small change"),
        ([f"from functools import cache\n@cache\n{HELPER}\n{USES_HELPER}"], 4, "in fits"),
        (
            ["def f(b, i, j, low=1):\n    return low <= i < b.rows and low <= j < b.cols"],
            1,
            "low=1",
        ),
        ([f"fits = lambda n, size: 0 <= n <= size\n{USES_HELPER}"], 1, "lambda n, size"),
        ([f"def g(board, i, j):\n{textwrap.indent(HELPER, '    ')}\n{USES_HELPER[20:]}"], 3, ""),
        ([f"TOP = 0\n{HELPER.replace('<= size', '<= size - TOP')}\n{USES_HELPER}"], 3, "in fits"),
        (
            [
                "def make(low):\n    def fits(n, size):\n        return low < n < size\n"
                "    return fits\nfits = make(0)",
                USES_HELPER,
            ],
            3,
            "in fits",
        ),
        (
            [
                "class Edge:\n    def fits(self, n, size):\n        return 0 <= n <= size\n"
                "fits = lambda n, size: Edge().fits(n, size)",
                USES_HELPER,
            ],
            3,
            "in fits",
        ),
    ],
)
def test_a_slip_is_found_in_a_helper(sources, line, words):
    report = check_cells("on_board", *sources)
    assert report.line == line, report
    assert words in str(report)


def test_there_is_no_line_without_a_proof(monkeypatch):
    monkeypatch.setattr(faulty_line, "BUDGET", 200_000)
    two_slips = model("on_board", ">=", ">")
    names = {}
    exec(model("on_board", "j >=", "j >"), names)  # which keeps no source
    reports = check_cells("on_board", two_slips), check("on_board", names["on_board"])
    assert [(report.status, report.line) for report in reports] == [("failed", None)] * 2
    assert check_cells("on_board", model("on_board")).line is None


def test_a_proof_that_the_budget_cuts_short_gives_no_line(monkeypatch):
    monkeypatch.setattr(faulty_line, "PROOF_BUDGET", 7_000)
    assert check_cells("on_board", model("on_board", "j >=", "j >")).line is None


@pytest.mark.slow
def test_a_search_that_never_prunes_gets_a_line():
    report = check_cells("alpha_beta", model("alpha_beta", "break", "continue"))
    assert (report.mistake.name, report.fault.text.strip()) == ("never prunes", "continue")


def test_a_list_that_is_compared_with_a_tuple_is_named():
    source = model("reward", "return 1", "return 1 if end.moves == [] else None")
    assert check_cells("reward", source).mistake.name == "tuple for a list"


REMEMBERS = """
from functools import cache
from random import Random
calls, total, memo, luck = [], 0, {}, Random(5)

@cache
def fits(n, size):
    return 0 <= n <= size

def f(board, i, j):
    global total
    total += 1
    calls.append(luck.random())
    if (board, i, j) not in memo:
        memo[board, i, j] = fits(i, board.rows) and fits(j, board.cols)
    return memo[board, i, j]
"""


def test_the_search_leaves_no_trace_and_is_not_misled_by_a_memory():
    names, function = run("on_board", REMEMBERS)
    code, dice = function.__code__, names["luck"].getstate()
    assert check("on_board", function).line == 8
    assert (function.__code__, names["luck"].getstate()) == (code, dice)
    assert [names[name] for name in ("calls", "total", "memo")] == [[], 0, {}]
    assert names["fits"].cache_info().currsize == 0


@pytest.mark.parametrize(
    "grows",
    ["x = x * x", "x *= x", "y += y", "y.extend(y)", "y.append(str(y))", "f(board, i * i, j)"],
)
def test_an_edit_cannot_fill_the_memory(grows):
    _, function = run("on_board", "def f(board, i, j):\n    return 0")
    snapshot = Snapshot(function, ["f"])
    piece, _ = next(mutants_of(snapshot, ""))
    text = f"def f(board, i, j):\n    x, y = 3, [0]\n    while True:\n        {grows}"
    with pytest.raises(SystemExit):
        piece.built(snapshot, text)(Board(), 3, 3)


def test_a_slow_computer_finds_the_same_line(monkeypatch):
    source = model("narrow", "max(", "min(")
    quick = str(check_cells("narrow", source))
    monkeypatch.setattr(budget, "monotonic", count(0, 0.001).__next__)
    assert str(check_cells("narrow", source)) == quick


def test_one_more_hint_marks_the_part(monkeypatch):
    monkeypatch.setattr(hints, "_hints_given", hints.Counter())
    monkeypatch.setattr(hints, "_marked", {})
    source = model("on_board", "if j < 0 or j >=", 'if "<é>" and j < 0 or j >')
    report = check_cells("on_board", source)
    *_, line, marks, _ = str(hint("on_board")).split("\n")
    assert line[marks.index("^") : marks.rindex("^") + 1] == ">"
    assert marks.index("^") == line.index("> board.cols")
    panel = ReportPanel(report)
    panel.hint()
    assert "Hint 1 of 3" in panel.help.value
    assert "&lt;é&gt;" in panel.help.value
    check_cells("on_board", model("on_board"))
    assert "your line" not in str(hint("on_board"))


def test_a_teachers_exercise_gets_a_line():
    @exercise(cases=[Board(), Board("X../.O./..X")])
    def share(board):
        return len(board.moves) / 9

    source = "def f(board):\n    n = 0\n    for _ in board.{}:\n        n += 1 / 9\n    return n"
    assert check("share", run("reward", source.format("moves"))[1]).passed  # but for the last digit
    assert check("share", run("reward", source.format("squares"))[1]).line == 3


UNWRITTEN = "def {}:\n    pass"


@pytest.mark.parametrize(
    ("name", "helper", "words"),
    [
        (
            "line_starts_at",
            starter_of(catalogue.exercises()["run_length"]).rpartition("check(")[0],
            "not been done",
        ),
        ("minimax", UNWRITTEN.format("pick(board, values)"), "not been done"),
        ("learn_from_a_game", model("reward", "return 1", "return 0"), "not right yet"),
    ],
)
def test_an_earlier_exercise_that_does_not_pass_is_named_first(name, helper, words, monkeypatch):
    monkeypatch.setattr(faulty_line, "BUDGET", 0)
    report = check_cells(name, helper, model(name))
    assert report.status == "failed"
    assert words in report.lines[0]
    assert "Likely cause" not in str(report)


def test_a_player_is_told_of_its_unfinished_helper_too():
    names, _ = run("stop_forks", UNWRITTEN.format("allows_fork(board, token)"), model("stop_forks"))
    assert "`allows_fork`" in check("stop_forks", names["my_player"]).lines[0]


def test_a_helper_that_is_right_is_not_blamed():
    assert "earlier" not in str(check_cells("line_starts_at", model("line_starts_at", ">=", "==")))
