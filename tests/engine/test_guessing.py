"""The players that guess: against brute force, on other games, and in the course's machinery."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from tests.games import Careless, Forbidden, Misere
from tictactoe import ONE, Board, ConnectFour, montecarlo, solve
from tictactoe.analysis import record
from tictactoe.analysis.contestant import Contestant, Entrant, NoMove
from tictactoe.lookahead import final_score, lookahead_player, open_lines
from tictactoe.montecarlo import mcts_player, playout
from tictactoe.search import minimax, score
from tictactoe.solver import clock
from tictactoe.solver.playouts import random_game
from tictactoe.trees import board_at, children

SMALL = [Board(), Misere(), Forbidden(), Careless(), ConnectFour(rows=3, cols=4, k=3)]
LARGE = [
    ConnectFour(),
    ConnectFour(rows=5, cols=2, k=2),
    Board(rows=9, cols=9, k=5),
    Board(rows=2, cols=7, k=6),
    Board(rows=4, cols=1, k=2),
    Board(rows=4, cols=2, k=2),
    Board(k=1),
    Board("X.X/..X/..."),
]


def unfinished(start, count, empty):
    """Boards from random games, with no more than so many empty squares."""
    dice, found = random.Random(0), []
    while len(found) < count:
        board = start
        while len(board.empty_squares) > empty and not board.is_over:
            board = board.play(*dice.choice(board.moves))
        if not board.is_over:
            found.append(board)
    return found


def cut_off_minimax(board, depth):
    if board.is_over or depth == 0:
        return final_score(board) if board.is_over else open_lines(board)
    values = [cut_off_minimax(child, depth - 1) for child in children(board)]
    return max(values) if board.turn == ONE else min(values)


@pytest.mark.parametrize("start", [*SMALL, ConnectFour()], ids=repr)
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_look_ahead_is_minimax_cut_short(start, depth):
    player = lookahead_player(depth)
    for board in unfinished(start, 5, len(start.squares) * 3 // 4 + depth % 2):
        decision = player.decide(board)
        scores = {move: cut_off_minimax(board.play(*move), depth - 1) for move in board.moves}
        assert decision.scores == scores
        assert player(board) == decision.move
        assert scores[decision.move] == cut_off_minimax(board, depth)


@pytest.mark.parametrize("start", SMALL, ids=repr)
def test_with_enough_effort_both_play_endgames_perfectly(start):
    for board in unfinished(start, 5, 4) + unfinished(start, 5, 5):
        for player in (lookahead_player(5), mcts_player(600, seed=0)):
            assert minimax(board.play(*player(board))) == minimax(board)


@pytest.mark.parametrize("start", SMALL + LARGE, ids=repr)
def test_a_random_game_is_legal_and_rightly_scored(start):
    dice = random.Random(0)
    for board in [start, *children(start)[:2]] * 30:
        moves, result = random_game(board, dice)
        end = board_at(board, moves)
        assert end.is_over
        assert score(end) == result


@cache
def chance_of(board, result):
    if board.is_over:
        return Fraction(score(board) == result)
    return sum(chance_of(child, result) for child in children(board)) / len(board.moves)


@pytest.mark.parametrize("board", [Board("X../.O./..."), ConnectFour("X.../O.../XO..", k=3)])
def test_every_legal_move_has_the_same_chance(board):
    dice = random.Random(0)
    counts = Counter(playout(board, dice) for _ in range(10_000))
    for result in (-1, 0, 1):
        assert counts[result] / 10_000 == pytest.approx(float(chance_of(board, result)), abs=0.02)


def test_a_seed_repeats_and_the_learners_random_is_left_alone():
    before = random.getstate()
    assert mcts_player(50, seed=3).decide(Board()) == mcts_player(50, seed=3).decide(Board())
    mcts_player(50)(Board())
    playout(Board())
    assert random.getstate() == before


@pytest.mark.parametrize("make", [lookahead_player, mcts_player])
@pytest.mark.parametrize("count", [0, -1, 2.5, "3", True, None])
def test_a_bad_count_is_refused(make, count):
    with pytest.raises((TypeError, ValueError), match=r"(depth|simulations) must be"):
        make(count)


@pytest.mark.parametrize("guess", [None, "1", float("nan"), float("inf"), -(10**6)])
def test_a_guess_that_could_pass_for_a_win_is_refused(guess):
    with pytest.raises(ValueError, match="A guess has to be a number"):
        lookahead_player(1, lambda board: guess)(Board())


@pytest.mark.parametrize("player", [lookahead_player(2), mcts_player(20, seed=0)], ids=repr)
def test_they_explain_themselves_report_progress_and_can_be_interrupted(player, monkeypatch):
    assert player(Board("XXX/OO./...")) is None
    assert "for X" in Contestant(player).decide(ConnectFour()).reason
    monkeypatch.setattr(clock, "REPORT_EVERY", 0)

    def interrupt(nodes, seconds):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Contestant(player).decide(ConnectFour(), interrupt)


def test_a_learners_evaluation_is_guarded():
    def endless(board):
        while True:
            pass

    with pytest.raises(NoMove):
        Entrant(lookahead_player(1, endless), seed=0).decide(Board("XOX/OOX/..."))


def test_only_the_steady_player_has_an_exact_record():
    assert record(lookahead_player(9), Board("X../.O./...")).lost == solve(Board()) == 0
    with pytest.raises(ValueError, match="uses chance"):
        record(mcts_player(20, seed=1))


def wrapping(player):
    return lambda board: player(board)


def by_playouts(board):
    return max(board.moves, key=lambda move: playout(board.play(*move)))


@pytest.mark.parametrize(
    "make", [lambda: mcts_player(5), lambda: wrapping(mcts_player(5)), lambda: by_playouts]
)
def test_in_a_contest_our_dice_follow_the_seed(make):
    def moves(seed):
        contestant = Entrant(make(), seed=seed)
        found = [contestant.sampled_move(Board(), str(game)) for game in range(20)]
        assert not contestant.ignores_seed
        return found

    assert moves(1) == moves(1) != moves(2)


def test_a_contest_hands_the_dice_back():
    player = mcts_player(5, seed=1)
    Entrant(player, seed=0).sampled_move(Board())
    assert player.dice.getstate() == random.Random(1).getstate()


@pytest.mark.parametrize(
    ("board", "ending"),
    [
        (Board("XX./OO./..."), "this move ends the game, and X wins."),
        (Misere("XX./OOX/XOO"), "this move ends the game, and O wins."),
        (Board("XOX/XOO/OX."), "this move ends the game in a draw."),
        (Board("XO./.X./..O"), "X can force a win."),
        (Board(), "it scores 0 for X."),
    ],
)
def test_the_look_ahead_says_what_its_move_does(board, ending):
    assert lookahead_player(3, lambda board: -0.0).decide(board).reason.endswith(ending)


def test_an_average_of_zero_has_no_sign():
    assert mcts_player(5).decide(Board("XOX/XOO/OX.")).reason.endswith("for X was 0.00.")


def test_the_quick_selection_is_the_one_that_promise_makes():
    root, dice = montecarlo.Node(Board("X../.../...")), Random(3)
    for _ in range(400):
        assert montecarlo.select(root) == montecarlo.select(root, montecarlo.promise)
        montecarlo.grow(root, dice)
