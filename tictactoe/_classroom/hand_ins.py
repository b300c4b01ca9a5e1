"""Find whose files are whose, in a folder or a download, for marking and tournaments alike."""

import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from tempfile import NamedTemporaryFile

from .reading import kind_of, stem_of

MAX_BYTES, MAX_FILES, MAX_NESTING = 500_000_000, 20_000, 3  # for a zip, with the zips inside it

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?P<name>[^\W\d_][^\s\d_A-Z]*)_(LATE_|late_)?(?P<id>\d{3,})_(\d{3,}_|text|link)"
)
_DRIVE = re.compile(r".*-\d{8}T\d{6}Z(-\d+)+")  # Google's name for a downloaded folder
_LESSON = re.compile(r"(Copy of )?(?<!\d)(?P<number>\d\db?)(-[a-z]+)+(?P<duplicate>-Copy\d+)?")
_AGAIN = re.compile(r" ?\(\d+\)$")  # what a download adds to a name that is taken
_SAYS_UTF8 = 0x800  # a flag on a zip's member
_LITTER = {"__MACOSX", "__pycache__", "__init__.py", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path as it was handed in, in which a zip counts as a folder
    path: Path  # where it can be read
    refusal: str = ""  # why it cannot

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def kind(self) -> str | None:
        return None if self.refusal else kind_of(self.name)


@dataclass
class HandIn:
    student: str
    files: list[File] = field(default_factory=list)


def collect(path: Path, scratch: Path) -> list[HandIn]:
    """Everything in a folder, zip or file, by student. Zips are unpacked into `scratch`."""
    if not path.exists():
        raise FileNotFoundError(f'There is no file or folder "{path}", looking from {Path.cwd()}.')
    tops = sorted(path.iterdir()) if path.is_dir() else [path]
    found = [file for top in tops for file in _files_in(File((top.name,), top), scratch)]
    owned: dict[tuple[str, str], list[File]] = {}
    for file in _unwrapped(found):
        owned.setdefault(_owner(file.parts), []).append(file)
    namesakes = Counter(name for name, _ in owned)
    return [
        HandIn(f"{name} ({number})" if number and namesakes[name] > 1 else name, files)
        for (name, number), files in sorted(owned.items(), key=lambda item: item[0][0].casefold())
    ]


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
                name = name.encode("cp437").decode(errors="replace")
            parts = PureWindowsPath(name).parts
            if not name.endswith(("/", "\\")) and not any(map(_is_litter, parts)):
                with NamedTemporaryFile(dir=self.scratch, delete=False) as copy:
                    copy.write(archive.read(member))
                yield File((*file.parts, *parts), Path(copy.name))


def _unwrapped(files: list[File]) -> list[File]:
    """Without the folders and zips that hold the whole class, and not one student."""
    files = [replace(file, parts=_outside_drive(file.parts)) for file in files]
    work = [file.parts for file in files if file.kind]
    for depth in range(1, min(map(len, work), default=0)):
        wrapper = work[0][:depth]
        if any(parts[:depth] != wrapper for parts in work):
            break
        if _is_a_class([parts[depth:] for parts in work]):
            return [
                replace(file, parts=file.parts[depth:]) if file.parts[:depth] == wrapper else file
                for file in files
            ]
    return files


def _is_a_class(work: list[tuple[str, ...]]) -> bool:
    """Does it hold several names, or one lesson several times?"""
    names = {_owner(parts) for parts in work if _beside_the_lesson(stem_of(parts[0]))}
    lessons = [_LESSON.search(stem) for stem in {stem_of(parts[0]) for parts in work}]
    numbers = [found["number"] for found in lessons if found and not found["duplicate"]]
    return len(names) > 1 or len(numbers) > len(set(numbers))


def _beside_the_lesson(stem: str) -> str:
    """What a name says apart from its lesson. Google, like a student, adds to either end."""
    if not _LESSON.search(stem):
        return stem
    return " ".join(_LESSON.sub(" ", _AGAIN.sub("", stem)).replace("_", " ").split()).strip(" -–()")


def _outside_drive(parts: tuple[str, ...]) -> tuple[str, ...]:
    if len(parts) == 1 or not _DRIVE.match(parts[0]):
        return parts
    repeats_its_name = len(parts) > 2 and parts[0].startswith(parts[1])
    return parts[2:] if repeats_its_name else parts[1:]


def _owner(parts: tuple[str, ...]) -> tuple[str, str]:
    """A student's name, and the number that the download gives them."""
    for part in parts:
        if found := _MOODLE.match(part) or _CANVAS.match(part):
            return readable(found["name"]), found["id"]
    stem = stem_of(parts[0])
    name = _beside_the_lesson(stem) or stem
    return readable(name if name == stem else name + "".join(_AGAIN.findall(stem))), ""
