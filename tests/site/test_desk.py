"""The teacher's desk: a whole week, the term, and hand-ins that misbehave."""

import io
import json
import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.classes import START, mark, rows_in, save, save_lesson, words_of
from tests.hand_ins.test_sandbox import JAVASCRIPT
from tests.lessons import ROOT
from tests.site.actions import downloaded, drop, notice, press, solve_lesson_00
from tests.site.desk import Desk
from tests.site.host import serving
from tests.teacher.test_grading_sheets import MOODLE
from tests.teacher.test_own_exercises import FREE
from tests.teacher.test_papers import printed

pytestmark = pytest.mark.site

RIGHT, WRONG = 'check("certain_win", (2, 0))', 'check("certain_win", (0, 2))'
SLIP = """def count_marks(board, token):  # <img src=x onerror=alert(1)>
    count = 0
    for i in range(2):
        for j in range(3):
            if board.get(i, j) == token:
                count += 1
    return count"""


def assert_accessible(page):
    page.evaluate(Path(os.environ["AXE_CORE"]).read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({runOnly: ['wcag2a', 'wcag2aa'], iframes: false})")
    assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 1366


def test_a_week_from_hand_in_to_feedback_and_on_to_another_computer(new_browser, site, tmp_path):
    student = new_browser()
    student.sign_in("Ann Lee").get_by_role("button", name="Save all my work").wait_for()
    solve_lesson_00(lesson := student.open())
    name, content = downloaded(lesson.page, lambda: press(lesson.page, "Hand in"))
    student.browser.close()
    save(tmp_path / "Sam.ipynb", START, WRONG)
    (tmp_path / "9B.csv").write_text("Ann Lee\nSam Oh\nSam Ng\n")

    desk = Desk(teacher := new_browser())
    page = desk.page
    desk.choose("Choose files", tmp_path / "9B.csv")
    desk.press("The class list")
    drop(page, name, content)
    expect(page.get_by_label("Lesson 00")).to_be_checked()
    desk.choose("Choose files", tmp_path / "Sam.ipynb")
    expect(page.get_by_text("It could be Sam Oh or Sam Ng.")).to_be_visible()
    assert_accessible(page)
    desk.press("Sam Oh")
    desk.mark()
    assert [row[:3] for row in desk.table()[1:]] == [
        ["Ann Lee", "1 of 1", "✓"],
        ["Sam Oh", "0 of 1", "✗"],
        ["Sam Ng", "absent", ""],
    ]
    expect(page.locator("aside")).to_contain_text("certain_win: Sam Oh")

    desk.cell("Ann Lee", "certain_win").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("aside")).to_contain_text(WRONG)
    assert_accessible(page)
    page.get_by_label("Your own mark for lesson 00").fill("0.5")
    page.get_by_label("Comment").fill("Nearly! <b>Look</b> at the diagonal.")
    expect(page.get_by_text("0.5 of 1")).to_be_visible()
    desk.press("Mark again")
    page.get_by_role("dialog").get_by_role("button", name="Mark again").click()
    desk.settle()
    pages = desk.pages()
    assert "You passed 1 of 1" in pages["Ann Lee-feedback.html"]
    assert "Your teacher gave you 0.5 of 1" in pages["Sam Oh-feedback.html"]
    assert "Nearly! &lt;b&gt;Look" in pages["Sam Oh-feedback.html"]

    before = rows_in(desk.download("marks.csv").decode("utf-8-sig"))
    save(tmp_path / "sam ng.ipynb", START, RIGHT)
    (tmp_path / name).write_bytes(content)
    desk.press("Hand-ins")
    desk.choose("Choose files", tmp_path / "sam ng.ipynb", tmp_path / name)
    desk.press("Mark 1 hand-in")
    after = rows_in(desk.download("marks.csv").decode("utf-8-sig"))
    assert (after[:2], after[2]["passed"]) == (before[:2], "1")

    desk.press("New week")
    save_lesson(tmp_path / "ann lee.ipynb", "01", count_marks=SLIP)
    desk.choose("Choose files", tmp_path / "ann lee.ipynb")
    desk.mark()
    desk.cell("Ann Lee", "count_marks").click()
    expect(page.locator("aside")).to_contain_text("Look at line 3")
    expect(page.locator("aside")).to_contain_text("<img src=x")
    expect(page.locator("aside img")).to_have_count(1)
    desk.press("Gradebook")
    term = desk.table()
    assert term[1:] == [
        ["Ann Lee", "1", "3", "4"],
        ["Sam Ng", "1", "", "1"],
        ["Sam Oh", "0.5", "", "0.5"],
    ]
    (export := tmp_path / "desk.zip").write_bytes(desk.download("Export"))
    web = [each for each in teacher.asked_for if each.startswith(("http", "ws"))]
    assert [each for each in web if not each.startswith(site.address)] == []
    teacher.browser.close()

    elsewhere = Desk(new_browser())
    elsewhere.choose("Restore", export)
    elsewhere.press("Week 1")
    assert rows_in(elsewhere.download("marks.csv").decode("utf-8-sig")) == after
    elsewhere.press("Gradebook")
    assert elsewhere.table() == term


def test_its_files_are_the_commands(new_browser, tmp_path):
    folder = tmp_path / "download"
    save_lesson(folder / "Zoë Ng_11_assignsubmission_file/a.ipynb", "01", count_marks=SLIP)
    save(
        folder / "Bo Li_12_assignsubmission_file/a.ipynb",
        START,
        "from lib.mine import free",
        "import numpy\nassert numpy.ones(2).sum() == 2\noops(",
    )
    (lib := folder / "Bo Li_12_assignsubmission_file/lib").mkdir()
    (lib / "mine.py").write_text("def free(board): return len(board.empty_squares)")
    (tmp_path / "class").mkdir()
    download = shutil.make_archive(tmp_path / "class/download", "zip", folder)
    (tmp_path / "sheet.csv").write_text(MOODLE, encoding="cp1252")
    (tmp_path / "week3.py").write_text(FREE)
    options = "--lesson 01 --into sheet.csv --exercises week3.py --feedback pages"
    with ThreadPoolExecutor() as pool:  # as Playwright has this thread's event loop
        done = pool.submit(mark, tmp_path, *options.split()).result()
    assert [row["passed"] for row in done.rows.values()] == ["1", "3"]

    desk = Desk(new_browser())
    desk.choose("Choose files", download)
    desk.choose("Add grading sheet", tmp_path / "sheet.csv")
    desk.choose("Add exercise file", tmp_path / "week3.py")
    assert b"secret" not in desk.download("Students' sample of week3")
    desk.mark()
    assert desk.download("marks.csv") == (tmp_path / "marks.csv").read_bytes()
    assert desk.pages() == done.pages
    assert desk.download("Filled-in sheet") == (tmp_path / "marks-upload.csv").read_bytes()

    desk.press("Close")
    desk.press("Papers")
    desk.page.get_by_label("Lesson 07.").check()
    desk.page.get_by_label("Seed").fill("5")
    (tmp_path / "9B.csv").write_text("Bo Li\nZoë Ng", encoding="utf-8")
    with ThreadPoolExecutor() as pool:
        pool.submit(
            printed, tmp_path, *["--lesson", "07", "--seed", "5", "--hand-ins", "class"]
        ).result()
    with zipfile.ZipFile(io.BytesIO(desk.download("Download 2 papers, and the key"))) as archive:
        assert b"Your own code" in archive.read("papers.html")
        assert all(archive.read(path.name) == path.read_bytes() for path in tmp_path.glob("out/*"))


def test_a_hand_in_reaches_no_storage_and_no_host_and_ends_alone(new_browser, site, tmp_path):
    with serving(tmp_path) as other:
        refused = [
            "indexedDB.open('tictactoe-desk')",
            "caches.keys()",
            "navigator.storage.getDirectory()",
            *(
                way.replace("URL", f"{host}from-a-hand-in")
                for host in (site.address, other.address)
                for way in (
                    "import('URL')",
                    "WorkerGlobalScope.prototype.fetch.call(self, 'URL', {mode: 'no-cors'})",
                    "new FontFace('a', 'url(URL)').load()",
                    "{const r = new XMLHttpRequest(); r.open('GET', 'URL', false); r.send()}",
                )
            ),
        ]
        tries = f"""for code in {refused!r}:
    assert await js(f"(async () => {{code}})().then(() => 0, () => 'refused')"), code
{RIGHT}"""
        accidents = {
            "Loop": "while True: print('more')",
            "Memory": "rows = []\nwhile True: rows.append(bytearray(10**8))",
            "Flood": "import sandbox_host\nwhile True: sandbox_host.send('')",
            "Crash": "import os\nos._exit(1)",
        }
        save(tmp_path / "class/Spy.ipynb", START, JAVASCRIPT, tries)
        for name, cell in accidents.items():
            save(tmp_path / f"class/{name}.ipynb", START, cell, RIGHT)
        save(tmp_path / "class/x.ipynb", START, RIGHT, tictactoe={"student": "<i>Al</i>"})
        desk = Desk(new_browser())
        desk.choose("Choose a folder", tmp_path / "class")
        desk.mark()
        assert other.requests == []
    assert not [path for _, path in site.requests if "from-a-hand-in" in str(path)]
    rows = {row["student"]: row for row in rows_in(desk.download("marks.csv").decode("utf-8-sig"))}
    assert {
        name: (row["passed"], row["notes"].partition(") ")[2]) for name, row in rows.items()
    } == {
        "<i>Al</i>": ("1", ""),
        "Spy": ("1", ""),
        "Loop": ("1", "ran too long, and was stopped."),
        "Memory": ("1", "used too much memory."),
        "Flood": ("1", "gave far too long an answer."),
        "Crash": ("1", "ended Python."),
    }
    assert "<i>Al</i>" in [row[0] for row in desk.table()]


def test_stop_and_a_closed_tab_lose_no_mark_and_the_next_person_sees_none(new_browser, tmp_path):
    save(tmp_path / "Ann Lee.ipynb", START, RIGHT)
    save(tmp_path / "Bo Li.ipynb", *["while True: pass"] * 9)
    desk = Desk(browser := new_browser())
    desk.choose("Choose files", *tmp_path.glob("*.ipynb"))
    desk.start_marking()
    desk.cell("Ann Lee", "certain_win").wait_for()
    desk.press("Stop")
    assert [row[1] for row in desk.table()[1:]] == ["1 of 1", "waiting"]
    desk.start_marking()
    desk.page.close()

    page = browser.visit()
    everything = """async () => {
        const done = asked => new Promise(resolve => asked.onsuccess = () => resolve(asked.result));
        const database = await done(indexedDB.open("tictactoe-desk"));
        const records = await done(database.transaction("records").objectStore("records").getAll());
        database.close();
        return records.map(r => r.buffer ? new TextDecoder().decode(r) : JSON.stringify(r));
    }"""
    records = page.evaluate(everything)
    assert len(records) == 5  # the lock, the class, two files and a result
    assert not any("Ann Lee" in each or "certain_win" in each for each in records)
    page.get_by_role("link", name="The teacher's desk").click()
    page.get_by_label("Password").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the password.")
    page.close()

    first, desk = Desk(browser, is_new=False), Desk(browser, is_new=False)
    expect(first.page.get_by_text("open in another tab")).to_be_visible()
    assert [row[1] for row in desk.table()[1:]] == ["1 of 1", "waiting"]
    desk.press("Erase everything")
    press(desk.page, "Erase")
    expect(desk.page.get_by_label("Once more")).to_be_visible()
    assert desk.page.evaluate(everything) == []


def test_a_comment_follows_its_student_when_a_class_list_comes_late(new_browser, tmp_path):
    save(tmp_path / "ann.ipynb", START, RIGHT)
    (tmp_path / "9B.csv").write_text("Name\nAnn Lee\nBo Li")
    desk = Desk(new_browser())
    desk.choose("Choose files", tmp_path / "ann.ipynb")
    desk.mark()
    desk.press("ann")
    desk.page.get_by_label("Comment").fill("Well done")
    desk.press("New week")
    desk.choose("Add class list", tmp_path / "9B.csv")
    desk.press("Gradebook")
    assert [row[:2] for row in desk.table()[1:]] == [["Ann Lee", "1"], ["Bo Li", ""]]
    desk.press("Week 1")
    assert "Well done" in desk.pages()["Ann Lee-feedback.html"]


def test_what_was_settled_follows_a_nameless_file_and_goes_with_it(new_browser, tmp_path):
    save(nameless := tmp_path / "Untitled.ipynb", START, WRONG)
    desk = Desk(new_browser())
    page, owner = desk.page, desk.page.get_by_label("Owner of Untitled.ipynb")
    desk.choose("Choose files", nameless)
    desk.mark()
    desk.press("(whose?) Untitled.ipynb")
    for mark_given in ("35", "0,5"):
        page.get_by_label("Your own mark").fill(mark_given)
        page.keyboard.press("Tab")
        expect(page.get_by_text("“35” was not saved")).to_have_count(int(mark_given == "35"))
    desk.press("Hand-ins")
    owner.select_option(label="Somebody else…")
    page.keyboard.type("Chi\n")
    expect(owner).to_have_value("Chi")
    desk.press("Marks")
    assert desk.table()[1][:2] == ["Chi", "0.5 of 1"]

    desk.press("Hand-ins")
    desk.press("Remove Untitled.ipynb")
    desk.press("Remove")
    desk.choose("Choose files", nameless)
    expect(page.get_by_text("1 to settle")).to_be_visible()
    owner.select_option(label="Not a hand-in")
    expect(page.get_by_text("1 to settle")).to_have_count(0)
    desk.press("Marks")
    assert desk.table()[1:] == []
    expect(page.locator("aside")).not_to_contain_text("Chi")


def test_bad_files_are_refused_and_change_nothing(new_browser, tmp_path):
    with zipfile.ZipFile(tmp_path / "huge.zip", "w") as archive:
        for n in range(20_001):
            archive.writestr(f"{n}", "")
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("desk.json", json.dumps({"format": 2}))
    (tmp_path / "9B.xlsx").write_bytes((tmp_path / "newer.zip").read_bytes())
    (tmp_path / "week3.py").write_text("1 / 0")
    desk = Desk(new_browser())
    for button, name, complaint in [
        ("Choose files", "huge.zip", "the limit is 500 MB unpacked, 20,000 files"),
        ("Add class list", "9B.xlsx", "Save it as CSV"),
        ("Add exercise file", "week3.py", "week3.py did not load. ZeroDivisionError"),
        ("Restore", "huge.zip", "is not an export of the desk"),
        ("Restore", "newer.zip", "a newer version of the course"),
    ]:
        desk.choose(button, tmp_path / name)
        expect(notice(desk.page)).to_contain_text(complaint)
    expect(desk.page.locator("#view").get_by_role("button", name="Remove")).to_have_count(0)


def test_the_project_is_climbed_and_the_tournament_replayed(new_browser, tmp_path):
    save(tmp_path / "Ann.ipynb", "def my_player(board): return board.moves[-1]")
    (tmp_path / "Bo.py").write_text("from tictactoe import next_move as my_player")
    (tmp_path / "Cy.py").write_text("def my_player(board): return 1 / 0")
    desk = Desk(new_browser())
    page = desk.page
    desk.choose("Choose files", *tmp_path.glob("*.*py*"))
    desk.press("Tournament")
    desk.press("Play the tournament")
    assert [row[1:3] for row in desk.table()[1:]] == [["Bo", "4"], ["Ann", "0"]]
    expect(page.locator(".stage")).to_contain_text("Cy forfeits.")
    assert_accessible(page)
    press(page, "Bo as X, against Ann as O: won")
    press(page, "Next move")
    expect(page.get_by_role("dialog")).to_contain_text("Move 1: X plays (1, 1).")
    for _ in range(8):
        page.keyboard.press("PageDown")
    expect(page.get_by_role("dialog")).to_contain_text("X wins.")
    page.keyboard.press("Escape")

    desk.press("Hand-ins")
    page.get_by_label("It is the project").check()
    desk.settle()
    desk.mark()
    assert [row[1].endswith(" of 5") for row in desk.table()[1:]] == [True] * 3
    desk.press("Ann")
    expect(page.locator("aside")).to_contain_text("random moves")
    assert "Rungs cleared" in words_of(desk.pages()["Ann-feedback.html"])


def test_an_export_of_version_1_opens_whole(new_browser):
    desk = Desk(new_browser())
    desk.choose("Restore", ROOT / "tests/data/desk-1.zip")
    desk.press("Week 1")
    assert "Nearly!" in desk.pages()["Sam Oh-feedback.html"]
    desk.press("Gradebook")
    assert desk.table()[1] == ["Ann Lee", "1", "3", "4"]


def test_the_site_has_the_handouts_and_the_sample_and_no_model(learner, site):
    page = learner.visit()
    page.get_by_role("link", name="handouts").click()
    page.get_by_role("link", name="03-the-win-check").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("three loops")
    page.close()
    assert not list(site.folder.rglob("week3*"))
    with learner.open("blank.ipynb") as notebook:
        cell = notebook.page.locator(".jp-CodeCell").first
        notebook.set_source(
            cell, f"{START}\nimport week3_sample\ncheck('free', lambda b: len(b.moves))"
        )
        notebook.run(cell)
        expect(cell).to_contain_text("Passed")
