"""Python for the browser: the parts of a Pyodide distribution that we need, and our own wheels."""

import hashlib
import json
from collections.abc import Iterable
from http.client import HTTPException
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote
from urllib.request import urlopen
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.utils import canonicalize_name

from ..kernel import SCRIPTS, startup_code
from . import BuildError

VERSION = "314.0.8"  # the one that the kernel in lite.py is made for
OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"  # has each package's checksum, but not those of Python itself
CORE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
THEIRS = ("micropip", "ipython", "jedi", "matplotlib", "beautifulsoup4")
# These are packed from this installation, so ipywidgets matches the widgets' half in the page.
OURS = {"comm": "comm", "ipywidgets": "ipywidgets", "tictactoe-notebooks": "tictactoe"}

SITE_PACKAGES = PurePosixPath("/lib/python3.14/site-packages")
STARTUP = SITE_PACKAGES / "tictactoe_startup.py"


def gather(distribution: str, folder: Path) -> list[str]:
    """Fill the folder, and give the names of the packages that a kernel should load."""
    is_address = distribution.lower().startswith(("http://", "https://", "file://"))
    address = distribution if is_address else Path(distribution).expanduser().resolve().as_uri()
    try:
        lock = json.loads(fetch(address, LOCK))
        packages = with_dependencies(THEIRS, lock["packages"])
        checksums = CORE | {each["file_name"]: each["sha256"] for each in packages.values()}
    except (ValueError, LookupError, TypeError) as error:
        raise BuildError(f"The {LOCK} of {distribution} cannot be used: {error!r}.") from None
    folder.mkdir(parents=True)
    for name, checksum in checksums.items():
        if Path(name).name != name:
            raise BuildError(f"The {LOCK} of {distribution} names a file elsewhere: {name}.")
        content = fetch(address, name)
        if hashlib.sha256(content).hexdigest() != checksum:
            raise BuildError(
                f"{name} has the wrong checksum. Either it is damaged, or {distribution} is not "
                f"Pyodide {VERSION}."
            )
        (folder / name).write_bytes(content)
    packages |= {name: pack(name, module, folder) for name, module in OURS.items()}
    (folder / LOCK).write_text(json.dumps(lock | {"packages": packages}))
    return [*THEIRS, *OURS]


def fetch(address: str, name: str) -> bytes:
    try:
        with urlopen(f"{address.rstrip('/')}/{quote(name)}", timeout=60) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        raise BuildError(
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


def pack(name: str, module: str, folder: Path) -> dict[str, Any]:
    """Make a wheel of an installed package's Python files, and give its entry in the lock."""
    installed, spec = metadata.distribution(name), find_spec(module)
    home = Path(str(spec and spec.origin)).parent
    files = {p.relative_to(home.parent).as_posix(): p.read_bytes() for p in home.rglob("*.py")}
    for file in installed.files or ():
        if file.parts[0].endswith(".dist-info") and file.name.startswith(("METADATA", "LICEN")):
            files[file.as_posix()] = file.read_binary()
    if module == "tictactoe":
        scripts = SITE_PACKAGES / "tictactoe/_jupyter/kernel"
        files[STARTUP.name] = startup_code(scripts, (*SCRIPTS, "browser.py")).encode()
    wheel = folder / f"{name.replace('-', '_')}-{installed.version}-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)  # no date, so a rebuild is alike
    checksum = hashlib.sha256(wheel.read_bytes()).hexdigest()
    # A browser may keep a file for days. Under a new name, a changed one cannot be missed.
    wheel = wheel.rename(wheel.with_name(wheel.name.replace("-py3-", f"-0{checksum[:8]}-py3-")))
    return {
        "name": name,
        "version": installed.version,
        "file_name": wheel.name,
        "sha256": checksum,
        "imports": [module],
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
    }
