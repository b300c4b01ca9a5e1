"""How each school system names the files in its download. None was tried on a real server."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from .names import lesson_in
from .reading import File, stem_of, text_of


class Label(NamedTuple):
    """What a system says of a file's owner."""

    system: str
    name: str
    id: str = ""


Labelled = list[tuple[Label, File]]


class System(NamedTuple):
    name: str
    pattern: str  # for the start of a part of the path. What follows is the student's own.
    refine: Callable[[Labelled, list[File]], Labelled] = lambda found, everything: found
    is_loose: bool = False  # the name of a whole download may fit it too


_UPLOAD = r"_(?:\d{3,}_|(?=(?:text|link)\.html))"  # Canvas's number for the file
_ATTEMPT = r"_attempt_[-\d]{19}"
_RECEIPT = re.compile(
    rf"(?:.*/)?(?:submission_metadata\.yml|[^/]+{_ATTEMPT}\.txt)|(?:[^/]+\.zip/)?index\.html"
)


def _really_canvas(found: Labelled, everything: list[File]) -> Labelled:
    """A class's own habit, such as hw_3_2026_ann, can look like it."""
    notebooks = [(label, file) for label, file in found if file.kind == "ipynb"]
    tops = {(label, file.root, stem_of(file.parts[-len(file.own)])) for label, file in notebooks}
    uploads = {(label, root, re.findall(r"_\d+_\d{3,}_|$", top)[0]) for label, root, top in tops}
    repeats = len({(label.id, root, lesson_in(top)) for label, root, top in tops}) < len(tops)
    is_real = len(uploads) == len(tops) and (len({t[0].name for t in tops}) > 1 or not repeats)
    return found if is_real else []


def _without_title(found: Labelled, everything: list[File]) -> Labelled:
    """Blackboard puts the assignment's title before the user's name, and both may have a `_`."""
    receipts = (text_of(each) for each in everything if re.search(rf"{_ATTEMPT}\.txt$", each.name))
    people = {user: name for t in receipts for name, user in re.findall(r"^Name: (.+) \((.+)\)", t)}
    refined = []
    for label, file in found:
        names = list({other.name for other, each in found if each.root == file.root})
        columns = zip(*(name.split("_")[:-1] for name in names), strict=False)
        shared = sum(1 for _ in takewhile(lambda words: len(set(words)) == 1, columns))
        guess = label.name.split("_", max(shared, 1) if names[1:] else 1)[-1]
        known = (user for user in people if label.name.endswith(f"_{user}"))
        user = max(known, key=len, default=guess)
        refined.append(
            (label._replace(name=people.get(user, user), id=user * (user in people)), file)
        )
    return refined


def _newest_version(found: Labelled, everything: list[File]) -> Labelled:
    """Teams keeps each version that was handed in, and a working copy that may never have been."""

    def version(file: File) -> int:
        numbers = re.findall(r"/Version (\d+)/", str(file))
        return -1 if "Working files" in file.parts else int(numbers[0]) if numbers else 0

    newest: dict[tuple[Label, str], int] = {}
    for label, file in found:
        key = label, file.parts[file.parts.index(label.name) + 1]
        newest[key] = max(newest.get(key, -1), version(file))
    why = "It is only in Working files, so it was never handed in."
    return [
        (label, replace(file, root=work, refusal=why if version(file) < 0 else file.refusal))
        for label, file in found
        if version(file) == newest[label, work := file.parts[file.parts.index(label.name) + 1]]
    ]


def _with_names(found: Labelled, everything: list[File]) -> Labelled:
    """Gradescope numbers its folders, and lists who handed in each."""
    text = "\n".join(text_of(each) for each in everything if each.name == "submission_metadata.yml")
    names = {
        folder: " & ".join(re.findall(r"""^ +(?:- )?:name: ["']?(.+?)["']?\s*$""", block, re.M))
        for folder, block in re.findall(r"^(submission_\d+)[^\n]*\n((?: .*\n?)*)", text, re.M)
    }
    return [(label._replace(name=names.get(label.name) or label.name), f) for label, f in found]


SYSTEMS = [
    System("Moodle", r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]*_?/?"),
    System("Brightspace", r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - [^/]*?\d{4} [^/]*?(?: - |/)"),
    System("Blackboard", rf"(?P<name>[^/]+_[^/]+){_ATTEMPT}_", _without_title),
    System(
        "Teams",
        r"(?:Submitted|Working) files/(?P<name>[^/]+)/[^/]+/(?:Version \d+/)?",
        _newest_version,
    ),
    System("Gradescope", r"(?P<name>submission_\d+)/", _with_names),
    System("Canvas", r"(?:LATE_)?(?P<name>anon_(?P<id>[^\W_]{5}))" + _UPLOAD),
    System(
        "Canvas",
        rf"(?P<name>\d*[^\W\dA-Z_][^\sA-Z/]*?)_(?:LATE_|late_)?(?P<id>[1-9]\d*){_UPLOAD}",
        _really_canvas,
        is_loose=True,
    ),
]


def labelled(files: list[File]) -> tuple[Labelled, list[File]]:
    """Give the files that a system has labelled, and the others. Its own receipts are dropped."""
    found: Labelled = []
    others = [file for file in files if not _RECEIPT.fullmatch(str(file))]
    for system in SYSTEMS:
        matches = list(_matches(system, others))
        is_one_folder = len({label for label, _ in matches}) == 1 and matches[0][1].inner[1:]
        if system.is_loose and is_one_folder:
            matches = list(_matches(system, [file for _, file in matches]))
        if refined := system.refine(matches, files):
            found += refined
            taken = {file.parts for _, file in matches}
            others = [file for file in others if file.parts not in taken]
    return found, [file for file in others if not (found and file.name == "index.html")]


def _matches(system: System, files: list[File]) -> Iterator[tuple[Label, File]]:
    """In a file that has matched already, look further in."""
    pattern = re.compile(rf"(?:^|(?<=/)){system.pattern}")
    for file in files:
        if found := pattern.search(str(file), len(file.root) + 1 if file.inner else 0):
            inner = tuple(filter(None, str(file)[found.end() :].split("/")))
            label = Label(system.name, found["name"], found.groupdict().get("id", ""))
            yield label, replace(file, root=str(file)[: found.start()], inner=inner)
