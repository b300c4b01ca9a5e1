"""The lessons that a site publishes, and the front page that lists them."""

import re
import shutil
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from ..copies import read_lessons
from ..server import drop_widget_views

KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
PICTURE = re.compile(r"""(?:\]\(|src=["'])([^:"')]+\.(?:png|jpe?g|gif|svg|webp))""", re.IGNORECASE)
HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)


def publish(own_lessons: Path | None, folder: Path) -> dict[str, str]:
    """Copy the lessons and their pictures, and give each one's title by its file's name.

    Nothing else is copied: a teacher's folder also holds hand-ins, marks and model answers.
    """
    lessons, titles = read_lessons(own_lessons), {}
    folder.mkdir(parents=True)
    if own_lessons:
        print("Publishing these as they are saved, with any answers that are in them:")
        print("".join(f"  {lesson.name}\n" for lesson in lessons), end="")
    for lesson, notebook in lessons.items():
        drop_widget_views(notebook)
        notebook.metadata.kernelspec = KERNELSPEC
        prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        for cell in prose:
            copy_pictures(cell, lesson.parent.resolve(), folder)
        heading = HEADING.search(prose[0].source) if prose else None
        titles[lesson.name] = heading[1] if heading else lesson.stem
        nbformat.write(notebook, folder / lesson.name)
    return titles


def copy_pictures(cell: NotebookNode, home: Path, folder: Path) -> None:
    for address in PICTURE.findall(cell.source):
        picture = (home / unquote(address)).resolve()
        if picture.is_file() and picture.is_relative_to(home):
            copy = folder / picture.relative_to(home)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(picture, copy)


def front_page(titles: dict[str, str]) -> str:
    links = [f"lab/index.html?path={quote(name)}" for name in titles]
    items = [
        f'<li><a href="{link}">{escape(title)}</a></li>'
        for link, title in zip(links, titles.values(), strict=True)
    ]
    page = Template(Path(__file__).with_name("front.html").read_text(encoding="utf-8"))
    return page.substitute(first=links[0], lessons="\n".join(items))
