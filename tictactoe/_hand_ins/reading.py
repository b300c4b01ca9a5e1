"""Read programs and notebooks as students save them."""

import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from .._lesson_files.notebooks import DamagedNotebook, code_cells, read_notebook
from .._lesson_files.text import read_text

# An editor or a browser may add an ending of its own.
_ENDING = re.compile(r"\.(?:(py|ipynb)(?:\.txt|\.json)?|zip)$", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path as it was handed in, in which a zip counts as a folder
    path: Path  # where it can be read
    refusal: str = ""  # why it cannot
    root: str = ""  # which download, or which week's folder, it came in
    inner: tuple[str, ...] = ()  # its path among its owner's files, if that is known

    @property
    def own(self) -> tuple[str, ...]:
        return self.inner or self.parts[-1:]

    @property
    def name(self) -> str:
        """As its student called it."""
        return self.own[-1]

    @property
    def import_name(self) -> str:
        return re.sub(r"-\d+\.py$", ".py", self.name)  # Canvas numbers a file that is sent again

    @property
    def kind(self) -> str | None:
        return None if self.refusal else kind_of(self.name)

    def __str__(self) -> str:
        return "/".join(self.parts)


class Unreadable(Exception):
    """The message says why."""


def kind_of(name: str) -> str | None:
    """Give "py" or "ipynb", or None for any other file."""
    found = _ENDING.search(name)
    return found[1].lower() if found and found[1] else None


def stem_of(name: str) -> str:
    return _ENDING.sub("", name) or name


def text_of(file: File) -> str:
    return read_text(file.path)


def notebook_in(file: File) -> NotebookNode:
    try:
        return read_notebook(file.path)
    except DamagedNotebook:
        raise Unreadable("It is damaged, or is not a Jupyter notebook.") from None


def read_cells(file: File) -> list[str]:
    """Give a notebook's code, in IPython's syntax."""
    return [cell.source for cell in code_cells(notebook_in(file))]


def defines(code: str, name: str) -> bool:
    """Tell from its text, since the code may be broken."""
    ways = rf"(?:def|class) +{name}\b|{name} *[=:]|from \S+ import .* as {name}\b"
    return bool(re.search(rf"^(?:{ways})", code, re.MULTILINE))
