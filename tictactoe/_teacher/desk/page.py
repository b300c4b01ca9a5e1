"""Talk to the page: tell it what happens, and have it start sandboxes."""

import asyncio
import json
from itertools import count
from typing import Any

from ..._hand_ins.sandbox.client import Died, Ended

_numbers = count()
_open: dict[int, "Worker"] = {}


def tell(event: str, *details: object) -> None:
    from sandbox_host import send

    send(json.dumps({"event": event, "details": details}))


class Results(dict[str, Any]):
    """A dictionary that has the page store each entry at once."""

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        tell("result", key, value)


class Worker:
    """A Channel to a sandbox, which page/desk/frame.js runs."""

    def __init__(self) -> None:
        self._number = next(_numbers)
        self._lines: asyncio.Queue[str | Ended] = asyncio.Queue()
        _open[self._number] = self
        tell("sandbox", {"id": self._number, "open": True})

    def send(self, line: str) -> None:
        tell("sandbox", {"id": self._number, "line": line})

    async def receive(self) -> str:
        if isinstance(line := await self._lines.get(), Ended):
            raise line
        return line

    async def close(self) -> None:
        _open.pop(self._number, None)
        tell("sandbox", {"id": self._number, "close": True})


def heard(number: int, line: str | None, is_too_much: bool) -> None:
    """With no line, the sandbox is gone."""
    if worker := _open.get(number):
        end = Ended("gave far too long an answer") if is_too_much else Died("ended Python")
        worker._lines.put_nowait(end if line is None else line)
