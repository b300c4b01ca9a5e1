"""The `tictactoe-lessons` command: copy the lessons to a folder, and open the first one."""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tictactoe._jupyter.server import FIRST_LESSON, serve

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the lessons inside the package. In a checkout they are beside it.
LESSON_FOLDERS = (PACKAGE / "notebooks", PACKAGE.parent / "notebooks")


def find_lessons() -> list[Path]:
    for folder in LESSON_FOLDERS:
        if (folder / FIRST_LESSON).is_file():
            return sorted(folder.glob("[0-9][0-9]*-*.ipynb"))
    sys.exit("This installation has no lessons in it. Install the course again.")


def copy_if_missing(lesson: Path, target: Path) -> bool:
    """Copy a lesson unless its name is taken, and say whether it was copied."""
    content = lesson.read_bytes()
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # or half a lesson would be kept next time, as the learner's own
        raise
    return True


def copy_lessons(folder: Path) -> None:
    """Give a folder the lessons that it lacks, and say what was copied and what was kept."""
    lessons = find_lessons()
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError("it is a file")
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()  # even with nothing to copy, a learner must save
    print(f"The lessons are in {folder}")
    for lesson in lessons:
        copied = copy_if_missing(lesson, folder / lesson.name)
        print(f"  copied {lesson.name}" if copied else f"  kept your {lesson.name}", flush=True)


def parse(arguments: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    """Split a command line into our own arguments and JupyterLab's."""
    parser = argparse.ArgumentParser(
        prog="tictactoe-lessons",
        description="Copy the lessons to a folder and open the first. No file is overwritten.",
        epilog="Other options go to JupyterLab. Write their values with =, as in --port=9999.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default="tictactoe-lessons",
        help="where your copy goes (default: %(default)s)",
    )
    parser.add_argument("--no-launch", action="store_true", help="copy, but do not open")
    ours, options = parser.parse_known_args(arguments)
    if options and ours.no_launch:
        parser.error(f"unrecognized arguments: {' '.join(options)}")
    # Without this, "--port 9999" would make a folder named 9999.
    before = arguments[: arguments.index(ours.folder)] if ours.folder in arguments else []
    if any(word in options for word in before) or any(word[:1] != "-" for word in options):
        parser.error("give one FOLDER, first, and write JupyterLab's options like --port=9999")
    return ours, options


def main(arguments: Sequence[str] | None = None) -> None:
    ours, options = parse(sys.argv[1:] if arguments is None else arguments)
    folder = Path(ours.folder).expanduser().absolute()
    try:
        copy_lessons(folder)
    except OSError as error:
        cause = error.strerror or error
        sys.exit(f"Cannot write the lessons to {folder}: {cause}. Choose another folder.")
    if not ours.no_launch:
        serve(folder, options)
