"""What a teacher must be shown before the marks go out."""

import re

import pytest

from tests.helpers import lines, zipped
from tests.programs.downloads import download
from tests.teaching.grading.small_class import BROKEN, RIGHT, grade, marks_in, page

ROSTER = "学号,姓名,实验（满分20）\n001,赵敏,\n002,王芳,\n"
WITH_ROSTER = "--roster", "l.csv", "--column", "实验"
CHANGED = "has changed since its mark was adjusted"


def looks(folder):
    found = re.search(r'(?s)<ul class="look">(.*?)</ul>', page(folder, "index.html"))
    return re.sub("<[^>]*>", "", found[1]).strip().splitlines() if found else []


def test_every_zero_and_every_copy_needs_a_look(tmp_path):
    spaced = RIGHT.replace(" = ", "=").replace("\n", "\r\n\r\n")
    files = {"h/ann.py": RIGHT, "h/bob.zip": zipped({"x/m.py": spaced}), "h/cy.py": f"{RIGHT}pass"}
    grade(tmp_path, {**files, "h/di.py": BROKEN, "h/ed.docx": ""})
    assert [line.split(" — ")[0] for line in looks(tmp_path)] == ["di", "ed", "ann, bob"]
    assert "bob" not in page(tmp_path, "students/ann.html")


def test_sources_hold_the_attempt_that_counted_and_nothing_of_the_teachers_is_lost(tmp_path):
    def sources():
        found = (path for path in tmp_path.glob("r/sources/**/*") if path.is_file())
        return {
            path.relative_to(tmp_path / "r/sources").as_posix(): path.read_text() for path in found
        }

    grade(tmp_path, {"h/ann.zip": zipped({"p/a.py": BROKEN, "b.py": "x = 1"}), "h/z/.keep": ""})
    assert sources() == {"ann/p/a.py": BROKEN, "ann/b.py": "x = 1"}
    grade(tmp_path, {"h/ann(1).py": RIGHT, "r/sources/ann/b.py": "mended"})
    assert sources() == {"ann/ann(1).py": RIGHT, "ann/b.py": "mended"}


def test_an_appeal_is_on_the_scale_of_its_heading(tmp_path):
    grade(tmp_path, {"h/002.py": BROKEN, "l.csv": ROSTER}, *WITH_ROSTER)
    typed = page(tmp_path, "adjust.csv") + "002,18,a typo\n"
    done = grade(tmp_path, {"r/adjust.csv": typed}, *WITH_ROSTER)
    assert "002,王芳,18" in page(tmp_path, "roster.csv") and "002 0 → 90" in done.stderr
    assert "18 out of 20, which is 90 out of 100; the tests gave 0" in page(tmp_path, "index.html")
    assert (
        "from 0 to 20"
        in grade(tmp_path, {"r/adjust.csv": typed.replace("18", "60")}, *WITH_ROSTER).stderr
    )


@pytest.mark.parametrize("runs_between", [0, 1])
def test_an_adjusted_mark_needs_a_look_from_a_new_hand_in_until_it_is_edited(
    tmp_path, runs_between
):
    appeal = {"r/adjust.csv": "student,mark,reason\nann,60,close\n"}
    grade(tmp_path, {"h/ann.py": BROKEN})
    for _ in range(runs_between):
        grade(tmp_path, appeal)
        assert looks(tmp_path) == []
    for _ in range(2):
        grade(tmp_path, {**appeal, "h/ann.py": RIGHT})
        assert CHANGED in looks(tmp_path)[0]
    grade(tmp_path, {"r/adjust.csv": "student,mark,reason\nann,60,still late\n"})
    assert looks(tmp_path) == []


def test_a_late_folder_keeps_a_students_names(tmp_path):
    grade(tmp_path, {"h/001.py": BROKEN, "l.csv": ROSTER}, *WITH_ROSTER)
    done = grade(tmp_path, {"late/赵敏.py": RIGHT}, "h", "late", *WITH_ROSTER)
    assert [path.name for path in tmp_path.glob("r/students/*")] == ["001.html"]
    assert "001 0 → 100" in done.stderr
    grade(
        tmp_path, {"r/adjust.csv": "student,mark,reason\nlate/赵敏,50,"}, "h", "late", *WITH_ROSTER
    )
    assert marks_in(tmp_path) == [("001", "50")]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"ex/yes.out": "Failed!\n"}, "yes.out: this expected output is wrong"),
        ({"ex/odd.in": lines("1 1 0 / 0 0 0 / 0 0 0 / 0 0 0 1")}, "odd.in: this board is 3x3"),
    ],
)
def test_a_slip_in_the_exercise_stops_everything(tmp_path, files, words):
    done = grade(tmp_path, {**files, "h/a.py": RIGHT})
    assert done.returncode == 2 and words in done.stderr and not (tmp_path / "r").exists()


def test_another_legal_route_and_a_stated_size_are_no_slips(tmp_path):
    files = {"ex/odd.in": lines("1 1 0 / 0 0 0 / 0 0 0 / 0 0 0 1"), "ex/odd.args": "--size 3x3"}
    files["ex/yes.out"] = lines("Succeed! / (0,0) / (1,0) / (1,1) / (0,1)")
    assert grade(tmp_path, {**files, "h/a.py": RIGHT}, "--dry-run").returncode == 0


def test_a_draft_in_moodle_is_marked_and_pointed_out(tmp_path):
    statuses = {"Ann": "Submitted for grading", "Bob": "Draft (not submitted)"}
    worksheet = 'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"\n'
    for id, (name, status) in enumerate(statuses.items(), 11):
        worksheet += f"Participant {id},{name},{status},,20.00,-\n"
    entries = download("moodle", {("Ann", "11"): {"a.py": RIGHT}, ("Bob", "12"): {"a.py": RIGHT}})
    files = {"d.zip": zipped(entries), "w.csv": worksheet}
    done = grade(tmp_path, files, "d.zip", "--roster", "w.csv")
    assert marks_in(tmp_path) == [("Ann", "100"), ("Bob", "100")]
    for text in (done.stderr, page(tmp_path, "index.html")):
        assert "Bob (Draft (not submitted))" in text and "Submitted for" not in text
        assert "Allow updating records" in text


def test_attempts_that_cannot_be_put_in_order_need_a_look(tmp_path):
    files = {f"h/271836-442356 - Ann Lee - {day} 2024 1149 - a.py": RIGHT for day in ("5 x", "6 y")}
    grade(tmp_path, files, "--layout", "brightspace")
    assert "cannot be put in order" in looks(tmp_path)[0]
    assert (
        "cannot be put in order" in grade(tmp_path, {}, "--layout=brightspace", "--dry-run").stdout
    )
