"""Hints and model answers."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..._drawing.markup import escape, listing, note, paragraph
from ..._drawing.palette import INK, YELLOW_TINT
from ..definitions import Exercise

if TYPE_CHECKING:
    from ..explaining.faulty_line import FaultyLine

WAITING = "This cell is waiting for the exercise"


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
_marked: dict[str, "FaultyLine"] = {}  # the latest fault that a hint has marked, for each exercise


def next_hint(exercise: Exercise, fault: "FaultyLine | None" = None) -> Help:
    """The hints given so far, and one more. The last marks the faulty line, if one was found."""
    if fault and _marked.get(exercise.name) != fault:
        _marked[exercise.name] = fault
    else:
        _hints_given[exercise.name] += 1
    count, total = _hints_given[exercise.name], len(exercise.hints)
    lines = [f"Hint {n} of {total}: {hint}" for n, hint in enumerate(exercise.hints[:count], 1)]
    parts = [Help(line.replace("`", ""), paragraph(line)) for line in lines]
    if fault:
        parts.append(_mark(fault))
    if count < total:
        parts.append(Help(again := "Ask again for the next one.", paragraph(again)))
    return Help("\n".join(each.text for each in parts), note("".join(each.html for each in parts)))


def has_had_every_hint(exercise: Exercise) -> bool:
    return _hints_given[exercise.name] >= len(exercise.hints)


def _mark(fault: "FaultyLine") -> Help:
    left, part, right = (
        fault.text[: fault.start],
        fault.text[fault.start : fault.end],
        fault.text[fault.end :],
    )
    words = f"Hint for your line {fault.line}: look at the part that is marked."
    if not left.strip() and not right.partition("#")[0].strip():
        words = f"Hint for your line {fault.line}: look at what it does, and at where it stands."
    if not part:
        words = f"Hint for your line {fault.line}: what has still to happen after it?"
    look = f"background-color:{YELLOW_TINT};color:{INK};border-bottom:2px solid {INK}"
    code = f'{escape(left)}<span style="{look}">{escape(part)}</span>{escape(right)}'
    html = f'<div style="font-family:monospace;font-size:14px;white-space:pre-wrap">{code}</div>'
    text = f"{words}\n    {fault.text}\n    {' ' * len(left)}{'^' * len(part)}"
    return Help(text, paragraph(words) + html)


def model_answer(exercise: Exercise) -> Help:
    source = exercise.solution
    html = note(listing(source.splitlines(), size=13) + paragraph(exercise.reasoning))
    return Help(f"{source}\n\n{exercise.reasoning}", html)


def checklist(passed: dict[str, bool]) -> Help:
    marks = ", ".join(f"{'✓' if done else '○'} `{name}`" for name, done in passed.items())
    text = f"Passed {sum(passed.values())} of {len(passed)} in this run: {marks}."
    unbroken = text.replace(" `", "\N{NO-BREAK SPACE}`")  # a mark stays beside its name
    return Help(text.replace("`", ""), note(paragraph(unbroken)))


def listed(meanings: dict[str, str]) -> Help:
    lines = [f"`{name}`: {meaning}" for name, meaning in meanings.items()]
    return Help("\n".join(lines).replace("`", ""), note("".join(map(paragraph, lines))))


def waiting_for(names: list[str]) -> Help:
    first, *others = (f"`{name}`" for name in names)
    then = f", and then for {', '.join(others)}" if others else ""
    text = f"{WAITING} {first} to pass{then}. Run it again after that."
    return Help(text.replace("`", ""), note(paragraph(text)))
