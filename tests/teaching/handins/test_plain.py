"""Which rows a plain folder of hand-ins gives, and which files each has."""

import errno
import os
import sys

import pytest

from llk_judge.teaching.handins import staging
from llk_judge.teaching.handins.arguments import for_own_commands
from tests.helpers import fill, posix_only, zipped
from tests.teaching.handins.finding import MAIN, RIGHT, staged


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
        "h/hal.zip": "",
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
        ("h/cy", "cy", "no-source"),
        ("h/di.zip", "di", None),
        ("h/ed.zip/a.py", "ed", None),
        ("h/ed.zip/in.zip/源.py", "ed", None),
        ("h/fay.py", "fay", None),
        ("h/gus.cpp", "gus", None),
        ("h/hal.zip", "hal", "unreadable"),
        ("h/ivy.docx", "ivy", "no-source"),
        ("h/jo.sln", "jo", "no-source"),
    ]


def test_students_are_the_same_whether_a_folder_or_a_wildcard_names_them(found):
    files = {"h/ann/a.py": RIGHT, "h/ann/b.py": RIGHT, "h/bob/x/a.py": RIGHT}
    assert found(files) == found(files, "h/ann", "h/bob") == found(files, *files)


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
    _, _, own = staged(tmp_path / "h", in_sandbox=in_sandbox)[0]
    assert list(own) == ["a.c"]


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ({"h/notes.txt": ""}, [("h", "h", "no-source")]),
        ({"h/a.zip": "?"}, [("h/a.zip", "a", "unreadable")]),
        ({"h/1.ann/a.zip": zipped({"a.c": MAIN})}, [("h/1.ann/a.zip", "1.ann", None)]),
        ({"h/Bin/a.c": MAIN, "h/Debug/a.o": ""}, [("h/Bin/a.c", "Bin", None)]),
        ({"h/a/out/a.c": MAIN, "h/a/.git/b.c": MAIN}, [("h/a/out/a.c", "a", None)]),
        ({f"h/a/{n}.c": "" for n in range(4)}, [("h/a", "a", "too-many-files")]),
    ],
    ids=range(6),
)
def test_unusual_classes(found, monkeypatch, files, rows):
    monkeypatch.setattr(staging, "MAX_FILES", 3)
    assert found(files) == rows


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, and names in any bytes")
def test_a_name_in_gbk_is_read_and_a_link_to_a_classmate_is_not(found, tmp_path):
    name = os.fsdecode("张三".encode("gbk"))
    fill(tmp_path, {f"h/{name}/a.c": MAIN, "h/bob/notes.txt": ""})
    (tmp_path / "h/bob/a.c").symlink_to(f"../{name}/a.c")
    assert found({}) == [("h/bob", "bob", "no-source"), ("h/张三/a.c", "张三", None)]


def test_cases_inside_a_students_folder_are_not_theirs(tmp_path):
    fill(tmp_path, {"ann/a.py": RIGHT, "ann/ex/a.out": "Failed!", "bob/a.py": RIGHT})
    rows = staged(tmp_path / "ann/a.py", tmp_path / "bob/a.py", ignored=[tmp_path / "ann/ex"])
    assert list(rows[0][2]) == ["a.py"]


@pytest.mark.parametrize("in_sandbox", [False, True])
def test_a_folder_for_the_users_own_commands_is_all_its_files(tmp_path, in_sandbox):
    fill(tmp_path, {"ann/src/a.go": "", "bob/a.go": ""})
    ann, _ = for_own_commands([tmp_path / "ann", tmp_path / "bob"], in_sandbox)
    row = ann.attempts[0].ready
    assert (ann.name, row.files) == ("ann", [tmp_path / "ann/src/a.go"])
    assert row.in_place is not in_sandbox


JAVA = "class Main { public static void main(String[] a) { new Board(); } }", "class Board {}"
C = "int go();\nint main() { go(); }", "int go() { return 0; }"


@pytest.mark.parametrize(("suffix", "sources"), [("java", JAVA), ("c", C)])
def test_a_loose_helper_is_used_only_if_no_other_could_be_meant(tmp_path, suffix, sources):
    def hand_in(student):
        names = (f"{student}_{name}.{suffix}" for name in ("Main", "Board"))
        fill(tmp_path, dict(zip(names, sources)))
        return [(list(own), each.attempts[0].doubtful) for each, _, own in staged(tmp_path)]

    boards = [f"aa_Board.{suffix}", f"bb_Board.{suffix}"]
    assert hand_in("aa") == [([f"aa_Main.{suffix}", boards[0]], [])]
    assert hand_in("bb") == [([f"aa_Main.{suffix}"], boards), ([f"bb_Main.{suffix}"], boards)]


def test_a_function_that_only_a_classmate_has_does_not_settle_the_doubt(tmp_path):
    main = "int go();\nint more();\nint main() { go(); more(); }"
    fill(tmp_path, {"b.c": main, "a_lib.c": C[1] + " int more() { return 0; }", "b_lib.c": C[1]})
    assert [list(own) for _, _, own in staged(tmp_path)] == [["b.c"]]


def test_a_header_settles_whose_a_loose_source_is(tmp_path):
    for name in "ab":
        main = f'#include "{name}_lib.h"\nint main() {{ go(); }}'
        fill(tmp_path, {f"{name}.c": main, f"{name}_lib.h": "int go();", f"{name}_lib.c": C[1]})
    assert [sorted(own) for _, _, own in staged(tmp_path)] == [
        ["a.c", "a_lib.c", "a_lib.h"],
        ["b.c", "b_lib.c", "b_lib.h"],
    ]


@pytest.mark.parametrize("later", ["ann(1).zip", "ann (2).zip", "ann（10）.zip"])
def test_a_numbered_copy_is_a_later_attempt(found, later):
    archive = zipped({"a.c": MAIN})
    assert found({"h/ann.zip": archive, f"h/{later}": archive}) == [(f"h/{later}", "ann", None)]


def test_a_number_in_brackets_may_be_part_of_a_name(found):
    names = ["li(1)", "li(2)", "wu(20241007)", "wu"]
    assert [row[1] for row in found({f"h/{name}.c": MAIN for name in names})] == names


@pytest.mark.parametrize("late", ["zoe.zip", "zoe.c", "zoe/a.c"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_folder_with_one_late_hand_in_is_a_class_too(found, late, order):
    files = {"h/ann.c": MAIN, "h/bob.c": MAIN, "ex/a.in": ""}
    files[f"late/{late}"] = zipped({"a.c": MAIN}) if late.endswith("zip") else MAIN
    rows = found(files, *["h", "late"][::order])
    assert sorted(row[1] for row in rows) == ["h/ann", "h/bob", "late/zoe"]


def test_some_folders_of_a_class_are_students_though_one_has_two_programs(found):
    files = dict.fromkeys(["h/a/x.c", "h/a/y.c", *(f"h/{name}/x.c" for name in "bcde")], MAIN)
    assert [row[1] for row in found(files, "h/a", "h/b", "h/c", "h/d")] == list("aabcd")


def test_a_numbered_report_replaces_no_program(found):
    assert ("h/di.c", "di", None) in found({"h/di.c": MAIN, "h/di(1).docx": ""})


@posix_only
def test_litter_that_is_executable_is_still_litter(found, tmp_path):
    fill(tmp_path, dict.fromkeys(["h/ann.c", "h/README.md", "h/ann-report.docx", "h/bob"], MAIN))
    for path in tmp_path.glob("h/*"):
        path.chmod(0o777)
    assert found({}) == [("h/ann.c", "ann", None), ("h/bob", "bob", None)]


def test_a_folder_that_cannot_be_listed_is_no_empty_hand_in(tmp_path, monkeypatch):
    def scandir(path):
        if str(path).endswith("ann"):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return real(path)

    real = os.scandir
    fill(tmp_path, {"ann/a.c": MAIN, "bob/a.c": MAIN})
    monkeypatch.setattr(os, "scandir", scandir)
    assert [row.is_unread for _, row, _ in staged(tmp_path)] == [True, False]


def test_a_file_that_is_named_beside_a_class_joins_its_student(tmp_path):
    fill(tmp_path, {"h/ann.c": MAIN, "h/bob.c": MAIN, "ann.c": MAIN, "ex/a.in": ""})
    (first, *_), (second, *_), _ = staged(tmp_path / "h", tmp_path / "ann.c")
    assert first is second and first.name == "ann"


def test_two_classes_with_one_name_stay_apart(found):
    files = {f"{week}/h/{name}.c": MAIN for week in "12" for name in "ab"}
    names = [row[1].replace("\\", "/") for row in found(files, "1/h", "2/h")]
    assert names == ["1/h/a", "1/h/b", "2/h/a", "2/h/b"]


def test_a_source_in_a_large_tree_does_not_bring_that_tree(tmp_path, monkeypatch):
    monkeypatch.setattr("llk_judge.teaching.handins.arguments.MAX_FILES", 2)
    fill(tmp_path, {"a.c": MAIN, "big/x/b.c": MAIN, "big/y/c.h": "", "big/y/d.h": ""})
    assert list(staged(tmp_path / "a.c", tmp_path / "big/x/b.c")[1][2]) == ["b.c"]


@pytest.mark.parametrize(
    ("source", "text"), [("main.c", MAIN), ("main.c", "int main("), ("Debug/main.c", MAIN)]
)
def test_the_scripts_of_generated_pages_are_no_programs(found, source, text):
    scripts = {"jquery.js": "window.$ = function () { console.log(1) }", "tree.js": "var T = [];"}
    files = {f"h/ann/html/{name}": code for name, code in scripts.items()}
    assert found({**files, f"h/ann/{source}": text}) == [(f"h/ann/{source}", "ann", None)]
