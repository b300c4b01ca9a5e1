"""Which lessons there are, and which of their exercises count."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..._lesson_files.course import find_lessons, number_of
from ..._lesson_files.notebooks import notebooks_in, read_notebook
from ..._lesson_files.stamps import checksum, exercise_in, issued_checksums
from ...exercises.catalogue import exercises, look_up, of_lesson

OWN = "own"  # stands for the lesson of a teacher's exercises


class Syllabus:
    """`lessons` and `only` are what the teacher named.

    `folder` has their version of the lessons.
    """

    def __init__(
        self,
        lessons: Sequence[str] = (),
        only: Sequence[str] = (),
        own: Sequence[str] = (),
        folder: Path | None = None,
    ) -> None:
        self.stems = {lesson.stem: number_of(lesson) for lesson in find_lessons()}
        self.exercises = {n: [each.name for each in of_lesson(n)] for n in self.stems.values()}
        self.issued: set[str] = set()  # the checksums of the cells that were handed out
        for lesson in find_lessons():
            self.issued |= set(issued_checksums(read_notebook(lesson)))
        for lesson in notebooks_in(folder) if folder else ():
            cells = read_notebook(lesson).cells
            self.issued |= {checksum(cell.source) for cell in cells}
            names = [name for name in map(exercise_in, cells) if name in exercises()]
            self.exercises[self.stems.get(lesson.stem, lesson.stem)] = list(dict.fromkeys(names))
        self.named = list(dict.fromkeys(map(self._known_as, lessons)))
        self.only = [look_up(name, exercises()).name for name in dict.fromkeys(only)]
        self.own = list(own)

    def _known_as(self, given: str) -> str:
        stem = given.removesuffix(".ipynb")
        for each in (stem, self.stems.get(stem), stem.lower(), f"0{stem.lower()}"):
            if each in self.exercises:
                return each
        raise ValueError(f"No lesson is called {given}. Try: {' '.join(self.exercises)}.")

    def lessons_of(
        self, stamp: str, in_its_name: str, title: str, checked: list[str]
    ) -> dict[str, list[str]]:
        """Tell a notebook's lessons by its stamp, its title, its name, or else its exercises."""
        numbered = re.match(r"# (\d\d[a-z]?) · ", title)
        for number in (self.stems.get(stamp, stamp), numbered and numbered[1]):
            if number in self.exercises:
                return {number: self.exercises[number]}
        ours = [name for name in dict.fromkeys(checked) if name not in self.own]
        if stamp:  # a lesson of the teacher's, of which we have no copy
            return {re.sub(r"[^\w -]", "", stamp)[:40]: ours} if ours else {}
        numbers = [exercises()[name].lesson for name in ours]
        if in_its_name and (in_its_name in numbers or not numbers):
            numbers = [in_its_name]
        return {number: self.exercises[number] for number in numbers}

    def asked(self, found: dict[str, list[str]]) -> dict[str, list[str]]:
        """Give the exercises to show for a student whose hand-ins have these lessons."""
        lessons = {each: self.exercises[each] for each in self.named} or dict(sorted(found.items()))
        lessons = {key: [n for n in names if n not in self.own] for key, names in lessons.items()}
        if self.only:
            lessons = {}
            for name in self.only:
                lessons.setdefault(
                    OWN if name in self.own else exercises()[name].lesson, []
                ).append(name)
        elif self.own:
            lessons[OWN] = self.own
        return lessons

    def counts(self, name: str) -> bool:
        return bool(self.only) or not exercises()[name].optional
