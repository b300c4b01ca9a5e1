"""The `tictactoe-handouts` command: each lesson as a web page that prints whole."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from tictactoe._jupyter.copies import find_lessons
from tictactoe._jupyter.launcher import writing_to

STYLE = """<style>
.jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser, .anchor-link { display: none !important; }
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
REMOTE_SCRIPT = re.compile(r'<script[^>]* src="http[^>]*>\s*</script>')
LESSON_LINK = re.compile(r'(href="[^":/]+)\.ipynb(?=["#])')
ROOM_TO_WRITE = '<div style="height: 45mm"></div>'


def handout(lesson: Path, exporter: HTMLExporter) -> str:
    """A page that needs no network, links to the other handouts, and has room for answers."""
    notebook = nbformat.read(lesson, 4)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if "Not attempted yet" in output.get("data", {}).get("text/plain", ""):
            output.data = {"text/html": ROOM_TO_WRITE}
    page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": lesson.stem}})
    page = LESSON_LINK.sub(r"\1.html", REMOTE_SCRIPT.sub("", page))
    return page.replace("</head>", f"{STYLE}</head>", 1)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="tictactoe-handouts", description=__doc__)
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="?", default="handouts", help="default: %(default)s"
    )
    folder = Path(parser.parse_args(arguments).folder).expanduser().absolute()
    exporter = HTMLExporter()  # type: ignore[no-untyped-call]
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in find_lessons():
            page = folder / f"{lesson.stem}.html"
            page.write_text(handout(lesson, exporter), encoding="utf-8")
            print(page, flush=True)


if __name__ == "__main__":
    main()
