import re
import sys
from xml.etree import ElementTree

import pytest

from tests.helpers import SAMPLE_IN, SAMPLE_OUT, fill, lines, llk, posix_only

RING = lines("1 2 1 / 3 4 5 / 0 0 0 2")


def test_cases_are_found_at_any_depth_and_line_ends_do_not_count(tmp_path):
    fill(
        tmp_path,
        {
            "a.in": SAMPLE_IN,
            "a.out": SAMPLE_OUT.replace("\n", "\r\n").encode("utf-16"),
            "deep/er/b.1.in": SAMPLE_IN,
            "deep/er/b.1.ans": SAMPLE_OUT.rstrip(),
            "blog/input.txt": SAMPLE_IN,
            "blog/output.txt": SAMPLE_OUT,
            ".venv/MANIFEST.in": "include x",
        },
    )
    done = llk("test", tmp_path)
    assert (done.returncode, done.stdout) == (0, "3 of 3 cases passed\n")


@posix_only
def test_linked_folders_count_once(tmp_path):
    fill(tmp_path, {"elsewhere/a.in": RING, "cases/b.in": RING})
    (tmp_path / "cases/link").symlink_to("../elsewhere")
    (tmp_path / "cases/loop").symlink_to(".")
    assert llk("test", tmp_path / "cases").stdout.endswith("0 of 2 cases passed (2 FAIL)\n")


def test_args_go_on_top_of_the_command_line(tmp_path):
    files = {"a.in": RING, "a.args": "\ufeff--route none # why\r\n", "a.out": "Succeed!\n"}
    assert llk("test", fill(tmp_path, files), "--outside", "--route", "cells").returncode == 0


def test_failures_show_a_diff_and_only_update_writes(tmp_path):
    stale = SAMPLE_OUT.replace("(0,3)", "(9,\x1b9) ")
    fill(tmp_path, {"stale.in": SAMPLE_IN, "stale.ans": stale, "new.in": RING})
    done = llk("test", tmp_path, "--junit", tmp_path / "report.xml")
    assert done.returncode == 1
    assert "differs at line 5" in done.stdout
    assert "-'(9,\\x1b9) '\n     +(0,3)\n" in done.stdout
    assert "--update writes it" in done.stdout
    assert (tmp_path / "stale.ans").read_text() == stale
    assert not (tmp_path / "new.out").exists()
    suite = ElementTree.parse(tmp_path / "report.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), len(suite.findall("*/failure"))) == (
        "2",
        "2",
        2,
    )

    assert llk("test", tmp_path, "--update").returncode == 0
    assert (tmp_path / "stale.ans").read_text() == SAMPLE_OUT
    assert (tmp_path / "new.out").read_text() == "Failed!\n"
    assert len(list(tmp_path.iterdir())) == 5


@pytest.mark.parametrize(
    ("text", "args", "expected", "place"),
    [
        (  # the first answer has three lines
            "1 1 2 / 3 4 2 / 0 0 0 1 / 0 2 1 2",
            "",
            "Succeed! / (0,0) / (0,1) / Failed!",
            "line 4, query 2 (0 2 1 2, input line 4)",
        ),
        ("1 1 2 / 3 4 2 / 0 0 0 1 / 0 2 1 2", "--route none", "Succeed!", "line 2, query 2 (0 2"),
        ("1 1 2 / 3 4 2 / 0 0 0 1", "--route none", "Succeed! / Failed!", "line 2 (- expected"),
        (
            "2 1 / XX / 1 1 2 1 / 0 0 0 0 / 2 1 / XX / 2 1 1 1 / 0 0 0 0 / 0 0",
            "--format poj1101",
            "Board #1: / Pair 1: 1 segments.\n / Board #2: / Pair 1: 3 segments.\n",
            "line 5, case 2, query 2 (2 1 1 1, input line 7)",
        ),
        ("1 2 / 1 1 / 1 / 1 1 1 2 / 0 0", "--format zoj2411", "0", "line 1, case 1 (- expected"),
        (
            "1 2 / 1 1 / 1 / 1 1 1 2 / 0 0",
            "--format zoj2411 --json",
            "{}",
            "line 1 (- expected",
        ),
    ],
)
def test_a_difference_names_its_query(tmp_path, text, args, expected, place):
    files = {"a.in": text, "a.args": args, "a.out": expected}
    fill(tmp_path, {name: each.replace(" / ", "\n") + "\n" for name, each in files.items()})
    assert f"a.out differs at {place}" in llk("test", tmp_path).stdout


def test_an_unreadable_case_keeps_its_golden_file_and_stops_no_other(tmp_path):
    files = {"a.in": "1 x 1\n", "a.out": "kept", "z.in": SAMPLE_IN, "z.out": SAMPLE_OUT}
    for name, args in zip("bcde", ["--update", "other.txt", "--help", "'"]):
        files |= {f"{name}.in": RING, f"{name}.args": args}
    done = llk("test", fill(tmp_path, files), "--update")
    assert done.returncode == 2
    assert "a.in: line 1: found 'x'" in done.stdout
    assert done.stdout.endswith("1 of 6 cases passed (5 ERROR)\n")
    assert (tmp_path / "a.out").read_text() == "kept"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("empty", "found no cases"),
        ("absent", "no such file"),
        (". --exact", "--exact is for a PROGRAM"),
        (". --update -- cat", "--update is for golden files"),
        (". --junit a.in", "is also an input"),
        (". --junit absent/report.xml", "there is no folder"),
        ("a.in a.in", "only one DIR"),
        (". -- ./absent", "no such program"),
    ],
)
def test_usage_errors(tmp_path, args, message):
    done = llk("test", *args.split(), cwd=fill(tmp_path, {"a.in": RING, "empty/notes.txt": ""}))
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("program", [[], ["--", sys.executable, "-c", ""]])
def test_a_note_names_its_file(tmp_path, program):
    done = llk("test", ".", *program, cwd=fill(tmp_path, {"a.in": RING + "0 0 9 9\n"}))
    assert "llk-judge: warning: a.in: line 4: (9,9)" in done.stderr


@pytest.mark.parametrize(
    "names",
    [
        ["b.out"],
        ["b.IN", "b.out"],
        ["sub/b.ans"],
        ["b.args"],
        ["output.txt"],
        ["Input.txt"],
        ["b.in.txt", "b.out.txt"],
        ["output02.txt"],
        ["input-format.txt"],
    ],
)
def test_a_file_that_belongs_to_no_case_gets_a_warning(tmp_path, names):
    files = {
        "a.in": RING,
        "a.out": "Failed!\n",
        "a.ans": "Failed!\r\n",
        "a.args": "",
        "notes.md": "",
    }
    done = llk("test", ".", cwd=fill(tmp_path, files | dict.fromkeys(names, RING)))
    assert (done.returncode, done.stdout) == (0, "1 of 1 case passed\n")
    warned = re.findall(r"warning: (\S+) belongs to no case", done.stderr.replace("\\", "/"))
    assert (warned, done.stderr.count("\n")) == (names, len(names))


def test_two_expected_files_that_differ_get_a_warning(tmp_path):
    files = {"a.in": RING, "a.out": "Failed!\n", "a.ans": "Succeed!\n"}
    done = llk("test", ".", cwd=fill(tmp_path, files))
    assert done.returncode == 0
    assert done.stderr == "llk-judge: warning: a.ans is not used, and differs from a.out\n"


def linked_cases(folder, link, args, expected):
    """Two cases with one expected file, which stands in the folder `one`."""
    files = {"one/a.in": RING, "one/a.out": expected, f"{link}/a.in": RING, f"{link}/a.args": args}
    (fill(folder, files) / link / "a.out").symlink_to("../one/a.out")
    return folder


@posix_only
@pytest.mark.parametrize(("link", "tested"), [("two", "."), ("first", "."), ("two", "two")])
def test_update_does_not_spoil_another_case_through_a_link(tmp_path, link, tested):
    done = llk(
        "test", tested, "--update", cwd=linked_cases(tmp_path, link, "--outside", "Failed!\n")
    )
    assert done.returncode == 2
    assert f"{link}/a.out is not written" in done.stdout
    assert done.stdout.endswith("(1 ERROR)\n")
    assert (tmp_path / "one/a.out").read_text() == "Failed!\n"


@posix_only
def test_update_does_not_spoil_a_case_that_links_to_the_file(tmp_path):
    linked_cases(tmp_path, "first", "--outside --route none", "Succeed!\n")
    assert "one/a.out is not written" in llk("test", ".", "--update", cwd=tmp_path).stdout
    assert (tmp_path / "one/a.out").read_text() == "Succeed!\n"


@posix_only
def test_update_writes_a_shared_file_on_which_its_cases_agree(tmp_path):
    assert llk("test", linked_cases(tmp_path, "first", "", "stale"), "--update").returncode == 0
    assert (tmp_path / "first/a.out").is_symlink()
    assert (tmp_path / "one/a.out").read_text() == "Failed!\n"


def cases_with_args(names):
    files = {f"{name}.in": RING for name in "abc"} | {f"{name}.out": "NO\n" for name in "abc"}
    return files | {f"{name}.args": "--words YES,NO" for name in names}


@pytest.mark.parametrize(
    ("args", "status"),
    [(["."], 1), (["c.in"], 1), ([".", "--", sys.executable, "-c", "print('NO')"], 2)],
)
def test_a_failing_case_that_alone_lacks_its_args_gets_a_note(tmp_path, args, status):
    done = llk("test", *args, cwd=fill(tmp_path, cases_with_args("ab")))
    assert done.returncode == status
    assert re.findall(r"note: there is no (\S+),", done.stderr) == ["c.args"]


@pytest.mark.parametrize(
    "files",
    [
        cases_with_args("a"),
        {"a.in": RING, "a.args": "--outside", "b.in": RING},
        cases_with_args("ab") | {"b.args": "--outside"},
        cases_with_args("ab") | {"c.out": "Failed!\n"},
    ],
)
def test_no_note_on_args_where_the_others_differ_or_the_case_passes(tmp_path, files):
    assert llk("test", fill(tmp_path, files)).stderr == ""


def test_equal_crashes_are_shown_once_with_a_count(tmp_path):
    program = "first = input()[0]\nif first == '9':\n    1 / 0\n{}[first]\n"
    files = {f"c{n}.in": RING.replace("1", str(n)) for n in (1, 6, 7, 9)} | {"main.py": program}
    done = llk("test", ".", "--junit", "r.xml", "--", "main.py", cwd=fill(tmp_path, files))
    assert re.findall(r"(?m)^RE +(\w+):", done.stdout) == ["c1", "c9"]
    assert done.stdout.count("Traceback") == 2
    assert "the same crash in 2 more cases: c6, c7\n" in done.stdout
    assert done.stdout.endswith("0 of 4 cases passed (4 RE)\n")
    assert len(ElementTree.parse(tmp_path / "r.xml").findall("*/*/failure")) == 4


def test_the_first_crash_alone_gets_its_line_of_source(tmp_path):
    program = "if input()[0] == '9':\n    1 / 0\n[].pop()\n"
    files = {"a.in": RING, "b.in": RING.replace("1", "9"), "main.py": program}
    done = llk("test", ".", "--", "main.py", cwd=fill(tmp_path, files))
    assert re.findall(r"main\.py:(\d+)", done.stdout) == ["3"]


@pytest.mark.parametrize("name", ["01", "_big", ".txt"])
def test_an_input_txt_with_a_name_is_a_case(tmp_path, name):
    files = {"a.in": RING, "a.out": "Failed!\n"}
    files |= {f"input{name}.txt": RING, f"output{name}.txt": "Succeed!\n"}
    done = llk("test", ".", cwd=fill(tmp_path, files))
    assert (done.returncode, done.stderr) == (1, "")
    assert f"output{name}.txt differs" in done.stdout
    fill(tmp_path, {f"input{name}.args": "--outside --route none"})
    assert llk("test", ".", cwd=tmp_path).stdout == "2 of 2 cases passed\n"


def test_update_writes_the_output_of_a_numbered_input(tmp_path):
    assert llk("test", fill(tmp_path, {"input_7.txt": RING}), "--update").returncode == 0
    assert (tmp_path / "output_7.txt").read_text() == "Failed!\n"


def test_a_folder_with_only_misnamed_cases_names_one(tmp_path):
    done = llk("test", ".", cwd=fill(tmp_path, {"b.in.txt": RING}))
    assert done.returncode == 2 and "b.in.txt belongs to none" in done.stderr


@pytest.mark.parametrize("target", ["a.out", "../absent/a.ans", "shared"])
@pytest.mark.parametrize("update", [[], ["--update"]])
def test_a_link_that_was_checked_out_as_text_is_left_alone(tmp_path, target, update):
    files = {"a.in": RING, "a.out": "Failed!\n", "shared": "", "b.in": RING, "b.out": target}
    done = llk("test", ".", *update, cwd=fill(tmp_path, files))
    assert done.returncode == 2 and f"b.out holds only the path '{target}'" in done.stdout
    assert (tmp_path / "b.out").read_text() == target
