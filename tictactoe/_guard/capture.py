"""Keep a function that is run thousands of times from printing to, or prompting, the notebook.

A widget's callback can run on another thread while a cell is running. So the streams are never
simply swapped: while any thread is hushed they are routers, which serve each thread its own.
"""

import builtins
import io
import sys
import threading
from collections.abc import Callable
from contextvars import ContextVar
from time import monotonic
from typing import Any

KEPT = 400  # characters
SHOWN = 5_000  # characters, where printing is let through; a picture counts as 200


class AskedForInput(BaseException):
    """Not an Exception, so that a loop which retries on errors does not ask for ever."""


class Printout:
    """Keeps the start of what is printed, and counts the rest.

    With `echo`, the start is shown as well, and input() works.
    """

    def __init__(self, echo: bool = False) -> None:
        self.echo, self.room = echo, SHOWN
        self.text, self.length = "", 0
        self.waited = 0.0  # seconds spent on input()
        self.deaf = False

    def write(self, write: Callable[[str], object], text: str) -> int:
        if not self.deaf:
            self.text += text[: KEPT - len(self.text)]
            self.length += len(text)
            if self.echo and self.room >= 0:
                write(text[: self.room])
                self.room -= len(text)
                if self.room < 0:
                    write("\n(The rest of what it prints is not shown.)\n")
        return len(text)

    def publish(self, publish: Callable[..., object], *args: Any, **kwargs: Any) -> None:
        if self.echo and self.room > 200:
            self.room -= 200
            publish(*args, **kwargs)
        else:
            sys.stdout.write("(a picture)\n")

    def ask(self, ask: Callable[..., object], *args: Any, **kwargs: Any) -> object:
        if not self.echo:
            raise AskedForInput
        start = monotonic()
        try:
            return ask(*args, **kwargs)
        finally:
            self.waited += monotonic() - start
            self.room = SHOWN  # a person is reading along


_printout: ContextVar[Printout | None] = ContextVar("printout", default=None)  # of this thread
_lock = threading.RLock()
_hushed: list["hushed"] = []
_installed: list[tuple[Any, str, "_Router"]] = []


class _Router:
    """Stands in for a function. A hushed thread's calls go to a method of its Printout."""

    def __init__(self, original: Any, method: Callable[..., Any]) -> None:
        self.original, self.method = original, method

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        printout = _printout.get()
        if printout is None:
            return self.original(*args, **kwargs)
        return self.method(printout, self.original, *args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)


class _Output(_Router):
    def __init__(self, original: Any, method: Callable[..., Any]) -> None:
        super().__init__(original, method)
        self.write = _Router((original or io.StringIO()).write, method)

    def flush(self) -> None:
        printout = _printout.get()
        if printout is None or (printout.echo and printout.room >= 0):  # a kernel's flush is slow
            self.original.flush()


class _Input(_Router):
    def __init__(self, original: Any, method: Callable[..., Any]) -> None:
        super().__init__(original, method)
        stream = original or io.StringIO()
        self.read, self.readline = _Router(stream.read, method), _Router(stream.readline, method)


class hushed:
    """In a `with`, sends this thread's print(), display() and input() to `printout`.

    With None it only sets up the routers, once for the many calls inside.
    """

    def __init__(self, printout: Printout | None) -> None:
        self.printout, self.outer = printout, _printout.get()

    def __enter__(self) -> None:
        with _lock:
            _hushed.append(self)
            if not isinstance(sys.stdout, _Router):
                _install()
        # Inside a function that is hushed already, nothing may get through.
        if self.printout and not (self.outer and self.printout.echo):
            _printout.set(self.printout)

    def __exit__(self, *_: object) -> None:
        _printout.set(self.outer)
        with _lock:
            _hushed.remove(self)
            while _installed and not _hushed:
                owner, name, router = _installed.pop()
                if getattr(owner, name) is router:  # else somebody has put their own there since
                    setattr(owner, name, router.original)


def _install() -> None:
    routes: list[tuple[Any, str, type[_Router], Callable[..., Any]]] = [
        (sys, "stdout", _Output, Printout.write),
        (sys, "stderr", _Output, Printout.write),
        (sys, "stdin", _Input, Printout.ask),
        (sys, "breakpointhook", _Router, Printout.ask),
        (builtins, "input", _Router, Printout.ask),
    ]
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        routes.append((shell.display_pub, "publish", _Router, Printout.publish))
    for owner, name, kind, method in routes:
        if not isinstance(original := getattr(owner, name), _Router):  # an interrupt may leave one
            _installed.append((owner, name, router := kind(original, method)))
            setattr(owner, name, router)
