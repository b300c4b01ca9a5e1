"""Explain a learner's own file called tictactoe.py, which hides the package."""

import sys
from pathlib import Path


class NameClash:
    """An import hook that finds nothing, and only objects."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "tictactoe" and Path("tictactoe.py").is_file():
            raise ImportError(
                f"Your file {Path('tictactoe.py').absolute()} has the name of the course's "
                "package, and hides it. Rename it, say to my_game.py, and run this cell again."
            )


if __name__ == "__main__":
    sys.meta_path.insert(0, NameClash())
