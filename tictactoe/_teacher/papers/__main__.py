"""Print a test from the drills' questions: a different paper for each student, and its key."""

import argparse
import asyncio
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..._hand_ins.sandbox.deno import deno_launcher
from ..._words import plural
from ..commands import JOBS, read_hand_ins, refusals_told, say
from ..marking.syllabus import Syllabus
from ..saving import refuse_unless_writable, write_whole
from .layout import FILES, pages
from .own_code import ASKED, questions_on_code
from .setting import drills_for, set_papers


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tictactoe-papers", description=__doc__)
    add = parser.add_argument
    add("class_list", type=Path, metavar="LIST", help="a CSV file of the students")
    add("--lesson", nargs="+", default=[], metavar="NUMBER", help="default: all that have a drill")
    add(
        "--seed",
        type=int,
        metavar="N",
        help="the same one gives the same papers; default: a new one",
    )
    add("--hand-ins", type=Path, metavar="FOLDER", help="also ask about each student's own code")
    add("--out", type=Path, default=Path("papers"), metavar="DIR", help="default: papers")
    add("--overwrite", action="store_true", help="replace the files of an earlier run")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        with refusals_told(parser), TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            _write(options, Path(scratch))
    except KeyboardInterrupt:
        say("\nStopped.")
        return 130
    return 0


def _write(options: argparse.Namespace, scratch: Path) -> None:
    seed = secrets.randbelow(900_000) + 100_000 if options.seed is None else options.seed
    drills = drills_for(lessons := Syllabus(options.lesson).named)
    found = read_hand_ins(options.hand_ins, options.class_list, scratch, [options.class_list])
    hand_ins = [each for each in found if not each.doubt]
    options.out.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        refuse_unless_writable(options.out / name, options.overwrite, "--out")
    own_code = {}
    if options.hand_ins:
        own_code = asyncio.run(
            questions_on_code(deno_launcher(), hand_ins, lessons, seed, JOBS, say)
        )
    papers = set_papers([each.student for each in hand_ins], drills, seed, own_code)
    for name, page in pages(papers, seed, bool(options.hand_ins)).items():
        write_whole(options.out / name, page, options.overwrite)
    for each in (each for each in found if each.doubt):
        say(f"Given to nobody: {each.student}. {each.doubt}")
    if short := [name for name, asked in own_code.items() if len(asked) < ASKED]:
        say(f"Too little code of their own for {ASKED} questions: {'; '.join(short)}.")
    say(
        f"{plural(len(papers), 'paper')}, from seed {seed}. Print {', '.join(FILES)} from "
        f"{options.out}."
    )


if __name__ == "__main__":
    sys.exit(main())
