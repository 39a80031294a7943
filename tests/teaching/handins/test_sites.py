"""Downloads from Moodle, Canvas and Blackboard."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import fill, zipped
from tests.programs.downloads import DATE, LAYOUTS, download
from tests.teaching.handins.finding import MAIN, RIGHT, staged


def students_in(folder, entries):
    """Return each student's name, id, lateness and files: the same from a zip and a folder."""
    fill(
        folder, {"d.zip": zipped(entries), **{f"d/{name}": text for name, text in entries.items()}}
    )
    unpacked, packed = (
        [(each.name, each.id, each.late, sorted(own)) for each, _, own in staged(folder / name)]
        for name in ("d", "d.zip")
    )
    assert unpacked == packed
    return packed


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (
            ["Ann_11_assignsubmission_file/a.c", "Ann_11_assignsubmission_onlinetext/t.html"],
            [("Ann", "11", False, ["a.c"])],
        ),
        (
            ["Ann_11_assignsubmission_file__a.c", "Ann_12_assignsubmission_onlinetext_t.html"],
            [("Ann", "11", False, ["_a.c"]), ("Ann", "12", False, [])],
        ),
        (
            [
                "Lab 1/Default group_assignsubmission_file/a.c",
                "Lab 1/G 2_7_assignsubmission_file/a.c",
            ],
            [("Default group", "", False, ["a.c"]), ("G 2", "7", False, ["a.c"])],
        ),
        (
            ["hejun_5520_9020_board.h", "hejun_5520_9021_main.c", "hejun_5520_9022_report.pdf"],
            [("hejun", "5520", False, ["board.h", "main.c"])],
        ),
        (
            ["20241007_LATE_5_90_2024_10_a.c", "li_na_6_text.html", "王芳_7_link.html"],
            [
                ("20241007", "5", True, ["2024_10_a.c"]),
                ("li_na", "6", False, []),
                ("王芳", "7", False, []),
            ],
        ),
        (["team_2_55_90_a.c", "team_2_55_91_b.h"], [("team_2", "55", False, ["a.c", "b.h"])]),
        ([". Cher_16_assignsubmission_file/a.c"], [(". Cher", "16", False, ["a.c"])]),
        (["LATE_anon_x7Kq2_90_a.c"], [("anon", "x7Kq2", True, ["a.c"])]),
        (["li_5_90_a-1.c", "li_5_91_board-2.h"], [("li", "5", False, ["a.c", "board.h"])]),
        (
            ["li_5_90_a.c", "li_5_91_b.h", "li_5_92_b-1.h"],
            [("li", "5", False, ["a.c", "b-1.h", "b.h"])],
        ),
        (
            [f"L_1_{user}_attempt_{DATE}_a.c" for user in ("ann", "li_na")],
            [("ann", "ann", False, ["a.c"]), ("li_na", "li_na", False, ["a.c"])],
        ),
        (
            ["li_5_90_a.c", "wu_6_91_a.c", "zoe.c", "grades.csv", "__MACOSX/._li_5_90_a.c"],
            [
                ("li", "5", False, ["a.c"]),
                ("wu", "6", False, ["a.c"]),
                ("zoe", "", False, ["zoe.c"]),
            ],
        ),
    ],
)
def test_names_say_whose_a_file_is(tmp_path, names, students):
    entries = {name: MAIN if name.endswith(".c") else "" for name in names}
    assert students_in(tmp_path, entries) == students


def test_a_file_keeps_a_number_that_its_author_gave_it(tmp_path):
    entries = {"li_5_90_a.c": f'#include "part-1.h"\n{MAIN}', "li_5_91_part-1.h": ""}
    assert students_in(tmp_path, entries)[0][3] == ["a.c", "part-1.h"]


@pytest.mark.parametrize(
    "names",
    [
        ["li_2026_1_llk", "wu_2026_1_llk"],
        ["lab_3_2024001_ann", "lab_3_2024002_bob", "lab_3_2024003_cy"],
        ["li_2_2024001_llk", "li_2_2024002_llk"],
        ["ann", "bob", "li_2026_10_llk"],
        ["li_01_02_a", "wu_01_03_a"],
    ],
)
def test_plain_names_with_numbers_are_no_download(found, names):
    assert [row[1] for row in found({f"h/{name}.c": MAIN for name in names})] == names


def test_a_receipt_says_where_a_user_name_starts(tmp_path):
    students = {("Ann", "s_01"): {"a.c": MAIN}, ("Bob", "s_02"): {"a.c": MAIN}}
    assert [row[1] for row in students_in(tmp_path, download("blackboard", students))] == [
        "s_01",
        "s_02",
    ]


def test_blackboards_last_attempt_counts_alone(tmp_path):
    days = {"09-30": "old.c", "10-02": "new.c", "10-01": "old.h"}
    entries = {f"L_ann_attempt_2026-{day}-12-00-00_{own}": MAIN for day, own in days.items()}
    assert students_in(tmp_path, entries) == [("ann", "ann", False, ["new.c"])]


def test_a_wildcard_over_a_download_gives_the_same_students(found):
    files = {"h/aa_1_11_a.c": MAIN, "h/aa_1_12_b.h": "", "h/bb_2_13_a.c": MAIN}
    rows = [("h/aa_1_11_a.c", "aa", None), ("h/bb_2_13_a.c", "bb", None)]
    assert found(files, *files) == found(files) == rows


def test_a_download_is_a_class_beside_a_folder_too(found):
    files = {"d.zip": zipped({"aa_1_assignsubmission_file/a.c": MAIN}), "late/zoe.c": MAIN}
    assert [row[1] for row in found(files, "d.zip", "late")] == ["d/aa", "late/zoe"]


def test_one_students_file_names_do_not_make_classes_of_everybody(found):
    files = {"h/ann/llk_2026_10_main.c": MAIN, "h/bob/a.c": MAIN}
    assert [row[1] for row in found(files, "h/ann", "h/bob")] == ["ann", "bob"]


def test_a_bad_entry_of_a_download_is_that_students_problem(found):
    entries = {"A_1_assignsubmission_file/x.zip": RIGHT, "B_2_assignsubmission_file/a.py": RIGHT}
    rows = found({"d.zip": zipped(entries)}, "d.zip")
    assert [row[1:] for row in rows] == [("A", "unreadable"), ("B", None)]


CODE = {
    "main.c": '#include "board.h"\n#include "../12/board.h"\n#include "../11/board.h"\n' + MAIN,
    "board.h": "int go();",
    "board-1.h": "int go(int);",
    "board.c": "int go() { return 0; }",
    "Main.java": "class Main { public static void main(String[] a) { new Board(); } }",
    "Board.java": "class Board {}",
    "words.txt": "",
    "12_9001_board.h": "",
    "bad.zip": "?",
}
FILES = st.sets(st.sampled_from(sorted(CODE)), min_size=1, max_size=5)
CLASSMATES = st.dictionaries(
    st.sampled_from([("Ann", "12"), ("Ann_11", "13"), ("Bob", "111"), ("11", "1")]),
    FILES,
    max_size=3,
)


@settings(max_examples=60)
@given(
    st.sampled_from([each for each in LAYOUTS if "plain" not in each]),
    FILES,
    CLASSMATES,
    st.booleans(),
)
def test_classmates_never_change_what_a_student_is_graded_on(layout, own, classmates, is_zipped):
    """A mark depends on the staged files alone, so the same files mean the same mark."""

    def graded_on(students):
        signed = {
            student: {name: f"{CODE[name]}\n{student}" for name in sorted(names)}
            for student, names in students.items()
        }
        entries = download(layout, signed)
        with tempfile.TemporaryDirectory() as name:
            folder = fill(Path(name), {"d.zip": zipped(entries)} if is_zipped else entries)
            rows = staged(folder / "d.zip" if is_zipped else folder)
        return [files for student, _, files in rows if student.id == "11"]

    alone = graded_on({("Ann", "11"): own})
    assert alone and alone == graded_on({("Ann", "11"): own, **classmates})
    assert all(text.endswith(b"('Ann', '11')") for files in alone for text in files.values())
