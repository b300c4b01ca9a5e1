"""What has been checked in this run of Python."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .reports.report import Report


@dataclass
class Session:
    latest: dict[str, Report] = field(default_factory=dict)  # for each exercise
    mastered: set[str] = field(default_factory=set)  # the drills
    listeners: list[Callable[[Report, Any], None]] = field(default_factory=list)  # and the answer
    finds_lines: bool = True  # marking has no use for them, unless it writes feedback


session = Session()
