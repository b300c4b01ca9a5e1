"""Find the course's notebooks, and read a notebook and its cells."""

import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from .._classroom.reading import read_text

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the lessons inside the package. In a checkout they are beside it.
LESSON_FOLDERS = (PACKAGE / "notebooks", PACKAGE.parent / "notebooks")
FIRST_LESSON = "00-play.ipynb"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CHECK = re.compile(r"""^[^#\n]*?\bcheck\(\s*["'](\w+)""", re.MULTILINE)


class DamagedNotebook(ValueError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, or is not a Jupyter notebook. Mend it, or move it.")


def find_lessons() -> list[Path]:
    for folder in LESSON_FOLDERS:
        if (folder / FIRST_LESSON).is_file():
            return sorted(folder.glob("[0-9][0-9]*-*.ipynb"))
    sys.exit("This installation has no lessons in it. Install the course again.")


def notebooks_in(folder: Path | None) -> list[Path]:
    """List the notebooks at the top of a teacher's own folder or, with none given, the course's."""
    if folder is None:
        return find_lessons()
    if not folder.is_dir():
        sys.exit(f"There is no folder {folder}.")
    found = [path for path in folder.iterdir() if path.suffix == ".ipynb" and path.name[0] != "."]
    return sorted(found) or sys.exit(f"There are no notebooks in {folder}.")


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(read_text(path), 4)
    except Exception:  # nbformat raises whatever it trips over
        raise DamagedNotebook(path) from None
    return notebook


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def exercise_in(cell: NotebookNode) -> str | None:
    """Name the exercise that a cell checks, if it checks one."""
    found = CHECK.search(cell.source) if cell.cell_type == "code" else None
    return found[1] if found else None


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Leave each widget's picture in a notebook, and remove its link to the running kernel.

    The link dies with the kernel, and JupyterLab then shows "model not found" for the picture.
    """
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
