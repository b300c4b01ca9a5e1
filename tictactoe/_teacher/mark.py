"""Rerun students' notebooks, each in a sandbox, and write their marks to a spreadsheet."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .._hand_ins.owners import HandIn
from .._hand_ins.sandbox.deno import deno_launcher
from .._hand_ins.sandbox.programs import SECONDS
from .._words import plural
from .commands import JOBS, read_hand_ins, reading, refusals_told, say
from .marking import feedback
from .marking.assignment import Assignment
from .marking.grading_sheets import GradingSheet, differing_lessons
from .marking.marks import Marks
from .marking.own_exercises import load_own
from .marking.rerun import Settings
from .marking.spreadsheet import CLIMB_COLUMNS, FIXED_COLUMNS, marks_csv
from .marking.summary import summary
from .marking.syllabus import Syllabus
from .saving import Journal, refuse_unless_writable, write_whole

GO_ON = "What was finished is kept. Run the command again to go on from there."


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tictactoe-mark", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, nargs="?", help="the hand-ins: a folder, a zip or one notebook")
    add("--lesson", nargs="+", default=[], metavar="NUMBER", help="the lessons that count")
    add("--class", dest="class_list", type=Path, metavar="LIST", help="a CSV file of the students")
    add("--out", type=Path, default=Path("marks.csv"), help="default: marks.csv")
    add("--overwrite", action="store_true", help="replace the files of an earlier run")
    add("--feedback", type=Path, metavar="FOLDER", help="write a page for each student there")
    add("--into", type=Path, metavar="CSV", help="fill in a copy of Moodle's or Canvas's grades")
    add("--column", default="", metavar="HEADING", help="the one in that file to fill in")
    add("--climb", type=int, metavar="SEED", help="take each my_player up the project's ladder")
    add("--from", dest="lessons", type=Path, help="your own version of the lessons")
    add("--semicolons", action="store_true", help="for an Excel that writes 1,5 for 1.5")
    add("--exercises", type=Path, action="append", default=[], metavar="FILE", help="your own")
    add("--sample", type=Path, metavar="FILE", help="only write the students' sample of that file")
    add("--only", nargs="+", default=[], metavar="NAME", help="the exercises that count")
    add("--seconds", type=float, default=SECONDS, help=f"of work for a cell; default: {SECONDS}")
    add("--jobs", type=int, default=JOBS, help="notebooks run at once")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if bool(options.folder) == bool(options.sample):
        parser.error("give either a folder of hand-ins, or --sample")
    try:
        with refusals_told(parser), TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            if options.sample:
                return _write_sample(options.sample, options.overwrite)
            return _Run(options, Path(scratch)).finish()
    except KeyboardInterrupt:
        say(f"\nStopped. {GO_ON}")
        return 130


def _write_sample(file: Path, overwrite: bool) -> int:
    own, sample = load_own([file]), file.with_name(f"{file.stem}_sample.py")
    refuse_unless_writable(sample, overwrite, "name for the file")
    write_whole(sample, own.sample_to_hand_out(file.stem).encode(), overwrite)
    say(f"{sample} holds no model. With it beside a notebook, a student runs: import {sample.stem}")
    return 0


class _Run:
    """All that can go wrong with the input is found as it is set up, before the long wait."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, out = options, options.out
        self.upload = out.with_name(f"{out.stem}-upload.csv")
        self._check_options()
        self.journal = Journal(out.with_name(f".{out.name}.unfinished"))
        own = load_own(options.exercises, FIXED_COLUMNS + CLIMB_COLUMNS)
        syllabus = Syllabus(options.lesson, options.only, list(own.tables), options.lessons)
        ours = [out, self.upload, options.into, options.feedback, options.class_list]
        ours += [*options.exercises, *(f.with_stem(f"{f.stem}_sample") for f in options.exercises)]
        found = read_hand_ins(options.folder, options.class_list, scratch, [*filter(None, ours)])
        self.nobodys = [each for each in found if each.doubt and options.class_list]
        hand_ins = [each for each in found if each not in self.nobodys]
        with reading(options.into):
            self.sheet = options.into and GradingSheet(options.into, options.column, hand_ins)
        self.moodle_ids = self.sheet.moodle_ids() if self.sheet else {}
        settings = Settings(options.seconds, own, bool(options.feedback), options.climb)
        self.assignment = Assignment(hand_ins, syllabus, settings, self.journal)
        if options.feedback:
            options.feedback.mkdir(parents=True, exist_ok=True)
            for name in feedback.file_names(self.assignment.marks(), self.moodle_ids):
                refuse_unless_writable(options.feedback / name, options.overwrite, "--feedback")

    def _check_options(self) -> None:
        options = self.options
        outputs = [options.out, self.upload] if options.into else [options.out]
        if options.jobs < 1 or options.seconds <= 0:
            raise ValueError("--jobs and --seconds have to be more than 0.")
        if options.out.suffix.lower() != ".csv":
            raise ValueError(f"The marks are a CSV file, so {options.out} has to end in .csv.")
        if (options.climb or 0) < 0:
            raise ValueError("The seed for --climb has to be 0 or more.")
        for given in filter(None, (options.into, options.class_list)):
            if given.resolve() in [each.resolve() for each in outputs]:
                raise ValueError(f"{given} would be written over. Choose another --out.")
        for each in outputs:
            refuse_unless_writable(each, options.overwrite, "--out")

    def finish(self) -> int:
        """Mark what is left, write the results, and give the exit status."""
        assignment, options = self.assignment, self.options
        total = sum(bool(each.files) for each in assignment.hand_ins)
        done = total - len(assignment.waiting())

        def tell(hand_in: HandIn, text: str) -> None:
            nonlocal done
            done += not text
            say(
                f"    {hand_in.student}: {text}"
                if text
                else f"{done} of {total}: {hand_in.student}"
            )

        if self.journal:
            say(f"Going on from an earlier run, which finished {done} of {total}.")
        if assignment.waiting():
            asyncio.run(assignment.mark(deno_launcher(), options.jobs, tell))
        everybody = assignment.marks()
        marked = sum(each.is_marked and each.is_finished for each in everybody)
        say(f"\nMarked {marked} of {plural(total, 'hand-in')}.")
        nobodys = [f"{each.student}: {each.doubt}" for each in self.nobodys]
        for heading, lines in [*summary(everybody).items(), ("Given to nobody", nobodys)]:
            if lines:
                say("\n  ".join([f"\n{heading}:", *lines]))
        try:
            is_whole = self._write(everybody) and not assignment.waiting()
        except OSError as error:
            say(f"\n{error.filename or 'A file'} could not be written: {error.strerror}.")
            is_whole = False
        if is_whole:
            self.journal.path.unlink(missing_ok=True)
        else:
            say(f"{GO_ON} Add --overwrite, for the files that were written.")
        return int(not is_whole)

    def _write(self, everybody: list[Marks]) -> bool:
        options, is_a_climb = self.options, self.assignment.is_a_climb
        table = marks_csv(everybody, is_a_climb, ";" if options.semicolons else ",")
        write_whole(options.out, table, options.overwrite)
        say(f"\nThe marks are in {options.out}.")
        if options.feedback:
            pages = feedback.pages(everybody, self.moodle_ids)
            for name, page in pages.items():
                write_whole(options.feedback / name, page, options.overwrite)
            say(f"{options.feedback} has {plural(len(pages), 'page')} of feedback.")
        if not self.sheet:
            return True
        if not is_a_climb and (question := differing_lessons(everybody)):
            say(f"\nNo grade was filled in. {question} Add --lesson to the command.")
            return False
        grades, (story, *left) = self.sheet.filled(everybody, is_a_climb)
        write_whole(self.upload, grades, options.overwrite)
        counted = next((each.counted for each in everybody if each.is_marked and each.counted), [])
        full = "clearing every rung" if is_a_climb else f"passing {', '.join(counted)}"
        say(f"\nA full grade is for {full}.\nUpload {self.upload}. {story}")
        if left:
            say("\n  ".join(["Not filled in:", *left]))
        if options.feedback and self.moodle_ids:
            say("Upload the grades first, and then the pages. Otherwise Moodle skips every grade.")
        return True


if __name__ == "__main__":
    sys.exit(main())
