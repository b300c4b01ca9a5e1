"""Lessons 10 and 11: their cells against the package, and their prose."""

from random import Random

import pytest

from tests.lessons import says, solved
from tictactoe import ONE, TWO, Board, ConnectFour, montecarlo, random_move
from tictactoe.analysis import record, unfinished_positions
from tictactoe.exercises import check
from tictactoe.lookahead import SURE_WIN, look_ahead, lookahead_player, open_lines
from tictactoe.montecarlo import Node, mcts_player
from tictactoe.plots import column_scores, settling, stop_after
from tictactoe.search import alpha_beta
from tictactoe.tracing import count_visits
from tictactoe.trees import average_of, value_of
from tictactoe.widgets import match, mcts_stepper, play

pytestmark = pytest.mark.slow

TRAP = ConnectFour("......./......./......./......./..X..../..OO..X")


def names_in(number):
    return solved(number)[0]


def test_the_lessons_search_and_evaluation_are_the_packages():
    names = names_in("10")
    assert names["my_open_lines"](TRAP) == open_lines(TRAP)
    for depth in range(4):
        assert names["guessing"](TRAP, depth) == look_ahead(TRAP, depth, open_lines)
    assert all(
        names["line_worth"](names["board"], line) == n for line, n in names["worths"].items()
    )
    assert says("10", "`1_000_000`, which no guess can reach")
    assert 9 * len(TRAP.lines) < 1000


def test_depth_one_counts_lines():
    assert says("10", "because more lines pass through there")
    board = ConnectFour()
    scores = lookahead_player(1).decide(board).scores
    assert scores == {move: sum(move in line for line in board.lines) for move in board.moves}


def test_the_trap_lies_just_beyond_depth_three():
    assert says("10", "At depth 4 it sees that only columns 1 and 4 are safe")
    by_column = names_in("10")["by_column"]
    assert by_column(TRAP, 3) == by_column(ConnectFour(), 4) == [0] * 7
    assert by_column(TRAP, 4) == [-1, 0, -1, -1, 0, -1, -1]
    assert names_in("10")["trap"] == TRAP
    assert [lookahead_player(depth)(TRAP)[1] for depth in (1, 2, 3, 4)] == [3, 3, 3, 4]
    forked = TRAP.drop(3).drop(4)
    assert forked.drop(1).drop(5).winner == forked.drop(5).drop(1).winner == TWO
    assert look_ahead(forked, 2, open_lines) <= -SURE_WIN
    assert column_scores(TRAP, [3, 4]).title == "At depth 4, X leaves column 3 for column 4"


def test_the_learners_player_falls_into_the_trap_at_depth_three_and_not_at_four(monkeypatch):
    names = names_in("10")
    assert says("10", "Start at depth 3, and try to lay a trap just beyond its horizon")
    assert look_ahead(TRAP.play(*names["my_player"](TRAP)), 3, open_lines) <= -SURE_WIN
    monkeypatch.setitem(names, "DEPTH", 4)
    assert look_ahead(TRAP.play(*names["my_player"](TRAP)), 3, open_lines) > -SURE_WIN


def test_mistakes_against_depth():
    names = names_in("10")
    assert says("10", "Depth 2 makes more mistakes than depth 1")
    first, *later = names["mistakes"].values()
    assert first < later[0]
    assert later == sorted(later, reverse=True)
    assert later[-1] == 0


def test_a_search_is_stopped_at_its_budget_or_reports_its_answer():
    small = ConnectFour(rows=3, cols=3, k=3)
    visits = count_visits(alpha_beta, small)
    assert "no answer yet" in stop_after(visits - 1, alpha_beta, small).title
    assert f"returned 0 after {visits:,}" in stop_after(visits, alpha_beta, small).title
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        stop_after(10, lambda board: 1 / 0, small)


def test_where_the_average_lies():
    names = names_in("11")
    player, board = names["by_average"], names["misleading"]
    slips = [b for b in unfinished_positions() if value_of(b.play(*player(b))) != value_of(b)]
    assert len(slips) == 152
    assert (record(player).as_x.lost, record(player).as_o.lost) == (0, 30)
    assert says("11", "The average prefers (2, 0)")
    assert player(board) == (2, 0)
    assert [move for move in board.moves if value_of(board.play(*move)) == 0] == [(2, 1)]
    assert says("11", "only one time in five")
    after = board.play(2, 0)
    assert [after.play(*move).winner for move in after.moves].count(ONE) * 5 == len(after.moves)
    assert average_of(Board().play(1, 1)) == 0.5
    assert settling(board, [(2, 1), (2, 0)], 10).title.endswith("(2, 0)")


@pytest.mark.parametrize("seed", range(10))
def test_the_lessons_tree_finds_the_block_on_any_seed(seed):
    names = names_in("11")
    names["dice"].seed(seed)
    root = names["grow_tree"](names["misleading"], 1000)
    nodes = {child.move: child for child in root.children}
    assert says("11", "Most of the games went to the block")
    assert nodes[2, 1].visits > 500
    assert nodes[2, 0].total / nodes[2, 0].visits > average_of(nodes[2, 0].board)


def test_the_worked_promise():
    parent, child = Node(Board()), Node(Board())
    parent.visits, child.visits, child.total = 100, 16, 8
    bonus = round(names_in("11")["bonus"](100, 16), 2)
    assert says("11", f"the promise is 0.5 + {bonus}")
    assert round(montecarlo.promise(parent, child), 2) == 0.5 + bonus


def test_more_simulations_play_better():
    names = names_in("11")
    few, _, many = names["results"].values()
    assert few.share < 0.2 < many.share


def test_the_learners_phases_play_connect_four():
    names = names_in("11")
    names["dice"].seed(0)
    threatened = ConnectFour("......./......./......./......./OO...../XXX....")
    assert names["my_player"](threatened) == (5, 3)


def test_the_stepper_shows_the_real_search():
    board = Board("XO./XO./OX.")
    panel, root, dice = mcts_stepper(board, 20, seed=4), Node(board), Random(4)
    for stage in (stage for stage in panel.stages if stage.phase == "Back up"):
        montecarlo.grow(root, dice)
        assert stage.ending.is_over
        assert stage.tree[()] == (root.visits, root.total)
        assert all(stage.tree[c.move,] == (c.visits, c.total) for c in root.children)
    assert root.visits == 20
    assert [stage.phase for stage in panel.stages[:4]] == [
        "Select",
        "Expand",
        "Simulate",
        "Back up",
    ]
    for position, words in [(0, "untried"), (1, "gains a board"), (12, "promise")]:
        panel.transport.go_to(position)
        assert words in panel.words.value


@pytest.mark.parametrize("player", [lookahead_player(2), mcts_player(30, seed=0)], ids=repr)
def test_a_game_draws_their_choices(player):
    game = play(player, board=ConnectFour())
    game.click((5, 3))
    game.show_choice.value = True
    assert "for X" in game.status.value
    assert "each move" in game.figure.value.lower()


def test_a_match_is_fair_and_follows_its_seed():
    twins = match(lookahead_player(1), lookahead_player(1), games=6)
    assert (twins.games, twins.won) == (6, twins.lost)
    again = [match(mcts_player(3), random_move, 20, seed=1) for _ in range(2)]
    assert again[0] == again[1]
    with pytest.raises(ValueError, match="games must be 2 or more"):
        match(random_move, random_move, games=0)


def test_the_courses_own_phases_count_as_borrowed():
    assert check("select", montecarlo.select).borrowed
    assert check("open_lines", lambda board: open_lines(board)).borrowed
    assert "course's own" in str(check("select", lambda root: montecarlo.select(root)))


def test_the_lessons_misleading_board_is_not_an_answer():
    assert "Find another" in str(check("misleading_board", Board(".XO/.X./...")))
    assert check("misleading_board", Board("X../.O./..X")).passed
    assert not check("misleading_board", Board("XXX/X../..."))
