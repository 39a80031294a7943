import re

import pytest

from llk_judge import judge_text
from llk_judge.core.settings import make_settings
from llk_judge.teaching.export.handout import handout
from tests.teaching.export.exported import VARIANTS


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
    options = '--turns 3 --words "a b,{{c}}" --lang zh'
    assert f"\npy -m llk_judge stress {options} --save bug.in -- main.cpp\n" in text
    assert f"\npy -m llk_judge show bug.in {options}\n" in text
    assert f"\npy -m llk_judge test bug.in {options} -- main.cpp\n" in text
