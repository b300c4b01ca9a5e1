"""Fetch the parts of a Pyodide distribution that the site needs, and check them."""

import hashlib
import json
import ssl
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import quote
from urllib.request import urlopen

import certifi
from packaging.utils import canonicalize_name

from ..._pyodide import SetupError
from ..._pyodide.runtime import VERSION

OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"  # has each package's checksum, but not those of Python itself
CORE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
WANTED = ("ipython", "matplotlib", "beautifulsoup4")


def fetch_distribution(source: str, folder: Path) -> dict[str, Any]:
    """Fill the folder from an address or another folder, and give the lock of what it now holds."""
    is_address = source.lower().startswith(("http://", "https://", "file://"))
    address = source if is_address else Path(source).expanduser().resolve().as_uri()
    try:
        lock = json.loads(_fetch(address, LOCK))
        packages = with_dependencies(WANTED, lock["packages"])
        checksums = CORE | {each["file_name"]: each["sha256"] for each in packages.values()}
    except (ValueError, LookupError, TypeError) as error:
        raise SetupError(f"The {LOCK} of {source} cannot be used: {error!r}.") from None
    folder.mkdir(parents=True)
    for name, checksum in checksums.items():
        if Path(name).name != name:
            raise SetupError(f"The {LOCK} of {source} names a file elsewhere: {name}.")
        content = _fetch(address, name)
        if hashlib.sha256(content).hexdigest() != checksum:
            raise SetupError(
                f"{name} has the wrong checksum. Either it is damaged, or {source} is not "
                f"Pyodide {VERSION}."
            )
        (folder / name).write_bytes(content)
    (folder / LOCK).write_text(json.dumps(lock := {**lock, "packages": packages}))
    return lock


def _fetch(address: str, name: str) -> bytes:
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())  # python.org's Python has none of its own on a Mac
    try:
        with urlopen(f"{address.rstrip('/')}/{quote(name)}", timeout=60, context=trust) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        raise SetupError(
            f"Could not get {name} from {address}: {getattr(error, 'reason', error)}. Check your "
            f"connection, or give --pyodide a folder or an address that has Pyodide {VERSION}."
        ) from None


def with_dependencies(names: Iterable[str], packages: dict[str, Any]) -> dict[str, Any]:
    needed, waiting = {}, list(names)
    while waiting:
        name = str(canonicalize_name(waiting.pop()))
        if name not in needed:
            needed[name] = packages[name]
            waiting += needed[name]["depends"]
    return needed
