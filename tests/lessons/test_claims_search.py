"""The claims in the prose of lessons 06 to 09."""

from itertools import permutations
from math import inf

import pytest

from tests.exercises.cells import check_cells, model, run
from tests.lessons import cells, lesson, run_cell, says, solved
from tictactoe import ONE, TWO, Board, is_win, solve, unbeatable_move
from tictactoe.analysis import Game, play_game, positions, record, unfinished_positions
from tictactoe.exercises import check
from tictactoe.exercises.catalogue import exercises
from tictactoe.exercises.judging.attempts import starter_of
from tictactoe.exercises.lessons.tournament import GAMES, HOUSE, WINS_NEEDED
from tictactoe.search import alpha_beta
from tictactoe.tracing import count_visits, trace_search
from tictactoe.trees import children, tree_size, value_of


def child_values(board):
    return [value_of(child) for child in children(board)]


def labels(function, board):
    """What a search's tree shows under each child of the top board."""
    visits = trace_search(function, board).visited()
    return [(visit.relation, visit.value) for route, visit in visits.items() if len(route) == 1]


def source_that_defines(name, number):
    (source,) = [c.source for c in cells(lesson(number), "code") if f"def {name}(" in c.source]
    return source


def test_the_questions_of_lesson_06():
    names, _ = solved("06")
    visits = trace_search(names["my_minimax"].__wrapped__, names["board"]).visited()
    assert min(visits, key=lambda route: visits[route].left) == ((2, 0), (2, 1))


def test_the_values_in_lesson_06():
    names, _ = solved("06")
    assert says("06", "One of its children is a draw, but its value is −1")
    assert sorted(child_values(names["board"].play(2, 0))) == [-1, 0]
    assert says("06", "over half a million lines")
    assert tree_size(Board()) > 500_000
    assert says("06", '`Board("XOX/OX./.O.")` X can win at once, but every move is worth +1')
    assert set(child_values(Board("XOX/OX./.O."))) == {1}
    assert says("06", "only one reply saves O")
    corner = names["corner"]
    assert [move for move in corner.moves if not value_of(corner.play(*move))] == [(1, 1)]
    assert record(names["best_move"]).lost == 0


def test_the_walk_through_in_lesson_07():
    names, _ = solved("07")
    board = names["board"]
    assert says("07", "Your first move is worth 0")
    assert says("07", "O's first reply comes back as 0")
    assert says("07", "It too gets 0, +∞, and stops after one reply")
    assert labels(alpha_beta, board) == [("=", 0), ("≤", 0), ("≤", 0)]
    assert says("07", "even a win for you")
    assert child_values(board.play(*board.moves[1])) == [0, 1]
    assert count_visits(names["stop_at_win"], board) == tree_size(board)
    assert says("07", "X's best move happened to come first")
    assert [child_values(top)[0] for top in (board, names["puzzle"])] == [0, 0]
    assert [value_of(top) for top in (board, names["puzzle"])] == [0, 0]


@pytest.mark.parametrize(
    ("name", "function"), [("stop_at_win", "stop_at_win"), ("alpha_beta", "my_alpha_beta")]
)
def test_the_visits_that_a_check_quotes_are_its_model_answers(name, function):
    assert count_visits(solved("07")[0][function]) == exercises()[name].model_visits


@pytest.mark.usefixtures("no_line_finding")
@pytest.mark.parametrize(
    ("old", "new", "seen"),
    [
        ("break", "pass", "does close, but then the loop goes on"),
        ("j), alpha, beta)", "j))", "every call starts again"),
        ("alpha, beta = narrow", "narrow", "stays at −∞ and +∞"),
    ],
)
def test_an_alpha_beta_that_never_prunes_is_told_what_its_window_does(old, new, seen):
    mistake = check_cells("alpha_beta", model("alpha_beta", old, new)).mistake
    assert (mistake.name, seen in mistake.advice) == ("never prunes", True)


def test_the_numbered_tree_of_lesson_07_and_the_lazy_players_of_05c():
    assert says("07", "The 1 is never read")
    assert says("07", "the 9 and the 8 are never read")
    visits = trace_search(alpha_beta, solved("07")[0]["numbered"]).visits
    assert [each.value for each in visits if each.board.is_over] == [5, 2, 7, 3, 4]
    names = solved("05c")[0]
    assert says("05c", "| first | `board` | (2, 0) | `[(2, 1)]` | `[(2, 0), (2, 1)]` |")
    assert names["lazy_moves"](names["board"]) == [(2, 0), (2, 1)]
    assert names["board"].play(2, 0).play(2, 1).winner == TWO


def test_the_player_of_lesson_07_runs_an_alpha_beta_that_has_no_defaults():
    no_defaults = model("alpha_beta", "alpha=-inf, beta=inf", "alpha, beta")
    names, _ = run("alpha_beta", no_defaults)
    assert names["my_player"](Board("X../.../...")) == (1, 1)


def test_order_in_lesson_07b():
    names, _ = solved("07b")
    assert says("07b", "alpha-beta pruned four boards. Here it prunes none")
    puzzle, upside_down = solved("07")[0]["puzzle"], Board("OX./XO./XO.")
    assert upside_down.grid == puzzle.grid[::-1]
    assert [tree_size(b) - count_visits(alpha_beta, b) for b in (puzzle, upside_down)] == [4, 0]
    assert says("07b", "less than half the work")
    assert names["visits"]["alpha-beta, ordered"] < names["visits"]["alpha-beta"] / 2
    assert says("07b", "the list starts `(1, 2), (0, 2), (2, 0)`")
    assert names["wins_first"](Board("OO./XX./..."))[:3] == [(1, 2), (0, 2), (2, 0)]


def test_the_worst_order_in_lesson_07b_costs_only_time():
    names = dict(solved("07b")[0])
    best_first = names["best_first"]  # not through `solved`, whose cache a count would empty
    names["best_first"] = lambda board: best_first(board)[::-1]
    run_cell(source_that_defines("ordered", "07b"), names)
    assert names["ordered"](Board()) == 0
    assert count_visits(names["ordered"]) > names["visits"]["alpha-beta, ordered"]


def test_memory_and_symmetry_in_lesson_07b():
    names, _ = solved("07b")
    visits = names["visits"]
    assert says("07b", f"Minimax visits {visits['minimax']:,} boards")
    assert says("07b", "about as well as alpha-beta")
    assert visits["your memory"] == pytest.approx(visits["alpha-beta"], rel=0.2)
    assert visits["your memory, with symmetry"] < visits["your memory"]
    assert says("07b", "Every one of these searches gives the same value")
    assert [names[name](Board()) for name in ("ordered", "with_memory", "with_symmetry")] == [0] * 3
    assert record(names["my_player"]).lost == 0
    assert says("07b", 'its answer means "at most +1"')
    trap = names["trap"]
    assert (trap.turn, trap.play(1, 0).winner, alpha_beta(trap, 1)) == (TWO, TWO, 1)


def test_the_challenge_of_lesson_07b_can_be_met():
    names = dict(solved("07b")[0], answers={})
    key = "(standard(board), alpha, beta)"
    look_up = (
        f"    key = {key}\n    if key in answers:\n        return answers[key]\n    values = []"
    )
    source = source_that_defines("ordered", "07b").replace("    values = []", look_up)
    run_cell(
        source.replace(
            "return pick(board, values)", "return answers.setdefault(key, pick(board, values))"
        ),
        names,
    )
    assert says("07b", "in under 700 visits")
    assert count_visits(names["ordered"]) < 700
    assert all(names["ordered"](board) == value_of(board) for board in positions())


def test_the_routes_to_the_board_in_lesson_07b():
    (board,) = [value for _, value in solved("07b")[1] if isinstance(value, Board)]
    marked = [square for square in board.squares if square not in board.empty_squares]
    in_turn = [ONE, TWO, ONE, TWO, ONE]
    routes = [r for r in permutations(marked) if [board.get(*s) for s in r] == in_turn]
    assert all(Game(route).boards[-1] == board for route in routes)
    assert check("count_routes", len(routes)).passed


def test_claims_of_lesson_08():
    names, _ = solved("08")
    assert says("08", "right on every 3×3 position")
    starter = dict(names)
    run_cell(starter_of(exercises()["is_win_any_size"]), starter)
    assert all(starter["is_win_any_size"](b, ONE) == is_win(b, ONE) for b in positions())
    assert says("08", "5×5 with k=4 is a draw, and one more column makes it a win")
    assert (names["values"][5, 5, 4], names["values"][5, 6, 4]) == (0, 1)
    assert says("08", "O wins on none of those boards")
    assert -1 not in names["values"].values()
    assert solve(names["attack"], seconds=60) == 1
    assert says("08", "about three times the work")
    assert says("08", "at a million boards a second you would wait for weeks")
    first, *_, last = names["growth"].values()
    factor = (last / first) ** (1 / 5)
    assert round(factor) == 3
    assert 2 < last * factor ** (25 - 11) / 1e6 / (7 * 24 * 3600) < 8


def test_threats_are_what_lets_the_search_of_lesson_08_finish():
    names = dict(solved("08")[0], is_win_any_size=lambda board, token: board.winner == token)
    run_cell(source_that_defines("threat_search", "08"), names)
    five = names["five"]
    assert names["threat_search"](five) == solve(five) == 1
    all_of_them, worth_searching = len(names["visited"]), names["worth_searching"]

    def middle_first(board):
        return sorted(worth_searching(board), key=lambda m: abs(m[0] - 2) + abs(m[1] - 2))

    names.update(visited=[], worth_searching=middle_first)
    assert says("08", "in a tenth of the visits")
    assert names["threat_search"](five) == 1
    assert len(names["visited"]) < all_of_them / 10

    def every_move(board):
        if len(names["visited"]) > 100_000:
            raise TimeoutError
        return board.moves

    names.update(visited=[], worth_searching=every_move)
    assert says("08", "no answer after 100,000 boards")
    with pytest.raises(TimeoutError):
        names["threat_search"](five)


def test_the_moves_worth_searching_keep_every_value():
    worth_searching = solved("08")[0]["worth_searching"]
    for board in unfinished_positions():
        assert value_of(board) in [value_of(board.play(*move)) for move in worth_searching(board)]


def test_the_house_of_lesson_09_takes_an_idea_to_beat():
    names, _ = solved("09")
    big, house = names["big"], names["house"]
    assert says("09", f"at least {WINS_NEEDED} of {GAMES} games")
    assert all(house(board) == HOUSE(board) for board in play_game(house, house, big).boards[:-1])
    for borrowed in (house, names["wiser"], unbeatable_move):
        assert "The aim is 25 wins" in str(check("beat_the_house", borrowed))
    report = check("beat_the_house", lambda board: (2, 2))
    assert "illegal move" in str(report)
    assert report.board.get(2, 2)


def test_the_tournament_of_lesson_09_tells_the_players_apart():
    rows = solved("09")[0]["standings"].rows
    assert len({row.points for row in rows}) == len(rows) == 6
    assert all(row.drawn < row.won + row.lost for row in rows)
    assert says("09", "the six rules can lose")
    assert next(row for row in rows if row.name == "six rules").lost


def test_claims_of_lesson_09():
    names, _ = solved("09")
    assert says("09", f"`greedy` loses {record(names['greedy']).lost} games")
    assert not check("fewer_losses", names["greedy"]).passed
    assert not check("punisher", names["wiser"]).passed


def test_claims_of_lesson_07c():
    names = solved("07c")[0]
    board, expected = names["board"], names["my_expectimax"]
    assert says("07c", "both are worth 0")
    assert {value_of(each) for each in (board, board.play(0, 2), board.play(1, 0))} == {0}
    assert says("07c", "drawn whatever X does")
    assert {value_of(child) for child in children(board.play(0, 2))} == {0}
    assert says("07c", "| (1, 2) | 1/3 | wins at (2, 0) | −1 |")
    trap = board.play(1, 0)
    assert {m: expected(trap.play(*m), TWO) for m in trap.moves} == {
        (0, 2): -1,
        (1, 2): -1,
        (2, 0): 0,
    }
    assert [names["wins_as_o"](names[each]) for each in ("cautious", "trapper")] == ["81%", "93%"]
    assert says("07c", "lose seven games, where minimax loses none")
    assert (record(names["trapper"]).lost, record(names["cautious"]).lost) == (7, 0)
    assert says("07c", "O's first reply is a gamble")
    assert [value_of(b) for b in record(names["trapper"]).shortest_loss.boards[1:3]] == [0, 1]
    assert says("07c", "is worth 8/9")
    assert names["aim_value"]([1, 0, 0], 0) == pytest.approx(8 / 9)
    assert says("07c", "favours X, and the centre is the best opening")
    assert names["slippery_value"](Board()) == pytest.approx(0.2523, abs=0.0001)
    assert names["my_player"](Board()) == (1, 1)
