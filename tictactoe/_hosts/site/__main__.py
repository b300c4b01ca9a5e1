"""Build the course as a web site that needs no install and no server of its own."""

import argparse
import glob
import json
import shlex
import shutil
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..._pyodide import SetupError
from ..._teacher.handouts import write_handouts
from ..._teacher.publishing import lessons_to_publish, samples_to_publish
from . import contents, desk, distribution, lite, pages, python

CONTENTS = ".course-site"  # lists a site's files, so that a rebuild deletes nothing else
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def files_in(folder: Path) -> set[str]:
    found = (path for path in folder.rglob("*") if not path.is_dir() or path.is_symlink())
    return {path.relative_to(folder).as_posix() for path in found if path.name not in LITTER}


def check_replaceable(folder: Path) -> None:
    if Path.cwd().resolve().is_relative_to(folder):
        raise SetupError(f"You are in {folder}, which the site would replace. Name a new folder.")
    if folder.is_file():
        raise SetupError(f"{folder} is a file. Name a new folder.")
    listing = folder / CONTENTS
    ours = listing.read_text(encoding="utf-8").splitlines() if listing.is_file() else []
    if others := files_in(folder) - {CONTENTS, *ours}:
        raise SetupError(
            f"{folder} holds something that is no part of a built site: {min(others)}. "
            "Move that away, or name a new folder."
        )


def replace(folder: Path, new: Path, aside: Path) -> None:
    try:
        if folder.exists():
            folder.rename(aside)
        new.rename(folder)
    finally:
        if aside.exists() and not folder.exists():
            aside.rename(folder)


def assemble(scratch: Path, pyodide_source: str, own_lessons: Path | None) -> Path:
    source, pyodide, site = scratch / "source", scratch / "pyodide", scratch / "site"
    lessons, samples = lessons_to_publish(own_lessons), samples_to_publish(own_lessons)
    manifest: dict[str, object] = {"lessons": contents.write_lessons(lessons, source / "files")}
    print(f"Fetching Python for the browser from {pyodide_source}")
    lock = distribution.fetch_distribution(pyodide_source, pyodide)
    lite.build(source, site)
    print("Compiling Python's libraries. The first time, this takes a minute.", flush=True)
    manifest["python"] = python.write_python(pyodide, lock, lite.kernel_wheels(site), samples, site)
    manifest["desk"] = desk.write_desk(source / "files", site)
    manifest |= pages.write_scripts(pyodide, lite.kernel_worker(site), site)
    print("Writing the handouts…", flush=True)
    pages.write_index(list(write_handouts(lessons, site / "handouts")), site / "handouts")
    (site / "course.json").write_text(json.dumps(manifest))
    pages.write_pages(site)
    return site


def build(folder: Path, pyodide_source: str, own_lessons: Path | None) -> None:
    check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{folder.name}-unfinished-"
    for killed in folder.parent.glob(f"{glob.escape(prefix)}*"):
        shutil.rmtree(killed, ignore_errors=True)
    # Beside the site, so that the finished one only has to be renamed.
    with TemporaryDirectory(prefix=prefix, dir=folder.parent) as name:
        scratch = Path(name)
        (scratch / ".gitignore").write_text("*")  # in case this build is killed
        site = assemble(scratch, pyodide_source, own_lessons)
        (site / CONTENTS).write_text("\n".join(sorted(files_in(site))), encoding="utf-8")
        check_replaceable(folder)  # again, as the build took a while
        replace(folder, site, aside=scratch / "earlier")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="tictactoe-site", description=__doc__)
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="?", default="site", help="default: %(default)s"
    )
    parser.add_argument(
        "--pyodide",
        metavar="FOLDER_OR_URL",
        default=distribution.OFFICIAL,
        help="the Pyodide distribution (default: %(default)s)",
    )
    parser.add_argument(
        "--from", dest="lessons", metavar="LESSONS", type=Path, help="publish your own lessons"
    )
    given = parser.parse_args(arguments)
    folder = Path(given.folder).expanduser().resolve()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        build(folder, given.pyodide, given.lessons and given.lessons.expanduser())
    except (SetupError, OSError) as error:
        sys.exit(f"{error}\nNo site was built, and {folder} is as it was.")
    except KeyboardInterrupt:
        print(f"\nStopped. {folder} is as it was.", file=sys.stderr)
        sys.exit(130)
    place = f'"{folder}"' if sys.platform == "win32" else shlex.quote(str(folder))
    print(
        f"The site is in {folder}. To look at it, run\n\n"
        f"    {Path(sys.executable).stem} -m http.server --bind 127.0.0.1 --directory {place}\n\n"
        "and open http://127.0.0.1:8000/. To publish it, copy that folder to a web server."
    )


if __name__ == "__main__":
    main()
