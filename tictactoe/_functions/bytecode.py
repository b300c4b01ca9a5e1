"""Look at the code of a function, without running it."""

import dis
import inspect
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from ..board import Board

CACHED = type(cache(id))  # the type of a function under @cache or @lru_cache

_turn = threading.RLock()
_turn_ends = 0.0


@contextmanager
def taking_turns() -> Iterator[bool]:
    """For giving functions their counted code, and for whatever should not see that code.

    It is False if another thread has had its turn for a second, and may never finish.
    """
    global _turn_ends
    if is_mine := _turn.acquire(timeout=max(0, _turn_ends - monotonic())):
        _turn_ends = monotonic() + 1
    try:
        yield is_mine
    finally:
        if is_mine:
            _turn.release()


def code_of(function: Any) -> CodeType | None:
    """The code that does the work of `function`, looking through caches and partials."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    if not hasattr(function, "__code__") and callable(function):
        function = type(function).__call__
    with taking_turns():
        return getattr(function, "__code__", None)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and every function and comprehension that is written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def instructions(code: CodeType) -> list[tuple[str, object]]:
    """What the code does, apart from its comments, docstring and layout."""
    # How a method is called depends on what else was compiled with it.
    unimportant = {"NOP", "EXTENDED_ARG", "PUSH_NULL"}
    return [
        (step.opname.replace("LOAD_METHOD", "LOAD_ATTR"), _operand(step))
        for step in dis.get_instructions(code)
        if step.opname not in unimportant
    ]


def _operand(step: dis.Instruction) -> object:
    if isinstance(step.argval, CodeType):  # a comprehension, which records its own line number
        return instructions(step.argval)
    return None if step.opcode in dis.hasjrel else step.argval


def arguments_of(frame: FrameType) -> dict[str, Any]:
    """By name. Once a call is under way, they are whatever those variables now hold."""
    code, values = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: values[name] for name in names if name in values}


def board_argument(frame: FrameType, kind: type[Board] = Board) -> Board | None:
    """The first Board among a call's arguments. A count asks at every call, so it makes no dict."""
    code, values = frame.f_code, frame.f_locals
    for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
        if isinstance(found := values.get(name), kind):
            return found
    return None


def assign_for(caller: FrameType, value: object) -> str:
    """Do the assignment of a cell's `name = call()`, for a call that is about to raise.

    Gives the name, or an empty string if the caller is not such a statement.
    """
    then = next(s for s in dis.get_instructions(caller.f_code) if s.offset > caller.f_lasti)
    if then.opname not in ("STORE_NAME", "STORE_GLOBAL"):
        return ""
    caller.f_globals[then.argval] = value
    return str(then.argval)
