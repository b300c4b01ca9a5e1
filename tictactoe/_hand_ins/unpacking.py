"""List the files in a folder or a download, with those in its zips."""

import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from tempfile import NamedTemporaryFile

from .reading import File, kind_of

MAX_BYTES, MAX_FILES, MAX_NESTING = 500_000_000, 20_000, 3  # for a zip, with the zips inside it

_LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


class _Refused(Exception):
    """The message says why."""


def files_at(path: Path, scratch: Path) -> list[File]:
    """List all that is in a folder, zip or file. Zips are unpacked into `scratch`."""
    if not path.exists():
        raise FileNotFoundError(f'There is no file or folder "{path}", looking from {Path.cwd()}.')
    tops = sorted(path.iterdir()) if path.is_dir() else [path]
    return [file for top in tops for file in _files_in(File((readable(top.name),), top), scratch)]


def readable(name: str) -> str:
    letters = unicodedata.normalize("NFC", name)
    return "".join(c if c.isprintable() else " " if c.isspace() else "" for c in letters) or "?"


def _is_litter(name: str) -> bool:
    is_hidden = name.startswith(".") and not kind_of(name)
    return is_hidden or name.startswith("._") or name in _LITTER


def _files_in(file: File, scratch: Path) -> list[File]:
    if _is_litter(file.name):
        return []
    if len(file.parts) > 1 and file.path.is_symlink():  # it could lead to a file of the teacher's
        return [replace(file, refusal="It is a link to another file, and was not followed.")]
    try:
        if not file.path.is_dir():
            file.path.open("rb").close()
            return _Unpacker(scratch).files_in(file)
        paths = sorted(file.path.iterdir())
    except (PermissionError, FileNotFoundError) as error:
        return [replace(file, refusal=f"It could not be read: {error.strerror}.")]
    inside = [File((*file.parts, readable(path.name)), path) for path in paths]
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
        inside = []
        try:
            for parts, content in self._members(file.path, nesting):
                # Under a name of our own, since theirs may be illegal on this computer.
                with NamedTemporaryFile(dir=self.scratch, delete=False) as copy:
                    copy.write(content)
                inside.append(File((*file.parts, *parts), Path(copy.name)))
        except _Refused as why:
            return [replace(file, refusal=str(why))]
        found = [each for child in inside for each in self.files_in(child, nesting + 1)]
        return found or [replace(file, refusal="The zip is empty.")]

    def _members(self, path: Path, nesting: int) -> Iterator[tuple[tuple[str, ...], bytes]]:
        try:
            with _opened(path) as archive:
                self._check(archive.infolist(), nesting)
                for member in sorted(archive.infolist(), key=lambda member: member.filename):
                    parts = tuple(map(readable, PureWindowsPath(member.filename).parts))
                    if not (member.filename.endswith(("/", "\\")) or any(map(_is_litter, parts))):
                        yield parts, archive.read(member)
        except _Refused:
            raise
        except Exception as error:  # each kind of damage, and a password, has its own
            raise _Refused(f"The zip could not be opened: {error}"[:200]) from None

    def _check(self, members: list[zipfile.ZipInfo], nesting: int) -> None:
        paths = [PureWindowsPath(member.filename) for member in members]  # either kind of slash
        if any(path.root or path.drive or ".." in map(readable, path.parts) for path in paths):
            raise _Refused("The zip is refused: a path in it leaves its folder.")
        size, count = self.size + sum(m.file_size for m in members), self.count + len(members)
        if size > MAX_BYTES or count > MAX_FILES or nesting > MAX_NESTING:
            raise _Refused(
                f"The zip is refused: the limit is {MAX_BYTES // 10**6} MB unpacked, "
                f"{MAX_FILES:,} files, and {MAX_NESTING} zips one inside another."
            )
        self.size, self.count = size, count


def _opened(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")  # a Mac does not declare it
    except UnicodeDecodeError:
        return zipfile.ZipFile(path)
