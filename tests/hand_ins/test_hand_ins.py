"""Whose files are whose, in folders, zips and the downloads of school platforms."""

import errno
import io
import json
import random
import struct
import zipfile
import zlib
from pathlib import Path

import pytest

from tests.lessons import ROOT
from tictactoe._hand_ins import collecting, owners
from tictactoe._hand_ins.reading import File, Unreadable, read_cells

WORK = "03-the-win-check.ipynb"


def zipped(*names, **contents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in names:
            archive.writestr(name, contents.get(name.partition(".")[0], "{}"))
    return data.getvalue()


@pytest.fixture
def collect(tmp_path):
    def collect(files):
        for name, data in files.items():
            (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return {h.student: h.files for h in collecting.collect(tmp_path / "class", tmp_path)}

    return collect


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["Zoë.ipynb", "__Sam.py", "v1.2.IPYNB.txt"], {"Zoë": 1, "__Sam": 1, "v1.2": 1}),
        ([f"Ann/{WORK}", "Ann/04-move-priorities.ipynb", f"Bo/x/{WORK}"], {"Ann": 2, "Bo": 1}),
        ([f"9B/Ann/{WORK}", f"9B/Bo/{WORK}"], {"Ann": 1, "Bo": 1}),
        (
            [
                f"Zoë Ng_101_assignsubmission_file_/{WORK}",
                f"Li Wei_102_assignsubmission_file/{WORK}",
                f"Li Wei_103_assignsubmission_file_{WORK}",
                "Li Wei_103_assignsubmission_onlinetext_/onlinetext.html",
            ],
            {"Zoë Ng": 1, "Li Wei (102)": 1, "Li Wei (103)": 2},
        ),
        (
            [f"ngzoë_3143_207797_{WORK}", f"o'neil-smithsam_LATE_3144_207801_{WORK}"],
            {"ngzoë": 1, "o'neil-smithsam": 1},
        ),
        (
            [f"Week 3/Ann Lee - {WORK}", "Week 3/03-the-win-check - Bo Li.ipynb", f"Week 3/{WORK}"],
            {"Ann Lee": 1, "Bo Li": 1, "03-the-win-check": 1},
        ),
        (
            [f"Week 3/Ann Lee - {WORK}", f"Week 3/{WORK}", "Week 3/03-the-win-check(1).ipynb"],
            {"Ann Lee": 1, "03-the-win-check": 1, "03-the-win-check(1)": 1},
        ),
        (
            [
                "9B/01-the-board Cara Diaz.ipynb",
                "9B/01-the-board_Dev_Patel (1).ipynb",
                "9B/Eve_01-the-board.ipynb",
                "9B/05b-forks-Eve.ipynb",
                "9B/01-the-board (Finn Gray-Li).ipynb",
                "9B/Copy of 01-the-board.ipynb",
            ],
            {
                "Cara Diaz": 1,
                "Dev Patel (1)": 1,
                "Eve": 2,
                "Finn Gray-Li": 1,
                "Copy of 01-the-board": 1,
            },
        ),
        (
            ["9B/01-the-board-ann.ipynb", "9B/01-the-board-bo.ipynb"],
            {"ann": 1, "bo": 1},
        ),
        (["lesson03-ann.ipynb", "lesson03-bob.ipynb"], {"lesson03-ann": 1, "lesson03-bob": 1}),
        ([f"hw01-annlee/{WORK}", f"hw01-boek/{WORK}"], {"hw01-annlee": 1, "hw01-boek": 1}),
        (
            [f"9A/Ann/{WORK}", f"9A/Bo/{WORK}", f"9B/Ann - {WORK}", f"9B/Cy - {WORK}"],
            {"9A/Ann": 1, "9A/Bo": 1, "9B/Ann": 1, "9B/Cy": 1},
        ),
        (
            [f"Ann/{WORK}", f"Ann/old/{WORK}", f"Bo/a/{WORK}", "Bo/b/06-minimax.ipynb"],
            {"Ann": 2, "Bo": 2},
        ),
        (
            [
                *("group1_1234_56789_x.ipynb", "group1_1234_56790_y.ipynb"),
                *("anon_aB3xZ_56791_x.ipynb", "LATE_anon_aB3xZ_56792_y.ipynb"),
                *("ngdi_47_56799_x.ipynb", "ngdi_47_56800_y.ipynb", "ngdi_47_text.html"),
            ],
            {"group1": 2, "anon_aB3xZ": 2, "ngdi": 3},
        ),
        (
            [
                "Week 3_ann_lee_attempt_2026-01-05-10-15-00.txt",
                f"Week 3_ann_lee_attempt_2026-01-05-10-15-00_{WORK}",
                f"Week 3_bo_lee_attempt_2026-01-05-10-16-00_{WORK}",
            ],
            {"lee (Week 3_ann)": 1, "lee (Week 3_bo)": 1},
        ),
        (
            ["all/index.html", "all/submission_metadata.yml", "all/Finn Gray.pdf"]
            + [f"all/{name}/{WORK}" for name in ("A.Lee", "A.Ng")],
            {"Finn Gray": 1, "A.Lee": 1, "A.Ng": 1},
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_each_student_is_found_by_name(collect, names, students, packed):
    found = collect({"download.zip": zipped(*names)} if packed else dict.fromkeys(names, b""))
    assert {student: len(files) for student, files in found.items()} == students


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


def a_class(dice, styles):
    """Each file's `path` is its true owner."""
    wrapper, uploads = dice.choice(WRAPPERS), iter(range(50_000, 60_000))
    lessons = dice.sample(owners.LESSONS.split(), 3)
    for n, name in enumerate(dice.sample(NAMES, dice.randint(2, len(NAMES)))):
        style, group = dice.choice(styles), dice.choice(["9A", "late"])
        small = "".join(filter(str.isalpha, name.lower()))
        for lesson in lessons[: dice.randint(1, 3)]:
            words = {"id": 1000 + n, "upload": next(uploads), "number": lesson.split("-")[0]}
            path = style.format(name=name, small=small, lesson=lesson, group=group, **words)
            yield File(tuple(f"{wrapper}{path}".split("/")), Path(name))


@pytest.mark.parametrize("style", [*PROVING, *OTHERS, "mixed"])
def test_no_two_students_share_a_row_however_a_class_is_named(style):
    dice = random.Random(style)
    # Among real ones, a lookalike of Canvas's names cannot be told from them.
    mixture = [each for each in PROVING + OTHERS if not each.startswith("cs_")]
    for _ in range(300 if style == "mixed" else 20):
        files = list(a_class(dice, dice.sample(mixture, 3) if style == "mixed" else [style]))
        found = [(owner, file.path) for owner, file in owners.owners_of(files)]
        assert len(found) == len(files)
        assert len(set(found)) == len(dict(found)), files
        if style in PROVING:
            assert len(set(found)) == len({file.path for file in files}), files


@pytest.mark.parametrize(
    ("work", "students"),
    [
        ({"ann": 'check("a", a)', "bo": "check('a', f)"}, ["late/ann", "late/bo"]),
        ({"ann": "def a(): 1", "x/bo": "def a(): 2"}, ["late/ann", "late/x/bo"]),
        ({"one": 'def f(): 1\ncheck("a", f)', "two": 'def f(): 1\ncheck("b", f)'}, ["late"]),
        ({"a": 'check("a", a)', "a-Copy1": 'check("a", a)', "Untitled": ""}, ["late"]),
    ],
)
def test_the_same_work_under_two_names_in_one_folder_gets_two_rows(collect, work, students):
    files = {
        f"late/{name}.ipynb": json.dumps(
            {"cells": [{"cell_type": "code", "source": code}]}
        ).encode()
        for name, code in work.items()
    }
    late = collect(files | {"Cy.ipynb": b"", "late/helper.py": b""})["late"]
    found = collecting.rivals_apart(collecting.HandIn("late", "", late))
    assert [each.student for each in found] == students
    assert all("helper.py" in [file.name for file in each.files] for each in found)
    assert len(collecting.rivals_apart(collecting.HandIn("Ann", "1234", late))) == 1


def test_every_lesson_is_known_by_name():
    lessons = {path.stem for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert lessons
    assert lessons <= set(owners.LESSONS.split())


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

    monkeypatch.setattr(collecting, "NamedTemporaryFile", full)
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
    monkeypatch.setattr(collecting, "MAX_BYTES", 1_000)
    (file,) = collect({"Ann.zip": data, "Bo.ipynb": b""})["Ann"]
    assert reason in file.refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_is_read_as_saved(tmp_path, encoding):
    text = '{"cells": [{"cell_type": "code", "source": ["%time 1\\n", "é = 1"]}]}'
    (tmp_path / WORK).write_text(text, encoding=encoding)
    assert read_cells(tmp_path / WORK) == ["%time 1\né = 1"]


def test_a_notebook_of_format_3_is_read(tmp_path):
    cells = [{"cell_type": "heading", "source": "Hi"}, {"cell_type": "code", "input": ["x = 1"]}]
    (tmp_path / WORK).write_text(json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}))
    assert read_cells(tmp_path / WORK) == ["x = 1"]


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [', '{"cells": [{"cell_type": "code"}]}'])
def test_a_damaged_notebook_is_named_as_such(tmp_path, text):
    (tmp_path / WORK).write_text(text)
    with pytest.raises(Unreadable, match="damaged"):
        read_cells(tmp_path / WORK)
