"""Build JupyterLite, with the settings and extensions that the course needs."""

import json
import os
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_path

from ..._pyodide import SetupError
from ..._pyodide.tools import pip_packages, run

VERSION = "0.8.8"
TOOLS = (f"jupyterlite-core=={VERSION}", f"jupyterlite-pyodide-kernel=={VERSION}")
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (
    KERNEL,
    "@jupyter-widgets/jupyterlab-manager",
    "jupyterlab-slideshow",
    "@deathbeds/jupyterlab-fonts",  # the slides need it
)
SETTINGS = {
    "settingsStorageName": "tictactoe-course-settings",
    # Work is stored by page/work/. Open tabs are forgotten, as each would start a Python.
    "contentsStorageDrivers": ["memoryStorageDriver"],
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "settingsStorageDrivers": ["asyncStorage", "memoryStorageDriver"],
    "enableMemoryStorage": True,
    "exposeAppInBrowser": True,  # to our scripts
    "disabledExtensions": [
        "@jupyterlite/apputils-extension:kernel-status",  # a spinner, which slows Python
        "@jupyterlite/application-extension:clear-browser-data",
    ],
    "settingsOverrides": {
        "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # the page has its own
        "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
    },
    "litePluginSettings": {
        # page/python/kernel_worker.js has loaded these. The kernel installs any that are not named
        # here.
        f"{KERNEL}:kernel": {
            "loadPyodideOptions": {
                "packages": ["ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
            }
        }
    },
}


def find_extension(name: str, tools: Path) -> Path:
    for folder in (f"{tools}/share/jupyter/labextensions", *jupyter_path("labextensions")):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise SetupError(f"JupyterLab's extension {name} is missing. Install the course again.")


def build(source: Path, site: Path) -> None:
    """`source` has the lessons, in `files`."""
    tools = pip_packages("JupyterLite", *TOOLS)
    print("Building the site…", flush=True)
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
    (source / "jupyter-lite.json").write_text(json.dumps(config))
    run(
        [
            *(sys.executable, "-P", "-m", "jupyterlite_core", "build", f"--output-dir={site}"),
            *("--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"),
            "--ignore-sys-prefix",  # and so the user's own extensions
            *(
                f"--LiteBuildConfig.federated_extensions={find_extension(e, tools)}"
                for e in EXTENSIONS
            ),
        ],
        advice="JupyterLite could not build the site. Its message is above.",
        cwd=source,
        env=os.environ | {"PYTHONPATH": str(tools)},
    )


def kernel_worker(site: Path) -> Path:
    return next((site / "extensions" / KERNEL / "static").glob("comlink.worker.*.js"))


def kernel_wheels(site: Path) -> list[Path]:
    folder = site / "extensions" / KERNEL / "static" / "pypi"
    return [next(folder.glob(f"{name}-*.whl")) for name in ("pyodide_kernel", "ipykernel")]
