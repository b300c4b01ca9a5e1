"""The claims in the prose of lessons 00 to 05b."""

import re
import textwrap

from tests.lessons import says, solved
from tictactoe import ONE, Board, is_win, next_move, original_next_move, unbeatable_move
from tictactoe.analysis import play_game, record, unfinished_positions
from tictactoe.exercises.catalogue import exercises
from tictactoe.forks import fork_squares
from tictactoe.rules import RulePlayer
from tictactoe.tracing import trace
from tictactoe.trees import value_of


def test_claims_of_lesson_00():
    assert says("00", "One move makes your win certain")
    board = Board("XO./.O./.X.")
    assert [move for move in board.moves if value_of(board.play(*move)) == 1] == [(2, 0)]
    assert says("00", "a list of four **rules**")
    assert len(next_move.rules) == 4


def test_claims_of_lesson_03():
    names, _ = solved("03")
    assert says("03", "east from (0, 0) is two long")
    assert [names["run_length"](names["board"], 0, 0, d) for d in (1, 2)] == [2, 3]
    assert says("03", "Only the X at the bottom left finds it")
    last = trace(is_win, Board("O.X/OX./X.."), ONE).steps[-1]
    assert (last.variables["i"], last.variables["j"]) == ("2", "0")
    assert names["disagreements"] == 0


def test_the_broken_win_check_fails_on_the_boards_in_its_hint():
    exercise, names = exercises()["repair_is_win"], dict(solved("03")[0])
    exec(textwrap.dedent(exercise.starter), names)
    boards = [Board(text) for text in re.findall(r'Board\("(.+?)"\)', exercise.hints[0])]
    assert [(board.winner, names["broken_is_win"](board, ONE)) for board in boards] == [
        (ONE, False),
        (ONE, False),
    ]


def test_claims_of_lesson_04():
    assert says("04", "Notice how much of the game is blocking")
    game = play_game(next_move, next_move, Board("X../.../..."))
    rules = [next_move.decide(board).rule.name for board in game.boards[:-1]]
    assert rules.count("Block") >= len(rules) / 2
    assert says("04", "Dropping Centre costs more")
    win, block, centre, last = next_move.rules
    without, swapped = RulePlayer([win, block, last]), RulePlayer([block, win, centre, last])
    assert record(without).lost > record(swapped).lost > record(next_move).lost


def test_claims_of_lesson_05():
    names, _ = solved("05")
    assert says("05", "By then it faces two threats")
    for board in unfinished_positions():
        if original_next_move.decide(board).rule.name == "Centre":
            assert len(names["threats"](board, 3 - board.turn)) >= 2
    assert says("05", "The mistake is move 4")
    values = [value_of(board) for board in record(next_move).shortest_loss.boards]
    assert values.index(1) == 4
    assert says("05", "still loses four games as O")
    nearly = record(names["nearly"])
    assert (nearly.as_x.lost, nearly.as_o.lost) == (0, 4)
    assert says("05", "*two* fork squares, (0, 2) and (2, 0)")
    assert fork_squares(nearly.shortest_loss.boards[3], ONE) == [(0, 2), (2, 0)]
    assert says("05", "learning to fork saved no games")
    assert [record(player).lost for player in names["players"].values()] == [93, 16, 16, 4, 0]
    assert says("05", "six rules")
    assert len(names["unbeatable"].rules) == len(unbeatable_move.rules) == 6
