"""Whom a row of adjust.csv means, and how it is read."""

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.teaching.grading.adjustments import read_adjustments
from tests.helpers import fill
from tests.teaching.handins.finding import MAIN, handins_of

NAMES = [
    "2024004赵磊.c",
    "王芳大作业.c",
    "李伟大作业.c",
    "要求.docx",
    "gus.h",
    "li(1).c",
    "li(2).c",
]


@pytest.fixture
def adjusted(tmp_path):
    roster = "学号,姓名\n2024001,王芳\n2024002,李伟\n2024004,刘洋\n2024005,Eli\n"
    fill(tmp_path, {"l.csv": roster, **{f"h/{name}": MAIN for name in NAMES}})
    directory = handins_of(tmp_path / "h", roster=tmp_path / "l.csv").directory()

    def adjusted(rows, headings="student,mark out of 20,reason"):
        fill(tmp_path, {"adjust.csv": f"{headings}\n{rows}\n"})
        found = read_adjustments(tmp_path / "adjust.csv", directory)
        return [(who.label, row.mark, row.reason) for who, row in found.items()]

    return adjusted


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("2024004赵磊", "2024004赵磊"),
        ("2024004", "2024004 刘洋"),
        ("王芳大作业", "王芳大作业"),
        ("2024001", "王芳大作业"),
        ("2024004刘洋", "2024004 刘洋"),  # it lay in a section's folder
        ("要求", "要求"),
        ("gus", "gus"),
        ("li(1)", "li"),
    ],
)
def test_each_name_that_an_older_report_showed_is_still_found(adjusted, name, label):
    assert adjusted(f"{name},18,") == [(label, 90, "")]


def test_two_rows_for_one_student_must_agree(adjusted):
    assert adjusted("王芳大作业,18,a\n2024001,18,b") == [("王芳大作业", 90, "a")]
    with pytest.raises(UsageError, match=r"line 3: .* on line 2 already"):
        adjusted("王芳大作业,18,a\n2024001,17,b")


@pytest.mark.parametrize(
    "headings", ["student,mark out of 20,reason", "student,mark out of 20,reason,"]
)
def test_the_reason_is_the_rest_of_the_line(adjusted, headings):
    rows = adjusted("Eli,18,pasted the code, which is right", headings)
    assert rows == [("2024005 Eli", 90, "pasted the code, which is right")]


@pytest.mark.parametrize("row", ["Eli,17,5,late", "Eli,17,5"])
def test_a_bare_decimal_comma_is_not_taken_for_the_start_of_the_reason(adjusted, row):
    with pytest.raises(UsageError, match=r"line 2: .*17\.5"):
        adjusted(row)
