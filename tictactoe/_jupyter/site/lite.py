"""JupyterLite: its build tools, its settings, and what the course adds to its page."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_core.paths import jupyter_path
from platformdirs import user_cache_path

from . import BuildError
from .pyodide import STARTUP

VERSION = "0.8.8"
TOOLS = (f"jupyterlite-core=={VERSION}", f"jupyterlite-pyodide-kernel=={VERSION}")
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (
    KERNEL,
    "@jupyter-widgets/jupyterlab-manager",
    "jupyterlab-slideshow",
    "@deathbeds/jupyterlab-fonts",  # the slides need it
)
# Learners' work is stored under this name. Changing it would hide all of that work.
STORAGE_NAME = "tictactoe-course"

HERE = Path(__file__).parent
PAGE_FILES = (HERE.parent / "custom.css", HERE.parent / "page.js", HERE / "course.js")
ADDITIONS = (
    '<link rel="stylesheet" href="custom.css">'
    '<script src="page.js"></script><script src="course.js"></script>'
)


def settings(packages: Sequence[str]) -> dict[str, Any]:
    return {
        "contentsStorageName": STORAGE_NAME,
        "settingsStorageName": f"{STORAGE_NAME}-settings",
        # Work goes to IndexedDB or fails aloud. Only open tabs are forgotten: each that was
        # restored would start a Python of its own.
        "contentsStorageDrivers": ["asyncStorage"],
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        "enableMemoryStorage": True,
        "exposeAppInBrowser": True,  # to our scripts
        # course.js says that Python is loading. This spinner would only take its processor.
        "disabledExtensions": ["@jupyterlite/apputils-extension:kernel-status"],
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
            "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
        },
        "litePluginSettings": {
            f"{KERNEL}:kernel": {
                "disablePyPIFallback": True,
                "loadPyodideOptions": {
                    "packages": packages,
                    "env": {"HOME": "/home/pyodide", "PYTHONSTARTUP": str(STARTUP)},
                },
            }
        },
    }


def run(module: str, *arguments: str, advice: str, **options: Any) -> None:
    command = [sys.executable, "-P", "-m", module, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    if result.returncode != 0:
        last_words = (result.stderr or result.stdout).splitlines()[-20:]
        raise BuildError("\n".join([*last_words, advice]))


def install_tools() -> Path:
    """In a folder of their own, so that the environment that runs the lessons stays as it is."""
    cache = user_cache_path("tictactoe-course", ensure_exists=True)
    tools = cache / f"jupyterlite-{VERSION}-{sys.implementation.cache_tag}"
    if not tools.exists():
        print(f"Installing the build tools into {tools}. This needs the internet, once.")
        with TemporaryDirectory(dir=cache) as scratch:
            target = Path(scratch, "tools")
            advice = "The build tools could not be installed. Check your internet connection."
            run("pip", "install", "--target", str(target), *TOOLS, advice=advice)
            try:
                target.rename(tools)
            except OSError:
                if not tools.exists():  # if it does, another build got there first
                    raise
    return tools


def find_extension(name: str, tools: Path) -> Path:
    for folder in (f"{tools}/share/jupyter/labextensions", *jupyter_path("labextensions")):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise BuildError(f"JupyterLab's extension {name} is missing. Install the course again.")


def build(source: Path, site: Path, packages: Sequence[str]) -> None:
    """`source` has the lessons in `files`, and Pyodide in `static`."""
    tools = install_tools()
    print("Building the site…")
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings(packages)}
    (source / "jupyter-lite.json").write_text(json.dumps(config))
    run(
        *("jupyterlite_core", "build", f"--output-dir={site}", "--apps=lab", "--no-sourcemaps"),
        *("--no-unused-shared-packages", "--ignore-sys-prefix"),  # and the user's own extensions
        *(f"--LiteBuildConfig.federated_extensions={find_extension(e, tools)}" for e in EXTENSIONS),
        advice="JupyterLite could not build the site. Its message is above.",
        cwd=source,
        env=os.environ | {"PYTHONPATH": str(tools)},
    )
    for file in PAGE_FILES:
        shutil.copyfile(file, site / "lab" / file.name)
    page = site / "lab" / "index.html"
    html = page.read_text(encoding="utf-8")
    page.write_text(html.replace("</head>", f"{ADDITIONS}</head>"), encoding="utf-8")
