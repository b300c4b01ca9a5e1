"""Whose files are whose, in folders, zips and the downloads of school systems."""

import errno
import io
import random
import struct
import zipfile
import zlib

import pytest

from tests.classes import save
from tests.lessons import LESSONS
from tictactoe._hand_ins import unpacking
from tictactoe._hand_ins.class_list import Student, read_class_list
from tictactoe._hand_ins.owners import claims_on, hand_ins_of
from tictactoe._hand_ins.reading import File, Unreadable
from tictactoe._hand_ins.systems import SYSTEMS

WORK = "03-the-win-check.ipynb"


def zipped(*names, **contents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in names:
            archive.writestr(name, contents.get(name.partition(".")[0], "{}"))
    return data.getvalue()


@pytest.fixture
def hand_ins(tmp_path):
    def hand_ins(files, students=()):
        for name, data in files.items():
            (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return hand_ins_of(claims_on(unpacking.files_at(tmp_path / "class", tmp_path)), students)

    return hand_ins


@pytest.fixture
def collect(hand_ins):
    """Give each student's files. Those that are nobody's are under "?"."""

    def collect(files, students=()):
        found = {}
        for each in hand_ins(files, students):
            found.setdefault("?" if each.doubt else each.student, []).extend(each.files)
        return found

    return collect


ATTEMPT = "attempt_2026-01-05-10-15-00"
# For each system, a download, and each student with their id and the names of their files.
DOWNLOADS = {
    "Moodle": (
        {
            f"Zoë Ng_101_assignsubmission_file_/{WORK}": "",
            f"Li Wei_102_assignsubmission_file/{WORK}": "",
            f"Li Wei_103_assignsubmission_file_{WORK}": "",
        },
        {"Zoë Ng": "101", "Li Wei (102)": "102", "Li Wei (103)": "103"},
    ),
    "Canvas": (
        dict.fromkeys(
            (
                f"ngzoë_3143_207797_{WORK}",
                f"o'neil-smithsam_LATE_3144_207801_{WORK}",
                f"3musketeers_77_207802_{WORK}",
                f"LATE_anon_aB3xZ_56792_{WORK}",
            ),
            "",
        ),
        {"ngzoë": "3143", "o'neil-smithsam": "3144", "3musketeers": "77", "anon_aB3xZ": "aB3xZ"},
    ),
    "Blackboard": (
        {
            f"Week 3_alee_{ATTEMPT}.txt": "Name: Ann Lee (alee)",
            f"Week 3_alee_{ATTEMPT}_{WORK}": "",
            f"Week 3_b_li_{ATTEMPT}_{WORK}": "",
        },
        {"Ann Lee": "alee", "b_li": ""},
    ),
    "Teams": (
        {
            "Submitted files/Ann Lee/Week 3/Version 1/draft.ipynb": "",
            f"Submitted files/Ann Lee/Week 3/Version 2/{WORK}": "",
            "Working files/Ann Lee/Week 3/later.ipynb": "",
            f"Submitted files/Bo Li/Week 3/{WORK}": "",
        },
        {"Ann Lee": "", "Bo Li": ""},
    ),
    "Brightspace": (
        {
            f"12345-67890 - Ann Lee - Jan 5, 2026 1015 AM - {WORK}": "",
            f"12346-67890 - Bo Li - Jan 6, 2026 915 PM/{WORK}": "",
            "index.html": "",
        },
        {"Ann Lee": "12345", "Bo Li": "12346"},
    ),
    "Gradescope": (
        {
            f"export/submission_11/{WORK}": "",
            f"export/submission_12/{WORK}": "",
            "export/submission_metadata.yml": "---\nsubmission_11:\n  :submitters:\n"
            "  - :name: Ann Lee\nsubmission_12:\n  :submitters:\n  - :name: Bo Li\n",
        },
        {"Ann Lee": "", "Bo Li": ""},
    ),
}


@pytest.mark.parametrize("system", sorted({each.name for each in SYSTEMS}))
def test_each_systems_download_gives_its_students(hand_ins, system):
    files, students = DOWNLOADS[system]
    found = hand_ins({name: text.encode() for name, text in files.items()})
    assert {each.student: each.id for each in found} == students
    assert all([file.name for file in each.files] == [WORK] for each in found)
    assert {label.system for each in found for label in each.labels} == {system}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["Zoë.ipynb", "__Sam.py", "A.Lee.IPYNB.txt"], {"Zoë": 1, "__Sam": 1, "A.Lee": 1}),
        ([f"Ann/{WORK}", "Ann/04-move-priorities.ipynb", f"Bo/x/{WORK}"], {"Ann": 2, "Bo": 1}),
        ([f"9B/Ann/{WORK}", f"9B/Bo/{WORK}"], {"Ann": 1, "Bo": 1}),
        (
            [f"Week 3/Ann Lee - {WORK}", "Week 3/03-the-win-check - Bo Li.ipynb", f"Week 3/{WORK}"],
            {"Ann Lee": 1, "Bo Li": 1, "?": 1},
        ),
        (
            [
                "9B/01-the-board Cara Diaz.ipynb",
                "9B/01-the-board_Dev_Patel (1).ipynb",
                "9B/Eve_01-the-board.ipynb",
                "9B/05b-forks-eve.ipynb",
                "9B/01-the-board (Finn Gray-Li).ipynb",
                "9B/Copy of 01-the-board.ipynb",
            ],
            {"Cara Diaz": 1, "Dev Patel": 1, "Eve": 2, "Finn Gray-Li": 1, "?": 1},
        ),
        (["lesson03-ann.ipynb", "lesson03-bob.ipynb"], {"ann": 1, "bob": 1}),
        (
            [f"9A/Ann/{WORK}", f"9A/Bo/{WORK}", f"9B/Ann - {WORK}", f"9B/Cy - {WORK}"],
            {"Ann (9A)": 1, "Bo": 1, "Ann (9B)": 1, "Cy": 1},
        ),
        (
            [f"Ann/{WORK}", f"Ann/old/{WORK}", f"Bo/a/{WORK}", "Bo/b/06-minimax.ipynb"],
            {"Ann": 2, "Bo": 2},
        ),
        (
            ["Cy.ipynb", "late/Ann.ipynb", f"late/Gus Hill - {WORK}"],
            {"Cy": 1, "Ann": 1, "Gus Hill": 1},
        ),
        (
            ["week1/Bo Chen - 01-the-board.ipynb", "week2/bo chen - 03-the-win-check (1).ipynb"],
            {"Bo Chen": 2},
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_each_student_is_found_by_name(collect, names, students, packed):
    found = collect({"download.zip": zipped(*names)} if packed else dict.fromkeys(names, b""))
    assert {student: len(files) for student, files in found.items()} == students


def test_the_id_comes_before_the_name_inside_and_that_before_the_path(hand_ins, tmp_path):
    for path in (f"Bo Li_12_assignsubmission_file/{WORK}", "final draft 2.ipynb"):
        save(tmp_path / "class" / path, "", tictactoe={"student": "Ann Lee"})
    ann, bo = hand_ins({})
    assert (ann.student, ann.files[0].name) == ("Ann Lee", "final draft 2.ipynb")
    assert (bo.student, bo.notes) == ("Bo Li", [f"The name inside {WORK} says Ann Lee."])


def test_a_hand_in_that_fits_nobody_or_two_is_given_to_nobody(hand_ins):
    students = [Student(name) for name in ("Lee, Ann", "Sam Oh", "Sam Ng", "Zoë Li", "Hannah Wu")]
    names = ("ann lee", "Sam", "zoe li", "Ian")
    found = hand_ins({f"{name}.ipynb": b"" for name in names}, students)
    assert {each.student: each.doubt or len(each.files) for each in found} == {
        "Lee, Ann": 1,
        "Sam Oh": 0,
        "Sam Ng": 0,
        "Zoë Li": 1,
        "Hannah Wu": 0,
        "Sam.ipynb": "It could be Sam Oh or Sam Ng.",
        "Ian.ipynb": "Ian is not on the class list.",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ng\nBo Li\n",
        "Name\r\n1. Zoë Ng\r\n\r\n2.  Bo Li ",
        "Class 9B\n\nFirst name;Surname;Email\nZoë;Ng;z@school\nBo;Li;b@school\n;;",
        "Nachname\tVorname\nNg\tZoë\nLi\tBo",
        'Identifier,"Full name",Grade\n"Participant 11","Zoë Ng",\n"Participant 12","Bo Li",',
        "Student,ID\n    Points Possible,\nZoë Ng,11\nBo Li,12\nTest Student,13",
        "1,Zoë Ng\n2,Bo Li",
    ],
    ids=range(7),
)
def test_a_class_list_is_read_as_a_teacher_has_it(tmp_path, text, encoding):
    (path := tmp_path / "9B.csv").write_bytes(text.encode(encoding))
    assert [each.name for each in read_class_list(path)] == ["Zoë Ng", "Bo Li"]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "no names"),
        (zipped("xl/a"), "Save it as CSV"),
        (b"aa,bb,cc\ndd,ee,ff", "which column"),
    ],
    ids=range(3),
)
def test_a_class_list_that_could_be_misread_is_refused(tmp_path, data, complaint):
    (path := tmp_path / "9B.csv").write_bytes(data)
    with pytest.raises(Unreadable, match=complaint):
        read_class_list(path)


# How one student's files may be named. In the first list, the names prove that they are one's.
PROVING = [
    "{name}/{lesson}.ipynb",
    "{name}.zip/work/{lesson}.ipynb",
    "hw01-{small}/{lesson}.ipynb",
    "{name} - {lesson}.ipynb",
    "{lesson}-{small}.ipynb",
    "{lesson} ({name}).ipynb",
    "Copy of {lesson}_{id}.ipynb",
    "Sam Lee_{id}_assignsubmission_file/{lesson}.ipynb",
    "{name}_{id}_assignsubmission_file_{lesson}.ipynb",
    "{small}_{id}_{upload}_{lesson}.ipynb",
    "{small}_LATE_{id}_{upload}_work.ipynb",
    "anon_a{id}_{upload}_{lesson}.ipynb",
    "Week 3_{small}_attempt_2026-01-05-10-15-00_{lesson}.ipynb",
]
OTHERS = [
    *("lesson{number}-{small}.ipynb", "{number}-{small}.ipynb", "{small}-{number}-done.ipynb"),
    *("hw_3_2026_{small}{number}.ipynb", "cs_101_{id}_{small}{number}.ipynb"),
    *("{lesson} ({id}).ipynb", "Untitled{upload}.ipynb", "{name} {number}.ipynb.txt"),
    *("{group}/{name}/{lesson}.ipynb", "{group}/{name} - {lesson}.ipynb"),
    *("{group}.zip/all/{name}.zip/{lesson}.ipynb", "{number}-wins-{small}/a.ipynb"),
    *("{name}/lab_3_2026_work{number}.ipynb", "hw_3_linked_{small}{number}.ipynb"),
]
NAMES = ["Ann", "Ann Lee", "Ann-Lee Ng", "Bo", "Zoë", "Zoé", "O'Neil", "李伟", "A.Lee", "Copy Li"]
WRAPPERS = ["", "all.zip/", "all.zip/Week 3/", "03-the-win-check/", "cs_101_2026_all.zip/"]


def a_class(dice, styles, folder):
    """Each file's `path` is an empty file, named for its true owner."""
    wrapper, uploads = dice.choice(WRAPPERS), iter(range(50_000, 60_000))
    lessons = dice.sample([path.stem for path in LESSONS], 3)
    for n, name in enumerate(dice.sample(NAMES, dice.randint(2, len(NAMES)))):
        style, group = dice.choice(styles), dice.choice(["9A", "late"])
        small = "".join(filter(str.isalpha, name.lower()))
        for lesson in lessons[: dice.randint(1, 3)]:
            words = {"id": 1000 + n, "upload": next(uploads), "number": lesson.split("-")[0]}
            path = style.format(name=name, small=small, lesson=lesson, group=group, **words)
            yield File(tuple(f"{wrapper}{path}".split("/")), folder / name)


@pytest.mark.parametrize("style", [*PROVING, *OTHERS, "mixed"])
def test_no_two_students_share_a_row_however_a_class_is_named(style, tmp_path):
    dice = random.Random(style)
    for name in NAMES:
        (tmp_path / name).touch()
    # Among real ones, a lookalike of Canvas's names cannot be told from them.
    mixture = [each for each in PROVING + OTHERS if not each.startswith("cs_")]
    for _ in range(100 if style == "mixed" else 10):
        styles = dice.sample(mixture, 3) if style == "mixed" else [style]
        files = list(a_class(dice, styles, tmp_path))
        rows = [[file.path for file in each.files] for each in hand_ins_of(claims_on(files))]
        assert sum(map(len, rows)) == len(files)
        assert all(len(set(row)) == 1 for row in rows), list(map(str, files))
        if style in PROVING:
            assert len(rows) == len({file.path for file in files}), list(map(str, files))


def test_a_zip_may_give_a_name_again_in_unicode(collect):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for plain, real in (("Li.ipynb", "李.ipynb"), ("Wei.ipynb", "伟.ipynb")):
            member = zipfile.ZipInfo(plain)
            field = struct.pack("<BL", 1, zlib.crc32(plain.encode())) + real.encode()
            member.create_system, member.extra = 3, struct.pack("<HH", 0x7075, len(field)) + field
            archive.writestr(member, "{}")
    # Python reads that field from 3.12 on.
    assert set(collect({"all.zip": data.getvalue()})) in ({"Li", "Wei"}, {"李", "伟"})


def test_names_that_are_not_utf_8_stay_apart(collect):
    data = zipped("Zo1.ipynb", "Zo2.ipynb").replace(b"Zo1", b"Zo\x89").replace(b"Zo2", b"Zo\x82")
    assert set(collect({"all.zip": data})) == {"Zoë", "Zoé"}


def test_a_full_disk_is_not_put_down_to_a_zip(collect, monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(unpacking, "NamedTemporaryFile", full)
    with pytest.raises(OSError, match="No space"):
        collect({"Ann.zip": zipped(WORK)})


def test_a_drive_download_is_not_a_student(collect):
    download = {"Week 3-20260105T101500Z-1-001.zip": zipped(f"Week 3/Ann - {WORK}")}
    assert list(collect(download | {"Bo.ipynb": b""})) == ["Ann", "Bo"]


def test_a_lone_student_is_not_taken_for_a_class(collect):
    own = zipped(WORK, "03-the-win-check-Copy1.ipynb", "04-move-priorities.ipynb", "a.py")
    assert list(collect({"Ann.zip": own})) == ["Ann"]


def test_zips_inside_a_download_are_opened_and_litter_is_left_out(collect):
    own = zipped(WORK, f"__MACOSX/._{WORK}", f".ipynb_checkpoints/{WORK}", ".DS_Store")
    found = collect({"all.zip": zipped("Ann.zip", "Bo.zip", Ann=own, Bo=own)})
    assert [[file.name for file in files] for files in found.values()] == [[WORK], [WORK]]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped("../x.ipynb"), "leaves its folder"),
        (zipped("..\\x.ipynb"), "leaves its folder"),
        (zipped("/x.ipynb"), "leaves its folder"),
        (zipped("C:/x.ipynb"), "leaves its folder"),
        (zipped("big.ipynb", big="x" * 2_000), "the limit is"),
        (zipped(WORK)[:40], "could not be opened"),
        (zipped(), "empty"),
    ],
    ids=range(7),
)
def test_a_bad_zip_is_refused_with_a_reason(collect, monkeypatch, data, reason):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 1_000)
    (file,) = collect({"Ann.zip": data, "Bo.ipynb": b""})["Ann"]
    assert reason in file.refusal
