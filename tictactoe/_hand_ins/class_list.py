"""Read a class list as a teacher has it, and find who on it a name or an id stands for."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .names import is_part, is_same, key_of, without_accents
from .reading import Unreadable
from .sheets import Sheet, id_in, plain, read_sheet
from .unpacking import readable

# Headings, without their accents.
WHOLE = (
    r"(?:(?:full|student s?|students|pupil|display|vollstandiger) ?)?names?|students?|pupils?"
    r"|learners?|schuler(?: in(?:nen)?)?|eleves?|nom complet|nombre completo|alumnos?|naam|navn"
    r"|namn|nome completo|imie i nazwisko|фио|полное имя|姓名|氏名"
)
FIRST = r"(?:first|given|fore) ?names?|first|vorname|prenom|nombre|nome|voornaam|imie|имя"
LAST = (
    r"(?:last|family|sur) ?name|last|nachname|nom(?: de famille)?|apellidos?(?: s)?|cognome"
    r"|sobrenome|achternaam|nazwisko|фамилия"
)
ID = r"id|identifier|(?:student|user|orgdefined) ?(?:id|number|no)|id number|sid"
LOGIN = r"e ?mail(?: ad\w+)?|user ?name|(?:sis )?login(?: id)?"
_HEADING = re.compile("|".join((WHOLE, FIRST, LAST, ID, LOGIN)))
_NO_STUDENT = ("points possible", "student test", "test student", "total")


class Student(NamedTuple):
    name: str
    id: str = ""
    logins: tuple[str, ...] = ()


def read_class_list(path: Path, names: Iterable[str] = ()) -> list[Student]:
    """Raises Unreadable. `names` are those of the hand-ins."""
    sheet = read_sheet(path, _HEADING.fullmatch, names)
    columns, number = name_columns(sheet) or _wordy_columns(sheet), id_column(sheet)
    logins = [n for n, each in enumerate(sheet.headings) if re.fullmatch(LOGIN, plain(each))]
    students = []
    for row in sheet.rows:
        words = readable(" ".join(row[n] for n in columns)).split()
        name = re.sub(r"^\d+[.)] ", "", " ".join(words))
        if key_of(name) and plain(name) not in _NO_STUDENT and not _HEADING.fullmatch(plain(name)):
            known_as = tuple(row[n].partition("@")[0].strip(" #") for n in logins)
            students.append(Student(name, "" if number is None else id_in(row[number]), known_as))
    if not students:
        raise Unreadable("It has no names in it.")
    return list(dict.fromkeys(students))


def id_column(sheet: Sheet) -> int | None:
    """In another language, Moodle's is known by its cells, such as "Teilnehmer/in11"."""
    if (found := sheet.column("id|identifier")) is not None:
        return found
    is_moodles = sheet.rows and all(re.fullmatch(r"\D{2,}\d+", row[0]) for row in sheet.rows)
    return 0 if is_moodles and sheet.headings[1:] else sheet.column(ID)


def name_columns(sheet: Sheet) -> list[int]:
    whole, first, last = map(sheet.column, (WHOLE, FIRST, LAST))
    if first is not None and last is not None:
        return [first, last]
    if whole is not None and first is not None and plain(sheet.headings[whole]) == "name":
        return [first, whole]  # in German, that is the surname
    if found := [n for n in (whole, first, last) if n is not None]:
        return found[:1]
    is_moodles = (
        id_column(sheet) == 0 and not sheet.rows[0][0].strip().isdigit() if sheet.rows else False
    )
    return [1] if is_moodles and sheet.headings[1:] else []


def _wordy_columns(sheet: Sheet) -> list[int]:
    """With no heading to go by, take the columns of words, unless there are too many."""
    columns = [
        n
        for n, cells in enumerate(zip(*sheet.rows, strict=True))
        if len(sheet.rows[0]) == 1
        or 2 * sum(bool(re.fullmatch(r"[^\d@]{2,}", c)) for c in cells) > len(cells)
    ]
    if len(columns) > 2:
        raise Unreadable('It is not clear which column has the names. Put "Name" above it.')
    return columns


def who_is(name: str, students: Sequence[Student], loosely: bool) -> list[Student]:
    """List those whom a name fits best. `loosely`, a part of a name will do."""
    bare = without_accents(name)
    tests: list[Callable[[Student], bool]] = [
        lambda each: key_of(name) == key_of(each.name),
        lambda each: is_same(name, each.name),
        lambda each: is_same(bare, without_accents(each.name)),
        lambda each: key_of(name) in filter(None, map(key_of, (each.id, *each.logins))),
        lambda each: loosely and is_part(without_accents(each.name), bare),
        lambda each: loosely and is_part(bare, without_accents(each.name)),
    ]
    return next(filter(None, (list(filter(test, students)) for test in tests)), [])
