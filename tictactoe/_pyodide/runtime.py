"""The Python of the sandbox: Pyodide, a few libraries and the course, as a folder of files.

It is the same folder under Deno and on the teacher's desk, so a hand-in runs alike in both.
"""

import hashlib
import shutil
from pathlib import Path

from .archives import course_files, pack_libraries, pack_stdlib
from .tools import cached, npm_packages, pip_packages
from .zips import Files

VERSION = "314.0.8"  # the one that the site's kernel is made for
NPM = {"pyodide": VERSION, "fflate": "0.8.4"}
_FOR_PYODIDE = (
    *("--no-deps", "--no-compile", "--only-binary=:all:"),
    *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--ignore-requires-python"),
)
NUMPY = "numpy==2.6.0"
IPYTHON = """ipython==9.12.0 asttokens==3.0.1 decorator==5.2.1 executing==2.2.1
    ipython-pygments-lexers==1.1.1 prompt-toolkit==3.0.52 pure-eval==0.2.3 pygments==2.20.0
    stack-data==0.6.3 traitlets==5.14.3 typing-extensions==4.15.0 wcwidth==0.6.0"""


def wheels(name: str, requirements: str) -> Files:
    """Fetch packages for Pyodide from PyPI, without their dependencies."""
    folder = pip_packages(name, *_FOR_PYODIDE, *requirements.split())
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def pyodide() -> Path:
    return npm_packages("Pyodide", NPM) / "pyodide"


def runtime() -> Path:
    """Give the folder. The first time, this installs and compiles what goes into it."""
    course = course_files()
    checksum = hashlib.sha256(repr(sorted(course.items())).encode()).hexdigest()

    def build(folder: Path) -> None:
        source = pyodide()
        libraries = {"numpy": wheels("NumPy", NUMPY), "course": course}
        libraries["course"] |= _without_lexers(wheels("IPython", IPYTHON))
        print("Compiling the sandbox's Python. The first time, this takes a minute.", flush=True)
        for name, archive in pack_libraries(libraries, source).items():
            (folder / f"{name}.zip").write_bytes(archive)
        (folder / "stdlib.zip").write_bytes(pack_stdlib(source))
        for name, original in {
            "pyodide.js": source / "pyodide.mjs",
            "pyodide.asm.js": source / "pyodide.asm.mjs",
            "pyodide.wasm": source / "pyodide.asm.wasm",
            "lock.json": source / "pyodide-lock.json",
            "fflate.js": source.with_name("fflate") / "esm/browser.js",
        }.items():
            shutil.copyfile(original, folder / name)

    return cached("sandbox", (checksum, NPM, NUMPY, IPYTHON), build)


def _without_lexers(files: Files) -> Files:
    """Leave out those for other languages than Python, which are most of Pygments."""
    kept = ("__init__.py", "_mapping.py", "python.py")
    return {
        path: content
        for path, content in files.items()
        if not path.startswith("pygments/lexers/") or path.endswith(kept)
    }
