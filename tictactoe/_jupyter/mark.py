"""Rerun students' notebooks, and write their marks to a spreadsheet.

Hand-ins run with your rights on this computer. This is no sandbox.
"""

import argparse
import asyncio
import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .._classroom.hand_ins import File, HandIn, collect
from .._classroom.marks import FIXED_COLUMNS, Marks, exercises_in, summary, write_csv
from .._classroom.reading import Unreadable, read_cells
from .._guard.problems import describe_error
from ..exercises import check
from ..exercises.catalogue import added, exercises, look_up
from ..exercises.recording import load_exercises
from .rerun import Rerun


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    with suppress(AttributeError):  # a name that the console cannot show must not stop the run
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                hand_ins = _prepare(options, Path(scratch))
            except (OSError, ValueError) as error:
                parser.exit(2, f"{error}\n")
            print("Hand-ins run with your rights on this computer. This is no sandbox.", flush=True)
            everybody = asyncio.run(_mark_all(hand_ins, options))
    except KeyboardInterrupt:
        print("Stopped. No marks were written.")
        return 130
    names = options.only or list(dict.fromkeys([*exercises_in(everybody), *added()]))
    mode = "w" if options.overwrite else "x"
    with options.out.open(mode, encoding="utf-8-sig", newline="") as file:  # -sig is for Excel
        write_csv(file, everybody, names, ";" if options.semicolons else ",")
    print(f"\n{summary(everybody, names)}\n\nThe marks are in {options.out}.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tictactoe-mark", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="the hand-ins: a folder, a zip or one notebook")
    add("--out", type=Path, default=Path("marks.csv"), help="default: marks.csv")
    add("--overwrite", action="store_true", help="replace that file if it exists")
    add("--semicolons", action="store_true", help="for an Excel that writes 1,5 for 1.5")
    add("--exercises", type=Path, action="append", default=[], metavar="FILE", help="your own")
    add("--only", nargs="+", metavar="NAME", help="the exercises that count; default: all")
    add("--seconds", type=float, default=20, help="of processor time for a cell; default: 20")
    add("--jobs", type=int, default=min(os.cpu_count() or 1, 8), help="notebooks run at once")
    return parser


def _prepare(options: argparse.Namespace, scratch: Path) -> list[HandIn]:
    """Find what can go wrong before the long wait, and not after it."""
    out = options.out
    if options.jobs < 1 or options.seconds <= 0:
        raise ValueError("--jobs and --seconds have to be more than 0.")
    if out.suffix.lower() != ".csv":
        raise ValueError(f"The marks are a CSV file, so {out} has to end in .csv.")
    if out.exists() and not options.overwrite:
        raise ValueError(f"{out} exists already. Choose another --out, or add --overwrite.")
    if out.exists():
        out.open("a").close()  # Excel locks a file that it has open
    elif not os.access(out.parent, os.W_OK):
        raise ValueError(f"{out} cannot be written: its folder is missing or read-only.")
    options.exercises = [file.resolve() for file in options.exercises]
    for file in options.exercises:
        _load_and_try(file)
    for name in options.only or ():
        look_up(name, exercises())
    ours = {out.resolve(), *options.exercises}
    found = collect(options.folder, scratch)
    hand_ins = [each for each in found if any(f.path.resolve() not in ours for f in each.files)]
    if not hand_ins:
        raise ValueError(f"There are no hand-ins in {options.folder}.")
    return hand_ins


def _load_and_try(file: Path) -> None:
    earlier = added()
    try:
        load_exercises(file)
    except Exception as error:
        raise ValueError(f"{file.name} did not load. {describe_error(error)}") from None
    names = [name for name in added() if name not in earlier]
    if not names:
        raise ValueError(f"{file.name} has no function with @exercise above it.")
    for name in names:
        if name in FIXED_COLUMNS:
            raise ValueError(f"An exercise cannot be called {name!r}: that column is taken.")
        if not (report := check(name, exercises()[name].originals[0])):
            raise ValueError(f"The model in {file.name} does not pass its own check.\n{report!r}")


async def _mark_all(hand_ins: list[HandIn], options: argparse.Namespace) -> list[Marks]:
    everybody = [Marks(hand_in.student) for hand_in in hand_ins]
    waiting, done = zip(hand_ins, everybody, strict=True), 0

    async def work() -> None:
        nonlocal done
        for hand_in, marks in waiting:
            await _mark(hand_in, marks, options)
            done += 1
            print(f"{done} of {len(hand_ins)}: {marks.student}", flush=True)

    async with asyncio.TaskGroup() as workers:
        for _ in range(options.jobs):
            workers.create_task(work())
    return everybody


async def _mark(hand_in: HandIn, marks: Marks, options: argparse.Namespace) -> None:
    marks.notes += [f"{file.name}: {file.refusal}" for file in hand_in.files if file.refusal]
    if others := [f.name for f in hand_in.files if f.kind != "ipynb" and not f.refusal]:
        more = f" and {len(others) - 5} more" if others[5:] else ""
        marks.notes.append(f"Not a notebook, so not marked: {', '.join(others[:5])}{more}.")
    notebooks = [file for file in hand_in.files if file.kind == "ipynb"]
    for notebook in notebooks:
        try:
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                _copy_neighbours(notebook, hand_in, Path(folder))
                rerun = Rerun(
                    read_cells(notebook.path), Path(folder), options.exercises, options.seconds
                )
                await rerun.run()
                verdicts, notes = rerun.verdicts, rerun.notes
        except Unreadable as why:
            marks.notes.append(f"{notebook.name}: {why}")
        except Exception as error:  # one hand-in must not cost the whole class its marks
            marks.notes.append(f"{notebook.name} could not be run. {describe_error(error)}")
        else:
            if not verdicts:
                notes.append("It has no checked exercise.")
            marks.notes += [f"{notebook.name}:", *notes] if notes and notebooks[1:] else notes
            marks.add(notebook.name, verdicts)


def _copy_neighbours(notebook: File, hand_in: HandIn, folder: Path) -> None:
    """The student's files that were beside the notebook, which it may import or open."""
    for file in hand_in.files:
        if file.parts[:-1] == notebook.parts[:-1] and file.kind != "ipynb":
            with suppress(OSError):
                shutil.copyfile(file.path, folder / file.name)


if __name__ == "__main__":
    sys.exit(main())
