"""The checker: right answers pass, mistakes are named rightly, and accidents do no harm."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import count
from math import inf
from pathlib import Path

import numpy as np
import pytest

from tests.exercises import wrong_answers
from tests.exercises.wrong_answers import WRONG, children, prune, read, walk, with_sides
from tests.lessons import run_cell
from tictactoe import (
    DI,
    DJ,
    ONE,
    TWO,
    Board,
    is_win,
    next_move,
    next_winning_move,
    original_next_move,
    other,
    random_move,
    unbeatable_move,
)
from tictactoe._guard import budget
from tictactoe.analysis import positions, unfinished_positions
from tictactoe.exercises import catalogue, check, checker, hint, question, solution
from tictactoe.exercises.definitions import FunctionExercise, ValueExercise
from tictactoe.exercises.judging import functions
from tictactoe.exercises.judging.attempts import starter_of
from tictactoe.exercises.reports.report_panel import ReportPanel
from tictactoe.search import alpha_beta, minimax, score
from tictactoe.trees import value_of

EXERCISES = catalogue.exercises()
pytestmark = pytest.mark.usefixtures("no_line_finding")  # test_lines.py has that


ANSWERS = [(name, mistake, way) for name, mistake in WRONG for way in WRONG[name, mistake]]


@pytest.mark.usefixtures("quick_diagnosis")
@pytest.mark.parametrize(("name", "mistake", "function"), ANSWERS)
@pytest.mark.slow
def test_each_mistake_is_named_by_its_behaviour(name, mistake, function):
    report = check(name, function)
    assert report.status == "failed"
    assert report.board is not None
    assert (report.mistake and report.mistake.name) == mistake, report


def test_the_published_counts_of_two_mistakes():
    wraps = wrong_answers.no_lower_bound
    assert sum(any(wraps(b, t) != is_win(b, t) for t in (ONE, TWO)) for b in positions()) == 356
    ties = wrong_answers.last_of_the_ties
    assert sum(value_of(b.play(*ties(b))) != value_of(b) for b in unfinished_positions()) == 836


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("is_win", lambda board, token: False),
        ("is_win", lambda board, token: True),
        ("is_win", lambda board, token: not is_win(board, token)),
        ("is_win", lambda board, token: str(board).count(".XO"[token]) >= 3),
        ("is_win", lambda board, token: any(read(board, ln) == ["X"] * 3 for ln in board.lines)),
        ("is_win", lambda board, token: is_win(board, token) and board != Board("XXX/OO./...")),
        ("next_move", lambda board, token: board.moves[0]),
        ("next_winning_move", lambda board, token: next_winning_move(board, 3 - token)),
        ("minimax", lambda board: score(board)),
        ("minimax", lambda board: 0),
        ("alpha_beta", lambda board: alpha_beta(board, 0, inf)),
        ("alpha_beta_move", lambda board: board.moves[-1]),
    ],
)
def test_an_unknown_mistake_fails_with_no_diagnosis(name, function):
    report = check(name, function)
    assert (report.status, report.mistake) == ("failed", None)


def last_winning_square(board, token):
    wins = [[i, j] for i, j in board.empty_squares if board.place(i, j, token).winner]
    return wins[-1] if wins else None


def any_last_resort(board, token):
    decision = next_move.decide(board, token)
    return random.choice(board.moves) if decision.rule.name == "First empty" else decision.move


@cache
def for_mover(position):
    return max((-for_mover(c) for c in children(position)), default=-abs(score(position)))


def negamax(board):
    return for_mover(board) * (1 if board.turn == ONE else -1)


def no_defaults(board, alpha, beta):
    return prune(board, alpha, beta, no_defaults)


def strict_cut(board, alpha, beta):
    """It cuts only when alpha passes beta: less pruning, but pruning."""
    values = [score(board)] if board.is_over else []
    for move in board.moves:
        values.append(strict_cut(board.play(*move), alpha, beta))
        if board.turn == ONE:
            alpha = max(alpha, values[-1])
        else:
            beta = min(beta, values[-1])
        if alpha > beta:
            break
    return max(values) if board.turn == ONE else min(values)


@cache
def cached_with_window(board, alpha=-1, beta=1):
    return prune(board, alpha, beta, cached_with_window)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("is_win", is_win),
        ("is_win", lambda b, t: b.winner == t),
        ("is_win", cache(lambda b, t: b.winner == t)),
        ("is_win", partial(walk, directions=[3, 2, 1, 0], rows=3, cols=3)),
        ("is_win", lambda b, t: np.bool_(b.winner == t)),
        ("is_win", lambda b, t: True if b.winner == t else None),
        ("next_winning_move", last_winning_square),
        ("next_move", next_move),
        ("next_move", any_last_resort),
        ("next_move", lambda board, token: np.array(next_move(board, token))),
        ("minimax", value_of),
        ("minimax", negamax),
        ("alpha_beta", alpha_beta),
        ("alpha_beta", no_defaults),
        ("alpha_beta", cached_with_window),
    ],
)
def test_right_answers_of_any_shape_pass(name, function):
    report = check(name, function)
    assert report.passed, report
    assert report.board is None
    assert re.search(r"5,478|4,520", str(report))


def test_a_faulty_starter_can_be_made_to_show_its_fault():
    def run_length(board, i, j, d):
        walk = [board.get(i + DI[d] * step, j + DJ[d] * step) for step in range(3)]
        return walk.count(board.get(i, j))

    names = {"run_length": run_length}
    exec(starter_of(EXERCISES["repair_is_win"]).rpartition("check(")[0], names)
    panel = ReportPanel(check("repair_is_win", names["broken_is_win"]))
    assert panel.report.status == "not attempted"
    panel.expose()
    assert panel.children[0].report.board == Board("XOO/X../X..")


def test_a_player_is_shown_a_loss_to_replay_and_may_not_loop():
    panel = ReportPanel(check("stop_forks", next_move))
    assert "It loses 16 games" in panel.summary
    panel.replay()
    assert panel.stepper.children[0].game.boards[-1] == panel.report.board
    assert "ran too long" in str(check("stop_forks", endless))


def test_a_player_that_uses_chance_is_sampled_and_never_proved():
    def any_best_move(board):
        return random.choice(
            [m for m in board.moves if value_of(board.play(*m)) == value_of(board)]
        )

    before, report = random.getstate(), check("stop_forks", any_best_move)
    assert (report.status, report.passed) == ("unproved", False)
    assert "lost 0" in str(report)
    assert "A sample cannot prove" in str(report)
    assert random.getstate() == before
    report = check("stop_forks", random_move)
    assert (report.status, report.game.boards[-1]) == ("failed", report.board)


def test_a_search_that_outlasts_the_budget_is_unproved_and_tried_on_the_largest_case(monkeypatch):
    monkeypatch.setattr(functions, "CHECK_STEPS", 60_000)
    monkeypatch.setattr(functions, "SLOW_STEPS", 10_000)

    def slow(board, wrong_on=None):
        for _ in range(50):
            random.random()  # so that nothing can be remembered
        return 1 if board == wrong_on else value_of(board)

    report = check("minimax", slow)
    assert (report.status, report.passed) == ("unproved", False)
    assert re.search(r"Right on [\d,]+ of the 5,478 positions, among them the largest", str(report))
    assert check("minimax", partial(slow, wrong_on=Board())).board == Board()


@pytest.mark.parametrize("board", [Board(), Board("X../.O./...")])
def test_a_search_that_is_wrong_on_one_early_board_fails_there(board):
    def search(position):
        if position == board:
            return 1
        if len(position.moves) < 7:  # to be quick
            return value_of(position)
        return (max if position.turn == ONE else min)(map(search, children(position)))

    assert check("minimax", search).board == board


def test_a_slow_computer_changes_no_word_of_a_report(monkeypatch):
    answers = [("result", wrong_answers.full_means_draw), ("minimax", value_of)]
    quick = [str(check(*answer)) for answer in answers]
    monkeypatch.setattr(budget, "monotonic", count(0, 0.001).__next__)
    assert [str(check(*answer)) for answer in answers] == quick


@pytest.mark.parametrize("name", ["is_win", "alpha_beta", "select", "stop_forks"])
@pytest.mark.parametrize("has_more_arguments", [False, True])
def test_a_check_waits_only_once_for_an_answer_that_sleeps(name, has_more_arguments, monkeypatch):
    monkeypatch.setattr(budget, "monotonic", (clock := count(0, 0.5)).__next__)

    def nap(board, *more):
        while True:  # each look at the clock finds that half a second has gone
            pass

    report = check(name, (lambda board, depth, side: nap(board)) if has_more_arguments else nap)
    assert report.status == "failed"
    assert has_more_arguments or "seems to wait" in str(report)
    assert next(clock) < 60


def textbook(board, depth, alpha, beta, maximising):
    if board.is_over or depth == 0:
        return 10 * score(board)
    values = [textbook(child, depth - 1, alpha, beta, not maximising) for child in children(board)]
    return max(values) if maximising else min(values)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("alpha_beta", textbook),
        ("alpha_beta", lambda board, depth, maximising: textbook(board, depth, 0, 0, maximising)),
        ("minimax", lambda board, side: with_sides(board, side, other)),
    ],
)
def test_a_search_with_other_arguments_is_told_how_to_call_it(name, function):
    report = check(name, function)
    assert (report.status, report.mistake.name, report.board) == ("failed", "other arguments", None)
    assert "has to take (board)" in str(report)
    assert "a small function of board alone" in str(report)


def wide_at_the_top(board):
    values = [alpha_beta(child) for child in children(board)] or [score(board)]
    return max(values) if board.turn == ONE else min(values)


@pytest.mark.parametrize(
    ("function", "words"),
    [(strict_cut, "could prune more"), (wide_at_the_top, "could prune more"), (alpha_beta, "")],
)
def test_an_alpha_beta_that_hardly_prunes_passes_and_is_told(function, words):
    report = check("alpha_beta", function)
    assert report.passed
    assert words in str(report)
    assert ("the model answer visits 18,297" in str(report)) == bool(words)


def own_check_with_an_assertion(board, token):
    won = walk(board, token)
    assert won == is_win(board, token)
    return won


@pytest.mark.parametrize(
    ("name", "function", "borrowed"),
    [
        ("is_win", is_win, True),
        ("is_win", lambda board, token: is_win(board, token), True),
        ("is_win", cache(lambda board, token: bool(is_win(token=token, board=board))), True),
        ("is_win", own_check_with_an_assertion, False),
        ("is_win", walk, False),
        ("next_move", lambda board, token: next_move.decide(board, token).move, True),
        ("minimax", lambda board: value_of(board), True),
        ("stop_forks", unbeatable_move, True),
        ("stop_forks", lambda board: unbeatable_move(board), True),
    ],
)
def test_an_answer_that_only_calls_the_courses_own_is_borrowed(name, function, borrowed):
    report = check(name, function)
    assert (report.passed, report.borrowed) == (True, borrowed)
    assert ("try again without it" in str(report)) == borrowed


@pytest.mark.parametrize("fault", [lambda answer: int("ours"), lambda answer: Board("ours")])
def test_a_fault_of_the_judge_is_not_the_learners(fault):
    judged = replace(EXERCISES["back_up"], judge=fault)
    tried = replace(EXERCISES["is_win"], right=lambda board, token: fault(board))
    for exercise, answer in [(judged, [0, -1, -1]), (tried, is_win)]:
        report = checker.run_check(exercise, answer)
        assert (report.status, report.passed) == ("error", False)
        assert "says nothing about whether your answer is right" in str(report)


def test_a_failure_shows_the_simplest_board_and_opens_the_learners_code():
    report = check("is_win", wrong_answers.no_south)
    assert report.board == Board("XOO/X../X..")
    assert "returned False" in str(report)
    assert "Expected True. X has the left column." in str(report)
    panel = ReportPanel(report)
    panel.step()
    (stepper,) = panel.stepper.children
    assert stepper.board == report.board
    assert "def no_south" in stepper.source.value


def test_the_2008_code_fails_on_the_empty_board():
    report = check("next_move", original_next_move)
    assert (report.board, report.mistake.name) == (Board(), "safe square for block")


def endless(board, token):
    while True:
        try:
            is_win(board, token)
        except BaseException:
            continue


def raises(board, token):
    return board.grid[3][0]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (endless, "ran too long"),
        (lambda board, token: minimax(Board(rows=5, cols=5, k=4)), "ran too long"),
        (raises, r"IndexError.*\n.*line \d+: return board.grid\[3\]\[0\]"),
        (lambda board, token: exit(), "called exit"),
        (lambda board, token: input(), "waited for typing"),
        (lambda board: True, r"has to take \(board, token\), and yours takes \(board\)"),
        (lambda token, board: True, r"yours takes \(token, board\)"),
        (True, "your function itself"),
        (None, "your function itself"),
        (lambda board, token: "<script>", "returned '<script>'"),
    ],
)
def test_accidents_get_a_short_report(answer, words):
    report = check("is_win", answer)
    assert report.status == "failed"
    assert re.search(words, str(report)), report
    assert len(str(report)) < 500
    assert "checker.py" not in str(report)
    assert "<script>" not in report._repr_mimebundle_()["text/html"]


def test_printing_on_every_board_stays_out_of_the_notebook(capsys):
    report = check("is_win", lambda board, token: print(board) or board.winner == token)
    assert report.passed
    assert "printed something" in str(report)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "body", ["...", "pass", '"""To do."""', "return None", "raise NotImplementedError('later')"]
)
def test_an_empty_function_is_not_attempted(body):
    names = {}
    exec(f"def f(board, token):\n    {body}", names)
    report = check("is_win", names["f"])
    assert (report.status, report.passed) == ("not attempted", False)


@pytest.mark.parametrize(
    "name", [name for name, each in EXERCISES.items() if isinstance(each, ValueExercise)]
)
def test_no_value_exercise_accepts_nonsense(name):
    for answer in (7, "XO", (9, 9), [1, 1, 1], Board(), lambda board: board.moves[0], {}):
        assert check(name, answer).status == "failed", answer


@pytest.mark.parametrize(
    "name", [name for name, each in EXERCISES.items() if isinstance(each, FunctionExercise)]
)
@pytest.mark.usefixtures("no_diagnosis")
def test_every_function_exercise_explains_a_failure_and_can_be_stepped(name):
    report = check(name, lambda board, *more: 1 / 0)
    assert "Expected" in str(report)
    can_be_stepped = report.board and not report.tree
    assert "ZeroDivisionError" in (report.step().words.value if can_be_stepped else str(report))


def test_hints_come_one_at_a_time_and_then_the_solution():
    panel = ReportPanel(check("winning_line", ...))
    first = str(hint("winning_line"))
    panel.hint()
    steps = [first, panel.help.value, str(hint("winning_line")), str(hint("winning_line"))]
    assert [text.count("Hint ") for text in steps] == [1, 2, 3, 3]
    assert "def winning_line" in str(solution("winning_line"))
    assert all(len(each.hints) >= 2 and each.reasoning for each in EXERCISES.values())


@pytest.mark.parametrize("ask", [hint, solution, lambda name: check(name, is_win)])
def test_a_mistyped_name_suggests_the_right_one(ask):
    with pytest.raises(ValueError, match='Did you mean "is_win"'):
        ask("iswin")


@pytest.mark.parametrize("name", catalogue.questions())
def test_every_choice_has_its_own_feedback(name):
    panel, feedback = question(name), []
    for n in range(len(panel.question.choices)):
        panel.children[1 + n].click()
        feedback.append(panel.feedback.value)
    assert len(set(feedback)) == len(feedback) >= 3
    assert ["Yes," in text for text in feedback].count(True) == 1


def test_the_example_in_the_docs_works():
    page = (Path(__file__).parents[2] / "docs/exercises.md").read_text(encoding="utf-8")
    names = {"__package__": "tictactoe.exercises.lessons", "__name__": "example"}
    run_cell(re.search(r"```python\n(from \.\..*?)```", page, flags=re.S)[1], names)
    exercise = names["COUNT_CORNERS"]
    exec(exercise.solution, names)
    assert checker.run_check(exercise, names["count_corners"]).passed
    assert not checker.run_check(exercise, lambda board, token: 0).passed


def test_the_solution_is_offered_after_an_attempt_or_the_last_hint(monkeypatch):
    def offers(panel):
        return [button.description for button in panel.buttons.children].count("Show the solution")

    monkeypatch.setattr("tictactoe.exercises.reports.hints._hints_given", Counter())
    assert offers(ReportPanel(check("is_win", lambda board, token: False)))
    assert offers(ReportPanel(check("is_win", is_win)))
    untouched = ReportPanel(check("is_win", ...))
    for _ in untouched.report.exercise.hints:
        assert not offers(untouched)
        untouched.hint()
    untouched.hint()
    assert offers(untouched) == offers(ReportPanel(check("is_win", ...))) == 1


@pytest.mark.parametrize(("name", "right"), [("count_pruned", 4), ("count_routes", 12)])
def test_a_count_is_judged_as_a_number_whatever_its_type(name, right):
    assert all(check(name, kind(right)).passed for kind in (int, float, np.int64))
    low, high = (re.sub(r"not \d+", "", repr(check(name, right + n))) for n in (-1.0, 1))
    assert low == high  # or counting upwards would find it
    for odd in (right + 0.5, str(right), float("nan"), float("inf"), np.array([right, right])):
        assert "Give a whole number" in repr(check(name, odd))
