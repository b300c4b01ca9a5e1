"""What a teacher wants to know of the whole class."""

from collections import Counter
from collections.abc import Sequence

from ..._words import plural
from .marks import Marks
from .results import BEST_FIRST
from .spreadsheet import exercises_of

SHOWN = 5  # lines in a ranking


def summary(everybody: Sequence[Marks]) -> dict[str, list[str]]:
    """Give the lines under each heading that has any."""
    marked = [marks for marks in everybody if marks.is_marked and marks.is_finished]
    unmarked = [marks for marks in everybody if marks not in marked and marks.hand_in.files]
    absent = [marks.student for marks in everybody if not marks.hand_in.files]
    parts = {
        "Commonest mistakes": _mistakes(marked),
        "Hardest exercises": _hardest(marked),
        "Who is stuck where": _stuck(marked),
        "Players to look at": [
            f"{m.student}: {m.climb.note}" for m in marked if m.climb and m.climb.note
        ],
        "Worth a look": [
            f"{m.student}: {' '.join(m.private_notes)}" for m in marked if m.private_notes
        ],
        "Not marked": [f"{m.student}: {' '.join(m.notes)}" for m in unmarked if m.notes],
        "Nothing handed in": [_listed(absent)] if absent else [],
    }
    return {heading: lines for heading, lines in parts.items() if lines}


def _listed(names: list[str]) -> str:
    return ("; " if "," in "".join(names) else ", ").join(names)


def _hardest(marked: list[Marks]) -> list[str]:
    """Rank by how many tried and failed. An exercise that nobody tried is not known to be hard."""
    counts = {
        name: Counter(marks.verdict(name).status for marks in marked if name in marks.shown)
        for name in exercises_of(marked)
    }
    failures = Counter({name: each["failed"] + each["error"] for name, each in counts.items()})
    lines = []
    for name, _ in (+failures).most_common(SHOWN):
        each = counts[name]
        rest = ", ".join(f"{each[status]} {status}" for status in BEST_FIRST[1:] if each[status])
        lines.append(f"{name}: {each['passed']} of {each.total()} passed; {rest}")
    return lines


def _mistakes(marked: list[Marks]) -> list[str]:
    mistakes: dict[str, list[str]] = {}
    for marks in marked:
        for name in marks.shown:
            if (verdict := marks.verdict(name)).mistake and verdict.status != "passed":
                mistakes.setdefault(f"{verdict.mistake} (in {name})", []).append(marks.student)
    ranked = sorted(mistakes.items(), key=lambda each: -len(each[1]))[:SHOWN]
    return [f"{what}: {plural(len(who), 'student')}: {_listed(who)}" for what, who in ranked]


def _stuck(marked: list[Marks]) -> list[str]:
    """Put each student at the first exercise that counts and that they have not passed."""
    places: dict[str, list[str]] = {name: [] for name in exercises_of(marked)}
    for marks in marked:
        for name in [n for n in marks.counted if marks.verdict(n).status != "passed"][:1]:
            places[name].append(marks.student)
    return [f"{name}: {_listed(who)}" for name, who in places.items() if who]
