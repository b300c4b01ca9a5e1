"""A check is as strong as its words, and its report says no more than was seen."""

import random

import pytest

from tests.exercises.cells import check_cells, model, run
from tests.lessons import says
from tictactoe import Board
from tictactoe.analysis import unfinished_positions
from tictactoe.exercises import check
from tictactoe.learning import reward
from tictactoe.search import mirror_images
from tictactoe.trees import value_of

pytestmark = pytest.mark.usefixtures("no_line_finding")

THROW, ANY_MOVE = "dice.random() < explore", "dice.choice(board.moves)"
UPDATE = "table[standard(board)] = new_guess(board, guess(table, board), guesses)"
LATE_UPDATE = UPDATE.replace("guesses)", "[guess(table, board.play(i, j))])")
PLAY = "board = board.play(i, j)"
ONLY_SOME = (
    "max(node.children, key=lambda c: my_promise(node, c) + bonus({}.visits, c.visits) * {})"
)


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("practise", (THROW, "explore > 0"), "With explore = 0.3"),
        ("practise", (THROW, "dice.random() < explore**2"), "With explore = 0.3"),
        ("practise", (THROW, f"{THROW} and board.turn == TWO"), "left the favourite"),
        (
            "practise",
            ("    while", f"    wild = {THROW}\n    while", f"if {THROW}", "if wild"),
            "straight after",
        ),
        ("practise", (ANY_MOVE, "board.moves[-1]"), "it opened with"),
        ("practise", (THROW, "False"), "never explores"),
        ("practise", ("< explore", "> explore"), "did not go on with its favourite"),
        ("practise", (f"i, j = {ANY_MOVE}", "break"), "not the board after"),
        ("practise", ("standard(board)", "board"), "not a standard board"),
        ("practise", (UPDATE, "pass"), "did not update"),
        (
            "practise",
            (
                UPDATE,
                f"if not explore: {UPDATE}",
                PLAY,
                f"if explore: {LATE_UPDATE}\n        {PLAY}",
            ),
            "as if the move",
        ),
        ("practise", (PLAY, "board.play(i, j)"), "ran too long"),
        (
            "expand",
            ("    return child", "    node.untried.clear()\n    return child"),
            "untried []",
        ),
        ("expand", ("    return child", "    node.visits += 1\n    return child"), "visits 1"),
        ("expand", ("(i, j), move)", "(i, j))"), "move was None"),
        ("select", ("    return path", "    node.visits += 1\n    return path"), "changed root"),
        (
            "select",
            ("most_promising(node)", ONLY_SOME.format("root", "(node is not root)")),
            "the path",
        ),
        ("promise", ("parent.visits", "sum(c.visits for c in parent.children)"), "the bonus is"),
        ("count_the_game", ("+= result", "+= result * (3 - 2 * node.board.turn)"), "wrong side"),
        ("count_the_game", ("in path", "in path[:-1]"), "skips the last node"),
        ("count_the_game", ("+= result", "+= result\n        node.untried = []"), "other things"),
        ("learn_from_a_game", ("+= reward(end)", "= box[move] + reward(end) or 1"), ": 1"),
        ("favourite", ("pick(board, guesses)", "pick(board, [g for g in guesses if g > -1])"), ""),
        ("new_guess", ("    return", "    guesses.sort()\n    return"), "changed guesses"),
        ("line_worth", ("xs * xs", "xs * xs if xs < 4 else 1000"), "X has 4"),
        ("line_worth", ("-os * os", "0"), "gives 0 for O's"),
        ("average_score", ("    total = 0", "    total, games = 0, 500"), "games = 1"),
        ("average_score", ("range(games)", "range(1, games)"), "X wins every game"),
        ("depth_limit", ("depth - 1", "depth"), "to the end of the game"),
        ("depth_limit", ("score(board)", "10 * score(board)"), "only the scale differs"),
        ("depth_limit", ("depth == 0", "depth < 0"), "where 3 in a line wins"),
        ("win_outweighs", ("1_000_000", "999"), "could beat it"),
        ("win_outweighs", ("my_open_lines(", "-my_open_lines("), "wrong side"),
        ("win_outweighs", ("= guessing(", "= limited("), "guess that best play leads to"),
        ("stop_at_win", ("value == -1", "values == -1"), "only half of the job"),
        ("stop_at_win", ("value == 1", "value == 2"), "only half of the job"),
        ("remember", ("if board in known", "if False"), "the check had put in known"),
        ("remember", ("known[board] = value", "pass"), "no entry"),
        ("remember", ("(i, j), known)", "(i, j), {})"), "no entry"),
        ("share_entries", ("append(symmetric(", "append(remembering("), "calls below"),
        ("average_score", ("dice.choice(board.moves)", "board.moves[0]"), "settles"),
        ("on_board", ("board.cols", "board.columns"), "It does have cols"),
        ("pick", ("board.turn", "token"), "The player to move is board.turn"),
        ("walk_to_edge", ("    squares = []\n", ""), "squares has no value at that point"),
        (
            "next_winning_move",
            ("in board.empty_squares", "in board.squares"),
            "board.empty_squares",
        ),
    ],
)
@pytest.mark.slow
def test_a_wrong_answer_fails_and_is_told_how(name, changes, words):
    report = check_cells(name, model(name, *changes))
    assert report.status == "failed"
    assert words in str(report), report


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("practise", ("dice.", "random.", "< explore", "<= explore")),
        ("practise", ("while", "if", PLAY, "practise(board.play(i, j), table, explore)")),
        ("practise", (PLAY, f"{PLAY}\n    table[standard(board)] = score(board)")),
        ("favourite", ("guesses.index(best)", "len(guesses) - 1 - guesses[::-1].index(best)")),
        ("favourite", ("pick(board, guesses)", "pick(board, guesses.copy() + [])")),
        ("pick", ("    if", "    values.sort()\n    if")),
        ("new_guess", ("old + 0.5 * (target - old)", "(old + target) / 2")),
        ("count_the_game", ("for node in path:", "while path and (node := path.pop()):")),
        ("count_the_game", ("+= result", "+= result * 1.0")),
        ("expand", ("dice.choice(node.untried)", "node.untried[-1]")),
        ("expand", ("    move =", "    dice.shuffle(node.untried)\n    move =")),
        ("expand", ("    return child", "    child.parent = node\n    return child")),
        (
            "select",
            ("most_promising(node)", "max(node.children[::-1], key=lambda c: my_promise(node, c))"),
        ),
        (
            "promise",
            (
                "return average + bonus(parent.visits, child.visits)",
                "return round(average + bonus(parent.visits, child.visits), 3)",
            ),
        ),
        ("average_score", ("total / games", "round(total / games, 2)")),
        ("win_outweighs", ("1_000_000", "(1000 + len(board.empty_squares))")),
        ("win_outweighs", ("1_000_000", "10**500")),
        ("remember", ("return score(board)", "known[board] = score(board)")),
        (
            "share_entries",
            ("    if board.is_over", "    board = standard(board)\n    if board.is_over"),
        ),
    ],
)
def test_another_right_answer_passes(name, changes):
    report = check_cells(name, model(name, *changes))
    assert report.passed, report


def test_a_check_hands_the_learners_dice_back_as_they_were():
    names, function = run("average_score", model("average_score"))
    before = names["dice"].getstate(), random.getstate()
    assert check("average_score", function).passed
    assert (names["dice"].getstate(), random.getstate()) == before


def test_a_failed_phase_shows_its_tree():
    report = check_cells("select", model("select", "while", "if"))
    assert report.tree[0].startswith("top: visits")
    assert any(line.startswith(" " * 8) for line in report.tree)
    assert report.tree[1].strip() in report._repr_mimebundle_()["text/html"]


def test_a_model_answer_passes_after_lists_and_sets():
    threats = model("threats", "append((i, j))", "append([i, j])")
    forks = model("all_forks", "return forks", "return set(forks)")
    assert "its squares are lists" in str(check_cells("threats", threats))
    assert check_cells("allows_fork", threats, forks, model("allows_fork")).passed


def test_the_lessons_allow_the_last_resort_that_their_checks_do():
    assert says("04", "Any empty square will do")
    assert says("05", "any empty square will do")


def test_a_misleading_board_is_one_on_which_the_lessons_player_errs():
    names, _ = run("average_score", model("average_score"))
    shown = mirror_images(Board("OX./.X./..."))
    for board in unfinished_positions()[:700]:
        errs = value_of(board.play(*names["by_average"](board))) != value_of(board)
        assert check("misleading_board", board).passed == (errs and board not in shown), board


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("bead_chance", 7 / 12, "add to the total"),
        ("bead_chance", 47, "from 0 to 1"),
        ("find_a_hole", Board(), "cannot force a win"),
        ("find_a_hole", Board("XX./O../..."), "X is to move"),
        ("find_a_hole", "XO./.../...", "pictured in the lesson"),
        ("disagree", Board("X.X/.XO/..."), "X has 3 and O has 1"),
        ("disagree", Board("XXX/OO./..."), "game is over"),
        ("practise", 3, "needs your function itself"),
    ],
)
def test_a_wrong_value_is_told_why(name, answer, words):
    report = check(name, answer)
    assert report.status == "failed"
    assert words in repr(report)


def test_other_right_values_pass():
    assert check("bead_chance", 0.47).passed
    assert check("find_a_hole", "X../.../..O").passed


def test_a_borrowed_reward_is_noticed():
    assert check("reward", reward).borrowed


def test_an_interrupted_check_ends_in_a_sentence():
    def interrupted(board, token):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        check("is_win", interrupted)
    (sentence,) = stop.value._render_traceback_()
    assert "interrupted" in sentence
