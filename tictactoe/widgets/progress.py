"""Show that slow work is going on."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from .._drawing.markup import paragraph
from .._progress import Sentence, Status
from .._words import plural


def thinking(nodes: int, seconds: float) -> str:
    return paragraph(f"Thinking… {plural(nodes, 'position')} in {seconds:.1f} s", bold=True)


class Interrupted(Sentence, KeyboardInterrupt):
    """Still an interrupt, so that Run All stops."""


class _Line(w.HTML):  # type: ignore[misc]
    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": ""}  # saves as nothing


@contextmanager
def progress_line(after: float = 0) -> Iterator[Status]:
    """A line of text in the notebook that appears `after` so many seconds, and goes at the end."""
    line: _Line | None = None
    due = monotonic() + after

    def report(text: str) -> None:
        nonlocal line, due
        if monotonic() < due or not hasattr(get_ipython(), "kernel"):
            return
        if line is None:
            line = _Line()
            display(line)
        line.value, due = paragraph(text), monotonic() + 0.1

    try:
        yield report
    except Interrupted:
        raise
    except KeyboardInterrupt:
        raise Interrupted("It was interrupted, so there is no result.") from None
    finally:
        if line is not None:
            line.layout.display = "none"
