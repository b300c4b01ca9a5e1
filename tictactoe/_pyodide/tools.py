"""Install tools on first use, into the user's cache, so that a learner's install stays small."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path

from . import SetupError

DENO = "deno==2.9.9"
QUIET_DENO = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


def cached(name: str, recipe: object, make: Callable[[Path], None]) -> Path:
    """Give the folder that `make` fills. It is made once for each recipe, whole or not at all."""
    cache = user_cache_path("tictactoe-course", ensure_exists=True)
    folder = cache / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:10]}"
    if not folder.exists():
        with TemporaryDirectory(dir=cache) as scratch:
            (draft := Path(scratch, name)).mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # if it does, another run got there first
                    raise
    return folder


def run(command: Sequence[str | Path], advice: str, **options: Any) -> None:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    if result.returncode != 0:
        last_words = (result.stderr or result.stdout).splitlines()[-20:]
        raise SetupError("\n".join([*last_words, advice]))


def _announce(name: str) -> str:
    """Say that an install begins, and give the advice for its failure."""
    print(f"Installing {name}. This needs the internet, once.", flush=True)
    return f"{name} could not be installed. Check your internet connection."


def pip_packages(name: str, *arguments: str) -> Path:
    def install(folder: Path) -> None:
        command = [sys.executable, "-P", "-m", "pip", "install", "--target", str(folder)]
        run([*command, *arguments], _announce(name))

    return cached(name, (arguments, sys.implementation.cache_tag), install)


def deno() -> Path:
    folder = pip_packages("Deno", DENO)
    return next(path for path in folder.glob("*/deno*") if path.stem == "deno")


def npm_packages(name: str, versions: Mapping[str, str]) -> Path:
    """Give a folder that has a folder for each package."""

    def install(folder: Path) -> None:
        command: list[str | Path] = [deno(), "install", "--node-modules-linker=hoisted"]
        (folder / "package.json").write_text(json.dumps({"dependencies": dict(versions)}))
        with TemporaryDirectory() as downloads:
            env = os.environ | QUIET_DENO | {"DENO_DIR": downloads}
            run([*command, "--node-modules-dir=manual"], _announce(name), cwd=folder, env=env)

    return cached(name, versions, install) / "node_modules"
