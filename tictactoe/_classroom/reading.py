"""Read programs and notebooks as students save them."""

import json
import re
from pathlib import Path

# A Python file may name its own encoding in a comment, on its first or second line.
_CODING_LINE = re.compile(rb"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
# An editor or a browser may add an ending of its own.
_ENDING = re.compile(r"\.(?:(py|ipynb)(?:\.txt|\.json)?|zip)$", re.IGNORECASE)
_INSTALL = re.compile(r"^([ \t]*)[%!].*\b(pip3?|conda|mamba) +(un)?install\b.*", re.MULTILINE)


class Unreadable(Exception):
    """The message says why."""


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
        raise Unreadable(f"The file could not be read: {error.strerror}.") from None
    declared = [name.decode() for name in _CODING_LINE.findall(data)]
    return UnicodeDammit(data, declared, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def read_cells(path: Path) -> list[str]:
    """The code of a notebook, without the lines that would install things on this computer."""
    try:
        cells = json.loads(read_text(path))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise Unreadable("It is damaged, or is not a Jupyter notebook.") from None
    return [_INSTALL.sub(r"\1pass", source) for source in sources]
