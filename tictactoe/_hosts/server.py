"""JupyterLab as the course sets it up: `python -m tictactoe._hosts.server FOLDER [OPTION ...]`.

The settings are handed to this one server. The user's Jupyter settings stay as they are.
"""

import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from traitlets.config import Config

from .._lesson_files.course import FIRST_LESSON
from .._lesson_files.notebooks import drop_widget_views
from .kernel import startup_code

PAGE = Path(__file__).with_name("page")
NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"
SETTINGS = Path(".course", "settings")  # in the folder of lessons


class ThisPythonOnly(KernelSpecManager):
    """Offers one kernel, this Python. The user's own "python3" might not have our package."""

    def _kernel_dirs_default(self) -> list[str]:
        return []  # finding no registered kernel, Jupyter falls back on the running Python

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, f"--IPKernelApp.code_to_run={startup_code()}"]
        return spec


def before_save(model: dict[str, Any], **_: object) -> None:
    """The server's `pre_save_hook`."""
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        drop_widget_views(model["content"])


def adapt_page(handler: Any, page: dict[str, Any]) -> dict[str, Any]:
    """Add our script, for which JupyterLab has no setting, and keep its news off the lesson."""
    address = f"{handler.base_url}static/jupyterlab/on_server.js"
    script = f'<script type="module" src="{address}"></script>'
    render, head = handler.render_template, f"{script}</head>"
    handler.render_template = lambda *args, **names: render(*args, **names).replace("</head>", head)
    disabled = [*page.get("disabledExtensions", []), NEWS_PLUGIN]
    return page | {"disabledExtensions": disabled, "exposeAppInBrowser": True}


def course_config(folder: str = "") -> Config:
    """The settings that every server of the course has, Binder's too.

    `folder` is where the lessons are, seen from the server's root: "" or a path that ends in "/".
    """
    config = Config()
    config.LabApp.default_url = f"/lab/tree/{folder}{FIRST_LESSON}"
    config.FileContentsManager.pre_save_hook = "tictactoe._hosts.server.before_save"
    config.ServerApp.kernel_spec_manager_class = ThisPythonOnly
    config.LabApp.custom_css = True
    config.ServerApp.extra_static_paths = [str(PAGE)]
    config.ServerApp.tornado_settings.update(
        {"page_config_hook": adapt_page, "static_custom_path": [str(PAGE)]}
    )
    return config


def borrow_settings(theirs: Path, ours: Path) -> None:
    """Bring our copy of the user's JupyterLab settings up to date.

    JupyterLab saves to the copy, so a theme chosen here lasts, and changes nothing elsewhere.
    """
    for original in theirs.glob("**/*.jupyterlab-settings"):
        copy = ours / original.relative_to(theirs)
        if not copy.exists() or copy.stat().st_mtime < original.stat().st_mtime:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)


def serve(folder: Path, options: Sequence[str] = ()) -> None:
    """Run JupyterLab on a folder of lessons, with any of its own options, until it is stopped."""
    config = course_config()
    config.ServerApp.root_dir = str(folder.resolve())
    if not (folder / FIRST_LESSON).exists():  # a teacher has left it out
        config.LabApp.default_url = "/lab"
    try:
        # These are slow to import, and only needed here.
        from jupyterlab.commands import get_user_settings_dir
        from jupyterlab.labapp import LabApp

        config.LabApp.user_settings_dir = str(folder.resolve() / SETTINGS)
        borrow_settings(Path(get_user_settings_dir()), folder / SETTINGS)
        # Remember no tabs between starts: restored ones race the first lesson for the front.
        with tempfile.TemporaryDirectory() as workspaces:
            config.LabApp.workspaces_dir = workspaces
            # launch_instance takes no settings, but the server is a singleton: it finds this one.
            LabApp.make_serverapp(config=config, jpserver_extensions={"jupyterlab": True})
            LabApp.launch_instance(list(options))
    except KeyboardInterrupt:  # before the server has taken over Ctrl-C
        sys.exit(130)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2:])
