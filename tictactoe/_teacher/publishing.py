"""Choose what a site or a set of handouts may show of a teacher's folder.

The folder may also hold hand-ins, model answers and solved lessons.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from .._lesson_files.course import find_lessons
from .._lesson_files.notebooks import (
    DamagedNotebook,
    drop_widget_views,
    notebooks_in,
    read_notebook,
)
from .._lesson_files.stamps import stamp, stamp_of
from .._lesson_files.text import read_text
from .._words import plural
from ..exercises.samples import FIRST_LINE
from .leaks import put_back_issued_code, put_back_issued_progress, sign_of_an_answer

OWN_LESSONS = "lessons.txt"  # in a teacher's folder, with a file's name on each line
_LINK = re.compile(r"\[([^\]]*)\]\(([^:)#]+\.ipynb)[^)]*\)")


class _LeftOut(Exception):
    """The message says why."""


def lessons_to_publish(folder: Path | None, with_answers: bool = False) -> dict[Path, NotebookNode]:
    """Read the lessons in a folder, ready to hand out, and print what was left out."""
    paths = notebooks_in(folder)
    course = {lesson.name: lesson for lesson in find_lessons()}
    own = _own_lessons(paths)
    lessons = {}
    for path in paths:
        try:
            if path.name not in course and path not in own:
                raise _LeftOut(
                    f"it is no lesson of the course's, and {OWN_LESSONS} does not name it"
                )
            lessons[path] = _prepared(path, course, with_answers)
        except _LeftOut as why:
            print(f"Left out {path.name}: {why}.")
        except DamagedNotebook as error:
            sys.exit(str(error))
    if not lessons:
        sys.exit(f"There is no lesson to publish in {paths[0].parent}.")
    _unlink_the_missing(lessons.values(), {path.name for path in lessons})
    for path, notebook in lessons.items():
        stamp(notebook, path.stem, counts_as_newer=False)
    return lessons


def samples_to_publish(folder: Path | None) -> dict[str, bytes]:
    """Read the students' samples of a teacher's exercises. They hold no model."""
    texts = {path.name: read_text(path) for path in folder.glob("*_sample.py")} if folder else {}
    return {name: text.encode() for name, text in texts.items() if text.startswith(FIRST_LINE)}


def _own_lessons(notebooks: list[Path]) -> set[Path]:
    listing = notebooks[0].with_name(OWN_LESSONS)
    lines = read_text(listing).splitlines() if listing.is_file() else []
    by_name = {name.casefold(): path for path in notebooks for name in (path.name, path.stem)}
    own = set()
    for name in filter(None, (line.strip().strip('"') for line in lines)):
        if name.casefold() not in by_name:
            sys.exit(f"{listing} names {name}, but there is no such notebook beside it.")
        own.add(by_name[name.casefold()])
    return own


def _prepared(path: Path, course: dict[str, Path], with_answers: bool) -> NotebookNode:
    notebook = read_notebook(path)
    if "student" in stamp_of(notebook):
        raise _LeftOut("it is a student's hand-in")
    drop_widget_views(notebook)
    if with_answers:
        return notebook
    original = course.get(path.name) or course.get(f"{stamp_of(notebook).get('lesson')}.ipynb")
    issued = read_notebook(original) if original else None
    if issued and sign_of_an_answer(issued, None):  # it was solved where it is installed
        issued = None
    if sign := sign_of_an_answer(notebook, issued):
        if issued is None:
            raise _LeftOut(sign)
        dropped = put_back_issued_code(notebook, issued)
        added = f" and {plural(dropped, 'added code cell')}" if dropped else ""
        print(f"Left out the answers{added} in {path.name}: {sign}. Its prose is yours.")
    elif issued:
        put_back_issued_progress(notebook, issued)
    return notebook


def _unlink_the_missing(notebooks: Iterable[NotebookNode], names: set[str]) -> None:
    """Turn each link to a lesson that is left out into plain text."""
    for cell in (cell for notebook in notebooks for cell in notebook.cells):
        for link in _LINK.finditer(cell.source if cell.cell_type == "markdown" else ""):
            if Path(unquote(link[2])).name not in names:
                cell.source = cell.source.replace(link[0], link[1])
