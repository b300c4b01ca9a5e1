"""Pack Python libraries with their bytecode. Compiling them is most of Pyodide's start."""

import hashlib
import json
import os
from collections.abc import Mapping
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from .._lesson_files.course import find_lessons, issued_cells, number_of
from .tools import QUIET_DENO, cached, deno, run
from .zips import Files, unzipped, zipped

STDLIB = "/lib/python314.zip"
SITE_PACKAGES = "/lib/python3.14/site-packages"
CACHE_TAG = "cpython-314"
# These are packed from this installation, so ipywidgets matches the widgets' half in the page.
INSTALLED = {"comm": "comm", "ipywidgets": "ipywidgets", "tictactoe-notebooks": "tictactoe"}
COMPILER = Path(__file__).with_name("compile.js")
_NEVER_RUN = (".pyi", ".h", ".c", ".a", ".pxd", ".pyx", ".pyc", "RECORD")


def installed_files(distribution: str, module: str) -> Files:
    """Read a pure-Python package, and its licence, from this installation."""
    spec = find_spec(module)
    home = Path(str(spec and spec.origin)).parent
    paths = [*home.rglob("*.py"), *home.glob("_lesson_files/*.json")]
    files = {path.relative_to(home.parent).as_posix(): path.read_bytes() for path in paths}
    for file in metadata.distribution(distribution).files or ():
        if file.parts[0].endswith(".dist-info") and file.name.startswith(("METADATA", "LICEN")):
            files[file.as_posix()] = file.read_binary()
    return files


def course_files() -> Files:
    """Read our package and the widgets that it needs, with the code of the lessons as issued."""
    files = Files()
    for distribution, module in INSTALLED.items():
        files |= installed_files(distribution, module)
    for lesson in find_lessons():  # the checker reads their starters
        notebook = json.loads(lesson.read_bytes())
        notebook["cells"] = [
            {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}
            for source in issued_cells(number_of(lesson))
        ]
        files[f"tictactoe/notebooks/{lesson.name}"] = json.dumps(notebook).encode()
    return files


def pack_libraries(libraries: Mapping[str, Files], pyodide: Path) -> dict[str, bytes]:
    """Zip each library with bytecode in place of its sources. Ours has both, to be read."""
    trimmed = {
        name: {path: content for path, content in files.items() if _is_needed(path)}
        for name, files in libraries.items()
    }
    ours, theirs = Files(), Files()
    for path, content in (each for files in trimmed.values() for each in files.items()):
        (ours if _is_ours(path) else theirs)[path] = content
    # Apart, so that a change to ours does not compile theirs again.
    code = _compiled(theirs, SITE_PACKAGES, pyodide) | _compiled(ours, SITE_PACKAGES, pyodide)
    archives = {}
    for name, files in trimmed.items():
        for path in files.keys() & code.keys():
            if _is_ours(path):
                source = PurePosixPath(path)
                files[f"{source.parent}/__pycache__/{source.stem}.{CACHE_TAG}.pyc"] = code[path]
            else:
                del files[path]
                files[f"{path}c"] = code[path]
        archives[name] = zipped(files)
    return archives


def pack_stdlib(pyodide: Path) -> bytes:
    files = unzipped((pyodide / "python_stdlib.zip").read_bytes())
    for path, code in _compiled(files, STDLIB, pyodide).items():
        files[f"{path}c"] = code
        if path != "copy.py":  # the guard puts counters in deepcopy, from its source
            del files[path]
    return zipped(files)


def _is_ours(path: str) -> bool:
    return path.startswith("tictactoe/")


def _is_needed(path: str) -> bool:
    return "/tests/" not in path and not path.endswith(_NEVER_RUN)


def _compiled(files: Files, home: str, pyodide: Path) -> Files:
    """Compile each .py file with Pyodide's own Python, as if it were in the folder `home`."""
    sources = zipped({path: content for path, content in files.items() if path.endswith(".py")})

    def compile_into(folder: Path) -> None:
        (folder / "sources.zip").write_bytes(sources)
        flags = ["--no-prompt", "--no-config", "--allow-read", "--allow-write"]
        with TemporaryDirectory() as own_cache:
            run(
                [deno(), "run", *flags, COMPILER, pyodide, folder, home],
                "The libraries could not be compiled. The message is above.",
                env=os.environ | QUIET_DENO | {"DENO_DIR": own_cache},
            )
        (folder / "sources.zip").unlink()

    recipe = hashlib.sha256(sources + COMPILER.read_bytes()).hexdigest(), home, CACHE_TAG
    return unzipped((cached("bytecode", recipe, compile_into) / "bytecode.zip").read_bytes())
