"""Each accident that could destroy work, made in Chromium."""

import json
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.site.actions import (
    download_by_the_menu,
    drop,
    file_menu,
    in_front,
    notice,
    press,
    restore,
    saved_lesson,
    solve_lesson_00,
    stored,
    type_into,
    upload,
    wait_for_source,
    wait_until_saved,
)
from tests.site.host import LESSON

pytestmark = pytest.mark.site


@pytest.fixture
def learner(new_browser):
    return new_browser()


@pytest.fixture
def solved(learner):
    solve_lesson_00(notebook := learner.open())
    return notebook


def test_a_second_tab_takes_the_lesson_with_its_latest_work(learner, solved):
    type_into(solved, "you=TWO)", "typed = 'in the first tab'")
    second = learner.open()
    wait_for_source(second.page, "in the first tab")
    wait_for_source(second.page, "# café")
    expect(notice(solved.page)).to_contain_text("is now open in another tab")
    expect(solved.page.locator(".jp-Notebook")).to_have_count(0)
    type_into(in_front(second.page), "in the first tab", "typed = 'in the second'")
    press(solved.page, "Open it here")
    wait_for_source(solved.page, "in the second")
    for page in (solved.page, second.page):
        expect(page.get_by_text("File Changed")).to_have_count(0)


def test_a_tab_that_slept_through_a_change_loses_neither_version(learner, solved):
    learner.browser.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    second = learner.open()
    type_into(second, "you=TWO)", "typed = 'while the first tab slept'")
    wait_until_saved(second.page)
    type_into(solved, "# café", "typed = 'on waking'")
    wait_for_source(solved.page, "while the first tab slept")
    restore(solved.page, "From another tab")
    wait_for_source(solved.page, "on waking")


@pytest.mark.parametrize("name", [LESSON, "Ann Lee 00-play (1).ipynb.txt"])
def test_an_older_upload_shows_at_once_and_keeps_what_it_replaces(solved, name):
    page = solved.page
    upload(page, {name: b"\xef\xbb\xbf" + saved_lesson("00", "my_move = ...", "my_move = 'older'")})
    wait_for_source(page, "'older'")
    expect(notice(page)).to_contain_text("is now your lesson 00, with 0 exercises passed")
    type_into(in_front(page), "you=TWO)", "more = 1")
    wait_until_saved(page)
    assert "'older'" in stored(page, LESSON)
    restore(page, "Before an upload")
    wait_for_source(page, "# café")
    notice(page).get_by_role("button", name="Undo").click()
    wait_for_source(page, "more = 1")


def test_uploads_that_are_not_this_students_lesson_replace_nothing(learner):
    learner.sign_in("Ann Lee").get_by_role("link", name="Start as Ann Lee").wait_for()
    solve_lesson_00(notebook := learner.open())
    page = notebook.page
    upload(page, {LESSON: b'{"cells": [{"source": "cut sh'})
    expect(notice(page)).to_contain_text("00-play.ipynb was not taken. It is damaged")
    upload(
        page, {f"{name}.ipynb": saved_lesson("00", "= ...", f"= '{name}'") for name in ("Bo", "Cy")}
    )
    expect(notice(page)).to_contain_text("Cy.ipynb is among your files")
    drop(page, LESSON, saved_lesson("00", "= ...", "= 'Di'", student="Di Fox"))
    expect(notice(page)).to_contain_text("It has the name Di Fox in it")
    assert "# café" in stored(page, LESSON)
    press(page, "Make it my lesson 00")
    expect(notice(page)).to_contain_text("This is now your lesson 00.")
    assert "'Di'" in stored(page, LESSON)
    assert "Di Fox" not in stored(page, LESSON)


def rename(page, old, new):
    file_menu(page, old, "rename")
    page.locator(".jp-DirListing-editor").fill(new)
    page.keyboard.press("Enter")


def test_no_rename_and_no_new_file_replaces_another(solved):
    page = solved.page
    rename(page, LESSON, "old.ipynb")
    page.wait_for_function(f"{PANEL}.context.path === 'old.ipynb'")
    rename(page, "01-the-board.ipynb", "old.ipynb")
    expect(page.locator(".jp-Dialog")).to_contain_text("There is already a file called old.ipynb")
    page.keyboard.press("Escape")
    assert "# café" in stored(page, "old.ipynb")
    upload(page, {"Untitled.ipynb": b'{"cells": [], "metadata": {"mine": 1}, "nbformat": 4}'})
    expect(notice(page)).to_contain_text("Untitled.ipynb is among your files")
    page.evaluate("jupyterapp.serviceManager.contents.newUntitled({type: 'notebook'})")
    assert "mine" in stored(page, "Untitled.ipynb")


def test_a_deleted_cell_and_a_deleted_lesson_come_back(solved):
    page = solved.page
    type_into(solved, "you=TWO)", "my_notes = 'worth keeping, and long enough'")
    wait_until_saved(page)
    for text in ("# café", "my_notes"):
        solved.select(solved.cell(text))
        solved.command("notebook:delete-cell")
    wait_for_source(page, "my_notes", is_there=False)
    wait_for_source(page, "# café")  # an exercise cannot be deleted
    wait_until_saved(page)
    page.reload()
    in_front(page)
    restore(page, "characters went")
    wait_for_source(page, "my_notes")
    expect(in_front(page).cell("decision_ladder(").locator("img")).to_be_visible()

    file_menu(page, LESSON, "delete")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(notice(page)).to_contain_text("was deleted")
    page.reload()
    wait_for_source(page, "my_move = ...")
    press(page, "Earlier versions")
    expect(page.get_by_role("row").filter(has_text="Before it was deleted")).to_contain_text(
        "1 of 1"
    )
    page.keyboard.press("Escape")
    restore(page, "Before it was deleted")
    wait_for_source(page, "my_notes")

    press(page, "Earlier versions")
    press(page, "Start again with a clean copy")
    wait_for_source(page, "my_move = ...")
    notice(page).get_by_role("button", name="Undo").click()
    wait_for_source(page, "my_notes")


def test_a_newer_version_takes_the_learners_cells_along(learner):
    old = json.loads(saved_lesson("00", "my_move = ...", "my_move = (2, 0)"))
    stamp = old["metadata"]["tictactoe"]
    old["cells"][3]["source"] = "Outdated words."
    old["cells"][4]["source"] += " My own remark."
    old["cells"].insert(
        2, {"cell_type": "markdown", "id": "mine", "metadata": {}, "source": "Mine"}
    )
    stamp |= {"version": 0, "cells": f"{stamp['cells']} {zlib.crc32(b'Outdated words.'):08x}"}
    page = learner.open("01-the-board.ipynb").page
    drop(page, "anything", json.dumps(old).encode())
    press(page, "Get the newer version")
    expect(notice(page)).to_contain_text("This is the newer version")
    wait_for_source(page, "Outdated", is_there=False)
    sources = page.evaluate(f"{PANEL}.model.toJSON().cells.map(cell => cell.source)")
    old["cells"][4] = json.loads(saved_lesson("00", "", ""))["cells"][3]
    assert sources == [cell["source"] for cell in old["cells"]]
    expect(notice(page)).not_to_contain_text("There is a newer version")


def test_python_writes_and_replaces_files_and_keeps_their_versions(learner):
    notebook = learner.open("blank.ipynb")
    code = "import os\nopen('a.txt', 'w').write('first, and worth keeping')\n"
    code += "open('b.txt', 'w').write('second')\nos.replace('b.txt', 'a.txt')\n"
    code += "print(open('a.txt').read())"
    notebook.set_source(cell := notebook.cell(""), code)
    notebook.run(cell)
    expect(cell.locator(".jp-OutputArea")).to_have_text("second")
    press(notebook.page, "Earlier versions")
    notebook.page.get_by_role("dialog").get_by_role("combobox").select_option("a.txt")
    press(notebook.page, "Restore")
    expect(notebook.page.locator(".jp-FileEditor")).to_contain_text("first, and worth keeping")
    assert download_by_the_menu(notebook.page) == b"first, and worth keeping"
