"""Which rows a folder of hand-ins gives, and which files each has."""

import os
import sys

import pytest

from llk_judge.teaching.handins import archives
from llk_judge.teaching.handins.handins import companions, find_handins
from tests.helpers import fill, zipped

RIGHT, MAIN = "print('Failed!')", "int main() {}"


@pytest.fixture
def found(tmp_path, monkeypatch):
    def find(files, *names):
        monkeypatch.chdir(fill(tmp_path, files))
        (tmp_path / ".scratch").mkdir(exist_ok=True)
        rows = find_handins(names or ["h"], tmp_path / ".scratch", as_named=False)
        return [
            (row.name.replace("\\", "/"), row.student, row.problem and row.problem.kind)
            for row in rows
        ]

    return find


def test_a_row_is_a_program_and_no_student_drops_out(found):
    files = {
        "h/ann/P/main.cpp": MAIN,
        "h/ann/P/board.cpp": "// int main() {}",
        "h/ann/P/Debug/gen.cpp": MAIN,
        "h/ann/P.sln": "",
        "h/bob/v1.c": MAIN,
        "h/bob/v2.c": MAIN,
        "h/cy/report.docx": "",
        "h/di.zip": zipped({"作业/源.cpp": MAIN, "__MACOSX/作业/._源.cpp": MAIN}, "gbk"),
        "h/ed.zip": zipped(
            {"a.py": RIGHT, "in.zip": zipped({"源.py": RIGHT}, "gbk"), "bad.zip": "?"}
        ),
        "h/fay.py": "import helper\nprint()",
        "h/fay-report.pdf": "",
        "h/helper.py": "def f(): pass",
        "h/gus.cpp": "int mian() {}",
        "h/hal.rar": "",
        "h/ivy.docx": "",
        "h/jo.sln": "",
        "h/~$ivy.docx": "",
        "h/gus实验报告.docx": "",
        "h/README.txt": "",
        "h/.git/x.py": RIGHT,
    }
    assert found(files, "h", "h/./bob/v1.c") == [
        ("h/ann/P/main.cpp", "ann", None),
        ("h/bob/v1.c", "bob", None),
        ("h/bob/v2.c", "bob", None),
        ("h/cy", "cy", "grading.no-source"),
        ("h/di.zip", "di", None),
        ("h/ed.zip/a.py", "ed", None),
        ("h/ed.zip/in.zip/源.py", "ed", None),
        ("h/fay.py", "fay", None),
        ("h/gus.cpp", "gus", None),
        ("h/hal.rar", "hal", "grading.other-archive"),
        ("h/ivy.docx", "ivy", "building.no-program"),
        ("h/jo.sln", "jo", "building.no-program"),
    ]


def test_students_are_the_same_whether_a_folder_or_a_wildcard_names_them(found):
    files = {"h/ann/a.py": RIGHT, "h/ann/b.py": RIGHT, "h/bob/x/a.py": RIGHT}
    assert found(files) == found(files, "h/ann", "h/bob") == found(files, *files)


@pytest.mark.parametrize(
    ("archive", "problem"),
    [
        (zipped({"a.py": RIGHT, "../../evil.py": ""}), "zip-escapes"),
        (zipped({"a\\..\\..\\evil.txt": ""}), "zip-escapes"),
        (zipped({"/evil.py": ""}), "zip-escapes"),
        (zipped({"a.py": RIGHT, "big.txt": " " * 20_000}), "zip-too-large"),
        (zipped(dict.fromkeys(map(str, range(archives.MAX_ENTRIES + 1)), "")), "zip-too-many"),
        (zipped({"a.zip": zipped({"a.zip": zipped({"a.zip": zipped({})})})}), "zip-too-deep"),
        (b"PK junk", "zip-unreadable"),
        (zipped({"a": "", "a/b.py": RIGHT}), "zip-unreadable"),
        (zipped({"a.rar": ""}), "other-archive"),
    ],
    ids=range(9),
)
def test_a_bad_zip_is_that_students_problem(found, tmp_path, monkeypatch, archive, problem):
    monkeypatch.setattr(archives, "MAX_BYTES", 10_000)
    rows = found({"h/a.zip": archive, "h/b.py": RIGHT})
    assert rows == [("h/a.zip", "a", f"grading.{problem}"), ("h/b.py", "b", None)]
    assert not list(tmp_path.rglob("*.txt")) + list(tmp_path.rglob("evil*"))


def test_namesakes_in_two_classes_stay_apart(found):
    files = dict.fromkeys(["a/li.py", "a/wu.py", "b/li.py", "b/xu.py", "ex/1.in"], RIGHT)
    assert [student for _, student, _ in found(files, "a", "b")] == ["a/li", "a/wu", "b/li", "b/xu"]


def test_a_classmates_attempt_is_nobodys_helper(found):
    files = {
        "h/ann.c": '#include "llk.h"\nint go();\nint main() { go(); }',
        "h/bob.c": "int go() {}\nint mian() {}",
        "h/cy.c": '#include "llk.h"',
        "h/llk.h": "",
        "h/ann lee.pdf": "",
    }
    assert [student for _, student, _ in found(files)] == ["ann lee", "ann", "bob", "cy"]


def test_a_name_that_starts_like_another_or_like_clutter_is_a_student(found):
    sources = ["1.c", "~小明~.c", "王芳.c"]
    reports = ["12号实验报告.docx", "王芳芳实验报告.docx"]
    litter = ["1-第三次报告.pdf", "王芳连连看实验报告.docx", "~WRL1.tmp"]
    rows = found({f"h/{name}": MAIN for name in sources + reports + litter})
    assert [row[0] for row in rows] == sorted(f"h/{name}" for name in sources + reports)


@pytest.mark.parametrize(
    ("files", "row"),
    [
        (
            {"h/a.cpp": '#include "b.h"\n' + MAIN, "h/b.h": "", "h/b.cpp": "", "h/c.sln": ""},
            "a.cpp",
        ),
        ({"h/a.c": MAIN, "h/old/llk-judge-report.json": "{}"}, "a.c"),
        (
            {"h/x/a.py": "import b\nprint()", "h/x/b.py": "import sys\nsys.path.append('.')"},
            "x/a.py",
        ),
    ],
)
def test_what_serves_a_program_or_came_from_us_is_no_row(found, files, row):
    assert [each[0] for each in found(files)] == [f"h/{row}"]


def test_a_module_may_raise_the_recursion_limit(found):
    module = "import sys\nsys.setrecursionlimit(9999)\ndef f(): input()"
    assert len(found({"h/x/a.py": "import b\nb.f()", "h/x/b.py": module})) == 1


def test_a_program_that_another_imports_is_still_a_row(found):
    assert len(found({"h/x/a.py": "print(input())", "h/x/test.py": "import a\nprint()"})) == 2


@pytest.mark.parametrize(
    ("name", "in_sandbox"),
    [("bob/inc/say.h", False), ("cy.c", False), ("../a.out", False), ("../say.h", True)],
)
def test_nothing_is_borrowed_from_a_classmate_or_into_the_sandbox(tmp_path, name, in_sandbox):
    files = {"h/a.c": f'#include "{name}"\n{MAIN}', "h/bob/src/main.c": MAIN, "h/cy.c": MAIN}
    fill(tmp_path, {**files, "h/bob/inc/say.h": "", "say.h": "", "a.out": "Failed!"})
    row, *_ = find_handins([str(tmp_path / "h")], tmp_path, False, in_sandbox=in_sandbox)
    assert row.files() == [tmp_path / "h/a.c"]


def test_what_a_zip_may_hold_without_passing_its_limits(found, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 10_000)
    monkeypatch.setattr(archives, "SMALL_FILE", 5)  # a source is taken out whatever its size
    litter = {"p/Debug/a.pdb": " " * 20_000, "p/.vs/x/a.ipch": " " * 20_000, "p/": ""}
    deep = zipped({**litter, "p/q/r/a.py": RIGHT})
    rows = found({"h/a.zip": zipped({"b.ZIP": zipped({"c.zip": deep})}), "h/实验报告.docx": ""})
    assert rows == [("h/a.zip", "a", None)]


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ({"h/notes.txt": ""}, [("h", "h", "grading.no-source")]),
        ({"h/a.rar": ""}, [("h/a.rar", "a", "grading.other-archive")]),
        ({"h/a.zip": "?"}, [("h/a.zip", "a", "grading.zip-unreadable")]),
        ({"h/1.ann/a.zip": zipped({"a.c": MAIN})}, [("h/1.ann/a.zip", "1.ann", None)]),
        ({"h/Bin/a.c": MAIN, "h/Debug/a.o": ""}, [("h/Bin/a.c", "Bin", None)]),
        ({"h/a/out/a.c": MAIN, "h/a/.git/b.c": MAIN}, [("h/a/out/a.c", "a", None)]),
        ({f"h/a/{n}.c": "" for n in range(4)}, [("h/a", "a", "grading.too-many-files")]),
    ],
    ids=range(7),
)
def test_unusual_classes(found, monkeypatch, files, rows):
    monkeypatch.setattr("llk_judge.teaching.handins.folders.MAX_FILES", 3)
    assert found(files) == rows


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, and names in any bytes")
def test_a_name_in_gbk_is_read_and_a_link_to_a_classmate_is_not(found, tmp_path):
    name = os.fsdecode("张三".encode("gbk"))
    fill(tmp_path, {f"h/{name}/a.c": MAIN, "h/bob/notes.txt": ""})
    (tmp_path / "h/bob/a.c").symlink_to(f"../{name}/a.c")
    assert found({}) == [("h/bob", "bob", "grading.no-source"), ("h/张三/a.c", "张三", None)]


def test_cases_inside_a_students_folder_are_not_theirs(tmp_path):
    fill(tmp_path, {"ann/a.py": RIGHT, "ann/ex/a.out": "Failed!", "bob/a.py": RIGHT})
    names = [str(tmp_path / name) for name in ("ann/a.py", "bob/a.py")]
    row, _ = find_handins(names, tmp_path, False, ignored=[tmp_path / "ann/ex"])
    assert row.files() == [tmp_path / "ann/a.py"]


def test_a_folder_for_the_users_own_commands_is_all_its_files(tmp_path):
    fill(tmp_path, {"ann/src/a.go": "", "bob/a.go": ""})
    rows = find_handins([str(tmp_path / "ann"), str(tmp_path / "bob")], tmp_path, as_named=True)
    assert rows[0].student == "ann"
    assert rows[0].files() == companions(rows[0], rows, True) == [tmp_path / "ann/src/a.go"]
    assert companions(rows[0], rows, False) == []
