"""The claims in the prose of lessons 06 to 09."""

from tests.lessons import run_cell, says, solved
from tictactoe import Board
from tictactoe.analysis import positions
from tictactoe.tracing import trace_search
from tictactoe.trees import children, tree_size, value_of


def child_values(board):
    return [value_of(child) for child in children(board)]


def test_lesson_06_counts_games_and_boards():
    names, _ = solved("06")
    board, small = names["board"], names["small"]
    assert says("06", "2 + 2 + 1 = 5")
    assert [names["count_games"](child) for child in children(board)] == [2, 2, 1]
    assert says("06", "`small` has 4, and `board` has 11")
    assert (tree_size(small), tree_size(board)) == (4, 11)
    assert says("06", "over half a million lines")
    assert tree_size(Board()) > 500_000


def test_lesson_06_shows_the_stack_at_its_deepest():
    names, _ = solved("06")
    first = names["small"]
    middle = first.play(2, 2)
    newest = middle.play(2, 1)
    earlier_games = names["count_games"](first.play(2, 1))
    for call, board, total in [
        ("first", first, earlier_games),
        ("middle", middle, 0),
        ("newest", newest, "none"),
    ]:
        assert says("06", f"| {call} | `{'/'.join(str(board).split())}` | {total} |")
    assert newest.is_over


def test_the_questions_of_lesson_06():
    names = dict(solved("06")[0])
    source = next(c.source for c, _ in solved("06")[1] if c.source.startswith("def count_games"))
    run_cell(source.replace("    if board.is_over:\n        return 1\n", ""), names)
    assert names["count_games"](names["small"]) == 0
    visits = trace_search(names["minimax"], names["board"]).visits
    assert min(visits, key=lambda route: visits[route].left) == ((2, 0), (2, 1))
    assert solved("06")[0]["count_x_wins"](Board()) > 255_168 / 2


def test_the_values_in_lesson_06():
    names, _ = solved("06")
    assert says("06", "One of its children is a draw, but its value is −1")
    assert sorted(child_values(names["board"].play(2, 0))) == [-1, 0]
    assert says("06", "every move is worth +1")
    assert set(child_values(names["dawdle"])) == {1}
    assert says("06", "only one reply saves O")
    corner = names["corner"]
    assert [move for move in corner.moves if not value_of(corner.play(*move))] == [(1, 1)]
    assert all(names["my_minimax"](board) == value_of(board) for board in positions()[100:])
