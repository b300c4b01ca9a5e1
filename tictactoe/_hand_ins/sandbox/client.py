"""Call functions in a sandbox, from outside it. Nothing that comes back is trusted."""

import asyncio
import json
import pickle
from base64 import b64encode
from collections.abc import Callable
from typing import Any, Protocol

from .shapes import checked

# In seconds. A working Python says that it is alive every two, however long it takes to answer.
TO_START, OF_SILENCE, TO_ANSWER = 600, 90, 1800
MAX_ANSWER = 20_000_000  # characters


class Ended(Exception):
    """The sandbox's Python is gone. The message continues "It …"."""

    may_be_luck = False

    def __init__(self, words: str, last_line: str = "") -> None:
        super().__init__(words)
        self.last_line = last_line


class Died(Ended):
    """It was not ended from here."""

    may_be_luck = True


class NoSandbox(OSError):
    """This computer could not start one, which is no fault of a hand-in's."""


class Channel(Protocol):
    """Lines to and from a worker."""

    def send(self, line: str) -> None: ...

    async def receive(self) -> str:
        """Raises Ended."""

    async def close(self) -> None: ...


Launcher = Callable[[], Channel]


class Sandbox:
    def __init__(self, launch: Launcher) -> None:
        self._channel = launch()
        self._is_ready = False

    async def call(self, function: str, *args: object, gives: Any = None) -> Any:
        """Call "module:function", and check that its result has the shape of `gives`."""
        if not self._is_ready:
            try:
                await self._next_line(TO_START, TO_START)
            except Ended as why:
                raise NoSandbox(f"This computer could not start the sandbox: it {why}.") from None
            self._is_ready = True
        self._channel.send(b64encode(pickle.dumps((function, args), 4)).decode())
        line = await self._next_line(OF_SILENCE, TO_ANSWER)
        try:
            return checked(json.loads(line)["result"], gives)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Ended("left Python in no state to go on", checked(line[:200], str)) from None

    async def _next_line(self, most_silence: int, most_time: int) -> str:
        """Count waits and not the clock, which runs on while a laptop sleeps."""
        silence = waited = 0.0
        loop = asyncio.get_running_loop()
        while silence < most_silence and waited < most_time:
            began = loop.time()
            try:
                line = await asyncio.wait_for(self._channel.receive(), 1)
            except TimeoutError:
                silence, waited = silence + 1, waited + 1
                continue
            if line == "deaf":
                break
            if line:
                return line
            silence, waited = 0, waited + min(1, loop.time() - began)
        raise Ended("ran too long, and was stopped")

    async def close(self) -> None:
        await self._channel.close()
