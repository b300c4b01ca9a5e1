"""Lessons 00 to 05c: the claims in their prose, and that they keep their answers to themselves."""

import ast
import re
from fractions import Fraction

import pytest

from tests.lessons import (
    CORE,
    cells,
    exercise_in,
    lesson,
    number_of,
    run,
    run_cell,
    says,
    slides,
    solved,
)
from tictactoe import ONE, TWO, Board, is_win, next_move, original_next_move, unbeatable_move
from tictactoe.analysis import record, unfinished_positions
from tictactoe.exercises import check
from tictactoe.exercises.catalogue import exercises, questions
from tictactoe.exercises.definitions import FunctionExercise
from tictactoe.exercises.judging.attempts import starter_of
from tictactoe.forks import fork_squares, winning_squares
from tictactoe.plots import fork_chances
from tictactoe.rules import RulePlayer
from tictactoe.trees import children, tree_size, value_of

each_lesson = pytest.mark.parametrize("path", CORE, ids=number_of)

GIVEAWAYS = {
    ("00", "certain_win"): r"\(2, 0\)|two threats",
    ("01", "place_keeps_the_board"): r"new board|as it was",
    ("01", "negative_index"): r"last row|bottom row|wraps",
    ("02", "straight_down"): r"\(1, 0\) is|south",
    ("02", "landing_square"): r"\(-1, 2\)",
    ("02", "why_four"): r"its ends|left end",
    ("03", "ends_the_walk"): r"margin|reads as",
    ("03", "where_it_starts"): r"bottom left|south-west",
    ("04", "square_to_block"): r"opponent's winning move|board, (TWO|other)",
    ("04", "predict_move"): r"\(1, 0\)",
    ("04", "costlier_change"): r"costs more|Dropping Centre (costs|loses)",
    ("05", "why_the_corner"): r"[Ee]very square is safe|against none or two",
    ("05b", "the_losing_move"): r"[Mm]ove 4",
    ("05b", "escape_the_trap"): r"on an edge|O \(0, 1\)",
}


def on_show(cell):
    """A cell's source, and the words of its saved outputs."""
    saved = cell.get("outputs", [])
    return cell.source + "".join(o.get("text") or o.data["text/plain"] for o in saved)


@pytest.mark.parametrize(("number", "name"), GIVEAWAYS)
def test_a_predictions_answer_is_not_on_its_slide_or_the_next(number, name):
    shown = ["\n".join(map(on_show, slide)) for slide in slides(lesson(number))]
    at = next(n for n, text in enumerate(shown) if f'("{name}"' in text)
    assert not re.findall(GIVEAWAYS[number, name], "\n".join(shown[at : at + 2]))


@each_lesson
def test_a_prediction_is_answered_by_a_click_or_a_check_and_not_by_a_saved_output(path):
    for slide in slides(path):
        if any("predict" in cell.source.lower() for cell in slide if cell.cell_type == "markdown"):
            last = [cell for cell in slide if cell.cell_type == "code"][-1]
            assert exercise_in(last) or last.source.startswith("question("), slide[0].source


@each_lesson
@pytest.mark.usefixtures("no_diagnosis", "no_line_finding")
def test_no_function_printed_above_an_exercise_passes_it(path):
    names, printed = solved(number_of(path))[0], []
    for cell in cells(path, "code"):
        if name := exercise_in(cell):
            if isinstance(exercises()[name], FunctionExercise):
                assert not [each for each in printed if check(name, names[each]).passed], name
        else:
            body = ast.parse(cell.source).body
            printed += [node.name for node in body if isinstance(node, ast.FunctionDef)]


@each_lesson
def test_the_closing_line_follows_the_learners_answers(path):
    total = len([cell for cell in cells(path) if exercise_in(cell)])
    assert f"Passed {total} of " in repr(solved(number_of(path))[1][-1][1])
    assert "Passed 0 of " in repr(run(path, lambda cell: cell.source)[1][-1][1])


def right_choice(name):
    return list(questions()[name].choices)[questions()[name].right]


def test_claims_of_lesson_00():
    assert says("00", "One move makes your win certain")
    board = Board("XO./.O./.X.")
    assert [move for move in board.moves if value_of(board.play(*move)) == 1] == [(2, 0)]
    assert [move for move in Board().squares if check("certain_win", move).passed] == [(2, 0)]
    assert says("00", "a list of four **rules**")
    assert len(next_move.rules) == 4


def test_claims_of_lesson_01():
    names, _ = solved("01")
    assert says("01", "(1, 3) is on the board, and (2, 3) and (0, -1) are not")
    squares = [(1, 3), (2, 3), (0, -1)]
    assert [names["on_board"](names["wide"], *s) for s in squares] == [True, False, False]


def test_claims_of_lesson_02():
    names, _ = solved("02")
    assert says("02", "`token_ahead(board, 0, 0, 1, 1)` is 2")
    assert names["token_ahead"](Board("XO./.X./O.X"), 0, 0, 1, 1) == 2
    assert says("02", "from (1, 1) going east, it is `[(1, 1), (1, 2)]`")
    assert names["walk_to_edge"](Board(), 1, 1, 1) == [(1, 1), (1, 2)]


def test_claims_of_lesson_03():
    names, _ = solved("03")
    board, run_length = names["board"], names["run_length"]
    assert says("03", "east from (0, 0) is two long")
    assert [run_length(board, 0, 0, d) for d in range(4)] == [1, 2, 3, 1]
    assert says("03", "its longest run is 2")
    assert max(run_length(board, 1, 1, d) for d in range(4)) == 2
    assert says("03", "Only the X at the bottom left finds it")
    rising = Board("O.X/OX./X..")
    assert [s for s in rising.squares if names["line_starts_at"](rising, *s)] == [(2, 0)]
    assert right_choice("where_it_starts").startswith("(2, 0)")
    assert names["disagreements"] == 0


def test_the_broken_win_check_fails_on_the_boards_in_its_hint():
    exercise, names = exercises()["repair_is_win"], dict(solved("03")[0])
    run_cell(starter_of(exercise), names)
    boards = [Board(text) for text in re.findall(r'Board\("(.+?)"\)', exercise.hints[0])]
    assert [(is_win(board, ONE), names["broken_is_win"](board, ONE)) for board in boards] == [
        (True, False),
        (True, False),
    ]


def test_claims_of_lesson_04():
    assert right_choice("costlier_change") == "Dropping Centre"
    win, block, centre, last = next_move.rules
    without, swapped = RulePlayer([win, block, last]), RulePlayer([block, win, centre, last])
    assert record(without).lost > record(swapped).lost > record(next_move).lost


def test_the_chance_of_losing_in_lesson_04_is_not_the_share_of_lost_games():
    assert says("04", "not just the share of lost games")
    as_x = record(next_move).as_x
    assert as_x.chance_of_losing != Fraction(as_x.lost, as_x.games)


def test_the_recipe_for_another_symptom_in_lesson_05_always_works():
    assert says("05", "that happens to be (0, 1), which blocks a threat by luck")
    lucky = Board("X.X/.O./O.X")
    assert original_next_move(lucky) == lucky.moves[0] == next_move(lucky) == (0, 1)
    assert says("05", "the centre is taken, and that the first empty square is not a threat")
    built = [
        board
        for board in unfinished_positions()
        if len(board.moves) == 4 and board.get(1, 1) and not winning_squares(board, TWO)
        if len(threats := winning_squares(board, ONE)) == 2 and board.moves[0] not in threats
    ]
    assert built
    assert all(check("disagree", board).passed for board in built)


def test_claims_of_lesson_05():
    safe_squares = solved("05")[0]["safe_squares"]
    assert says("05", "By then it faces two threats")
    assert says("05", "agree against one threat, and differ against none or two")
    for board in unfinished_positions():
        threats = winning_squares(board, 3 - board.turn)
        if original_next_move.decide(board).rule.name == "Centre":
            assert len(threats) >= 2
        if not winning_squares(board, board.turn):
            expected = {0: list(board.moves), 1: threats}.get(len(threats), [])
            assert safe_squares(board, board.turn) == expected
    assert says("05", "against one threat, against none, and against two")
    boards = [Board("X../XO./..."), Board(), Board("X.X/.O./O.X")]
    assert [len(winning_squares(board, ONE)) for board in boards] == [1, 0, 2]
    assert says("05", "X could win at (0, 1) or at (1, 2)")
    assert [winning_squares(boards[2], token) for token in (ONE, TWO)] == [[(0, 1), (1, 2)], []]


def test_claims_of_lesson_05b():
    names, _ = solved("05b")
    assert right_choice("the_losing_move").startswith("Move 4")
    values = [value_of(board) for board in record(next_move).shortest_loss.boards]
    assert values.index(1) == 4
    assert says("05b", "that is `[(1, 0), (2, 2)]`")
    assert names["threats"](Board("XO./.O./XX."), ONE) == [(1, 0), (2, 2)]
    assert says("05b", "still loses four games as O")
    nearly = record(names["nearly"])
    assert (nearly.as_x.lost, nearly.as_o.lost) == (0, 4)
    assert says("05b", "learning to fork saves no games")
    assert [record(player).lost for player in names["players"].values()] == [93, 16, 16, 4, 0]
    assert says("05b", "six rules")
    assert len(names["my_player"].rules) == len(unbeatable_move.rules) == 6


def test_the_trap_of_lesson_05b():
    names, _ = solved("05b")
    boards, trap = record(names["nearly"]).shortest_loss.boards, names["trap"]
    assert says("05b", "*two* fork squares, (0, 2) and (2, 0)")
    assert (boards[3], fork_squares(trap, ONE)) == (trap, [(0, 2), (2, 0)])
    assert says("05b", "so O threatens (2, 0)")
    assert winning_squares(boards[4], TWO) == [(2, 0)]
    assert says("05b", "X now threatens (1, 0) and (2, 1)")
    assert winning_squares(boards[5], ONE) == [(1, 0), (2, 1)]
    escapes = [move for move in trap.squares if check("escape_the_trap", move).passed]
    assert escapes == [(0, 1), (1, 0), (1, 2), (2, 1)]


def test_the_three_choices_of_lesson_05b():
    assert says("05b", "same fork square in each, but only the third choice stops the fork")
    boards = [Board("XO./.O./.X."), Board("X.O/.O./.X."), Board("X../.OO/.X.")]
    assert [fork_squares(board, ONE) for board in boards] == [[(2, 0)]] * 3
    assert [value_of(board) for board in boards] == [1, 1, 0]
    assert [axes.get_xlabel() for axes in fork_chances(*boards).axes] == [
        "X need not block,\nand can fork at (2, 0).",
        "X must block (2, 0),\nwhich is a fork.",
        "X must block (1, 0),\nwhich is no fork.",
    ]
    with pytest.raises(ValueError, match="no use for a fork"):
        fork_chances(Board("XX./OO./..."))


def test_the_counts_of_lesson_05c():
    names = dict(solved("05c")[0])
    board = names["board"]
    assert says("05c", "2 + 2 + 1 = 5")
    assert [names["count_games"](child) for child in children(board)] == [2, 2, 1]
    assert says("05c", "The tree of `board` has 11")
    assert tree_size(board) == 11
    assert says("05c", "the 15 of lesson 04")
    assert record(next_move).as_o.lost == 15
    (source,) = [c.source for c in cells(lesson("05c"), "code") if "def count_games" in c.source]
    run_cell(source.replace("    if board.is_over:\n        return 1\n", ""), names)
    assert right_choice("no_base_case") == f"Return {names['count_games'](names['small'])}"


def test_the_chances_of_lesson_05c():
    names, _ = solved("05c")
    board, win_chance = names["board"], names["win_chance"]
    assert says("05c", "(0 + 0.5 + 1) / 3 = 0.5")
    assert [win_chance(each) for each in (*children(board), board)] == [0, 0.5, 1, 0.5]


def test_the_careful_player_of_lesson_05c_falls_for_the_trap_however_its_ties_round():
    assert says("05c", "set the trap of lesson 05b")
    names, _ = solved("05c")
    assert names["careful"](Board("X../.../...")) == (1, 1)
    trap = Board("X../.O./..X")
    chances = {child: names["win_chance"](child) for child in children(trap)}
    lowest = [child for child in chances if chances[child] < min(chances.values()) + 1e-6]
    assert {value_of(child) for child in lowest} == {1}
