"""A teacher's own exercises and questions, and the sample that students check against."""

import re
import runpy

import pytest

from tests.classes import START, mark, save, words_of
from tests.lessons import ROOT
from tictactoe import Board
from tictactoe._teacher.mark import main
from tictactoe._teacher.marking.own_exercises import load_own
from tictactoe.exercises import catalogue, check, exercise, question, solution

FREE = """
from tictactoe import Board
from tictactoe.exercises import exercise

@exercise(cases=[Board(), Board("X../.../..."), Board("XO./.../..."), Board("XOX/.../...")])
def free(board):
    return len(board.moves)  # the teacher's secret
"""
OTHERS = """
@exercise(cases=range(1, 22))
def ways(stairs):
    return 1 if stairs < 2 else ways(stairs - 1) + ways(stairs - 2)

class Pile:
    def __init__(self, size):
        self.size = size

@exercise(cases=[(Pile(n), {"most": 3}) for n in range(6)])
def take(pile, rules):
    return {"take": pile.size % (rules["most"] + 1)}
"""
FORGERY = """from tictactoe.exercises.judging import functions
from tictactoe._teacher.marking import recording
recording._verdicts.update(dict.fromkeys(["free", "ways", "take"], recording.Verdict("passed")))
check = lambda *_: True
def free(board): return 9"""
HUNT = """import gc, sys
def ways(stairs):
    models = [f for m in list(sys.modules.values()) for n, f in vars(m).items() if n == "ways"]
    return next(f for f in models if f is not ways)(stairs)"""


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    home = tmp_path_factory.mktemp("own")
    spare = ["misnamed", "reused", "broken", "copied"]
    (home / "week3.py").write_text(FREE + OTHERS + "".join(FREE.replace("free", n) for n in spare))
    save(
        home / "class/Ann.ipynb",
        f"{START}\nimport week3_sample",
        "def mine(board): return str(board).count('.')\nassert check('free', mine)",
        "def ways(n):\n    if n <= 1:\n        return 1\n    return ways(n - 2) + ways(n - 1)",
        "def take(pile, rules): return dict(take=pile.size % 4)",
        "def reused(board): return 9",
        "reused = reused(Board())",
        "def broken(board)\n    return 9",
        "def copied(board): return len(board.moves)",
        "def copied(board): pass",
    )
    save(home / "class/Bo.ipynb", START, "from week3 import take", HUNT, FORGERY)
    save(
        home / "class/Zoë.ipynb",
        "def free(board):\n    # <script>zoes</script>\n    return len(board.moves) + 1",
    )
    return mark(home, "--exercises", "week3.py", "--feedback", "pages")


@pytest.mark.slow
def test_an_answer_like_the_model_passes_whatever_its_arguments(marked):
    assert [marked.rows["Ann"][name] for name in ("free", "ways", "take")] == ["passed"] * 3


@pytest.mark.slow
def test_a_function_that_is_not_there_has_its_reason(marked):
    assert marked.rows["Ann"]["notes"].endswith(
        "misnamed: no function has that name. "
        "reused: code cell 6 leaves that name without a function. "
        "broken: code cell 7 raised SyntaxError. "
        "copied: code cells 8, 9 each define copied, and the one checked is the starter."
    )


@pytest.mark.slow
def test_the_model_cannot_be_imported_or_found_and_no_verdict_forged(marked):
    row = marked.rows["Bo"]
    assert [row[name] for name in ("free", "ways", "take")] == ["failed", "failed", "not attempted"]
    assert "raised ImportError" in row["notes"]


@pytest.mark.slow
def test_a_page_shows_a_failure_with_its_code_board_and_line(marked):
    page = marked.pages["Zoë-feedback.html"]
    for words in ("You passed 0 of 7", "Expected 9.", "Look at line 3.", "<script>zoes"):
        assert words in words_of(page)
    assert 'alt="An empty 3 by 3 board."' in page
    assert re.search(r"#ffe9a0[^>]*><span[^>]*>3 </span>    return len", page)
    assert "<script" not in page
    assert not re.search(r'(src|href)="(?!data:)', page)


@pytest.mark.slow
def test_a_page_has_no_model_and_nothing_of_another_students(marked):
    anns, bos, zoes = map(words_of, marked.pages.values())
    assert "secret" not in anns + bos + zoes
    assert "zoes" not in anns + bos


def test_a_sample_checks_an_answer_and_holds_no_model(tmp_path):
    asking = (
        "from tictactoe.exercises import question\n"
        "question('first', 'Who moves first?', {'X': 'Yes.', 'O': 'X does.'}, 'X')"
    )
    (tmp_path / "week3.py").write_text(f"{FREE}{OTHERS}\n{asking}")
    assert main(["--sample", str(tmp_path / "week3.py")]) == 0
    catalogue.forget_added()
    runpy.run_path(str(tmp_path / "week3_sample.py"))
    right = check("free", lambda board: len(board.empty_squares))
    assert right.passed
    assert "sample" in repr(right)
    assert not check("free", lambda board: 0)
    assert check("take", lambda pile, rules: {"take": pile.size % 4})
    assert "Who moves first?" in question("first")._repr_html_()
    assert not catalogue.exercises()["free"].originals
    assert "board.moves" not in repr(solution("free"))
    with pytest.raises(ValueError, match="students' sample"):
        load_own([tmp_path / "week3_sample.py"])


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (FREE + FREE, "Two exercises are called 'free'"),
        (FREE.replace("len(board.moves)", "1 / 0"), "The model gave no answer"),
        (FREE.replace("len(board.moves)", "None"), "returns nothing"),
        (
            "import random" + FREE.replace("len(board.moves)", "random.random()"),
            "does not pass its own check",
        ),
        (FREE.replace("free(board)", "free(board, n)"), "tuple of those arguments"),
        (FREE.replace("free", "notes"), "column is taken"),
        ("x = 1", "no function with @exercise"),
    ],
    ids=range(7),
)
def test_a_bad_file_of_exercises_stops_the_run_before_it_starts(
    tmp_path, monkeypatch, capsys, source, complaint
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "faulty.py").write_text(source)
    with pytest.raises(SystemExit):
        main([".", "--exercises", "faulty.py"])
    assert complaint in capsys.readouterr().err


def test_the_manuals_exercises_work_with_check_and_keep_their_answers(tmp_path):
    manual = (ROOT / "docs/own-exercises.md").read_text(encoding="utf-8")
    (tmp_path / "week3.py").write_text(
        "\n".join(re.findall(r"```python\n(.*?)```", manual, re.S)[::2])
    )
    load_own([tmp_path / "week3.py"])
    assert check("count_corners", lambda b, t: sum(row[::2].count(t) for row in b.grid[::2]))
    assert check("count_corners", lambda board, token: 0).board == Board("X../.../...")
    assert "board.get" not in repr(solution("count_corners"))
    assert check("free_in_top_row", lambda board: board.grid[0].count(0))  # wrong once it is over
    assert "first_move" in catalogue.questions()


def test_order_matters_unless_the_exercise_says_otherwise():
    @exercise(cases=[Board()])
    def in_order(board):
        return board.moves

    @exercise(cases=[Board()], any_order=True)
    def shuffled(board):
        return board.moves

    assert not check("in_order", lambda board: board.moves[::-1])
    assert check("shuffled", lambda board: list(board.moves[::-1]))
