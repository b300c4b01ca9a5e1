"""What came of calling a learner's function: an answer, or the reason why there is none."""

import linecache
import re
import reprlib
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, Literal

from .._functions.origins import is_learners
from .capture import AskedForInput

Kind = Literal["error", "steps", "time", "depth", "exit", "input"]
Place = tuple[FrameType, int]  # and a line number in it

_MESSAGES = {
    "steps": "It ran too long, so it was stopped.",
    "time": "It ran too long, and seems to wait rather than work, so it was stopped.",
    "depth": "It kept calling itself without reaching an end, so it was stopped.",
    "exit": "It called exit(). To leave a function, use return.",
    "input": "It waited for typing. It has to work from its arguments alone.",
}
_KINDS: dict[type, Kind] = {SystemExit: "exit", AskedForInput: "input", RecursionError: "depth"}


@dataclass(frozen=True)
class Problem:
    """Why a function gave no answer, and the learner's line at which that happened."""

    kind: Kind
    message: str
    line_number: int | None = None
    line: str = ""
    function: str = ""
    error: BaseException | None = field(default=None, compare=False)
    in_one_call: bool = False  # of `sum` or its like, which a tracer could not stop

    def __str__(self) -> str:
        if self.line_number is None:
            return self.message
        return f"{self.message} (line {self.line_number}{': ' if self.line else ''}{self.line})"


@dataclass(slots=True)  # not frozen, which is slower to make
class Outcome:
    """What came of one call."""

    result: Any
    problem: Problem | None = None
    steps: int = 0
    printed: str = ""  # only the start of it
    printed_length: int = 0


def problem_at(kind: Kind, places: Iterable[Place], error: BaseException | None = None) -> Problem:
    """Point at the first of these places that is in the learner's own code."""
    message = describe_error(error) if error and kind == "error" else _MESSAGES[kind]
    for frame, number in places:
        if is_learners(frame):
            line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            return Problem(kind, message, number, line[:200], frame.f_code.co_name, error)
    return Problem(kind, message, error=error)


def problem_from(error: BaseException) -> Problem:
    inside_out = reversed(list(traceback.walk_tb(error.__traceback__)))
    return problem_at(_KINDS.get(type(error), "error"), inside_out, error)


def describe_error(error: BaseException) -> str:
    try:
        words = str(error)
    except Exception:  # the learner's own __str__
        words = ""
    return _without_addresses(f"{type(error).__name__}: {words}".removesuffix(": "))[:300]


_repr = reprlib.Repr()
_repr.maxlist = _repr.maxtuple = _repr.maxset = _repr.maxdict = 11
_repr.maxother = 200


def short_repr(value: object) -> str:
    """A value in a few characters, and the same in every run."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        value = value.item()  # type: ignore[attr-defined]
    text = _without_addresses(_repr.repr(value))
    return text if len(text) <= 120 else f"{text[:117]}..."


def _without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)
