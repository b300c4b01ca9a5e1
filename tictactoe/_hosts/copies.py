"""A learner's copy of the lessons. Nothing here overwrites a file of theirs."""

import hashlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from .._lesson_files.course import find_lessons
from .._lesson_files.notebooks import DamagedNotebook, read_notebook

VERSIONS = Path(".course", "versions")  # in a copy: which version each lesson started from
GIVEN = Path(".course", "given")  # which lessons it has held, so that a removed one stays out
OFFERED = "offered"  # there: its owner was told to rename it, to get the newer version


def is_a_copy(folder: Path) -> bool:
    """A stray lesson or two, as in Downloads, do not make one."""
    held = [lesson for lesson in find_lessons() if (folder / lesson.name).exists()]
    return (folder / VERSIONS).is_dir() or len(held) > 2


def copy_if_missing(original: Path, target: Path) -> bool:
    """Copy a file unless its name is taken, and say whether it was copied."""
    content = original.read_bytes()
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


def sources(notebook: Path, kind: str | None = None) -> list[str]:
    """The text of the cells, of one kind or all. A damaged notebook has none."""
    try:
        return [c.source for c in read_notebook(notebook).cells if kind in (None, c.cell_type)]
    except (DamagedNotebook, OSError):
        return []


def version_of(lesson: Path) -> str:
    return hashlib.sha256(json.dumps(sources(lesson)).encode()).hexdigest()


def is_behind(copy: Path, lesson: Path) -> bool:
    record = copy.parent / VERSIONS / copy.stem
    if record.exists():
        return record.read_text() != version_of(lesson)
    # With no record, go by the prose, which a learner has little reason to edit.
    prose = set(sources(copy, "markdown"))
    return bool(prose) and not prose.issuperset(sources(lesson, "markdown"))


def edited_in_place(folder: Path) -> list[str]:
    """The names of the lessons that differ from git's, if this is a clone."""
    command = ["git", "diff", "--name-only", "--relative", "HEAD", "--", "*.ipynb"]
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.split()
    except OSError:
        return []


def lessons_called(name: str) -> list[Path]:
    """By number, by file name, or "all"."""
    found = [
        lesson
        for lesson in find_lessons()
        if name.lower() in ("all", lesson.name, lesson.stem, lesson.name.partition("-")[0])
    ]
    return found or sys.exit(f"No lesson is called {name}. Give its number, such as 03, or all.")


def was_removed(copy: Path) -> bool:
    given = copy.parent / GIVEN / copy.stem
    if given.exists():
        return not copy.exists() and given.read_text() != OFFERED
    return not copy.exists() and (copy.parent / VERSIONS / copy.stem).exists()


def copy_lessons(folder: Path, restore: Collection[str] = ()) -> None:
    """Give a folder the lessons that it has never had, and say what was copied and what kept."""
    lessons = find_lessons()
    wanted = [lesson for name in restore for lesson in lessons_called(name)]
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError("it is a file")
    for records in (VERSIONS, GIVEN):
        (folder / records).mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()  # even with nothing to copy, a learner must save
    print(f"The lessons are in {folder}")
    edited, behind = edited_in_place(lessons[0].parent), False
    for lesson in lessons:
        copy, record = folder / lesson.name, folder / VERSIONS / lesson.stem
        state = ""
        if was_removed(copy) and lesson not in wanted:
            number = lesson.name.partition("-")[0]
            print(f"  left out {lesson.name}, which you removed: --restore {number} puts it back")
        elif copy_if_missing(lesson, copy):
            record.unlink(missing_ok=True)
            if lesson.name not in edited:
                record.write_text(version_of(lesson))
            print(f"  copied {lesson.name}")
        elif lesson.name not in edited and is_behind(copy, lesson):
            behind, state = True, OFFERED
            print(f"  kept your {lesson.name}, which has a newer version")
        else:
            print(f"  kept your {lesson.name}")
        (folder / GIVEN / lesson.stem).write_text(state)
    if behind:
        print("To get a newer version, rename your copy of that lesson, and start again.")
    if (folder / "tictactoe.py").exists():
        print("Rename your tictactoe.py: it hides the course's package, so no lesson will run.")
    sys.stdout.flush()


def bring_along(old: Path, new: Path) -> None:
    """Copy what else was saved among a clone's lessons, once, so that it can be deleted later."""
    for original in sorted(old.rglob("*")):
        name = original.relative_to(old)
        hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if original.is_file() and not hidden and original not in find_lessons():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            copy_if_missing(original, new / name)


def explain_edits(old: Path, new: Path) -> None:
    """Say where work saved in a clone's own lessons is now. It is never reset from here."""
    edited = [name for name in edited_in_place(old) if (old / name).exists()]
    for name in edited:
        safe = sources(old / name) == sources(new / name)
        state = "holds them too" if safe else "differs: keep what you need from both"
        print(f"{old.name}/{name} has changes of yours. {new.name}/{name} {state}.")
    if edited:
        print(f"`git restore {old.name}` discards them there, so that `git pull` works.")
    sys.stdout.flush()
