"""What nbval cannot see in the lessons: their form, exercises, and the claims in their prose."""

import re
import subprocess
import sys
import textwrap
from functools import cache
from itertools import pairwise

import pytest

from tests.lessons import CORE, LESSONS, ROOT, cells, exercise_in, run, with_model_answer
from tictactoe import ONE, TWO, Board, is_win, next_move, original_next_move, solve, unbeatable_move
from tictactoe.analysis import play_game, positions, record, unfinished_positions
from tictactoe.exercises.catalogue import exercises, questions
from tictactoe.exercises.definitions import FunctionExercise
from tictactoe.exercises.help import source_of
from tictactoe.forks import fork_squares
from tictactoe.rules import RulePlayer
from tictactoe.tracing import trace, trace_search
from tictactoe.trees import value_of

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])


@cache
def solved(number):
    return run(LESSONS[number], with_model_answer)


def says(number, words):
    """So that a claim's test cannot outlive the claim."""
    return any(words in cell.source for cell in cells(LESSONS[number], "markdown"))


def outputs(path):
    return [output for cell in cells(path, "code") for output in cell.outputs]


def test_there_are_ten_lessons_and_each_leads_to_the_next():
    assert [path.name[:2] for path in LESSONS] == [f"{n:02}" for n in range(10)]
    for path, following in pairwise(LESSONS):
        question = cells(following)[0].source.splitlines()[0].split(" · ")[1]
        assert f"]({following.name})" in cells(path)[-1].source
        assert question.split()[-1] in cells(path)[-1].source


@each_lesson
def test_every_cell_was_run_in_order_and_saved_with_no_error_or_dead_widget(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [o for o in outputs(path) if o.output_type == "error" or o.get("name") == "stderr"]
    assert "application/vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert not [c for c in code if re.search(r"%run|input\(|import \*|sys\.path", c.source)]


@each_lesson
def test_every_saved_picture_has_alt_text(path):
    saved = [output.get("data", {}) for output in outputs(path)]
    images = re.findall(r"<img[^>]*>", "".join(data.get("text/html", "") for data in saved))
    assert images
    assert all(re.search(r'alt="[^"]{12,}"', image) for image in images)
    assert not [kind for data in saved for kind in data if kind.startswith("image/")]


def test_the_handouts_command_shows_every_picture_with_no_kernel(tmp_path):
    command = "jupyter nbconvert --to html --output-dir handouts notebooks/*.ipynb"
    assert command in (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    options = ["--to", "html", "--output-dir", tmp_path, *LESSONS]
    subprocess.run([sys.executable, "-m", "nbconvert", *options], check=True, capture_output=True)
    for path in LESSONS:
        handout = (tmp_path / f"{path.stem}.html").read_text(encoding="utf-8")
        pictures = re.findall(r"base64,([\w+/=]+)", path.read_text(encoding="utf-8"))
        assert pictures
        assert all(picture in handout for picture in pictures)
        assert "No description has been provided" not in handout


@each_lesson
def test_starters_count_as_not_attempted_and_give_nothing_away(path):
    """nbval holds these saved outputs to what the cells really show."""
    for cell in cells(path, "code"):
        if name := exercise_in(cell):
            (output,) = cell.outputs
            assert "Not attempted yet" in output.data["text/plain"]
            exercise = exercises()[name]
            secrets = [exercise.reasoning, *exercise.hints, source_of(exercise)]
            assert not any(text in str(output) + cell.source for text in secrets)


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_the_lesson_runs_green_with_the_model_answers(number):
    for cell, value in solved(number)[1]:
        if exercise_in(cell):
            assert value.passed, value
        if cell.source.splitlines()[-1].startswith("all("):
            assert value is True, cell.source


def test_every_exercise_and_question_is_in_one_lesson():
    code = [cell for path in LESSONS for cell in cells(path, "code")]
    assert sorted(filter(None, map(exercise_in, code))) == sorted(exercises())
    asked = re.findall(r'question\("(\w+)"\)', "".join(cell.source for cell in code))
    assert sorted(asked) == sorted(questions())
    for path in CORE[1:]:
        assert 2 <= len([cell for cell in cells(path) if exercise_in(cell)]) <= 4
    assert all('question(\\"' in path.read_text(encoding="utf-8") for path in LESSONS[1:])


def test_claims_of_lesson_00():
    assert says(0, "One move makes your win certain")
    board = Board("XO./.O./.X.")
    assert [move for move in board.moves if value_of(board.play(*move)) == 1] == [(2, 0)]
    assert says(0, "a list of four **rules**")
    assert len(next_move.rules) == 4


def test_claims_of_lesson_03():
    names, _ = solved(3)
    assert says(3, "east from (0, 0) is two long")
    assert [names["run_length"](names["board"], 0, 0, d) for d in (1, 2)] == [2, 3]
    assert says(3, "Only the X at the bottom left finds it")
    last = trace(is_win, Board("O.X/OX./X.."), ONE).steps[-1]
    assert (last.variables["i"], last.variables["j"]) == ("2", "0")
    assert names["disagreements"] == 0


def test_the_broken_win_check_fails_on_the_boards_in_its_hint():
    exercise, names = exercises()["repair_is_win"], dict(solved(3)[0])
    exec(textwrap.dedent(exercise.starter), names)
    boards = [Board(text) for text in re.findall(r'Board\("(.+?)"\)', exercise.hints[0])]
    assert [(board.winner, names["broken_is_win"](board, ONE)) for board in boards] == [
        (ONE, False),
        (ONE, False),
    ]


def test_claims_of_lesson_04():
    assert says(4, "Notice how much of the game is blocking")
    game = play_game(next_move, next_move, Board("X../.../..."))
    rules = [next_move.decide(board).rule.name for board in game.boards[:-1]]
    assert rules.count("Block") >= len(rules) / 2
    assert says(4, "Dropping Centre costs more")
    win, block, centre, last = next_move.rules
    without, swapped = RulePlayer([win, block, last]), RulePlayer([block, win, centre, last])
    assert record(without).lost > record(swapped).lost > record(next_move).lost


def test_claims_of_lesson_05():
    names, _ = solved(5)
    assert says(5, "By then it faces two threats")
    for board in unfinished_positions():
        if original_next_move.decide(board).rule.name == "Centre":
            assert len(names["threats"](board, 3 - board.turn)) >= 2
    assert says(5, "The mistake is move 4")
    values = [value_of(board) for board in record(next_move).shortest_loss.boards]
    assert values.index(1) == 4
    assert says(5, "still loses four games as O")
    nearly = record(names["nearly"])
    assert (nearly.as_x.lost, nearly.as_o.lost) == (0, 4)
    assert says(5, "*two* fork squares, (0, 2) and (2, 0)")
    assert fork_squares(nearly.shortest_loss.boards[3], ONE) == [(0, 2), (2, 0)]
    assert says(5, "learning to fork saved no games")
    assert [record(player).lost for player in names["players"].values()] == [93, 16, 16, 4, 0]
    assert says(5, "six rules")
    assert len(names["unbeatable"].rules) == len(unbeatable_move.rules) == 6


def test_claims_of_lesson_06():
    names, _ = solved(6)
    assert says(6, "One of its children is a draw, but its value is −1")
    left = names["board"].play(2, 0)
    assert sorted(value_of(left.play(*move)) for move in left.moves) == [-1, 0]
    assert says(6, "every move is worth +1")
    assert {value_of(names["dawdle"].play(*move)) for move in names["dawdle"].moves} == {1}
    assert says(6, "only one reply saves O")
    assert [m for m in names["corner"].moves if not value_of(names["corner"].play(*m))] == [(1, 1)]
    assert all(names["minimax"](board) == value_of(board) for board in positions()[100:])


def test_claims_of_lesson_07():
    names, _ = solved(7)
    assert says(7, "Your first move is worth +1")
    visits = trace_search(names["alpha_beta"], names["board"]).visits
    labels = [(visit.relation, visit.value) for route, visit in visits.items() if len(route) == 1]
    assert labels[:2] == [("", 1), ("≤", 0)]
    assert says(7, 'meant "at most +1"')
    example = names["example"]
    assert (example.turn, names["known"][example], value_of(example)) == (TWO, 1, -1)
    counts = list(names["visits"].values())
    assert counts == sorted(set(counts), reverse=True)
    assert all(names["ordered"](board) == value_of(board) for board in positions())


def test_claims_of_lesson_08():
    names, _ = solved(8)
    assert says(8, "right on every 3×3 position")
    exercise, starter = exercises()["is_win_any_size"], dict(names)
    assert isinstance(exercise, FunctionExercise)
    exec(textwrap.dedent(exercise.starter), starter)
    assert all(starter["is_win_any_size"](b, ONE) == is_win(b, ONE) for b in positions())
    assert says(8, "5×5 with k=4 is a draw, and one more column makes it a win")
    assert (names["values"][5, 5, 4], names["values"][5, 6, 4]) == (0, 1)
    assert -1 not in names["values"].values()
    assert names["work"]["solve, empty 5×5, k=4"] < names["work"]["alpha-beta, that 4×4 game"]
    assert solve(names["attack"], seconds=60) == 1


def test_claims_of_lesson_09():
    names, _ = solved(9)
    assert says(9, "The 2008 code finishes above its own repair")
    standings = names["standings"]
    order = [row.name for row in standings.rows]
    assert order.index("2008 code") < order.index("priorities")
    assert standings.games["priorities", "2008 code"] == record(next_move).as_x.shortest_loss
