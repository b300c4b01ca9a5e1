"""Tell from their paths whose files are whose.

Files share an owner only on evidence: an id from the school's system, a folder or a zip, or one
name. So an unknown layout gives too many owners, which a teacher can see, and not too few.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from .reading import File, stem_of

LESSONS = """00-play 01-the-board 02-direction-vectors 03-the-win-check 04-move-priorities
    05-bug-hunt 05b-forks 05c-recursion 06-minimax 07-alpha-beta 07b-faster-search 08-bigger-boards
    09-tournament 10-connect-four 11-monte-carlo 12-matchboxes 13-self-play 14-project
    15-neural-network 16-alphazero"""

_LESSON = re.compile(rf"(?:Copy of )*(?<!\d)({'|'.join(LESSONS.split())})(?![a-z])(-Copy\d+)?")
_AGAIN = re.compile(r"(?: ?\(\d+\)|-\d\d?)$")  # what a download adds to a name that is taken
_DRIVE = re.compile(r".*-\d{8}T\d{6}Z(-\d+)+")  # Google's name for a downloaded folder
_RECEIPT = re.compile(r"index\.html|submission_metadata\.yml|.+_attempt_[-\d]{19}\.txt")
# What a school's system puts before the name that the student gave a file.
_UPLOAD = r"_(\d{3,}_|(?=(text|link)\.html))"  # Canvas's number for the file, or what was typed in
_CANVAS = re.compile(r"(?P<name>[^\W\dA-Z][^\sA-Z]*?)_(LATE_|late_)?(?P<id>[1-9]\d*)" + _UPLOAD)
_UNMISTAKABLE = [
    re.compile(r"(?P<name>.+?)_(?P<id>\d+)_(?P<detail>assignsubmission)_[a-z]*_?"),  # Moodle
    re.compile(r"(LATE_)?(?P<name>anon_(?P<id>[^\W_]{5}))" + _UPLOAD),  # Canvas
    re.compile(r"(?P<detail>.+)_(?P<name>[^_]+)_attempt_[-\d]{19}_"),  # Blackboard
]


class Owner(NamedTuple):
    name: str
    id: str = ""  # from the school's system
    detail: str = ""  # what else tells namesakes apart


def owners_of(files: list[File]) -> Iterator[tuple[Owner, File]]:
    """Each file comes back under the name that its student gave it."""
    files = [replace(file, parts=_outside_drive(file.parts)) for file in files]
    if _is_a_class(inside := _unwrapped(files)):
        files = inside
    systems = [*_UNMISTAKABLE, _CANVAS] if _is_from_canvas(files) else _UNMISTAKABLE
    others = []
    for file in files:
        if found := _labelled(file.parts, systems):
            n, label = found
            owner, own_name = Owner(**label.groupdict()), label.string[label.end() :]
            parts = filter(None, ("_".join(owner), own_name, *file.parts[n + 1 :]))
            yield owner, replace(file, parts=tuple(parts))
        elif not _RECEIPT.fullmatch(file.parts[0]):
            others.append(file)
    yield from _by_name(others)


def _labelled(
    parts: tuple[str, ...], systems: list[re.Pattern[str]]
) -> tuple[int, re.Match[str]] | None:
    labels = ((n, system.match(part)) for n, part in enumerate(parts) for system in systems)
    return next(((n, label) for n, label in labels if label), None)


def _is_from_canvas(files: list[File]) -> bool:
    """A class's own habit, such as hw_3_2026_ann, can look like it."""
    found = [(f.parts, _labelled(f.parts, [_CANVAS])) for f in files if f.kind == "ipynb"]
    labels = {tuple(map(stem_of, parts[: at[0] + 1])): at[1] for parts, at in found if at}.values()
    numbers_each_file = len({label[0] for label in labels}) == len(labels)
    repeats = len({(label["id"], _lesson(label.string)) for label in labels}) < len(labels)
    return numbers_each_file and (len({label["name"] for label in labels}) > 1 or not repeats)


def _by_name(files: list[File], place: str = "") -> Iterator[tuple[Owner, File]]:
    """A folder in which there are rivals, such as 9B or late, is a class of its own."""
    groups: dict[str, list[File]] = {}
    for file in files:
        groups.setdefault(_stem(file), []).append(file)
    for stem, group in groups.items():
        inside = _unwrapped([replace(file, parts=file.parts[1:] or file.parts) for file in group])
        if any(file.parts[1:] for file in group) and _has_rivals(inside):
            yield from _by_name(inside, f"{place}{stem}/")
            continue
        for file in group:
            name = _name(file)
            yield Owner(place + (name or stem), detail="" if name else file.parts[0]), file


def _stem(file: File) -> str:
    is_document = len(file.parts) == 1 and not file.kind and not file.refusal
    return PurePath(file.name).stem if is_document else stem_of(file.parts[0])


def _lesson(name: str) -> str:
    return found[1] if (found := _LESSON.search(name)) else ""


def _name(file: File) -> str:
    """What the start of its path says apart from a lesson. A name may be at either end."""
    if not _lesson(stem := _stem(file)):
        return stem
    words = _LESSON.sub(" ", _AGAIN.sub("", stem)).replace("_", " ").split()
    name = " ".join(words).strip(" -–()")
    return name and name + "".join(_AGAIN.findall(stem))


def _unwrapped(files: list[File]) -> list[File]:
    """Without the folders and zips that hold all of the work, up to one that has a label."""
    levels = zip(*(file.parts[:-1] for file in files if file.kind), strict=False)
    wrapper = tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))
    depth = found[0] if (found := _labelled(wrapper, _UNMISTAKABLE)) else len(wrapper)
    wrapped = {file for file in files if file.parts[:-1][:depth] == wrapper[:depth]}
    return [replace(file, parts=file.parts[depth:]) if file in wrapped else file for file in files]


def _is_a_class(files: list[File]) -> bool:
    """A folder that stands alone is one student's only if nothing in it hints at a second."""
    notebooks = [file for file in files if file.kind == "ipynb"]
    lessons = [_lesson(file.parts[0]) for file in notebooks if "-Copy" not in file.name]
    names = {_name(file) for file in files if file.kind} - {""}
    is_named = len(notebooks) > 1 and any(map(_name, notebooks))
    return is_named or len(names) > 1 or len(set(lessons)) < len(lessons)


def _has_rivals(files: list[File]) -> bool:
    """Does one lesson come under two names, or in two folders?"""
    notebooks = [file for file in files if file.kind == "ipynb"]
    work = [f for f in notebooks if f.parts[1:] or _lesson(f.name) or _CANVAS.match(f.name)]
    claims = {(_lesson(file.name), _name(file)) for file in work if _name(file)}
    return len(claims) > len({lesson for lesson, _ in claims})


def _outside_drive(parts: tuple[str, ...]) -> tuple[str, ...]:
    if len(parts) == 1 or not _DRIVE.match(parts[0]):
        return parts
    repeats_its_name = len(parts) > 2 and parts[0].startswith(parts[1])
    return parts[2:] if repeats_its_name else parts[1:]
