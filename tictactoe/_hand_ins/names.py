"""Compare people's names, and find one in the name of a file or a folder."""

import re
import unicodedata
from functools import cache
from itertools import permutations

from .._lesson_files.course import find_lessons, number_of

_MOST_WORDS = 6  # that are tried in every order
_OCCASION = r"(?:week|wk|lesson|hw|homework|lab|day|session|term|assignment|woche|semaine|semana)"
# What people add at either end of their name, and what a download adds to a name that is taken.
_ADDED = (
    rf"\(\d+\)|copy of|copy\d+|late|final|resubmi[st]\w*|v\d+|{_OCCASION}[ _-]?\d+[a-c]?"
    r"|\d{4}-\d\d-\d\d"
)
_GAP = r"[\s_–-]"
_ENDS = re.compile(rf"^(?:{_ADDED})(?:{_GAP}+|$)|(?:{_GAP}+|(?=\())(?:{_ADDED})$", re.IGNORECASE)
_NOBODY = re.compile(
    rf"{_OCCASION}s?|untitled|copy|of|old|new|my|mine|work|notebook|draft|done|solved|version|all"
    r"|answer|solution|exercise|project|player|entry|entries|main|helper|util|data|code|src|test"
    r"|submission|hand|in|download|class|period|section|extra|file|tictactoe|init|[a-z]",
)
CLASS_CODE = re.compile(r"(?:class|period|section|year|form)\W*\w{1,3}|\d{1,2} ?[a-z]\d?", re.I)


def words_of(name: str) -> list[str]:
    """Give the words, in lower case and without punctuation. An accent is part of its letter."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


def key_of(name: str) -> str:
    return "".join(words_of(name))


def without_accents(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


@cache
def _orders(name: str) -> frozenset[str]:
    words = words_of(name)
    rotations = (words[n:] + words[:n] for n in range(len(words)))
    return frozenset(map("".join, rotations if words[_MOST_WORDS:] else permutations(words)))


def is_same(one: str, other: str) -> bool:
    """Is it the whole name, in any order? Canvas runs the words together.

    >>> is_same("Lee, Ann", "leeann"), is_same("Ann", "Team Hannah")
    (True, False)
    """
    return bool(key_of(one)) and (key_of(one) in _orders(other) or key_of(other) in _orders(one))


def is_part(part: str, whole: str) -> bool:
    return bool(words_of(part)) and set(words_of(part)) <= set(words_of(whole))


@cache
def _lesson_pattern() -> re.Pattern[str]:
    stems = (lesson.stem.replace("-", "[-_ ]") for lesson in find_lessons())
    return re.compile(rf"(?<!\d)(?:{'|'.join(stems)})(?![a-z])(?:-\d\d?$)?", re.IGNORECASE)


def lesson_in(text: str) -> str:
    """Give the number of the lesson whose full name is in the text, or an empty string."""
    found = _lesson_pattern().search(text)
    key = found and key_of(re.sub(r"-\d\d?$", "", found[0]))
    return (
        next((number_of(each) for each in find_lessons() if key_of(each.stem) == key), "")
        if key
        else ""
    )


def name_in(stem: str) -> str:
    """Give what may be a person's name, or an empty string.

    >>> name_in("Bo Chen - 03-the-win-check (1)"), name_in("Copy of 01-the-board"), name_in("week2")
    ('Bo Chen', '', '')
    """
    name = " ".join(_lesson_pattern().sub(" ", stem).split()).strip(" -–")
    if name != stem:
        name = " ".join(name.replace("_", " ").split()).strip(" -–")
    while (shorter := _ENDS.sub("", name).strip(" -–")) != name:
        name = shorter
    if name.startswith("(") and name.endswith(")"):
        name = name[1:-1]
    words = [re.sub(r"s?\d{0,2}$", "", word, count=1) for word in words_of(name)]
    is_nobody = all(not word or _NOBODY.fullmatch(word) or word == "clas" for word in words)
    return "" if is_nobody or CLASS_CODE.fullmatch(name) else name
