"""Read programs and notebooks as students save them."""

import errno
import json
import re
from dataclasses import dataclass
from pathlib import Path

# A Python file may name its own encoding in a comment, on its first or second line.
_CODING_LINE = re.compile(rb"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
# An editor or a browser may add an ending of its own.
_ENDING = re.compile(r"\.(?:(py|ipynb)(?:\.txt|\.json)?|zip)$", re.IGNORECASE)
SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.EMFILE, errno.ENFILE, errno.ENOMEM)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path as it was handed in, in which a zip counts as a folder
    path: Path  # where it can be read
    refusal: str = ""  # why it cannot
    helpers: str = ""  # the folder that it may import from, as an entry

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def import_name(self) -> str:
        return re.sub(r"-\d+\.py$", ".py", self.name)  # Canvas numbers a file that is sent again

    @property
    def kind(self) -> str | None:
        return None if self.refusal else kind_of(self.name)


class Unreadable(Exception):
    """The message says why."""


def raise_if_the_computers(error: Exception) -> None:
    """A full disk must not be put down to a student's file."""
    if isinstance(error, OSError) and error.errno in SHORTAGES:
        raise error


def kind_of(name: str) -> str | None:
    """Either "py" or "ipynb", or None for any other file."""
    found = _ENDING.search(name)
    return found[1].lower() if found and found[1] else None


def stem_of(name: str) -> str:
    return _ENDING.sub("", name) or name


def read_text(path: Path) -> str:
    from bs4 import UnicodeDammit  # late, so that the widgets start without it

    try:
        data = path.read_bytes()
    except OSError as error:
        raise_if_the_computers(error)
        raise Unreadable(f"The file could not be read: {error.strerror}.") from None
    declared = [name.decode() for name in _CODING_LINE.findall(data)]
    return UnicodeDammit(data, declared, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def read_cells(path: Path, kind: str | None = "code") -> list[str]:
    """The code of a notebook, in IPython's syntax, or its cells of another kind, or of all."""
    try:
        notebook = json.loads(read_text(path))
        sheets = notebook.get("worksheets", [notebook])  # format 3 has those, and "input"
        cells = [c for sheet in sheets for c in sheet["cells"] if kind in (None, c["cell_type"])]
        return ["".join(cell["input" if "input" in cell else "source"]) for cell in cells]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Unreadable("It is damaged, or is not a Jupyter notebook.") from None


def defines(code: str, name: str) -> bool:
    """Judged by its text, since the code may be broken."""
    return bool(re.search(rf"^(?:(?:def|class) +{name}\b|{name} *[=:])", code, re.MULTILINE))
