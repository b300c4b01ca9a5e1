"""The board, the win check and the priorities, on every 3×3 board and on seeded larger ones."""

import copy
import csv
import gzip
import pickle
import random
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from tictactoe import (
    EMPTY,
    ONE,
    TWO,
    Board,
    ConnectFour,
    IllegalMoveError,
    RulePlayer,
    is_win,
    next_move,
    next_winning_move,
    original_next_move,
    other,
    trees,
    unbeatable_move,
)
from tictactoe.analysis import positions, unfinished_positions
from tictactoe.forks import fork_squares


def as_text(move):
    return "-" if move is None else f"{move[0]}{move[1]}"


def wins_for(board, token):
    return [s for s in board.empty_squares if is_win(board.place(*s, token), token)]


def test_every_answer_of_the_java_program():
    with gzip.open(Path(__file__).parents[1] / "data/original-2008.csv.gz", "rt") as file:
        rows = list(csv.DictReader(file))
    assert len({row["board"] for row in rows}) == 3**9
    for row, (token, side) in product(rows, [(ONE, "x"), (TWO, "o")]):
        board = Board(row["board"])
        assert is_win(board, token) == (row[f"is_win_{side}"] == "1"), row
        assert as_text(next_winning_move(board, token)) == row[f"winning_move_{side}"], row
        assert as_text(original_next_move(board, token)) == row[f"next_move_{side}"], row


def test_next_move_follows_the_listed_priorities():
    for board, token in product(positions(), (ONE, TWO)):
        centre = [(1, 1)] * (board.get(1, 1) == EMPTY)
        choices = wins_for(board, token) + wins_for(board, other(token)) + centre + [*board.moves]
        assert next_move(board, token) == (None if board.is_over else choices[0])


def test_is_win_and_winner_agree_with_reading_the_text_of_larger_boards():
    chance = random.Random(1)
    outcomes = set()
    for _ in range(400):
        rows, cols = chance.randint(1, 8), chance.randint(1, 8)
        k = chance.randint(1, min(5, max(rows, cols)))
        grid = [[chance.choice("XO..") for _ in range(cols)] for _ in range(rows)]
        rays = {}
        for i, j in product(range(rows), range(cols)):
            for ray in (("row", i), ("column", j), ("falling", i - j), ("rising", i + j)):
                rays[ray] = rays.get(ray, "") + grid[i][j]
        board = Board(grid, k=k)
        winners = [t for t, m in ((ONE, "X"), (TWO, "O")) if any(m * k in r for r in rays.values())]
        assert [token for token in (ONE, TWO) if is_win(board, token)] == winners
        assert board.winner in (winners or [None])
        outcomes.add(tuple(winners))
    assert len(outcomes) == 4


def test_rule_players_finish_games_on_larger_boards():
    chance = random.Random(2)
    for player, (rows, cols, k) in product(
        (next_move, original_next_move, unbeatable_move), [(4, 5, 4), (6, 3, 3), (1, 7, 2)]
    ):
        board = Board(rows=rows, cols=cols, k=k)
        while not board.is_over:
            decision = player.decide(board)
            assert decision.move in board.moves
            assert decision.move in (wins_for(board, board.turn) or board.moves)
            board = board.play(*chance.choice([decision.move, chance.choice(board.moves)]))


def test_forks_are_moves_with_two_ways_to_win():
    for board in unfinished_positions():
        token = board.turn
        if not wins_for(board, token):
            twice = [s for s in board.moves if len(wins_for(board.place(*s, token), token)) >= 2]
            assert fork_squares(board, token) == twice


def test_a_decision_explains_itself():
    decision = next_move.decide(Board("XX./.O./..."))
    assert decision.move == (0, 2)
    assert decision.rule.name == "Block"
    assert [rule.name for rule in decision.passed] == ["Win"]
    assert decision.squares == ((0, 0), (0, 1), (0, 2))
    assert decision.reason == "Block: X would complete the top row at (0, 2)."


@pytest.mark.parametrize("player", [next_move, original_next_move, unbeatable_move], ids=repr)
def test_every_decision_matches_the_move_and_names_it(player):
    for board in positions():
        decision = player.decide(board)
        assert decision.move == player(board)
        if decision.move:
            assert str(decision.move) in decision.reason
            assert decision.move in decision.squares


def test_rules_that_all_pass_give_no_move():
    decision = RulePlayer([lambda board, token: None]).decide(Board())
    assert (decision.move, decision.rule, len(decision.passed)) == (None, None, 1)


def test_a_board_is_a_value():
    board = Board("X../.../...")
    after = board.play(1, 1)
    assert board == Board("X../.../...") != after
    assert len({after, Board("X../.O./..."), Board("X../.O./...", k=2)}) == 2
    assert pickle.loads(pickle.dumps(after)) == copy.deepcopy(after) == after
    with pytest.raises(AttributeError):
        board.k = 4
    with pytest.raises(AttributeError):
        board.winner = ONE


def test_a_board_with_marks_placed_is_like_the_same_board_typed():
    chance = random.Random(3)
    for rows, cols, k in [(3, 3, 3), (4, 4, 2), (1, 5, 1), (5, 6, 3), (7, 2, 4)] * 10:
        board = Board(rows=rows, cols=cols, k=k)
        while board.empty_squares:  # on past a win, and out of turn
            board = board.place(*chance.choice(board.empty_squares), chance.choice([ONE, TWO]))
            typed = Board(str(board), k=k)
            for name in ("winning_line", "winner", "turn", "moves", "empty_squares", "is_over"):
                assert getattr(board, name) == getattr(typed, name), (board, name)
            assert {board} == {typed} == {Board(rows=rows, cols=cols, k=k).with_grid(board.grid)}


@pytest.mark.parametrize("rows", [[[0, 0, 0]], [[0, 0]] * 3, ["XO."] * 3, [[0, 0, 3]] * 3])
def test_with_grid_takes_only_tokens_that_fit(rows):
    with pytest.raises(ValueError, match="needs 3 rows of 3 tokens"):
        Board().with_grid(rows)


def test_everything_off_the_board_is_empty():
    board = Board("XXX/XXX/XXX")
    around = set(product(range(-3, 6), repeat=2)) - set(board.squares)
    assert {board.get(i, j) for i, j in around} == {EMPTY}


@pytest.mark.parametrize(
    ("text", "move", "cause"),
    [
        ("X../.../...", (0, 0), "already taken by X"),
        ("X../.../...", (-1, 0), "off the board"),
        ("X../.../...", (0, 3), "off the board"),
        ("X../.../...", (1.0, 1), "whole numbers"),
        ("X../.../...", ("1", "1"), "whole numbers"),
        ("X../.../...", ([1], 1), "whole numbers"),
        ("XXX/OO./...", (2, 2), "over: X has won"),
        ("XOX/XOO/OXX", (0, 0), "over: it is a draw"),
    ],
)
def test_illegal_moves_name_the_cause(text, move, cause):
    Board("X../.../...").play(1, 1)  # now a move that is remembered
    with pytest.raises(IllegalMoveError, match=cause):
        Board(text).play(*move)


@pytest.mark.parametrize("token", [EMPTY, 3, "X", -1])
@pytest.mark.parametrize(
    "call",
    [is_win, next_winning_move, next_move, original_next_move, lambda b, t: b.place(0, 0, t)],
)
def test_bad_tokens_are_refused(call, token):
    with pytest.raises(ValueError, match="token is ONE"):
        call(Board(), token)


@pytest.mark.parametrize("thing", ["XO./.X./..O", [[0, 0, 0]] * 3, None])
@pytest.mark.parametrize("call", [is_win, next_winning_move, next_move, original_next_move.decide])
def test_what_is_not_a_board_is_refused(call, thing):
    with pytest.raises(TypeError, match="needs a Board"):
        call(thing, ONE)


def test_the_engine_loads_no_drawing_library():
    code = "import sys, tictactoe; tictactoe.Board()._repr_html_(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "tictactoe._drawing.svg" in loaded.split()
    assert not {"matplotlib", "ipywidgets"} & set(loaded.split())


@pytest.mark.parametrize("function", [trees.tree_size, trees.value_of, trees.average_of])
@pytest.mark.parametrize("board", [Board(rows=19, cols=19, k=5), ConnectFour()], ids=["19", "drop"])
def test_a_tree_that_is_far_too_large_is_refused(function, board):
    with pytest.raises(ValueError, match="far too many"):
        function(board)
