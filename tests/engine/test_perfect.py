"""The perfect player: its moves, its reasons, and what it does when time runs out."""

import dataclasses
import math
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from tictactoe import ONE, TWO, Board, perfect_move, solve
from tictactoe.analysis import play_game, record, unfinished_positions
from tictactoe.players import Decision
from tictactoe.solver.perfect import PerfectPlayer, move_values

pytestmark = pytest.mark.usefixtures("ticks")

PATIENT = PerfectPlayer(seconds=math.inf)
HURRIED = 1e-9  # seconds: too few for a single node


@cache
def score(board):
    """Brute force. A win for X scores 100, less one for each move until it comes."""
    if board.is_over:
        return {ONE: 100, None: 0, TWO: -100}[board.winner]
    best = (max if board.turn == ONE else min)(score(board.play(*move)) for move in board.moves)
    return best - sign(best)


def sign(number):
    return (number > 0) - (number < 0)


def check_against_brute_force(board):
    verdict = PATIENT.decide(board)
    scores = {move: score(board.play(*move)) for move in board.moves}
    assert scores[verdict.move] == (max if board.turn == ONE else min)(scores.values()), board
    assert verdict.values == {move: sign(value) for move, value in scores.items()}, board
    assert verdict.proven
    assert verdict.move in verdict.squares
    assert PATIENT(board) == verdict.move
    if score(board) == 0:
        assert "draw" in verdict.reason
    elif not board.play(*verdict.move).winner:
        assert verdict.reason.startswith("X" if score(board) > 0 else "O")
        assert f"in {(100 - abs(score(board))) // 2} more move" in verdict.reason, board


def board_with(size, k, xs, os):
    board = Board(rows=size, cols=size, k=k)
    for token, squares in ((ONE, xs), (TWO, os)):
        for square in squares:
            board = board.place(*square, token)
    return board


def test_wins_soonest_and_loses_latest_on_every_3x3_position():
    for board in unfinished_positions():
        check_against_brute_force(board)


@pytest.mark.parametrize(("rows", "cols", "k"), [(3, 4, 3), (2, 6, 3), (4, 4, 3), (4, 5, 4)])
def test_wins_soonest_and_loses_latest_on_other_boards(rows, cols, k):
    rng = random.Random(f"{rows} {cols} {k}")
    for _ in range(10):
        board = Board(rows=rows, cols=cols, k=k)
        while len(board.moves) > 7:
            board = board.play(*rng.choice(board.moves))
        if not board.is_over:
            check_against_brute_force(board)


def test_never_loses_a_3x3_game():
    assert record(PATIENT).lost == 0


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (".../.../...", "Best play from here is a draw."),
        ("XX./OO./...", "X completes a line and wins."),
        ("XO./.X./..O", "X wins in 1 more move, whatever O does."),
        ("XX./.O./...", "O has to block, and best play from here is a draw."),
        (".O./OXX/XOX", "X can force a win in 1 more move, but O blocks anyway."),
        ("..X/X.O/.XO", "X can force a win in 2 more moves, so O plays for time."),
    ],
)
def test_reasons(board, reason):
    assert PATIENT.decide(Board(board)).reason == reason


def test_highlights_the_line_that_it_wins_or_blocks():
    assert PATIENT.decide(Board("XX./OO./...")).squares == ((0, 0), (0, 1), (0, 2))
    assert PATIENT.decide(Board("X../XO./...")).squares == ((0, 0), (1, 0), (2, 0))


@pytest.mark.parametrize("board", [Board("XXX/OO./..."), Board("XOX/XOO/OXX")])
def test_a_finished_game(board):
    assert perfect_move(board) is None
    assert perfect_move.decide(board) == Decision(None, "The game is over.", proven=True)
    assert move_values(board) == {}


def test_its_name_and_frozen_verdict():
    assert perfect_move.name == "the perfect player"
    with pytest.raises(dataclasses.FrozenInstanceError):
        perfect_move.decide(Board()).move = (0, 0)


@pytest.mark.parametrize("ask", [perfect_move, perfect_move.decide, move_values])
def test_bad_boards(ask):
    with pytest.raises(TypeError, match="needs a Board"):
        ask(".../.../...")
    with pytest.raises(ValueError, match="No game reaches"):
        ask(Board("XXX/OOO/..."))


def test_bad_seconds():
    with pytest.raises(ValueError, match="seconds"):
        PerfectPlayer(seconds=0)
    with pytest.raises(TypeError, match="seconds"):
        move_values(Board(), seconds="1")


def test_wins_and_blocks_with_no_time_at_all():
    player, four = PerfectPlayer(HURRIED), [(9, j) for j in range(5, 9)]
    win = player.decide(board_with(19, 5, four, [(0, j) for j in range(4)]))
    assert win.move in [(9, 4), (9, 9)]
    assert (win.proven, win.values[win.move], win.values[18, 18]) == (True, 1, -1)

    lost = board_with(19, 5, four, [(0, 0), (0, 9), (0, 18)])
    assert player(lost) == player.decide(lost).move in [(9, 4), (9, 9)]

    block = player.decide(board_with(19, 5, four, [(0, 0), (0, 9), (9, 4)]))
    assert (block.move, block.proven, block.values[9, 9]) == ((9, 9), False, None)
    assert "unproven" in block.reason


def test_says_when_time_ran_out(ticks):
    reports = []
    board = Board(rows=11, cols=11, k=5)
    verdict = PerfectPlayer(0.6).decide(board, lambda *report: reports.append(report))
    assert (verdict.move, verdict.proven) == ((5, 5), False)
    assert "unproven" in verdict.reason
    assert verdict.values == dict.fromkeys(board.moves)
    assert len(reports) == 2
    assert next(ticks) < 610


def test_proves_its_move_before_it_values_the_others():
    verdict = PerfectPlayer(0.5).decide(Board(rows=6, cols=5, k=4))
    assert verdict.reason == "X wins from here, whatever O does."
    assert (verdict.proven, verdict.values[verdict.move]) == (True, 1)
    assert None in verdict.values.values()


def test_prefers_an_unproven_move_to_a_proved_loss():
    board = Board("....../...O../XO...X/....../..O.X.", k=4)
    first_choice = PerfectPlayer(HURRIED)(board)
    verdict = PerfectPlayer(0.2).decide(board)
    assert not verdict.proven
    assert verdict.values[first_choice] == (-1 if board.turn == ONE else 1)
    assert verdict.values[verdict.move] is None


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("rows", "cols", "k"), [(6, 5, 4), (7, 7, 4), (9, 9, 3)])
def test_converts_a_proved_win(rows, cols, k, seed):
    rng = random.Random(seed)

    def defender(board):
        return PATIENT(board) if rng.random() < seed / 4 else rng.choice(board.moves)

    assert play_game(PATIENT, defender, Board(rows=rows, cols=cols, k=k)).winner == ONE


def test_a_proved_win_survives_a_later_lack_of_time():
    start, player = Board(rows=6, cols=5, k=4), PerfectPlayer(math.inf)
    opened = start.play(*player(start))
    player.seconds = HURRIED
    for reply in opened.moves:
        board = opened.play(*reply)
        verdict = player.decide(board)
        assert verdict.proven
        assert solve(board.play(*verdict.move), math.inf) == 1


def test_move_values_agree_with_the_solver_on_a_larger_board():
    board = Board("...../.XO../..X../.O.../.....", k=4)
    expected = {move: solve(board.play(*move), math.inf) for move in board.moves}
    assert move_values(board, math.inf) == PATIENT.decide(board).values == expected


def test_threads_and_earlier_games_do_not_change_a_verdict():
    opened = Board(rows=4, cols=4, k=3).play(1, 1)
    boards = [opened.play(*move) for move in opened.moves] + [Board(rows=5, cols=5), Board()]
    expected = [PerfectPlayer(math.inf).decide(board) for board in boards]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(PATIENT.decide, boards * 2)) == expected * 2
