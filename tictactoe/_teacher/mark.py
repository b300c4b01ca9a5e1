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
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, gettempdir

from .._guard.problems import describe_error
from .._hand_ins.collecting import HandIn, collect, copy_into, rivals_apart
from .._hand_ins.reading import Unreadable, defines, read_cells, read_text
from .._words import plural
from ..exercises import check
from ..exercises.catalogue import added, exercises, look_up
from . import feedback
from .grading_sheets import Gradebook
from .marks import CLIMB_COLUMNS, FIXED_COLUMNS, Marks, exercises_in, summary, write_csv
from .recording import load_exercises
from .rerun import Rerun, Settings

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
            book = Gradebook(options.into, options.column, hand_ins) if options.into else None
        except Unreadable as why:
            parser.exit(2, f"{options.into}: {why}\n")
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
    delimiter = ";" if options.semicolons else ","
    write_csv(table := io.StringIO(), everybody, names, delimiter, *options.more_columns)
    _say(f"\n{summary(everybody, names)}\n")
    written = [_save(table.getvalue(), options, is_whole) == options.out]
    if options.feedback:
        for name, marks in zip(feedback.file_names(hand_ins), everybody, strict=True):
            if not marks.unfinished:
                written.append(
                    _write(options.feedback / name, feedback.page(marks, names), options)
                )
        _say(f"{options.feedback} has {plural(sum(written[1:]), 'page')} of feedback.")
    if not is_whole:
        return 130
    if book:
        grades, story = book.filled([marks.share(names) for marks in everybody])
        full = f"passing {', '.join(names)}" if options.climb is None else "clearing every rung"
        _say(f"\nA full grade is for {full}.")
        written.append(_write(options.upload, grades, options))
        _say(f"Upload {options.upload}. {story}" if written[-1] else "There is nothing to upload.")
    return int(not all(written) or any(marks.unfinished for marks in everybody))


def _save(table: str, options: argparse.Namespace, is_whole: bool) -> Path | None:
    """In the first place that takes it. Part of a class never goes under the name of the whole."""
    out, story = options.out, "" if is_whole else "Stopped, so these marks are partial.\n"
    spare = f"{out.stem}-{'spare' if is_whole else 'partial'}-{os.getpid()}.csv"
    spares = [out.with_name(spare), Path(gettempdir(), spare)]
    places = [out, *spares] if is_whole else spares
    path = next((path for path in places if _write(path, table, options)), None)
    _say(story + (f"The marks are in {path}." if path else f"Copy the marks from here:\n\n{table}"))
    return path


def _write(path: Path, text: str, options: argparse.Namespace) -> bool:
    """Whole, or not at all."""
    real = path.resolve()
    try:
        with TemporaryDirectory(dir=real.parent, prefix=".", ignore_cleanup_errors=True) as folder:
            with (draft := Path(folder, real.name)).open("wb") as file:
                file.write(text.encode("utf-8-sig", errors="replace"))  # -sig is for Excel
                file.flush()
                os.fsync(file.fileno())
            real.touch(exist_ok=options.overwrite)  # another run may have taken the name meanwhile
            shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        _say(f"{path} could not be written: {error.strerror}.")
        return False
    return True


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
    add("--overwrite", action="store_true", help="replace the files of an earlier run")
    add("--feedback", type=Path, metavar="FOLDER", help="write a page for each student there")
    add("--into", type=Path, metavar="CSV", help="fill in a copy of Moodle's or Canvas's grades")
    add("--column", default="", metavar="HEADING", help="the one in that file to fill in")
    add("--climb", type=int, metavar="SEED", help="take each my_player up the project's ladder")
    add("--from", dest="lessons", type=Path, help="your own version of the lessons, for --climb")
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
    if (options.climb or 0) < 0:
        raise ValueError("The seed for --climb has to be 0 or more.")
    options.more_columns = () if options.climb is None else CLIMB_COLUMNS
    options.issued = set() if options.climb is None else feedback.cells_issued(options.lessons)
    options.upload = out.with_name(f"{out.stem}-upload.csv")
    outputs = [out, options.upload] if options.into else [out]
    if options.into and options.into.resolve() in [each.resolve() for each in outputs]:
        raise ValueError(f"{options.into} would be written over. Choose another --out.")
    for each in outputs:
        _try_writing(each, options.overwrite, "--out")
    options.exercises = [file.resolve() for file in options.exercises]
    for file in options.exercises:
        _load_and_try(file, FIXED_COLUMNS + options.more_columns)
    for name in options.only or ():
        look_up(name, exercises())
    pages = options.feedback and options.feedback.resolve()
    ours = {each.resolve() for each in (*outputs, *options.exercises, options.into, pages) if each}
    hand_ins = []
    for hand_in in collect(options.folder, scratch):
        paths = [file.path.resolve() for file in hand_in.files]
        ours |= {path for path in paths if path.parent == pages and path.match("*feedback.html")}
        if not ours.issuperset(paths):
            hand_ins += rivals_apart(hand_in)
    if not hand_ins:
        raise ValueError(f"There are no hand-ins in {options.folder}.")
    if options.feedback:
        options.feedback.mkdir(parents=True, exist_ok=True)
        for name in feedback.file_names(hand_ins):
            _try_writing(options.feedback / name, options.overwrite, "--feedback")
    return hand_ins


def _try_writing(path: Path, overwrite: bool, option: str) -> None:
    if path.exists() and not overwrite:
        raise ValueError(f"{path} exists already. Choose another {option}, or add --overwrite.")
    if path.exists():
        path.open("a").close()  # Excel locks a file that it has open
    try:
        TemporaryFile(dir=path.parent).close()
    except OSError:
        raise ValueError(f"{path} cannot be written: its folder is missing or read-only.") from None


def _load_and_try(file: Path, columns: Sequence[str]) -> None:
    earlier = added()
    try:
        load_exercises(file)
    except Exception as error:
        raise ValueError(f"{file.name} did not load. {describe_error(error)}") from None
    names = [name for name in added() if name not in earlier]
    if not names:
        raise ValueError(f"{file.name} has no function with @exercise above it.")
    for name in names:
        if name in columns:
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
                _say(f"{done} of {len(hand_ins)}:", hand_ins[n].student)

    async with asyncio.TaskGroup() as workers:
        for _ in range(jobs):
            workers.create_task(work())


def _say(*words: str) -> None:
    with suppress(OSError):  # nobody is reading
        print(*words, flush=True)


async def _mark(hand_in: HandIn, options: argparse.Namespace) -> Marks:
    marks = Marks(hand_in.student, hand_in.id)
    marks.notes += [f"{file.name}: {file.refusal}" for file in hand_in.files if file.refusal]
    notebooks = [file for file in hand_in.files if file.kind == "ipynb"]
    if options.climb is not None and not notebooks:  # a project may be a .py file
        notebooks = [f for f in hand_in.files if f.kind and defines(read_text(f.path), "my_player")]
    if others := [f.name for f in hand_in.files if f not in notebooks and not f.refusal]:
        more = f" and {len(others) - 5} more" if others[5:] else ""
        marks.notes.append(f"Not a notebook, so not marked: {', '.join(others[:5])}{more}.")
    settings = Settings(options.seconds, options.exercises, bool(options.feedback), options.climb)
    for notebook in notebooks:
        is_py = notebook.kind == "py"
        try:
            cells = [read_text(notebook.path)] if is_py else read_cells(notebook.path)
        except Unreadable as why:
            marks.notes.append(f"{notebook.name}: {why}")
            continue
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            beside = [file for file in hand_in.files if file.parts[:-1] == notebook.parts[:-1]]
            copy_into(Path(folder), [file for file in beside if file.kind != "ipynb"])
            rerun = Rerun(cells, Path(folder), settings, partial(_say, f"    {marks.student}"))
            await rerun.run()
        verdicts, notes = rerun.verdicts, rerun.notes
        if options.climb is not None:
            writing = [] if is_py else feedback.notes_in(notebook.path, options.issued)
            climb = replace(rerun.climb, writing=writing)
            marks.climb = max(marks.climb or climb, climb, key=lambda each: each.merit)
        elif not verdicts:
            notes = [*notes, "It has no checked exercise."]
        marks.notes += [f"{notebook.name}:", *notes] if notes and notebooks[1:] else notes
        marks.add(notebook.name, verdicts)
    return marks


if __name__ == "__main__":
    sys.exit(main())
