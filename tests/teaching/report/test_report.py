"""The pages and files of a report."""

import csv
import re
import shlex
import shutil
from html import unescape

import pytest

from llk_judge.teaching.grading import feedback
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.stress import Stress
from tests.helpers import fill, lines, llk
from tests.programs.classes import HOSTILE, make_class
from tests.teaching.grading.small_class import BROKEN, RIGHT, grade, page, reused


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = make_class(tmp_path_factory.mktemp("class"))
    assert (
        llk("grade", "--no-sandbox", "ex", "h", "--lenient", "--report", "r", cwd=folder).returncode
        == 1
    )
    return folder


def marks_in(folder):
    return list(csv.reader((folder / "r/marks.csv").read_text("utf-8-sig").splitlines()))


def test_each_student_has_one_entry(graded):
    header, *rows = marks_in(graded)
    assert header[:4] == ["student", "mark", "cause", "forgiven"]
    assert [row[:4] for row in rows] == [
        ["'=cy", "0", "no-source", ""],
        [HOSTILE, "0", "crash", ""],
        ["bob", "74", "visited-marks", ""],  # all but the search, which is 12 of 45
        ["张三", "100", "", "exit"],
    ]
    assert "2 programs" in (graded / "r/students/张三.html").read_text("utf-8")


def test_a_students_page_has_a_case_that_fails_again(graded):
    text = (graded / "r/students/bob.html").read_text("utf-8")
    problem, command = (
        unescape(re.search(f'(?s)<pre class="{name}">(.*?)<', text)[1])
        for name in ("copy", "command")
    )
    fill(graded / "h", {"bug.in": problem})
    assert command.startswith("py -m llk_judge test ")  # as in the handout
    assert "(1 WA)" in llk(*shlex.split(command)[3:], cwd=graded / "h").stdout
    assert (
        "[visited-marks]" in text and "<svg" in text and "张三" not in text and "href" not in text
    )


def test_pages_load_nothing_and_text_stays_text(graded):
    for path in graded.glob("r/**/*.html"):
        assert not re.search(
            r"<(script|img|link)|url\(|https?://(?!www.w3.org)", path.read_text("utf-8")
        )


def test_the_new_columns_stand_at_the_end(graded):
    assert marks_in(graded)[0][-4:] == ["submission", "id", "late", "adjusted"]


def test_a_page_says_which_share_decided_a_skill_and_names_no_case(graded):
    text = page(graded, "students/bob.html")
    assert re.search(r"You passed 0 of its \d+ cases?, and 26 × 0/\d+ gives 0", text)
    assert "20-" not in text  # students do not have the cases


@pytest.mark.slow
def test_a_second_run_in_another_language_grades_nobody_again(graded, tmp_path):
    folder = shutil.copytree(graded, tmp_path / "copy")
    args = "grade", "--no-sandbox", "ex", "h", "--lenient", "--report", "r"
    assert reused(llk(*args, "--lang", "zh", cwd=folder)) == 4
    assert "访问标记" in page(folder, "students/bob.html")
    assert (reused(llk(*args, cwd=folder)), marks_in(folder)) == (4, marks_in(graded))
    assert page(folder, "students/bob.html") == page(graded, "students/bob.html")


def test_the_page_of_a_removed_hand_in_goes_and_the_teachers_own_stays(tmp_path):
    grade(tmp_path, {"h/a b#.py": RIGHT, "h/bob.py": RIGHT})
    (tmp_path / "h/a b#.py").unlink()
    grade(tmp_path, {"r/students/mine.html": page(tmp_path, "students/bob.html")})
    assert sorted(path.stem for path in tmp_path.glob("r/students/*")) == ["bob", "mine"]
    assert "a b#" in page(tmp_path, "marks.old.csv")


def test_a_page_has_the_compilers_errors_whole(tmp_path):
    grade(tmp_path, {"h/a.py": "x = 1\nif x > 0\n    pass"})
    assert re.search(r"if x &gt; 0\n *\^", page(tmp_path, "students/a.html"))


def test_a_page_points_out_full_width_punctuation(tmp_path):
    grade(tmp_path, {"h/a.py": "print(1，2)"})
    assert "line 1 has the full-width" in page(tmp_path, "students/a.html")


def test_a_page_has_the_line_of_a_crash(tmp_path):
    grade(tmp_path, {"h/a.py": "rows = []\nprint(rows[3])"})
    assert re.search(r"(?s)a\.py:2.*print\(rows\[3\]\).*<h3>", page(tmp_path, "students/a.html"))


def grade_the_judge_with(folder, option, first_row, queries):
    """Grade a program that is right under another `option`, on a board with one row of tiles."""
    code = "import sys\nfrom llk_judge import judge_text\n"
    code += f"print(end=judge_text(sys.stdin.read(), {option}=True))"
    case = lines(" / ".join([first_row, *["2 " * 10] * 13, *queries]))
    fill(folder, {"a.in": case, "a.py": code})
    llk("grade", "--no-sandbox", "a.in", "a.py", "--report", "r", "--time-limit", 30, cwd=folder)


@pytest.mark.slow
def test_forgetting_to_remove_tiles_is_no_other_form_of_the_task(tmp_path):
    grade_the_judge_with(tmp_path, "keep_tiles", "1 1 0 0 0 0 0 0 0 0", ["0 0 0 1", "0 0 0 1"])
    text = page(tmp_path, "students/a.html")
    assert "make both of its cells empty" in text
    assert "keep-tiles" not in text + page(tmp_path, "index.html")


@pytest.mark.slow
def test_the_teacher_is_told_of_a_program_for_another_rule(tmp_path):
    grade_the_judge_with(tmp_path, "outside", "1 2 1 0 0 0 0 0 0 0", ["0 0 0 2"])
    command = unescape(re.search("llk-judge stress[^<]*", page(tmp_path, "index.html"))[0])
    assert "--outside" in command and "sources" in command
    assert llk(*shlex.split(command)[1:], cwd=tmp_path / "r").returncode == 0


def test_a_read_only_table_is_refused(tmp_path):
    grade(tmp_path, {"h/a.py": BROKEN})
    (tmp_path / "r/marks.csv").chmod(0o444)
    assert "read-only" in grade(tmp_path, {}).stderr


@pytest.mark.slow
def test_a_diagnosis_keeps_the_size_of_a_teachers_own_case(tmp_path):
    code = "import sys\nprint(end='Failed!\\n' * (len(sys.stdin.readlines()) - 2))"
    fill(tmp_path, {"a.in": lines("1 1 0 / 0 0 0 / 0 0 0 1"), "a.py": code})
    llk("grade", "--no-sandbox", "a.in", "a.py", "--report", "r", cwd=tmp_path)
    assert "llk_judge test bug.in --size 2x3 -- a.py" in (tmp_path / "r/students/a.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("rows", "is_settled"), [("0 0 0 / 1 1 0", True), ("1 1 0 / 0 0 0", False)]
)
def test_a_settled_exercise_is_diagnosed_on_settled_boards(tmp_path, monkeypatch, rows, is_settled):
    asked = []
    monkeypatch.setattr(Stress, "hunt", lambda self, *args: None)
    monkeypatch.setattr(
        feedback, "Lab", lambda subject, task: asked.append(task) or Lab(subject, task)
    )
    board = lines(" / ".join([*["0 0 0"] * 4, rows, "0 0 0 1"]))
    fill(tmp_path, {"a.in": board, "a.py": "print('?')"})
    llk("grade", "--no-sandbox", "a.in", "a.py", "--gravity", "down", "--report", "r", cwd=tmp_path)
    assert [each.settled for each in asked] == [is_settled]


@pytest.mark.slow
def test_with_a_border_the_teachers_own_case_is_shrunk_and_keeps_its_ring(tmp_path):
    code = "import sys\nfrom llk_judge import judge_text\ntext = sys.stdin.read()\n"
    code += "assert '4242' not in text\nprint(end=judge_text(text, size=(6, 6)))"  # no suite has it
    ring = "0 0 0 0 0 0"
    rows = [ring, "0 4242 4242 1 1 0", *["0 2 2 3 3 0"] * 3, ring, "1 3 1 4", "0 0 1 1", "1 1 1 2"]
    fill(tmp_path, {"a.in": lines(" / ".join(rows)), "a.py": code})
    args = "a.in", "a.py", "--border", "--report", "r", "--time-limit", 30
    llk("grade", "--no-sandbox", *args, cwd=tmp_path)
    text = page(tmp_path, "students/a.html")
    board = [row.split() for row in re.search('(?s)"copy">(.*?)<', text)[1].splitlines()[:6]]
    assert "The smallest case" in text and "[crash]" in text and "--border" in text
    assert {*board[0], *board[5], *(row[0] for row in board), *(row[5] for row in board)} == {"0"}
