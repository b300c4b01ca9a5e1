"""Questions on a student's own code, from a run that is recorded in the sandbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..._hand_ins.jobs import for_each
from ..._hand_ins.names import key_of
from ..._hand_ins.owners import HandIn
from ..._hand_ins.reading import Unreadable
from ..._hand_ins.sandbox.client import Ended, Launcher
from ..._hand_ins.sandbox.programs import Program, run_program
from ..._progress import Status
from ..marking import pictures

ASKED = 2  # on each paper
_WATCHING = f"{__package__}.watching"
_FOUND = {
    **dict.fromkeys(("exercise", "text", "answer"), str),
    **{key: [str] for key in ("code", "steps")},
    "board": pictures.SHAPE,
    "merit": int,
}


@dataclass(frozen=True)
class CodeQuestion:
    """All of it is a student's text."""

    exercise: str
    text: str
    answer: str
    code: list[str]  # whole cells
    steps: list[str]  # the worked answer
    board: dict[str, Any] | None
    merit: int


async def questions_on_code(
    launch: Launcher,
    hand_ins: Sequence[HandIn],
    lessons: Sequence[str],
    seed: int,
    jobs: int,
    status: Status,
) -> dict[str, list[CodeQuestion]]:
    """Give each student's. Somebody with no code that can be asked about gets none."""
    found: dict[str, list[CodeQuestion]] = {}

    async def ask_about(hand_in: HandIn) -> None:
        questions, luck = [], f"{seed} {key_of(hand_in.student)}"
        for file in (file for file in hand_in.files if file.kind == "ipynb"):
            beside = [each for each in hand_in.files if each.root == file.root]
            questions += await _from_one(launch, Program(file, beside), lessons, luck)
        found[hand_in.student] = _best(questions)
        status(f"Read the code of {len(found)} of {len(hand_ins)}: {hand_in.student}")

    await for_each(hand_ins, ask_about, jobs)
    return found


async def _from_one(
    launch: Launcher, program: Program, lessons: Sequence[str], luck: str
) -> list[CodeQuestion]:
    run = None
    try:
        run = await run_program(launch, program, prepare=lambda box: box.call(f"{_WATCHING}:start"))
        found = await run.sandbox.call(
            f"{_WATCHING}:questions", list(lessons), luck, gives=[_FOUND]
        )
    except (Unreadable, Ended):
        return []
    finally:
        if run:
            await run.sandbox.close()
    return [CodeQuestion(**each) for each in found]


def _best(questions: list[CodeQuestion]) -> list[CodeQuestion]:
    """Take the most telling, and of different exercises if there are two."""
    chosen: list[CodeQuestion] = []
    for _ in range(ASKED):
        others = [each for each in questions if all(each.text != c.text for c in chosen)]
        exercises = {each.exercise for each in chosen}
        chosen += sorted(others, key=lambda each: (each.exercise in exercises, -each.merit))[:1]
    return chosen
