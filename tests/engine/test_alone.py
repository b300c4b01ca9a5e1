"""The engine needs only the standard library, and board.py is the code that runs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tictactoe
from tictactoe.learning import Matchboxes

PACKAGE = Path(tictactoe.__file__).parent


@pytest.fixture
def engine(tmp_path):
    return shutil.copytree(PACKAGE, tmp_path / "tictactoe", ignore=shutil.ignore_patterns("*.pyc"))


def run(engine, code):
    """With no site-packages and no PYTHONPATH, so with the standard library alone."""
    done = subprocess.run(
        [sys.executable, "-E", "-S", "-c", code], cwd=engine.parent, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


ALONE = """
import random
from tictactoe import *
from tictactoe.learning import Matchboxes, learn_by_self_play
from tictactoe.lookahead import lookahead_player
from tictactoe.montecarlo import mcts_player
from tictactoe.players import play_out

assert play_out(unbeatable_move, perfect_move).winner is None
assert play_out(lookahead_player(2), mcts_player(5, seed=0), ConnectFour()).boards[-1].is_over
assert (solve(Board()), solve(ConnectFour(rows=3, cols=4, k=3))) == (0, 1)
state = random.getstate()
assert learn_by_self_play(50).table
assert Matchboxes().train(2, lambda board, token: board.moves[0]).games == 2
try:
    Matchboxes().train(5, lambda board: "centre")
except IllegalMoveError:
    print(Matchboxes(1).train(30).boxes)
assert random.getstate() == state
"""


def test_it_plays_solves_and_trains_on_the_standard_library(engine):
    assert run(engine, ALONE) == str(Matchboxes(1).train(30).boxes)


PLAYED_AND_TYPED = """
import random
from tictactoe import Board, ConnectFour

def facts(board):
    return board.winner, board.turn, board.moves, board.is_over, board.winning_line

chance = random.Random(0)
for start in [Board(), Board(rows=4, cols=5), ConnectFour(rows=4, cols=5, k=3)] * 10:
    board = start
    while not board.is_over:
        board = board.play(*chance.choice(board.moves))
        assert facts(board) == facts(type(board)(str(board), k=board.k)), board

def played(*squares):
    board = Board()
    for square in squares:
        board = board.play(*divmod(square, 3))
    return board
"""


@pytest.mark.parametrize(
    ("old", "new", "question", "answer"),
    [
        ("return self.get(i, j)", "return 3 - self.get(i, j)", "played(0, 3, 1, 4, 2).winner", 2),
        ("self._lead > 0", "self._lead > 1", "played(0).turn", 1),
        ("else self.empty_squares", "else self.empty_squares[:2]", "len(played(0).moves)", 2),
        ("or not self.moves", "or len(self.moves) < 9", "played(0).is_over", True),
        ("range(4 if self.k > 1 else 1)", "(1, 3)", "played(0, 1, 4, 2, 8).winner", None),
        ("if token != EMPTY:", "if token == TWO:", "played(0, 3, 1, 4, 2).winning_line", None),
    ],
    ids=["winner", "turn", "moves", "is_over", "lines", "winning_line"],
)
def test_a_changed_rule_holds_for_played_and_typed_boards(engine, old, new, question, answer):
    text = (engine / "board.py").read_text(encoding="utf-8")
    assert text.count(old) == 1
    (engine / "board.py").write_text(text.replace(old, new), encoding="utf-8")
    assert run(engine, f"{PLAYED_AND_TYPED}\nprint({question})") == str(answer)


def test_no_folder_uses_a_private_part_of_a_board():
    names = {*dir(tictactoe.Board), *vars(tictactoe.Board().play(0, 0))}
    private = {name for name in names if re.fullmatch(r"_[a-z_]*[a-z]", name)}
    assert {"_game", "_with_mark"} <= private
    used = re.compile(rf"(?<!self)\.({'|'.join(private)}|_grid)\b")
    for path in PACKAGE.glob("*/**/*.py"):
        assert not used.findall(path.read_text(encoding="utf-8")), path
