"""Gather a tournament's entries: functions, and the files that students hand in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from ..players import name_of
from .hand_ins import File, collect, readable
from .reading import stem_of


@dataclass(frozen=True)
class Entry:
    name: str
    source: Any  # a player, or a File that defines one


def gather(sources: Iterable[Any], scratch: Path) -> list[Entry]:
    """Each source is a player, a dict of named players, a folder, a file, or a list of those."""
    entries: dict[str, Entry] = {}
    for given, source in _named(sources, scratch):
        name = readable(given)
        unique, copy = name, 1
        while unique in entries:
            copy += 1
            unique = f"{name} ({copy})"
        entries[unique] = Entry(unique, source)
    return list(entries.values())


def _named(sources: Iterable[Any], scratch: Path) -> Iterator[tuple[str, Any]]:
    for source in sources:
        if isinstance(source, Mapping):
            for name, each in source.items():
                yield str(name), File((each.name,), each) if isinstance(each, Path) else each
        elif isinstance(source, list | tuple):
            yield from _named(source, scratch)
        elif isinstance(source, str | PathLike):
            yield from _files(Path(source).expanduser(), scratch)
        else:
            yield name_of(source), source


def _files(path: Path, scratch: Path) -> Iterator[tuple[str, File]]:
    """Every file is listed, even one that cannot play, so that nobody is just left out."""
    hand_ins = collect(path, scratch)
    if path.is_dir() and not any(f.kind or f.refusal for each in hand_ins for f in each.files):
        raise FileNotFoundError(f"There are no .py files, notebooks or zips in {path}.")
    for hand_in in hand_ins:
        programs = [file for file in hand_in.files if file.kind] or hand_in.files
        for file in hand_in.files:
            if programs == [file]:
                yield hand_in.student, file
            elif len(file.parts) == 1 and stem_of(file.name) == hand_in.student:
                yield file.name, file
            else:
                yield f"{hand_in.student}/{stem_of(file.name)}", file
