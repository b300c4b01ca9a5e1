"""A class's hand-ins for one piece of work, and how far their marking has got."""

import hashlib
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import asdict
from typing import Any

from ..._guard.problems import describe_error
from ..._hand_ins.jobs import for_each
from ..._hand_ins.owners import HandIn
from ..._hand_ins.reading import defines, text_of
from ..._hand_ins.sandbox.client import Ended, Launcher
from ..._hand_ins.sandbox.programs import Program
from .lookalikes import lookalikes
from .marks import Marks, Ruling, marks_of
from .rerun import Settings, rerun
from .results import Result
from .syllabus import Syllabus
from .works import Work, read_work


class Assignment:
    """`results` is where each is stored as soon as it is known, so that a later run goes on."""

    def __init__(
        self,
        hand_ins: list[HandIn],
        syllabus: Syllabus,
        settings: Settings,
        results: MutableMapping[str, Any],
    ) -> None:
        self.hand_ins, self.syllabus, self.settings = hand_ins, syllabus, settings
        self.results = results
        self.works = [self._works(each) for each in hand_ins]
        self.failures: dict[str, str] = {}  # of this computer, by student

    @property
    def is_a_climb(self) -> bool:
        return self.settings.seed is not None

    def _works(self, hand_in: HandIn) -> list[Work]:
        """The same work, handed in again, counts once, and is not run again."""
        found: dict[object, Work] = {}
        for work in (read_work(program, self.syllabus) for program in self._programs(hand_in)):
            key = work.checksum or (work.name, work.refusal)
            if key not in found or self.key_of(work) in self.results:
                found[key] = work
        return list(found.values())

    def _programs(self, hand_in: HandIn) -> list[Program]:
        chosen = [file for file in hand_in.files if file.kind == "ipynb"]
        if self.is_a_climb and not chosen:  # a project may be a .py file
            chosen = [f for f in hand_in.files if f.kind and defines(text_of(f), "my_player")]
        return [Program(f, [each for each in hand_in.files if each.root == f.root]) for f in chosen]

    def key_of(self, work: Work) -> str:
        """Equal files of two students are each run, so that neither result rests on the other."""
        parts = work.checksum, str(work.program.file), self.settings.fingerprint
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def _undone(self, n: int) -> list[Work]:
        works = (work for work in self.works[n] if not work.refusal)
        return [work for work in works if self.key_of(work) not in self.results]

    def waiting(self) -> list[int]:
        return [n for n in range(len(self.hand_ins)) if self._undone(n)]

    async def mark(
        self, launch: Launcher, jobs: int, tell: Callable[[HandIn, str], object]
    ) -> None:
        """`tell` hears how far each has got, and an empty string when one is finished."""

        async def mark_one(n: int) -> None:
            hand_in = self.hand_ins[n]
            try:
                for work in self._undone(n):
                    result = await rerun(
                        launch, work.program, self.settings, lambda text: tell(hand_in, text)
                    )
                    self.results[self.key_of(work)] = asdict(result)
            except (OSError, Ended) as error:  # one hand-in must not cost the class its marks
                self.failures[hand_in.student] = describe_error(error).partition(": ")[2]
            else:
                self.failures.pop(hand_in.student, None)
                tell(hand_in, "")

        await for_each(self.waiting(), mark_one, jobs)
        await for_each(self.waiting(), mark_one, 1)  # a second try, one at a time

    def marks(self, rulings: Mapping[str, Ruling] | None = None) -> list[Marks]:
        alike = lookalikes({h.student: w for h, w in zip(self.hand_ins, self.works, strict=True)})
        everybody = []
        for hand_in, works in zip(self.hand_ins, self.works, strict=True):
            stored = (self.results.get(self.key_of(work)) for work in works)
            results = [Result.of(each) if each else None for each in stored]
            ruling = (rulings or {}).get(hand_in.student, Ruling())
            marks = marks_of(hand_in, list(zip(works, results, strict=True)), self.syllabus, ruling)
            marks.private_notes += alike[hand_in.student]
            if not marks.is_finished and (why := self.failures.get(hand_in.student)):
                marks.notes.append(f"This computer failed to run it. {why}")
            everybody.append(marks)
        return everybody
