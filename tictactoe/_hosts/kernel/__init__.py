"""Scripts that each of the course's kernels runs as it starts, on a server or in a browser.

None of them imports the package: a learner's own tictactoe.py would be found in its place.
"""

from pathlib import Path, PurePath

FOLDER = Path(__file__).parent
SCRIPTS = ("name_clash.py", "output_cap.py", "stops.py")


def startup_code(folder: PurePath = FOLDER, scripts: tuple[str, ...] = SCRIPTS) -> str:
    """One line of Python that runs the scripts, and leaves no name in the learner's notebook."""
    paths = [str(folder / script) for script in scripts]
    return f"[__import__('runpy').run_path(p, run_name='__main__') for p in {paths!a}] and None"
