"""The terms of an exercise: llk-terms.txt."""

from pathlib import Path

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.testing.cases.accepting import is_accepted
from llk_judge.testing.cases.terms import read_terms
from tests.helpers import fill, lines, llk

RING = lines("1 2 1 / 3 4 5 / 0 0 0 2")
TEXT = "--time-limit 2.5\n--memory-limit 0\n--lenient\n--accept .c,.cpp\n"
OPTIONS = {"time_limit": 2.5, "memory_limit": 0, "lenient": True, "accept": (".c", ".cpp")}


def terms_of(folder, text):
    return read_terms(fill(folder, {"llk-terms.txt": text}))


def test_gen_suite_writes_the_terms_that_it_is_given_and_the_same_cases(tmp_path):
    suite = ["gen", "suite", "--seed", 1, "--size", "4x5"]
    assert llk(*suite, tmp_path / "plain").returncode == 0
    assert llk(*suite, tmp_path / "terms", *TEXT.split()).returncode == 0
    plain, terms = (
        {path.name: path.read_text() for path in (tmp_path / name).iterdir()}
        for name in ("plain", "terms")
    )
    assert "llk-terms.txt" not in plain
    assert terms == {**plain, "llk-terms.txt": TEXT}


def test_gen_suite_warns_of_a_suffix_that_we_cannot_build(tmp_path):
    done = llk("gen", "suite", tmp_path, "--size", "4x5", "--accept", "c,python")
    assert done.stderr.count("warning") == 1 and "--accept names .python" in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", " "),
        ("# 第三次作业, the teacher's\n\n" + TEXT.replace("\n", "  # 说明\n")).encode("gbk"),
        TEXT.replace(" ", "="),
        TEXT.replace(" ", "\u3000").replace(",", "，").replace("2.5", "２.５"),
        *(TEXT.replace(".c,.cpp", kinds) for kinds in ["c,cpp", ".C, .CPP", '"*.c;*.cpp"']),
    ],
)
def test_the_file_as_people_save_it(tmp_path, text):
    assert terms_of(tmp_path, text).options == OPTIONS


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("--outside", "found '--outside', expected one of --time-limit"),
        ("time-limit 5", "found 'time-limit'"),
        ("--sandbox", "found '--sandbox'"),
        ("--time-limit", "needs a value"),
        ("--time-limit 5s", "cannot take '5s'"),
        ("--time-limit 2,5", "cannot take '2,5'"),
        ("--time-limit inf", "cannot take 'inf'"),
        ("--memory-limit -1", "cannot take '-1'"),
        ("--accept .c .cpp", "found '.cpp'"),
        ("--accept --file-io", "cannot take '--file-io'"),
        ("--accept ,", "cannot take ','"),
        ("--accept '.c", "a quote is not closed"),
        ("--lenient", "second time"),
        ("--accept .c --accept=.py", "second time"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, what):
    with pytest.raises(UsageError) as error:
        terms_of(tmp_path, f"--lenient\r\n\r\n{line}\r\n")
    text = error.value.message.text("en")
    assert "llk-terms.txt: line 3: " in text and what in text


def test_a_file_that_notepad_has_misnamed_is_not_passed_over(tmp_path):
    with pytest.raises(UsageError, match=r"rename it to llk-terms\.txt"):
        read_terms(fill(tmp_path, {"llk-terms.txt.txt": TEXT}))


def test_the_command_line_wins_and_its_departures_are_named(tmp_path):
    terms = terms_of(tmp_path, "--time-limit 5 --memory-limit 64 --accept .c,.py --lenient")
    typed = {"time_limit": None, "memory_limit": 0, "lenient": False, "file_io": True}
    typed |= {"accept": (".py", ".c"), "outside": True}
    assert terms.overridden_by(typed) == {**typed, "time_limit": 5, "lenient": True}
    assert [message.text("en") for message in terms.departures(typed)] == [
        f"--memory-limit 0 departs from {terms.path}, which says --memory-limit 64",
        f"--file-io departs from {terms.path}, which does not have that option",
    ]


def test_a_default_departs_from_nothing_and_nor_does_anything_without_the_file(tmp_path):
    assert read_terms(tmp_path).departures({"time_limit": 9.0}) == []
    terms = terms_of(tmp_path, "--lenient")
    assert terms.departures({"time_limit": 2.0}) == []
    assert len(terms.departures({"time_limit": 9.0})) == 1


@pytest.mark.parametrize("named", ["ex", "ex/a.in"])
def test_a_program_is_tested_under_the_terms(tmp_path, named):
    files = {"ex/a.in": RING, "ex/llk-terms.txt": "--file-io\n--accept .c\n"}
    files["main.py"] = "open('output.txt', 'w').write('Failed!')"
    done = llk("test", named, "--", "main.py", cwd=fill(tmp_path, files))
    assert (done.returncode, done.stdout) == (0, "1 of 1 case passed\n")
    assert "accepts only .c, so main.py would get no mark" in done.stderr


def test_the_command_that_repeats_a_failure_overrules_the_terms_too(tmp_path):
    files = {"a.in": RING, "llk-terms.txt": "--time-limit 9", "main.py": ""}
    done = llk("test", ".", "--time-limit", 2, "--", "main.py", cwd=fill(tmp_path, files))
    assert "repeat: llk-judge test a.in --time-limit 2 -- main.py" in done.stdout


def test_golden_files_have_no_use_for_the_terms(tmp_path):
    done = llk("test", fill(tmp_path, {"a.in": RING, "a.out": "Failed!", "llk-terms.txt": TEXT}))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("accept", "counts"),
    [
        (None, "a.c A.C a.cc a.py a.rb"),
        ((".c",), "a.c A.C"),
        ((".cpp",), "A.C a.cc"),
        ((".py", ".rb"), "a.py a.rb"),
    ],
)
def test_a_suffix_stands_for_its_language(accept, counts):
    names = ["a.c", "A.C", "a.cc", "a.py", "a.rb"]
    assert [name for name in names if is_accepted(Path(name), accept)] == counts.split()


def test_grade_keeps_to_the_terms_and_says_where_it_departs(tmp_path):
    files = {"ex/a.in": RING, "ex/llk-terms.txt": "--lenient\n--accept .c\n"}
    fill(tmp_path, {**files, "ann.py": "print('Cells? Failed!')"})
    grade = ["grade", "ex", "ann.py", "--no-sandbox"]
    refused = llk(*grade, cwd=tmp_path)
    assert refused.returncode == 1 and "departs" not in refused.stderr
    overruled = llk(*grade, "--accept", "py", cwd=tmp_path)
    assert overruled.returncode == 0 and "--accept .py departs from" in overruled.stderr


def test_terms_further_down_are_not_passed_over_in_silence(tmp_path):
    files = {"ex/a.in": RING, "ex/llk-terms.txt": "--lenient", "main.py": "print('? Failed!')"}
    done = llk("test", ".", "--", "main.py", cwd=fill(tmp_path, files))
    assert done.returncode == 1 and "llk-terms.txt is not read" in done.stderr
