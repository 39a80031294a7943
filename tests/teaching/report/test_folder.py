"""One rule for every file of a report: what differs from what we wrote is the teacher's."""

import io
import json
import zipfile

import pytest

from llk_judge.teaching.report import folder as folder_module
from tests.helpers import fill, llk, zipped
from tests.programs.downloads import download
from tests.teaching.grading.small_class import BROKEN, CASES, RIGHT, grade, marks_in, page

WORKSHEET = (
    'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"\n'
    '"Participant 11",Ann,Submitted,,20.00,-\n'
    '"Participant 12",Bob,Submitted,,20.00,-\n'
)


def moodle(folder, bobs=BROKEN):
    entries = download("moodle", {("Ann", "11"): {"a.py": RIGHT}, ("Bob", "12"): {"b.py": bobs}})
    files = {"d.zip": zipped(entries), "w.csv": WORKSHEET}
    return grade(folder, files, "d.zip", "--roster", "w.csv", "--csv", "r/g.csv")


def old_files(folder):
    return sorted(path.relative_to(folder / "r").as_posix() for path in folder.glob("r/**/*.old*"))


def with_a_comment(data):
    return data + b"# see me\n"


def without_the_last_row(data):
    return b"".join(data.splitlines(keepends=True)[:-1])


def with_another_entry(data):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("Ann_11_assignsubmission_file_/notes.txt", "well done")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "kept", "edit"),
    [
        ("students/Ann.html", "students/Ann.old.html", with_a_comment),
        ("index.html", "index.old.html", with_a_comment),
        ("sources/Ann/a.py", "sources/Ann/a.old.py", with_a_comment),
        ("feedback.zip", "feedback.old.zip", with_another_entry),
        ("upload.csv", "upload.old.csv", without_the_last_row),
        ("roster.csv", "roster.old.csv", without_the_last_row),
        ("marks.csv", "marks.old.csv", without_the_last_row),
        ("g.csv", "g.old.csv", without_the_last_row),
    ],
)
def test_an_edited_file_is_kept_once_with_a_note(tmp_path, name, kept, edit):
    fill(tmp_path, {"r/llk-judge-report.json": '{"format": 1}'})  # so that g.csv has a folder
    moodle(tmp_path)
    path = tmp_path / "r" / name
    ours = path.read_bytes()
    edited = edit(ours)
    path.write_bytes(edited)
    assert f"kept as r/{kept}" in moodle(tmp_path).stderr.replace("\\", "/")
    assert (path.read_bytes(), (tmp_path / "r" / kept).read_bytes()) == (ours, edited)
    assert "kept as" not in moodle(tmp_path, bobs=RIGHT).stderr  # nearly every file changes
    assert old_files(tmp_path) == [kept]


def test_without_a_report_any_other_gradebook_is_kept(tmp_path):
    args = "grade", "--no-sandbox", "ex", "h", "--csv", "g.csv"
    llk(*args, cwd=fill(tmp_path, {**CASES, "h/a.py": RIGHT, "h/b.py": RIGHT}))
    edited = without_the_last_row((tmp_path / "g.csv").read_bytes())
    llk(*args, cwd=fill(tmp_path, {"g.csv": edited}))
    assert (tmp_path / "g.old.csv").read_bytes() == edited


@pytest.mark.parametrize("files_written", [0, 1, 3])
def test_after_an_interruption_our_files_are_still_told_from_the_teachers(
    tmp_path, monkeypatch, files_written
):
    grade(tmp_path, {"h/a.py": BROKEN, "h/b.py": BROKEN})
    written = []

    def write_some(path, data):
        if len(written) == files_written:
            raise KeyboardInterrupt
        written.append(path.write_bytes(data))

    with monkeypatch.context() as patch:
        patch.setattr(folder_module, "write_file", write_some)
        assert grade(tmp_path, {"h/a.py": RIGHT, "h/b.py": RIGHT}).returncode == 130
    commented = page(tmp_path, "students/b.html") + "see me"
    done = grade(tmp_path, {"h/a.py": "print('Failed!')", "r/students/b.html": commented})
    assert old_files(tmp_path) == ["students/b.old.html"]
    assert "b 0 → 100" in done.stderr  # the run that was cut short showed nobody a mark


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_file_may_become_a_folder_and_a_file_again(tmp_path, is_edited):
    as_file = {"h/ann.zip": zipped({"a.py": RIGHT, "data": "1"})}
    as_folder = {"h/ann.zip": zipped({"a.py": RIGHT, "data/x.txt": "2"})}
    grade(tmp_path, as_file)
    edits = {"r/sources/ann/data": "mine"} if is_edited else {}
    assert grade(tmp_path, as_folder | edits).returncode == 0
    assert page(tmp_path, "sources/ann/data/x.txt") == "2"
    edits = {"r/sources/ann/data/x.txt": "mine too"} if is_edited else {}
    assert grade(tmp_path, as_file | edits).returncode == 0
    assert page(tmp_path, "sources/ann/data") == "1"
    if is_edited:
        assert page(tmp_path, "sources/ann/data.old") == "mine"
        assert page(tmp_path, "sources/ann/data.old2/x.txt") == "mine too"
    else:
        assert old_files(tmp_path) == []


@pytest.mark.parametrize("marks", [b"", b"\0\1", b"student,mark\na,77\n"])
def test_nothing_is_read_back_from_the_marks(tmp_path, marks):
    grade(tmp_path, {"h/a.py": BROKEN, "h/b.py": RIGHT})
    done = grade(tmp_path, {"r/marks.csv": marks, "h/a.py": RIGHT})
    assert "1 mark has changed since the last run: a 0 → 100" in done.stderr
    assert marks_in(tmp_path) == [("a", "100"), ("b", "100")]


@pytest.mark.parametrize("marker", ["[]", "{}", "{", '{"format": 2, "students": 5}'])
def test_a_damaged_marker_is_refused(tmp_path, marker):
    done = grade(tmp_path, {"h/a.py": RIGHT, "r/llk-judge-report.json": marker})
    assert done.returncode == 2 and "is damaged" in done.stderr and "adjust.csv" in done.stderr


def test_a_report_of_a_later_format_is_refused(tmp_path):
    files = {"h/a.py": RIGHT, "r/llk-judge-report.json": json.dumps({"format": 3})}
    assert "newer llk-judge" in grade(tmp_path, files).stderr


def test_the_scale_of_appeals_follows_the_roster_until_the_teacher_sets_it(tmp_path):
    grade(tmp_path, {"h/a.py": RIGHT})
    assert "out of 100" in page(tmp_path, "adjust.csv")
    moodle(tmp_path)
    assert "out of 20" in page(tmp_path, "adjust.csv")
    fill(tmp_path, {"r/adjust.csv": page(tmp_path, "adjust.csv").replace("20", "10")})
    moodle(tmp_path)
    assert "out of 10," in page(tmp_path, "adjust.csv")


def test_a_read_only_page_stays_and_stops_nobody(tmp_path):
    grade(tmp_path, {"h/a.py": RIGHT, "h/b.py": RIGHT})
    locked = fill(tmp_path, {"r/students/a.html": "mine"}) / "r/students/a.html"
    locked.chmod(0o444)
    done = grade(tmp_path, {"h/c.py": RIGHT})
    assert "a.html: it or its folder is read-only" in done.stderr and locked.read_text() == "mine"
    assert marks_in(tmp_path) == [("a", "100"), ("b", "100"), ("c", "100")]


def test_an_edited_result_is_no_mark(tmp_path):
    grade(tmp_path, {"h/a.py": RIGHT})
    [result] = (tmp_path / "r/results").iterdir()
    result.write_text(result.read_text().replace('"AC"', '"WA"', 1))
    grade(tmp_path, {})
    assert marks_in(tmp_path) == [("a", "100")]
