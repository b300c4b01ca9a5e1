"""A row of `board.grid` that tells the stepper which of its squares the learner's code looks at."""

import sys
from collections.abc import Callable, Iterator
from typing import Any, Self

from .._functions.origins import is_learners


class Row(tuple[int, ...]):
    """In all else it is a tuple. An index is noted by a probe, which also sees the row's own."""

    note: Callable[[int], None]

    @classmethod
    def of(cls, tokens: tuple[int, ...], note: Callable[[int], None]) -> Self:
        row = cls(tokens)
        row.note = note
        return row

    def _read(self, columns: range) -> None:
        caller = sys._getframe(2)
        if is_learners(caller) or caller.f_globals.get("__package__") == __package__:
            for j in columns:
                self.note(j)

    def __iter__(self) -> Iterator[int]:
        for j in range(len(self)):
            self._read(range(j, j + 1))
            yield self[j]

    def __contains__(self, token: object) -> bool:
        is_there = super().__contains__(token)
        self._read(range(super().index(token) + 1 if is_there else len(self)))
        return is_there

    def __eq__(self, other: object) -> bool:
        self._read(range(len(self)))
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        self._read(range(len(self)))
        return super().__ne__(other)

    def count(self, token: Any, /) -> int:
        self._read(range(len(self)))
        return super().count(token)

    def index(self, token: Any, /, *limits: Any) -> int:
        self._read(range((j := super().index(token, *limits)) + 1))
        return j

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self[:],)  # the learner's table may keep one

    __hash__ = tuple.__hash__


Row.__name__ = "tuple"  # in the messages of errors, and for reprlib
