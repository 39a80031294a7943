"""Other people's rules, against the oracle."""

import copy
from contextlib import nullcontext
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import Board, hint, judge_text
from llk_judge.core.rules.plain_search import plain_search
from tests import oracle
from tests.helpers import GRAVITIES, as_input, boards, few_quick, lines, llk, matrix, variants


def every_board(height, width, values):
    for cells in product(values, repeat=height * width):
        yield [list(cells[row * width : (row + 1) * width]) for row in range(height)]


@pytest.mark.parametrize("outside", [False, True])
@pytest.mark.parametrize("turns", few_quick([0, 1, 3, "any"]))
def test_every_small_board_under_every_limit(turns, outside):
    for number, rows in enumerate(every_board(3, 3, (0, 1))):
        board, prefer = Board(rows, outside, turns=turns), ("steps", "turns")[number % 2]
        for start, end in combinations(oracle.tiles(rows), 2):
            route = board.route(start, end, prefer)
            expected = oracle.verdict(rows, start, end, outside, prefer, turns=turns)[1]
            assert (route and list(route.cells)) == expected


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_every_short_line_slides_as_the_oracles(gravity):
    for (line,) in every_board(1, 5, (0, 2, 3, -1)):
        rows = [[1, 0, 0, 0, 0], [1, 0, 0, 0, 0], line]
        move = (0, 0), (1, 0)
        if "down" in gravity or "up" in gravity:
            rows, move = [list(column) for column in zip(*rows)], ((0, 0), (0, 1))
        board = Board(rows, wall=-1, gravity=gravity)
        assert board.play(*move).ok
        assert board.rows == oracle.after(rows, move, wall=-1, gravity=gravity)


@given(variants(), st.sampled_from(["steps", "turns"]), st.sampled_from(["auto", "corners"]))
def test_games_agree_with_the_oracle(game, prefer, route):
    rows, rule, queries = game
    board = Board(rows, **rule)
    expected, left = oracle.play(rows, queries, prefer=prefer, **rule)
    assert [board.play(*query, prefer).reason for query in queries] == [why for why, _ in expected]
    assert board.rows == left
    options = {"prefer": prefer, "route": route, **rule}
    text = judge_text(as_input(rows, queries), size=(len(rows), len(rows[0])), **options)
    assert text == oracle.output(rows, queries, **options)


@given(variants())
def test_moves_and_the_hint_are_the_oracles(game):
    rows, rule, _ = game
    expected = oracle.moves(rows, **rule)
    assert list(Board(rows, **rule).moves()) == expected
    assert hint(Board(rows, **rule)) == next(iter(expected), None)


@given(boards(side=7), st.booleans())
def test_the_plain_search_is_the_tuned_one(rows, outside):
    board = Board(rows, outside)
    for start, end in list(combinations(board.tiles().get(1, []), 2))[:30]:
        assert plain_search(board, start, end) == board.route(start, end)
        assert plain_search(board, end, start) == board.route(end, start)


@pytest.mark.parametrize("duplicate", [Board.copy, copy.copy, copy.deepcopy])
def test_a_copy_shares_nothing(duplicate):
    board = Board(matrix("2 2 / 1 1"), wall=-1, gravity="down")
    other = duplicate(board)
    assert other.play((1, 0), (1, 1)).ok
    assert (board.rows, other.rows) == (matrix("2 2 / 1 1"), matrix("0 0 / 2 2"))
    assert board.judge((1, 0), (1, 1)).ok


@pytest.mark.parametrize("prefer", ["fast", None, ""])
@pytest.mark.parametrize("call", [Board.judge, Board.play, Board.route])
def test_a_bad_preference_is_refused_whatever_the_query(call, prefer):
    with pytest.raises(ValueError, match="prefer"):
        call(Board([[1, 2]]), (0, 0), (9, 9), prefer)


@pytest.mark.parametrize(
    "rule",
    [
        {"turns": -1},
        {"turns": 1.5},
        {"turns": "many"},
        {"wall": 0},
        {"empty": "."},
        {"gravity": "sideways"},
        {"border": True},
        {"border": True, "gravity": "down"},
    ],
    ids=str,
)
def test_a_senseless_rule_is_refused_without_a_word_of_flags(rule):
    for call in (lambda: Board([[1, 1]], **rule), lambda: judge_text("1 1 1\n0 0 0\n", **rule)):
        with pytest.raises(ValueError, match=next(iter(rule))) as caught:
            call()
        assert "--" not in str(caught.value)


@pytest.mark.parametrize(
    ("args", "text", "output"),
    [
        ("--empty -1", "0 -1 0 / 1 1 -1 / 0 0 0 2", "Succeed! / (0,0) / (0,2)"),
        ("--wall 1 --route none", "1 0 1 / 2 0 2 / 0 0 0 2 / 1 0 1 2", "Failed! / Succeed!"),
        ("--turns 1 --route none", "1 2 1 / 0 0 0 / 0 0 0 2", "Failed!"),
        ("--turns=any --route none", "1 0 2 / 3 0 0 / 4 5 1 / 0 0 2 2", "Succeed!"),
        ("--keep-tiles --words 是,否 --route none", "1 1 0 / 0 0 0 / 0 0 0 1 / 0 0 0 1", "是 / 是"),
        (
            "--gravity down --route none",
            "1 0 0 / 2 2 0 / 3 1 3 / 1 0 1 1 / 1 0 2 1",
            "Succeed! / Succeed!",
        ),
        (
            "--gravity down --border --route none",
            "0 0 0 0 0 / 0 2 2 0 0 / 0 1 1 0 0 / 0 0 0 0 0 / 2 1 2 2 / 2 1 2 2",
            "Succeed! / Succeed!",
        ),
    ],
)
@pytest.mark.parametrize("command", [[], ["judge"]])
def test_each_flag_with_and_without_click(command, args, text, output):
    done = llk(*command, *args.split(), stdin=lines(text))
    assert (done.returncode, done.stdout, done.stderr) == (0, lines(output), "")


def test_an_empty_ring_under_gravity_gets_a_note():
    text = lines("0 0 0 / 0 1 0 / 0 0 0 / 0 0 1 1")
    assert "--border" in llk("--gravity", "up", stdin=text).stderr
    assert llk("--gravity", "up", "--outside", stdin=text).stderr == ""
    done = llk("--gravity", "up", "--border", stdin=lines("0 0 0 / 0 1 1 / 0 0 0"))
    assert (done.returncode, "line 2: found a tile at (1,2)" in done.stderr) == (2, True)


@pytest.mark.parametrize("cell", list(product(range(3), range(4))))
@pytest.mark.parametrize("gravity", [None, "down"])
def test_a_tile_may_stand_anywhere_but_on_the_border(cell, gravity):
    rows = [[int((r, c) == cell) for c in range(4)] for r in range(3)]
    with nullcontext() if cell in ((1, 1), (1, 2)) else pytest.raises(ValueError, match="ring"):
        Board(rows, gravity=gravity, border=True)


def test_room_ahead_counts_empty_cells_up_to_a_tile_or_the_edge():
    board = Board(matrix("0 0 0 0 0 0 / 2 0 0 1 0 0 / 0 0 0 0 0 0 / 0 0 0 0 0 0 / 0 0 0 3 0 0"))
    assert [board.room_ahead((1, 3), way) for way in oracle.STEPS] == [1, 2, 2, 2]
    assert [board.room_ahead((4, 3), way) for way in oracle.STEPS] == [2, 2, 0, 3]
