"""An input has one sure reading, or it is an error that comes before any verdict."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import InputError, judge_text
from tests import oracle
from tests.helpers import SAMPLE_IN, SAMPLE_OUT, as_input, games, llk, start

STRAIGHT = "Succeed!\n(0,0)\n(0,2)\n"


def run(text, args=""):
    """Here " / " ends a line, and "_" is a blank one."""
    return llk(*args.split(), stdin=text.replace(" / ", "\n").replace("_", "") + "\n")


@given(games(), st.sampled_from(["\n", " \n\n", ",,,\n", "\n# queries\n"]))
def test_a_blank_line_ends_a_board_of_four_columns(game, gap):
    rows = [(row * 4)[:4] for row in (*game[0], [0])]
    queries = [((0, 0), (0, 3)), *(((r, c % 4), (0, 0)) for (r, c), _ in game[1] if r >= 0)]
    text = as_input(rows) + gap + as_input([], queries)
    assert judge_text(text) == oracle.output(rows, queries)


SAID = [
    ("1 0 2 / 2 0 1", "", "note: line 2", "no query"),
    ("1 0 1 0 0 / 0 0 0 0 0 / 0 0 0 2 0", "--json", "note: line 3", "only a board of 3x5"),
    ("1 0 2 / 2 0 1 / 1 1 2 3", "", "warning: line 3", "give --one-based"),
    ("1 0 2 / 2 0 1 / 0 0 1 2", "--one-based", "warning: line 3", "leave out --one-based"),
]


@pytest.mark.parametrize(("text", "args", "place", "words"), SAID, ids=range(len(SAID)))
def test_a_verdict_that_is_right_but_may_surprise_gets_a_note(text, args, place, words):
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
    ("102 / 201", "solve", 1, "--letters"),
    ("101 / 202 / 0 0 0 2", "", 1, "--letters"),
    ("101 / 202 / 0 0 0 2", "--size 2x3", 1, "--letters"),
    ("101 / 202 / 1 / 0 0 0 2", "--size 2x3 --count-line", 1, "--letters"),
    ("2 3 / 101 / 202 / 0 0 0 2", "--size-line", 2, "--letters"),
    ("1,0;0,0 / 1,0;0,0 / 0 0 1 0", "--size 2x2", 1, "decimal comma"),
    ("1,2,1 / ,, / 3,4,3 / 0,0,0,2", "", 2, "row of empty cells"),
    ('1,2,1 / "","","" / 3,4,3 / 0,0,0,2', "", 2, "row of empty cells"),
    ("1\t0\t1 / \t\t / 2\t0\t2 / 1 0 1 2", "", 2, "row of empty cells"),
    ("1,0,0,1 / ,,, / 2,0,0,2 / 0,0,0,3 / 0,0,0,1", "--size 3x4", 2, "row of empty cells"),
    ("2 3 / 1,0,1 / ,, / 1 / 1,1,1,3 / 0,0", "--format hdu1175", 3, "row of empty cells"),
    ("1,0,1 / #N/A,0,0 / 2,0,2 / 2,0,2,2", "", 2, "spreadsheet's error"),
    ('1;0;1 / "#NV";0;0 / 2;3;2 / 1;0;1;2', "", 2, "spreadsheet's error"),
    ("1,0,1 / 2,0,2 / #N/A,0,0,2", "--size 2x3", 3, "spreadsheet's error"),
    ("1,0,1,#DIV/0! / 2,3,2 / 1,0,1,2", "", 1, "spreadsheet's error"),
    ("# 0 0 / 1 0 1 / 2 0 2 / 1 0 1 2", "", 1, "comment or be a cell"),
    ("1 0 1 / # 0 0 / 2 0 2 / 1 0 1 2", "", 2, "comment or be a cell"),
    ("1 0 1 / 2 0 2 / # # # / 1 0 1 2", "", 3, "comment or be a cell"),
    ("1 0 1 # / 2 0 2 # / 1 0 1 2", "", 1, "comment or be a cell"),
    ("1 0 # 0 1 / 2 0 # 0 2 / 0 0 1 0", "", 1, "comment or be a cell"),
    ("1 0 1 0 0 / 0 0 0 0 0 / 0 0 1 0 #", "", 3, "--letters"),
    ("东 0 南 / 1 0 1 / 2 0 2 / 1 0 1 2", "", 1, "title or a row"),
    ("东 西 南 / 1 0 1 / 2 0 2 / 1 0 1 2", "", 1, "title or a row"),
    ("cat 0 dog / 1 0 1 / 2 0 2 / 1 0 1 2", "", 1, "title or a row"),
    ("cat,dog,7 / 1,0,1 / 2,0,2 / 1,0,1,2", "", 1, "title or a row"),
    ("a = [1, 1] / 2 0 / 0 0 / 0 0 0 1", "", 1, "title or a row"),
    ("0,1,2,3,4 / 1,0,1,0,0 / 2,0,2,0,0 / 0,0,0,2", "", 1, "header or a row"),
    ("0,1,2 / 1,0,1 / 2,0,2 / 0,0,0,2", "", 1, "header or a row"),
    ("0 1 2 3 4 / 1 0 1 0 0 / 2 0 2 0 0 / 0 0 0 2", "", 1, "header or a row"),
    ("0,1,2,3 / 1,0,1,0 / 2,0,2,0 / 0,0,0,2", "--size 2x4", 1, "header or a row"),
    ("0,1,2 / A,.,A / B,.,B / 0 0 0 2", "--letters", 1, "header or a row"),
    (",0,1,2 / 0,1,0,1 / 1,2,0,2 / 0,0,0,2", "", 1, "labels"),
    ("0,1,0,1,0 / 1,2,0,2,0 / 2,3,0,3,0 / 0,0,0,2", "", 1, "labels"),
    (",A,B,C,D / 1,1,0,1,0 / 2,2,0,2,0 / 0,0,0,2", "", 2, "labels"),
    (",left,right / 7,1,1 / 9,2,2 / 0,0,0,1", "", 2, "labels"),
    ("row,A,B,C,D / 1,1,0,1,0 / 2,2,0,2,0 / 0,0,0,2", "", 2, "labels"),
    ("id,left,right / 1,5,5 / 2,6,6 / 3,7,7 / 0,0,0,1", "", 2, "labels"),
    ('"","V1","V2" / "1",1,1 / "2",2,2 / 0,0,0,1', "", 2, "labels"),
    ("V1 V2 / 1 1 1 / 2 2 2 / 0 0 0 1", "", 2, "labels"),
    ('"1" 1 1 / "2" 2 2 / 0 0 0 1', "", 1, "labels"),
    ("1 2 1 3 3 / 4 4 5 5 6 / 0 0 0 0 / _ / 0 3 0 4", "", 3, "query or a short row"),
    ("[[1,2,1,3,3], / [4,4,5,5,6], / [0,0,0,0]] / 0 3 0 4", "", 3, "query or a short row"),
    ("1 2 1 3 3 / 4 4 5 5 6 / 0 0 0 0 / 0 0 0 0 0 / 0 3 0 4", "", 4, "line 3 is a short one"),
    (" / ".join(["0 " * 8] * 3), "--size 2x8", 3, "one more row"),
    ("1 0 1 0 / 2 0 2 0 / _ / 3 0 3 0 / 0 0 0 2", "", 1, "none between rows"),
    ("1 0 1 0 / 2 0 2 0 / _ / 1 0 1 0 / 2 0 2 2", "", 1, "none between rows"),
    ("1 / 0 0 1 / 2 3 3 2 / 0 0 0 3", "--size 2x4", 3, "rows of 4"),
    ("1\t\t1\t\t2 / 3\t\t3\t\t2 / 0\t0\t0\t2", "", 1, "empty field"),
    ("\t1\t1\t2 / 3\t3\t2\t / 0\t0\t0\t1", "", 1, "empty field"),
    ('grid("P.P") / 0 0 0 2', "--letters", 1, "punctuation or a tile"),
    ("A|.|A / B|.|B / 0 0 0 2", "--letters", 1, "punctuation or a tile"),
    ("A;;A / B;;B / 0 0 0 2", "--letters", 1, "punctuation or a tile"),
    ("2 2 / 11 / 22 / 0 0 0 1", "--letters", 1, "--size-line"),
    ("; ".join(["0 " * 12] * 12), "", 1, "14x10"),
    ("np.array([[1, 0], [1, 2]]).T / 0 0 0 1", "", 1, "'.T'"),
    ("1|0|1 / 2|0|2 / 0 0 0 2", "", 1, "'|' between the numbers"),
    ("| 1 | 0 | 1 | / | 2 | 0 | 2 |", "", 1, "'|' between the numbers"),
    ("1 0 1 / 2 0 2 / Queries / 0 0 0 2", "", 3, "the heading 'Queries'"),
    ("1 0 1 / 2 0 2 / 询问： / 0 0 0 2", "", 3, "the heading"),
    ("1 1 0 0 0 0 / 2 2 0 0 0 0 / 0 0 0 0 / _ / 0 0 0 1 / _", "", 3, "query or a short row"),
    ("1 1 0 0 0 0 / 2 2 0 0 0 0 / 0 0 7 7 / _ / 0 0 0 1 / _", "", 3, "query or a short row"),
    ("1 1 0 0 0 / 2 2 0 0 0 / 0 0 1 1 / _ / 0 0 0 1 / _", "", 3, "query or a short row"),
    ("1 1 0 0 0 0 / 2 2 0 0 0 0 / 0 0 1 1 / 0 0 0 1 0 0", "", 4, "line 3 is a short one"),
    ("1 1 0 0 0 0 / 2 2 0 0 0 0 / 0 0 1 1 / _ / 0 0 0 1", "", 3, "query or a short row"),
    ("1 1 0 0 0 0 / 2 2 0 0 0 0 / 0 0 1 1 / _ / 0 0 0 1 / 1 0 1 1", "", 3, "a short row"),
    ("AABBCC / DDEEFF / 0 0 0 1", "--letters --size 2x3", 1, "found 6 characters"),
    ("ABCDABCDEEFFGHHG..II / 0 0 1 0", "--letters", 1, "single row of 20 characters"),
    ("2 3 / [[1,0],[1,2],[0,2]] / 0 0 0 2", "--size-line", 2, "found 2 numbers"),
    ("``` / 1 0 1 / 2 0 2 / 0 0 0 2 / ```", "", 1, "Markdown fence"),
    ("```text / 1 0 1 / 2 0 2 / ``` / 0 0 0 2", "", 4, "Markdown fence"),
    ("~~~ / 1 0 1 / 2 0 2 / ~~~", "--size 2x3", 1, "Markdown fence"),
    ("``` / A.A / B.B / ``` / 0 0 0 2", "--letters", 1, "Markdown fence"),
    ("``` / 1 2 / 1 1 / 0 / ```", "--format hdu1175", 1, "Markdown fence"),
    ("  0 1 2 / 0 7 0 7 / 1 8 0 8 / 0 0 0 2", "", 1, "printed table"),
    ("  1 2 3 4 / 1 7 0 7 0 / 2 8 0 8 0", "", 2, "printed table"),
    ("  0 1 2 / 0 7 0 7 / 1 8 0 8", "--size 2x3", 2, "printed table"),
    ("Level 1 / r\\c 0 1 2 / 0 7 0 7 / 1 8 0 8", "", 2, "printed table"),
    ("  | 0 1 2 / --+------ / 0 | 7 0 7 / 1 | 8 0 8", "", 1, "printed table"),
    ("0: 7 0 7 / 1: 8 0 8", "", 1, "printed table"),
    ("  0 1 2 / 0 A . A / 1 B . B", "--letters", 2, "printed table"),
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
    ("A;.;A / B;.;B / 0 0 0 2", "--letters"),
    ("A，.，A / B，.，B / 0 0 0 2", "--letters --size 2x3"),
    ("A.A / (;| / 0 0 0 2", "--letters --size 2x3"),
    ('board = [ / "P.P", / "Q.Q", / ] / 0 0 0 2', "--letters"),
    ('char board[2][4] = {"P.P", "Q.Q"}; / 0 0 0 2', "--letters"),
    ("[1 0 1; 2 0 2; 3 0 3] / 0 0 0 2", ""),
    ("A = [1, 0, 1; / 2, 0, 2]; / 0 0 0 2", ""),
    ("A = [ / 1 0 1 0; / 2 0 2 0; / ] / 0 0 0 2", ""),
    ("A = [1 0 1 / 2 0 2] / 0 0 0 2", ""),
    ("[1;0;1] / [2;0;2] / 0 0 0 2", ""),
    ("Level 3 / _ / 1 0 1 / 2 0 2 / 0 0 0 2", ""),
    ("My first try / 1 0 1 / 2 0 2 / 3 0 3 / 0 0 0 2", ""),
    ("V1,V2,V3 / 1,0,1 / 2,0,2 / 3,0,3 / 0,0,0,2", ""),
    ("1 0 1 0 / 2 0 2 0 / _ / 0 0 0 2", ""),
    ("1 0 1 / 2 0 2 / 0 0 0 2 / # 0 0", ""),
    ("cat 0 dog / 1,0,1 / ,, / # 0 0 / 2,0,2 / 0,0,0,2", "--size 2x3"),
    ("1\t\t0\t\t1 / 2\t\t0\t\t2 / 0\t0\t0\t2", "--size 2x3"),
    ("1 0 1 0 / 2 0 2 0 / _ / 3 0 3 0 / 0 0 0 2", "--size 3x4"),
    ("[[1,0,1],[2,0,2],[0,0,0,2]]", "--size 2x3"),
    ("A.A / ;;; / 0 0 0 2", "--letters --wall ;"),
    ("A.AB.B / 0 0 0 2", "--letters --size 2x3"),
    ("1 0 1 0 0 0 / 2 0 2 0 0 0 / 0 0 0 2 / _", ""),
    ("[[[1,0,1],[2,0,2]],[]] / 0 0 0 2", ""),
    ("2 3 / board = [[1,0,1],[2,0,2]] / 0 0 0 2", "--size-line"),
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
        ("1 1 0 0 0 0 / 2 2 0 0 0 0 / 0 0 0 1 / _ / 1 0 1 1 / _", ""),
        ("1 0 1 / 2 0 2", "hint"),
        ("1 2 / 1 1 / 0 / 0 0", "--format hdu1175"),
    ],
)
def test_queries_may_stand_in_groups_and_some_inputs_need_none(text, args):
    done = run(text, args)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_sample_may_have_a_blank_line_after_each_query():
    rows = SAMPLE_IN.splitlines(keepends=True)
    assert judge_text("".join(rows[:14]) + "\n".join(rows[14:]) + "\n") == SAMPLE_OUT
    assert judge_text("".join([*rows[:15], "\n", *rows[15:]])) == SAMPLE_OUT


def test_a_query_that_fits_neither_way_of_counting_gets_no_advice():
    assert run("1 0 2 / 2 0 1 / 0 0 2 3").stderr.endswith("whose cells count from 0\n")


def test_queries_off_the_board_are_counted_together_with_or_without_advice():
    remarks = run("1 0 2 / 2 0 1" + " / 1 1 2 3 / 9 9 9 9" * 4).stderr.splitlines()
    assert remarks[5:] == ["llk-judge: warning: 8 of these in all (3 not shown)"]


def test_full_width_letters_are_written_back_as_they_came():
    assert set(run("ＡＢ / ＢＡ", "shuffle --letters --seed 1").stdout) == set("ＡＢ\n")


def test_strict_input_is_never_in_doubt():
    rows = [[0, *range(1, 10)], *([row] + [0] * 9 for row in range(1, 14))]
    queries = [((0, 1), (1, 0))]
    for strict in (True, False):
        assert judge_text(as_input(rows, queries), strict=strict) == oracle.output(rows, queries)


def test_a_doubt_that_a_pipe_shows_only_after_the_first_answer_is_still_an_error():
    with start() as process:
        process.stdin.write(b"1 1 2\n3 4 5\n0 0 1 1\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"Failed!\n"
        _, error = process.communicate(b"\n0 0 0 1\n")
    assert process.returncode == 2 and b"query or a short row" in error


def test_so_is_one_that_it_shows_only_after_the_second():
    with start() as process:
        for text in (b"1 2 0 0 0 0\n3 4 0 0 0 0\n0 0 1 1\n", b"\n0 0 0 1\n"):
            process.stdin.write(text)
            process.stdin.flush()
            assert process.stdout.readline() == b"Failed!\n"
        _, error = process.communicate(b"0 0 0 1\n")
    assert process.returncode == 2 and b"line 3: found 4 numbers" in error


@given(st.randoms(use_true_random=True))
def test_what_we_generate_is_read_back(rng):
    size = f"{rng.choice([1, 2, 3, 5, 14])}x{rng.choice([2, 3, 4, 5, 8, 10])}"
    forms = ["--size-line", "--count-line", "--one-based", "--outside", f"--size {size}"]
    cells = ["", "--empty 3", "--wall -1", "--letters", "--letters --empty 0 --wall #"]
    cells += [f"--letters --wall {wall}" for wall in ";|1]"]
    options = [*rng.sample(forms, rng.randint(0, 5)), rng.choice(cells)]
    if rng.random() < 0.2:
        options = [f"--format {rng.choice(['hdu1175', 'zoj2411', 'poj1101'])} --size {size}"]
    words = " ".join(options).split()
    text = llk("gen", "case", "--seed", rng.randrange(10**6), "--queries", 3, *words).stdout
    done, strict = llk(*words, stdin=text), llk(*words, "--strict", stdin=text)
    assert text and (done.returncode, done.stdout) == (0, strict.stdout)


def decorated(rows, queries, rng):
    """Return a case as a person or a program may save it, and whether that leaves no doubt."""
    gap, width = rng.choice([" ", "  ", ",", ", ", ";", "\t"]), len(rows[0])
    board = [gap.join(map(str, row)) for row in rows]
    asked = [gap.join(map(str, (*a, *b))) for a, b in queries]
    names = [f"V{number + 1}" for number in range(width)]
    form = rng.choice(["plain", "names", "header", "labels", "R", "blank", "lists", "matlab"])
    if form == "names":
        board.insert(0, gap.join(names))
    elif form == "header":
        board.insert(0, ",".join(map(str, range(width))))
    elif form in ("labels", "R"):
        label = '"{}"' if form == "R" else "{}"
        board = [label.format(number) + gap + row for number, row in enumerate(board, 1)]
        board.insert(0, gap.join(["", *names]))
    elif form == "blank":
        board[1] = rng.choice([",".join([""] * width), gap.join(["#N/A", *map(str, rows[1][1:])])])
    elif form == "lists":
        board = [f"board = {rows}".replace("], ", rng.choice(["], ", "],\n"]))]
    elif form == "matlab":
        board = ["[" + rng.choice(["; ", ";\n"]).join(" ".join(map(str, r)) for r in rows) + "]"]
    above = rng.sample(["Level 3", "# by Ann", "", ",,,,,,,,,", "第 1 关"], rng.randint(0, 2))
    between = rng.choice([[""], ["", "// moves"], [",,,"]] + [[]] * (width != 4))
    text = rng.choice(["\n", "\r\n"]).join([*above, *board, *between, *asked])
    is_counting = rows[0] == list(range(width)) or [row[0] for row in rows] == [0, 1, 2]
    return text, form in ("plain", "names", "lists", "matlab") and not is_counting


@given(st.randoms(use_true_random=True))
def test_a_decorated_case_gives_the_clean_result_or_an_error(rng):
    height, width = rng.randint(3, 6), rng.randint(3, 9)
    rows = [[rng.choice([0, 0, 1, 2, 12]) for _ in range(width)] for _ in range(height)]
    cells = [(r, c) for r in range(height) for c in range(width)]
    queries = [tuple(rng.sample(cells, 2)) for _ in range(rng.randint(1, 8))]
    text, is_sure = decorated(rows, queries, rng)
    try:
        assert judge_text(text) == oracle.output(rows, queries)
    except InputError:
        assert not is_sure, text
