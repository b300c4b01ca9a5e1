"""Show that slow work is going on."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from .._drawing.markup import paragraph
from .._progress import HOW_TO_STOP, Sentence, Status
from .._words import plural

STOPPED = "You interrupted it."


def thinking(nodes: int, seconds: float) -> str:
    return paragraph(f"Thinking… {plural(nodes, 'position')} in {seconds:.1f} s", bold=True)


class Interrupted(Sentence, KeyboardInterrupt):
    """Still an interrupt, so that Run All stops."""


class _Line(w.HTML):  # type: ignore[misc]
    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": ""}  # saves as nothing


_spare: list[_Line] = []  # a line whose work has ended, in the cell that is running


def _line_for_this_cell() -> _Line:
    get_ipython().events.register("pre_execute", _forget_spare)  # type: ignore[union-attr]
    if _spare:
        line = _spare.pop()
        line.layout.display = None
        return line
    display(line := _Line())
    return line


def _forget_spare() -> None:
    _spare.clear()


@contextmanager
def progress_line(after: float = 0) -> Iterator[Status]:
    """Show a line of text in the notebook, which appears `after` so many seconds and then goes."""
    line: _Line | None = None
    due, latest, shell = monotonic() + after, "", get_ipython()

    def report(text: str) -> None:
        nonlocal line, due, latest
        latest = text
        if monotonic() >= due and hasattr(shell, "kernel"):
            line = line or _line_for_this_cell()
            line.value, due = paragraph(text), monotonic() + 0.1

    try:
        yield report
    except Interrupted:
        raise
    except KeyboardInterrupt:
        reached = latest.removesuffix(HOW_TO_STOP).strip().removesuffix("…")
        raise Interrupted(f"{STOPPED} It had got to: {reached}" if reached else STOPPED) from None
    finally:
        if line is not None:
            line.layout.display = "none"
            _spare.append(line)
