"""What the page can ask for. Requests and answers are JSON."""

import asyncio
import inspect
import json
import shutil
import traceback
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from ..._hand_ins.sandbox import inside  # noqa: F401 (it readies any Python that worker.js runs)
from . import contest, gradebook, page, views
from .week import Week

FOLDER = Path("/week")


class Desk:
    week: Week

    def __init__(self) -> None:
        self._task: asyncio.Future[Any] | None = None

    heard = staticmethod(page.heard)
    gradebook = staticmethod(gradebook.of_term)
    replay = staticmethod(contest.replay)

    def open(self, stored: dict[str, Any], results: dict[str, Any], files: Any) -> dict[str, Any]:
        """`files` has the path and the content of each one that the week names."""
        shutil.rmtree(FOLDER, ignore_errors=True)
        for name, content in files:
            (path := FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                content.to_file(file)
        self.week = Week(FOLDER, stored, page.Results(results))
        return views.overview(self.week)

    def rule(self, week: str, rulings: dict[str, Any]) -> dict[str, Any] | None:
        if week != self.week.id:
            return None
        self.week.set_rulings(rulings)
        return views.overview(self.week)

    def detail(self, student: str, exercise: str) -> str:
        return views.detail(self.week, student, exercise)

    def download(self, what: str) -> dict[str, Any]:
        return self.week.download(what)

    async def mark(self, jobs: int) -> dict[str, Any]:
        def tell(hand_in: Any, text: str) -> None:
            if text:
                page.tell("progress", f"{hand_in.student}: {text}")
            else:
                page.tell("overview", views.overview(self.week))

        await self._until_stopped(self.week.assignment.mark(page.Worker, jobs, tell))
        return views.overview(self.week)

    async def tournament(self, board: str, seed: int) -> Any:
        return await self._until_stopped(contest.play(self.week.hand_ins, board, seed))

    async def papers(self, lessons: list[str], seed: int, on_code: bool, jobs: int) -> Any:
        return await self._until_stopped(self.week.papers(lessons, seed, on_code, jobs))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _until_stopped(self, work: Coroutine[Any, Any, Any]) -> Any:
        self._task = task = asyncio.ensure_future(work)
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()


_desk = Desk()


async def answer(line: str, *files: Any) -> str:
    request = json.loads(line)
    try:
        result = getattr(_desk, request["call"])(*request["args"], *files)
        reply = {"result": await result if inspect.isawaitable(result) else result}
    except (ValueError, OSError) as error:  # these have a sentence for the teacher
        reply = {"error": str(error).replace(f"{FOLDER}/", "")}
    except BaseException:
        reply = {"error": f"The desk failed. Nothing is lost.\n{traceback.format_exc(-2)}"}
    return json.dumps({"id": request["id"], **reply})
