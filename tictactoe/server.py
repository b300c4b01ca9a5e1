"""JupyterLab as the course sets it up: `python -m tictactoe.server FOLDER [OPTION ...]`.

Every setting is a command-line option of this one server. The user's Jupyter settings stay as
they are.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager

FIRST_LESSON = "00-play.ipynb"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class ThisPythonOnly(KernelSpecManager):
    """Offers one kernel, this Python. The user's own "python3" might not have our package."""

    def _kernel_dirs_default(self) -> list[str]:
        return []  # finding no registered kernel, Jupyter falls back on the running Python


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Leave each widget's picture in a notebook, and remove its link to the running kernel.

    The link dies with the kernel, and JupyterLab then shows "model not found" for the picture.
    """
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: object) -> None:
    """The server's `pre_save_hook`."""
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        drop_widget_views(model["content"])


def options(folder: Path) -> list[str]:
    """JupyterLab's options for serving the lessons in a folder."""
    return [
        f"--ServerApp.root_dir={folder.resolve()}",
        # A workspace of our own keeps the tabs of the user's other projects out of the course.
        f"--LabApp.default_url=/lab/workspaces/tictactoe/tree/{FIRST_LESSON}",
        "--FileContentsManager.pre_save_hook=tictactoe.server.before_save",
        "--ServerApp.kernel_spec_manager_class=tictactoe.server.ThisPythonOnly",
        # No pop-ups over the first lesson.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]


def serve(folder: Path, extra_options: Sequence[str] = ()) -> None:
    """Run JupyterLab on a folder of lessons until it is stopped."""
    from jupyterlab.labapp import LabApp  # slow to import, and the hook does not need it

    LabApp.launch_instance([*options(folder), *extra_options])


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2:])
