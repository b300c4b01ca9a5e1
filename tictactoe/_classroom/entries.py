"""Gather entries from functions, and from folders of files as students save them."""

import codecs
import inspect
import linecache
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import decode_source
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from ..players import Player, name_of
from ..tracing import run_guarded
from ..tracing.chance import reseed
from ..tracing.contestant import FLOODED, MAX_PRINTED, Contestant

LOAD_STEPS = 20_000_000  # enough to solve the whole game at the top of a file


class Forfeit(Exception):
    """An entry holds no player. The message says why."""


@dataclass(frozen=True)
class Entry:
    name: str
    source: Any  # a player, or the Path of a file that defines one

    def load(self, seed: int) -> Contestant:
        """The player, or a Forfeit that says why there is none."""
        player: Player = self.source
        if isinstance(self.source, Path):
            reseed(f"{seed} {self.name}")
            player = _find_player(_run_file(self.source))
        try:
            return Contestant(player, self.name, seed=seed)
        except TypeError as error:
            raise Forfeit(str(error)) from None


def gather(sources: Iterable[Any]) -> list[Entry]:
    """Each source is a player, a dict of named players, a folder, a file, or a list of those."""
    entries: dict[str, Entry] = {}
    for given, source in _named(sources):
        name = "".join(c for c in unicodedata.normalize("NFC", given) if c.isprintable())
        unique, copy = name, 1
        while unique in entries:
            copy += 1
            unique = f"{name} ({copy})"
        entries[unique] = Entry(unique, source)
    return list(entries.values())


def _named(sources: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    for source in sources:
        if isinstance(source, Mapping):
            yield from ((str(name), player) for name, player in source.items())
        elif isinstance(source, list | tuple):
            yield from _named(source)
        elif isinstance(source, str | PathLike):
            yield from _files(Path(source).expanduser())
        else:
            yield name_of(source), source


def _files(path: Path) -> list[tuple[str, Path]]:
    """Every visible file is listed, even one that cannot play, so that nobody is just left out."""
    if path.is_file():
        return [(_stem(path), path)]
    if not path.is_dir():
        raise FileNotFoundError(f'There is no file or folder "{path}", looking from {Path.cwd()}.')
    inside = sorted(file.relative_to(path) for file in path.rglob("*") if file.is_file())
    files = [file for file in inside if not any(p.startswith((".", "__")) for p in file.parts)]
    if not any(map(_is_python, files)):
        raise FileNotFoundError(f"There are no .py files in {path}.")
    return [("/".join([*file.parts[:-1], _stem(file)]), path / file) for file in files]


def _is_python(path: Path) -> bool:
    return path.name.lower().endswith((".py", ".py.txt"))  # Notepad adds .txt


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".txt")).stem if _is_python(path) else path.name


def _read(path: Path) -> str:
    if not _is_python(path):
        raise Forfeit("It is not a .py file.")
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Forfeit(f"The file could not be read: {error.strerror}.") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    with suppress(SyntaxError, UnicodeDecodeError):
        return decode_source(data)
    return data.decode("cp1252", errors="replace")  # what older Windows editors save


def _run_file(path: Path) -> ModuleType:
    source = _read(path)
    try:
        code = compile(source, str(path), "exec")
    except (SyntaxError, ValueError) as error:
        line = f" (line {error.lineno})" if isinstance(error, SyntaxError) and error.lineno else ""
        raise Forfeit(f"{type(error).__name__}: {error.args[0]}{line}") from None
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    module = sys.modules["tournament_entry"] = ModuleType("tournament_entry")  # for dataclasses
    module.__file__ = str(path)
    try:
        outcome = run_guarded(exec, code, vars(module), steps=LOAD_STEPS)
    finally:
        sys.modules.pop("tournament_entry", None)
    if why := FLOODED if outcome.printed_length > MAX_PRINTED else outcome.problem:
        raise Forfeit(f"While loading: {why}")
    return module


def _find_player(module: ModuleType) -> Player:
    names = vars(module)
    own = [f for f in names.values() if inspect.isfunction(f) and f.__module__ == module.__name__]
    candidates = [names.get("my_player"), names.get("player"), *(own if len(own) == 1 else [])]
    for candidate in candidates:
        if callable(candidate):
            player: Player = candidate
            return player
    raise Forfeit("The file has no function named my_player.")
