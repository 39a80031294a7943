"""A declaration such as `int map[4][5]` states a size, however the lines of its array break."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import InputError, judge_text
from tests import oracle
from tests.helpers import as_input, games, lines, llk

STRAIGHT = "Succeed!\n(0,0)\n(0,2)\n"
DECLARATIONS = [
    "int a[{height}][{width}] = ",
    "static const short map[ {height} ][ {width} ]=\n",
    "int a[{height}][{width}]",
    "int a[][{width}] = ",
    "int a[{height}][COLS] = ",
    "#define ROWS {height}\n#define COLS {width} // columns\nint a[ROWS][COLS] = ",
    "const int N = {height}, M = {width};\nint a[N][M] = ",
    "int a[{height}][{width}]\n    = ",
    "int a[{height}]\n[{width}]\n=\n\n",
    "int a[{height}][{width}] = /* level 1 */ ",
    "#define H ({height})\n#define W ({width}) /* W = 77 */\nint a[H][W] = ",
    "#define N {height}\n#define H (N+2)\n#define W {width} // was W = 77\nint a[H-2][2*W/2] = ",
    "int[,] a = new int[{height}, {width}] ",
    "board := [{height}][{width}]int",
]


@given(games(), st.sampled_from(DECLARATIONS), st.booleans(), st.randoms(use_true_random=True))
def test_an_array_has_the_declared_size(game, declaration, has_inner_braces, rng):
    rows, queries = game

    def listed(items):
        return "".join(f"{item},{rng.choice(['', ' ', chr(10)])}" for item in items)

    if has_inner_braces:
        cells = listed("{" + listed(row) + "}" for row in rows)
    else:
        cells = listed(value for row in rows for value in row)
    text = declaration.format(height=len(rows), width=len(rows[0])) + "{" + cells + "};\n"
    assert judge_text(text + as_input([], queries)) == oracle.output(rows, queries)


@pytest.mark.parametrize("options", [{}, {"size": (4, 4)}])
@pytest.mark.parametrize("sides", ["[4][4]", "[N][N]", "[2+2][2 + 2]"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_sixteen_numbers_are_four_rows(sides, gap, options):
    text = f"int a{sides} = {{ 5,6,7,8,5,6,7,8,{gap}9,9,3,3,4,1,1,4 }};\n0 0 1 0\n"
    assert judge_text(text, **options) == "Succeed!\n(0,0)\n(1,0)\n"


def test_a_declaration_as_wide_as_its_rows_is_no_row():
    text = lines("int a[2][5] = { / 1,1,1,1,1, / 2,2,2,2,2 / }; / 0 0 0 1")
    assert judge_text(text) == "Succeed!\n(0,0)\n(0,1)\n"


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("int a[R][C] = { 1,0,1, / 2,0,2 };", {}),
        ("#define R 2 / #define C 3 / int a[R][C] = { 1,0,1,2,0,2 };", {}),
        ("const int R = 1, C = 1; / int a[R+1][C + 2] = { 1,0,1,2,0,2 };", {}),
        ("int a[R][C] = { 1,0,1,2,0,2 };", {"size": (2, 3)}),
        ("2 3 / int a[2][3] = { 1,0,1,2,0,2 };", {}),
        ("2 3 / int a[2][3] = { 1,0,1,2,0,2 };", {"size_line": True}),
        ("int a[2][3] = { 1,0,1,2,0,2 }; / 1", {"count_line": True}),
        ("char a[2][3] = { 'A','.','A','B', / '.','B' };", {"letters": True}),
        ("char a[2][3] = {{'A','.','A'}, {'B','.','B'}};", {"letters": True}),
        ('char a[2][4] = / { / "A.A", / "B.B" / };', {"letters": True}),
        ("int a[2][3] = { / 1,0,1, /* top */ / 2,0,2 / };", {}),
        ('char a[2][80] = {"A.A", "B.B"};', {"letters": True}),
    ],
)
def test_arrays_beside_other_options(board, options):
    assert judge_text(lines(f"{board} / 0 0 0 2"), **options) == STRAIGHT


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ("int a[3][3] = {{1,2,1},{3,4,3}};", {}, "line 1: found 2 rows of 3, expected"),
        ("int a[3][3] / = {{1,2,1},{3,4,3}};", {}, "line 2: found 2 rows of 3"),
        ('char a[2][4] = {"A A", "B B"};', {"letters": True}, "write . for an empty one"),
        ("~~~ / A.A / B.B / ~~~", {"letters": True}, "Markdown fence"),
        ("int a[3][2] = {{1,2,1},{3,4,3}};", {}, "found 2 rows of 3"),
        ("int a[2][3] = {{1,2,1}, / {3,4}};", {}, "line 2: found 2 numbers"),
        ("int a[3][3] = { / 1,2,1, / 3,4,3 };", {}, "line 1: found 6 cells"),
        ("int a[1][3] = {1,2,1,3,4,3};", {}, "found 6 cells"),
        ("int a[][4] = {1,2,1,3,4,3};", {}, "found 6 cells"),
        ("int a[N][N] = {1,2,1,3,4,3};", {}, "found 6 cells"),
        ("int a[4][4] = {0};", {}, "found 1 cell, expected what fills the declared '[4][4]'"),
        ("int a[4][4] = {};", {}, "found 0 cells"),
        ("int a[0][0] = {1};", {}, "found 1 cell"),
        ("int a[2][3] = {1,2,1,3,4,3};", {"size": (3, 2)}, "declared as 2x3, expected 3x2"),
        ("3 2 / int a[2][3] = {1,2,1,3,4,3};", {}, "declared as 2x3, expected 3x2"),
        ("int a[R][C] = {1,2,1,3,4,3}; / 1", {"count_line": True}, "unknown size"),
        ("int a[R][C] = {1,2,1,3,4,3,0,0};", {"size": (2, 2)}, "unknown size"),
        ("int a[2][3] = {1,2,1, / 3,4,3", {}, "closes the list of line 1"),
        ("int a[2][3] = {1,2,1, / 3,X,3};", {}, "line 2: found 'X'"),
        ("int a[2][3] = {1,2,1, / {3,4,3}};", {}, "line 2: found '{3,4,3}};' beside a list"),
        ('char a[3][4] = {"A.A", "B.B"};', {"letters": True}, "found 2 rows of 3"),
        ("char a[3][3] = {'A','.','A'};", {"letters": True}, "found 3 cells"),
    ],
)
def test_an_array_that_is_not_as_declared(board, options, cause):
    with pytest.raises(InputError) as caught:
        judge_text(lines(f"{board} / 1 0 1 2"), **options)
    assert cause in str(caught.value)


def test_a_note_names_the_line_in_which_the_row_starts():
    done = llk(stdin=lines("int a[2][2] = { / 1,1, / -1,0 }; / 0 0 0 1"))
    assert "line 3: -1 counts as a tile" in done.stderr
