"""Decide whose each file is: by a system's id, then the name in the notebook, then its path."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from .._lesson_files.stamps import stamp_of
from .class_list import Student, who_is
from .names import CLASS_CODE, is_part, is_same, key_of, lesson_in
from .paths import Named, named
from .reading import File, Unreadable, notebook_in
from .systems import Label, labelled
from .unpacking import readable


@dataclass
class HandIn:
    """All the files of one student or, if there is a `doubt`, some that are nobody's."""

    student: str
    id: str = ""
    files: list[File] = field(default_factory=list)
    labels: set[Label] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)  # for the teacher
    doubt: str = ""
    candidates: list[str] = field(default_factory=list)  # who it may be


@dataclass(frozen=True)
class Claim:
    """The evidence for one file."""

    file: File
    name: str
    head: str  # the path of the file or folder that it belongs to
    label: Label | None = None
    place: str = ""
    other_name: str = ""  # what the weaker evidence says, if that differs


def claims_on(files: list[File]) -> list[Claim]:
    by_system, others = labelled(files)
    claims = []
    for label, file in by_system:
        inside = _signature(file)
        other = "" if _agree(inside, label.name) else inside
        head = f"{file.root}{label.name} {label.id}".strip()
        claims.append(Claim(file, label.name, head, label, other_name=other))
    by_head: dict[str, list[Named]] = {}
    for each in named(others):
        by_head.setdefault(each.head, []).append(each)
    return claims + [claim for group in by_head.values() for claim in _signed(group)]


def _signature(file: File) -> str:
    with suppress(Unreadable):
        name = stamp_of(notebook_in(file)).get("student") if file.kind == "ipynb" else None
        return readable(name).strip()[:100] if isinstance(name, str) and key_of(name) else ""
    return ""


def _agree(one: str, other: str) -> bool:
    return not (one and other) or is_same(one, other) or is_part(one, other) or is_part(other, one)


def _signed(group: list[Named]) -> Iterator[Claim]:
    """Give each notebook the name inside it. Other files go with the notebooks beside them."""
    claims = []
    for name, file, place, head in (each for each in group if each.file.kind == "ipynb"):
        inside = _signature(file)
        if not inside or is_part(inside, name):
            claims.append(Claim(file, name, head, place=place))
        else:
            other = "" if _agree(inside, name) else name
            claims.append(Claim(file, inside, head, place=place, other_name=other))
    owners = {claim.name: claim for claim in claims}.values()
    yield from claims
    for name, file, place, head in (each for each in group if each.file.kind != "ipynb"):
        yield from [replace(owner, file=file) for owner in owners] or [
            Claim(file, name, head, place=place)
        ]


def hand_ins_of(
    claims: list[Claim], students: Sequence[Student] = (), settled: Mapping[str, str] | None = None
) -> list[HandIn]:
    """Give each student's, the absent too, and then those that are nobody's.

    `settled` has the teacher's own word for some of the heads.
    """
    people = list(students) or _people_in(claims)
    namesakes = Counter(key_of(each.name) for each in people)
    known = {
        each: HandIn(
            f"{each.name} ({_mark_of(each)})" if namesakes[key_of(each.name)] > 1 else each.name,
            each.id,
        )
        for each in people
    }
    by_name = {each.student: each for each in known.values()}
    doubtful: dict[str, HandIn] = {}
    for claim in claims:
        fits = _listed(claim, people) if students else _unlisted(claim, people)
        if chosen := (settled or {}).get(claim.head):
            hand_in = by_name.setdefault(chosen, HandIn(chosen))
        elif len(fits) == 1:
            hand_in = known[fits[0]]
        else:
            names = [known[each].student for each in fits]
            hand_in = doubtful.setdefault(claim.head, HandIn(claim.head, candidates=names))
            hand_in.doubt = _doubt(claim, names)
        _give(hand_in, claim)
    rows = [each for each in by_name.values() if students or each.files]
    return rows + list(doubtful.values())


def _mark_of(student: Student) -> str:
    return student.id or next(filter(None, student.logins), "")


def _give(hand_in: HandIn, claim: Claim) -> None:
    hand_in.files.append(claim.file)
    if claim.label:
        hand_in.labels.add(claim.label)
        hand_in.id = claim.label.id or hand_in.id
    if claim.other_name and claim.file.kind == "ipynb" and not hand_in.doubt:
        where = "The name inside" if claim.label else "The path of"
        hand_in.notes.append(f"{where} {claim.file.name} says {claim.other_name}.")


def _doubt(claim: Claim, names: list[str]) -> str:
    if names:
        return f"It could be {' or '.join(names)}."
    return f"{claim.name} is not on the class list." if claim.name else "It has no student's name."


def _listed(claim: Claim, students: list[Student]) -> list[Student]:
    if claim.label:  # its name is whole, or else a group's
        fits = who_is(claim.name, students, loosely=False)
        with_id = [each for each in fits if each.id and each.id == claim.label.id]
        return (
            with_id
            or fits
            or who_is(claim.label.id, students, False) * (claim.label.system == "Blackboard")
        )
    fits, others = (who_is(name, students, True) for name in (claim.name, claim.other_name))
    if both := [each for each in fits if each in others]:
        return both
    return list(dict.fromkeys([*fits, *others]))


def _people_in(claims: list[Claim]) -> list[Student]:
    """Make the class list that the claims imply. A namesake's one login is their folder or id."""
    groups: dict[str, list[Claim]] = {}
    from_systems = {claim.name for claim in claims if claim.label}
    for claim in (each for each in claims if key_of(each.name)):
        if claim.label or not any(is_same(claim.name, name) for name in from_systems):
            groups.setdefault(key_of(claim.name), []).append(claim)
    people = []
    for _, group in sorted(groups.items()):
        name = max((claim.name for claim in group), key=lambda name: (name.istitle(), " " in name))
        marks = sorted({_distinction(claim) for claim in group}) if _are_namesakes(group) else [""]
        people += [Student(name, logins=(mark,)) for mark in marks]
    return people


def _distinction(claim: Claim) -> str:
    return claim.label.id if claim.label else claim.place.strip("/")


def _are_namesakes(claims: list[Claim]) -> bool:
    """Moodle gives a student a new id each week, so only two ids in one download are two people."""
    ids = {(claim.file.root, claim.label.id) for claim in claims if claim.label}
    places = {claim.place for claim in claims if claim.place}
    work = {
        (claim.place, lesson_in(claim.file.name))
        for claim in claims
        if claim.place and claim.file.kind
    }
    return (
        len(ids) > len({root for root, _ in ids})
        or len(work) > len({lesson for _, lesson in work})
        or sum(bool(CLASS_CODE.fullmatch(place.strip("/"))) for place in places) > 1
    )


def _unlisted(claim: Claim, people: list[Student]) -> list[Student]:
    fits = [each for each in people if key_of(each.name) == key_of(claim.name)]
    fits = fits or [each for each in people if is_same(each.name, claim.name)]
    fits = [each for each in fits if each.logins == (_distinction(claim),)] or fits
    if claim.other_name and not claim.label:  # which matters if that is somebody too
        fits += [each for each in people if is_same(each.name, claim.other_name)]
    return fits
