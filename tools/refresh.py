"""Run lessons and save their outputs, so that they read well before a learner runs them.

Nothing that varies from run to run is saved: a second refresh changes no byte.
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from tictactoe._hosts.server import ThisPythonOnly
from tictactoe._lesson_files.notebooks import drop_widget_views
from tictactoe._lesson_files.stamps import stamp

LESSONS = Path(__file__).resolve().parents[1] / "notebooks"
KERNELSPEC = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
SECONDS_PER_CELL = 300
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


class RefreshError(Exception):
    """A notebook could not be read or run."""


def read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (OSError, ValueError, nbformat.ValidationError) as error:
        raise RefreshError(f"It cannot be read as a notebook: {error}") from None
    return notebook


def write(notebook: NotebookNode, path: Path) -> None:
    path.write_bytes(f"{nbformat.writes(notebook)}\n".encode())


def execute(notebook: NotebookNode, folder: Path) -> None:
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPythonOnly()),
        timeout=SECONDS_PER_CELL,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    # An empty IPython folder keeps the maintainer's start-up files out of the outputs.
    with tempfile.TemporaryDirectory() as profile:
        try:
            client.execute(cwd=folder, env={**os.environ, "IPYTHONDIR": profile}, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            cause = COLOUR_CODE.sub("", str(error)).strip()
            raise RefreshError(f"Code cell {client.code_cells_executed} failed. {cause}") from None


def tidy(notebook: NotebookNode) -> None:
    """Remove what belongs to one run or one machine."""
    drop_widget_views(notebook)
    notebook.metadata.kernelspec = KERNELSPEC
    notebook.metadata.language_info.pop("version", None)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)


def refresh(path: Path) -> bool:
    """Run one notebook, save it, and say whether the file changed."""
    notebook = read(path)
    before = path.read_bytes()
    stamp(notebook, path.stem, counts_as_newer=True)
    try:
        write(notebook, path)  # first, as the checker reads its starters from the stamped file
        execute(notebook, path.parent)
    except BaseException:
        path.write_bytes(before)
        raise
    tidy(notebook)
    write(notebook, path)
    return path.read_bytes() != before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", nargs="*", type=Path, help="default: every lesson")
    failed = False
    for path in parser.parse_args().notebook or sorted(LESSONS.glob("*.ipynb")):
        try:
            print(f"{path.name}: {'refreshed' if refresh(path) else 'unchanged'}", flush=True)
        except RefreshError as error:
            print(f"{path.name} was left as it is. {error}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
