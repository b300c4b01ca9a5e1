"""One week's hand-ins on the desk, set up as the command sets up its own."""

from base64 import b64encode
from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..._hand_ins.class_list import Student, read_class_list, who_is
from ..._hand_ins.owners import claims_on, hand_ins_of
from ..._hand_ins.reading import Unreadable
from ..._hand_ins.unpacking import files_at
from ..._lesson_files.course import PACKAGE
from ..._pyodide.zips import zipped
from ..commands import reading
from ..marking import feedback
from ..marking.assignment import Assignment
from ..marking.grading_sheets import GradingSheet, differing_lessons
from ..marking.marks import Marks, Ruling
from ..marking.own_exercises import load_own
from ..marking.rerun import Settings
from ..marking.spreadsheet import CLIMB_COLUMNS, FIXED_COLUMNS, marks_csv
from ..marking.syllabus import Syllabus
from ..papers.layout import pages
from ..papers.own_code import questions_on_code
from ..papers.setting import drills_for, set_papers
from .page import Worker, tell

PUBLISHED = PACKAGE.with_name("published_lessons")  # those of this site


@cache
def _syllabus(lessons: tuple[str, ...], own: tuple[str, ...]) -> Syllabus:
    return Syllabus(lessons, (), own, PUBLISHED)


def _as_listed(name: str, students: list[Student], loosely: bool = False) -> str:
    fits = who_is(name, students, loosely)
    return fits[0].name if len(fits) == 1 else name


class Week:
    """`folder` has a folder for each kind of file. `stored` is a Week of page/desk/types.d.ts."""

    def __init__(self, folder: Path, stored: dict[str, Any], results: dict[str, Any]) -> None:
        for name in ("hand-ins", "class", "sheet", "exercises", "scratch"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        self.own = load_own(sorted(folder.glob("exercises/*")), FIXED_COLUMNS + CLIMB_COLUMNS)
        self.files = files_at(folder / "hand-ins", folder / "scratch")
        self.claims, students = claims_on(self.files), []
        for path in folder.glob("class/*"):
            with reading(Path(path.name)):
                students = read_class_list(path, {each.name for each in self.claims})
        self.id, self._has_a_list = stored["id"], bool(students)
        settled = {
            head: name and _as_listed(name, students) for head, name in stored["settled"].items()
        }
        self.left_out = [each for each in self.claims if settled.get(each.head, "") is None]
        claims = [each for each in self.claims if each not in self.left_out]
        self.hand_ins = hand_ins_of(claims, students, settled)
        # A row goes by a file's name or its path, until the teacher says whose that is.
        self._settled = {c.name: settled[c.head] for c in claims if settled.get(c.head)} | settled
        self.assignment = Assignment(
            [each for each in self.hand_ins if not (each.doubt and students)],
            _syllabus(tuple(stored["lessons"]), tuple(self.own.tables)),
            Settings(own=self.own, finds_lines=True, seed=stored["seed"]),
            results,
        )
        self.sheet, self.sheet_trouble = None, ""
        for path in folder.glob("sheet/*"):
            try:
                self.sheet = GradingSheet(path, stored["column"], self.assignment.hand_ins)
            except Unreadable as why:
                self.sheet_trouble = str(why).replace("with --column", "as its Column")
        self.set_rulings(stored["rulings"])

    def set_rulings(self, stored: dict[str, Any]) -> None:
        """A ruling follows its student, if their file has been settled or their name respelled."""
        students = [Student(each.student) for each in self.assignment.hand_ins]
        self.rulings: dict[str, Ruling] = {}
        for name, ruling in stored.items():
            now = name if Student(name) in students else self._settled.get(name)
            now = now or _as_listed(name, students, self._has_a_list)
            is_free = now not in stored and now not in self.rulings
            self.rulings[now if is_free else name] = Ruling(**ruling)

    def marks(self) -> list[Marks]:
        return self.assignment.marks(self.rulings)

    def usual_lessons(self) -> list[str]:
        """List those that at least half of the hand-ins have."""
        each = [{n for work in works for n in work.lessons} for works in self.assignment.works]
        counts = Counter(number for numbers in each for number in numbers)
        known = self.assignment.syllabus.exercises
        return sorted(n for n in counts if n in known and 2 * counts[n] >= sum(map(bool, each)))

    def download(self, what: str) -> dict[str, Any]:
        """Give a file's name and content, and what to tell the teacher of it."""
        everybody, is_a_climb, story = self.marks(), self.assignment.is_a_climb, list[str]()
        if what in ("marks", "semicolons"):
            delimiter = "," if what == "marks" else ";"
            name, content = "marks.csv", marks_csv(everybody, is_a_climb, delimiter)
        elif what == "pages":
            moodle_ids = self.sheet.moodle_ids() if self.sheet else {}
            name, content = "feedback.zip", zipped(feedback.pages(everybody, moodle_ids))
        elif what == "sheet" and self.sheet:
            if not is_a_climb and (question := differing_lessons(everybody)):
                raise ValueError(f"No grade was filled in. {question} Tick them under Hand-ins.")
            name, (content, story) = "marks-upload.csv", self.sheet.filled(everybody, is_a_climb)
        else:
            name, content = f"{what}_sample.py", self.own.sample_to_hand_out(what).encode()
        return {"name": name, "content": b64encode(content).decode(), "story": story}

    async def papers(self, lessons: list[str], seed: int, on_code: bool, jobs: int) -> str:
        """Give a zip of the command's files."""
        hand_ins, drills = [each for each in self.hand_ins if not each.doubt], drills_for(lessons)
        asked, status = hand_ins if on_code else [], partial(tell, "progress")
        own_code = await questions_on_code(Worker, asked, lessons, seed, jobs, status)
        papers = set_papers([each.student for each in hand_ins], drills, seed, own_code)
        return b64encode(zipped(pages(papers, seed, on_code))).decode()
