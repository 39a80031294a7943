"""Downloads from Moodle, Canvas, Blackboard and Brightspace."""

import re

import pytest

from tests.helpers import fill, zipped
from tests.programs.downloads import DATE, download
from tests.teaching.handins.finding import MAIN, RIGHT, staged
from tests.teaching.roster.samples import CANVAS, blank

UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"


def students_in(folder, entries, layout=None):
    """Return each student's name, id, lateness and files: the same from a zip and a folder."""
    fill(
        folder, {"d.zip": zipped(entries), **{f"d/{name}": text for name, text in entries.items()}}
    )
    unpacked, packed = (
        [
            (each.name, each.id, each.late, sorted(own))
            for each, *_, own in staged(folder / name, layout=layout)
        ]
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
        (["li_5_90_a.c", f"li_5_91_b-{UUID}.h"], [("li", "5", False, ["a.c", "b.h"])]),
        (
            ["i\u0307pek_5_90_a.c", "สมศรี_6_91_a.c"],
            [("i\u0307pek", "5", False, ["a.c"]), ("สมศรี", "6", False, ["a.c"])],
        ),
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
    is_one_of_canvas = len(students) == 1 and not re.search("assignsubmission|attempt", names[0])
    assert students_in(tmp_path, entries, "canvas" if is_one_of_canvas else None) == students


def test_a_file_keeps_a_number_that_its_author_gave_it(tmp_path):
    entries = {"li_5_90_a.c": f'#include "part-1.h"\n{MAIN}', "li_5_91_part-1.h": ""}
    assert students_in(tmp_path, entries, "canvas")[0][3] == ["a.c", "part-1.h"]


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


@pytest.mark.parametrize("join", [" - ", "/"])
@pytest.mark.parametrize(
    "dates",
    [
        ["Sept 9, 2024 1149 AM", "Sept 10, 2024 1149 AM"],
        ["Nov 30, 2024 1149 PM", "Dec 5, 2024 1205 AM", "Dec 5, 2024 949 AM", "Dec 5, 2024 101 PM"],
        ["Dec 9, 2024 959 PM", "Dec 10, 2024 1000 AM"],
        ["31 December 2024 2359", "1 January 2025 0001"],
        ["2024-12-05 9_15", "2024-12-05 10_15"],
    ],
)
def test_brightspaces_latest_date_counts_with_all_its_files(tmp_path, dates, join):
    entries = {"index.html": "", f"7-44 - Bo - Ek - {dates[0]}{join}a - b.c": MAIN}
    for number, date in enumerate(dates):
        start = f"271836-44 - Ann Lee - {date}{join}"
        entries |= {f"{start}v{number}.c": MAIN, f"{start}board.h": ""}
    assert students_in(tmp_path, entries) == [
        ("Ann Lee", "271836", False, ["board.h", f"v{len(dates) - 1}.c"]),
        ("Bo - Ek", "7", False, ["a - b.c"]),
    ]
    assert not any(student.doubts for student, *_ in staged(tmp_path / "d"))


def test_brightspace_is_matched_by_name_and_dates_that_cannot_be_read_need_a_look(tmp_path):
    names = ["102-4 - Ann Lee - 5 déc. 2024 11h49", "102-4 - Ann Lee - 9 févr. 2025 8h05"]
    names += ["101-4 - Bob Ray - 5 déc. 2024 11h49"]
    files = {f"d/{name} - a.c": MAIN for name in names}
    fill(tmp_path, {**files, "l.csv": "ID,Name\n101,Ann Lee\n102,Bob Ray\n"})
    students = [student for student, *_ in staged(tmp_path / "d", roster=tmp_path / "l.csv")]
    assert [([who.label for who in one.people], len(one.doubts)) for one in students] == [
        (["102 Bob Ray"], 0),
        (["101 Ann Lee"], 1),
    ]


def test_two_ids_of_a_site_do_not_share_a_row_by_their_name(tmp_path):
    entries = download("moodle", {("Ann Lee", "5"): {"a.c": MAIN}, ("Ann Lee", "6"): {"a.c": MAIN}})
    fill(tmp_path, {"d.zip": zipped(entries), "l.csv": "Name\nAnn Lee\n"})
    rows = staged(tmp_path / "d.zip", roster=tmp_path / "l.csv")
    assert [student.is_open for student, *_ in rows] == [True, True]


def test_one_upload_with_another_sites_pattern_changes_nothing(tmp_path):
    entries = {"ann_4_90_a.c": MAIN, "eve_5_91_Eve_5_assignsubmission_file_main.c": MAIN}
    assert [row[:2] for row in students_in(tmp_path, entries)] == [("ann", "4"), ("eve", "5")]


def test_one_name_with_a_sites_pattern_makes_no_download_of_a_plain_class(tmp_path):
    fill(tmp_path, dict.fromkeys(["ann.c", "bob.c", "ann_5_assignsubmission_file_a.c"], MAIN))
    assert [student.site for student, *_ in staged(tmp_path)] == ["", "", ""]


def test_one_student_of_canvas_needs_its_roster(tmp_path):
    fill(tmp_path, {"d/doejane_5520_90_a.c": MAIN, "l.csv": blank(CANVAS)})
    rows = staged(tmp_path / "d") + staged(tmp_path / "d", roster=tmp_path / "l.csv")
    assert [student.site for student, *_ in rows] == ["", "canvas"]


def test_a_wildcard_over_a_download_gives_the_same_students(found):
    files = {"h/aa_1_11_a.c": MAIN, "h/aa_1_12_b.h": "", "h/bb_2_13_a.c": MAIN}
    rows = [("h/aa_1_11_a.c", "aa", None), ("h/bb_2_13_a.c", "bb", None)]
    assert found(files, *files) == found(files) == rows


def test_a_download_is_a_class_beside_a_folder_too(found):
    files = {"d.zip": zipped({"aa_1_assignsubmission_file/a.c": MAIN}), "late/zoe.c": MAIN}
    assert [row[1] for row in found(files, "d.zip", "late")] == ["d/aa", "late/zoe"]


def test_one_students_file_names_do_not_make_classes_of_everybody(found):
    files = {"h/ann/llk_2026_10_main.c": MAIN, "h/bob/a.c": MAIN}
    assert [row[1] for row in found(files, "h/ann", "h/bob", layout="students")] == ["ann", "bob"]


def test_a_bad_entry_of_a_download_is_that_students_problem(found):
    entries = {"A_1_assignsubmission_file/x.zip": RIGHT, "B_2_assignsubmission_file/a.py": RIGHT}
    rows = found({"d.zip": zipped(entries)}, "d.zip")
    assert [row[1:] for row in rows] == [("A", "unreadable"), ("B", None)]
