"""Each seeded mutant of a model answer fails its check, or agrees with the model on other inputs.

Those are drawn here, independently of the check's own cases. The whole runs with -m slow.
"""

from dataclasses import replace
from itertools import islice
from math import inf
from random import Random

import pytest

from tests.exercises.cells import model, run
from tictactoe import ONE, TWO, Board, ConnectFour, random_move
from tictactoe._functions.dice import borrowing_chance, reseed
from tictactoe._functions.snapshots import Snapshot
from tictactoe._guard.capture import captured
from tictactoe._guard.guard import run_guarded
from tictactoe.alphazero import guided_search
from tictactoe.analysis import positions
from tictactoe.exercises.catalogue import exercises
from tictactoe.exercises.definitions import About, FunctionExercise
from tictactoe.exercises.explaining.mutants import mutants_of
from tictactoe.exercises.judging.arguments import contents, copied
from tictactoe.exercises.judging.functions import judge
from tictactoe.exercises.judging.trials import Bench, Trials, some_of
from tictactoe.learning import Matchboxes, learn_by_self_play
from tictactoe.montecarlo import Node, grow
from tictactoe.network import Network

FUNCTIONS = {name: each for name, each in exercises().items() if isinstance(each, FunctionExercise)}
# These leave a choice, or leave it to chance, so the model's own answer is not the only one.
FREE = {"favourite", "expand", "average_score", "practise"}


def scattered(dice):
    rows, cols = dice.randint(3, 7), dice.randint(3, 7)
    tokens = dice.choice([(0, 1, 2), (0, 1, 1, 1), (1, 2, 2, 2)])
    grid = [[dice.choice(tokens) for _ in range(cols)] for _ in range(rows)]
    return Board(grid, k=dice.randint(3, min(5, max(rows, cols))))


def played(dice, board, moves):
    for _ in range(moves):
        board = board.play(*dice.choice(board.moves)) if board.moves else board
    return board


def going_on(dice, most=7):
    board = played(dice, Board(), dice.randint(0, most))
    return board if board.moves else going_on(dice, most)


def on_a_square(dice, margin=0):
    board = scattered(dice)
    return board, *(dice.randrange(-margin, size + margin) for size in (board.rows, board.cols))


def on_a_mark(dice):
    board, i, j = on_a_square(dice)
    return (board, i, j) if board.get(i, j) else on_a_mark(dice)


def dropped(dice):
    return played(dice, ConnectFour(), dice.randint(0, 40))


def a_search(dice):
    rows, cols, k = dice.choice([(4, 4, 3), (4, 4, 4), (6, 5, 4)])
    board = played(dice, ConnectFour(rows=rows, cols=cols, k=k), dice.randint(0, 14))
    return board, dice.randint(0, 3)


def a_path(dice):
    path = [Node(going_on(dice, 4))]
    for _ in range(dice.randint(1, 70)):
        grow(path[0], dice)
    while path[-1].children and (len(path) == 1 or dice.random() < 0.7):
        path.append(dice.choice(path[-1].children))
    return path


def a_node_to_expand(dice):
    node = a_path(dice)[-1]
    return (node, Random(dice.random())) if node.untried else a_node_to_expand(dice)


def a_game(dice):
    machine = Matchboxes(dice.randrange(999)).train(3)
    game = machine.play(random_move)
    return game.boards[-1], machine.drawn(game)


def guesses(dice):
    board = going_on(dice)
    return board, [dice.choice([-1, 0, 1, dice.uniform(-1, 1)]) for _ in board.moves]


def practice(dice):
    board = going_on(dice, 3)
    table = learn_by_self_play(30, seed=dice.randrange(99), board=board).table
    return board, {key: dice.uniform(-1, 1) for key in table}, dice.choice([0, 0.1, 0.8])


def a_window(dice):
    alpha, beta = sorted(dice.sample([-inf, -7, -1, 0, 0.5, 1, 30, inf], 2))
    return going_on(dice), alpha, beta, dice.choice([-9, -1, 0, 0.25, 1, 50])


def some_weights(dice, count=11):
    return [dice.uniform(-2, 2) for _ in range(count)]


def a_neuron(dice):
    return dice.choice(positions()), some_weights(dice)


def a_network(dice):
    count = dice.choice([1, 4, 64])
    return going_on(dice), [some_weights(dice) for _ in range(count)], some_weights(dice, count)


def a_guided_root(dice):
    return guided_search(going_on(dice), Network(dice.random()), simulations=dice.randint(1, 40))


# Any other exercise is tried on every position that its lesson asks about, so a pass is the proof.
OTHER_INPUTS = {
    "neuron": a_neuron,
    "nudge": lambda dice: (*a_neuron(dice), dice.uniform(-1, 1), dice.random()),
    "network_guess": a_network,
    "guided_promise": lambda dice: (root := a_guided_root(dice), dice.choice(root.children)),
    "hunch_targets": lambda dice: (a_guided_root(dice),),
    "on_board": lambda dice: on_a_square(dice, 9),
    "safe_get": lambda dice: on_a_square(dice, 9),
    "token_ahead": lambda dice: (*on_a_square(dice), dice.randrange(4), dice.randrange(7)),
    "walk_to_edge": lambda dice: (*on_a_square(dice), dice.randrange(4)),
    "run_length": lambda dice: (*on_a_square(dice), dice.randrange(4)),
    "line_starts_at": on_a_square,
    "is_win_any_size": lambda dice: (scattered(dice), dice.choice([ONE, TWO])),
    "wins_through": on_a_mark,
    "narrow": a_window,
    "remember": lambda dice: (played(dice, Board(), dice.randint(3, 9)), {}),
    "share_entries": lambda dice: (played(dice, Board(), dice.randint(3, 9)), {}),
    "different_moves": lambda dice: (going_on(dice),),
    "depth_limit": a_search,
    "win_outweighs": lambda dice: (dropped(dice), dice.randint(0, 2)),
    "line_worth": lambda dice: (board := dropped(dice), dice.choice(board.lines)),
    "open_lines": lambda dice: (dropped(dice),),
    "safe_drops": lambda dice: (dropped(dice),),
    "average_score": lambda dice: (dice.choice(positions()[:1000]), dice.choice([1, 3, 4, 5])),
    "promise": lambda dice: tuple(a_path(dice)[-2:]),
    "select": lambda dice: (a_path(dice)[0],),
    "expand": a_node_to_expand,
    "count_the_game": lambda dice: (a_path(dice), dice.choice([-1, 0, 1])),
    "learn_from_a_game": a_game,
    "favourite": guesses,
    "new_guess": lambda dice: ((case := guesses(dice))[0], dice.uniform(-1, 1), case[1]),
    "practise": practice,
}


def passes(bench, function):
    """The check's verdict, but a mutant that fails on a sample is not tried from the start."""
    trials = Trials(bench, Snapshot(function).copy().thing)
    trials.until_wrong(some_of(bench.small, 200))
    return not trials.wrong and judge(bench, Snapshot(function)).is_right


def all_that_it_does(exercise, function, case):
    """Its result, unless the lesson has no use for one, and its arguments afterwards."""
    arguments = copied(case)
    outcome = run_guarded(function, *arguments, steps=2_000_000)
    result = None if exercise.changes else exercise.tidy(contents(outcome.result))
    return outcome.problem, result, contents(list(arguments))


def difference(exercise, mutant, original, inputs):
    if exercise.name in FREE:
        trials = Trials(Bench(replace(exercise, cases=lambda: inputs)), mutant)
        trials.until_wrong(inputs)
        return trials.wrong and trials.wrong[0].case
    for case in inputs:
        problem, result, after = all_that_it_does(exercise, original, case)
        result = About(result, 0.001) if isinstance(result, float) else result
        if (problem, result, after) != all_that_it_does(exercise, mutant, case):
            return case
    return None


def try_mutants(name, count):
    exercise, (_, function), dice = FUNCTIONS[name], run(name, model(name)), Random(name)
    bench, snapshot = Bench(exercise), Snapshot(function)
    cell = function.__code__.co_filename
    mutants = [
        (piece, edit)
        for piece, edit in mutants_of(snapshot, exercise.solution)
        if edit.rank <= 2 and piece.function.__code__.co_filename == cell
    ]
    # Those of the lowest rank are the likeliest slips, and the hardest to notice.
    mutants.sort(key=lambda mutant: dice.random() * (2 + mutant[1].rank) ** 2)
    valid = (each for each in mutants if each[0].built(snapshot, each[1].text, counted=False))
    inputs, failed = [], 0
    for piece, edit in islice(valid, count):
        with borrowing_chance(), captured(None):
            reseed(name)
            if not passes(bench, piece.built(snapshot, edit.text)):
                failed += 1
            elif name in OTHER_INPUTS:
                inputs = inputs or [OTHER_INPUTS[name](dice) for _ in range(150)]
                case = difference(exercise, piece.built(snapshot, edit.text), function, inputs)
                assert not case, f"This passes the check, and is wrong on {case}:\n{edit.text}"
    assert passes(bench, function)
    assert failed >= count / 2


@pytest.mark.parametrize("name", ["narrow", "line_worth", "promise", "select", "new_guess"])
def test_a_few_mutants(name):
    try_mutants(name, 20)


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
def test_many_mutants(name):
    try_mutants(name, 80 if name in OTHER_INPUTS else 8)
