"""Keep a function that is run thousands of times from printing to, or prompting, the notebook."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

KEPT = 400  # characters


class AskedForInput(BaseException):
    """Not an Exception, so that a loop which retries on errors does not ask for ever."""


class Printout(io.TextIOBase):
    """A stream that keeps the start of what is written to it, and counts the rest."""

    text = ""
    length = 0

    def write(self, text: str) -> int:
        self.text += text[: KEPT - len(self.text)]
        self.length += len(text)
        return len(text)

    def publish(self, *args: Any, **kwargs: Any) -> None:
        self.write("(a picture)\n")


def _refuse_input(*args: Any, **kwargs: Any) -> NoReturn:
    raise AskedForInput


@contextmanager
def hushed() -> Iterator[Printout]:
    """Catch print() and display(), and refuse input(), for the length of the block."""
    printout = Printout()
    swaps: list[tuple[Any, str, Any]] = [
        (sys, "stdout", printout),
        (sys, "stderr", printout),
        (sys, "stdin", io.StringIO()),
        (sys, "breakpointhook", _refuse_input),
        (builtins, "input", _refuse_input),
    ]
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        swaps.append((shell.display_pub, "publish", printout.publish))
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in swaps]
    try:
        for owner, name, value in swaps:
            setattr(owner, name, value)
        yield printout
    finally:
        for owner, name, value in originals:
            setattr(owner, name, value)
