"""Students' verdicts, as a spreadsheet and as a summary of the class."""

import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TextIO

from .._words import plural
from ..analysis.matches import RUNGS

BEST_FIRST = ("passed", "borrowed", "failed", "error", "not attempted")
FIXED_COLUMNS = ("student", "passed", "out_of", "notes", "id")
CLIMB_COLUMNS = ("rungs", "flag", *(f"share_{n + 1}" for n in range(len(RUNGS))))
CHECKER_FAILED = "the checker failed, so mark this one by hand."
SHOWN = 5  # lines in each list of the summary


@dataclass(frozen=True)
class Verdict:
    status: str  # one of BEST_FIRST
    mistake: str = ""
    note: str = ""
    # For the student's page:
    html: str = ""
    code: Sequence[str] = ()  # whole cells or files
    slip: Sequence[object] = ()  # the number and the text of the line to look at


@dataclass(frozen=True)
class Climb(Verdict):
    """Its status is a flag: blank, or "untouched", "borrowed", "missing" or "unfinished"."""

    rungs: int | None = None
    shares: Sequence[float] = ()
    writing: Sequence[str] = ()  # the student's notes

    @property
    def merit(self) -> tuple[bool, bool, int]:
        return not self.status, self.status != "missing", self.rungs or 0

    @property
    def cells(self) -> list[object]:
        shares = [f"{share:.0%}" for share in self.shares]
        return [self.rungs, self.status, *shares, *[""] * (len(RUNGS) - len(shares))]


@dataclass
class Marks:
    student: str
    id: str = ""  # from the school's system
    unfinished: bool = False  # through no fault of the student's, so it has no verdicts
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    notebooks: list[tuple[str, list[str]]] = field(default_factory=list)  # and what each passed
    repeats: bool = False  # two notebooks check the same exercise
    climb: Climb | None = None

    @property
    def marked(self) -> bool:
        return bool(self.notebooks) and not self.unfinished

    def status(self, exercise: str) -> str:
        missing = Verdict("not attempted" if self.marked else "error")
        return "" if self.unfinished else self.verdicts.get(exercise, missing).status

    def passed(self, names: Sequence[str]) -> int:
        return sum(self.status(name) == "passed" for name in names)

    def share(self, names: Sequence[str]) -> float | None:
        """Of full marks. None if it takes a teacher to say."""
        if self.climb:
            return None if self.climb.status else (self.climb.rungs or 0) / len(RUNGS)
        notes = [verdict.note for name, verdict in self.verdicts.items() if name in names]
        is_clear = self.marked and bool(names) and CHECKER_FAILED not in notes
        return self.passed(names) / len(names) if is_clear else None

    def add(self, file: str, verdicts: dict[str, Verdict]) -> None:
        self.repeats |= not self.verdicts.keys().isdisjoint(verdicts)
        for name, new in verdicts.items():
            old = self.verdicts.get(name, new)
            self.verdicts[name] = min(old, new, key=lambda each: BEST_FIRST.index(each.status))
        self.notebooks.append((file, [n for n, v in verdicts.items() if v.status == "passed"]))


def exercises_in(everybody: Sequence[Marks]) -> list[str]:
    """Every exercise that anybody has, so that deleting one gains nothing."""
    fullest_first = sorted(everybody, key=lambda marks: -len(marks.verdicts))
    return list(dict.fromkeys(name for marks in fullest_first for name in marks.verdicts))


def write_csv(
    file: TextIO, everybody: Sequence[Marks], names: Sequence[str], delimiter: str, *more: str
) -> None:
    """`more` are the headings of the climb, if there was one."""
    writer = csv.writer(file, delimiter=delimiter)
    writer.writerow(["student", "passed", "out_of", *names, "notes", "id", *more])
    for marks in everybody:
        statuses = [marks.status(name) for name in names]
        notes = [f"{n}: {v.note}" for n, v in marks.verdicts.items() if v.note and n in names]
        if marks.repeats:
            each = [f"{name} passes {', '.join(won) or 'none'}" for name, won in marks.notebooks]
            notes.append(
                f"Its notebooks overlap, and the better verdict counts: {'; '.join(each)}."
            )
        if marks.marked and (absent := [name for name in names if name not in marks.verdicts]):
            notes.append(f"It has no check line for {', '.join(absent)}.")
        if marks.climb and marks.climb.note:
            notes.insert(0, marks.climb.note)
        student, note = _as_text(marks.student), _as_text(" ".join([*marks.notes, *notes]))
        passed = "" if marks.unfinished else marks.passed(names)
        climb = marks.climb.cells if marks.climb else [""] * len(more)
        writer.writerow([student, passed, len(names), *statuses, note, marks.id, *climb])


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def summary(everybody: Sequence[Marks], names: Sequence[str]) -> str:
    marked = [marks for marks in everybody if marks.marked]
    lines = [f"Marked {len(marked)} of {plural(len(everybody), 'hand-in')}."]
    if unmarked := [marks for marks in everybody if not marks.marked]:
        lines += ["", "Not marked:", *(f"  {m.student}: {' '.join(m.notes)}" for m in unmarked)]
    if joined := [marks for marks in marked if marks.repeats]:
        lines += ["", "Is each of these one student? If not, put their files beside the others:"]
        lines += [f"  {m.student}: {', '.join(file for file, _ in m.notebooks)}" for m in joined]
    counts = {name: Counter(marks.status(name) for marks in marked) for name in names}
    hard = [name for name in names if counts[name]["passed"] < len(marked)]
    if hard:
        lines += ["", "Hardest exercises:"]
    for name in sorted(hard, key=lambda name: counts[name]["passed"])[:SHOWN]:
        rest = ", ".join(f"{counts[name][s]} {s}" for s in BEST_FIRST[1:] if counts[name][s])
        lines.append(f"  {name}: {counts[name]['passed']} of {len(marked)} passed; {rest}")
    mistakes: dict[str, list[str]] = {}
    for marks in marked:
        for name, verdict in marks.verdicts.items():
            if verdict.mistake and name in names:
                mistakes.setdefault(f"{verdict.mistake} (in {name})", []).append(marks.student)
    if mistakes:
        lines += ["", "Commonest mistakes:"]
    for what, who in sorted(mistakes.items(), key=lambda each: -len(each[1]))[:SHOWN]:
        lines.append(f"  {what}: {plural(len(who), 'student')}: {', '.join(who)}")
    if flagged := [(m.student, m.climb.note) for m in marked if m.climb and m.climb.note]:
        lines += ["", "Players to look at:", *(f"  {who}: {why}" for who, why in flagged)]
    return "\n".join(lines)
