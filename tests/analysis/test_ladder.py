"""The project's ladder, and what lesson 14 says about it."""

import random
from math import comb

import pytest

from tests.lessons import ROOT, says, solved
from tictactoe import ONE, TWO, ConnectFour, next_move
from tictactoe.analysis.matches import MOST_GAMES, RUNGS, openings, rungs_cleared
from tictactoe.analysis.records import Results
from tictactoe.widgets import climb, lost_games


def leftmost(board):
    return min(board.moves, key=lambda move: move[1])


def test_the_interval_is_wilsons_and_holds_the_truth_about_19_times_in_20():
    assert Results(15, 0, 5).interval == pytest.approx((0.5313, 0.8881), abs=1e-4)
    for truth in 0.1, 0.3, 0.5, 0.8:
        intervals = {won: Results(won, 0, 20 - won).interval for won in range(21)}
        held = [won for won, (low, high) in intervals.items() if low <= truth <= high]
        assert 0.93 < sum(comb(20, n) * truth**n * (1 - truth) ** (20 - n) for n in held) < 0.98
    assert says("14", "about 19 times in 20")


def test_rungs_are_cleared_from_the_bottom_and_only_beyond_doubt():
    rungs = [Results(15, 0, 5), Results(14, 0, 6), Results(20, 0, 0), Results(0, 10, 10)]
    verdicts = ["stronger", "too close to call", "stronger", "weaker"]
    assert [rung.verdict for rung in rungs] == verdicts
    assert rungs_cleared(rungs) == 1
    assert rungs_cleared(rungs[:1]) == 1


def test_a_climb_follows_its_seed_and_leaves_the_shared_dice_alone():
    hopeful, state = solved("14")[0]["hopeful"], random.getstate()
    first = climb(hopeful, seed=1).rungs
    assert random.getstate() == state
    assert climb(hopeful, seed=1).rungs == first != climb(hopeful, seed=2).rungs
    assert [rung.verdict == "weaker" for rung in first] == [False] * (len(first) - 1) + [True]
    assert {rung.games for rung in first} == {20}


def test_a_player_ties_with_its_own_rung(monkeypatch):
    monkeypatch.setattr("tictactoe.widgets.ladder.RUNGS", dict(list(RUNGS.items())[:2]))
    result = climb(next_move)
    assert result.cleared == 1
    assert result.rungs[1].share == 0.5


def test_every_loss_can_be_replayed_with_the_players_side_named():
    result = climb(leftmost)
    panel = lost_games(result)
    assert len(panel.menu.options) == sum(rung.lost for rung in result.rungs) > 0
    sides = set()
    for label in panel.menu.options:
        panel.menu.value = label
        game = panel.replay.game
        side = ONE if "had X" in panel.summary else TWO
        turns = list(zip(game.boards, game.moves, strict=False))[2:]
        assert all(leftmost(board) == move for board, move in turns if board.turn == side)
        assert game.winner == 3 - side
        sides.add(side)
    assert sides == {ONE, TWO}


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda board: 3, "(row, column) pair"),
        (lambda board: (0, 3), "would float"),
        (lambda board: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_player_that_gives_no_move_is_told_why(player, words):
    result = climb(player)
    assert words in result.trouble
    assert result.cleared == 0
    assert "no lost game" in repr(lost_games(result))


@pytest.mark.parametrize(
    ("games", "words"), [(0, "2 or more"), (7, "even"), (100, "at most 98"), ("20", "whole number")]
)
def test_a_bad_number_of_games_gets_a_clear_error(games, words):
    with pytest.raises((TypeError, ValueError), match=words):
        climb(leftmost, games)


def test_what_lesson_14_and_the_rubric_say():
    assert 2 * len(openings(ConnectFour(), 0, 1000)) == MOST_GAMES
    assert says("14", f"up to {MOST_GAMES}")
    assert all(says("14", f"| {n} | {name} |") for n, name in enumerate(RUNGS, start=1))
    assert round(sum(comb(20, n) for n in range(12, 21)) / 2**20, 2) == 0.25
    board = ConnectFour("......./......./......./......./XOOO.../XXOX...")
    assert set(board.moves) - set(solved("14")[0]["safe_drops"](board)) == {(5, 4)}
    assert Results(27, 0, 13).verdict == "stronger" != Results(26, 0, 14).verdict
    assert "27 points" in (ROOT / "docs/project.md").read_text(encoding="utf-8")
