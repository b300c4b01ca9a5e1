"""Grades for the school's system, and the names of the pages that go back with them."""

import re

import pytest

from tests.classes import START, mark, rows_in, save
from tictactoe._hand_ins.owners import HandIn
from tictactoe._hand_ins.reading import Unreadable
from tictactoe._hand_ins.systems import Label
from tictactoe._teacher.mark import main
from tictactoe._teacher.marking import feedback
from tictactoe._teacher.marking.grading_sheets import GradingSheet
from tictactoe._teacher.marking.marks import Marks
from tictactoe._teacher.marking.results import Climb, Verdict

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


@pytest.fixture(scope="module")
def returned(tmp_path_factory):
    home = tmp_path_factory.mktemp("returned")
    save(
        home / "class/Zoë Ng_11_assignsubmission_file/a.ipynb",
        START,
        'check("certain_win", (2, 0))',
    )
    (group := home / "class/Team Bo Li_12_assignsubmission_file").mkdir()
    (group / "a.pdf").touch()
    (home / "sheet.csv").write_text(MOODLE, encoding="utf-8")
    return mark(
        home, "--only", "certain_win", "is_win", "--into", "sheet.csv", "--feedback", "pages"
    )


def test_the_grades_go_into_a_copy_and_a_group_gets_neither_grade_nor_upload(returned):
    assert (returned.home / "sheet.csv").read_text("utf-8") == MOODLE
    filled = rows_in((returned.home / "marks-upload.csv").read_text("utf-8-sig"))
    assert [row["Grade"] for row in filled] == ["5.00", "", ""]
    assert [row | {"Grade": ""} for row in filled] == rows_in(MOODLE)
    assert list(returned.pages) == [
        "Team Bo Li-feedback.html",
        "Zoë Ng_11_assignsubmission_file_feedback.html",
    ]
    assert "Cy Oh (Participant 13): 0 hand-ins" in returned.printed
    assert "Upload the grades first" in returned.printed


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--feedback pages", "Choose another --feedback"),
        ("--into marks.csv --out marks.csv --overwrite", "would be written over"),
        ("--into absent.csv", "could not be read"),
        ("--into canvas.csv --column 71", "canvas.csv: No row has"),
        ("--climb -1", "0 or more"),
        ("--lesson 99", "No lesson is called 99"),
    ],
)
def test_what_would_fail_at_the_end_stops_the_run_at_the_start(
    returned, monkeypatch, capsys, options, complaint
):
    monkeypatch.chdir(returned.home)
    (returned.home / "canvas.csv").write_text(CANVAS, encoding="utf-8")
    with pytest.raises(SystemExit):
        main(["class", "--out", "again.csv", *options.split()])
    assert complaint in capsys.readouterr().err


def marks_of(name, number="", system="Moodle", passed=4):
    hand_in = HandIn(name, number, ["a file"], {Label(system, name, number)})
    verdicts = dict.fromkeys("abcd"[:passed], Verdict("passed"))
    return Marks(hand_in, {"03": [*"abcd"]}, [*"abcd"], verdicts=verdicts, is_marked=True)


def test_pages_have_names_that_are_legal_distinct_and_moodles():
    students = ["late/ann", "late ann", "LATE:ann", "..", "<b>" * 99, "~a_1_b"]
    *names, moodles = feedback.file_names(list(map(marks_of, students)), {"~a_1_b": "7"})
    assert len({name.casefold() for name in names}) == len(names)
    assert all(re.fullmatch(r"\w[\w +-]{0,70}\.html", name) for name in names)
    assert moodles.split("_", 4) == ["a 1 b", "7", "assignsubmission", "file", "feedback.html"]
    (marks := marks_of("</title><b>")).notes.append("<b>")
    assert "<b>" not in feedback.page(marks)


def fill(tmp_path, text, column="", encoding="utf-8", people=()):
    (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
    system = "Canvas" if "(71)" in text else "Moodle"
    people = people or [("ngzoë", "11"), ("libo", "12"), ("Di", "")]
    everybody = [marks_of(*each, system, 4 if n else 3) for n, each in enumerate(people)]
    sheet = GradingSheet(tmp_path / "sheet.csv", column, [each.hand_in for each in everybody])
    grades, story = sheet.filled(everybody, is_a_climb=False)
    kept = "utf-8-sig" if encoding.startswith("utf") else encoding
    return rows_in(grades.decode(kept)), "\n".join(story)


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
        (MOODLE, "mac_roman"),
    ],
    ids=range(5),
)
def test_a_worksheet_is_read_as_a_spreadsheet_saves_it(tmp_path, text, encoding):
    rows, _ = fill(tmp_path, text, encoding=encoding)
    expected = [("Zoë Ng", "7.50"), ("Bo Li", "10.00"), ("Cy Oh", "")]
    assert [tuple(row.values())[1:4:2] for row in rows] == expected


@pytest.mark.parametrize(("name", "encoding"), [("Łucja Żak", "cp1250"), ("Иван Орлов", "cp1251")])
def test_cells_in_an_old_code_page_keep_their_bytes(tmp_path, name, encoding):
    text = MOODLE.replace("Zoë Ng", name).replace("Two", name[::-1])
    rows, _ = fill(tmp_path, text, encoding=encoding, people=[(name, "11")])
    assert rows[0] == rows_in(text)[0] | {"Grade": "7.50"}


def test_columns_that_were_moved_are_found_by_their_headings(tmp_path):
    moodle = "Maximum grade,Grade,Full name,Identifier\n10,,Zoë Ng,Participant 11\n"
    assert fill(tmp_path, moodle)[0][0]["Grade"] == "7.50"
    canvas = 'Week 3 (71),ID,Student\n20,,Points Possible\n,11.0,"Ng, Zoë"\n'
    assert fill(tmp_path, canvas)[0][1]["Week 3 (71)"] == "15.00"


GERMAN = """ID,Vollständiger Name,Bewertung,Bestwertung
Teilnehmer/in11,Zoë Ng,,"10,00"
Teilnehmer/in12,Hannah Li,,"10,00"
Teilnehmer/in13,Ann Li,,"10,00"
"""


def test_in_any_language_a_grade_needs_the_id_and_the_whole_name(tmp_path):
    people = [("Zoë Ng", "11"), ("ann", "12"), ("Team Ann Li", "13")]
    rows, story = fill(tmp_path, GERMAN, "Bewertung", people=people)
    assert [row["Bewertung"] for row in rows] == ["7,50", "", ""]
    assert "Team Ann Li: handed in, but no row" in story


def test_an_id_that_two_hand_ins_have_gets_no_grade(tmp_path):
    rows, story = fill(tmp_path, MOODLE, people=[("libo", "12"), ("Bo Li", "12")])
    assert rows == rows_in(MOODLE)
    assert "Bo Li (Participant 12): 2 hand-ins" in story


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
    marks = marks_of("Ann", passed=2)
    assert marks.share(is_a_climb=False) == 0.5
    marks.verdicts["c"] = Verdict("error", doubt="the checker failed.")
    assert marks.share(is_a_climb=False) == "c: the checker failed."
    marks.climb = Climb(cleared=2)
    assert marks.share(is_a_climb=True) == 0.4
    marks.climb = Climb("borrowed", "It is the course's.", 2)
    assert marks.share(is_a_climb=True) == "It is the course's."
