"""What goes back to a site. The expected columns are those that its importer looks for."""

import csv
import io
import zipfile

import openpyxl
import pytest

from tests.programs.downloads import download
from tests.teaching.grading.small_class import BROKEN, RIGHT, grade, marks_in, page
from tests.teaching.roster.samples import BLACKBOARD, CANVAS, MOODLE, MOODLE_DE, blank, cells, saved


def run(folder, layout, students, roster, *args):
    entries = download(layout, {who: {"a.py": code} for who, code in students.items()})
    files = {f"h/{name}": code for name, code in entries.items()}
    return grade(folder, {**files, "l.csv": roster}, "h", *args, "--roster", "l.csv")


def upload(folder):
    return list(csv.reader((folder / "r/upload.csv").read_text("utf-8").splitlines()))


def as_workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in cells(text):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("form", [str, as_workbook])
def test_canvas_gets_this_assignment_alone_and_nobody_who_is_excused(tmp_path, form):
    students = {("Doe Jane", "5520"): RIGHT, ("Li Na", "5522"): BROKEN}
    done = run(tmp_path, "canvas", students, form(blank(CANVAS).replace("CS 1,,", "CS 1,12,", 1)))
    assert upload(tmp_path) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (901)"],
        ["Doe, Jane", "5520", "0020241", "jdoe", "CS 1", "20"],
    ]
    assert "keeps 'EX'" in done.stderr and "Doe, Jane 12 → 20" in done.stderr
    assert "upload.csv" in done.stderr.splitlines()[-1]


def test_blackboard_gets_percentages_in_quotes_from_its_utf16(tmp_path):
    roster = saved(blank(BLACKBOARD).replace("20 Score] |701", "20 Percentage] |701"), "\t")
    run(tmp_path, "blackboard", {("John Doe", "jdoe2"): RIGHT}, roster.encode("utf-16"))
    assert page(tmp_path, "upload.csv").splitlines() == [
        '"Last Name","First Name","Username","Lab 1 [Total Pts: 20 Percentage] |701"',
        '"Doe","John","jdoe2","100"',
    ]


def test_moodle_gets_no_comments_back_and_a_late_student_gets_a_page(tmp_path):
    roster = blank(MOODLE).replace('"Submitted for grading"', "Submitted - 3 days 2 hours late", 1)
    run(tmp_path, "moodle", {("Ann Lee", "11"): BROKEN}, roster)
    done = grade(tmp_path, {"late/0072.py": RIGHT}, "h", "late", "--roster", "l.csv")
    assert upload(tmp_path) == [
        ["Identifier", "Full name", "Grade", "Last modified (grade)"],
        ["Participant 11", "Ann Lee", "0", "-"],
        ["Participant 12", "赵敏", "20", "-"],
    ]
    assert marks_in(tmp_path, "student", "late") == [("Ann Lee", "yes"), ("0072", "")]
    assert zipfile.ZipFile(tmp_path / "r/feedback.zip").namelist() == [
        f"{name}_assignsubmission_file_/feedback.html" for name in ("Ann Lee_11", "赵敏_12")
    ]
    assert "Allow updating records" in done.stderr.splitlines()[-1]


def test_a_moodle_group_gets_its_mark_and_no_feedback(tmp_path):
    done = run(tmp_path, "moodle", {("Team A", "13"): RIGHT}, blank(MOODLE_DE), "--out-of", "7.5")
    assert [row[2] for row in upload(tmp_path)] == ["Bewertung", "7,5", "7,5"]
    assert "feedback.zip" not in done.stderr and not (tmp_path / "r/feedback.zip").exists()


def test_with_no_mark_nothing_is_ready_and_the_last_upload_goes(tmp_path):
    run(tmp_path, "moodle", {("Ann Lee", "11"): RIGHT}, blank(MOODLE))
    done = grade(tmp_path, {"l.csv": blank(MOODLE).replace("nt 11", "nt 19")}, "--roster", "l.csv")
    assert "ready to" not in done.stderr and not (tmp_path / "r/upload.csv").exists()
