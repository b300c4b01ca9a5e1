"""Generated questions. Each answer, and each step towards it, comes from running the real code."""

from . import learning, rules, searches
from .puzzles import Drill

DRILLS: dict[str, Drill] = {
    each.name: each for each in (*rules.DRILLS, *searches.DRILLS, *learning.DRILLS)
}
