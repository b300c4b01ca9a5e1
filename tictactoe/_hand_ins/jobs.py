"""Work on several hand-ins side by side."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[object]], jobs: int) -> None:
    """Do so many at a time. With one job, it needs no event loop."""
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            await work(item)

    if jobs == 1:
        return await worker()
    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(jobs):
                group.create_task(worker())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
