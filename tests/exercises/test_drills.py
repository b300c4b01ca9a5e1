"""Each drill against a calculation of its own, made from what the learner is shown."""

import re
from ast import literal_eval
from collections import Counter
from fractions import Fraction
from functools import cache
from math import inf, log, sqrt
from random import Random

import pytest

from tictactoe import ONE
from tictactoe.exercises import drill, passed_so_far
from tictactoe.exercises.catalogue import exercises
from tictactoe.exercises.drills import DRILLS
from tictactoe.exercises.drills.puzzles import IN_A_ROW, Answer, read_number
from tictactoe.exercises.drills.working import data_of, in_short
from tictactoe.exercises.session import session

STEPS = [(-1, 1), (0, 1), (1, 1), (1, 0)]
LINES = [[(i, j) for j in range(3)] for i in range(3)]
LINES += [[square[::-1] for square in line] for line in LINES]
LINES += [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
each_drill = pytest.mark.parametrize("name", DRILLS)


@cache
def puzzles(name):
    dice = Random(name)
    return [DRILLS[name].puzzle(dice) for _ in range(100)]


def numbers_in(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", str(text).replace("−", "-"))]


def marks_of(puzzle):
    return {
        (i, j): ".XO"[t] for i, row in enumerate(puzzle.scene.board.grid) for j, t in enumerate(row)
    }


def wins_for(marks, mark):
    return sorted(
        {
            s
            for line in LINES
            for s in line
            if marks[s] == "." and sum(marks[o] == mark for o in line) == 2
        }
    )


def walks(puzzle):
    i, j, *legs = map(int, numbers_in(puzzle.text.partition("Start on")[2]))
    stops = []
    for count, d in (legs[:2], legs[2:]):
        for _ in range(count):
            i, j = i + STEPS[d][0], j + STEPS[d][1]
        stops.append((i, j))
    return Answer(stops)


def reads(puzzle):
    marks, (mark, start) = (
        marks_of(puzzle),
        re.search(r"found the (.) on (\(.*?\))", puzzle.text).groups(),
    )
    read = []
    for di, dj in STEPS:
        i, j = literal_eval(start)
        run = 0
        while marks.get((i, j)) == mark:
            read.append((i := i + di, j := j + dj))
            run += 1
        if run == 3:
            break
    return Answer(read)


def rules(puzzle):
    marks, mover = marks_of(puzzle), puzzle.text[0]
    free = sorted(square for square in marks if marks[square] == ".")
    finds = {
        "Win": wins_for(marks, mover),
        "Block": wins_for(marks, "XO".replace(mover, "")),
        "Centre": [square for square in free if square == (1, 1)],
        "First empty": free,
    }
    rule = min(filter(finds.get, finds), key=puzzle.text.index)
    return Answer(finds[rule][:1], [rule])


def forks(puzzle):
    marks, mover = marks_of(puzzle), puzzle.text[0]
    threats = {s: wins_for(marks | {s: mover}, mover) for s in marks if marks[s] == "."}
    (fork,) = [square for square in threats if len(threats[square]) > 1]
    return Answer([fork, *threats[fork]])


def picks_of(puzzle):
    return (max, min) if puzzle.scene.drawing.tree.turn == ONE else (min, max)


def values(puzzle):
    (top, middle), leaves = picks_of(puzzle), list(puzzle.scene.drawing.leaves.values())
    low = [top(leaves[n : n + 2]) for n in (0, 2, 4, 6)]
    high = [middle(low[:2]), middle(low[2:])]
    assert [blank.label for blank in puzzle.blanks] == list("DEFGBCA")
    return Answer((), [*low, *high, top(high)])


def cuts(puzzle):
    """Every case of a tree with eight leaves, written out for X at the top."""
    routes, sign = list(puzzle.scene.drawing.leaves), 1 if picks_of(puzzle)[0] is max else -1
    leaf = [sign * number for number in puzzle.scene.drawing.leaves.values()]
    d, f = max(leaf[:2]), max(leaf[4:6])
    b = min(d, max(leaf[2:4]))
    cut = {}
    if leaf[2] >= d:
        cut["E"] = [3], (-inf, d), "least"
    if f <= b:
        cut["C"] = [6, 7], (b, inf), "most"
    elif leaf[6] >= f:
        cut["G"] = [7], (b, f), "least"
    _, (alpha, beta), bound = cut[puzzle.blanks[0].label[0]]
    if sign < 0:
        alpha, beta, bound = -beta, -alpha, "most" if bound == "least" else "least"
    skipped = [routes[n] for leaves, _, _ in cut.values() for n in leaves]
    return Answer(skipped, [alpha, beta, f"at {bound}"])


def chances(puzzle):
    drawing = puzzle.scene.drawing
    terms = [Fraction(drawing.odds[route]) * number for route, number in drawing.leaves.items()]
    assert sum(map(Fraction, drawing.odds.values())) == 2
    nodes = [float(sum(terms[:3])), float(sum(terms[3:]))]
    return Answer((), [*nodes, picks_of(puzzle)[0](nodes)])


def selections(puzzle):
    rows, sign = puzzle.scene.table[1:], 1 if puzzle.text[0] == "X" else -1
    games, promises = sum(row[1] for row in rows), {}
    for move, visits, total, bonus in rows:
        assert float(bonus) == pytest.approx(1.4 * sqrt(log(games) / visits), abs=0.0051)
        promises[move] = sign * numbers_in(total)[0] / visits + float(bonus)
    return Answer([max(promises, key=promises.get)], [max(promises.values())])


def updates(puzzle):
    target = (max if puzzle.text[0] == "X" else min)(numbers_in(list(puzzle.scene.labels.values())))
    return Answer((), [target, (numbers_in(puzzle.text)[0] + target) / 2])


def nudges(puzzle):
    (guess, target, rate, *_), marks = numbers_in(puzzle.text), marks_of(puzzle)
    change = {"X": rate * (target - guess), "O": rate * (guess - target), ".": 0}
    weights = [
        numbers_in(weight)[0] + change[marks[square]] for square, weight in puzzle.scene.table[1:]
    ]
    return Answer((), [target - guess, *weights])


@each_drill
def test_the_answer_is_that_of_an_independent_calculation(name):
    for puzzle in puzzles(name):
        assert puzzle.parting(globals()[name](puzzle)) is None, (puzzle.text, puzzle.steps)


@each_drill
def test_each_misconception_gets_every_question_wrong(name):
    for puzzle in puzzles(name):
        assert puzzle.traps
        assert None not in map(puzzle.parting, puzzle.traps.values())


@each_drill
def test_questions_differ_and_the_best_fixed_guess_masters_under_once_in_100(name):
    shown = {(each.text, each.scene.picture(), data_of(each)) for each in puzzles(name)}
    ((_, count),) = Counter(map(in_short, puzzles(name))).most_common(1)
    assert len(shown) > 50
    assert (count / len(puzzles(name))) ** IN_A_ROW < 0.01


def answer(panel, given):
    for place in given.clicks:
        panel.click(place)
    for field, value in zip(panel.fields, given.blanks, strict=True):
        field.value = value if isinstance(value, str) else f"{value:.4f}"
    panel.go.click()
    return panel.stage.children[0].value


@each_drill
def test_three_right_in_a_row_master_it_and_a_slip_starts_the_count_again(name, monkeypatch):
    monkeypatch.setattr(session, "mastered", set())
    panel = drill(name, seed=1)
    for is_right in (True, True, False, True, True, True):
        assert "○" in repr(passed_so_far(name))
        puzzle = panel.puzzle
        wrong = next(each for each in puzzle.traps.values() if each.clicks or not puzzle.clicks)
        wrong = wrong._replace(clicks=list(dict.fromkeys(wrong.clicks)))
        assert ("✓ Right" in answer(panel, puzzle.right if is_right else wrong)) == is_right
        panel.go.click()
        assert panel.puzzle != puzzle
    assert "Mastered" in panel.heading.value
    assert f"✓ {name}" in repr(passed_so_far(name))


def test_a_wrong_answer_is_worked_from_the_first_step_at_which_it_parts():
    panel = drill("values", seed=1)
    (*_, g, b, _, a), right = panel.puzzle.steps, list(panel.puzzle.right.blanks)
    shown = answer(panel, Answer((), [*right[:4], 99, *right[5:]]))
    assert [g in shown, b in shown, a in shown] == [False, True, True]


def test_what_cannot_be_read_is_no_wrong_answer():
    panel = drill("updates", seed=1)
    panel.streak = 2
    for text, complaint in [("", "One answer is missing"), ("<b>half", "is not a number")]:
        for field in panel.fields:
            field.value = text
        panel.go.click()
        assert (complaint in panel.notice.value, "<b>" in panel.notice.value) == (True, False)
    assert panel.streak == 2
    for text in ("1e9999", "1/0", "nan", "1 or 2", "--1"):
        with pytest.raises(ValueError, match="not a number"):
            read_number(text)


def test_the_names_are_listed_and_a_seed_repeats_and_a_saved_picture_never_changes():
    assert [line.partition(":")[0] for line in repr(drill()).splitlines()] == list(DRILLS)
    assert DRILLS.keys().isdisjoint(exercises())
    assert drill("cuts", 5).puzzle == drill("cuts", 5).puzzle
    one, another = drill("cuts"), drill("cuts")
    assert one.puzzle != another.puzzle
    assert one._repr_html_() == another._repr_html_()
    with pytest.raises(ValueError, match='Did you mean "cuts"'):
        drill("cut")
