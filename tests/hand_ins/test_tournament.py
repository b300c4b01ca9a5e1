"""Report cards, and tournaments among functions."""

import base64
import random
from collections import Counter
from itertools import count
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.games import REMEMBERING
from tictactoe import (
    ONE,
    Board,
    ConnectFour,
    RulePlayer,
    next_move,
    perfect_move,
    plots,
    random_move,
    unbeatable_move,
)
from tictactoe.analysis import Game, contestant, play_game, record
from tictactoe.analysis.matches import openings
from tictactoe.plots import head_to_head
from tictactoe.search import score
from tictactoe.widgets import game_viewer, report_card, tournament


def test_the_card_of_a_steady_player_is_exact():
    panel = report_card(next_move)
    assert not panel.card.sampled
    assert panel.card.record == record(next_move)
    assert "1/63" in panel._repr_html_()
    assert panel.children[1].game == record(next_move).shortest_loss


@pytest.mark.parametrize(
    "player",
    [
        random_move,
        lambda board: board.moves[np.random.randint(len(board.moves))],
        lambda board: board.moves[0] if random.random() < 0.999 else board.moves[-1],
    ],
)
def test_chance_is_sampled_with_the_seed_and_the_card_says_so(player):
    before = random.getstate()
    card = report_card(player, seed=1).card
    assert "Sampled" in card.method
    assert "seed 1" in card.method
    assert card == report_card(player, seed=1).card
    assert card.record != report_card(player, seed=2).card.record
    assert random.getstate() == before


def test_chance_that_we_cannot_seed_is_admitted():
    card = report_card(lambda board: random.SystemRandom().choice(board.moves)).card
    assert "another run may differ" in card.method


def tiring():
    calls = count()
    return lambda board: unbeatable_move(board) if next(calls) < 200 else board.moves[0]


def with_dice(dice):
    return lambda board: board.moves[0] if dice.random() < 0.999_999 else board.moves[-1]


@pytest.mark.parametrize(
    "make",
    [
        tiring,
        lambda: with_dice(random.Random(1)),
        lambda: with_dice(np.random.default_rng(1)),
        lambda: with_dice(np.random),
    ],
)
def test_no_record_is_exact_with_dice_of_any_kind_or_a_memory(make):
    with pytest.raises(ValueError, match="no exact record"):
        record(make())
    assert report_card(make()).card.sampled


def test_a_board_is_not_taken_for_the_seed():
    with pytest.raises(TypeError, match="given as the seed"):
        report_card(next_move, Board())


def endless(board, token=None):
    while True:
        board.get(0, 0)


@pytest.mark.parametrize(
    "entry_point",
    [
        record,
        lambda player: play_game(player, player),
        lambda player: plots.losses_chart({"mine": player}),
        plots.mistake_map,
        lambda rule: plots.decision_ladder(RulePlayer([rule]), Board()),
        lambda rule: plots.where_rules_fire(RulePlayer([rule])),
        lambda rule: plots.game_strip(Game(((0, 0),)), RulePlayer([rule])),
    ],
)
def test_no_entry_point_hangs(entry_point, monkeypatch):
    monkeypatch.setattr(contestant, "FRIENDLY_STEPS", 10_000)
    monkeypatch.setattr(contestant, "STEPS_PER_BOARD", 0)
    with pytest.raises(ValueError, match=r"ran too long.*while True"):
        entry_point(endless)


def test_a_print_left_in_a_player_does_not_flood_the_page(capsys):
    record(lambda board: print(board.grid * 10) or board.moves[0])
    assert 1_000 < len(capsys.readouterr().out) < 6_000


def test_everybody_plays_both_colours_and_ties_go_to_the_punisher():
    standings = tournament({"rules": unbeatable_move, "search": perfect_move, "dice": random_move})
    assert len(standings.games) == 6
    assert standings.games["rules", "search"].winner is None
    assert all(row.won + row.drawn + row.lost == 4 for row in standings.rows)
    tied = tournament({"a": unbeatable_move, "b": perfect_move, "c": unbeatable_move})
    assert str(tied).splitlines() == ["1. b: 4 points", "2. a: 4 points", "2. c: 4 points"]


def test_the_same_seed_gives_the_same_tournament():
    players = dict.fromkeys("abc", random_move)
    standings = tournament(players, seed=5)
    assert standings == tournament(players, seed=5)
    assert standings.games != tournament(players, seed=6).games


def test_equal_players_meet_the_same_luck():
    standings = tournament(dict.fromkeys("abcdef", lambda board: board.moves[0]), random_move)
    assert len({row.points for row in standings.rows if row.name != "random_move"}) == 1


def test_a_late_forfeit_takes_its_games_with_it():
    calls, last = count(1), None

    def tires(board):
        return None if next(calls) == last else random.choice(board.moves)

    players = {"tires": tires, "a": next_move, "b": next_move}
    tournament(players)
    calls, last = count(1), next(calls) - 1
    standings = tournament(players)
    assert list(standings.forfeits) == ["tires"]
    assert set(standings.games) == {("a", "b"), ("b", "a")}


def test_plain_minimax_is_a_fair_entry_and_searches_no_position_in_every_game():
    asked = Counter()

    def minimax(board):
        if board.is_over:
            return score(board)
        values = [minimax(board.play(i, j)) for i, j in board.moves]
        return max(values) if board.turn == ONE else min(values)

    def searcher(board):
        asked[board] += 1
        pick = max if board.turn == ONE else min
        return pick(board.moves, key=lambda move: minimax(board.play(*move)))

    standings = tournament(searcher, {str(n): next_move for n in range(4)})
    assert (standings.forfeits, standings.rows[0].name) == ({}, "searcher")
    assert max(asked.values()) <= 2  # a quick position may be asked again, to look for chance
    assert max(count for board, count in asked.items() if len(board.moves) >= 8) == 1


def test_names_stay_text():
    names = ["<b>bold</b>", "$x$", r"$\frac$", "v1.005 囲碁"]
    standings = tournament(dict.fromkeys(names, next_move))
    for html in (standings._repr_html_(), game_viewer(standings)._repr_html_()):
        assert "<b>" not in html
        assert "$x$" not in html
    svg = base64.b64decode(head_to_head(standings)._repr_html_().split("base64,")[1][:-2])
    text = "".join(ElementTree.fromstring(svg).itertext())
    assert all(name in text for name in names)


def test_twins_get_different_names_and_any_game_replays():
    standings = tournament(next_move, next_move)
    viewer = game_viewer(standings)
    viewer.x.value, viewer.o.value = "the priorities (2)", "the priorities"
    assert viewer.replay.title == "the priorities (2) as X, against the priorities as O"


def leftmost(board):
    return min(board.moves, key=lambda move: move[1])


def test_another_board_has_several_games_from_the_same_openings_for_all():
    board = ConnectFour(rows=4, cols=5, k=4)
    players = {"rules": next_move, "left": leftmost, "dice": random_move}
    standings = tournament(players, board=board, seed=3)
    starts = openings(board, 3)
    assert len(set(starts)) == 3
    assert starts != openings(board, 4)
    for games in standings.matches.values():
        assert [game.moves[:2] for game in games] == starts
        assert all(game.start == board and game.boards[-1].is_over for game in games)
    assert all(row.won + row.drawn + row.lost == 12 for row in standings.rows)
    assert standings == tournament(players, board=board, seed=3)
    assert "after 18 games" in standings._repr_html_()
    assert "pairing" in head_to_head(standings)._repr_html_()
    viewer = game_viewer(standings)
    viewer.number.value = 3
    assert viewer.replay.game == standings.matches[viewer.x.value, viewer.o.value][2]


def test_a_card_is_exact_on_a_small_board_and_sampled_on_a_large_one():
    small = ConnectFour(rows=3, cols=3, k=3)
    assert report_card(leftmost, board=small).card.record == record(leftmost, small)
    card = report_card(leftmost, board=ConnectFour()).card
    assert "too many games" in card.method
    assert card.record.as_o.games == 10


@pytest.mark.parametrize("board", [Board(), ConnectFour(rows=3, cols=4, k=3)])
@pytest.mark.parametrize("source", REMEMBERING.values(), ids=REMEMBERING)
def test_a_player_that_remembers_plays_normally(source, board):
    exec(source, names := {})
    standings = tournament(names["my_player"], next_move, leftmost, board=board)
    assert standings.forfeits == {}
    assert standings == tournament(names["my_player"], next_move, leftmost, board=board)


def test_a_player_that_sets_its_memory_up_on_its_first_move_plays_normally():
    plan = []

    def planner(board):
        if len(board.moves) >= 8:
            plan[:] = board.moves
        return next(move for move in plan if move in board.moves)

    assert "remembers" in report_card(planner).card.method
