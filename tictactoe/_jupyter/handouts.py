"""The `tictactoe-handouts` command: each lesson as a web page that prints whole."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from nbconvert import HTMLExporter
from nbformat import NotebookNode

from tictactoe._jupyter.answer_key import CHECK, fill_in
from tictactoe._jupyter.copies import find_lessons, read_lessons, sources
from tictactoe._jupyter.launcher import writing_to
from tictactoe._jupyter.server import drop_widget_views
from tictactoe.exercises.report import shows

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
NOTEBOOK_HREF = re.compile(r'(href="[^":/]+)\.ipynb(?=["#])')
ROOM_TO_WRITE = '<div style="height: 45mm"></div>'


def handout(notebook: NotebookNode, lesson: Path, exporter: HTMLExporter) -> str:
    """A page that needs no network, links to the other handouts, and has room for answers."""
    drop_widget_views(notebook)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if shows(output, "not attempted"):
            output.data = {"text/html": ROOM_TO_WRITE}
    about = {"name": lesson.stem, "path": str(lesson.parent)}
    page, _ = exporter.from_notebook_node(notebook, {"metadata": about})
    page = NOTEBOOK_HREF.sub(r"\1.html", REMOTE_SCRIPT.sub("", page))
    return page.replace("</head>", f"{STYLE}</head>", 1)


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tictactoe-handouts", description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", nargs="?", help="default: handouts")
    parser.add_argument(
        "--from", dest="lessons", metavar="LESSONS", help="your own folder of lessons, as saved"
    )
    parser.add_argument(
        "--answers", action="store_true", help="make the answer key, by default in answer-key"
    )
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    default = "answer-key" if options.answers else "handouts"
    folder = Path(options.folder or default).expanduser().absolute()
    notebooks = read_lessons(Path(options.lessons).expanduser() if options.lessons else None)
    exporter = HTMLExporter(embed_images=True)  # type: ignore[no-untyped-call]
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for lesson, notebook in notebooks.items():
            page = folder / f"{lesson.stem}.html"
            remarks = fill_in(notebook, lesson.parent) if options.answers else _traces(notebook)
            page.write_text(handout(notebook, lesson, exporter), encoding="utf-8")
            print(page, *remarks, sep="\n  Note: ", flush=True)


def _traces(notebook: NotebookNode) -> list[str]:
    """What a teacher would want to know of a copy before handing it out."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    if any(shows(output, "passed") for output in outputs):
        return ["it shows an exercise that you solved"]
    remarks = [] if outputs else ["it was saved without outputs, so it has no pictures"]
    issued = {cell for lesson in find_lessons() for cell in sources(lesson, "code")}
    edited = [c.source for c in notebook.cells if c.cell_type == "code" and c.source not in issued]
    if names := CHECK.findall("\n".join(edited)):
        remarks.append(f"see that it shows no answer to what you edited: {', '.join(names)}")
    return remarks


if __name__ == "__main__":
    main()
