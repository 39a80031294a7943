import re

import pytest

from llk_judge import judge_text
from llk_judge.core.settings import arguments_for, make_settings
from tests.helpers import fill, lines, llk
from tests.teaching.export.exported import VARIANTS


def handout(settings, language):
    return llk("gen", "handout", *arguments_for(settings), "--lang", language).stdout


@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        (
            {},
            ["14 rows and 10 columns", "counted from 0", "never leaves", "then removed", "2 turns"],
        ),
        ({"size": (6, 7), "outside": True, "one_based": True}, ["row and column 0", "from 1"]),
        ({"format": "hdu1175"}, ["No tile is ever removed", "`YES`", "`0 0`", "999 columns"]),
        (
            VARIANTS["walls"],
            ["3 turns", "`0` is a wall", "`-1` is an empty", "slide up, and", "first line"],
        ),
        (VARIANTS["any-turns"], ["any number of times", "number of queries", "print one line"]),
    ],
)
def test_the_handout_matches_the_options_and_its_example_is_true(options, phrases):
    text = handout(make_settings(**options), "en")
    assert [phrase for phrase in phrases if phrase not in text] == []
    problem, answer, *_ = re.findall(r"(?s)```text\n(.*?)```", text)
    assert judge_text(problem, **options) == answer
    assert sum(map(int, re.findall(r"(?m)^- .*: (\d+)$", text))) == 100


@pytest.mark.parametrize("options", VARIANTS.values(), ids=list(VARIANTS))
def test_the_chinese_handout_has_no_english_sentence(options):
    text = re.sub(r"(?s)```.*?```|`.*?`", "", handout(make_settings(**options), "zh"))
    assert not re.search("[a-z]+ [a-z]+ [a-z]+", text)


def test_the_commands_carry_the_options():
    text = handout(make_settings(turns=3, words=("a b", "{{c}}")), "zh")
    options = '--turns 3 --words "a b,{{c}}"'
    assert f"\npy -m llk_judge stress {options} --save bug.in --lang zh -- main.cpp\n" in text
    assert f"\npy -m llk_judge show bug.in {options} --lang zh\n" in text
    assert f"\npy -m llk_judge test bug.in {options} --lang zh -- main.cpp\n" in text


def test_the_handout_takes_its_rule_and_bounds_from_the_exercise(tmp_path):
    files = {
        "a.in": lines("2 3 / 1 1 0 / 0 0 0" + " / 0 0 0 1" * 137),
        "b.in": lines("3 1 / 1 / 1 / 0"),
    }
    fill(tmp_path, {**files, "a.args": "--outside", "b.args": "--outside"})
    text = llk("gen", "handout", tmp_path, "--time-limit", 5, "--file-io").stdout
    phrases = [
        "at most 3 rows and 3 columns",
        "at most 137 queries",
        "ring of empty",
        "5 s",
        ".whl",
    ]
    phrases += ["`input.txt`", "stress --outside --size-line --time-limit 5 --file-io --save"]
    assert [phrase for phrase in phrases if phrase not in text] == []
    done = llk("gen", "handout", fill(tmp_path, {"b.args": ""}))
    assert done.returncode == 2 and "the cases a and b differ" in done.stderr


def handout_under(folder, terms, *options):
    fill(folder, {"a.in": lines("1 1 0 / 0 0 0 / 0 0 0 1"), "llk-terms.txt": terms})
    return llk("gen", "handout", folder, *options).stdout


def test_the_handout_says_all_that_a_mark_depends_on(tmp_path):
    text = handout_under(tmp_path, "--time-limit 5 --memory-limit 64 --lenient --accept c")
    phrases = ["5 s and 64 MB", "standard library", "one answer too many", "(`.c`)", "100 MB"]
    phrases += ["--time-limit 5 --memory-limit 64 --lenient -- main.c\n", "python3 -m venv"]
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert not re.search(r"\.cpp|\.py\b|Java|--accept|exit status 0", text)


def test_the_command_line_wins_over_the_terms(tmp_path):
    text = handout_under(tmp_path, "--time-limit 5 --memory-limit 0", "--time-limit", 3)
    assert "Each run may take 3 s.\n" in text and "exit status 0" in text


def test_a_language_that_we_do_not_build_is_tested_by_its_command(tmp_path):
    text = handout_under(tmp_path, "--accept .rb")
    assert "(`.rb`)" in text and "-- COMMAND\n" in text and "Dev-C++" not in text
