"""Gather a tournament's entries: functions, and the files that students hand in."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from ..players import name_of
from .collecting import collect, copy_into, readable
from .loading import refuse_inside_an_entry
from .reading import File, Unreadable, defines, read_text, stem_of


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
    """Every student is listed, even one who cannot play, so that nobody is just left out."""
    refuse_inside_an_entry()
    hand_ins = collect(path, scratch)
    everything = [file for hand_in in hand_ins for file in hand_in.files]
    if path.is_dir() and not any(file.kind or file.refusal for file in everything):
        raise FileNotFoundError(f"There are no .py files, notebooks or zips in {path}.")
    helpers = _helpers(everything)
    for hand_in in hand_ins:
        programs = [file for file in hand_in.files if file.kind or file.refusal] or hand_in.files
        programs = [file for file in programs if file not in helpers]
        for file in programs:
            if beside := [each for each in helpers if each.parts[:-1] == file.parts[:-1]]:
                file = replace(file, helpers=mkdtemp(dir=scratch))
                copy_into(Path(file.helpers), beside)
            if len(programs) == 1:
                yield hand_in.student, file
            elif len(file.parts) == 1 and stem_of(file.name) == hand_in.student:
                yield file.name, file
            else:
                yield f"{hand_in.student}/{stem_of(file.name)}", file


def _helpers(files: list[File]) -> list[File]:
    """The .py files that have no my_player, and that a file beside them imports."""
    texts = {}
    for file in files:
        with suppress(Unreadable):
            texts[file] = read_text(file.path) if file.kind else ""
    imported = {
        (*file.parts[:-1], f"{name}.py")
        for file, text in texts.items()
        for listed in re.findall(r"from (\w+) import|import ([\w, ]+)", text)
        for name in {*re.findall(r"\w+", "".join(listed))} - {*sys.stdlib_module_names, "tictactoe"}
    }
    return [
        file
        for file, text in texts.items()
        if (*file.parts[:-1], file.import_name) in imported and not defines(text, "my_player")
    ]
