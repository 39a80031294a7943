"""What we drop, split or read another way, and could have been part of the board, gets a word."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import judge_text
from tests import oracle
from tests.helpers import as_input, games, llk

STRAIGHT = "Succeed!\n(0,0)\n(0,2)\n"


def run(text, args=""):
    """Here " / " ends a line, and "_" is a blank one."""
    return llk(*args.split(), stdin=text.replace(" / ", "\n").replace("_", "") + "\n")


@given(games(), st.sampled_from(["\n", " \n\n", ",,,\n", "\n# queries\n"]))
def test_a_blank_line_ends_a_board_of_four_columns(game, gap):
    rows = [(row * 4)[:4] for row in (*game[0], [0])]
    queries = [*game[1], ((0, 0), (0, 3))]
    text = as_input(rows) + gap + as_input([], queries)
    assert judge_text(text) == oracle.output(rows, queries)


SAID = [
    ("1 0 0 1 / 2 3 3 2 / 4 0 0 4 / _ / 0 0 0 3", "", "note: line 1", "a board of 3x4"),
    ("1 0 0 1 / 2 3 3 2 / _ / 0 0 0 3 / _ / 1 1 1 2", "", "note: line 1", "a board of 2x4"),
    ("1 / 0 0 1 / 2 3 3 2 / 0 0 0 3", "--size 2x4", "warning: line 4", "look like the rows"),
    ("1 0 1 0 0 / 0 0 0 0 0 / 0 0 1 0 / _ / 0 0 0 2", "", "warning: line 3", "needs 5 numbers"),
    ("1 0 1 / 0 0 0 / 0 0 1 0 / ,, / 0 0 0 2", "", "warning: line 3", "needs 3 numbers"),
    (f"{'0 ' * 8} / {'0 ' * 8} / 0 0 1 0 / {'0 ' * 8}", "", "warning: line 3", "needs 8 numbers"),
    (f"{'0 ' * 8} / {'0 ' * 8} / {'0 ' * 8}", "--size 2x8", "warning: line 3", "as wide as a row"),
    ("1 0 2 / 2 0 1", "", "note: line 2", "no query"),
    ("1 0 1 0 0 / 0 0 0 0 0 / 0 0 0 2 0", "--json", "note: line 3", "only a board of 3x5"),
    ("#N/A,0,0 / 1,0,1 / 2,3,2 / 1,0,1,2", "", "warning: line 1", "has the shape of a row"),
    ('1;0;1 / "#NV";0;0 / 2;3;2 / 1;0;1;2', "", "warning: line 2", "has the shape of a row"),
    ("1,0,1 / 2,3,2 / 1,0,1,2 / #REF!,0,1,2", "", "warning: line 4", "is a comment"),
    ("1,0,1,#DIV/0! / 2,3,2 / 1,0,1,2", "", "warning: line 1", "where a cell would"),
    ("1 0 1 0 0 / 0 0 0 0 0 / 0 0 1 0 #", "", "warning: line 3", "where a cell would"),
    ("1,0,1,0,0 / ,,,, / 2,0,2,0,0 / 1,0,1,2,", "", "warning: line 2", "blank cells"),
    ("1\t0\t1 / \t\t / 2\t0\t2 / 1 0 1 2", "", "warning: line 2", "blank cells"),
    ("1 0 2 / 2 0 1 / 1 1 2 3", "", "warning: line 3", "give --one-based"),
    ("1 0 2 / 2 0 1 / 0 0 1 2", "--one-based", "warning: line 3", "leave out --one-based"),
    ("102 / 201 / 0 0 1 0", "", "note: line 1", "--letters"),
    ("102 / 201 / 0 0 1 2 / 0 0 1 2", "--size 2x3", "note: line 1", "--letters"),
    ("A;.;A / B;.;B / 0 0 0 2", "--letters", "note: line 1", "';' counts as a tile"),
]


@pytest.mark.parametrize(("text", "args", "place", "words"), SAID, ids=range(len(SAID)))
def test_a_doubt_is_said_once_with_its_line(text, args, place, words):
    done = run(text, args)
    (remark,) = done.stderr.splitlines()
    assert done.returncode == 0
    assert remark.startswith(f"llk-judge: {place}:") and words in remark


REFUSED = [
    ("1 0 0 1 / 2 3 3 2 / 0 0 0 3 / _", "", 1, "blank line"),
    ("1 0 0 1 / _ / 2 3 3 2 / _ / 4 0 0 4 / _ / 0 0 0 3", "", 1, "none between rows"),
    ("1 0 0 1 / 2 3 3 2 / _ / 4 0 0 4 / _ / 0 0 0 3", "", 1, "none between rows"),
    ("1 0 0 1 / 2 3 3 / 4 0 0 4 / _ / 0 0 0 3", "", 2, "a row of 4 numbers"),
    ("1,0;0,0;1,0 / 0,0;0,0;0,0 / 0;0;0;2", "", 1, "decimal comma"),
    ("1,0;0,0;1,0 / 0,0;0,0;0,0 / 0;0;0;2", "--size 2x3", 1, "decimal comma"),
    ("1,0;0,0;1,0;0,0 / 0,0;0,0;0,0;0,0 / 0;0;0;2", "--size 2x4", 1, "decimal comma"),
    ("1,0\t0\t1,0 / 0\t0\t0 / 0 0 0 2", "", 1, "decimal comma"),
    ("1,00 0,00 1,00 / 0,00 0,00 0,00 / 0 0 0 2", "", 1, "decimal comma"),
    ('"1,001",0,"1,001" / "1,002",0,"1,002" / 0,0,0,2', "", 1, '"1,001"'),
    ('[["1,001", 0, "1,001"], ["1,002", 0, "1,002"]]', "", 1, '"1,001"'),
    ('1,0,1 / "1,002",0,"1,002" / 0,0,0,2', "", 2, '"1,002"'),
    ('1,0,1 / 2,0,2 / "1,002",0,1 / 0,0,0,2', "", 3, '"1,002"'),
    ("1\xa0001;0;1\xa0001 / 1\xa0002;0;1\xa0002", "", 1, "thousands"),
    ("1m 2p 1m / 3s 3s 2p", "--letters", 1, "a cell is one character"),
    (". . . / 3s 3s 2p", "--letters", 2, "one character each"),
    ("👍🏽.👍🏽 / 👍🏿.👍🏿", "--letters", 1, "one visible character"),
    ("🇨🇳.🇨🇳 / 🇫🇷.🇫🇷", "--letters", 1, "one visible character"),
    ("120 / 0 / 4 5" + " / 1 1 0 0 0" * 4, "solve --size 4x5", 4, "rows of 5"),
    ("120 / 0 / 4 4" + " / 7 7 0 0" * 4, "solve --size 4x4", 4, "rows of 4"),
    ("102 / 201", "solve", 2, "--letters"),
]


@pytest.mark.parametrize(("text", "args", "line", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_what_would_reshape_the_board_is_refused_before_any_verdict(text, args, line, cause):
    done = run(text, args)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr.partition(f"error: line {line}: ")[2]


SILENT = [
    ("1 0 1 / _ / 2 0 2 / _ / 0 0 0 2 / _", ""),
    (",, / 1,0,1 / 2,0,2 / ,,, / 0,0,0,2 / ,,,", ""),
    ("1 0 1 / \t / 2 0 2 / 0 0 0 2", ""),
    ("# level 1 / 1 0 1 # 0 / #2 0 2 / 2 0 2 # 1 / 0 0 0 2 # first", ""),
    ("1,0,1 / 2,0,2 / 0,0;0,2", ""),
    ('"1,0,1" / "2,0,2" / "0,0","0,2"', ""),
    ("1,0 1 / 2,0,2 / 0,0 0,2", ""),
    ("100,200,100 / 300,400,300 / 0 0 0 2", "--empty 200"),
    ("1 / 0 / 1 2 0 / 2 / 0 0 0 2", "--size 2x3"),
    ("❤️.❤️ / ☀️.☀️ / 0 0 0 2", "--letters"),
    ("❤️◻️❤ / ☀️◻️☀️ / 0 0 0 2", "--letters --empty ◻️"),
    ("1️⃣.1️⃣ / ... / 0 0 0 2", "--letters"),
    ("e\u0301.\xe9 / ... / 0 0 0 2", "--letters"),
    ("Ａ．Ａ / ．．． / 0 0 0 2", "--letters"),
    ("Ａ。A / BBB / 0 0 0 2", "--letters"),
    ("A．A / ... / 0 0 0 2", "--letters --empty ． --wall ."),
    ("2 3 / _ / A.A / B.B / 0 0 0 2", "--letters"),
    ("A. A / B.B / 0 0 0 2", "--letters"),
    ("A. A / B. B / 0 0 0 2", "--letters --size 2x3"),
    ("A.A / ;;; / 0 0 0 2", "--letters --wall ;"),
]


@pytest.mark.parametrize(("text", "args"), SILENT, ids=range(len(SILENT)))
def test_a_file_with_one_meaning_is_read_in_silence(text, args):
    done = run(text, args)
    assert (done.stdout, done.stderr) == (STRAIGHT, "")


@pytest.mark.parametrize(
    ("text", "args"),
    [
        ("1 0 1 / 2 0 2 / _ / 0 0 0 2 / _ / 1 0 1 2", ""),
        ("1 0 1 / 2 0 2 / 0 0 0 2 / 1 0 1 2 / _ / 0 0 0 1", ""),
        ("1 0 1 / 2 0 2 / 0 0 0 2 / _ / 1 0 1 2", "--size 2x3"),
        ("A.A / B.B / 0 0 0 2 / _ / 1 0 1 2", "--letters"),
        ("1 0 1 / 2 0 2", "hint"),
        ("1 2 / 1 1 / 0 / 0 0", "--format hdu1175"),
    ],
)
def test_queries_may_stand_in_groups_and_some_inputs_need_none(text, args):
    done = run(text, args)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_query_that_fits_neither_way_of_counting_gets_no_advice():
    assert run("1 0 2 / 2 0 1 / 0 0 2 3").stderr.endswith("whose cells count from 0\n")


def test_queries_off_the_board_are_counted_together_with_or_without_advice():
    remarks = run("1 0 2 / 2 0 1" + " / 1 1 2 3 / 9 9 9 9" * 4).stderr.splitlines()
    assert remarks[5:] == ["llk-judge: warning: 8 of these in all (3 not shown)"]


def test_full_width_letters_are_written_back_as_they_came():
    assert set(run("ＡＢ / ＢＡ", "shuffle --letters --seed 1").stdout) == set("ＡＢ\n")
