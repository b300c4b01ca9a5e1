"""Every lesson in real JupyterLab: as saved, after Run All, and as slides.

Opening and running a lesson is slow, so one test a lesson looks at all three.
"""

import re

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.lessons import LESSONS, cells, exercise_in, number_of, with_model_answer
from tests.lessons import lesson as lesson_file
from tictactoe._hosts.copies import sources
from tictactoe._lesson_files.notebooks import read_notebook
from tictactoe._teacher.handouts import handout

pytestmark = pytest.mark.slow

SCREENS = [(1280, 720), (1920, 1080)]
BROKEN_PICTURES = """[...document.querySelectorAll(".jp-OutputArea-output img")]
    .filter(image => !image.alt || (image.complete && !image.naturalWidth)).length"""
# Turn to a slide, and say by how many pixels it is too tall and too wide.
EXCESS = """async index => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook._trimSelections = () => {};  // it resets every editor's cursor, in half a turn's time
    notebook.activeCellIndex = index;
    do await new Promise(requestAnimationFrame);
    while (!notebook.activeCell.hasClass("jp-deck-mod-onscreen"));
    const cells = [...notebook.node.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")];
    const parts = cells.flatMap(cell => [...cell.querySelectorAll(
        ".jp-RenderedMarkdown, .cm-scroller, .jp-OutputArea-output, .widget-box, pre")]);
    const hidden = size => Math.max(0, ...parts
        .filter(part => getComputedStyle(part).overflow !== "visible")
        .map(part => (part["scroll" + size] - part["client" + size]) * part.currentCSSZoom)
        .filter(pixels => pixels > 4));  // less is rounding, or a control's margin
    const top = cells[0].getBoundingClientRect().top;
    const bottom = cells.at(-1).getBoundingClientRect().bottom;
    const scale = document.body.style.getPropertyValue("--slide-scale");
    const tall = Math.max(0, bottom - top - innerHeight) + hidden("Height");
    return [tall, hidden("Width"), 100 * scale].map(Math.round);
}"""
FONT_SIZE = "node => parseFloat(getComputedStyle(node).fontSize) * node.currentCSSZoom"


def resize(notebook, width, height):
    notebook.page.set_viewport_size({"width": width, "height": height})
    notebook.page.wait_for_function(
        "width => Math.abs(jupyterapp.shell.currentWidget.node.offsetWidth - width) < 100",
        arg=width,
    )


def clipped(notebook, path, least=100):
    """A line on each slide that does not fit at `least` per cent of its usual size."""
    sources = {
        index: cell.source
        for index, cell in enumerate(cells(path))
        if cell.metadata.get("slideshow", {}).get("slide_type") in ("slide", "subslide")
    }
    lines = []
    for width, height in SCREENS:
        resize(notebook, width, height)
        for index, source in sources.items():
            tall, wide, scale = notebook.page.evaluate(EXCESS, index)
            if tall or wide or scale < least:
                excess = f"{tall} px too tall, {wide} px too wide, {scale}% at {width}×{height}"
                lines.append(f"cell {index}: {excess}: {source[:40]!r}")
    return lines


@pytest.mark.parametrize("path", LESSONS, ids=number_of)
def test_a_lesson_reads_well_runs_clean_and_fits_on_slides(lab, path):
    with lab.open(path.name, viewport=SCREENS[0]) as lesson:
        page = lesson.page
        expect(page.locator(".jp-OutputArea-output img").first).to_be_visible()
        assert page.evaluate(BROKEN_PICTURES) == 0
        assert lesson.errors() == []

        lesson.run_all()
        assert lesson.errors() == []
        assert page.evaluate(BROKEN_PICTURES) == 0
        expect(page.locator(".ttt").first).to_be_attached()
        expect(page.get_by_text("A still picture: run")).to_have_count(0)
        expect(page.get_by_text("Not right yet")).to_have_count(0)

        lesson.present()
        if lines := clipped(lesson, path):
            pytest.fail("\n".join([f"Clipped slides in {path.name}:", *lines]), pytrace=False)


@pytest.mark.parametrize("number", ["08", "10", "11", "16"])  # those with the longest answers
def test_a_solved_lesson_fits_on_slides(lab, number):
    notebook = read_notebook(path := lesson_file(number))
    for cell in notebook.cells:
        cell.source = with_model_answer(cell)
    nbformat.write(notebook, lab.folder / "solved.ipynb")
    with lab.open("solved.ipynb", viewport=SCREENS[0]) as lesson:
        lesson.run_all()
        lesson.present()
        assert clipped(lesson, path, least=75) == []


def test_shift_enter_shows_a_verdict_before_it_turns_the_slide(lab):
    path = lesson_file("01")
    index, cell = next((n, cell) for n, cell in enumerate(cells(path)) if exercise_in(cell))
    with lab.open(path.name, viewport=SCREENS[0]) as lesson:
        lesson.run_all()
        exercise = lesson.cell(cell.source)
        lesson.set_source(exercise, with_model_answer(cell))
        lesson.present()
        lesson.go_to_cell(index)
        exercise.locator(".cm-content").click()
        lesson.page.keyboard.press("Shift+Enter")
        expect(exercise.get_by_text("✓ Passed.")).to_be_in_viewport()
        lesson.page.keyboard.press("Shift+Enter")
        expect(exercise).not_to_have_class(re.compile("jp-deck-mod-onscreen"))


def test_a_slide_is_large_takes_clicks_and_leaves_the_users_settings_alone(lab):
    with lab.open(LESSONS[0].name, viewport=SCREENS[0]) as lesson:
        lesson.run_all()
        with lesson.page.expect_response(lambda response: response.status == 204):
            lesson.present()
        page = lesson.page
        for width, height in SCREENS:
            resize(lesson, width, height)
            least = {".jp-RenderedMarkdown p": 24, ".cm-line": 20, ".ttt div[style*=font-size]": 24}
            for selector, size in least.items():
                shown = page.locator(f".jp-Cell {selector}").first.evaluate(FONT_SIZE)
                assert round(shown, 1) >= size * height / 720, selector

        game = next(n for n, cell in enumerate(cells(LESSONS[0])) if cell.cell_type == "code")
        lesson.go_to_cell(game)
        slide = page.locator(".jp-deck-mod-onscreen")
        slide.get_by_label("Opponent:").select_option("a second person")
        for column, mark in enumerate("XOX"):
            square = slide.get_by_role("button", name=f"row 0, column {column}:")
            square.click(position={"x": 4, "y": 30})
            expect(square).to_have_accessible_name(f"row 0, column {column}: {mark}")
    assert list(lab.folder.glob(".course/settings/jupyterlab-slideshow/*"))
    assert not list(lab.home.glob("JUPYTERLAB_SETTINGS_DIR/**/*slideshow*"))


def test_on_a_tablet_a_board_is_whole_and_a_figure_is_readable(lab):
    code = "from tictactoe import ConnectFour, plots, widgets\nplots.four_vectors()"
    with lab.scratch(code, "widgets.play(None, board=ConnectFour())", viewport=(768, 1024)) as tab:
        tab.run_all()
        figure = tab.cell("four_vectors").locator(".jp-OutputArea-output img")
        assert figure.evaluate("image => image.width / image.naturalWidth") > 0.72
        expect(tab.cell("play").locator(".ttt img").first).to_be_in_viewport(ratio=1)


def test_a_printed_handout_cuts_off_no_code(lab):
    longest = max(
        LESSONS, key=lambda path: max(map(len, "\n".join(sources(path, "code")).splitlines()))
    )
    with lab.browser.new_page(viewport={"width": 700, "height": 1000}) as page:  # A4, less margins
        page.emulate_media(media="print")
        page.set_content(handout(read_notebook(longest), longest, HTMLExporter()))
        code = page.locator(".jp-InputArea-editor pre")
        assert code.count() == len(sources(longest, "code"))
        assert not code.evaluate_all(
            """blocks => blocks.filter(block => block.scrollWidth > block.clientWidth
                || block.getBoundingClientRect().right > innerWidth).length"""
        )
