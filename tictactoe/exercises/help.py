"""Hints and model answers."""

import textwrap
from collections import Counter
from dataclasses import dataclass

from .._drawing.markup import listing, note, paragraph
from .definitions import Exercise


@dataclass(frozen=True, repr=False)
class Help:
    """Text that shows itself in a notebook and prints well outside one."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


_hints_given: Counter[str] = Counter()  # by the button and by hint() alike


def next_hint(exercise: Exercise) -> Help:
    """The hints given so far, and one more."""
    _hints_given[exercise.name] += 1
    count, total = _hints_given[exercise.name], len(exercise.hints)
    lines = [f"Hint {n} of {total}: {hint}" for n, hint in enumerate(exercise.hints[:count], 1)]
    if count < total:
        lines.append("Ask again for the next one.")
    return Help("\n".join(lines).replace("`", ""), note("".join(map(paragraph, lines))))


def model_answer(exercise: Exercise) -> Help:
    source = source_of(exercise)
    html = note(listing(source.splitlines(), size=13) + paragraph(exercise.reasoning))
    return Help(f"{source}\n\n{exercise.reasoning}", html)


def tally(passed: dict[str, bool]) -> Help:
    marks = ", ".join(f"{'✓' if done else '○'} `{name}`" for name, done in passed.items())
    text = f"Passed {sum(passed.values())} of {len(passed)} in this run: {marks}."
    unbroken = text.replace(" `", "\N{NO-BREAK SPACE}`")  # a mark stays beside its name
    return Help(text.replace("`", ""), note(paragraph(unbroken)))


def source_of(exercise: Exercise) -> str:
    return textwrap.dedent(exercise.answer).strip()
