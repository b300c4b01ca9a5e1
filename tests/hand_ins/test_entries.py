"""Tournaments among files, as students save them."""

import zipfile

import pytest

from tests.classes import save, save_lesson
from tests.games import REMEMBERING
from tictactoe import ConnectFour, next_move, unbeatable_move
from tictactoe._hand_ins import round_robin
from tictactoe._hand_ins.entries import entries_at
from tictactoe.widgets import tournament

FIRST = "# café\ndef my_player(board):\n    return board.moves[0]\n"
LAST = "def my_player(board): return board.moves[-1]"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def test_files_are_read_as_students_save_them(tmp_path):
    files = {
        "with a bom.py": FIRST.encode("utf-8-sig"),
        "crlf.PY": FIRST.replace("\n", "\r\n"),
        "e\u0301quipe bleue.py": FIRST.encode("cp1252"),
        "notepad.py.txt": FIRST.encode("utf-16"),
        "__Sam.py": FIRST,
        "declared.py": f"# coding: cp1251\nщит = 1\n{FIRST[7:]}".encode("cp1251"),
        "._crlf.py": b"\x00\x05",
        "Zoë/entry.py": f"import helpers\n{FIRST}",
        "Zoë/helpers.py": "",
    }
    write(tmp_path, files)
    entries = {name: program.cells()[0] for name, program in entries_at(tmp_path, tmp_path)}
    assert {*entries} == {
        "with a bom",
        "crlf",
        "équipe bleue",
        "notepad",
        "__Sam",
        "declared",
        "Zoë",
    }
    assert "щит" in entries.pop("declared")
    assert all(code.replace("\r", "").endswith(FIRST) for code in entries.values())


@pytest.mark.slow
def test_each_entry_plays_with_its_own_helpers_and_changes_nothing_for_others(tmp_path, capsys):
    player = "from helpers import pick\nprint(__file__)\ndef my_player(board): return pick(board)"
    for name, index in {"Ann": 0, "Bo": -1}.items():
        helper = f"def pick(board): return board.moves[{index}]"
        write(tmp_path / name, {"player.py": player, "helpers.py": helper, "notes.txt": ""})
    vandal = "vars(my_player)['rules'] = my_player.rules[-1:]\nif __name__ == '__main__': input()"
    write(tmp_path, {"Cy.py": f"from tictactoe import unbeatable_move as my_player\n{vandal}"})
    write(tmp_path, {"Di.py": "def player(board): return board.moves[0]", "Ed.ipynb": "{}"})
    standings = tournament(tmp_path, unbeatable_move)
    assert [standings.games[pair].moves[0] for pair in [("Ann", "Bo"), ("Bo", "Ann")]] == [
        (0, 0),
        (2, 2),
    ]
    assert [row.card.record.lost > 0 for row in standings.rows] == [False, True, True, True]
    assert standings.forfeits == {
        "Di": "It has no function called my_player.",
        "Ed": "It is damaged, or is not a Jupyter notebook.",
    }
    for shown in (repr(standings), standings._repr_html_()):
        assert "Cy is flagged. The player's code uses one of the course's own" in shown
    assert "player.py" not in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def my_player(board)\n    pass", "SyntaxError"),
        ("import no_such_module", "ModuleNotFoundError"),
        ("name = input()", "waited for typing"),
        ("import os\nos._exit(0)", "While loading"),
        ("def my_player(): return 0, 0", "must take a board"),
        ("def my_player(board): return 1 / 0", "(line 1: def my_player(board): return 1 / 0)"),
        ("def my_player(board): return 1, 1", "already taken"),
        ("def my_player(board):\n    while True: pass", "ran too long"),
        ("def my_player(board):\n    while True: print(board)", "flooded"),
        ("def my_player(board): return my_player(board)", "kept calling itself"),
        (
            "from tictactoe.analysis.contestant import Entrant\n"
            f"Entrant.known_moves = lambda self: {{}}\nEntrant.sampled_move = lambda *_: (9, "
            f"9)\n{LAST}",
            "illegal move",
        ),
    ],
    ids=range(11),
)
def test_a_bad_entry_forfeits_and_the_rest_go_on(tmp_path, source, reason):
    (tmp_path / "Bad.py").write_text(source)
    standings = tournament(tmp_path, next_move, unbeatable_move)
    assert reason in standings.forfeits["Bad"]
    assert len(standings.games) == len(standings.rows) == 2
    assert "Bad forfeits" in standings._repr_html_()


@pytest.mark.slow
def test_a_notebook_plays_as_it_does_for_its_student(tmp_path):
    save_lesson(tmp_path / "Ann - 09-tournament.ipynb", "09")
    save(
        tmp_path / "mine.ipynb",
        "%time ONE = 1\n!echo hello",
        "1 / 0",
        "table = []\nfor n in range(2):\n    table.append(ONE)\n    display(table)",
        "def my_player(board): return board.moves[sum(table) % len(board.moves)]",
    )
    with zipfile.ZipFile(tmp_path / "Bo.zip", "w") as archive:
        archive.write(tmp_path / "mine.ipynb", "work/mine.ipynb")
    (tmp_path / "mine.ipynb").unlink()
    save(tmp_path / "Cy.ipynb", "def pick(board)\n    pass", "def my_player(b): return pick(b)")
    save_lesson(tmp_path / "Di.ipynb", "09", beat_the_house=None)
    standings = tournament(tmp_path)
    assert [row.name for row in standings.rows] == ["Ann", "Bo"]
    assert standings.games["Bo", "Ann"].moves[0] == (0, 2)
    assert "Code cell 1 raised SyntaxError" in standings.forfeits["Cy"]
    assert standings.forfeits["Di"].startswith("Not attempted")


@pytest.mark.slow
def test_files_play_as_functions_do_even_if_their_sandboxes_are_restarted(tmp_path, monkeypatch):
    monkeypatch.setattr(round_robin, "HOME", 1)
    board, functions = ConnectFour(rows=3, cols=4, k=3), {}
    for name, source in sorted(REMEMBERING.items()):
        (tmp_path / f"{name}.py").write_text(source)
        exec(source, names := {})
        functions[name] = names["my_player"]
    standings = tournament(tmp_path, board=board)
    assert len(standings.rows) == 3
    assert standings == tournament(functions, board=board)


@pytest.mark.slow
def test_an_entry_has_a_budget_for_all_its_moves(tmp_path, monkeypatch):
    monkeypatch.setattr(round_robin, "ENTRY_STEPS", 10)
    monkeypatch.setattr(round_robin, "SQUARE_STEPS", 0)
    write(tmp_path, {"Ann.py": LAST})
    forfeits = tournament(tmp_path, lambda board: board.moves[-1]).forfeits
    assert ["whole tournament" in reason for reason in forfeits.values()] == [True] * 2


def test_a_missing_or_empty_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file or folder"):
        tournament(tmp_path / "absent")
    with pytest.raises(FileNotFoundError, match=r"no \.py files"):
        tournament(tmp_path)
    with pytest.raises(ValueError, match="at least two"):
        tournament(next_move)
