"""What a student does on the site, by mouse and keyboard."""

import json

from playwright.sync_api import Page, expect

from tests.browser.lab import PANEL, Notebook
from tests.lessons import lesson

ANSWER = 'my_move = (2, 0)  # café\n\ncheck("certain_win", my_move)'


def in_front(page):
    return Notebook(page, Page.close)


def type_into(notebook, text, source):
    cell = notebook.cell(text)
    cell.locator(".cm-content").click()
    notebook.page.keyboard.press("Control+a")
    notebook.page.keyboard.insert_text(source)
    return cell


def wait_until_saved(page):
    page.wait_for_function(f"{PANEL}.model && !{PANEL}.model.dirty")


def solve_lesson_00(notebook):
    cell = type_into(notebook, "my_move = ...", ANSWER)
    notebook.page.keyboard.press("Control+Enter")
    expect(cell).to_contain_text("Passed")
    notebook.settle()
    wait_until_saved(notebook.page)


def wait_for_source(page, text, is_there=True):
    has_it = f"{PANEL}.model.toJSON().cells.some(cell => cell.source.includes(text))"
    page.wait_for_function(
        f"text => {PANEL}?.context?.isReady && {'' if is_there else '!'}{has_it}", arg=text
    )


def notice(page):
    return page.locator("#ttt-notice")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def downloaded(page, action):
    with page.expect_download() as arriving:
        action()
    return arriving.value.suggested_filename, arriving.value.path().read_bytes()


def download_by_the_menu(page):
    page.get_by_role("menuitem", name="File").click()
    return downloaded(page, page.locator('[data-command="docmanager:download"]').click)[1]


def upload(page, files):
    with page.expect_file_chooser() as choosing:
        page.get_by_title("Upload Files").click()
    choosing.value.set_files([{"name": n, "mimeType": "", "buffer": b} for n, b in files.items()])


def drop(page, name, content):
    page.evaluate(
        """([name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [name, list(content)],
    )


def file_menu(page, name, command):
    page.locator(".jp-DirListing-item", has_text=name).click(button="right")
    page.locator(f'.lm-Menu [data-command="filebrowser:{command}"]').click()


def restore(page, note):
    press(page, "Earlier versions")
    page.get_by_role("row").filter(has_text=note).first.get_by_role(
        "button", name="Restore"
    ).click()


def stored(page, path):
    model = "path => jupyterapp.serviceManager.contents.get(path, {content: true, format: 'text'})"
    return page.evaluate(model, path)["content"]


def saved_lesson(number, old, new, **stamp):
    """The bytes of a lesson in which somebody has typed."""
    notebook = json.loads(lesson(number).read_text(encoding="utf-8"))
    notebook["metadata"]["tictactoe"] |= stamp
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]).replace(old, new)
    return json.dumps(notebook).encode()
