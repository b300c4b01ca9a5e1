"""Two students at one computer, and one student at two."""

import csv
import io
import json
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.lessons import cells, exercise_in, lesson, with_model_answer
from tests.site.actions import (
    ANSWER,
    downloaded,
    drop,
    in_front,
    notice,
    press,
    restore,
    saved_lesson,
    solve_lesson_00,
    stored,
    type_into,
    wait_for_source,
    wait_until_saved,
)
from tests.site.host import LESSON

pytestmark = pytest.mark.site


def passes_in(page, title):
    return page.get_by_role("listitem").filter(has_text=title).locator(".passed")


def test_a_second_student_gets_their_own_copy_and_the_first_is_marked(new_browser, tmp_path):
    learner, name = new_browser(), "Zoë <b>O'Neil"
    page = learner.sign_in(f"  {name} ")
    page.get_by_role("link", name=f"Start as {name}").click()
    solve_lesson_00(in_front(page))
    expect(page.locator("#ttt-bar")).to_contain_text(name)
    file, content = downloaded(page, lambda: press(page, "Hand in"))
    assert file == "Zoë _b_O'Neil - 00-play.ipynb"
    assert json.loads(content)["metadata"]["tictactoe"]["student"] == name
    assert b"widget-view" not in content
    page.get_by_role("link", name="Front page").click()
    expect(passes_in(page, "00 ·")).to_have_count(1)
    expect(page.get_by_text("Next: 01 ·")).to_be_visible()
    page.close()

    page = learner.visit()
    page.get_by_role("link", name="00 · Can you beat it?").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Bo Chen")
    page.keyboard.press("Enter")
    wait_for_source(page, "my_move = ...")
    page.close()

    page = learner.open().page  # by a link straight to the lesson
    expect(notice(page)).to_contain_text("These are Bo Chen's lessons.")
    press(page, "I am somebody else")
    page.get_by_role("textbox", name="new name").fill(name.upper())
    page.keyboard.press("Enter")
    expect(page.locator("#ttt-bar")).to_contain_text(name)
    wait_for_source(page, "# café")

    (tmp_path / "in").mkdir()
    (tmp_path / "in" / file).write_bytes(content)
    marks = tmp_path / "marks.csv"
    subprocess.run(
        [sys.executable, "-m", "tictactoe._teacher.mark", tmp_path / "in", "--out", marks],
        check=True,
    )
    (row,) = csv.DictReader(marks.read_text(encoding="utf-8-sig").splitlines())
    assert row["certain_win"] == "passed"


def test_hand_in_asks_for_a_name_and_the_work_stays_with_it(new_browser):
    notebook = new_browser().open()
    page = notebook.page
    type_into(notebook, "my_move = ...", ANSWER)
    press(page, "Hand in")
    page.get_by_role("dialog").get_by_role("textbox").fill("Ann Lee")
    file, content = downloaded(page, lambda: page.keyboard.press("Enter"))
    assert (file, "café".encode() in content) == ("Ann Lee - 00-play.ipynb", True)
    page.get_by_role("link", name="Front page").click()
    page.get_by_role("link", name="Continue as Ann Lee").click()
    wait_for_source(page, "# café")


def test_continue_and_carry_on_run_what_the_next_exercise_needs(new_browser):
    first, second, third, *_ = filter(exercise_in, cells(lesson("03")))
    learner = new_browser()
    page = learner.sign_in("Ann Lee")
    page.get_by_role("link", name="03 ·").click()
    notebook = in_front(page)
    notebook.set_source(cell := notebook.cell(first.source), with_model_answer(first))
    notebook.run(cell)
    # Only a report's own data counts as a pass.
    notebook.set_source(cell := notebook.cell("passed_so_far("), "print('is_win: ✓ Passed.')")
    notebook.run(cell)
    page.get_by_role("link", name="Front page").click()
    expect(passes_in(page, "03 ·")).to_have_count(1)
    page.get_by_role("link", name="Continue as Ann Lee").click()
    notebook = in_front(page)
    page.wait_for_function(
        f"text => {PANEL}.content.activeCell.model.sharedModel.source === text", arg=second.source
    )
    expect(page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
    cell = type_into(notebook, second.source, with_model_answer(second))
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("Passed")
    wait_until_saved(page)

    page.reload()
    press(page, "Carry on")
    page.wait_for_function(
        f"text => {PANEL}.content.activeCell.model.sharedModel.source === text", arg=third.source
    )
    expect(notice(page)).to_be_hidden()
    expect(page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
    assert in_front(page).errors() == []


def rezipped(content, prefix):
    """As a Mac does, after unpacking it."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(buffer := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(prefix + name, old.read(name))
            new.writestr(f"__MACOSX/{prefix}._{name}", b"")
        new.writestr(f"{prefix}../outside.py", b"")
    return buffer.getvalue()


def test_a_zip_carries_all_work_and_never_loses_the_newer_version(new_browser):
    school, home = new_browser(), new_browser()
    at_school, at_home = school.sign_in("Ann Lee"), home.sign_in("ann lee")
    for page, number, words in [
        (at_home, "00", "older, at home"),
        (at_school, "00", "newer, at school"),
        (at_school, "01", "older, at school"),
        (at_home, "01", "newer, at home"),
        (at_school, "02", "only at school"),
    ]:
        page.get_by_role("button", name="Save all my work").wait_for()
        drop(page, "a.ipynb", saved_lesson(number, "check(", f"# {words}\ncheck("))
        expect(notice(page)).to_contain_text(f"is now your lesson {number}")
    drop(at_school, "helper.py", "naïve = 1\n".encode())
    expect(notice(at_school)).to_contain_text("helper.py")
    file, content = downloaded(at_school, lambda: press(at_school, "Save all my work"))
    assert file.startswith("Ann Lee - all my work")

    page = home.open("02-direction-vectors.ipynb").page  # looked at today, which is no work
    wait_until_saved(page)
    drop(at_home, file, rezipped(content, "my work/"))
    expect(notice(at_home)).to_contain_text("Restored 3 files")
    expect(notice(at_home)).to_contain_text("has a newer 01-the-board.ipynb")
    wait_for_source(page, "only at school")
    assert "newer, at school" in stored(page, LESSON)
    assert "newer, at home" in stored(page, "01-the-board.ipynb")
    assert stored(page, "helper.py") == "naïve = 1\n"
    in_front(page).command("docmanager:open", path="01-the-board.ipynb")
    restore(page, "An older copy")
    wait_for_source(page, "older, at school")

    drop(at_home, "cut.zip", content[: len(content) // 2])
    expect(notice(at_home)).to_contain_text("cut.zip was not taken. It is damaged.")
    press(at_school, "Remove me from this computer")
    expect(at_school.get_by_role("button", name="erase my work")).to_be_disabled()
    downloaded(at_school, lambda: press(at_school, "1. Save all my work"))
    at_school.get_by_role("button", name="erase my work").click()
    expect(at_school.get_by_role("heading", name="Who is working?")).to_be_visible()
    expect(at_school.get_by_role("button", name="Ann Lee")).to_have_count(0)
    drop(at_school, file, content)
    expect(at_school.get_by_role("link", name="Continue as Ann Lee")).to_be_visible()
