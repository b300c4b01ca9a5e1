"""Rerun students' notebooks, and write their marks to a spreadsheet.

Hand-ins run with your rights on this computer. This is no sandbox.
"""

import argparse
import asyncio
import io
import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, gettempdir

from .._classroom.hand_ins import HandIn, collect, copy_into
from .._classroom.marks import FIXED_COLUMNS, Marks, exercises_in, summary, write_csv
from .._classroom.reading import Unreadable, read_cells
from .._guard.problems import describe_error
from ..exercises import check
from ..exercises.catalogue import added, exercises, look_up
from ..exercises.recording import load_exercises
from .rerun import Rerun

FILES_A_JOB = 40  # open at once, with room to spare


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    with suppress(AttributeError):  # a name that the console cannot show must not stop the run
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    everybody: list[Marks] = []
    is_whole = False
    with suppress(KeyboardInterrupt), TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            hand_ins = _prepare(options, Path(scratch))
        except (OSError, ValueError) as error:
            parser.exit(2, f"{error}\n")
        print("Hand-ins run with your rights on this computer. This is no sandbox.", flush=True)
        everybody = [
            _unfinished(hand_in, "The run was stopped before its turn.") for hand_in in hand_ins
        ]
        # pyzmq cannot use the loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_mark_all(hand_ins, everybody, options, _jobs_that_fit(options.jobs)))
            runner.run(_mark_all(hand_ins, everybody, options, 1))  # a second try, one at a time
        is_whole = True
    if not is_whole and all(marks.unfinished for marks in everybody):
        print("Stopped. No marks were written.")
        return 130
    names = options.only or list(dict.fromkeys([*exercises_in(everybody), *added()]))
    write_csv(table := io.StringIO(), everybody, names, ";" if options.semicolons else ",")
    path, story = _save(table.getvalue(), options, is_whole)
    print(f"\n{summary(everybody, names)}\n\n{story}")
    if not is_whole:
        return 130
    return int(path != options.out or any(marks.unfinished for marks in everybody))


def _save(table: str, options: argparse.Namespace, is_whole: bool) -> tuple[Path | None, str]:
    """In the first place that takes it. Part of a class never goes under the name of the whole."""
    out, story = options.out, "" if is_whole else "Stopped, so these marks are partial.\n"
    spare = f"{out.stem}-{'spare' if is_whole else 'partial'}-{os.getpid()}.csv"
    spares = [out.with_name(spare), Path(gettempdir(), spare)]
    for path in [out, *spares] if is_whole else spares:
        try:
            _write_whole(path.resolve(), table, options.overwrite)
            return path, f"{story}The marks are in {path}."
        except OSError as error:
            story += f"{path} could not be written: {error.strerror}.\n"
    return None, f"{story}Copy the marks from here:\n\n{table}"


def _write_whole(path: Path, table: str, overwrite: bool) -> None:
    with TemporaryDirectory(dir=path.parent, prefix=".", ignore_cleanup_errors=True) as folder:
        with (draft := Path(folder, path.name)).open("wb") as file:
            file.write(table.encode("utf-8-sig", errors="replace"))  # -sig is for Excel
            file.flush()
            os.fsync(file.fileno())
        path.touch(exist_ok=overwrite)  # another run may have taken the name meanwhile
        shutil.copymode(path, draft)
        draft.replace(path)


def _jobs_that_fit(jobs: int) -> int:
    """Raise the limit on open files, which is 256 on a Mac, and keep within it."""
    if sys.platform == "win32":
        return jobs
    import resource

    limit, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    while jobs > 1 and 0 <= limit < jobs * FILES_A_JOB:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (jobs * FILES_A_JOB, most))
            break
        except (ValueError, OSError):
            jobs -= 1
    return jobs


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
    try:
        TemporaryFile(dir=out.parent).close()
    except OSError:
        raise ValueError(f"{out} cannot be written: its folder is missing or read-only.") from None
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


def _unfinished(hand_in: HandIn, why: str) -> Marks:
    return Marks(hand_in.student, hand_in.id, unfinished=True, notes=[why])


async def _mark_all(
    hand_ins: list[HandIn], everybody: list[Marks], options: argparse.Namespace, jobs: int
) -> None:
    """Fill in the unfinished rows, each as soon as it is known."""
    waiting = iter([n for n, marks in enumerate(everybody) if marks.unfinished])

    async def work() -> None:
        for n in waiting:
            try:
                everybody[n] = await _mark(hand_ins[n], options)
            except Exception as error:  # one hand-in must not cost the whole class its marks
                cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                why = f"This computer failed to run it. {describe_error(cause)}"
                everybody[n] = _unfinished(hand_ins[n], why)
            else:
                done = sum(not marks.unfinished for marks in everybody)
                with suppress(OSError):  # nobody is reading
                    print(f"{done} of {len(hand_ins)}: {hand_ins[n].student}", flush=True)

    async with asyncio.TaskGroup() as workers:
        for _ in range(jobs):
            workers.create_task(work())


async def _mark(hand_in: HandIn, options: argparse.Namespace) -> Marks:
    marks = Marks(hand_in.student, hand_in.id)
    marks.notes += [f"{file.name}: {file.refusal}" for file in hand_in.files if file.refusal]
    if others := [f.name for f in hand_in.files if f.kind != "ipynb" and not f.refusal]:
        more = f" and {len(others) - 5} more" if others[5:] else ""
        marks.notes.append(f"Not a notebook, so not marked: {', '.join(others[:5])}{more}.")
    notebooks = [file for file in hand_in.files if file.kind == "ipynb"]
    for notebook in notebooks:
        try:
            cells = read_cells(notebook.path)
        except Unreadable as why:
            marks.notes.append(f"{notebook.name}: {why}")
            continue
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            beside = [file for file in hand_in.files if file.parts[:-1] == notebook.parts[:-1]]
            copy_into(Path(folder), [file for file in beside if file.kind != "ipynb"])
            rerun = Rerun(cells, Path(folder), options.exercises, options.seconds)
            await rerun.run()
        verdicts = rerun.verdicts
        notes = rerun.notes if verdicts else [*rerun.notes, "It has no checked exercise."]
        marks.notes += [f"{notebook.name}:", *notes] if notes and notebooks[1:] else notes
        marks.add(notebook.name, verdicts)
    return marks


if __name__ == "__main__":
    sys.exit(main())
