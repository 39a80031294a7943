"""What the teacher sees of the entries whose owner we cannot tell."""

import re

import pytest

from tests.helpers import fill, llk, needs_compiler, zipped
from tests.programs.downloads import download
from tests.teaching.grading.small_class import BROKEN, CASES, RIGHT, grade, marks_in, page, reused

CLASS = {
    "l.csv": "学号,姓名\n2024001,王芳\n2024002,李伟\n2024004,刘洋\n",
    "h/2024001.py": BROKEN,
    "h/李伟补交.py": RIGHT,
}
WITH_ROSTER = "--roster", "l.csv"


def listed(folder, title):
    found = re.search(f'(?s)<ul class="{title}">(.*?)</ul>', page(folder, "index.html"))
    return " ".join(re.sub("<[^>]*>", "", found[1]).split()) if found else ""


def answers(*rows):
    return {"r/owners.csv": "\n".join(["hand-in,student,suggestion", *rows])}


def test_an_open_entry_is_graded_but_counts_nowhere_until_it_is_answered(tmp_path):
    done = grade(tmp_path, CLASS, *WITH_ROSTER)
    assert re.search("1 row is open in r.owners.csv.*李伟补交.py.*2024002 李伟", done.stderr)
    index = page(tmp_path, "index.html")
    assert "Open rows in owners.csv: 1" in index and "1 mark. Mean 0," in index
    assert re.search("李伟补交.py.*2024002 李伟", listed(tmp_path, "questions"))
    assert listed(tmp_path, "missing") == "2024004 刘洋"
    assert "2024002,李伟,\n" in page(tmp_path, "roster.csv")
    assert "2024002" not in page(tmp_path, "students/李伟补交.html")  # that is only our guess

    done = grade(tmp_path, answers("李伟补交.py,2024002 李伟,"), *WITH_ROSTER)
    assert reused(done) == 2 and "open" not in done.stderr
    assert "2024002,李伟,100\n" in page(tmp_path, "roster.csv")
    assert "2 marks. Mean 50," in page(tmp_path, "index.html") and not listed(tmp_path, "questions")
    assert not list(tmp_path.glob("r/**/*.old*"))


def test_nothing_is_ready_to_upload_while_a_row_is_open(tmp_path):
    entries = download("moodle", {("Ann", "11"): {"a.py": RIGHT}, ("Eve", "99"): {"a.py": RIGHT}})
    worksheet = 'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"\n'
    worksheet += '"Participant 11",Ann,Submitted,,20.00,-\n'
    args = "d.zip", "--roster", "w.csv"
    done = grade(tmp_path, {"d.zip": zipped(entries), "w.csv": worksheet}, *args)
    assert "ready to" not in done.stderr and "do not upload" in done.stderr
    answered = page(tmp_path, "owners.csv").replace(",,", ",nobody,")
    assert "ready to upload" in grade(tmp_path, {"r/owners.csv": answered}, *args).stderr


def test_a_row_whose_entry_is_gone_is_listed(tmp_path):
    grade(tmp_path, CLASS, *WITH_ROSTER)
    files = answers("old.c,2024004,")
    assert "old.c" in grade(tmp_path, files, *WITH_ROSTER, "--dry-run").stdout
    assert "old.c" in grade(tmp_path, files, *WITH_ROSTER).stderr
    assert listed(tmp_path, "gone") == "old.c"


def test_a_dry_run_prints_the_open_questions_and_reads_the_answers(tmp_path):
    lines = grade(tmp_path, CLASS, *WITH_ROSTER, "--dry-run").stdout.replace("\\", "/").splitlines()
    start = lines.index("Open rows in owners.csv: 1")
    assert lines[start + 1].startswith("  h/李伟补交.py: ") and "2024002 李伟" in lines[start + 2]
    assert not (tmp_path / "r").exists()
    grade(tmp_path, {}, *WITH_ROSTER)
    done = grade(tmp_path, answers("李伟补交.py,2024004,"), *WITH_ROSTER, "--dry-run")
    assert "roster line 4: 2024004 刘洋" in done.stdout and "Open rows" not in done.stdout


def test_without_a_report_the_teacher_is_told_where_to_answer(tmp_path):
    fill(tmp_path, {**CASES, "h/ann.py": RIGHT, "h/bob.py": RIGHT, "h/board.h": "int x;"})
    done = llk("grade", "--no-sandbox", "ex", "h", cwd=tmp_path)
    assert re.search("--report.*board.h", done.stderr)


@pytest.mark.parametrize(
    ("suffix", "needs", "loose", "crashes"),
    [
        ("py", f"import board\n{RIGHT}", "def f(): pass", "print(1 // 0)"),
        pytest.param(
            "c",
            "int f();\nint main() { return f(); }",
            "int f() { return 1; }",
            "int main() { return 3; }",
            marks=needs_compiler,
        ),
    ],
)
def test_open_loose_code_holds_back_only_a_program_that_may_lack_it(
    tmp_path, suffix, needs, loose, crashes
):
    files = {"ann": needs, "board": loose, "bob": crashes}
    grade(tmp_path, {f"h/{name}.{suffix}": code for name, code in files.items()})
    assert marks_in(tmp_path) == [("ann", ""), ("bob", "0")]
    assert f"board.{suffix}" in listed(tmp_path, "look")
    grade(tmp_path, answers(f"board.{suffix},nobody,"))
    assert marks_in(tmp_path) == [("ann", "0"), ("bob", "0")]


def test_a_stray_document_is_in_no_mean(tmp_path):
    grade(tmp_path, {"h/ann.py": RIGHT, "h/作业要求.docx": "x"})
    assert "1 mark. Mean 100," in page(tmp_path, "index.html")
