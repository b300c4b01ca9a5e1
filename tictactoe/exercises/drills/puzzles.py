"""What a generated question is made of, and where an answer parts from the right one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from random import Random
from typing import Any, NamedTuple

from ..._words import with_minus
from .scenes import Scene

IN_A_ROW = 3  # right answers, to master a drill
TOO_MANY = "That is the last click that it takes."


class Click(NamedTuple):
    """A square or a leaf that is part of the answer."""

    right: Any
    why: str


class Blank(NamedTuple):
    """A number to work out or, with `choices`, one of those."""

    label: str
    right: Any
    why: str
    choices: Sequence[str] = ()
    slack: float = 1e-6

    def accepts(self, answer: Any) -> bool:
        return answer == self.right or (not self.choices and abs(answer - self.right) <= self.slack)

    @property
    def shown(self) -> str:
        return self.right if self.choices else with_minus(self.right)


class Answer(NamedTuple):
    clicks: Sequence[Any] = ()
    blanks: Sequence[Any] = ()


@dataclass(frozen=True)
class Puzzle:
    text: str
    scene: Scene
    target: str = ""  # what to click, in words that can follow "Click" or "Circle"
    clicks: Sequence[Click] = ()
    in_order: int = 0  # how many of the first clicks have to be made in their order
    ending: str = TOO_MANY  # why there is no further click
    blanks: Sequence[Blank] = ()
    traps: Mapping[str, Answer] = field(default_factory=dict)  # by what to tell whoever gives each

    @property
    def right(self) -> Answer:
        return Answer([each.right for each in self.clicks], [each.right for each in self.blanks])

    @property
    def steps(self) -> list[str]:
        """The worked answer."""
        ending = [self.ending] if self.clicks else []
        return [*(each.why for each in self.clicks), *ending, *(each.why for each in self.blanks)]

    def parting(self, answer: Answer) -> int | None:
        """Give the first of `steps` with which the answer disagrees, or None if it is right."""
        given = self._arranged(answer.clicks)
        for n, click in enumerate(self.clicks):
            if given[n : n + 1] != [click.right]:
                return n
        if len(given) > len(self.clicks):
            return len(self.clicks)
        pairs = enumerate(
            zip(self.blanks, answer.blanks, strict=True), len(self.steps) - len(self.blanks)
        )
        return next((n for n, (blank, value) in pairs if not blank.accepts(value)), None)

    def misconception(self, answer: Answer) -> str:
        """Name the one that would give just this answer, if only one would."""
        found = [
            words
            for words, trap in self.traps.items()
            if self._arranged(trap.clicks) == self._arranged(answer.clicks)
            if all(
                blank._replace(right=value, slack=0.011).accepts(given)
                for blank, value, given in zip(self.blanks, trap.blanks, answer.blanks, strict=True)
            )
        ]
        return found[0] if len(found) == 1 else ""

    def _arranged(self, clicks: Sequence[Any]) -> list[Any]:
        return [*clicks[: self.in_order], *sorted(clicks[self.in_order :])]


@dataclass(frozen=True)
class Drill:
    name: str
    lesson: str
    title: str
    draw: Callable[[Random], Puzzle | None]  # None if the dice gave nothing worth asking

    def puzzle(self, dice: Random) -> Puzzle:
        """Set a question that each of the drill's misconceptions gets wrong."""
        while True:
            puzzle = self.draw(dice)
            if puzzle and all(puzzle.parting(trap) is not None for trap in puzzle.traps.values()):
                return puzzle


def read_number(text: str) -> float:
    """Read a number as people type it. Raises a ValueError.

    >>> [read_number(each) for each in ("−0,25", "+ 3/4", "-inf", "∞")]
    [-0.25, 0.75, -inf, inf]
    """
    plain = re.sub("[−–—]", "-", "".join(text.split())).lower().replace(",", ".")
    if found := re.fullmatch(r"([+-]?)(?:∞|inf|infinity)", plain):
        return -inf if found[1] == "-" else inf
    if not re.fullmatch(r"[+-]?(?:\d{1,9}\.?\d{0,17}|\.\d{1,17}|\d{1,9}/[1-9]\d{0,8})", plain):
        raise ValueError(f"{text.strip()[:20]!r} is not a number." if plain else "It is empty.")
    return float(Fraction(plain))
