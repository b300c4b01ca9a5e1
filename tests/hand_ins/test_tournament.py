"""Report cards, and tournaments among files as students save them."""

import base64
import json
import random
import subprocess
import sys
import zipfile
from collections import Counter
from itertools import count
from xml.etree import ElementTree

import numpy as np
import psutil
import pytest

from tests.lessons import cells, lesson, with_model_answer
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
from tictactoe._hand_ins import loading, processes, round_robin
from tictactoe._hand_ins.entries import gather
from tictactoe.analysis import Game, contestant, play_game, record
from tictactoe.analysis.matches import openings
from tictactoe.plots import head_to_head
from tictactoe.search import score
from tictactoe.widgets import game_viewer, report_card, tournament

FIRST = "# café\ndef my_player(board):\n    return board.moves[0]\n"


@pytest.fixture(autouse=True)
def _quick_to_give_up(monkeypatch):
    monkeypatch.setattr(loading, "LOAD_STEPS", 200_000)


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


def test_files_are_read_as_students_save_them(tmp_path, capsys):
    files = {
        "with a bom.py": FIRST.encode("utf-8-sig"),
        "crlf.PY": FIRST.replace("\n", "\r\n").encode(),
        "e\u0301quipe bleue.py": FIRST.encode("cp1252"),
        "notepad.py.txt": FIRST.encode("utf-16"),
        "chatty.py": f"print('hello')\n{FIRST}print(my_player)".encode(),
        "random.py": b"import random\ndef choose(board, token): return random.choice(board.moves)",
        "guarded.py": f"{FIRST}if __name__ == '__main__':\n    input()".encode(),
        "finds itself.py": f"{FIRST}print(__file__)".encode(),
        "__Sam.py": FIRST.encode(),
        "declared.py": f"# coding: cp1251\nщит = 1\n{FIRST[7:]}".encode("cp1251"),
        "._crlf.py": b"\x00\x05",
        "unzipped/entry.py": FIRST.encode(),
        "lesson.ipynb": b"{}",
    }
    (tmp_path / "unzipped").mkdir()
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    standings = tournament(tmp_path)
    assert standings.forfeits == {"lesson": "It is damaged, or is not a Jupyter notebook."}
    names = {"with a bom", "crlf", "équipe bleue", "notepad", "chatty", "random", "guarded"}
    names |= {"__Sam", "declared"}
    assert {row.name for row in standings.rows} == names | {"finds itself", "unzipped"}
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def my_player(board)\n    pass", "SyntaxError"),
        ("\0", "null bytes"),
        ("", "no function named my_player"),
        ("import no_such_module", "While loading: ModuleNotFoundError"),
        ("while True: pass", "While loading: It ran too long"),
        ("name = input()", "waited for typing"),
        ("import sys\nsys.exit()", "called exit"),
        ("import os\nos._exit(0)", "ended its own process"),
        ("import time\ndef my_player(board): time.sleep(999)", "may sleep for 10 seconds"),
        ("def my_player(): return 0, 0", "must take a board"),
        ("def my_player(board): return 1 / 0", "(line 1: def my_player(board): return 1 / 0)"),
        ("def my_player(board): return 1, 1", "already taken"),
        ("def my_player(board): return 'a1'", "not 'a1'"),
        ("def my_player(board): board.grid[0][0] = 1", "TypeError"),
        ("def my_player(board):\n    while True: pass", "ran too long"),
        ("def my_player(board):\n    while True: print(board)", "flooded"),
        ("def my_player(board): return my_player(board)", "kept calling itself"),
    ],
)
def test_a_bad_entry_forfeits_and_the_rest_go_on(tmp_path, source, reason):
    (tmp_path / "bad.py").write_text(source)
    standings = tournament(tmp_path, next_move, unbeatable_move)
    assert reason in standings.forfeits["bad"]
    assert len(standings.games) == len(standings.rows) == 2
    assert "bad forfeits" in standings._repr_html_()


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


def test_a_missing_or_empty_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file or folder"):
        tournament(tmp_path / "absent")
    with pytest.raises(FileNotFoundError, match=r"no \.py files"):
        tournament(tmp_path)
    with pytest.raises(ValueError, match="at least two"):
        tournament(next_move)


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


REMEMBERING = {
    "a list that it never empties": """
mine = []
def my_player(board):
    assert len(mine) <= str(board).count("XO"[board.turn - 1])
    mine.append(board.moves[0])
    return mine[-1]
""",
    "a variable, and chance": """
import random
last = None
def my_player(board):
    global last
    assert last is None or len(last.empty_squares) == len(board.empty_squares) + 2
    last = board
    return random.choice(board.moves)
""",
    "an object": """
class Counting:
    def __init__(self):
        self.turns = 0
    def __call__(self, board):
        self.turns += 1
        return board.moves[0] if self.turns <= 6 else None
my_player = Counting()
""",
}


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


def notebook(*sources):
    return json.dumps({"cells": [{"cell_type": "code", "source": text} for text in sources]})


def test_a_notebook_or_a_zip_is_an_entry(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "LOAD_STEPS", 20_000_000)
    solved = notebook(*map(with_model_answer, cells(lesson("09"), "code")))
    (tmp_path / "Ann - 09-tournament.ipynb").write_text(solved)
    (tmp_path / "Cy.ipynb").write_text(notebook(FIRST, "def my_player(board)\n    pass"))
    with zipfile.ZipFile(tmp_path / "Bo.zip", "w") as archive:
        archive.writestr("work/mine.ipynb", notebook("%time 1", "1 / 0", "oops(", FIRST))
    standings = tournament(tmp_path)
    assert [(row.name, row.lost > 0) for row in standings.rows] == [("Ann", False), ("Bo", True)]
    assert "SyntaxError" in standings.forfeits["Cy"]


@pytest.fixture(params=[True, False], ids=["in processes", "as in a browser"])
def _either_way(request, monkeypatch):
    monkeypatch.setattr(round_robin, "HAS_PROCESSES", request.param)


@pytest.mark.usefixtures("_either_way")
def test_each_entry_imports_its_own_helpers(tmp_path):
    player = "from helpers import pick\ndef my_player(board): return pick(board)"
    picks = {"Ann": "return board.moves[0]", "Bo": "return board.moves[-1]", "Cy": "while 1: pass"}
    for name, body in picks.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "player.py").write_text(player)
        (tmp_path / name / "helpers.py").write_text(f"def pick(board):\n    {body}")
        (tmp_path / name / "notes.txt").write_text("")
    standings = tournament(tmp_path)
    assert {pair: game.moves[0] for pair, game in standings.games.items()} == {
        ("Ann", "Bo"): (0, 0),
        ("Bo", "Ann"): (2, 2),
    }
    assert list(standings.forfeits) == ["Cy"]
    assert "ran too long" in standings.forfeits["Cy"]
    assert "helpers" not in sys.modules
    assert [entry.name for entry in gather([tmp_path / "Ann"], tmp_path)] == ["notes", "player"]


@pytest.mark.usefixtures("_either_way")
def test_an_entry_that_enters_itself_is_told_to_take_that_out(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "LOAD_STEPS", 20_000_000)
    # With no such file, a fault here cannot start processes without end.
    line = "from tictactoe.widgets import tournament\ntournament('absent.py', my_player)"
    (tmp_path / "Me.py").write_text(FIRST + line, encoding="utf-8")
    assert "Take that line out" in tournament(tmp_path, next_move).forfeits["Me"]


def test_a_notebook_is_read_as_ipython_reads_it_and_its_forfeit_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(round_robin, "HAS_PROCESSES", False)
    monkeypatch.setattr(loading, "LOAD_STEPS", 20_000_000)
    player = "def my_player(board):\n    return board.moves[(pick(board)\n%len(board.moves))]"
    notebooks = {
        "magic": [
            "!echo \\\n    hello\n%time ONE = 1\nTWO = %time 2",
            "%%time\n%matplotlib inline\ndef pick(board): return ONE + TWO",
            player,
        ],
        "broken": ["x = 1", "def pick(board)\n    return 0", player],
        "untouched": [cell.source for cell in cells(lesson("09"), "code")],
    }
    for name, sources in notebooks.items():
        (tmp_path / f"{name}.ipynb").write_text(notebook(*sources))
    standings = tournament(tmp_path, next_move)
    assert standings.games["magic", "the priorities"].moves[0] == (1, 0)
    assert "code cell 2: SyntaxError" in standings.forfeits["broken"]
    assert standings.forfeits["untouched"].startswith("Not attempted")


@pytest.mark.usefixtures("_either_way")
def test_a_file_that_is_untouched_or_borrowed_plays_and_is_flagged(tmp_path):
    (tmp_path / "Ann.py").write_text(FIRST, encoding="utf-8")
    (tmp_path / "Bo.py").write_text("from tictactoe import next_move as my_player")
    (tmp_path / "Cy.py").write_text("def my_player(board): return board.moves[-1]")
    standings = tournament(tmp_path, unbeatable_move)
    assert len(standings.rows) == 4
    assert list(standings.flags) == ["Ann", "Bo"]
    for shown in (repr(standings), standings._repr_html_()):
        assert "Ann is flagged. The player is the lesson's starter" in shown
        assert "course's own: the priorities" in shown


def test_a_python_that_cannot_start_is_no_forfeit(tmp_path, monkeypatch):
    (tmp_path / "Ann.py").write_text(FIRST, encoding="utf-8")
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    with pytest.raises(OSError, match="could not start a Python for Ann"):
        tournament(tmp_path, next_move)


def test_an_entry_changes_the_package_only_for_itself(tmp_path):
    use = "from tictactoe import unbeatable_move as my_player\n"
    (tmp_path / "a.py").write_text(use + "vars(my_player)['rules'] = my_player.rules[-1:]")
    (tmp_path / "b.py").write_text(use)
    losses = {row.name: row.card.record.lost for row in tournament(tmp_path, unbeatable_move).rows}
    assert losses.pop("a") > 0
    assert list(losses.values()) == [0, 0]


def test_files_play_as_functions_do_even_if_their_processes_are_restarted(tmp_path, monkeypatch):
    monkeypatch.setattr(round_robin, "GROUP", 1)
    board, functions = ConnectFour(rows=3, cols=4, k=3), {}
    for name, source in sorted(REMEMBERING.items()):
        (tmp_path / f"{name}.py").write_text(source)
        exec(source, names := {})
        functions[name] = names["my_player"]
    standings = tournament(tmp_path, board=board)
    assert len(standings.rows) == 3
    assert standings == tournament(functions, board=board)


def test_an_entry_that_blocks_forfeits(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "PATIENCE", 1)
    (tmp_path / "stuck.py").write_text("import threading\nthreading.Event().wait()")
    assert "stopped answering" in tournament(tmp_path, next_move).forfeits["stuck"]


def test_an_entry_has_a_budget_for_all_its_moves(tmp_path, monkeypatch):
    monkeypatch.setattr(round_robin, "ENTRY_STEPS", 100)
    monkeypatch.setattr(round_robin, "SQUARE_STEPS", 0)
    (tmp_path / "file.py").write_text(FIRST, encoding="utf-8")
    (tmp_path / "ours.py").write_text("from tictactoe import perfect_move as my_player")
    forfeits = tournament(tmp_path, leftmost).forfeits
    assert ["whole tournament" in reason for reason in forfeits.values()] == [True] * 3


def test_an_interrupt_leaves_no_process_behind(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.py").write_text("import threading\nthreading.Event().wait()")
    before, started = set(psutil.Process().children()), set()

    def interrupt(text):
        started.update(set(psutil.Process().children()) - before)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        round_robin.round_robin(gather([tmp_path], tmp_path), 0, interrupt, Board())
    assert started
    assert not any(process.is_running() for process in started)


def test_a_script_needs_no_main_guard_where_processes_are_spawned(tmp_path):
    (tmp_path / "entry.py").write_text(FIRST, encoding="utf-8")
    (tmp_path / "run.py").write_text(
        f"import multiprocessing, sys\nsys.path[:0] = {sys.path}\n"
        "multiprocessing.set_start_method('spawn')\n"
        "from tictactoe.widgets import tournament\n"
        "print(len(tournament('entry.py', 'entry.py').games))"
    )
    assert subprocess.check_output([sys.executable, "run.py"], cwd=tmp_path).strip() == b"2"
