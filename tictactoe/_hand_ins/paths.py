"""Read a student's name from the path of a file that no school system has labelled.

Files share a name only on evidence. So an unknown layout gives too many students, which a teacher
can see, and not too few.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import PurePath
from typing import NamedTuple

from .names import CLASS_CODE, key_of, lesson_in, name_in
from .reading import File, Unreadable, read_cells, stem_of

_DRIVE = re.compile(r"-\d{8}T\d{6}Z(-\d+)+$")  # what Google adds to a downloaded folder's name


class Named(NamedTuple):
    name: str  # empty if the path gives none
    file: File
    place: str = ""  # a folder such as 9B, which tells namesakes apart
    head: str = ""  # the path of the file or folder that it belongs to


def named(files: list[File], depth: int = 0, place: str = "") -> list[Named]:
    """`files` have the same first `depth` parts, and those name nobody."""
    groups: dict[str, list[File]] = {}
    for file in files:
        groups.setdefault(file.parts[depth], []).append(file)
    found: list[Named] = []
    for part, group in groups.items():
        stem, is_folder = _stem(group[0], depth), len(group[0].parts) > depth + 1
        is_alone = not any(f.kind for other in groups.keys() - {part} for f in groups[other])
        if is_folder and _is_a_class(stem, group, depth + 1, is_alone):
            tells_apart = not is_alone and (name_in(stem) or CLASS_CODE.fullmatch(stem))
            inside = [file for file in group if len(file.parts) > depth + 1]
            found += named(inside, depth + 1, f"{place}{stem}/" if tells_apart else place)
            continue
        root, head = ("/".join(group[0].parts[:n]) for n in (depth, depth + 1))
        for file in group:
            own = replace(file, root=root, inner=file.parts[depth + is_folder :])
            found.append(Named(name_in(stem), own, place, head))
    return _with_loose_helpers(found, depth)


def _stem(file: File, depth: int) -> str:
    is_document = len(file.parts) == depth + 1 and not file.kind and not file.refusal
    part = file.parts[depth]
    return PurePath(part).stem if is_document else _DRIVE.sub("", stem_of(part))


def _is_a_class(stem: str, files: list[File], depth: int, is_alone: bool) -> bool:
    """Does this folder hold students, and not one student's files?"""
    if not name_in(stem) or _DRIVE.search(stem_of(files[0].parts[depth - 1])):
        return True
    inside = named([file for file in files if len(file.parts) > depth], depth)
    notebooks = [each for each in inside if each.file.kind == "ipynb"]
    if is_alone:  # it is one student's only if nothing in it hints at a second
        names = {key_of(each.name) for each in inside if each.file.kind} - {""}
        lessons = [lesson_in(e.file.name) for e in notebooks if "-Copy" not in e.file.name]
        is_named = len(notebooks) > 1 and any(each.name for each in notebooks)
        if is_named or len(names) > 1 or len(set(lessons)) < len(lessons):
            return True
    rivals = [(key_of(each.name), _work_in(each.file)) for each in notebooks if each.name]
    return any(a != b and x & y for (a, x), (b, y) in combinations(rivals, 2))


def _code_of(notebook: File) -> str:
    with suppress(Unreadable):
        return "\n".join(read_cells(notebook))
    return ""


def _work_in(notebook: File) -> set[str]:
    """Name its lesson, and the exercises that it checks or else the functions that it defines."""
    code = _code_of(notebook)
    work = re.findall(r"\bcheck\(\W+(\w+)", code) or re.findall(r"\bdef (\w+)", code)
    return {lesson_in(notebook.name), *work} - {""} or {"unknown"}


def _with_loose_helpers(found: list[Named], depth: int) -> list[Named]:
    """Where a folder has one notebook, give it those files beside it that its code mentions."""
    notebooks = [each for each in found if each.file.kind == "ipynb"]
    if len(notebooks) != 1 or len(notebooks[0].file.parts) != depth + 1 or len(found) == 1:
        return found
    (owner,) = notebooks
    return [owner, *_adopted(owner, [each for each in found if each is not owner], depth)]


def _adopted(owner: Named, others: list[Named], depth: int) -> Iterator[Named]:
    words = set(re.findall(r"\w+", _code_of(owner.file)))
    for each in others:
        if PurePath(each.file.parts[depth]).stem in words:
            file = replace(each.file, root=owner.file.root, inner=each.file.parts[depth:])
            each = owner._replace(file=file)
        yield each
