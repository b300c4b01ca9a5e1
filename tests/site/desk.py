"""What a teacher does on the desk, by mouse and keyboard."""

import io
import zipfile

from tests.site.actions import downloaded, press

PASSWORD = "chalk and cheese"


class Desk:
    def __init__(self, browser, is_new=True):
        self.page = page = browser.visit("teacher/")
        page.set_viewport_size({"width": 1366, "height": 768})
        page.get_by_label("Password").fill(PASSWORD)
        if is_new:
            page.get_by_label("Once more").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="New week").wait_for()
        self.settle()

    def settle(self):
        self.page.locator("#job").wait_for(state="hidden")

    def press(self, name):
        press(self.page, name)
        self.page.wait_for_timeout(200)  # a dialog's work begins once it has closed
        self.settle()

    def choose(self, button, *paths):
        with self.page.expect_file_chooser() as choosing:
            press(self.page, button)
        choosing.value.set_files(paths)
        self.page.wait_for_timeout(200)
        self.settle()

    def start_marking(self):
        self.page.locator("button.main", has_text="Mark ").click()

    def mark(self):
        self.start_marking()
        self.settle()

    def cell(self, student, exercise):
        return self.page.get_by_role("button", name=f"{student}, {exercise}:")

    def download(self, button):
        content = downloaded(self.page, lambda: press(self.page, button))[1]
        self.settle()
        return content

    def pages(self):
        with zipfile.ZipFile(io.BytesIO(self.download("Feedback pages"))) as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def table(self):
        rows = self.page.locator("#view table").first.locator("tr").all()
        return [row.locator("th, td").all_inner_texts() for row in rows]
