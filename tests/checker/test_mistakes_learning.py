"""Wrong answers in lessons 12 to 14 are told their cause, and other right answers pass."""

import pytest

from tests.lessons import run_cell, says, solved
from tictactoe import Board, perfect_move
from tictactoe.exercises import check
from tictactoe.exercises.catalogue import exercises
from tictactoe.exercises.help import source_of
from tictactoe.learning import learn_by_self_play, reward

WHERE = {
    "reward": ("12", "reward"),
    "learn_from_a_game": ("12", "learn"),
    "favourite": ("13", "favourite"),
    "new_guess": ("13", "new_guess"),
    "practise": ("13", "practise"),
    "safe_drops": ("14", "safe_drops"),
}
STEP = "old + 0.5 * (target - old)"
ADD = "box[move] += reward(end)"
UPDATE = "table[standard(board)] = new_guess(board, guess(table, board), guesses)"
SAFE = "[(i, j) for i, j in board.moves if not can_win(board.play(i, j))]"


def check_changed(name, *changes):
    """Check the model answer, with some of its text replaced."""
    number, function = WHERE[name]
    source, names = source_of(exercises()[name]), dict(solved(number)[0])
    for right, wrong in changes:
        assert right in source
        source = source.replace(right, wrong)
    run_cell(source, names)
    return check(name, names[function])


@pytest.mark.parametrize(
    ("name", "right", "wrong", "mistake"),
    [
        ("reward", "end.winner ==", "end.winner and 3 - end.winner ==", "rewards O"),
        (
            "reward",
            "def reward(end):",
            "def reward(end):\n    return {1: 1, 2: -1}.get(end.winner, 0)",
            "the score",
        ),
        ("reward", "== ONE", '== "X"', "letter for a token"),
        ("reward", "== TWO", 'in ("O", "o")', "letter for a token"),
        ("reward", "return 1", "return 0", "a draw earns nothing"),
        ("reward", "return 1", "return -1", "a draw is a loss"),
        ("reward", "== ONE", "== ONE and end.empty_squares", "full means drawn"),
        ("favourite", "pick(board, guesses)", "max(guesses)", "always the highest"),
        (
            "favourite",
            "pick(board, guesses)",
            "-pick(board, [-g for g in guesses])",
            "sides swapped",
        ),
        ("favourite", "board.moves[guesses.index(best)]", "best", "the guess for the move"),
        (
            "favourite",
            "board.moves[guesses.index(best)]",
            "guesses.index(best)",
            "the place for the move",
        ),
        ("new_guess", "pick(board, guesses)", "max(guesses)", "always the highest"),
        ("new_guess", "pick(board, guesses)", "sum(guesses) / len(guesses)", "the average"),
        ("new_guess", STEP, "target", "all the way"),
        ("new_guess", STEP, "old + target / 2", "adds half the target"),
        ("new_guess", STEP, "(target - old) / 2", "only the step"),
        ("safe_drops", "not can_win", "can_win", "the unsafe moves"),
        ("safe_drops", "[(i, j) for", "[j for", "columns for moves"),
        ("safe_drops", SAFE, f"{SAFE}[:1]", "stops at the first"),
    ],
)
def test_a_wrong_function_is_named(name, right, wrong, mistake):
    report = check_changed(name, (right, wrong))
    assert (report.status, report.mistake.name) == ("failed", mistake)


def test_forgetting_that_marks_stack_is_named():
    def only_blocks(board):
        def loses(after):
            return any(after.play(*move).winner for move in after.moves if move in board.moves)

        return [move for move in board.moves if not loses(board.play(*move))]

    assert check("safe_drops", only_blocks).mistake.name == "misses the square above"


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [
        ("learn_from_a_game", ADD, "box[move] + reward(end)", "changes no box"),
        ("learn_from_a_game", ADD, f"{ADD}; return", "stops after the first"),
        ("learn_from_a_game", f"    {ADD}", f"    pass\n    {ADD}", "only the last"),
        ("learn_from_a_game", ADD, f"for move in box: {ADD}", "every square"),
        ("learn_from_a_game", "+=", "=", "in place of"),
        ("learn_from_a_game", "box, move", "move, box", "TypeError"),
        ("practise", "dice.random() < explore", "False", "never explores"),
        ("practise", "< explore", "> explore", "did not keep to its favourites"),
        ("practise", "standard(board)", "board", "standard(board)"),
        ("practise", "board = board.play(i, j)", "board.play(i, j)", "ran too long"),
        ("practise", "board = board.play(i, j)", "return", "stopped early"),
        ("practise", UPDATE, "table[standard(board)] = pick(board, guesses)", "should go from"),
        ("practise", UPDATE, "pass", "Update every board"),
    ],
)
def test_a_function_that_changes_things_wrongly_is_told_how(name, right, wrong, words):
    report = check_changed(name, (right, wrong))
    assert report.status == "failed"
    assert words in repr(report)


def test_learning_from_an_exploring_move_is_named():
    late = UPDATE.replace("guesses)", "[guess(table, board.play(i, j))])")
    changes = (UPDATE, "pass"), ("board = board.play", f"{late}; board = board.play")
    assert "as if that were the best" in repr(check_changed("practise", *changes))


def test_other_right_answers_pass():
    assert check_changed("new_guess", (STEP, "(old + target) / 2")).passed
    assert check_changed("practise", ("dice.", "random.")).passed
    by_recursion = (
        ("while", "if"),
        ("board = board.play(i, j)", "practise(board.play(i, j), table, explore)"),
    )
    assert check_changed("practise", *by_recursion).passed
    assert check("bead_chance", 0.47).passed
    assert check("find_a_hole", "X../.../..O").passed
    assert "pictured in the lesson" in str(check("find_a_hole", "XO./.../..."))


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("bead_chance", 7 / 12, "add to the total"),
        ("bead_chance", 47, "from 0 to 1"),
        ("find_a_hole", Board(), "cannot force a win"),
        ("find_a_hole", Board("XX./O../..."), "X is to move"),
        ("find_a_hole", Board("XX./.../..."), "No game"),
        ("practise", 3, "Give a function"),
    ],
)
def test_a_wrong_value_is_told_why(name, answer, words):
    report = check(name, answer)
    assert report.status == "failed"
    assert words in repr(report)


def test_the_champion_is_no_answer():
    assert says("13", "The champion took 20,000 games, and you may have 10,000 at most")
    report = check("train_until_unbeaten", solved("13")[0]["champion"])
    assert report.status == "failed"
    assert "practised for 20,000 games, and may have 10,000" in str(report)


def test_an_untrained_or_borrowed_player_is_noticed():
    assert "never explores" in repr(check("train_until_unbeaten", learn_by_self_play(200, 0)))
    assert "never explores" not in repr(check("train_until_unbeaten", learn_by_self_play(200)))
    assert check("train_until_unbeaten", perfect_move).borrowed
    assert check("reward", reward).borrowed
