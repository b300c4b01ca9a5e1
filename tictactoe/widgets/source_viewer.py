"""Show one of the package's files. A notebook in the browser has no folder to open it from."""

from pathlib import Path

from IPython.display import Markdown

_PACKAGE = Path(__file__).parents[1]


def show_file(name: str) -> Markdown:
    """The code of a file such as "board.py" or "solver/exact.py": the very code that runs."""
    files = {path.relative_to(_PACKAGE).as_posix(): path for path in _PACKAGE.rglob("*.py")}
    if not isinstance(name, str) or name not in files:
        engine = sorted(each for each in files if "/" not in each and not each.startswith("_"))
        raise ValueError(f"The package has no file {name!r}. Try one of: {', '.join(engine)}.")
    return Markdown(f"````python\n{files[name].read_text(encoding='utf-8')}````")
