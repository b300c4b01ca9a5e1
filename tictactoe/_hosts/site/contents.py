"""Write the lessons into the site, and describe them for its pages."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from ..._lesson_files.course import find_lessons, number_of
from ..._lesson_files.stamps import exercise_in, stamp_of, unstamped_checksums
from ...exercises.catalogue import exercises
from ...exercises.drills import DRILLS

KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
PICTURE = re.compile(r"""(?:\]\(|src=["'])([^:"')]+\.(?:png|jpe?g|gif|svg|webp))""", re.IGNORECASE)
DRILL = re.compile(r"""^drill\(["'](\w+)""", re.MULTILINE)
HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)


def write_lessons(lessons: dict[Path, NotebookNode], folder: Path) -> list[dict[str, Any]]:
    """Copy the lessons and the pictures in their prose, and give their part of the manifest."""
    numbers, described = {each.name: number_of(each) for each in find_lessons()}, []
    folder.mkdir(parents=True)
    for path, notebook in lessons.items():
        notebook.metadata.kernelspec = KERNELSPEC
        prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        for cell in prose:
            _copy_pictures(cell, path.parent.resolve(), folder)
        nbformat.write(notebook, folder / path.name)
        heading = HEADING.search(prose[0].source) if prose else None
        described.append(
            {
                "path": path.name,
                "number": numbers.get(path.name, path.stem),
                "title": heading[1] if heading else path.stem,
                "stamp": stamp_of(notebook),
                "unstamped": unstamped_checksums(path.stem),
                "exercises": list(
                    {each["name"]: each for each in _exercises_in(notebook)}.values()
                ),
            }
        )
    return described


def _exercises_in(notebook: NotebookNode) -> Iterator[dict[str, Any]]:
    heading, known = "", exercises()
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            heading = [heading, *HEADING.findall(cell.source)][-1]
        elif name := exercise_in(cell):
            title = heading.partition("xercise: ")[2].replace("`", "") or name
            yield {"name": name, "title": title, "optional": name in known and known[name].optional}
        else:
            for each in filter(None, map(DRILLS.get, DRILL.findall(cell.source))):
                yield {"name": each.name, "title": each.title, "optional": True, "isADrill": True}


def _copy_pictures(cell: NotebookNode, home: Path, folder: Path) -> None:
    for address in PICTURE.findall(cell.source):
        picture = (home / unquote(address)).resolve()
        if picture.is_file() and picture.is_relative_to(home):
            copy = folder / picture.relative_to(home)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(picture, copy)
