"""The browser's storage: as a release left it, full, blocked, and after a term."""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.lessons import ROOT
from tests.site.actions import (
    ANSWER,
    download_by_the_menu,
    downloaded,
    in_front,
    notice,
    press,
    stored,
    type_into,
    wait_for_source,
    wait_until_saved,
)
from tests.site.host import LESSON, Learner

pytestmark = pytest.mark.site

# Every record of the IndexedDB that the site of ae66c8e left, after some work in Chromium.
RELEASED = ROOT / "tests/data/release-ae66c8e/browser-store.json.gz"
PUT_BACK = """({name, version, tables}) => new Promise(resolve => {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
        for (const [table, records] of Object.entries(tables)) {
            const store = opening.result.createObjectStore(table);
            for (const [key, value] of Object.entries(records)) store.put(value, key);
        }
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


def test_work_stored_by_ae66c8e_opens_whole(new_browser):
    released, learner = json.loads(gzip.decompress(RELEASED.read_bytes())), new_browser()
    learner.visit("course.json").evaluate(PUT_BACK, released)
    page = learner.open().page
    files = released["tables"]["files"]
    ours = json.loads(stored(page, LESSON))["cells"]
    for old, new in zip(files[LESSON]["content"]["cells"], ours, strict=True):
        assert (new["source"], len(new.get("outputs", ()))) == (
            old["source"],
            len(old.get("outputs", ())),
        )
    assert stored(page, "entries/Zoë.py") == files["entries/Zoë.py"]["content"]
    assert "# uploaded" in stored(page, "01-the-board (1).ipynb")
    press(page, "Get the newer version")
    expect(notice(page)).to_contain_text("This is the newer version")
    for text in ("# café", "my own cell", "Hand in"):
        wait_for_source(page, text)

    page = learner.sign_in("Ann Lee")
    press(page, "Yes, it is mine")
    expect(page.get_by_role("img", name="name the move: passed")).to_be_visible()
    page.reload()  # which brings nothing in a second time
    press(page, "I am somebody else")
    expect(page.locator(".ttt-who").get_by_role("button")).to_have_text(["Ann Lee", "That's me"])


def downloads_work(page):
    assert "café".encode() in download_by_the_menu(page)
    assert downloaded(page, lambda: press(page, "Save all my work"))[1].startswith(b"PK")
    expect(page.locator(".jp-Dialog")).to_have_count(0)


def test_a_full_storage_is_named_and_saving_goes_on_when_there_is_room(new_browser, site):
    learner = new_browser()
    page = learner.visit("course.json")
    quota = {"origin": site.address.rstrip("/")}
    tools = learner.browser.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", quota | {"quotaSize": 20_000})
    notebook = learner.open()
    type_into(notebook, "my_move = ...", ANSWER)
    expect(notice(notebook.page)).to_contain_text("storage is full")
    downloads_work(notebook.page)
    tools.send("Storage.overrideQuotaForOrigin", quota)
    expect(notebook.page.get_by_text("storage is full")).to_have_count(0)
    wait_until_saved(notebook.page)
    notebook.page.reload()
    wait_for_source(notebook.page, "# café")


def test_a_blocked_storage_is_named_and_the_lesson_still_works(site, playwright, tmp_path):
    (tmp_path / "Default").mkdir()
    no_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(no_site_data))
    with Learner(playwright, tmp_path, site.link) as learner:
        page = learner.visit()
        expect(notice(page)).to_contain_text("blocks storage")
        page.get_by_role("link", name="Start").click()
        cell = type_into(in_front(page), "my_move = ...", ANSWER)
        page.keyboard.press("Shift+Enter")
        expect(cell).to_contain_text("Passed")
        expect(notice(page)).to_contain_text("blocks storage")
        downloads_work(page)


def test_a_term_stays_under_50_mb_and_keeps_what_came_before_each_loss(new_browser):
    page = new_browser().visit()
    term = page.evaluate(Path(__file__).with_name("term.js").read_text().rstrip(";\n"))
    assert term["saves"] > 5 * term["versions"] / 2 > 0
    assert term["megabytes"] < 50
    assert term["losses"] > 100
    assert term["lostForGood"] == []
    assert term["afterBigFiles"] < 50
    assert term["lostToBigFiles"] == []
