"""Which rows a plain folder of hand-ins gives, and which files each has."""

import errno
import os
import sys

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.teaching.handins import staging
from tests.helpers import fill, posix_only, zipped
from tests.teaching.handins.finding import MAIN, RIGHT, staged


def test_a_row_is_a_program_and_no_student_drops_out(found):
    files = {
        "h/ann/P/main.cpp": MAIN,
        "h/ann/P/board.cpp": "// int main() {}",
        "h/ann/P/CMakeFiles/gen.cpp": MAIN,
        "h/ann/P.sln": "",
        "h/bob/v1.c": MAIN,
        "h/bob/v2.c": MAIN,
        "h/cy/report.docx": "",
        "h/di.zip": zipped({"作业/源.cpp": MAIN, "__MACOSX/作业/._源.cpp": MAIN}, "gbk"),
        "h/ed.zip": zipped(
            {"a.py": RIGHT, "in.zip": zipped({"棋盘.py": RIGHT}, "gbk"), "bad.zip": "?"}
        ),
        "h/fay.py": RIGHT,
        "h/fay-report.pdf": "",
        "h/gus.cpp": "int mian() {}",
        "h/hal.zip": "",
        "h/ivy.docx": "",
        "h/~$ivy.docx": "",
        "h/gus实验报告.docx": "",
        "h/README.txt": "",
        "h/.git/x.py": RIGHT,
    }
    assert found(files, "h", "h/.") == [
        ("h/ann/P/main.cpp", "ann", None),
        ("h/bob/v1.c", "bob", None),
        ("h/bob/v2.c", "bob", None),
        ("h/cy", "cy", "no-source"),
        ("h/di.zip", "di", None),
        ("h/ed.zip/a.py", "ed", None),
        ("h/ed.zip/in.zip/棋盘.py", "ed", None),
        ("h/fay.py", "fay", None),
        ("h/gus.cpp", "gus", None),
        ("h/hal.zip", "hal", "unreadable"),
        ("h/ivy.docx", "ivy", "no-source"),
    ]


def test_students_are_the_same_whether_their_class_or_each_is_named(found):
    files = {"h/ann/a.py": RIGHT, "h/ann/b.py": RIGHT, "h/bob/x/a.py": RIGHT}
    assert found(files) == found(files, "h/ann", "h/bob", layout="students")


def test_namesakes_in_two_classes_stay_apart(found):
    files = dict.fromkeys(["a/li.py", "a/wu.py", "b/li.py", "b/xu.py", "ex/1.in"], RIGHT)
    assert [student for _, student, _ in found(files, "a", "b", layout="plain")] == [
        "a/li",
        "a/wu",
        "b/li",
        "b/xu",
    ]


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
            {"h/a.cpp": '#include "b.h"\n' + MAIN, "h/b.h": "", "h/b.cpp": ""},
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
    assert (
        len(
            found(
                {"h/x/a.py": "print(input())", "h/x/test.py": "import a\nprint()"}, layout="plain"
            )
        )
        == 2
    )


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ({"h/a.zip": "?"}, [("h/a.zip", "a", "unreadable")]),
        ({"h/1.ann/a.zip": zipped({"a.c": MAIN})}, [("h/1.ann/a.zip/a.c", "1.ann", None)]),
        ({"h/Bin/a.c": MAIN, "h/Debug/a.o": ""}, [("h/Bin/a.c", "Bin", None)]),
        ({"h/a/out/a.c": MAIN, "h/a/.git/b.c": MAIN}, [("h/a/out/a.c", "a", None)]),
        ({f"h/a/{n}.c": "" for n in range(4)}, [("h/a", "a", "too-many-files")]),
    ],
    ids=range(5),
)
def test_unusual_classes(found, monkeypatch, files, rows):
    monkeypatch.setattr(staging, "MAX_FILES", 3)
    assert found(files) == rows


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, and names in any bytes")
def test_a_name_in_gbk_is_read_and_a_link_to_a_classmate_is_not(found, tmp_path):
    name = os.fsdecode("张三".encode("gbk"))
    fill(tmp_path, {f"h/{name}/a.c": MAIN, "h/bob/notes.txt": ""})
    (tmp_path / "h/bob/a.c").symlink_to(f"../{name}/a.c")
    assert found({}) == [("h/bob", "bob", "link"), ("h/张三/a.c", "张三", None)]


def test_cases_inside_a_students_folder_are_not_theirs(tmp_path):
    fill(tmp_path, {"ann/a.py": RIGHT, "ann/ex/a.out": "Failed!", "bob/a.py": RIGHT})
    rows = staged(tmp_path / "ann/a.py", tmp_path / "bob/a.py", ignored=[tmp_path / "ann/ex"])
    assert list(rows[0][3]) == ["a.py"]


def test_a_folder_for_the_users_own_commands_is_all_its_files(tmp_path):
    fill(tmp_path, {"ann/src/a.go": "", "bob/a.go": ""})
    (ann, program, copy, own), _ = staged(tmp_path / "ann", tmp_path / "bob", as_one=True)
    assert (ann.name, program.path, list(own)) == ("ann", copy.folder, ["a.go"])


def test_our_own_folder_in_a_hand_in_is_passed_over(found):
    ours = ["llk_judge/__main__.py", "tests/programs/line_scan.cpp"]
    files = {f"h/ann/llk-judge/{name}": MAIN for name in [*ours, "mine.cpp"]}
    files["h/bob.zip"] = zipped({"b.c": MAIN, **{f"x/{name}": MAIN for name in ours}})
    files |= {f"h/llk-judge/{name}": MAIN for name in ours}
    assert [row[0] for row in found(files)] == ["h/ann/llk-judge/mine.cpp", "h/bob.zip"]


@pytest.mark.parametrize("neighbour", [{}, {"w/other/.keep": ""}])
def test_paths_that_may_be_classes_or_students_need_a_layout_or_a_roster(found, neighbour):
    files = {"w/ann/a.c": MAIN, "w/ann/b.c": MAIN, "w/bob/a.c": MAIN, **neighbour}
    with pytest.raises(UsageError, match=r"'plain'.*'students'"):
        found(files, "w/ann", "w/bob")
    by_roster = found({"l.csv": "Name\nAnn\nBob\n"}, "w/ann", "w/bob", roster="l.csv")
    assert by_roster == found({}, "w/ann", "w/bob", layout="students")
    assert [row[1] for row in by_roster] == ["ann", "ann", "bob"]


@pytest.mark.parametrize(
    ("files", "name", "layout", "words"),
    [
        ({"h/all/ann.c": MAIN, "h/all/bob.c": MAIN}, "h", None, "the one student all"),
        ({"h/notes.txt": ""}, "h", None, "no hand-in"),
        ({"h/ann.c": MAIN}, "h", "moodle", "nothing in it has the layout moodle"),
        ({"ann.c": MAIN}, "ann.c", "plain", "a class is a folder"),
        ({"d.zip": zipped({"a.c": MAIN})[:-9]}, "d.zip", None, "cannot be opened"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_for_sure_is_refused(found, files, name, layout, words):
    with pytest.raises(UsageError, match=words):
        found(files, name, layout=layout)


@pytest.mark.parametrize("later", ["ann(1).zip", "ann (2).zip", "ann（10）.zip"])
def test_a_numbered_copy_is_a_later_attempt(found, later):
    archive = zipped({"a.c": MAIN})
    assert found({"h/ann.zip": archive, f"h/{later}": archive}) == [(f"h/{later}", "ann", None)]


def test_the_latest_copy_counts_without_its_original_and_a_long_number_is_no_copy(found):
    names = ["li(1)", "li(2)", "wu(20241007)", "wu"]
    rows = found({f"h/{name}.c": MAIN for name in names})
    assert [row[0] for row in rows] == ["h/li(2).c", "h/wu(20241007).c", "h/wu.c"]


@pytest.mark.parametrize("late", ["zoe.zip", "zoe.c", "zoe/a.c"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_folder_with_one_late_hand_in_is_a_class_too(found, late, order):
    files = {"h/ann.c": MAIN, "h/bob.c": MAIN, "ex/a.in": ""}
    files[f"late/{late}"] = zipped({"a.c": MAIN}) if late.endswith("zip") else MAIN
    rows = found(files, *["h", "late"][::order], layout="plain")
    assert sorted(row[1] for row in rows) == ["h/ann", "h/bob", "late/zoe"]


def test_a_numbered_report_replaces_no_program(found):
    assert ("h/di.c", "di", None) in found({"h/di.c": MAIN, "h/di(1).docx": ""})


@posix_only
def test_litter_that_is_executable_is_still_litter(found, tmp_path):
    fill(tmp_path, dict.fromkeys(["h/ann.c", "h/README.md", "h/ann-report.docx", "h/bob"], MAIN))
    for path in tmp_path.glob("h/*"):
        path.chmod(0o777)
    assert found({}) == [("h/ann.c", "ann", None), ("h/bob", "bob", None)]


def test_a_folder_that_cannot_be_listed_is_no_empty_hand_in(tmp_path, monkeypatch):
    def listdir(path):
        if str(path).endswith("ann"):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return real(path)

    real = os.listdir
    fill(tmp_path, {"ann/a.c": MAIN, "bob/a.c": MAIN})
    monkeypatch.setattr(os, "listdir", listdir)
    assert [bool(copy.no_mark_reasons) for _, _, copy, _ in staged(tmp_path)] == [True, False]


def test_two_classes_with_one_name_stay_apart(found):
    files = {f"{week}/h/{name}.c": MAIN for week in "12" for name in "ab"}
    names = [row[1].replace("\\", "/") for row in found(files, "1/h", "2/h", layout="plain")]
    assert names == ["1/h/a", "1/h/b", "2/h/a", "2/h/b"]


def test_named_sources_are_a_student_each_and_bring_no_folder(tmp_path):
    fill(tmp_path, {"h/ann.c": MAIN, "h/bob.c": MAIN, "h/cy.c": MAIN, "late/zoe.c": MAIN})
    rows = staged(*(tmp_path / name for name in ("h/ann.c", "h/bob.c", "late/zoe.c")))
    assert [(each.name, list(own)) for each, _, _, own in rows] == [
        ("h/ann", ["ann.c"]),
        ("h/bob", ["bob.c"]),
        ("late/zoe", ["zoe.c"]),
    ]


@pytest.mark.parametrize(
    ("source", "text"), [("main.c", MAIN), ("main.c", "int main("), ("Debug/main.c", MAIN)]
)
def test_the_scripts_of_generated_pages_are_no_programs(found, source, text):
    scripts = {"jquery.js": "window.$ = function () { console.log(1) }", "tree.js": "var T = [];"}
    files = {f"h/ann/html/{name}": code for name, code in scripts.items()}
    assert found({**files, f"h/ann/{source}": text}) == [(f"h/ann/{source}", "ann", None)]


ROSTER = {"l.csv": "ID,Name\n101,Ann Lee\n102,Bob Ray\n103,Cy Young\n"}


def test_a_numbered_copy_replaces_only_its_own_name(found):
    files = dict.fromkeys(["h/101.py", "h/101(1).py", "h/101-final.py"], RIGHT)
    assert [row[0] for row in found(files | ROSTER, roster="l.csv")] == [
        "h/101(1).py",
        "h/101-final.py",
    ]


@pytest.mark.parametrize(
    ("names", "paths"),
    [
        (["h/101.py", "h/late/102.py", "h/late/103.py"], ["h", "h/late"]),
        (["h/A/101.py", "h/A/102.py", "h/B/103.py", "h/readme.txt"], ["h/A", "h/B"]),
        (["101/101.py", "102/102.py", "103/103.py"], ["101", "102", "103"]),
    ],
)
def test_the_roster_tells_classes_from_students(found, names, paths):
    rows = found(dict.fromkeys(names, RIGHT) | ROSTER, *paths, roster="l.csv")
    assert [row[1] for row in rows] == ["101", "102", "103"]
