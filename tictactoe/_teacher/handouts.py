"""The `tictactoe-handouts` command: each lesson as a web page that prints whole."""

import argparse
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from nbconvert import HTMLExporter
from nbformat import NotebookNode

from .._drawing.markup import paragraph
from .._lesson_files.notebooks import code_cells, drop_widget_views, notebooks_in
from ..exercises.reports.hints import WAITING
from ..exercises.reports.report import saved_verdict
from .answer_key import fill_in, fill_in_figures
from .publishing import lessons_to_publish

# Every handout has had this line, so it tells our pages from a teacher's own.
OUR_MARK = ".jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser, .anchor-link { display: none"
STYLE = (
    f"<style>\n{OUR_MARK}"
    + """ !important; }
.jp-Cell pre { white-space: pre-wrap !important; overflow-wrap: anywhere; }
@page { margin: 12mm; }
@media print {
  body { --jp-code-font-size: 11px; print-color-adjust: exact; padding: 0 !important; }
  .jp-Cell, .jp-Cell div { overflow: visible !important; }
  .jp-Cell img { max-width: 100% !important; }
  .jp-InputArea-editor, .jp-OutputArea-child { break-inside: avoid; }
  h1, h2, h3 { break-after: avoid; }
}
</style>"""
)
REMOTE_SCRIPT = re.compile(r'<script[^>]* src="http[^>]*>\s*</script>')
NOTEBOOK_HREF = re.compile(r'(href="[^":/]+)\.ipynb(?=["#])')
ROOM_TO_WRITE = '<div style="height: 45mm"></div>'
ON_SCREEN = "This cell runs your own answers, so it needs a computer."


def handout(notebook: NotebookNode, lesson: Path, exporter: HTMLExporter) -> str:
    """A page that needs no network, links to the other handouts, and has room for answers."""
    drop_widget_views(notebook)  # the answer key has just been run
    for output in (output for cell in code_cells(notebook) for output in cell.outputs):
        if (verdict := saved_verdict(output)) and verdict.status == "not attempted":
            output.data = {"text/html": ROOM_TO_WRITE}
        elif output.get("data", {}).get("text/plain", "").startswith(WAITING):
            output.data = {"text/html": paragraph(ON_SCREEN)}
    about = {"name": lesson.stem, "path": str(lesson.parent)}
    page, _ = exporter.from_notebook_node(notebook, {"metadata": about})
    page = NOTEBOOK_HREF.sub(r"\1.html", REMOTE_SCRIPT.sub("", page))
    return page.replace("</head>", f"{STYLE}</head>", 1)


def write_handouts(
    lessons: dict[Path, NotebookNode], folder: Path, with_answers: bool = False
) -> dict[Path, list[str]]:
    """Give each page, with what the teacher should know of it. The notebooks are changed."""
    exporter = HTMLExporter(embed_images=True)  # type: ignore[no-untyped-call]
    folder.mkdir(parents=True, exist_ok=True)
    written = {}
    for lesson, notebook in lessons.items():
        if with_answers:
            print(f"Solving {lesson.name}…", flush=True)
        else:
            fill_in_figures(notebook, lesson.parent)
        remarks = fill_in(notebook, lesson.parent) if with_answers else []
        if not any(cell.outputs for cell in code_cells(notebook)):
            remarks.append("it was saved without outputs, so it has no pictures")
        written[page := folder / f"{lesson.stem}.html"] = remarks
        page.write_text(handout(notebook, lesson, exporter), encoding="utf-8")
    return written


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tictactoe-handouts", description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", nargs="?", help="default: handouts")
    parser.add_argument(
        "--from", dest="lessons", metavar="LESSONS", help="your own folder of lessons"
    )
    parser.add_argument(
        "--answers", action="store_true", help="make the answer key, by default in answer-key"
    )
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    default = "answer-key" if options.answers else "handouts"
    folder = Path(options.folder or default).expanduser().absolute()
    own = Path(options.lessons).expanduser() if options.lessons else None
    lessons = lessons_to_publish(own, with_answers=options.answers)
    pages = {path: folder / f"{path.stem}.html" for path in notebooks_in(own)}
    try:
        _refuse_to_overwrite(pages[lesson] for lesson in lessons)
        for left_out in pages.keys() - lessons.keys():
            if _is_a_handout(pages[left_out]):  # of an earlier run, which may have shown an answer
                pages[left_out].unlink()
        for page, remarks in write_handouts(lessons, folder, options.answers).items():
            print(page, *remarks, sep="\n  Note: ")
    except OSError as error:
        sys.exit(f"Cannot write to {folder}: {error.strerror or error}. Choose another folder.")


def _is_a_handout(page: Path) -> bool:
    return page.is_file() and OUR_MARK.encode() in page.read_bytes()


def _refuse_to_overwrite(pages: Iterable[Path]) -> None:
    for page in pages:
        if page.exists() and not _is_a_handout(page):
            sys.exit(
                f"{page} is no handout, so nothing was written. Move it, or name a new folder."
            )


if __name__ == "__main__":
    main()
