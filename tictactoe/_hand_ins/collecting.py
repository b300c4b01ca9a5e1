"""Gather the hand-ins in a folder or a download, for marking and tournaments alike."""

import re
import shutil
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path, PureWindowsPath
from tempfile import NamedTemporaryFile

from .owners import Owner, owners_of
from .reading import File, Unreadable, kind_of, raise_if_the_computers, read_cells, stem_of

MAX_BYTES, MAX_FILES, MAX_NESTING = 500_000_000, 20_000, 3  # for a zip, with the zips inside it

_SAYS_UTF8 = 0x800  # a flag on a zip's member
_LITTER = {"__MACOSX", "__pycache__", "__init__.py", "Thumbs.db", "desktop.ini"}


@dataclass
class HandIn:
    student: str
    id: str
    files: list[File]
    is_moodles: bool = False


def collect(path: Path, scratch: Path) -> list[HandIn]:
    """Everything in a folder, zip or file, by student. Zips are unpacked into `scratch`."""
    if not path.exists():
        raise FileNotFoundError(f'There is no file or folder "{path}", looking from {Path.cwd()}.')
    tops = sorted(path.iterdir()) if path.is_dir() else [path]
    found = [file for top in tops for file in _files_in(File((top.name,), top), scratch)]
    owned: dict[Owner, list[File]] = {}
    for owner, file in owners_of(found):
        owned.setdefault(owner._replace(name=readable(owner.name)), []).append(file)
    namesakes, hand_ins = Counter(owner.name for owner in owned), []
    for (name, number, detail), files in owned.items():
        apart = readable(number or detail) if namesakes[name] > 1 else ""
        student = f"{name} ({apart})" if apart else name
        hand_ins.append(HandIn(student, number, files, detail == "assignsubmission"))
    return sorted(hand_ins, key=lambda hand_in: hand_in.student.casefold())


def rivals_apart(hand_in: HandIn) -> list[HandIn]:
    """The same work under two names may be two students', as in late/ann and late/bo."""
    notebooks = [file for file in hand_in.files if file.kind == "ipynb"]
    claims = [(re.sub(r"-Copy\d+", "", file.name), _work_in(file)) for file in notebooks]
    if hand_in.id or not any(a != b and x & y for (a, x), (b, y) in combinations(claims, 2)):
        return [hand_in]
    shared = [file for file in hand_in.files if file not in notebooks]
    names = ["/".join([hand_in.student, *file.parts[1:]]) for file in notebooks]
    return [
        HandIn(readable(stem_of(name)), "", [file, *shared])
        for name, file in zip(names, notebooks, strict=True)
    ]


def _work_in(notebook: File) -> set[str]:
    """The exercises that it checks or, if none, the functions that it defines."""
    try:
        code = "\n".join(read_cells(notebook.path))
    except Unreadable:
        return set()
    return set(re.findall(r"\bcheck\(\W+(\w+)", code) or re.findall(r"\bdef (\w+)", code))


def copy_into(folder: Path, files: Iterable[File]) -> None:
    """For a program to import or open."""
    for file in files:
        try:
            shutil.copyfile(file.path, folder / file.import_name)
        except OSError as error:  # such as a name that this computer does not allow
            raise_if_the_computers(error)


def readable(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFC", name) if c.isprintable())


def _is_litter(name: str) -> bool:
    is_hidden = name.startswith(".") and not kind_of(name)
    return is_hidden or name.startswith("._") or name in _LITTER


def _files_in(file: File, scratch: Path) -> list[File]:
    if _is_litter(file.name):
        return []
    if not file.path.is_dir():
        return _Unpacker(scratch).files_in(file)
    try:
        inside = [File((*file.parts, path.name), path) for path in sorted(file.path.iterdir())]
    except OSError as error:
        return [replace(file, refusal=f"The folder could not be read: {error.strerror}.")]
    found = [each for child in inside for each in _files_in(child, scratch)]
    return found or [replace(file, refusal="The folder is empty.")]


@dataclass
class _Unpacker:
    scratch: Path
    size: int = 0
    count: int = 0

    def files_in(self, file: File, nesting: int = 1) -> list[File]:
        if not file.name.lower().endswith(".zip"):
            return [file]
        try:
            with zipfile.ZipFile(file.path) as archive:
                if refusal := self._refusal(archive, nesting):
                    return [replace(file, refusal=refusal)]
                inside = list(self._unpack(archive, file))
        except Exception as error:  # each kind of damage, and a password, has its own
            raise_if_the_computers(error)
            return [replace(file, refusal=f"The zip could not be opened: {error}"[:200])]
        found = [each for child in inside for each in self.files_in(child, nesting + 1)]
        return found or [replace(file, refusal="The zip is empty.")]

    def _refusal(self, archive: zipfile.ZipFile, nesting: int) -> str:
        members = archive.infolist()
        paths = [PureWindowsPath(member.filename) for member in members]  # either kind of slash
        if any(path.root or path.drive or ".." in path.parts for path in paths):
            return "The zip is refused: a path in it leaves its folder."
        size, count = self.size + sum(m.file_size for m in members), self.count + len(members)
        if size > MAX_BYTES or count > MAX_FILES or nesting > MAX_NESTING:
            return (
                f"The zip is refused: the limit is {MAX_BYTES // 10**6} MB unpacked, "
                f"{MAX_FILES:,} files, and {MAX_NESTING} zips one inside another."
            )
        self.size, self.count = size, count
        return ""

    def _unpack(self, archive: zipfile.ZipFile, file: File) -> Iterator[File]:
        """Under names of our own, since theirs may be illegal on this computer."""
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            name = member.filename
            if member.create_system and not member.flag_bits & _SAYS_UTF8:  # as a Mac makes them
                with suppress(UnicodeError):
                    name = name.encode("cp437").decode()
            parts = PureWindowsPath(name).parts
            if not name.endswith(("/", "\\")) and not any(map(_is_litter, parts)):
                with NamedTemporaryFile(dir=self.scratch, delete=False) as copy:
                    copy.write(archive.read(member))
                yield File((*file.parts, *parts), Path(copy.name))
