"""Find a tournament's entries among the files that students handed in."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from .owners import HandIn, claims_on, hand_ins_of
from .reading import File, Unreadable, defines, stem_of
from .sandbox.programs import Program
from .unpacking import files_at


def entries_at(path: Path, scratch: Path) -> Iterator[tuple[str, Program]]:
    files = files_at(path, scratch)
    if path.is_dir() and not any(file.kind or file.refusal for file in files):
        raise FileNotFoundError(f"There are no .py files, notebooks or zips in {path}.")
    return entries_in(hand_ins_of(claims_on(files)))


def entries_in(hand_ins: list[HandIn]) -> Iterator[tuple[str, Program]]:
    """List everybody who handed something in, even what cannot play, so that nobody is left out."""
    everything = [file for hand_in in hand_ins for file in hand_in.files]
    code = {file: _code_of(file) for file in everything if file.kind}
    helpers = {file: _loose_helpers(file, code) for file in code}
    lent = {each for found in helpers.values() for each in found}
    for hand_in in hand_ins:
        files = [file for file in hand_in.files if file not in lent]
        players = [file for file in files if defines(code.get(file, ""), "my_player")]
        programs = players or [file for file in files if file.kind or file.refusal][:1] or files[:1]
        student = stem_of(hand_in.student)
        for file in programs:
            beside = [each for each in hand_in.files if each.root == file.root]
            beside += [replace(e, inner=(*file.own[:-1], e.name)) for e in helpers.get(file, ())]
            yield f"{student}/{file.name}" if programs[1:] else student, Program(file, beside)


def _code_of(file: File) -> str:
    with suppress(Unreadable):
        return "\n".join(Program(file).cells())
    return ""


def _loose_helpers(file: File, code: dict[File, str]) -> list[File]:
    """List the .py files beside it that it imports, directly or not, and that have no my_player."""
    found = [file]
    for importer in found:  # it grows on the way
        listed = re.findall(r"from (\w+) import|import ([\w, ]+)", code[importer])
        names = {*re.findall(r"\w+", " ".join(map(" ".join, listed)))} - {*sys.stdlib_module_names}
        found += [
            each
            for each, text in code.items()
            if each.parts[:-1] == file.parts[:-1] and each not in found
            if each.import_name.removesuffix(".py") in names - {"tictactoe"}
            if not defines(text, "my_player")
        ]
    return found[1:]
