"""The `tictactoe-lessons` command: copy the lessons to a folder, and open the first one.

Run as a module, as start.py does, it does the same for the folder `work` in a clone.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .._lesson_files.course import find_lessons
from . import copies
from .server import serve

DEFAULT_FOLDER = "tictactoe-lessons"
RESTORE = argparse.ArgumentParser(add_help=False, allow_abbrev=False)  # start.py has this one too
RESTORE.add_argument(
    "--restore",
    metavar="LESSON",
    action="append",
    default=[],
    help="put back a lesson that you deleted or renamed: its number, or all",
)


def join_values(arguments: Sequence[str]) -> list[str]:
    """Turn `--port 9999` into `--port=9999`, so that 9999 is not taken for a folder."""
    from jupyter_server.serverapp import aliases, flags  # these two are slow to import
    from jupyterlab.labapp import LabApp

    takes_a_value = {*aliases, *LabApp.aliases} - {*flags, *LabApp.flags}
    joined: list[str] = []
    for word in arguments:
        last = joined[-1] if joined else ""
        waiting = last.startswith("--") and "=" not in last
        if waiting and (last[2:] in takes_a_value or "." in last) and not word.startswith("-"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def parse(arguments: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    """Split a command line into our own arguments and JupyterLab's."""
    parser = argparse.ArgumentParser(
        prog="tictactoe-lessons",
        description="Copy the lessons to a folder and open the first. No file is overwritten.",
        epilog="Other options, such as --port 9999, go to JupyterLab.",
        allow_abbrev=False,
        parents=[RESTORE],
    )
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        help=f"where your copy goes (default: the copy that you are in, or {DEFAULT_FOLDER})",
    )
    parser.add_argument("--no-launch", action="store_true", help="copy, but do not open")
    ours, options = parser.parse_known_args(join_values(arguments))
    if options and ours.no_launch:
        parser.error(f"unrecognized arguments: {' '.join(options)}")
    if any(not word.startswith("-") for word in options):
        parser.error("give one FOLDER, in quotes if its name has a space")
    return ours, options


def default_folder() -> Path:
    here = Path.cwd()
    folder = next(filter(copies.is_a_copy, [here, *here.parents]), here / DEFAULT_FOLDER)
    if copies.is_a_copy(nested := folder / DEFAULT_FOLDER):
        print(f"There is another copy of the lessons in {nested}. Name that folder to open it.")
    return folder


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        sys.exit(f"Cannot write the lessons to {folder}: {cause}. Choose another folder.")


def main(arguments: Sequence[str] | None = None) -> None:
    ours, options = parse(sys.argv[1:] if arguments is None else arguments)
    folder = Path(ours.folder).expanduser().absolute() if ours.folder else default_folder()
    with writing_to(folder):
        copies.copy_lessons(folder, ours.restore)
    if not ours.no_launch:
        serve(folder, options)


def open_clone(arguments: Sequence[str]) -> None:
    """Git ignores `work`, so what a learner saves there meets neither a pull nor the tests."""
    ours, arguments = RESTORE.parse_known_args(arguments)
    originals = find_lessons()[0].parent
    work = originals.with_name("work")
    with writing_to(work):
        if not (work / copies.VERSIONS).exists():
            copies.bring_along(originals, work)
        copies.copy_lessons(work, ours.restore)
    copies.explain_edits(originals, work)
    options = [  # a lesson given by name opens as the learner's copy
        str(work / Path(word).name) if Path(word).absolute().parent == originals else word
        for word in join_values(arguments)
    ]
    serve(work, options)


if __name__ == "__main__":
    open_clone(sys.argv[1:])
