"""What goes back: pages of feedback, grades for the school's system, and the project's climb."""

import asyncio
import csv
import io
import re
from contextlib import redirect_stdout
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.lessons import cells, lesson, new_namespace, run_cell
from tictactoe._hand_ins.collecting import HandIn
from tictactoe._hand_ins.flags import flag_of
from tictactoe._hand_ins.reading import Unreadable
from tictactoe._teacher import feedback, rerun
from tictactoe._teacher.grading_sheets import Gradebook
from tictactoe._teacher.mark import main
from tictactoe._teacher.marks import CHECKER_FAILED, Climb, Marks, Verdict
from tictactoe.exercises import catalogue
from tictactoe.widgets import climb

MOODLE = """Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)",Comments
"Participant 11","Zoë Ng",Submitted,,10.00,-,"Two
lines"
"Participant 12","Bo Li",Submitted,,10.00,-,
"Participant 13","Cy Oh","No submission",,10.00,-,
"""
CANVAS = """Student,ID,SIS Login ID,Section,Week 2 (70),Week 3 (71),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,20.00,(read only)
"Ng, Zoë",11,007,9B,4.00,,80.00
"Li, Bo",12,008,9B,,EX,
"""
OWN = """
from tictactoe import Board
from tictactoe.exercises import exercise

@exercise(cases=[Board(), Board("X../.../..."), Board("XO./.../...")])
def free(board):
    return len(board.moves)  # the teacher's secret

@exercise(cases=[Board()])
def wide(board):
    return board.cols  # the teacher's secret
"""
START = "from tictactoe import *\nfrom tictactoe.exercises import check"


def save(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    made = [new_code_cell(each) if isinstance(each, str) else each for each in sources]
    nbformat.write(new_notebook(cells=made), path)


def rows_in(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def words_of(page):
    return unescape(re.sub(r"<[^>]*>", "", page))


def run(home, *options):
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as printed:
        patch.setattr(catalogue, "_added", {})
        patch.chdir(home)
        assert main(["class", "--feedback", "pages", *options]) == 0
    pages = {path.name: path.read_text("utf-8") for path in sorted((home / "pages").iterdir())}
    rows = {row["student"]: row for row in rows_in((home / "marks.csv").read_text("utf-8-sig"))}
    return SimpleNamespace(home=home, pages=pages, rows=rows, printed=printed.getvalue())


@pytest.fixture(scope="module")
def returned(tmp_path_factory):
    home = tmp_path_factory.mktemp("returned")
    save(
        home / "class/Zoë Ng_11_assignsubmission_file/a.ipynb",
        START,
        "def free(board):\n    # <script>zoes</script>\n    return len(board.moves) + 1",
        "def wide(board): return 3",
        'check("certain_win", (0, 2))  # a guess',
    )
    save(
        home / "class/Bo Li_12_assignsubmission_file/a.ipynb",
        START,
        "import mine\ndef free(board): return mine.free(None)  # bos",
        "from mine import free as wide",
        'answer = (2, 0\ncheck("certain_win", answer)',
    )
    (home / "mine.py").write_text(OWN)
    (home / "sheet.csv").write_text(MOODLE, encoding="utf-8")
    return run(home, "--exercises", "mine.py", "--into", "sheet.csv")


def test_a_page_shows_a_failure_with_its_code_board_and_line(returned):
    page = returned.pages["Zoë Ng_11_assignsubmission_file_feedback.html"]
    for words in ("You passed 1 of 3", "Expected 9.", "Look at line 3.", "<script>zoes", "a guess"):
        assert words in words_of(page)
    assert 'alt="An empty 3 by 3 board."' in page
    assert re.search(r"#ffe9a0[^>]*>  3      return len", page)
    assert "<script" not in page
    assert not re.search(r'(src|href)="(?!data:)', page)


def test_a_page_has_no_model_answer_and_nothing_of_another_students(returned):
    bos, zoes = map(words_of, returned.pages.values())
    assert "AttributeError" in bos
    assert "answer = (2, 0" in bos
    assert "# bos" in bos
    assert not re.search("secret|len\\(board|Zoë|zoes", bos)
    assert not re.search("secret|Bo Li|bos", zoes)


def test_the_grades_go_into_a_copy(returned):
    assert (returned.home / "sheet.csv").read_text("utf-8") == MOODLE
    filled = rows_in((returned.home / "marks-upload.csv").read_text("utf-8-sig"))
    assert [row["Grade"] for row in filled] == ["3.33", "0.00", ""]
    assert [row | {"Grade": ""} for row in filled] == rows_in(MOODLE)
    assert "Cy Oh (Participant 13): 0 hand-ins" in returned.printed


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--feedback pages", "Choose another --feedback"),
        ("--into marks.csv --out marks.csv --overwrite", "would be written over"),
        ("--into mine.py", "not a CSV file of Moodle's"),
        ("--into absent.csv", "could not be read"),
        ("--into canvas.csv --column 71", "canvas.csv: No row has"),
        ("--climb -1", "0 or more"),
    ],
)
def test_what_would_fail_at_the_end_stops_the_run_at_the_start(
    returned, monkeypatch, capsys, options, complaint
):
    monkeypatch.chdir(returned.home)
    Path("canvas.csv").write_text(CANVAS, encoding="utf-8")
    with pytest.raises(SystemExit):
        main(["class", "--out", "again.csv", *options.split()])
    assert complaint in capsys.readouterr().err


def test_pages_have_names_that_are_legal_distinct_and_moodles():
    students = ["late/ann", "late ann", "LATE:ann", "..", "<b>" * 99]
    hand_ins = [HandIn(name, "", []) for name in students] + [HandIn("~a_1_b", "7", [], True)]
    *names, moodles = feedback.file_names(hand_ins)
    assert len({name.casefold() for name in names}) == len(students)
    assert all(re.fullmatch(r"\w[\w +-]{0,70}\.html", name) for name in names)
    assert moodles.split("_", 4) == ["a 1 b", "7", "assignsubmission", "file", "feedback.html"]
    assert "<b>" not in feedback.page(Marks("</title><b>", notes=["<b>"]), [])


def fill(tmp_path, text, column="", encoding="utf-8", hand_ins=None):
    (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
    hand_ins = hand_ins or [("ngzoë", "11"), ("libo", "12"), ("Di", "")]
    hand_ins = [HandIn(*each, [], not text.startswith("Student")) for each in hand_ins]
    grades, story = Gradebook(tmp_path / "sheet.csv", column, hand_ins).filled([0.75, 1, 1])
    return rows_in(grades), story


@pytest.mark.parametrize("column", ["week 3", "71", "Week 3 (71)"])
def test_only_the_chosen_assignment_is_filled_and_a_grade_that_is_there_stays(tmp_path, column):
    rows, story = fill(tmp_path, CANVAS, column)
    assert rows == rows_in(CANVAS.replace("4.00,,", "4.00,15.00,"))
    assert "Li, Bo (12): it has EX already" in story
    assert "Di: handed in, but no row" in story


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (MOODLE.replace(",", ";"), "cp1252"),
        (MOODLE.replace(",", "\t"), "utf-16"),
        ("Class 9B\n\n" + MOODLE + ",,,\n", "utf-8-sig"),
        (MOODLE.replace("-,\n", "-\n").replace("Grade,", " GRADE ,"), "utf-8"),
    ],
    ids=range(4),
)
def test_a_worksheet_is_read_as_a_spreadsheet_saves_it(tmp_path, text, encoding):
    rows, _ = fill(tmp_path, text, encoding=encoding)
    expected = [("Zoë Ng", "7.50"), ("Bo Li", "10.00"), ("Cy Oh", "")]
    assert [tuple(row.values())[1:4:2] for row in rows] == expected


def test_columns_that_were_moved_are_found_by_their_headings(tmp_path):
    text = "Maximum grade,Grade,Year,Identifier\n10,,9,Participant 11\n"
    assert fill(tmp_path, text)[0][0]["Grade"] == "7.50"


def test_a_worksheet_in_another_language_keeps_its_decimal_comma(tmp_path):
    text = 'ID,Name,Bewertung,Bestwertung\nTeilnehmer/in11,Zoë Ng,,"10,00"\n'
    assert fill(tmp_path, text, "Bewertung")[0][0]["Bewertung"] == "7,50"


def test_an_id_that_is_somebody_elses_or_two_peoples_gets_no_grade(tmp_path):
    hand_ins = [("Group A", "11"), ("libo", "12"), ("Bo Li (2)", "12")]
    rows, story = fill(tmp_path, MOODLE, hand_ins=hand_ins)
    assert rows == rows_in(MOODLE)
    assert "Bo Li (Participant 12): 2 hand-ins" in story
    assert "Group A: handed in, but no row" in story


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CANVAS, r'--column: "Week 2 \(70\)", "Week 3 \(71\)"'),
        (MOODLE.replace("10.00", '"1\n2\n3"'), "maximum grade, in points"),
        (MOODLE.replace("10.00", "0.00"), "maximum grade, in points"),
        (MOODLE.replace('"Bo Li"', "Li,Bo,Jr"), "more cells than headings"),
        ("", "not a CSV file"),
    ],
    ids=range(5),
)
def test_a_sheet_in_which_a_grade_could_go_astray_is_refused(tmp_path, text, complaint):
    with pytest.raises(Unreadable, match=complaint):
        fill(tmp_path, text)


def test_there_is_no_grade_where_it_takes_a_teacher():
    assert Marks("unreadable").share(["a"]) is None
    (marks := Marks("Ann")).add("a.ipynb", {"a": Verdict("passed"), "b": Verdict("error")})
    assert marks.share(["a", "b"]) == 0.5
    marks.verdicts["b"] = Verdict("error", note=CHECKER_FAILED)
    assert (marks.share(["a", "b"]), marks.share(["a"])) == (None, 1)
    for status, share in {"": 0.4, "borrowed": None, "missing": None, "unfinished": None}.items():
        assert Marks("Ann", climb=Climb(status, rungs=2)).share([]) == share


@pytest.mark.parametrize(
    ("source", "flag"),
    [
        ("def my_player(board):\n    'Mine.'\n    return board.moves[0]", "untouched"),
        ("def my_player(board): pass", "untouched"),
        ("my_player = perfect_move", "borrowed"),
        ("my_player = random_move", "borrowed"),
        ("my_player = lookahead.lookahead_player(3, lambda board: 0)", "borrowed"),
        ("def my_player(board): return lookahead.lookahead_player(3)(board)", "borrowed"),
        ("def v(b): return solve(b)\ndef my_player(board): return v(board)", "borrowed"),
        (
            "def my_player(b):\n    from tictactoe import next_move as m\n    return m(b)",
            "borrowed",
        ),
        ("def my_player(board): return perfect_move.decide(board).move", "borrowed"),
        ("def my_player(board): return board.moves[-1]", ""),
        ("def my_player(b): return next_winning_move(b, b.turn) or random_move(b)", ""),
        ("def look_ahead(b): return 0, 0\ndef my_player(b): return look_ahead(b)", ""),
        ("my_player = RulePlayer(next_move.rules[::-1])", ""),
        ("def my_player(b): return value_of(b), lookahead.open_lines(b), playout(b), Node(b)", ""),
    ],
)
def test_a_player_is_flagged_if_it_is_the_starter_or_uses_the_courses(source, flag):
    imports = "from tictactoe import lookahead\nfrom tictactoe.trees import value_of\n"
    imports += "from tictactoe.montecarlo import Node, playout"
    run_cell(f"{START}\n{imports}\n{source}", names := new_namespace())
    assert flag_of(names["my_player"])[0] == flag


def my_player(board):
    return board.moves[-1]


@pytest.mark.slow
def test_projects_climb_as_they_would_in_the_lesson(tmp_path):
    own = "def my_player(board):\n    return board.moves[-1]"
    never_ends = "def slow(board):\n    while True: pass\nassert climb(slow).rungs[4].games == 20\n"
    notes = new_markdown_cell("My **design** <script>")
    save(
        tmp_path / "class/Ann.ipynb", "from tictactoe.widgets import climb", never_ends + own, notes
    )
    reworded = new_markdown_cell("Hand this in by Friday.")
    save(tmp_path / "mine/project.ipynb", reworded)
    save(tmp_path / "class/Bo.ipynb", own, reworded, *cells(lesson("14")))
    (tmp_path / "class/Cy.py").write_text(
        "from tictactoe import random_move\nmy_player = random_move"
    )
    save(tmp_path / "class/Di.ipynb", "def my_player(board)\n    pass")
    save(tmp_path / "class/Ed.ipynb", "def my_player(board): return 3")
    done, expected = run(tmp_path, "--climb", "5", "--from", "mine"), climb(my_player, 40, 5)
    assert list(done.rows["Ann"])[-9:-5] == ["notes", "id", "rungs", "flag"]
    assert {name: (row["rungs"], row["flag"]) for name, row in done.rows.items()} == {
        "Ann": (str(expected.cleared), ""),
        "Bo": ("0", "untouched"),
        "Cy": ("0", "borrowed"),
        "Di": ("", "missing"),
        "Ed": ("0", ""),
    }
    shares = [done.rows["Ann"][f"share_{n}"] for n in range(1, 6)]
    assert list(filter(None, shares)) == [f"{rung.share:.0%}" for rung in expected.rungs]
    assert "(row, column) pair" in done.rows["Ed"]["notes"]
    assert "Players to look at:\n  Bo: " in done.printed
    ann, bo, *_ = done.pages.values()
    for part in (
        "Rungs cleared by",
        "A loss as",
        "<strong>design</strong> &lt;script",
        "moves[-1]",
    ):
        assert part in ann
    assert "None were found" in bo
    assert "moves[-1]" in bo  # the player that the starter replaced


def test_a_check_line_that_never_runs_is_noted(tmp_path):
    hidden = "def f(board):\n    return 1\n    check('count_marks', f)"
    asyncio.run((marking := rerun.Rerun([START, hidden], tmp_path, rerun.Settings(20))).run())
    assert marking.verdicts == {
        "count_marks": Verdict("not attempted", note="its check line never ran.")
    }


@pytest.mark.slow
def test_a_long_climb_shows_its_rungs_and_is_timed_game_by_game(tmp_path, monkeypatch):
    monkeypatch.setattr(rerun, "CHECK_SECONDS", 2.5)
    slow = """from time import process_time
def my_player(board):
    end = process_time() + 0.015
    while process_time() < end:
        sum(range(9999))
    return board.moves[-1]"""
    said = []
    marking = rerun.Rerun([slow], tmp_path, rerun.Settings(2, seed=5), said.append)
    asyncio.run(marking.run())
    assert (marking.climb.status, marking.climb.note) == ("", "")
    assert said == ["against random moves…", "against the four priorities…"]
