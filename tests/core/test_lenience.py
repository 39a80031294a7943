"""Form is forgiven, and substance never."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import judge_text
from llk_judge.core.check.checker import first_fault
from llk_judge.core.check.lenience import tidied, without_extra_answer
from llk_judge.core.reader.source import Source
from llk_judge.core.settings import make_settings
from tests.helpers import lines

PROBLEM = lines("1 0 1 / 2 3 4 / 0 0 0 2 / 1 0 1 2")
CONTEST = lines("1 3 / 1 1 2 / 2 / 1 1 1 2 / 1 1 1 3 / 0 0")


def pardons(output, problem=PROBLEM, **options):
    """Return what is forgiven, or None if the output still fails."""
    settings, data = (
        make_settings(**options),
        output.encode() if isinstance(output, str) else output,
    )
    tidy, forgiven = tidied(data, judge_text(problem, **options), settings)
    return None if first_fault(Source([problem.encode()]), [tidy], settings) else sorted(forgiven)


@pytest.mark.parametrize(
    ("output", "forgiven"),
    [
        ("请输入14x10的矩阵：\n请输入坐标Succeed!\n(0,0)\n(0,2)\n请输入坐标Failed!\n", "prompts"),
        (
            "请输入：Succeed!\n(0,0)\n(0,2)\nFailed!\n请按任意键继续. . .".encode("gbk"),
            "pause prompts",
        ),
        ("Succeed!\n(0,0)\n(0,2)\nFailed!Press any key to continue . . . ", "pause"),
        ("Succeed！\n（0，0）\n（0，2）\nFailed！", "punctuation"),
        ("Succeed\n(0,0)->(0,2)\nFailed", "punctuation"),
        ("请输入，例如 (0,0) (1,2)\nSucceed!\n(0,0)\n(0,2)\n请输入(14,10)\nFailed!", "prompts"),
        ("[1] Succeed!\n(0,0)\n(0,2)\n2. Failed!", "prompts"),
        ("1：Succeed!\n(0,0)\n(0,2)\n#2: Failed!", "prompts"),
        ("Enter r2 c2Succeed!\n(0,0)\n(0,2)\nagainFailed!", "prompts"),
        ("File: 坐标范围为(0,0)到(13,9)\nSucceed!\n(0,0)\n(0,2)\nFailed!", "prompts"),
        ("SUCCEED!\n(0,0)\n(0,2)\nfailed!", "case"),
        ("Two cells like (1,2) please: Succeed!\n(0,0)\n(0,2)\nFailed!", "prompts"),
    ],
)
def test_what_is_forgiven(output, forgiven):
    assert pardons(output) == forgiven.split()


@pytest.mark.parametrize(
    "output",
    [
        "Succeed!\n(0,0)\n(0,2)",
        "Succeed!\n(0,0)\n(0,2)\nsucceed",
        "Succeed!\n(0,0)\n(0,2)\nFailed! failed",
        "Succeed!\n(0,0)\n(0,2)\nFaild!\nFailed!",
        "Succeed! or Failed!\n(0,0)\n(0,2)\nFailed!",
        "not Succeed!\n(0,0)\n(0,2)\nFailed!",
        "无法 Succeed!\n(0,0)\n(0,2)\nFailed!",
        "UnSucceed!\n(0,0)\n(0,2)\nFailed!",
        "Unsucceed!\n(0,0)\n(0,2)\nFailed!",
        "Succeed!\nFailed!",
        "Succeed!\n(0,0)\n(0,2)\n(1,1) Failed!",
        "Succeed!\n(0,0)\n(0,2)\n1,1 Failed!",
        "Succeed!\n(0,0)\n（1，1）\n(0,2)\nFailed!",
        "Succeed!\n(0,0)\n1,1\n(0,2)\nFailed!",
        "Succeed!\n(0,0)\n(1,x)\n(0,2)\nFailed!",
        "Succeed!\n(0,0)\nthen (1,1) and\n(0,2)\nFailed!",
    ],
)
def test_what_is_not(output):
    assert pardons(output) is None


def test_contests():
    assert pardons("n m: yes\nNo\n", CONTEST, format="hdu1175") == ["case", "prompts"]
    assert pardons("yes\nyes", CONTEST, format="hdu1175") is None
    assert pardons("Enter 2 numbers: 2", CONTEST, format="zoj2411") == ["prompts"]
    assert pardons("Enter 2 numbers: 4", CONTEST, format="zoj2411") is None
    poj = lines("2 1 / XX / 1 1 2 1 / 0 0 0 0 / 0 0")
    assert pardons("board #1：\nPair 1: 1 segments", poj, format="poj1101") == [
        "case",
        "punctuation",
    ]
    assert pardons("4\n2", CONTEST, format="zoj2411") is None


@given(st.lists(st.sampled_from(["Succeed!\n(0,0)\n(0,2)", "failed", "Go:", "请输入"]), max_size=5))
def test_only_the_right_verdicts_in_their_order_pass(parts):
    verdicts = [part[:7] for part in parts if part[0] in "Sf"]
    assert (pardons("\n".join(parts)) is not None) == (verdicts == ["Succeed", "failed"])


def test_a_verdict_in_other_words_is_not_dropped_as_a_prompt():
    output = b"Welcome\nNo way\nSucceed!\n(0,0)\n(0,2)\nNo way\nPress any key"
    right = "Failed!\nSucceed!\nFailed!\n"
    tidy, _ = tidied(output, right, make_settings())
    assert tidy.decode().split("\n") == ["No way", "Succeed!", "(0,0)", "(0,2)", "No way"]


@pytest.mark.parametrize(
    ("tidy", "shorter"),
    [
        ("Succeed! / (0,0) / (0,2) / Failed! / Failed!", "Succeed! / (0,0) / (0,2) / Failed!"),
        ("Failed! / Failed! / Succeed! / (0,0) / (0,2)", "Failed! / Failed!"),
        ("Failed! / Failed!", None),
        ("Failed! / Failed! / Failed! / Failed!", None),
        ("Failed! / Failed! / Faild!", None),
    ],
)
def test_only_one_well_formed_answer_is_cut_off(tidy, shorter):
    found = without_extra_answer(lines(tidy).encode(), "Succeed!\nFailed!\n", make_settings())
    assert found == (lines(shorter).rstrip().encode() if shorter else None)
