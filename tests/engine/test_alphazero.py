"""The network, and the player that it makes with a search."""

import os
import random
import subprocess
import sys
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

from tictactoe import Board, ConnectFour, search, trees
from tictactoe._symmetry import landing, symmetries_of, turned
from tictactoe.alphazero import alphazero_player, guided_search
from tictactoe.analysis import record, unfinished_positions
from tictactoe.network import Network, _to_numbers
from tictactoe.plots import alphazero_chart, hunch_map, weights_map
from tictactoe.widgets import play

THREAT = Board("XX./.O./...")


class LineLoses(Board):
    @property
    def winner(self):
        return 3 - super().winner if super().winner else None


def weights_of(network):
    return network.hidden.tolist(), network.output.tolist()


def test_the_nudges_go_down_the_slope_of_the_squared_error():
    network = Network(3)
    network.output = abs(network.output) / 4  # so that no output overshoots
    inputs = np.array([_to_numbers(board) for board in unfinished_positions()[1::900]], float)
    targets = np.linspace(0, 1, len(inputs) * 10).reshape(-1, 10)
    targets[::2, :4] = nan

    def loss():
        return np.nansum((targets - network._forward(inputs)[1]) ** 2) / 2

    nudges = network._nudges(inputs, targets)
    for weights, nudge in zip((network.hidden, network.output), nudges, strict=True):
        slopes = np.zeros_like(weights)
        for place in np.ndindex(weights.shape):
            before = loss()
            weights[place] += 2**-24
            slopes[place] = (loss() - before) * 2**24
            weights[place] -= 2**-24
        assert nudge / abs(nudge).max() == pytest.approx(-slopes / abs(slopes).max(), abs=1e-3)


def test_it_learns_a_boards_targets_in_every_mirror_image():
    hunches = dict.fromkeys(THREAT.moves, 0) | {(0, 2): 1}
    network = Network().train({THREAT: -0.5}, {THREAT: hunches}, steps=200)
    for way in symmetries_of(THREAT):
        image = turned(THREAT, way)
        assert network.guess(image) == pytest.approx(-0.5, abs=0.02)
        assert network.hunches(image)[landing(THREAT, (0, 2), way)] > 0.85
        assert tuple(network.hunches(image)) == image.moves
        assert sum(network.hunches(image).values()) == pytest.approx(1)


def test_its_sums_are_exact_so_their_order_cannot_matter():
    network = alphazero_player(games=40).network
    inputs = np.array([_to_numbers(board) for board in unfinished_positions()[::900]], float)
    exact = np.vectorize(Fraction, otypes=[object])
    signals = np.maximum(0, exact(inputs) @ exact(network.hidden).T)
    assert (network._forward(inputs)[1] == signals @ exact(network.output).T).all()


@pytest.mark.slow
def test_another_processors_routines_learn_the_same_weights():
    code = (
        "from tictactoe.alphazero import alphazero_player\n"
        "network = alphazero_player(games=100).network\n"
        "print((network.hidden.tolist(), network.output.tolist()))"
    )
    old = os.environ | {"OPENBLAS_CORETYPE": "Nehalem"}  # with no AVX, and no fused multiply-add
    theirs = subprocess.check_output([sys.executable, "-c", code], env=old, text=True)
    assert theirs.strip() == str(weights_of(alphazero_player(games=100).network))


def test_a_seed_gives_one_player_however_its_training_is_split_up_or_watched():
    states = random.getstate(), np.random.get_state()[1].tolist()
    whole, halves = alphazero_player(40, seed=5), alphazero_player(15, seed=5)
    halves(THREAT)
    assert weights_of(halves.train(25).network) == weights_of(whole.network)
    assert weights_of(alphazero_player(40, seed=6).network) != weights_of(whole.network)
    assert states == (random.getstate(), np.random.get_state()[1].tolist())


def test_untrained_it_can_be_beaten():
    player = alphazero_player(games=0, seed=4)
    assert weights_of(player.network) == weights_of(Network(4))
    assert record(player).lost > 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_trained_it_cannot_lose(seed):
    assert record(alphazero_player(seed=seed)).lost == 0


def test_no_solver_value_reaches_its_training():
    called = set()
    sys.setprofile(lambda frame, event, arg: called.add(frame.f_code))
    try:
        alphazero_player(games=20, simulations=5)
    finally:
        sys.setprofile(None)
    assert search.score.__code__ in called
    exact = search.minimax, search.alpha_beta, trees.value_of.__wrapped__
    assert not called & {function.__code__ for function in exact}
    assert not [code for code in called if f"tictactoe{os.sep}solver" in code.co_filename]


@pytest.mark.parametrize("simulations", [1, 2, 30])
def test_every_simulation_visits_one_move(simulations):
    root = guided_search(THREAT, Network(), simulations=simulations)
    assert sum(child.visits for child in root.children) == simulations == root.visits - 1
    assert alphazero_player(20, simulations)(THREAT) in THREAT.moves


def test_a_finished_game_has_no_move():
    assert alphazero_player(games=0)(Board("XXX/OO./...")) is None


def test_an_interrupted_training_keeps_what_it_has_learned(monkeypatch):
    player, nudges, steps = alphazero_player(games=0), Network._nudges, iter(range(999))
    before = player.network.guess(THREAT)

    def interrupted(*arguments):
        if next(steps) == 50:
            raise KeyboardInterrupt
        return nudges(*arguments)

    monkeypatch.setattr(Network, "_nudges", interrupted)
    with pytest.raises(KeyboardInterrupt):
        player.train(100)
    assert player.network.guess(THREAT) != before
    assert player.train(1).games == 11


@pytest.mark.parametrize("board", [ConnectFour(), Board(rows=4, cols=4), Board(k=2), LineLoses()])
def test_another_game_is_refused(board):
    player = alphazero_player(games=0)
    for ask in (player, player.network.guess, lambda board: Network().train({board: 0})):
        with pytest.raises(ValueError, match="this other game"):
            ask(board)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: alphazero_player(games=-1), "games must be 0 or more"),
        (lambda: alphazero_player(games="many"), "games"),
        (lambda: alphazero_player(simulations=0), "simulations must be 1 or more"),
        (lambda: alphazero_player(simulations=2.5), "simulations"),
        (lambda: Network().guess("XX./.O./..."), "needs a Board"),
        (lambda: Network().guess([1, 0]), "needs a Board"),
        (lambda: Network().train([THREAT]), "dictionary by board"),
        (lambda: Network().train({THREAT: 0}, 500), "steps=500"),
        (lambda: Network().train({}), "at least one board"),
        (lambda: Network().train({THREAT: 0}, steps=-1), "steps must be 0 or more"),
        (lambda: Network().train({THREAT: None}), "from -1 to 1"),
        (lambda: Network().train({THREAT: inf}), "from -1 to 1"),
        (lambda: Network().train({THREAT: nan}), "from -1 to 1"),
        (lambda: Network().train({THREAT: 0}, {THREAT: {(0, 2): 30}}), "from -1 to 1"),
        (lambda: Network().train({THREAT: 0}, {THREAT: {(0, 0): 1}}), "by legal move"),
        (lambda: Network().train({THREAT: 0}, {Board(): {}}), "a value for every board"),
        (lambda: weights_map({"short": [1, 2]}), "11 weights"),
        (lambda: weights_map([0] * 10), "dictionary"),
        (lambda: hunch_map(THREAT), "guided_search"),
        (lambda: hunch_map(guided_search(Board("XXX/OO./..."), Network())), "unfinished"),
        (lambda: alphazero_chart([]), "list of players"),
        (lambda: alphazero_chart([alphazero_player(games=0)], games=0), "games must be"),
    ],
)
def test_bad_input_gets_an_error_that_names_it(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_a_game_shows_its_hunches_and_visits():
    game = play(alphazero_player(games=0))
    game.show_choice.value = True
    game.click((0, 0))
    assert "of 30 visits" in game.status.value
    assert "hunches" in game.figure.value
    assert "minimax" not in game.figure.value


def test_a_chart_of_players_that_are_trained_already_has_the_true_axis():
    players = [alphazero_player(games, simulations=2) for games in (6, 5)]
    (axes,) = alphazero_chart(players, games=2).axes
    assert (axes.get_xlim(), [each.games for each in players]) == ((6, 8), [8, 8])
