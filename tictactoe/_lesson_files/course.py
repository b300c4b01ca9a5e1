"""Find the course's lessons. The files are the one list of them."""

import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the lessons inside the package. In a checkout they are beside it.
LESSON_FOLDERS = (PACKAGE / "notebooks", PACKAGE.parent / "notebooks")
FIRST_LESSON = "00-play.ipynb"


def find_lessons() -> list[Path]:
    for folder in LESSON_FOLDERS:
        if lessons := sorted(folder.glob("[0-9][0-9]*-*.ipynb")):
            return lessons
    sys.exit("This installation has no lessons in it. Install the course again.")


def number_of(lesson: Path) -> str:
    """Give a lesson's number, such as "05" or "05b"."""
    return lesson.name.partition("-")[0]


@cache
def issued_cells(number: str) -> list[str]:
    """Give the code cells of a lesson that are as they were handed out.

    On Binder, a learner works in the course's own files, so the others may hold answers.
    """
    from .stamps import checksum, issued_checksums

    for lesson in (each for each in find_lessons() if number_of(each) == number):
        notebook: Any = json.loads(lesson.read_bytes())
        sources = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
        return [source for source in sources if checksum(source) in issued_checksums(notebook)]
    return []
