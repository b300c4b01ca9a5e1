"""Write a teacher's files, each whole or not at all."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any


def refuse_unless_writable(path: Path, overwrite: bool, option: str) -> None:
    """Find this out before the long wait, and not after it."""
    if path.exists() and not overwrite:
        raise ValueError(f"{path} exists already. Choose another {option}, or add --overwrite.")
    if path.exists():
        path.open("a").close()  # Excel locks a file that it has open
    if not os.access(path.resolve().parent, os.W_OK):
        raise ValueError(f"{path} cannot be written: its folder is missing or read-only.")


def write_whole(path: Path, content: bytes, overwrite: bool) -> None:
    real = path.resolve()
    draft = real.with_name(f".{secrets.token_hex(4)}.unfinished")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        real.touch(exist_ok=overwrite)  # another run may have taken the name meanwhile
        draft.chmod(real.stat().st_mode)
        draft.replace(real)
    finally:
        draft.unlink(missing_ok=True)


class Journal(dict[str, Any]):
    """A dictionary that adds each entry to a file at once, so that it outlasts a crash."""

    def __init__(self, path: Path) -> None:
        self.path = path
        for line in path.read_bytes().splitlines() if path.exists() else ():
            with suppress(ValueError):  # a line that was cut short
                self.update(json.loads(line))

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        with self.path.open("a", encoding="utf-8") as file:
            file.write(f"\n{json.dumps({key: value})}")
