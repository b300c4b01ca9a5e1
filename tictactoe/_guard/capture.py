"""Keep a function that is run thousands of times from printing to, or prompting, the notebook.

A widget's callback can run on another thread while a cell is running. So the streams are never
simply swapped: while any thread is captured they are routers, which serve each thread its own.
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


class CapturedOutput:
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


_output: ContextVar[CapturedOutput | None] = ContextVar("output", default=None)  # of this thread
_lock = threading.RLock()
_active: list["captured"] = []
_installed: list[tuple[Any, str, "_Router"]] = []


class _Router:
    """Stands in for a function. A captured thread's calls go to a method of its CapturedOutput."""

    def __init__(self, original: Any, method: Callable[..., Any]) -> None:
        self.original, self.method = original, method

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        output = _output.get()
        if output is None:
            return self.original(*args, **kwargs)
        return self.method(output, self.original, *args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)


class _Output(_Router):
    def __init__(self, original: Any, method: Callable[..., Any]) -> None:
        super().__init__(original, method)
        self.write = _Router((original or io.StringIO()).write, method)

    def flush(self) -> None:
        output = _output.get()
        if output is None or (output.echo and output.room >= 0):  # a kernel's flush is slow
            self.original.flush()


class _Input(_Router):
    def __init__(self, original: Any, method: Callable[..., Any]) -> None:
        super().__init__(original, method)
        stream = original or io.StringIO()
        self.read, self.readline = _Router(stream.read, method), _Router(stream.readline, method)


class captured:
    """In a `with`, sends this thread's print(), display() and input() to `output`.

    With None it only sets up the routers, once for the many calls inside.
    """

    def __init__(self, output: CapturedOutput | None) -> None:
        self.output, self.outer = output, _output.get()

    def __enter__(self) -> None:
        with _lock:
            _active.append(self)
            if not isinstance(sys.stdout, _Router):
                _install()
        # Inside a function that is captured already, nothing may get through.
        if self.output and not (self.outer and self.output.echo):
            _output.set(self.output)

    def __exit__(self, *_: object) -> None:
        _output.set(self.outer)
        with _lock:
            _active.remove(self)
            while _installed and not _active:
                owner, name, router = _installed.pop()
                if getattr(owner, name) is router:  # else somebody has put their own there since
                    setattr(owner, name, router.original)


def _install() -> None:
    routes: list[tuple[Any, str, type[_Router], Callable[..., Any]]] = [
        (sys, "stdout", _Output, CapturedOutput.write),
        (sys, "stderr", _Output, CapturedOutput.write),
        (sys, "stdin", _Input, CapturedOutput.ask),
        (sys, "breakpointhook", _Router, CapturedOutput.ask),
        (builtins, "input", _Router, CapturedOutput.ask),
    ]
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        routes.append((shell.display_pub, "publish", _Router, CapturedOutput.publish))
    for owner, name, kind, method in routes:
        if not isinstance(original := getattr(owner, name), _Router):  # an interrupt may leave one
            _installed.append((owner, name, router := kind(original, method)))
            setattr(owner, name, router)
