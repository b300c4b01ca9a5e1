"""What the teacher's commands share: how they start, and how they read a class."""

import argparse
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .._hand_ins.class_list import read_class_list
from .._hand_ins.owners import HandIn, claims_on, hand_ins_of
from .._hand_ins.reading import Unreadable
from .._hand_ins.unpacking import files_at
from .._pyodide import SetupError

JOBS = min(os.cpu_count() or 1, 8)


def say(*words: object) -> None:
    with suppress(OSError):  # nobody is reading
        print(*words, flush=True)


@contextmanager
def refusals_told(parser: argparse.ArgumentParser) -> Iterator[None]:
    """End the command with a sentence, and no traceback, if its input is bad."""
    with suppress(AttributeError):  # a name that the console cannot show must not stop the run
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        yield
    except (OSError, ValueError, SetupError) as error:
        parser.exit(2, f"{error}\n")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as why:
        raise ValueError(f"{path}: {why}") from None


def read_hand_ins(
    folder: Path | None, class_list: Path | None, scratch: Path, ours: Collection[Path] = ()
) -> list[HandIn]:
    """`ours` are the teacher's own files, which may lie among the hand-ins."""
    own = {each.resolve() for each in ours}
    files = [
        file
        for file in (files_at(folder, scratch) if folder else ())
        if (path := file.path.resolve()) not in own
        and not (path.parent in own and path.match("*feedback.html"))
    ]
    if folder and not files:
        raise ValueError(f"There are no hand-ins in {folder}.")
    claims = claims_on(files)
    if class_list is None:
        return hand_ins_of(claims)
    with reading(class_list):
        return hand_ins_of(claims, read_class_list(class_list, {each.name for each in claims}))
