from itertools import combinations, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import Board, Route
from llk_judge.core.rules.reach import open_cells
from llk_judge.core.rules.route import DIRECTIONS
from tests import oracle
from tests.helpers import boards, games, matrix, variants


def sweep(height, width, outside, step=1):
    """Hold boards with one kind to the oracle. Return how many pairs were asked, and joined."""
    pairs = joined = 0
    for values in islice(product((0, 1), repeat=height * width), 0, None, step):
        rows = [list(values[row * width : (row + 1) * width]) for row in range(height)]
        board = Board(rows, outside)
        for number, pair in enumerate(combinations(oracle.tiles(rows), 2), sum(values)):
            start, end = pair if number % 2 else pair[::-1]
            route = board.route(start, end)
            assert (route and list(route.cells)) == oracle.verdict(rows, start, end, outside)[1]
            pairs += 1
            joined += route is not None
    return pairs, joined


@pytest.mark.parametrize("outside", [False, True])
@pytest.mark.parametrize("size", [*product((1, 2), (1, 2, 3, 4)), (3, 1), (3, 2)], ids=str)
def test_every_narrow_board_agrees_with_the_oracle(size, outside):
    sweep(*size, outside)


@pytest.mark.parametrize(
    ("width", "outside", "counts"),
    [
        (3, False, (4608, 3384)),
        (3, True, (4608, 3906)),
        pytest.param(4, False, (67584, 44603), marks=pytest.mark.slow),
        pytest.param(4, True, (67584, 54714), marks=pytest.mark.slow),
    ],
)
def test_every_board_of_three_rows_agrees_with_the_oracle(width, outside, counts):
    assert sweep(3, width, outside) == counts


@pytest.mark.parametrize("outside", [False, True])
@pytest.mark.slow
def test_a_sample_of_3x4_boards_agrees_with_the_oracle(outside):
    pairs, joined = sweep(3, 4, outside, step=23)
    assert 0 < joined < pairs


@given(games(side=12), st.booleans(), st.sampled_from(["steps", "turns"]))
def test_games_agree_with_the_oracle(game, outside, prefer):
    rows, queries = game
    board = Board(rows, outside)
    expected, left = oracle.play(rows, queries, outside, prefer)
    for query, (reason, cells) in zip(queries, expected):
        verdict = board.play(*query, prefer=prefer)
        assert (verdict.ok, bool(verdict), verdict.reason) == (not reason, not reason, reason)
        if cells:
            assert list(verdict.route.cells) == cells
            assert list(verdict.route.corners) == oracle.corners(cells)
            assert verdict.route.turns == len(oracle.corners(cells)) - 2
    assert board.rows == left


@given(boards(side=9), st.booleans())
def test_moves_are_the_oracles_in_its_order(rows, outside):
    assert list(Board(rows, outside).moves()) == oracle.moves(rows, outside)


def test_moves_can_be_played_while_they_are_listed():
    board = Board([[1] * 6 for _ in range(6)])
    assert all(board.play(*move).ok for move in board.moves())
    assert not board.tiles()


@given(boards(side=4), st.booleans())
def test_fewest_turns_agrees_with_the_oracle(rows, outside):
    board = Board(rows, outside)
    for start, end in list(combinations(oracle.tiles(rows), 2))[:6]:
        route = board.straightest(start, end)
        every = oracle.routes(rows, start, end, outside, route.turns if route else 5)
        assert min((turns for turns, _, _ in every), default=None) == (route and route.turns)
        assert route is None or list(route.cells) in [cells for _, _, cells in every]


def test_a_board_copies_its_rows_and_route_changes_nothing():
    rows = matrix("1 0 1 / 2 0 2")
    board = Board(rows)
    assert board.route((0, 0), (0, 2)) == board.route((0, 0), (0, 2)) == Route(((0, 0), (0, 2)))
    board.play((0, 0), (0, 2))
    assert rows == matrix("1 0 1 / 2 0 2")
    assert board.route((0, 0), (0, 2)) is None


@pytest.mark.parametrize("rows", [[], [[]], [[1, 2], [1]]])
def test_a_board_must_be_a_rectangle(rows):
    with pytest.raises(ValueError, match="rows of one length"):
        Board(rows)


@pytest.mark.parametrize("rows", [["101"], [[1.5, 0]], [[300, None]], [3, 3]])
def test_a_board_must_hold_integers(rows):
    with pytest.raises(TypeError):
        Board(rows)


@given(variants(side=7))
def test_following_every_route_from_a_tile_finds_the_oracles_partners(game):
    rows, rule, _ = game
    board, tiles = Board(rows, **rule), oracle.tiles(rows, **rule)
    for start in tiles[:: 1 + len(tiles) // 4]:
        ends = [end for end in tiles if end > start and not oracle.reason(rows, start, end, **rule)]
        assert list(board.partners_in_reach(start, budget=999)) == ends
        equals = [end for end in tiles if end > start and board[end] == board[start]]
        assert [end for end in equals if board.joins(start, end)] == ends


@given(boards(), st.booleans())
def test_open_cells_and_the_room_ahead_are_what_counting_gives(rows, outside):
    board = Board(rows, outside)
    cells = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
    is_open = open_cells(board.row_lines, outside)
    for (r, c), value in cells.items():
        around = [cells.get((r + down, c + right), not outside) for down, right in DIRECTIONS]
        assert is_open[r][c] == bool(value and not all(around))
        for down, right in DIRECTIONS:
            far = next(n for n in range(1, 99) if cells.get((r + n * down, c + n * right), 1))
            assert board.room_ahead((r, c), (down, right)) == far - 1


def test_routes_and_verdicts_are_values():
    board = Board([[1, 1, 1, 2]])
    queries = [((0, 0), (0, 1)), ((0, 1), (0, 2)), ((0, 0), (0, 2)), ((0, 2), (0, 3))]
    for one, other in product(queries, repeat=2):
        assert (board.judge(*one) == board.judge(*other)) == (one == other)
    assert len({board.judge(*query) for query in queries * 2}) == len(queries)
    assert board.route(*queries[0]) != board.route(*queries[1])


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3), (2, 3)])
def test_one_step_past_any_side_is_off_the_board(cell):
    board = Board([[1, 1, 1], [1, 1, 1]], outside=True)
    assert board.judge((0, 0), cell).reason == board.judge(cell, (0, 0)).reason == "off-board"
    assert cell not in board and board[cell] == 0


@pytest.mark.parametrize("empty", [-1, 0, 1, 255, 256])
def test_a_large_tile_slides_into_a_row_of_small_ones(empty):
    board = Board([[300, 9], [7, 7]], empty=empty, wall=9, gravity="down")
    assert board.count_tiles() == 3 and list(board.tile_cells()) == [(0, 0), (1, 0), (1, 1)]
    assert board.play((1, 0), (1, 1)).ok
    assert board.rows == [[empty, 9], [300, empty]]


@pytest.mark.parametrize(
    ("rule", "word"),
    [
        ({"turns": -1}, "-1"),
        ({"turns": 1.5}, "1.5"),
        ({"wall": "#"}, "wall"),
        ({"wall": 0}, "empty"),
        ({"gravity": "in"}, "'in'"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(rule, word):
    with pytest.raises(ValueError, match=word):
        Board([[0]], **rule)
