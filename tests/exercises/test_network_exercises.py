"""Lessons 15 and 16: answers in other styles pass, and slips fail with words that help."""

import pytest

from tests.exercises.cells import check_cells, model
from tictactoe import Board
from tictactoe.alphazero import guided_promise
from tictactoe.exercises import check

pytestmark = pytest.mark.usefixtures("no_line_finding")

APPEND = "new_weights.append(weights[n] + rate * error * inputs[n])"


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("to_numbers", ("return numbers", "return numbers[:9]"), "then the turn"),
        ("to_numbers", ("numbers.append(1)", ""), "last a 1"),
        ("to_numbers", ("number(board.turn)", "board.turn"), "0, 0, 0, -1, 1]"),
        ("to_numbers", ("get(i, j)", "get(j, i)"), "reading order"),
        ("neuron", ("range(11)", "range(10)"), "The inputs are"),
        ("neuron", ("return total", "return max(0, total)"), "Expected"),
        ("nudge", ("+ rate", "- rate"), "target minus the guess"),
        ("nudge", ("rate * error", "0.1 * error"), "the error is"),
        ("nudge", (" * inputs[n]", ""), "the error is"),
        ("nudge", (APPEND, f"{APPEND[:-1]} if n < 10 else weights[n])"), "the error is"),
        ("nudge", (APPEND, f"{APPEND}; weights[n] = new_weights[n]"), "changed weights"),
        ("nudge", ("return new_weights", "return [round(w, 2) for w in new_weights]"), "Expected"),
        ("nudge", ("return new_weights", "return error"), "the error is"),
        ("network_guess", ("max(0, ", "("), "The hidden totals are"),
        ("network_guess", ("max(0, ", "abs("), "The hidden totals are"),
        ("network_guess", ("return total", "return max(0, total)"), "The hidden totals are"),
        ("network_guess", ("len(hidden)", "min(10, len(hidden))"), "The hidden totals are"),
        ("guided_promise", ("child.visits > 0", "True"), "ZeroDivisionError"),
        ("guided_promise", ("child.visits > 0", "child.visits > 1"), "the average counts as"),
        ("guided_promise", ("parent.board", "child.board"), "the average counts as"),
        ("guided_promise", ("child.hunch", "parent.hunch"), "the bonus is"),
        ("hunch_targets", ("/ visits", "/ root.visits"), "one fewer than the root"),
        ("hunch_targets", ("/ visits", "/ 30"), "visits in all"),
        ("hunch_targets", ("return targets", "return list(targets.values())"), "Expected {("),
    ],
)
@pytest.mark.slow
def test_a_wrong_answer_fails_and_is_told_how(name, changes, words):
    report = check_cells(name, model(name, *changes))
    assert report.status == "failed"
    assert words in repr(report)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("to_numbers", ("return numbers", "return tuple(map(float, numbers))")),
        ("neuron", ("return total", "import numpy; return numpy.dot(inputs, weights)")),
        ("nudge", ("return new_weights", "import numpy; return numpy.array(new_weights)")),
        ("nudge", ("return new_weights", "return tuple(new_weights)")),
        ("nudge", ("rate * error * inputs[n]", "inputs[n] * error * rate")),
        ("network_guess", ("range(len(hidden))", "reversed(range(len(output)))")),
        ("guided_promise", ("average = -average", "average *= -1")),
        ("hunch_targets", ("child.visits / visits", "round(child.visits / visits, 3)")),
        ("hunch_targets", ("/ visits", "/ (root.visits - 1)")),
        ("hunch_targets", ("return targets", "return dict(reversed(targets.items()))")),
    ],
)
def test_another_right_answer_passes(name, changes):
    report = check_cells(name, model(name, *changes))
    assert report.passed, report
    assert not report.borrowed


def test_the_packages_promise_is_noticed():
    assert check("guided_promise", guided_promise).borrowed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Board(rows=4, cols=4), "ordinary 3×3"),
        (Board("X.O/X../..."), "have to be empty"),
        (Board("XO./XO./..."), "win at once"),
        (Board("XX./.O./..."), "[(0, 2)]"),
        (Board(".../.X./..."), "not (2, 0) alone"),
        (Board("XX./XOO/.OX"), "not (2, 0) alone"),
    ],
)
def test_a_board_that_proves_nothing_is_told_why(answer, words):
    report = check("other_way_round", answer)
    assert report.status == "failed"
    assert words in repr(report)


def test_another_board_that_proves_it_passes():
    assert check("other_way_round", Board(".../.O./.XX")).passed
