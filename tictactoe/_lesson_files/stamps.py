"""The stamp in a lesson's metadata, which says which lesson and version the file is.

It is a stored format: docs/maintaining.md describes it, and the page reads it too.
"""

import json
import re
import zlib
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]

KEY, MASTERED = "tictactoe", "tictactoe_mastered"
CHECK = re.compile(r"""^[^#\n]*?\bcheck\(\s*["'](\w+)""", re.MULTILINE)


def checksum(source: str) -> str:
    return f"{zlib.crc32(source.encode(errors='replace')):08x}"


def exercise_in(cell: dict[str, Any]) -> str | None:
    """Name the exercise that a cell checks, if it checks one."""
    found = CHECK.search(cell["source"]) if cell["cell_type"] == "code" else None
    return found[1] if found else None


def stamp_of(notebook: Notebook) -> dict[str, object]:
    found = notebook["metadata"].get(KEY)
    return found if isinstance(found, dict) else {}


def issued_checksums(notebook: Notebook) -> list[str]:
    """List the checksums of the cells that this file had when it was handed out."""
    return str(stamp_of(notebook).get("cells", "")).split()


def unstamped_checksums(lesson: str) -> str:
    """Give the checksums of a lesson's cells in the releases whose files had no stamp."""
    table = json.loads(Path(__file__).with_name("unstamped.json").read_text())
    return str(table.get(lesson, ""))


def stamp(notebook: Notebook, lesson: str, *, counts_as_newer: bool) -> None:
    """Stamp a notebook as it stands, and lock its exercises against deletion."""
    cells = [checksum(cell["source"]) for cell in notebook["cells"]]
    version = stamp_of(notebook).get("version")
    version = version if isinstance(version, int) else 0
    if counts_as_newer and cells != issued_checksums(notebook):
        version += 1
    notebook["metadata"].pop(MASTERED, None)  # the drills of whoever edited it
    notebook["metadata"][KEY] = {"lesson": lesson, "version": version, "cells": " ".join(cells)}
    for cell in filter(exercise_in, notebook["cells"]):
        cell["metadata"]["deletable"] = False
