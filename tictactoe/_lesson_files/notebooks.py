"""Find the course's notebooks, and read a notebook and its cells."""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from .course import find_lessons
from .text import read_text

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class DamagedNotebook(ValueError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, or is not a Jupyter notebook. Mend it, or move it.")


def notebooks_in(folder: Path | None) -> list[Path]:
    """List the notebooks at the top of a teacher's own folder or, with none given, the course's."""
    if folder is None:
        return find_lessons()
    if not folder.is_dir():
        sys.exit(f"There is no folder {folder}.")
    found = [path for path in folder.iterdir() if path.suffix == ".ipynb" and path.name[0] != "."]
    return sorted(found) or sys.exit(f"There are no notebooks in {folder}.")


def read_notebook(path: Path) -> NotebookNode:
    text = read_text(path)
    try:
        saved = nbformat.reader.reads(text)
        notebook: NotebookNode = nbformat.convert(saved, 4) if saved.nbformat else saved
        is_whole = all(isinstance(cell.source + cell.cell_type, str) for cell in notebook.cells)
    except Exception:  # nbformat raises whatever it trips over
        is_whole = False
    if not is_whole:
        raise DamagedNotebook(path)
    return notebook


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Leave each widget's picture in a notebook, and remove its link to the running kernel.

    The link dies with the kernel, and JupyterLab then shows "model not found" for the picture.
    """
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
