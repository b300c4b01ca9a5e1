"""A search needs only a game: numbered trees, and classes that are no Board."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from math import inf, nan
from operator import xor
from random import Random

import numpy as np
import pytest

from tests.lessons import ROOT, new_namespace, run_cell, solved
from tictactoe import ONE, TWO, Board, IllegalMoveError, other
from tictactoe.montecarlo import mcts_player
from tictactoe.plots import game_tree, search_tree
from tictactoe.search import alpha_beta, expectimax, minimax, score
from tictactoe.tracing import count_visits
from tictactoe.trees import GameTree, tree_size, value_of
from tictactoe.widgets import play, search_stepper

TEXTBOOK = GameTree([[3, 12, 8], [2, 4, 6]])


def nim_of_the_docs():
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    run_cell(
        re.search(r"```python\n([^`]*class Nim.*?)```", page, re.S)[1], names := new_namespace()
    )
    return names["Nim"]


@dataclass
class Pile:
    """It can be compared and not hashed, and two of its moves lead to the same position."""

    size: int
    turn: int = ONE

    @property
    def moves(self):
        return [(0, 1), (1, 1), (0, 2)][: 2 + (self.size > 1)] if self.size else []

    @property
    def is_over(self):
        return not self.size

    @property
    def winner(self):
        return None if self.size else other(self.turn)

    def play(self, hand, count):
        return Pile(self.size - count, other(self.turn))


def ragged(dice, depth=4):
    if not depth or dice.random() < 0.2:
        return dice.choice([dice.randint(-3, 3), round(dice.uniform(-50, 50), 1)])
    return [ragged(dice, depth - 1) for _ in range(dice.randint(1, 3))]


def by_hand(lists, picks):
    return (
        picks[0]([by_hand(each, picks[::-1]) for each in lists]) if type(lists) is list else lists
    )


def test_ours_and_the_learners_searches_agree_with_the_lists():
    searches = (
        minimax,
        alpha_beta,
        value_of,
        solved("06")[0]["my_minimax"],
        solved("07")[0]["my_alpha_beta"],
    )
    dice = Random(29)
    for lists in (ragged(dice) for _ in range(200)):
        tree = GameTree(lists)
        assert {search(tree) for search in searches} == {by_hand(lists, (max, min))}
        average = by_hand(lists, (max, lambda values: sum(values) / len(values)))
        assert expectimax(tree, ONE) == pytest.approx(average)


def test_the_best_order_reads_as_few_leaves_as_knuth_and_moore_say():
    tree = GameTree(np.zeros((3, 3, 3, 3)))
    assert (count_visits(minimax, tree), tree_size(tree)) == (121, 121)
    seen = search_stepper(alpha_beta, tree).trace.visits
    assert sum(visit.board.is_over for visit in seen) == 3**2 + 3**2 - 1


def test_the_figures_and_the_stepper_take_a_numbered_tree():
    assert "worth +3." in game_tree(TEXTBOOK).alt
    mine = solved("07")[0]["my_alpha_beta"]
    assert "visits 7 of 9" in search_tree(mine, TEXTBOOK).alt
    assert "(0, 1): ≤+2" in search_tree(mine, TEXTBOOK).alt
    assert "wins" not in game_tree(TEXTBOOK).alt
    panel, said = search_stepper(mine, TEXTBOOK), ""
    for n in range(len(panel.trace.moments)):
        panel.transport.go_to(n)
        said += panel.words.value
    assert "Prune 2 moves; this board is worth at most +2." in said
    assert "has won" not in said


@pytest.mark.parametrize(
    ("lists", "complaint"),
    [
        ([], "empty list"),
        ([[1], []], "empty list"),
        ([1, "2"], "only lists and finite numbers"),
        ([True, nan, inf], "only lists and finite numbers"),
        ("[[3, 12], [2]]", "only lists and finite numbers"),
        (range(10**12), "at most 10,000 nodes"),
        (reduce(lambda tree, _: [tree, tree], range(25), 0), "at most 10,000 nodes"),
        (reduce(lambda tree, _: [tree], range(5000), 0), "30 levels"),
    ],
    ids=range(8),
)
def test_a_bad_tree_is_refused(lists, complaint):
    with pytest.raises(ValueError, match=complaint):
        GameTree(lists)


def test_a_tree_cannot_change_and_refuses_a_move_that_it_lacks():
    tree = GameTree(lists := [[1, 2], [3]])
    lists[1][0] = 9
    assert (minimax(tree), repr(tree)) == (3, "GameTree([[1, 2], [3]])")
    with pytest.raises(IllegalMoveError):
        tree.play(0, -1)


@pytest.mark.parametrize("piles", [[1, 2], [2, 2], [1, 2, 3], [1, 1, 3]])
def test_nim_is_searched_drawn_and_counted(piles):
    game, value = nim_of_the_docs()(piles), 1 if reduce(xor, piles) else -1
    assert {minimax(game), solved("07")[0]["my_alpha_beta"](game), value_of(game)} == {value}
    assert count_visits(minimax, game) == tree_size(game) >= count_visits(alpha_beta, game)
    assert f"visits {count_visits(alpha_beta, game)} of" in search_tree(alpha_beta, game).alt
    assert ("X wins" if value > 0 else "O wins") in game_tree(game).alt


def test_equal_positions_each_have_their_place_in_the_tree():
    trace = search_stepper(minimax, Pile(4)).trace
    assert (len(trace.visited()), trace.caveat, trace.wrong) == (tree_size(Pile(4)), "", None)


def test_a_cache_is_seen_to_answer_in_a_game_of_ones_own():
    @dataclass(frozen=True)
    class Fixed:
        size: int
        turn: int = ONE
        moves, is_over, winner = Pile.moves, Pile.is_over, Pile.winner

        def play(self, hand, count):
            return Fixed(self.size - count, other(self.turn))

    calls = []

    @cache
    def search(game):
        calls.extend(game.moves)
        values = [search(game.play(i, j)) for i, j in game.moves]
        return score(game) if game.is_over else (max if game.turn == ONE else min)(values)

    assert count_visits(search, Fixed(5)) == 1 + len(calls)


def test_mcts_and_play_take_nim():
    game = nim_of_the_docs()([1, 2, 4])
    assert mcts_player(3000, seed=0)(game) == (2, 1)
    panel = play(lambda position: position.moves[-1], board=game)
    panel.click((1, 2))
    assert panel.board.piles == [1, 0, 0]
    panel.click((0, 1))
    assert "X wins." in panel.status.value
    assert "not among the moves" in play(lambda position: (0, 9), TWO, game).status.value


def test_a_class_that_is_nearly_a_game_is_told_what_it_lacks():
    for changes, complaint in [
        ({"moves": [1, 2]}, "pairs of whole numbers"),
        ({"is_over": lambda self: False}, "Put @property"),
        ({"winner": "X"}, "ONE or TWO"),
    ]:
        with pytest.raises(TypeError, match=complaint):
            play(board=type("Odd", (Pile,), changes)(3))
    with pytest.raises(TypeError, match="write GameTree"):
        game_tree([[3, 12], [2, 4]])
    with pytest.raises(ValueError, match="up to 20,000 positions"):
        game_tree(Pile(500))


def test_expectimax_on_the_empty_board_and_a_mark_that_slips():
    opened = Board().play(0, 0).play(1, 1)
    assert expectimax(opened, ONE) == pytest.approx(solved("07c")[0]["my_expectimax"](opened, ONE))
    assert solved("07c")[0]["my_expectimax"](Board(), TWO) == pytest.approx(-Fraction(874, 945))
    panel, landings = play(None, slip=1), set()
    for _ in range(60):
        panel.new_game()
        panel.click((0, 0))
        (landing,) = {*Board().moves} - {*panel.board.moves}
        assert (f"slipped to {landing}" in panel.status.value) == (landing != (0, 0))
        landings.add(landing)
    assert len(landings) > 4
