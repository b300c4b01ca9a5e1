"""Write Python and its libraries into the site, and say when a page should fetch each."""

import hashlib
from pathlib import Path, PurePosixPath
from typing import Any

from ..._pyodide.archives import (
    SITE_PACKAGES,
    course_files,
    pack_libraries,
    pack_stdlib,
)
from ..._pyodide.zips import Files, unzipped
from ..kernel import SCRIPTS, startup_code
from .distribution import with_dependencies

LEXERS = "pygments-lexers"  # for other languages than Python, which are most of its size
RARELY_USED = ("fonttools", "pytz", LEXERS)  # no lesson imports them
STARTUP = "tictactoe_startup.txt"


def write_python(
    pyodide: Path, lock: dict[str, Any], kernel_wheels: list[Path], samples: Files, site: Path
) -> dict[str, Any]:
    """Give the part of the manifest that page/python/pool.js reads."""
    packages = lock["packages"]
    libraries = {
        name: unzipped((pyodide / each["file_name"]).read_bytes())
        for name, each in packages.items()
    }
    libraries[LEXERS] = _take_lexers(libraries["pygments"])
    libraries["course"] = _course_files(kernel_wheels) | samples
    first = {"course", *with_dependencies(["ipython"], packages)}
    listed = []
    for name, archive in pack_libraries(libraries, pyodide).items():
        tops = {path.partition("/")[0].partition(".")[0] for path in libraries[name]}
        needs = with_dependencies([name], packages) if name in packages else {}
        listed.append(
            {
                "name": name,
                "modules": ["pygments.lexers"]
                if name == LEXERS
                else sorted(filter(str.isidentifier, tops)),
                "needs": sorted(needs.keys() - {name, *RARELY_USED}),
                "when": "first" if name in first else "if asked" if name in RARELY_USED else "soon",
                **write_download(site, f"{name}.zip", archive),
            }
        )
    return {
        "wasm": write_download(site, "pyodide.wasm", (pyodide / "pyodide.asm.wasm").read_bytes()),
        "stdlib": write_download(site, "stdlib.zip", pack_stdlib(pyodide)),
        "libraries": listed,
        "lock": lock | {"packages": {}},  # Pyodide's own loader has nothing to fetch
        "startup": f"{SITE_PACKAGES}/{STARTUP}",
    }


def _course_files(kernel_wheels: list[Path]) -> Files:
    scripts = PurePosixPath(SITE_PACKAGES, "tictactoe/_hosts/kernel")
    files = {STARTUP: startup_code(scripts, (*SCRIPTS, "browser.py")).encode()}
    files |= course_files()
    for wheel in kernel_wheels:
        files |= unzipped(wheel.read_bytes())
    return files


def _take_lexers(pygments: Files) -> Files:
    lexers = [path for path in pygments if path.startswith("pygments/lexers/")]
    kept = ("__init__", "_mapping", "python")
    return {path: pygments.pop(path) for path in lexers if PurePosixPath(path).stem not in kept}


def write_download(site: Path, name: str, content: bytes) -> dict[str, Any]:
    """A browser may keep a file for days. Under a new name, a changed one cannot be missed."""
    stem, ending = name.rsplit(".", 1)
    url = f"python/{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{ending}"
    (site / "python").mkdir(exist_ok=True)
    (site / url).write_bytes(content)
    return {"url": url, "bytes": len(content)}
