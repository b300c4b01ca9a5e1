"""Lessons 15 and 16: their cells against the package, and their prose."""

import re

import pytest

from tests.lessons import cells, lesson, says, solved
from tictactoe import Board
from tictactoe.alphazero import GuidedNode, alphazero_player, best_child, guided_search
from tictactoe.analysis import positions, record, unfinished_positions
from tictactoe.learning import learn_by_self_play, standard
from tictactoe.network import Network, _to_numbers
from tictactoe.search import mirror_images
from tictactoe.trees import value_of

pytestmark = pytest.mark.slow

THREAT = Board("XX./.O./...")


def names_in(number):
    return solved(number)[0]


def test_the_table_never_met_the_opening_position():
    assert says("15", "never met this position")
    assert standard(Board("O../XX./...")) not in learn_by_self_play(100, explore=0).table


def test_the_worked_examples_of_a_neuron():
    names = names_in("15")
    assert says("15", f"becomes `{names['to_numbers'](THREAT)}`")
    assert says("15", "| Input × weight | 0.2 | 0.1 | −0.5 | −0.4 | 0.1 | **−0.5** |")
    assert names["neuron"](THREAT, names["made_up"]) == pytest.approx(-0.5)
    assert says("15", "That board is really a draw")
    assert value_of(THREAT) == 0
    assert says("15", "| New weight | 0.25 | 0.15 | 0.45 | 0.35 | 0.15 | −0.25 |")
    nudged = names["nudge"](THREAT, names["made_up"], 0, 0.1)
    assert [nudged[n] for n in (0, 1, 4, 9, 10)] == pytest.approx([0.25, 0.15, 0.45, 0.35, 0.15])
    assert names["neuron"](THREAT, nudged) == pytest.approx(-0.25)


def test_the_hidden_neuron_that_spots_a_threat():
    names = names_in("15")
    assert says("15", "only two Xs and a gap give a signal")
    for board in unfinished_positions():
        assert (names["neuron"](board, names["top"]) > 0) == (sorted(board.grid[0]) == [0, 1, 1])
    assert says("15", "| Signal × weight | 0.9 | 0 | **0.9** |")
    hidden = [names["top"], names["left"]]
    assert names["network_guess"](Board("XX./O../..O"), hidden, [0.9, 0.8]) == 0.9


def test_no_unseen_board_is_a_mirror_image_of_a_shown_one():
    names = names_in("15")
    taught = {image for board in names["table"] for image in mirror_images(board)}
    assert taught == set(names["examples"])
    assert not taught & set(names["unseen"])
    assert len(names["shown"]) + len(names["unseen"]) == 627


def test_what_one_neuron_learns():
    names = names_in("15")
    weights = names["weights"]
    assert says("15", "The centre beats the corners, and the corners beat the edges")
    corners, edges = [weights[n] for n in (0, 2, 6, 8)], weights[1:9:2]
    assert weights[4] > max(corners) >= min(corners) > max(edges)
    assert says("15", "about as well on the unseen ones, and there it beats the table")
    table, neuron = (names["count_mistakes"](names[f]) for f in ("table_guess", "neuron_guess"))
    assert neuron["unseen"] == pytest.approx(neuron["shown"], rel=0.2)
    assert table["shown"] == 0 < neuron["unseen"] < table["unseen"]
    assert says("15", "always takes the free square with the largest weight")
    for board in unfinished_positions()[::7]:
        move = names["neuron_player"](board)
        heaviest = max(board.moves, key=lambda square: weights[3 * square[0] + square[1]])
        assert move == heaviest or board.play(*move).winner


def test_the_learners_functions_run_the_packages_network():
    names = names_in("15")
    for board in positions()[::50]:
        assert names["to_numbers"](board) == _to_numbers(board).tolist()
        assert names["my_guess"](board) == names["networks"][0].guess(board)
    assert says("15", "64 hidden neurons")
    assert len(names["hidden"]) == 64
    assert names["my_player"](THREAT) == (0, 2)
    assert says("15", "far fewer ways to lose than the neuron. But it can still be beaten")
    assert 0 < record(names["my_player"]).lost < record(names["neuron_player"]).lost / 10


def test_the_network_beats_the_table_and_the_neuron_on_unseen_boards():
    names = names_in("15")
    assert says("15", "better on shown boards than on unseen ones")
    neuron = names["count_mistakes"](names["neuron_guess"])["unseen"]
    table = names["mistakes"]["table, unseen boards"]
    for count in names["counts"]:
        assert count["shown"] < count["unseen"] < min(neuron, table / 2)


def test_the_worked_example_of_a_promise():
    assert says("16", "the promise is 0.5 + 0.75 if X is choosing, and −0.5 + 0.75 if O is")
    for board, promise in [(Board(), 1.25), (THREAT, 0.25)]:
        parent, child = GuidedNode(board), GuidedNode(board.play(2, 2), (2, 2), 0.5)
        parent.visits, child.visits, child.total = 16, 3, 1.5
        assert names_in("16")["my_promise"](parent, child) == promise


def test_the_untrained_search_knows_more_than_its_network():
    assert says("16", "a search knows a little more than the network")
    root = guided_search(THREAT, Network(0))
    assert max(root.children, key=lambda child: child.hunch).move != (0, 2) == best_child(root).move


def test_the_learners_loop_trains_a_player_that_cannot_lose():
    names = names_in("16")
    assert record(names["my_player"]).lost == 0
    assert says("16", "1,344 weights")
    assert "1,344 weights" in repr(names["my_network"])
    assert says("16", "meets most of its game's positions")
    assert len(names["values"]) > 627 / 2


def test_the_learners_loop_is_the_packages():
    assert says("16", "`alphazero_player` is the same loop")
    ours, theirs = alphazero_player().network, names_in("16")["my_network"]
    assert (ours.hidden == theirs.hidden).all()


def test_together_they_beat_either():
    assert says("16", "Together they are far better than either")
    (cell,) = [cell for cell in cells(lesson("16"), "code") if "chart(players" in cell.source]
    ends = re.findall(r"ends at (\d+)(?: to (\d+))?", cell.outputs[-1].data["text/plain"])
    alone, plain, together = ([int(count) for count in end if count] for end in ends)
    assert says("16", "The network alone overtakes it")
    assert max(alone) < min(plain)
    assert 2 * max(together) < min(alone + plain)
