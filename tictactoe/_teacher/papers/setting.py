"""Choose each student's questions."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from ..._hand_ins.names import key_of
from ...exercises.drills import DRILLS
from ...exercises.drills.puzzles import Drill, Puzzle
from .own_code import CodeQuestion

FEWEST = 4  # questions from the drills
MOST_STUDENTS = 2000
_SIGNS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # none is mistaken for another


@dataclass(frozen=True)
class Paper:
    student: str
    code: str
    puzzles: list[tuple[Drill, Puzzle]]
    own_code: Sequence[CodeQuestion]


def drills_for(lessons: Sequence[str]) -> list[Drill]:
    """List the kinds of question on every paper. Raises a ValueError if the lessons have none."""
    drills = [each for each in DRILLS.values() if each.lesson in lessons or not lessons]
    if not drills:
        known = " ".join(each.lesson for each in DRILLS.values())
        raise ValueError(
            f"There is no drill for {' or '.join(lessons)}. These lessons have one: {known}."
        )
    return sorted(islice(cycle(drills), max(len(drills), FEWEST)), key=drills.index)


def set_papers(
    students: Sequence[str],
    drills: Sequence[Drill],
    seed: int,
    own_code: Mapping[str, Sequence[CodeQuestion]],
) -> list[Paper]:
    """A paper depends on the seed and its student's name, and not on who else is in the class."""
    if len(students) > MOST_STUDENTS:
        raise ValueError(
            f"The limit is {MOST_STUDENTS:,} papers, and the list has {len(students):,}."
        )
    papers = []
    for student in students:
        key = f"{seed} {key_of(student)} {[each.name for each in drills]}"
        dice, puzzles = Random(key), list[tuple[Drill, Puzzle]]()
        for drill in drills:
            puzzle = drill.puzzle(dice)
            while any(puzzle.right == earlier.right for _, earlier in puzzles):
                puzzle = drill.puzzle(dice)
            puzzles.append((drill, puzzle))
        code = "".join(_SIGNS[n % 32] for n in hashlib.sha256(key.encode()).digest()[:5])
        papers.append(Paper(student, code, puzzles, own_code.get(student, ())))
    return papers
