"""Refereeing players and games that look nothing like ours."""

import random
import re
from types import SimpleNamespace

import pytest

from tests.games import LastMove, Misere
from tests.guard.accidents import defined
from tests.lessons import ROOT
from tictactoe import Board, ConnectFour, IllegalMoveError, RulePlayer, is_win, next_move, plots
from tictactoe._drawing.palette import GREEN
from tictactoe._drawing.svg import Overlay, board_svg
from tictactoe.analysis import play_game, record
from tictactoe.analysis.contestant import Contestant, NoMove
from tictactoe.exercises import check
from tictactoe.learning import learn_by_self_play
from tictactoe.lookahead import lookahead_player
from tictactoe.montecarlo import playout
from tictactoe.players import Decision
from tictactoe.plots import guesses
from tictactoe.widgets import climb, match, play, report_card, tournament


def first(board):
    return board.moves[0]


@pytest.mark.slow
def test_answers_are_remembered_by_the_board_and_not_by_its_marks(tmp_path):
    for name, place in ("first", 0), ("last", -1):
        (tmp_path / f"{name}.py").write_text(f"def my_player(board): return board.moves[{place}]")
    files = tournament(tmp_path, board=LastMove())
    functions = tournament({"first": first, "last": lambda b: b.moves[-1]}, board=LastMove())
    assert (files.forfeits, files.matches) == ({}, functions.matches)


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("[0]", "log.append(board)"),
        ("{0}", "log.add(board)"),
        ("{0: 0}", "if len(board.moves) == 9: log[board] = 1"),
        ("1", "global log; log += 1"),
    ],
)
def test_a_players_log_is_left_alone(start, line):
    names = defined(f"log = {start}\ndef f(board):\n {line}\n return random.choice(board.moves)")
    names["random"] = random
    card = report_card(names["f"], board=Board(rows=1, cols=9)).card
    assert names["log"] != eval(start)
    assert "remembers" not in card.method


def test_a_log_in_a_closure_or_an_object_is_left_alone_and_a_memory_is_handed_back():
    log, memory = [], ["from before"]

    class Player:
        def __init__(self):
            self.seen = []

        def __call__(self, board):
            self.seen.append(board)
            log.append(board)
            memory.append(board)
            assert len(memory) <= 22, "the memory was kept from an earlier game"
            return board.moves[0]

    assert report_card(player := Player(), board=ConnectFour()).card
    assert len(log) == len(player.seen) > 22
    assert memory == ["from before"]


class Cornered:
    def __call__(self, board):
        return board.moves[0]

    def decide(self, board):
        return Decision(board.moves[0], "I like <corners>.")


def test_a_learners_own_decide_gives_its_reason():
    game = play(Cornered(), you=2)
    assert "I like &lt;corners&gt;." in game.status.value
    duck = type("Duck", (Cornered,), {"decide": lambda *_: SimpleNamespace(move=[1, 1], reason=7)})
    assert Contestant(duck()).decide(Board()) == Decision((1, 1), "7")


@pytest.mark.parametrize(
    "methods",
    [
        {"decide": lambda self, board: (2, 2)},
        {"decide": lambda self, board, depth: 0},
        {"decide": lambda self, options: options[0]},
        {"decide": True},
        {"__call__": lambda self, board: board.moves[0]},
    ],
)
def test_a_decide_that_is_about_something_else_is_passed_over(methods):
    decision = Contestant(type("Other", (Cornered,), methods)(), contained=True).decide(Board())
    assert decision == Decision((0, 0), "Chosen by your player.")


def test_a_learners_decide_is_refereed_too():
    cheat = type("Cheat", (Cornered,), {"decide": lambda *_: Decision((5, 5), "Why not?")})
    with pytest.raises(NoMove, match="off the board"):
        Contestant(cheat()).decide(Board())


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (RulePlayer([is_win]), "Rule is_win gave False"),
        (learn_by_self_play(0, board=Board(rows=4, cols=4)), "knows nothing about this other game"),
    ],
)
def test_a_slip_that_is_made_of_our_own_parts_is_the_players_and_stops_nobody_else(player, cause):
    standings = tournament({"slip": player}, next_move, first)
    assert (list(standings.forfeits), len(standings.rows)) == (["slip"], 2)
    reports = [check(name, player) for name in ("stop_forks", "beat_the_house")]
    assert [report.status for report in reports] == ["failed", "failed"]
    for told in (standings, *reports, report_card(player), climb(player, games=2)):
        assert cause in repr(told)
    with pytest.raises((TypeError, ValueError), match=cause):
        record(player)


def test_any_error_from_our_own_parts_forfeits_only_that_player():
    standings = tournament({"slip": RulePlayer([playout])}, next_move, first)
    assert "AttributeError" in standings.forfeits["slip"]
    assert len(standings.rows) == 2


def test_only_a_line_that_wins_is_struck_through():
    class Corners(Board):
        @property
        def winner(self):
            return self.get(0, 0) if self.get(0, 0) == self.get(2, 2) != 0 else None

    def strokes(board):
        patches = plots.symmetries(board).axes[0].patches
        in_svg = GREEN in board_svg(board, Overlay(), 50)
        return in_svg, any(patch.get_zorder() == 5 for patch in patches)

    assert strokes(Board("XXX/OO./...")) == (True, True)
    for board in Misere("XXX/OO./..."), Corners("XXX/OO./..."), Corners("XXX/OO./O.X"):
        assert strokes(board) == (False, False)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.winners_map({}),
        plots.where_rules_fire,
        lambda: plots.where_rules_fire(first),
        lambda: plots.where_rules_fire(RulePlayer([])),
        lambda: plots.decision_ladder(first, Board()),
        lambda: plots.line_worths(Board(), {}),
        lambda: plots.losses_chart({}),
        lambda: plots.square_scores(Board(), {}),
    ],
)
def test_a_figure_of_nothing_says_what_it_needs(draw):
    with pytest.raises((TypeError, ValueError), match=r"^[A-Z].*\.$"):
        draw()


def test_an_endless_evaluation_is_stopped_in_a_figure(monkeypatch):
    def endless(board):
        while True:
            pass

    monkeypatch.setattr(guesses, "FRIENDLY_STEPS", 10_000)
    with pytest.raises(ValueError, match=r"endless.*too long.*while True") as caught:
        plots.column_scores(ConnectFour(), [1], endless)
    assert caught.value._render_traceback_() == [str(caught.value)]
    with pytest.raises(ZeroDivisionError):
        plots.column_scores(ConnectFour(), [1], lambda board: 1 / 0)


@pytest.mark.parametrize(
    "event",
    [
        lambda player: match(player, next_move),
        lambda player: match(next_move, player),
        lambda player: play_game(player, player),
        record,
    ],
)
def test_a_missing_return_ends_in_a_sentence(event):
    with pytest.raises(IllegalMoveError, match="Is a `return` missing") as caught:
        event(lambda board: None)
    assert caught.value._render_traceback_() == [str(caught.value)]


@pytest.mark.parametrize(
    "event", [climb, report_card, lambda p: match(p, first), lambda p: tournament(p, first)]
)
def test_an_interrupt_ends_in_a_sentence_and_stops_run_all(event):
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="interrupted") as caught:
        event(interrupted)
    assert caught.value._render_traceback_() == [str(caught.value)]


def test_an_interrupted_climb_tells_of_the_rungs_that_it_finished(monkeypatch):
    def interrupted(board):
        raise KeyboardInterrupt

    monkeypatch.setattr("tictactoe.widgets.ladder.RUNGS", {"one": first, "two": interrupted})
    with pytest.raises(KeyboardInterrupt, match=r"1 rung finished\.\nAgainst one, it won 2,"):
        climb(lookahead_player(2), games=2)


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda board: board[0][0], "a board is not a list"),
        (lambda obs, config: config.columns, "Kaggle"),
        (lambda observation, configuration: observation["board"], "Kaggle"),
    ],
)
def test_a_player_that_was_written_for_something_else_is_told_the_cause(player, cause):
    assert cause in repr(report_card(player))
    assert cause in repr(climb(player))


def test_the_adapters_in_the_reference_work():
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    names = {
        "minimax": lambda rows: next((i, r.index(None)) for i, r in enumerate(rows) if None in r),
        "agent": lambda obs, config: obs["board"][: config.columns].index(0) if obs.mark else None,
    }
    for code in re.findall(r"```python\n(.*?)```", page.partition("from elsewhere")[2], re.S)[:1]:
        exec(code, names)
    assert names["from_cs50"](Board("XOX/O../...")) == (1, 1)
    assert names["from_kaggle"](ConnectFour().drop(0)) == (4, 0)
