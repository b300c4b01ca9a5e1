"""What came of rerunning one notebook. As JSON, the desk stores it: version 1."""

from dataclasses import dataclass, field
from typing import Any, Self

BEST_FIRST = ("passed", "borrowed", "failed", "error", "not attempted")


@dataclass
class Verdict:
    status: str  # one of BEST_FIRST
    mistake: str = ""
    note: str = ""
    doubt: str = ""  # why it takes a teacher to say
    # For the student's page. All of it is plain text.
    sentences: list[str] = field(default_factory=list)
    board: dict[str, Any] | None = None  # its rows as text, its k, and whether marks fall
    tree: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)  # whole cells or files
    line: list[int] = field(default_factory=list)  # to look at: which of those, and its number

    @property
    def rank(self) -> int:
        return BEST_FIRST.index(self.status)


@dataclass
class Climb:
    flag: str = ""  # or "untouched", "borrowed", "missing" or "unfinished"
    note: str = ""
    cleared: int | None = None
    rungs: list[list[int]] = field(default_factory=list)  # won, drawn and lost
    loss: list[list[int]] = field(default_factory=list)  # the shortest on the highest rung
    code: list[str] = field(default_factory=list)

    @property
    def merit(self) -> tuple[bool, int]:
        """A student's best player counts, and one of their own before a borrowed one."""
        return not self.flag, -1 if self.cleared is None else self.cleared


@dataclass
class Result:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # why an exercise that did not pass may be right all the same
    climb: Climb | None = None

    @classmethod
    def of(cls, data: dict[str, Any]) -> Self:
        verdicts = {name: Verdict(**each) for name, each in data["verdicts"].items()}
        return cls(verdicts, data["notes"], data["doubt"], data["climb"] and Climb(**data["climb"]))
