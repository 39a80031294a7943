"""`grade` under the terms of an exercise, and what it shows of the marks."""

import re

from tests.helpers import fill, llk
from tests.teaching.grading.small_class import BROKEN, CASES, RIGHT, grade, marks_in, page

PROMPTING = f"print('Enter the board:')\n{RIGHT}"
ROSTER = "Student ID,Name,Lab (out of 20)\n101,Ann Lee,\n102,Bob Ray,\n"
WITH_ROSTER = "--roster", "l.csv", "--column", "Lab"


def text_of(html):
    return " ".join(re.sub("<[^>]*>", " ", html.split("<main>")[1]).split())


def test_the_terms_need_not_be_typed_again(tmp_path):
    grade(tmp_path, {"h/a.py": PROMPTING})
    assert marks_in(tmp_path) == [("a", "0")]
    done = grade(tmp_path, {"ex/llk-terms.txt": "--lenient\n"})
    assert marks_in(tmp_path) == [("a", "100")] and "llk-terms" not in done.stderr


def test_a_departure_from_the_terms_is_on_the_terminal_and_the_page(tmp_path):
    files = {"h/a.py": RIGHT, "ex/llk-terms.txt": "--time-limit 5\n"}
    done = grade(tmp_path, files, "--time-limit", 7)
    for text in (done.stderr, page(tmp_path, "index.html")):
        assert "--time-limit 7" in text and "--time-limit 5" in text


def test_a_class_has_a_row_for_each_student_and_one_student_for_each_program(tmp_path):
    def table(*args):
        done = llk("grade", "--no-sandbox", "ex", *args, cwd=tmp_path)
        return [line.replace("\\", "/").split()[:4] for line in done.stdout.splitlines()[1:]]

    fill(tmp_path, {**CASES, "h/ann/a.py": BROKEN, "h/ann/b.py": RIGHT, "h/bob.py": BROKEN})
    assert table("h") == [["ann", "100", "2/2", "AC"], ["bob", "0", "0/2", "CE"]]
    rows = table("h/ann", "--layout", "students")
    assert [row[:3] for row in rows] == [["h/ann/a.py", "0/2", "CE"], ["h/ann/b.py", "2/2", "AC"]]


def test_the_rosters_name_and_scale_stand_beside_ours(tmp_path):
    files = {"h/101.py": RIGHT, "h/102.py": BROKEN, "l.csv": ROSTER}
    grade(tmp_path, files, *WITH_ROSTER)
    done = grade(tmp_path, {"r/adjust.csv": "student,mark,reason\n102,80,"}, *WITH_ROSTER)
    assert done.stdout.splitlines()[2].split()[:6] == ["102", "102", "Bob", "Ray", "80", "16"]
    assert marks_in(tmp_path, "student", "roster")[1] == ("102", "102 Bob Ray")
    own = text_of(page(tmp_path, "students/102.html"))
    assert "102 Bob Ray 80 / 100" in own and "16 out of 20" in own
    assert "102 Bob Ray 80 0 16" in text_of(page(tmp_path, "index.html"))


def test_the_chinese_class_page_explains_every_cause(tmp_path):
    grade(tmp_path, {"h/a.py": BROKEN, "h/b/report.pdf": "", "h/c.py": RIGHT}, "--lang", "zh")
    text = text_of(page(tmp_path, "index.html"))
    assert "程序无法通过编译" in text and "作业里没有程序" in text
    students = text.split("各项得分")[1]
    assert "编译失败" in students and "build" not in students


def test_a_student_with_no_source_of_an_accepted_kind_has_no_mark(tmp_path):
    files = {"ex/llk-terms.txt": "--accept .py\n", "h/ann.py": RIGHT, "h/bob.c": "int main() {}"}
    grade(tmp_path, files | {"h/cy/a.py": BROKEN, "h/cy/b.c": "int main() {}"})
    assert marks_in(tmp_path) == [("ann", "100"), ("bob", ""), ("cy", "0")]
    looks = page(tmp_path, "index.html").split('<ul class="look">')[1].split("</ul>")[0]
    assert re.search(r">bob<.*\.py", looks)
