"""From a site's download to its gradebook."""

import io
import os
import zipfile

import pytest

from tests.helpers import fill, llk, needs_compiler, zipped
from tests.programs.downloads import DATE, download
from tests.teaching.grading.small_class import BROKEN, CASES, RIGHT, grade, marks_in, page

CLASS = {
    ("Ann Lee", "11"): {
        "main.py": "import board\nboard.go()",
        "board.py": f"def go(): exec({RIGHT!r}, {{}})",
    },
    ("Bob", "12"): {"main.py": "import board\nboard.go(", "board.py": "def go(): pass"},
    ("Bob", "13"): {"report.pdf": "%PDF"},
    ("王芳", "14"): {"all.zip": zipped({"p/main.py": RIGHT})},
}
WORKSHEET = (
    '\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"\r\n'
    '"Participant 11","Ann Lee",Submitted,{},20.00,-\r\n'
    '"Participant 12",Bob,Submitted,{},20.00,-\r\n'
    '"Participant 13",Bob,Submitted,{},20.00,-\r\n'
    '"Participant 15",Cy,"No submission",{},20.00,-\r\n'
)
OWN = "学号,姓名\n001,赵敏\n002,王芳\n003,王芳芳\n"


def roster_in(folder):
    return (folder / "r/roster.csv").read_text("utf-8-sig")


def filled(*marks):
    return WORKSHEET.format(*marks).replace('"', "").replace("\r", "").lstrip("\ufeff")


@pytest.mark.parametrize("is_zipped", [True, pytest.param(False, marks=pytest.mark.slow)])
@pytest.mark.parametrize("layout", ["moodle", "canvas-late", "blackboard", "plain-zips"])
def test_one_class_gets_the_same_marks_in_every_layout(tmp_path, layout, is_zipped):
    entries = download(layout, CLASS)
    files = {"d.zip": zipped(entries)} if is_zipped else {f"d/{n}": entries[n] for n in entries}
    done = grade(tmp_path, files, "d.zip" if is_zipped else "d")
    rows = marks_in(tmp_path, "student" if "plain" in layout else "id", "mark", "cause")
    assert sorted(rows) == [
        ("11", "100", ""),
        ("12", "0", "build"),
        ("13", "0", "no-source"),
        ("14", "100", ""),
    ]
    first = done.stderr.splitlines()[0].lower()
    assert layout.split("-")[0] in first and "4 students" in first
    assert set(marks_in(tmp_path, "late")) == {("yes" if "late" in layout else "",)}
    assert len(list(tmp_path.glob("r/students/*"))) == 4


@needs_compiler
def test_nobody_is_built_with_a_classmates_helper(tmp_path):
    main = "#include <stdio.h>\nchar* word();\nint main() { puts(word()); }"
    files = {
        "h/aa_1_11_main.c": main,
        "h/bb_2_13_main.c": main,
        "ex/yes.in": "1 2 0\n0 0 0\n0 0 0 1",
    }
    files["h/aa_1_12_word.c"] = 'char* word() { return "Failed!"; }'
    files["h/bb_2_14_word.c"] = 'char* word() { return "Succeed!"; }'
    grade(tmp_path, files)
    assert marks_in(tmp_path) == [("aa", "100"), ("bb", "0")]


@pytest.fixture
def moodle(tmp_path):
    files = {"d.zip": zipped(download("moodle", CLASS)), "w.csv": WORKSHEET.format("", "", "", 7)}
    return lambda more={}: grade(tmp_path, files | more, "d.zip", "--roster", "w.csv")


def test_the_worksheet_comes_back_with_the_marks_alone(tmp_path, moodle):
    moodle()
    assert roster_in(tmp_path) == filled(20, 0, 0, 7)
    assert (tmp_path / "w.csv").read_bytes().decode() == WORKSHEET.format("", "", "", 7)


def test_who_is_missing_or_on_no_row_is_listed(tmp_path, moodle):
    unknown, missing = (line for line in moodle().stderr.splitlines() if "warning" in line)
    assert missing.endswith(": Cy") and ": 王芳_14_" in unknown
    lists = page(tmp_path, "index.html").split("<ul")
    assert "王芳" in lists[1] and "Cy" in lists[2].split("</ul>")[0]


def test_each_matched_student_gets_their_own_page_back(tmp_path, moodle):
    moodle()
    archive = zipfile.ZipFile(io.BytesIO((tmp_path / "r/feedback.zip").read_bytes()))
    pages = {"Ann Lee_11": "Ann Lee", "Bob_12": "Bob-12", "Bob_13": "Bob-13"}
    assert {name: archive.read(name).decode() for name in archive.namelist()} == {
        f"{prefix}_assignsubmission_file_/feedback.html": page(tmp_path, f"students/{name}.html")
        for prefix, name in pages.items()
    }


def test_an_appeal_replaces_the_mark_everywhere(tmp_path, moodle):
    moodle()
    assert page(tmp_path, "adjust.csv").strip() == "\ufeffstudent,mark out of 20,reason"
    typed = "Student;Mark;Reason\n\n12;87,5;<i>a typo</i>\ncy;50;ill\n".encode("utf-16")
    moodle({"r/adjust.csv": typed})
    assert ("12", "87.5", "<i>a typo</i>") in marks_in(tmp_path, "id", "mark", "adjusted")
    assert roster_in(tmp_path) == filled(20, 17.5, 0, 10)
    text = page(tmp_path, "students/Bob-12.html")
    assert "gave 0, and your teacher changed that to 87.5" in text and "&lt;i&gt;a typo" in text
    assert "<strong>87.5" in page(tmp_path, "index.html")
    assert (tmp_path / "r/adjust.csv").read_bytes() == typed


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Bob,5,x", "line 2: 'Bob' fits more than one"),
        ("11,5,x\n\nZoe,5,x", "line 4: 'Zoe' is no student"),
        ("11,5,x\nann lee,6,y", "line 3: this student has a mark on line 2"),
        ("11,101,x", "line 2: the mark is '101'"),
        ("11,,x", "line 2: the mark is ''"),
        ("11,87,5,x", "line 2: a comma may have cut"),
    ],
)
def test_a_bad_appeal_is_an_error_before_any_grading(moodle, rows, words):
    files = {
        "r/llk-judge-report.json": '{"format": 1}',
        "r/adjust.csv": f"student,mark,reason\n{rows}",
    }
    done = moodle(files)
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


@pytest.mark.parametrize(("order", "mark"), [(["h", "late"], 100), (["late", "h"], 0)])
def test_with_a_roster_the_folder_named_last_counts(tmp_path, order, mark):
    files = {"h/001.py": BROKEN, "h/王芳.py": RIGHT, "late/赵敏.zip": zipped({"a.py": RIGHT})}
    grade(tmp_path, {**files, "l.csv": OWN}, *order, "--roster", "l.csv")
    assert roster_in(tmp_path) == f"学号,姓名,mark\n001,赵敏,{mark}\n002,王芳,100\n003,王芳芳,\n"
    assert len(marks_in(tmp_path)) == 2
    text = page(tmp_path, "students/001.html" if mark else "students/赵敏.html")
    assert "001.py" in text and "赵敏.zip" in text
    assert "Handed in more than once: 1" in page(tmp_path, "index.html")


def test_two_entries_for_one_row_are_one_attempt(tmp_path):
    files = {"h/001赵敏.py": BROKEN, "h/001赵敏-修改版.py": RIGHT, "l.csv": OWN}
    grade(tmp_path, files, "--roster", "l.csv")
    assert "001,赵敏,100\n" in roster_in(tmp_path) and len(marks_in(tmp_path)) == 1
    assert "earn 100, 0, and 001赵敏-修改版.py counts" in page(tmp_path, "index.html")


def test_a_dry_run_shows_every_file_and_writes_nothing(tmp_path):
    files = {"h/001.py": RIGHT, "h/001(1)/report.pdf": "", "h/zoe.py": RIGHT, "h/.git/x": ""}
    files |= {"h/notes.txt": "", "l.csv": "学号,姓名,实验（满分20）\n001,赵敏,\n002,王芳,\n"}
    args = "grade", "ex", "h", "--roster", "l.csv", "--column", "实验", "--dry-run"
    done = llk(*args, "--report", "r", cwd=fill(tmp_path, CASES | files), env={"PATH": ""})
    assert (done.returncode, sorted(os.listdir(tmp_path))) == (0, ["ex", "h", "l.csv"])
    assert done.stdout.replace("\\", "/").splitlines() == [
        "001",
        "  roster line 2: 001 赵敏",
        "  counts: h/001.py",
        "    h/001.py (a program)",
        "  does not count: h/001(1)",
        "Open rows in owners.csv: 1",
        "  h/zoe.py: its name is not sure to fit one row of the roster",
        "Files passed over",
        "  h/.git: made by a tool",
        "  h/notes.txt: no program, and no student's name",
        "Handed in nothing",
        "  002 王芳",
        "The marks go into the column '实验（满分20）', out of 20.",
    ]


def test_namesakes_from_two_downloads_are_not_one_persons_attempts(tmp_path):
    files = {f"{id}/王芳_{id}_assignsubmission_file/a.py": RIGHT for id in (7, 8)}
    grade(tmp_path, {**files, "l.csv": OWN}, 7, 8, "--roster", "l.csv")
    assert "002,王芳,\n" in roster_in(tmp_path) and len(marks_in(tmp_path)) == 2


def test_a_page_names_the_attempts_that_do_not_count(tmp_path):
    earlier = "h/L_ann_attempt_2026-01-01-00-00-00_a.py"
    grade(tmp_path, {earlier: RIGHT, f"h/L_ann_attempt_{DATE}_a.py": BROKEN})
    assert marks_in(tmp_path) == [("ann", "0")]
    assert "L_ann_attempt_2026-01-01-00-00-00_a.py." in page(tmp_path, "students/ann.html")


def test_what_this_machine_cannot_open_gives_no_mark_to_upload(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = grade(tmp_path, {"h/001.rar": "", "h/002.py": RIGHT, "l.csv": OWN}, "--roster", "l.csv")
    assert "install bsdtar" in done.stdout and "what to do: 001" in done.stderr
    assert "001,赵敏,\n002,王芳,100" in roster_in(tmp_path)
    assert marks_in(tmp_path, "mark", "cause") == [("", "not-graded"), ("100", "")]
    assert "Mean 100" in page(tmp_path, "index.html")


def test_the_column_is_the_one_that_is_named(tmp_path):
    files = {"h/001.py": RIGHT, "l.csv": "学号,Lab 1,Lab 2\n001,5,\n"}
    grade(tmp_path, files, "--roster", "l.csv", "--column", "lab 2")
    assert roster_in(tmp_path) == "学号,Lab 1,Lab 2\n001,5,100\n"


def test_a_roster_that_cannot_be_used_stops_everything(tmp_path):
    done = grade(tmp_path, {"h/a.py": RIGHT, "l.csv": "a,b\n1,2\n"}, "--roster", "l.csv")
    assert done.returncode == 2 and not (tmp_path / "r").exists()


def test_the_filled_roster_is_not_taken_for_the_teachers_own(tmp_path):
    grade(tmp_path, {"h/001.py": RIGHT, "l.csv": OWN}, "--roster", "l.csv")
    assert "also an input" in grade(tmp_path, {}, "--roster", "r/roster.csv").stderr


def test_a_roster_of_an_earlier_run_is_pointed_out(tmp_path):
    grade(tmp_path, {"h/001.py": RIGHT, "l.csv": OWN}, "--roster", "l.csv")
    assert "roster.csv is from an earlier run" in grade(tmp_path, {}).stderr


@pytest.mark.parametrize("args", [["--roster", "l.csv"], ["--column", "x", "--report", "r"]])
def test_an_option_without_the_one_that_it_needs_is_refused(args):
    assert f"{args[0]} needs" in llk("grade", "--no-sandbox", "ex", "h", *args).stderr


def test_a_picture_that_is_named_for_a_student_leaves_her_mark(tmp_path):
    files = {"h/001-赵敏.py": RIGHT, "h/001-赵敏-截图.png": "", "l.csv": OWN}
    grade(tmp_path, files, "--roster", "l.csv")
    assert "001,赵敏,100" in roster_in(tmp_path) and len(marks_in(tmp_path)) == 1


def test_an_appeal_finds_a_number_whose_zeros_excel_dropped(tmp_path):
    grade(tmp_path, {"h/007.py": BROKEN})
    grade(tmp_path, {"r/adjust.csv": "student,mark,reason\n7,60,"})
    assert marks_in(tmp_path, "student", "mark", "adjusted") == [("007", "60", "yes")]
