"""The widgets' callbacks, which no lesson's Run All ever clicks."""

import itertools
import re
import subprocess
import sys

import ipywidgets
import pytest

from tests.games import Misere
from tictactoe import ONE, TWO, Board, ConnectFour, RulePlayer, next_move, perfect_move, random_move
from tictactoe._drawing.palette import YELLOW_TINT
from tictactoe.analysis import contestant, record
from tictactoe.exercises import check
from tictactoe.exercises.reports.report_panel import ReportPanel
from tictactoe.search import alpha_beta, minimax
from tictactoe.solver.perfect import PerfectPlayer
from tictactoe.widgets import (
    board_editor,
    opponents,
    play,
    priority_explorer,
    replay,
    search_stepper,
    size_explorer,
    sizes,
    stepper,
)


def words(panel):
    return re.sub(r"<[^>]*>", "", panel._repr_html_())


def press(panel, *squares):
    for square in squares:
        panel.view.buttons[square].click()
    assert panel._error.value == ""


def test_a_game_shows_reasons_names_squares_and_ends():
    game = play()
    press(game, (0, 0))
    assert "Centre: the middle square" in words(game)
    names = [game.view.buttons[square].description for square in [(0, 0), (1, 1), (2, 2)]]
    assert names == ["row 0, column 0: X", "row 1, column 1: O", "row 2, column 2: empty"]
    press(game, (2, 1), (2, 0), (2, 2))
    assert "You win on the bottom row." in words(game)


def test_stray_clicks_change_nothing_and_keep_the_reason():
    game, neighbour = play(), play()
    press(game, (0, 0), (0, 0), (1, 1))
    assert game.board == Board("X../.O./...")
    assert "already taken" in words(game)
    assert "Centre:" in words(game)
    press(game, (2, 1), (2, 0), (2, 2), (0, 2))
    assert game.board == Board("XO./OO./XXX")
    assert neighbour.board == Board()


def test_undo_new_game_and_sides():
    game = play(you=TWO)
    opening = game.board
    press(game, (0, 0))
    for _ in range(3):
        game.undo()
        assert game.board == opening == Board(".../.X./...")
    game.side.value = ONE
    assert game.board == Board()
    press(game, (0, 0))
    game.new_game()
    assert game.board == Board()


def test_two_people_take_turns_until_a_program_takes_over():
    game = play(None)
    press(game, (0, 0), (0, 1), (0, 2))
    game.undo()
    assert game.board == Board("XO./.../...")
    press(game, (2, 2))
    game.opponent.value = "the priorities"
    assert game.board == Board("XO./.O./..X")


@pytest.mark.parametrize("name", list(opponents.OPPONENTS)[1:])
def test_every_opponent_finishes_a_game_with_its_figure_on(name):
    game = play(opponents.OPPONENTS[name])
    game.show_choice.value = True
    press(game, (0, 0))
    assert ("<img" in game.figure.value) == (opponents.OPPONENTS[name] is not random_move)
    for _ in range(4):
        press(game, *game.board.moves[:1])
    assert game.board.is_over


def test_the_hint_is_a_best_move_even_where_the_rules_have_none():
    game = play(board=Board("XO./.O./.X."))
    game.hint()
    assert "Hint: try (2, 0). Fork" in words(game)
    game = play(board=Board("X.O/.../..."))
    game.hint()
    assert re.search(r"try \((1, 0|2, 0|2, 2)\)", words(game))


def test_values_are_overlaid():
    game = play(perfect_move, board=Board("XOX/OOX/..."), values=True)
    assert (
        "(2, 0) has value −1. (2, 1) has value 0. (2, 2) has value +1." in game.view.picture.value
    )


def test_a_long_think_shows_progress_and_admits_a_guess():
    game, shown = play(PerfectPlayer(seconds=0.6), board=Board(rows=9, cols=9, k=6)), []
    game.status.observe(lambda change: shown.append(change.new), "value")
    press(game, (4, 4))
    assert any("Thinking…" in text for text in shown)
    assert "unproven" in words(game)


def endless(board):
    while True:
        pass


@pytest.mark.parametrize(
    ("opponent", "message"),
    [
        (lambda board: 1 / 0, "ZeroDivisionError"),
        (lambda board: (0, 0), "already taken"),
        (lambda board: (7, 7), "off the board"),
        (lambda board: print("<b>mine</b>"), "It printed: &lt;b&gt;mine"),
        (RulePlayer([lambda board, token: None]), "Every rule passed"),
        (endless, "ran too long"),
    ],
)
def test_a_bad_opponent_is_reported_and_the_game_recovers(opponent, message, monkeypatch):
    monkeypatch.setattr(contestant, "FRIENDLY_STEPS", 10_000)
    monkeypatch.setattr(contestant, "STEPS_PER_BOARD", 0)
    game = play(opponent)
    press(game, (0, 0), (2, 2))
    assert message in game.notice.value
    assert game.board == Board("X../.../...")
    game.undo()
    assert (game.board, game.notice.value) == (Board(), "")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: play((1, 1)), "A player is a function"),
        (lambda: play(you="X"), "token is ONE"),
        (lambda: play(board="XO./.../..."), "needs a Board"),
        (lambda: stepper(Board()), "function first"),
        (lambda: priority_explorer(random_move), "RulePlayer"),
        (lambda: replay(None), "no such game"),
        (lambda: search_stepper(minimax, Board(rows=4, cols=4)), "up to 9 moves left"),
    ],
)
def test_bad_arguments_name_the_cause(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


def test_the_editor_cycles_a_square():
    editor = board_editor()
    press(editor, (0, 1), (2, 2), (2, 2), (1, 1), (1, 1), (1, 1))
    assert editor.board == Board(".X./.../..O")
    assert "(0, 0, 2)" in words(editor)
    editor.clear()
    assert editor.board == Board()


def test_the_stepper_moves_both_ways_and_records_an_edited_board():
    panel = stepper()
    panel.transport.go_to(4)
    there = panel.source.value, panel.words.value, panel.view.picture.value
    assert re.search(
        f"{YELLOW_TINT}[^>]*><span[^>]*>[ 0-9]+</span> *while board.get", panel.source.value
    )
    assert "Read (-1, 1)" in panel.words.value
    panel.transport.go_to(999)
    assert "Return True." in panel.words.value
    panel.transport.go_to(4)
    assert (panel.source.value, panel.words.value, panel.view.picture.value) == there
    press(panel, (2, 2))
    panel.transport.go_to(999)
    assert "Return False." in panel.words.value


def test_reordering_and_dropping_rules_changes_the_record():
    explorer = priority_explorer()
    explorer.shift(1, -1)
    assert "Block: O would complete the middle row" in words(explorer)
    explorer.shift(0, +1)
    explorer.rungs[2].switch.value = False
    expected = record(RulePlayer([rule for rule in next_move.rules if rule.name != "Centre"]))
    assert str(expected.as_o.chance_of_losing) in words(explorer)
    explorer.rungs[3].switch.value = False
    assert "cannot finish a game" in words(explorer)


def test_a_dropped_rule_stays_dropped_as_it_moves():
    explorer = priority_explorer()
    explorer.rungs[0].switch.value = False
    for place, by in [(0, -1), (0, +1), (1, +1), (3, +1)]:  # the first and last go nowhere
        explorer.rungs[place].arrows[by].click()
    shown = [(rung.switch.description, rung.switch.value) for rung in explorer.rungs]
    assert shown == [("Block", True), ("Centre", True), ("Win", False), ("First empty", True)]
    assert [rule.name for rule in explorer.player.rules] == ["Block", "Centre", "First empty"]


def test_the_tree_stepper_tells_of_pruning():
    panel, told = search_stepper(alpha_beta, Board("XO./XO./OX.")), []
    for position in range(len(panel.trace.moments)):
        panel.transport.go_to(position)
        told.append(panel.words.value)
    assert panel._error.value == ""
    assert sum("Prune 1 move; this board is worth at most −1" in text for text in told) == 2
    assert "Visited 10 of 14 boards" in panel.picture.value
    assert "The window here: alpha = 0, beta = +∞" in re.sub("<[^>]*>", "", panel.source.value)


def test_the_tree_stepper_shows_the_line_and_the_open_calls():
    panel = search_stepper(minimax, Board("XO./XO./OX."))
    panel.transport.go_to(2)
    assert re.search(f"{YELLOW_TINT}[^>]*><span[^>]*>[ 0-9]+</span>def minimax", panel.source.value)
    calls = re.findall(r"minimax\(([XO./]+)\)", panel.source.value)
    assert calls == ["XO./XO./OX.", "XOX/XO./OX.", "XOX/XOO/OX."]


def test_a_search_too_long_to_record_says_so():
    assert "This tree is too large" in words(search_stepper(minimax, Board()))


def tick(panel, times=1):
    """What the page does while a ticker runs."""
    for _ in range(times):
        panel.ticker.clock.value += 1


def test_the_size_explorer_solves_or_explains():
    explorer = size_explorer()
    explorer.rows.value, explorer.cols.value = 5, 6
    for _ in range(2):
        explorer.solve()
        tick(explorer, 20)
    assert words(explorer).count("5×6, k=4: X wins") == 1
    explorer.k.value = 9
    explorer.safely(explorer.solve)()
    assert "k=9 is impossible" in words(explorer)
    assert "ValueError" not in words(explorer)


def test_the_size_explorer_works_in_spells_and_keeps_a_proof(ticks, monkeypatch):
    monkeypatch.setattr(sizes, "SPELL", 0.1)  # a hundred positions
    explorer = size_explorer()
    explorer.cols.value = 6
    explorer.solve()
    explorer.cols.value = 9
    explorer.solve()
    assert "Solving 4×6, k=4" in words(explorer)
    explorer.stop()
    tick(explorer)
    assert "4×6, k=4: unknown. Stopped" in words(explorer)
    assert "Solving" not in words(explorer)

    explorer.cols.value = 6
    explorer.solve()
    tick(explorer, 500)
    assert not explorer.ticker.is_running
    explorer.solve()
    explorer.stop()
    assert "4×6, k=4: a draw" in words(explorer)
    assert "unknown" not in words(explorer)


def test_a_new_size_explorer_ends_the_solve_of_the_one_before(ticks):
    earlier = size_explorer()
    earlier.cols.value = 9
    earlier.solve()
    size_explorer()
    assert not earlier.ticker.is_running


def test_the_size_explorer_runs_out_of_time(monkeypatch):
    monkeypatch.setattr(sizes, "SPELL", 0.01)
    monkeypatch.setattr(sizes, "monotonic", itertools.count().__next__)  # a second a spell
    explorer = size_explorer()
    explorer.cols.value, explorer.seconds.value = 9, 2
    explorer.solve()
    tick(explorer, 3)
    assert "4×9, k=4: unknown. No proof after 2 s" in words(explorer)


def test_the_first_board_needs_no_matplotlib():
    code = (
        "import sys, tictactoe.exercises; from tictactoe.widgets import play; "
        "play(values=True).click((0, 0)); print({'matplotlib', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_move_is_announced_and_a_new_board_is_not():
    game = play()
    assert 'role="alert"' not in game.status.value
    game.click((0, 0))
    assert re.fullmatch(r'<div role="alert">.*O played \(1, 1\).*</div>', game.status.value)


def test_an_interrupted_opponent_can_be_asked_again():
    calls = []

    def interrupted_once(board):
        calls.append(board)
        if len(calls) == 1:
            raise KeyboardInterrupt
        return board.moves[0]

    game = play(interrupted_once)
    press(game, (1, 1))
    assert "interrupted" in words(game)
    assert "Your move" not in words(game)
    press(game, (2, 2))
    assert game.board == Board("O../.X./...")
    assert "Your move" in words(game)


def test_after_a_win_the_figure_shows_the_last_reply():
    game = play()
    game.show_choice.value = True
    assert "No program has moved" in game.figure.value
    press(game, (0, 0), (2, 1), (2, 0), (2, 2))
    assert "Block, decides" in game.figure.value


def test_connect_four_has_one_button_a_column():
    game = play(None, board=ConnectFour(rows=2, cols=4))
    assert len(game.view.buttons) == 4
    press(game, (0, 1), (0, 1), (0, 1))
    assert game.board == ConnectFour(".O../.X..")
    assert "Column 1 is full" in words(game)
    assert game.view.buttons[0, 1].description == "column 1, from the bottom: X, O"


def test_a_line_that_loses_is_not_called_the_winners():
    game = play(None, board=Misere("XX./OO./..."))
    press(game, (0, 2))
    assert "O wins." in words(game)


def test_editing_keeps_the_game():
    editor = board_editor(ConnectFour())
    press(editor, (5, 0))
    assert editor.board == ConnectFour().drop(0)
    editor.view.buttons[0, 3].click()
    assert "would float" in words(editor)
    editor.clear()
    assert editor.board == ConnectFour()


def test_a_replaced_stepper_is_closed():
    panel = ReportPanel(check("minimax", lambda board: 0))
    counts = []
    for _ in range(3):
        panel.step()
        panel.draw()
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert counts[0] == counts[-1]
