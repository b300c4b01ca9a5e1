"""Whose files are whose, in folders, zips and the downloads of school platforms."""

import io
import zipfile

import pytest

from tictactoe._classroom import hand_ins
from tictactoe._classroom.reading import Unreadable, read_cells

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
        return {h.student: h.files for h in hand_ins.collect(tmp_path / "class", tmp_path)}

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
            {"01-the-board-ann": 1, "01-the-board-bo": 1},
        ),
    ],
    ids=["loose", "folders", "wrapped", "Moodle", "Canvas", "Google", "unnamed", "added", "small"],
)
def test_each_student_is_found_by_name(collect, names, students, packed):
    found = collect({"download.zip": zipped(*names)} if packed else dict.fromkeys(names, b""))
    assert {student: len(files) for student, files in found.items()} == students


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
    monkeypatch.setattr(hand_ins, "MAX_BYTES", 1_000)
    (file,) = collect({"Ann.zip": data, "Bo.ipynb": b""})["Ann"]
    assert reason in file.refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_is_read_as_saved_and_installs_nothing(tmp_path, encoding):
    text = '{"cells": [{"cell_type": "code", "source": ["%pip install x\\n", "é = 1"]}]}'
    (tmp_path / WORK).write_text(text, encoding=encoding)
    assert read_cells(tmp_path / WORK) == ["pass\né = 1"]


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [', '{"cells": [{"cell_type": "code"}]}'])
def test_a_damaged_notebook_is_named_as_such(tmp_path, text):
    (tmp_path / WORK).write_text(text)
    with pytest.raises(Unreadable, match="damaged"):
        read_cells(tmp_path / WORK)
