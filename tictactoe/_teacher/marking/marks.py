"""One student's marks, from the results of their own notebooks alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..._hand_ins.owners import HandIn
from ...analysis.matches import RUNGS
from .results import Climb, Result, Verdict
from .syllabus import OWN, Syllabus
from .works import Work

CLIMB = "climb"  # stands for its lesson, where a teacher overrides a mark


@dataclass
class Ruling:
    """What a teacher has decided about one student's work."""

    verdicts: dict[str, bool] = field(default_factory=dict)  # whether each exercise is passed
    marks: dict[str, float] = field(default_factory=dict)  # by lesson
    comment: str = ""


@dataclass
class Marks:
    hand_in: HandIn
    lessons: dict[str, list[str]]  # each with the exercises that are shown
    counted: list[str]
    ruling: Ruling = field(default_factory=Ruling)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    climb: Climb | None = None
    writing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    private_notes: list[str] = field(default_factory=list)  # which stay off the student's page
    doubts: list[str] = field(default_factory=list)  # why it takes a teacher to give the grade
    is_marked: bool = False  # whether any program was run
    is_finished: bool = True

    @property
    def student(self) -> str:
        return f"(whose?) {self.hand_in.student}" if self.hand_in.doubt else self.hand_in.student

    @property
    def shown(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.lessons.values() for name in names))

    def verdict(self, name: str) -> Verdict:
        missing = Verdict("not attempted" if self.is_marked or not self.hand_in.files else "error")
        verdict = self.verdicts.get(name, missing)
        if name not in self.ruling.verdicts:
            return verdict
        status = "passed" if self.ruling.verdicts[name] else "failed"
        return replace(verdict, status=status, note="the teacher decided this one.", doubt="")

    def total(self, lesson: str) -> tuple[float, int]:
        """Give the mark for one lesson, and what it is out of."""
        names = [name for name in self.lessons[lesson] if name in self.counted]
        passed = sum(self.verdict(name).status == "passed" for name in names)
        return self.ruling.marks.get(lesson, passed), len(names)

    @property
    def passed(self) -> float:
        return sum(self.total(lesson)[0] for lesson in self.lessons)

    @property
    def out_of(self) -> int:
        return sum(self.total(lesson)[1] for lesson in self.lessons)

    @property
    def rungs(self) -> float | None:
        return self.ruling.marks.get(CLIMB, self.climb.cleared if self.climb else None)

    def share(self, is_a_climb: bool) -> float | str:
        """Give the share of full marks, or else the reason why it takes a teacher to say."""
        keys = [CLIMB] if is_a_climb else self.lessons
        if not keys or not all(key in self.ruling.marks for key in keys):
            if not (self.is_finished and self.is_marked):
                return " ".join(self.notes) or "It has not been marked."
            if (
                why := self._doubt_about_the_climb()
                if is_a_climb
                else self._doubt_about_exercises()
            ):
                return why
        return (self.rungs or 0) / len(RUNGS) if is_a_climb else self.passed / max(self.out_of, 1)

    def _doubt_about_the_climb(self) -> str:
        flagged = self.climb.note if self.climb and self.climb.flag else ""
        return flagged or " ".join(self.doubts)

    def _doubt_about_exercises(self) -> str:
        if not self.out_of:
            return "It has no exercise that counts."
        unsettled = [
            name
            for name in self.counted
            if self.verdict(name).status != "passed" and name not in self.ruling.verdicts
        ]
        own = [f"{name}: {why}" for name in unsettled if (why := self.verdict(name).doubt)]
        return " ".join([*self.doubts, *own]) if unsettled else ""


def marks_of(
    hand_in: HandIn,
    works: Sequence[tuple[Work, Result | None]],
    syllabus: Syllabus,
    ruling: Ruling,
) -> Marks:
    found = {key: names for work, _ in works for key, names in work.lessons.items()}
    lessons = syllabus.asked(found)
    counted = [name for names in lessons.values() for name in names if syllabus.counts(name)]
    marks = Marks(hand_in, lessons, counted, ruling, private_notes=[*hand_in.notes])
    marks.private_notes += filter(None, [hand_in.doubt])
    _note_other_files(marks, [work for work, _ in works])
    for work, result in works:
        if work.refusal:
            marks.notes.append(f"{work.name}: {work.refusal}")
            marks.doubts.append(marks.notes[-1])
        elif result is None:
            marks.is_finished = False
        else:
            _add(marks, work, result, is_one_of_several=len(works) > 1)
    if marks.is_marked and marks.is_finished:
        _note_what_differs(marks, found, [(work, result) for work, result in works if result])
    return marks


def _note_other_files(marks: Marks, works: list[Work]) -> None:
    files = marks.hand_in.files
    refusals = [f"{file.name}: {file.refusal}" for file in files if file.refusal]
    marks.notes += refusals if files else ["Nothing was handed in."]
    marks.doubts += [note for note in refusals if "empty" not in note]
    run = {work.name for work in works}
    others = sorted({f.name for f in files if not f.refusal and f.kind != "ipynb"} - run)
    if others:
        more = f" and {len(others) - 5} more" if others[5:] else ""
        marks.notes.append(f"Not a notebook, so not marked: {', '.join(others[:5])}{more}.")


def _add(marks: Marks, work: Work, result: Result, is_one_of_several: bool) -> None:
    marks.is_marked, notes = True, list(result.notes)
    marks.doubts += filter(None, [result.doubt])
    if result.climb and (not marks.climb or result.climb.merit > marks.climb.merit):
        marks.climb, marks.writing = result.climb, work.writing
    elif not result.climb and not result.verdicts:
        notes.append("It has no checked exercise.")
    marks.notes += [f"{work.name}:", *notes] if notes and is_one_of_several else notes
    for name, verdict in result.verdicts.items():
        marks.verdicts[name] = min(marks.verdicts.get(name, verdict), verdict, key=lambda v: v.rank)


def _note_what_differs(
    marks: Marks, found: dict[str, list[str]], works: list[tuple[Work, Result]]
) -> None:
    asked = marks.lessons.keys() - {OWN}
    if (
        asked
        and found
        and marks.verdicts.keys().isdisjoint(set(marks.counted) - {*marks.lessons.get(OWN, ())})
        and asked.isdisjoint(found)
    ):
        marks.notes.append(f"It is lesson {' and '.join(found)}, which was not asked for.")
        marks.doubts.append(marks.notes[-1])
    elif absent := [name for name in marks.counted if name not in marks.verdicts]:
        marks.notes.append(f"It has no check line for {', '.join(absent)}.")
    for name in marks.shown:
        saved = [work.saved[name] for work, _ in works if name in work.saved]
        status = marks.verdicts.get(name, Verdict("not attempted")).status
        if saved and any(saved) != (status in ("passed", "borrowed")):
            shown = "passed" if any(saved) else "not right"
            marks.notes.append(
                f"{name} was saved as {shown}, but run from the top it is: {status}."
            )
    for key in filter(marks.ruling.marks.__contains__, marks.lessons):
        passed = replace(marks, ruling=Ruling()).total(key)[0]
        if passed > marks.ruling.marks[key]:
            marks.private_notes.append(f"Your own mark for {key} counts, but it passes {passed:g}.")
    lessons = [key for work, _ in works for key in work.lessons]
    if len(set(lessons)) < len(lessons):
        each = [
            f"{work.name} passes {sum(v.status == 'passed' for v in result.verdicts.values())}"
            for work, result in works
        ]
        marks.private_notes.append(
            f"Its notebooks overlap, and the better verdict counts: {'; '.join(each)}."
        )
