import re
from contextlib import suppress
from itertools import chain, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import InputError, judge_text
from llk_judge.core.output import Printing, judge_source
from llk_judge.core.reader.fields import plain_numbers
from llk_judge.core.reader.source import Source
from llk_judge.core.settings import FORMATS, make_settings
from llk_judge.messages.errors import Notes
from tests.helpers import SAMPLE_IN, SAMPLE_OUT, lines

ROWS = SAMPLE_IN.splitlines()
WIDE = str.maketrans("0123456789 ", "０１２３４５６７８９，")


def each_line(change):
    return "".join(change(line) + "\n" for line in ROWS)


def each_number(template):
    return re.sub(r"\d+", lambda number: template.format(int(number[0])), SAMPLE_IN)


def read(chunks, strict=False, **options):
    """Return the output, the remarks, and the error if there is one."""
    output, remarks = [], []
    source = Source(
        chunks, Notes(lambda note: remarks.append(f"{note.level}: {note.message}")), strict
    )
    try:
        output += judge_source(source, make_settings(**options), Printing())
    except InputError as error:
        return "".join(output), remarks, str(error)
    return "".join(output), remarks, None


SAME_AS_CLEAN = {
    "CRLF": SAMPLE_IN.replace("\n", "\r\n"),
    "CR": SAMPLE_IN.replace("\n", "\r"),
    "no last newline": SAMPLE_IN.rstrip(),
    "Ctrl-Z": SAMPLE_IN + "\x1a",
    "blank lines": "\n" + SAMPLE_IN.replace("\n", "\n \n"),
    "trailing spaces": each_line(lambda line: line + " "),
    "aligned": each_number("{:4}"),
    "comments": "# 1 2 3\n" + each_line(lambda line: line + " // 4"),
    "GBK comment": ("# 连连看\n" + SAMPLE_IN).encode("gbk"),
    "comment of any bytes": b"#\xff\x00\xfe\n" + SAMPLE_IN.encode(),
    "UTF-8 mark": SAMPLE_IN.encode("utf-8-sig"),
    "UTF-16 LE": ("\ufeff" + SAMPLE_IN.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + SAMPLE_IN).encode("utf-16-be"),
    "tabs": SAMPLE_IN.replace(" ", "\t"),
    "double tabs": SAMPLE_IN.replace(" ", "\t\t"),
    "commas": SAMPLE_IN.replace(" ", ", "),
    "semicolons": SAMPLE_IN.replace(" ", ";"),
    "no-break spaces": SAMPLE_IN.replace(" ", "\xa0"),
    "quotes": each_number('"{}"').replace(" ", ","),
    "lists": "[\n" + each_line(lambda line: f"[{line.replace(' ', ', ')}],") + "]\n",
    "cells": re.sub(r"(?m)^(\d+) (\d+) (\d+) (\d+)$", r"(\1,\2) (\3,\4)", SAMPLE_IN),
    "full width": SAMPLE_IN.translate(WIDE),
    "full width in GBK": SAMPLE_IN.replace("1 ", "1\u3000").translate(WIDE).encode("gbk"),
    "plus": each_number("+{}"),
    "leading zeros": each_number("{:03}"),
    "decimals": each_number("{:.1f}"),
    "savetxt": each_number("{:.18e}"),
    "padding": each_line(lambda line: ",".join([*line.split(), *[""] * 9][:12])) + ",,,\n",
    "title": "Level 3\n" + SAMPLE_IN,
    "header": "a,b,c,d,e,f,g,h,i,j\n" + SAMPLE_IN,
    "title and size line": "第一关\n14 10\n" + SAMPLE_IN,
    "size line": "14 10\n" + SAMPLE_IN,
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_ordinary_forms_read_as_the_clean_file_and_strict_refuses_them(name):
    text = SAME_AS_CLEAN[name]
    data = text.encode() if isinstance(text, str) else text
    assert read([data]) == (SAMPLE_OUT, [], None)
    assert read(bytes([byte]) for byte in data) == (SAMPLE_OUT, [], None)
    assert read([data], size=(14, 10)) == (SAMPLE_OUT, [], None)
    assert read([data], strict=True)[2].startswith("line ")


def test_greek_cells_are_not_taken_for_the_gbk_that_has_the_same_bytes():
    assert judge_text(lines("α.π / π.α / 0 2 1 0"), letters=True, wall="α").startswith("Succeed!")
    assert judge_text(lines("α.. / π.α / 0 0 1 2"), letters=True).startswith("Succeed!")


def test_strict_accepts_the_clean_form():
    assert judge_text(SAMPLE_IN, strict=True) == SAMPLE_OUT
    text = lines("-2147483648 2147483647 / 0 0 0 1")
    assert judge_text(text, strict=True, size=(1, 2)) == "Failed!\n"
    assert (
        judge_text(lines("1 2 / 7 7 / 1 / 1 1 1 2 / 0 0"), strict=True, format="zoj2411") == "2\n"
    )


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("\n".join(SAMPLE_IN.split()), "14x10"),
        (" ".join(SAMPLE_IN.split()), "14x10"),
        (" ".join(ROWS[:14]) + "\n" + "\n".join(ROWS[14:]), "14x10"),
        (SAMPLE_IN.replace(" 13\n", " -1\n").replace(" 12\n", " -1\n"), "line 13: -1 counts as"),
    ],
)
def test_forms_that_get_one_note(text, remark):
    output, remarks, error = read([text.encode()])
    assert (output, len(remarks), error) == (SAMPLE_OUT, 1, None)
    assert remark in remarks[0]


def test_only_the_first_few_queries_off_the_board_are_named():
    output, remarks, _ = read([lines("1 1 1 / 0 0 0").encode() + b"0 0 0 -1\n" * 100])
    assert output == "Failed!\n" * 100
    assert remarks[0].startswith("warning: line 3: (0,-1) is off the 2x3 board")
    assert remarks[5:] == ["warning: 100 of these in all (95 not shown)"]


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("2 4 / 1 0 0 1 / 0 0 0 0 / 0 0 0 3", None),
        ("1 4 / 1 0 0 1 / 0 0 0 3", (1, 4)),
        ("1 0 0 1 0 / 0 0 3", (1, 4)),
        ("1 / 0 0 1 0 0 / 0 / 3", (1, 4)),
        ("1 0 0 1 / 0 0 0 0 / 0 0 0 3", (2, 4)),
    ],
)
def test_a_board_four_wide_reads_once_its_size_is_known(text, size):
    assert judge_text(lines(text), size=size) == "Succeed!\n(0,0)\n(0,3)\n"


def test_a_first_line_of_two_is_a_row_when_it_cannot_be_the_size():
    assert judge_text(lines("2 2 / 0 0 / 0 0 0 1")) == "Succeed!\n(0,0)\n(0,1)\n"
    assert judge_text(lines("2 2 / 0 0 / 0 0 0 1"), size=(2, 2)) == "Succeed!\n(0,0)\n(0,1)\n"
    assert judge_text(lines("5 / 0 / 5 / 0 0 2 0")) == "Succeed!\n(0,0)\n(2,0)\n"


def test_a_line_may_hold_several_queries_and_a_board_needs_none():
    assert judge_text(lines("1 1 1 / 0 0 0 / 0 0 0 0 / 0 0 1 1 0 0 1 2")) == "Failed!\n" * 3
    assert judge_text(lines("1 1 1 / 0 0 0")) == ""


HDU = {"format": "hdu1175"}
REFUSED = [
    ("", {}, 1, "no data"),
    ("# nothing / just words", {}, 1, "no data"),
    ("1 1 0 / 1 0 / 0 0 0", {}, 2, "found 2 numbers, expected a row of 3"),
    ("1 1 0 / 1,,0", {}, 2, "empty field"),
    ("1 1 0 / ,1,1,0", {}, 2, "empty field"),
    ("1\t\t0\t1 / 1\t1\t\t0", {}, 1, "empty field"),
    ("1 1.5 0 / 0 0 0", {}, 1, "'1.5'"),
    ("1 1 0 / 1_0 0 0", {}, 2, "'1_0'"),
    ("1 1 0 / 2² 0 0", {}, 2, "'2²'"),
    ("1 1 0 / 1e-1 0 0", {}, 2, "'1e-1'"),
    ("1 O 0 / 0 0 0 / 0 0 0", {}, 1, "'O'"),
    ("1 1 0 / 0 0 0 / queries", {}, 3, "'queries'"),
    ("1 1 0 / 0 0 0 / 0 0 0 1 / 0 0 1 / 0", {}, 4, "found 3 numbers, expected a query"),
    ("\x00\x01PK", {}, 1, "binary"),
    ("1 1 0 / 0 0 " + "9" * 19, {}, 2, "18 digits"),
    ("1 1 0 / 0 0 0 / 0 0 0 " + "9" * 5000, {}, 3, "18 digits"),
    ("1 1 0 / 0 0 1e18", {}, 2, "18 digits"),
    ("5001 3 / 0 0 0", {}, 1, "5000"),
    (" / ".join(["0 " * 5001] * 2), {}, 2, "5000"),
    (" / ".join(["0 0 0"] * 5001), {}, 5001, "5000"),
    (" / ".join(["0 " * 150, "0 " * 149, "0 " * 150]), {}, 2, "row of 150"),
    ("1 0 0 1 / 0 0 0 0 / 0 0 0 3", {}, 1, "--size"),
    ("1 0 1 / 0 0 0 2", {}, 1, "--size"),
    ("2 2 / 1 1 / 0 0 / 0 0 0 1", {}, 1, "--size"),
    ("1 / 0 / 1", {}, 3, "--size"),
    (" ".join(SAMPLE_IN.split()) + " 7", {}, 1, "--size"),
    ("1 / " + SAMPLE_IN, {}, 2, "--size"),
    ("2 3 / 1 0 1 / 0 0 0 / 1 / 1 1 1 3 / 0 0", {}, 4, "--format"),
    ("2 2 / 1 1 / 0 0 / 1 / 1 1 1 2 / 0 0", {}, 4, "--format"),
    ("1 3 / 1 0 1 / 1 / 1 1 1 3 / 0 0", {}, 3, "--format"),
    (SAMPLE_IN, {"size": (12, 8)}, 1, "--size"),
    (SAMPLE_IN, {"size": (10, 14)}, 1, "--size"),
    (SAMPLE_IN, {"size": (12, 10)}, 13, "--size"),
    (SAMPLE_IN, {"size": (15, 10)}, 15, "--size"),
    (SAMPLE_IN, {"size": (2, 2)}, 1, "--size"),
    ("1 2147483648", {"size": (1, 2), "strict": True}, 1, "32-bit"),
    ("1 1 / 0 0 0 2", {"size": (1, 2), "strict": True}, 2, "(0,2)"),
    ("1 1 / 0 0 0 1 0 0 0 1", {"size": (1, 2), "strict": True}, 2, "8 numbers"),
    ("", HDU, 1, "no data"),
    ("1 2 / 1 1 / 0 / 2 2 / 1 1", HDU, 5, "case 2: found the end of the file, expected row 2"),
    ("1 2 / 1 1", HDU, 2, "case 1: found the end of the file, expected the number of queries"),
    ("1 2 / 1 1 / 2 / 1 1 1 2 / 0 0", HDU, 5, "case 1: found only 2 numbers"),
    ("1 2 / 1 1 / 1 / 1 1 1 2 / 1 1 1 2 / 0 0", HDU, 5, "case 1: found another query"),
    ("1 2 / 1 1 / 1 / 1 3 / 1 1 0 0 1 / 0", HDU, 5, "case 2: found '0 0' among"),
    ("1 2 / 1 1 / -1", HDU, 3, "case 1: found -1"),
    ("0 3", HDU, 1, "case 1: found a board of 0x3"),
    ("1 2 / 1 x", HDU, 2, "case 1: found 'x'"),
    ("1 2 / 1 1 / 0", {**HDU, "size": (2, 1)}, 1, "--size"),
    ("1 2 / 1 1 / 0", {**HDU, "strict": True}, 3, "'0 0'"),
    ("1 2 1 1 / 0 / 0 0", {**HDU, "strict": True}, 1, "4 numbers"),
    ("0 0 / 1 1", {**HDU, "strict": True}, 2, "after '0 0'"),
]


@pytest.mark.parametrize(("text", "options", "line", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_bad_input_is_refused_with_its_line_and_cause(text, options, line, cause):
    with pytest.raises(InputError) as caught:
        judge_text(lines(text), **options)
    assert caught.value.line == line
    assert re.match(f"line {line}: .*found .*expected ", str(caught.value))
    assert cause in caught.value.message.text("en")


def test_an_endless_line_is_refused():
    endless = chain([lines("1 1 0 / 0 0 0 / 0 0 0 0").encode()], repeat(b"0 " * 2**15))
    output, _, error = read(endless)
    assert output == "Failed!\n"
    assert error.startswith("line 4: found a line of over 16 MiB")


PIECES = [b"0", b"1", b"2", b"12", b"007", b"9" * 19, b" ", b" ", b" ", b"\n", b"\n", b"0 0 0 1\n"]
ODD_PIECES = [b"\r", b",", b"-", b".", b"e", b"#", b"\xff\xfe", b"\xa3\xb1", b"\x00", b"\t", b"["]


@given(st.binary() | st.lists(st.sampled_from(PIECES * 3 + ODD_PIECES)).map(b"".join))
def test_no_bytes_crash_the_reader(data):
    for name in FORMATS:
        for options in ({}, {"strict": True}, {"size": (2, 2)}):
            with suppress(InputError):
                assert isinstance(judge_text(data, format=name, **options), str)


@given(st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join), st.sampled_from([0, 100]))
def test_the_fast_path_and_the_tolerant_path_agree(tail, plain_lines):
    data = b"1 1 2\n2 0 0\n" + b"0 1 1 0\n" * plain_lines + tail
    # A comment sends a line down the tolerant path. A blank line has a meaning, and stays one.
    commented = re.sub(rb"(?m)^(.*\S.*)\n", rb"\1 //\n", data)
    assert read([data]) == read([commented])
    for line in tail.split(b"\n"):
        for text in (line, b"10 " * 200 + line):
            if (numbers := plain_numbers(text)) is not None:
                assert list(numbers) == [int(word) for word in text.split()]
