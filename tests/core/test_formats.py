"""Other people's files: brackets, letters, size and count lines, and POJ 1101."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import InputError, judge_text
from llk_judge.core.reader.lazy_rows import lazy_row
from tests import oracle
from tests.helpers import SAMPLE_IN, SAMPLE_OUT, as_input, boards, games, lines, llk

ROWS = [[int(word) for word in line.split()] for line in SAMPLE_IN.splitlines()]
STRAIGHT = "Succeed!\n(0,0)\n(0,2)\n"


def refusal(text, **options):
    with pytest.raises(InputError) as caught:
        judge_text(text, **options)
    return caught.value.message.text("en")


@given(games(), st.sampled_from([None, 0, 2]), st.sampled_from(["[]", "{}", "()"]))
def test_brackets_give_the_rows_however_the_lines_break(game, indent, brackets):
    rows, queries = game
    nest = json.dumps(rows, indent=indent).translate(str.maketrans("[]", brackets))
    assert judge_text(f"{nest}\n{as_input([], queries)}") == oracle.output(rows, queries)


@pytest.mark.parametrize(
    "board",
    [
        "board = [[1, 0, 1], [2, 0, 2]]",
        "int map[2][3] = {{1, 0, 1}, / {2, 0, 2},};",
        "int[][] a = new int[][]{ / {1,0,1}, // first / {2,0,2}};",
        "np.array([[1, 0, 1], / [2, 0, 2]], dtype=int)",
        "[[1 0 1] / [2 0 2]]",
        "2 3 / [[1,0,1],[2,0,2]]",
        "【【１，０，１】，【２，０，２】】",
        "[[[1,0,1],[2,0,2]]]",
        "[[1,0, / 1],[2, / 0,2]]",
        "[ / 1 0 1 / 2 0 2 / ]",
    ],
)
def test_lists_as_languages_write_them(board):
    assert judge_text(lines(f"{board} / 0 0 0 2")) == STRAIGHT


def test_queries_may_stand_in_the_same_list():
    assert judge_text(json.dumps(ROWS)) == SAMPLE_OUT
    assert judge_text(json.dumps([ROWS[:14], ROWS[14:]])) == SAMPLE_OUT


def test_letters_with_a_size_line_of_two_and_full_width_queries():
    assert (
        judge_text(lines("2 2 / AA / BB / 1，0，1，1"), letters=True) == "Succeed!\n(1,0)\n(1,1)\n"
    )


def test_a_16x10_list_is_not_read_as_14x10():
    rows = [[5 if (r, c) in ((1, 1), (14, 1)) else 0 for c in range(10)] for r in range(16)]
    assert llk("hint", stdin=json.dumps(rows)).stdout == "1 1 14 1\n"


GLUED = " ".join(SAMPLE_IN.replace("\n", "").split(" "))
FLAT = " ".join(map(str, sum(ROWS[:14], [])))  # noqa: RUF017


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"board": [[1,0,1],[2,0,2]]}', "JSON object"),
        ('{ / "board": [ / [1,0,1], / [2,0,2]]}', "JSON object"),
        ('<?xml version="1.0"?> / <b>1 0 1</b>', "XML"),
        ("<level><row>1 0 1</row></level>", "XML"),
        ("[[1,0,1],[2,0]]", "found 2 numbers, expected row 2 of 2 with 3"),
        ("[[1,1,0],[2,2,0],[1,0,1,1]]", "a query or a short row"),
        ("[[1,0,1], / [2,0,2]", "closes the list of line 1"),
        ("[[1,0,1],[2,0,2)]", "expected ']'"),
        ("[[1,0,1],7,[2,0,2]]", "'7' beside a list"),
        ("[[1,0,1],[]]", "empty list"),
        ("[[1,,1],[2,0,2]]", "empty field"),
        ("[[[1,0,1],[2,0,2]],[[1,0,1],[2,0,2]]]", "second list of lists"),
        ("3 3 / [[1,0,1],[2,0,2]]", "expected a board of 3x3"),
        ("[" * 100_000, "more than 8 deep"),
        ('[["A","."],[".","A"]]', "--letters"),
        ("AB. / .BA", "--letters"),
        ("AB. / .BA / 0 1 1 1", "--letters"),
        ("... / .AA", "--letters"),
        (
            "X X 1 X X / 2 0 0 0 2 / 0 0 1 0 0",
            "line 1: found 'X X 1 X X', which may be a title or a row",
        ),
        ("null 1 null / 2 0 2 / 0 0 0", "a title or a row"),
        (GLUED, "line breaks were lost"),
        (GLUED, "testdata/blog-sample.in"),
        (f"{FLAT} 1 1 1 4 1 1", "do not fit a 14x10"),
        (f"{FLAT} {'0 ' * 20} / 1 1 1 4", "do not fit a 14x10"),
        (f"{FLAT} {'20 ' * 20}", "do not fit a 14x10"),
    ],
    ids=lambda value: value[:30],
)
def test_the_error_names_the_real_cause_and_no_verdict_comes_first(text, cause):
    assert cause in refusal(lines(text))
    if "14x10" in cause or "lost" in cause:
        assert llk(stdin=lines(text)).stdout == ""


@pytest.mark.parametrize("title", ["Test case 1", "第 1 关", "a b c", "Map A 1"])
def test_a_title_as_wide_as_the_board_is_still_a_title(title):
    assert judge_text(lines(f"{title} / 1 0 1 / 0 0 0 / 0 0 0 2")) == STRAIGHT


@given(games(), st.sampled_from(["", " ", ","]), st.booleans(), st.booleans())
def test_letters_and_header_lines_read_as_numbers_do(game, gap, size_line, count_line):
    rows, queries = game
    names = {0: ".", 1: "#"}
    board = "".join(gap.join(names.get(value, "中") for value in row) + "\n" for row in rows)
    size = f"{len(rows)} {len(rows[0])}\n" if size_line else ""
    rest = (f"{len(queries)}\n" if count_line else "") + as_input([], queries)
    form, expected = (
        {"size_line": size_line, "count_line": count_line},
        oracle.output(rows, queries),
    )
    if len(rows) > 1 or size_line or count_line:
        assert judge_text(size + board + rest, letters=True, **form) == expected
    if size_line or (count_line and len(rows[0]) > 2):
        assert judge_text(size + as_input(rows) + rest, **form) == expected


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ('[["A",".","A"],["B",".","B"]]', {}),
        ('[ / "A.A", / "B.B" / ]', {}),
        ('["A.A", "B.B"]', {}),
        ("2 3 / A.A / B.B", {}),
        ("101 / 202", {"empty": 0}),
        ("._. / #_#", {"empty": "_", "wall": "#"}),
    ],
)
def test_forms_of_letters(board, options):
    assert judge_text(lines(f"{board} / 0 0 0 2"), letters=True, **options) == STRAIGHT


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("AB. / .B", {"letters": True}, "line 2: found 2 characters"),
        ("1 . . 1 / 0 0 0 3", {"letters": True}, "--size"),
        ("AA / BB / 0 0 0 1", {"letters": True, "size": (1, 2)}, "line 2: found 'BB'"),
        ('[["A","","A"],["B","","B"]]', {"letters": True}, "one visible character"),
        ("A,,A / B,,B", {"letters": True}, "one visible character"),
        ('{ / "board": [["A"]]}', {"letters": True}, "JSON"),
        ("A.A / B.B / 0 0 0 / 0 0 0 2", {"letters": True}, "line 3: found 3 numbers"),
        ("A\x1bA", {"letters": True}, "visible"),
        ("1 0 1 / 0 0 0 / 2 / 0 0 0 2", {"count_line": True}, "line 3 announces 2"),
        ("1 0 1 / 0 0 0 / 0 / 0 0 0 2", {"count_line": True}, "line 4: found another query"),
        ("1 0 1 / 0 0 0 / 0 0 0 2", {"count_line": True}, "the number of queries"),
        ("1 0 1 / 0 0 0 / 0 0 0 2", {"count_line": True, "size": (2, 3)}, "the number of queries"),
        ("2 3 / 1 0 1 / 0 0 0 / 1 / 0 0 0 2", {}, "--count-line"),
        ("1 0 1 / 0 0 0 / 0 0 0 2", {"size_line": True}, "expected the size"),
        ("1 3 / 1 0 1", {"size_line": True, "size": (3, 1)}, "--size"),
    ],
)
def test_forms_that_do_not_hold(text, options, cause):
    assert cause in refusal(lines(text), **options)


@pytest.mark.parametrize("words", ["YES", "A,A", "A,B,C", ",NO", "a\nb,c"])
def test_unfit_words(words):
    with pytest.raises(ValueError, match="two different words"):
        judge_text("", words=words)


@pytest.mark.parametrize("option", [{"turns": 3}, {"letters": True}, {"wall": 1}, {"words": "a,b"}])
def test_a_contest_fixes_its_rule_and_form(option):
    with pytest.raises(ValueError, match="contradicts"):
        judge_text("0 0\n", format="hdu1175", **option)


@given(st.lists(boards(side=6), max_size=3), st.booleans(), st.randoms(use_true_random=True))
def test_poj_agrees_with_the_oracle(cases, stripped, rng):
    text = expected = ""
    for number, rows in enumerate(cases, 1):
        drawn = ["".join(" X"[bool(value)] for value in row) for row in rows]
        text += f"{len(rows[0])} {len(rows)}\n"
        text += "".join((row.rstrip() if stripped else row) + "\n" for row in drawn)
        expected += f"Board #{number}:\n"
        for pair in range(1, 5 if len(oracle.tiles(rows)) > 1 else 0):
            a, b = rng.sample(oracle.tiles(rows), 2)
            text += f"{a[1] + 1} {a[0] + 1} {b[1] + 1} {b[0] + 1}\n"
            turns = oracle.fewest_turns(rows, a, b, outside=True)
            expected += (
                f"Pair {pair}: {'impossible' if turns is None else f'{turns + 1} segments'}.\n"
            )
        text, expected = text + "0 0 0 0\n", expected + "\n"
    assert judge_text(text + "0 0\n", format="poj1101", strict=not stripped) == expected


def test_poj_by_hand():
    text = lines("3 3 / XXX / XXX / XXX / 1 1 3 3 / 0 0 0 0 / 0 0")
    assert llk("--format", "poj1101", stdin=text).stdout == "Board #1:\nPair 1: 4 segments.\n\n"
    assert "line 4: case 1: found '1 1 3 3'" in refusal(
        text.replace("XXX\n", "", 1), format="poj1101"
    )
    assert "line 2" in refusal(text.replace("XXX", "XXXX", 1), format="poj1101")


@given(st.lists(st.sampled_from(["0", "7", "10", "100", "007", "", "-1", "9" * 18, "9" * 19])))
def test_a_lazy_row_is_the_row_or_nothing(fields):
    row = lazy_row(" ".join(fields).encode())
    assert (row is not None) == (
        bool(fields) and all(re.fullmatch(r"0|[1-9]\d{0,17}", f) for f in fields)
    )
    if row is not None:
        assert (list(row.nonzero), list(row)) == (
            [f != "0" for f in fields],
            list(map(int, fields)),
        )


def test_long_rows_in_a_contest():
    row = " ".join(["1234", *["0"] * 300, "1234", "1235", "0", "1234"])
    text = lines(f"1 305 / {row} / 3 / 1 1 1 302 / 1 302 1 303 / 1 302 1 305")
    assert judge_text(text, format="hdu1175") == "YES\nNO\nNO\n"
    assert judge_text(text, format="zoj2411") == "2\n"


PIECES = [
    "[",
    "]",
    "[[",
    "]]",
    "{",
    ")",
    ",",
    "1",
    "0 ",
    "2 3\n",
    "\n",
    "A",
    ".",
    "#",
    '"',
    "X",
    "=",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_text_crashes_the_new_readers(text):
    for options in ({}, {"letters": True}, {"format": "poj1101"}, {"size_line": True}):
        for more in ({}, {"strict": True}, {"size": (2, 3)}):
            try:
                judge_text(text, **options, **more)
            except InputError as error:
                assert error.message.text("zh").isprintable()
