"""Write the teacher's desk into the site: the sandbox's Python, and marking's libraries."""

import json
from pathlib import Path
from typing import Any

from ..._lesson_files.course import PACKAGE
from ..._pyodide.archives import pack_libraries
from ..._pyodide.runtime import pyodide, runtime, wheels
from ..._teacher.desk.week import PUBLISHED
from .python import write_download

LIBRARIES = """nbformat==5.11.1 jupyter-core==5.9.1 platformdirs==4.16.0 fastjsonschema==2.22.3
    jsonschema==4.26.0 jsonschema-specifications==2025.9.1 referencing==0.37.0 rpds-py==2026.12.2
    attrs==26.1.0 beautifulsoup4==4.15.0 soupsieve==4.1.6 charset-normalizer==3.5.3
    mistune==3.4.0"""


def write_desk(lessons: Path, site: Path) -> dict[str, Any]:
    """Give the part of the manifest that page/desk/python.js reads."""
    own = wheels("the desk's libraries", LIBRARIES)
    for lesson in lessons.glob("*.ipynb"):
        notebook = json.loads(lesson.read_bytes())
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            cell["outputs"] = []
        own[f"{PUBLISHED.name}/{lesson.name}"] = json.dumps(notebook).encode()
    files = {path.name: path.read_bytes() for path in sorted(runtime().iterdir())}
    files["worker.js"] = (PACKAGE / "_hand_ins/sandbox/worker.js").read_bytes()
    files["desk.zip"] = pack_libraries({"desk": own}, pyodide())["desk"]
    return {name: write_download(site, name, content) for name, content in files.items()}
