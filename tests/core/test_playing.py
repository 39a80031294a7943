import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import Board, deal, hint, shuffle, solve
from llk_judge.core.play.pairings import Pairings
from tests import oracle
from tests.helpers import as_input, as_moves, boards, lines, llk, matrix, variants


def counts(rows):
    return Counter(value for row in rows for value in row if value)


def agreed_status(rows, outside=False, **rule):
    board = Board(rows, outside, **rule)
    status, moves = solve(board, seconds=600)
    assert status == ("solved" if oracle.can_be_cleared(rows, outside, **rule) else "unsolvable")
    assert oracle.clears(rows, moves, outside, **rule) == (status == "solved")
    assert board.rows == rows
    return status


@pytest.mark.parametrize(
    ("width", "kinds"),
    [(4, [4, 4, 2, 2]), (6, [6, 2, 2, 2]), (4, [6, 4, 2, 2, 2]), (10, [6, 4])],
)
def test_the_solver_agrees_with_exhaustive_search(width, kinds):
    rng, seen = random.Random(1), set()
    values = [kind for kind, count in enumerate(kinds, 1) for _ in range(count)]
    for _ in range(100):
        rng.shuffle(values)
        seen.add(agreed_status([values[n : n + width] for n in range(0, len(values), width)]))
    assert seen == {"solved", "unsolvable"}


@pytest.mark.parametrize(
    ("text", "outside"),
    [
        ("2 1 1 1 3 4 / 1 1 4 2 1 3", False),
        ("2 4 1 1 1 3 / 4 1 1 3 2 1", False),
        ("1 1 1 1 / 1 2 2 2 / 3 5 4 5 / 3 4 2 1", False),
        ("3 1 5 4 / 2 5 3 2 / 2 1 2 4 / 1 1 1 1", False),
        ("1 4 2 1 / 1 1 5 3 / 2 3 4 3 / 2 2 5 3", False),
        ("4 1 3 3 3 / 2 5 2 5 1 / 5 2 3 4 1 / 4 4 5 2 1", False),
        ("3 1 2 3 4 / 3 2 5 1 2 / 4 3 1 2 1 / 4 4 5 5 5", False),
        ("2 8 7 1 1 3 / 5 6 1 4 1 9 / 1 4 2 5 3 9 / 2 2 1 7 8 6", True),
        ("7 9 1 1 2 6 / 5 9 5 3 1 1 / 2 4 6 1 8 7 / 2 2 4 8 3 1", True),
    ],
)
def test_boards_on_which_the_solver_meets_many_dead_ends(text, outside):
    assert agreed_status(matrix(text), outside) != "undecided"


@given(st.integers(0, 10**6), st.sampled_from([6, 8, 12]))
def test_the_solver_never_loses_a_game_that_has_a_win(seed, kinds):
    """Random play finds wins on its own, on boards too large for exhaustive search."""
    board, rng = deal((6, 6), kinds=kinds, outside=True, seed=seed), random.Random(seed)
    status, moves = solve(board, seconds=600)
    if status == "solved":
        assert oracle.clears(board.rows, moves, outside=True)
    for _ in range(0 if status == "solved" else 3):
        rows = board.rows
        while legal := oracle.moves(rows, outside=True):
            rows = oracle.without(rows, *rng.choice(legal))
        assert oracle.tiles(rows)


def test_a_legal_move_can_lose():
    board = Board(matrix("1 1 2 / 1 2 1"), outside=True)
    assert solve(board).status == "solved"
    assert board.play((0, 0), (1, 0)).ok
    assert solve(board) == ("unsolvable", [])


@pytest.mark.slow
def test_a_game_longer_than_the_recursion_limit():
    board = deal((50, 50), outside=True, solvable=True, seed=1)
    status, moves = solve(board, seconds=600)
    assert (status, len(moves)) == ("solved", 1250)
    left = {(r, c): value for r, row in enumerate(board.rows) for c, value in enumerate(row)}
    for start, end in moves:  # the oracle's search is too slow here, so follow the routes instead
        cells = board.play(start, end).route.cells
        assert left.pop(cells[0]) == left.pop(cells[-1])
        assert left.keys().isdisjoint(cells) and len(oracle.corners(cells)) <= 4


@given(boards(), st.booleans(), st.booleans(), st.integers(0, 99))
def test_a_shuffle_keeps_the_tiles_and_the_cells_and_has_a_move(rows, outside, solvable, seed):
    tally = counts(rows).values()
    if max(tally, default=0) < 2 or (solvable and any(count % 2 for count in tally)):
        with pytest.raises(ValueError, match=r"cleared|no two tiles|odd count"):
            shuffle(Board(rows, outside), solvable=solvable)
        return
    board = shuffle(Board(rows, outside), solvable=solvable, seed=seed)
    assert (counts(board.rows), oracle.tiles(board.rows)) == (counts(rows), oracle.tiles(rows))
    assert oracle.verdict(board.rows, *hint(board), outside)[0] is None
    if solvable:
        assert oracle.clears(board.rows, solve(board, seconds=600).moves, outside)


@given(st.integers(3, 9), st.integers(4, 9), st.booleans(), st.integers(0, 99))
def test_a_solvable_deal_can_be_cleared(height, width, outside, seed):
    board = deal((height, width), outside=outside, solvable=True, seed=seed)
    cells = height * width if outside else (height - 2) * (width - 2)
    assert sorted(counts(board.rows).values()) == [2] * (cells // 2 % 2) + [4] * (cells // 4)
    assert oracle.clears(board.rows, solve(board, seconds=600).moves, outside)


def test_the_default_deal_is_the_blogs_and_solve_clears_it():
    text = llk("gen", "board", "--solvable", "--seed", 3).stdout
    rows = matrix(text.strip())
    assert oracle.tiles(rows) == [(r, c) for r in range(1, 13) for c in range(1, 9)]
    assert (len(rows), len(rows[0]), counts(rows)) == (14, 10, dict.fromkeys(range(1, 25), 4))
    solution = llk("solve", "--one-based", stdin=text).stdout
    assert oracle.clears(rows, as_moves(solution, origin=1))


def test_commands_act_on_the_board_that_the_queries_leave():
    text = lines("2 3 / 1 2 1 / 3 2 3 / 0 1 1 1")
    assert llk("moves", stdin=text).stdout == "0 0 0 2\n1 0 1 2\n"
    assert (
        llk("hint", "--one-based", stdin=text.replace("0 1 1 1", "1 2 2 2")).stdout == "1 1 1 3\n"
    )
    size, *rows = matrix(llk("shuffle", "--seed", 1, stdin=text).stdout.strip())
    assert (size, [row[1] for row in rows], counts(rows)) == ([2, 3], [0, 0], {1: 2, 3: 2})


@pytest.mark.parametrize(
    ("args", "text", "status", "message"),
    [
        ("hint", "1 2 0 / 2 1 3", 1, "dead"),
        ("moves", "0 0 0 / 0 0 0", 1, "cleared"),
        ("shuffle --seed 1", "1 2 3 / 0 0 0", 1, "no two tiles are equal"),
        ("shuffle --seed 1 --solvable", "1 1 1 / 0 0 0", 1, "odd count"),
        ("solve --size 2x2", "1 2 / 2 1", 1, "unsolvable"),
        ("solve --seconds 1e-9", as_input(deal(seed=1).rows).strip(), 3, "time ran out"),
        ("hint --format hdu1175", "0 0", 2, "blog format only"),
        ("gen board --seed 1 --kinds 49", "", 2, "--kinds must be from 1 to 48"),
        ("gen board --seed 1 --size 2x9", "", 2, "no room"),
    ],
    ids=range(9),
)
def test_negative_results_say_why(args, text, status, message):
    done = llk(*args.split(), stdin=lines(text))
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


@pytest.mark.parametrize("gravity", [None, "down", "left", "up/down", "right/left"])
@pytest.mark.parametrize(
    "rule", [{}, {"wall": 9, "outside": True}, {"empty": 3, "turns": 1}], ids=str
)
@pytest.mark.slow
def test_the_solver_agrees_with_exhaustive_search_under_other_rules(rule, gravity):
    rng, seen = random.Random(2), set()
    values = [1, 1, 1, 1, 2, 2, 3, 3, 0, 0, 9, 9]
    for _ in range(60):
        rng.shuffle(values)
        seen.add(agreed_status([values[:4], values[4:8], values[8:]], gravity=gravity, **rule))
    assert "solved" in seen


@pytest.mark.parametrize(
    ("args", "text", "status", "moves"),
    [
        ("--wall -1", "1 -1 1 / 0 -1 0", 1, 0),
        ("--wall -1", "1 1 -1 / 2 2 0", 0, 2),
        ("--outside --size 3x2", "1 2 / 3 3 / 2 1", 0, 3),
        ("--outside --size 3x2 --gravity down", "1 2 / 3 3 / 2 1", 1, 0),
        ("--size 4x2", "1 2 / 2 1 / 3 4 / 3 4", 1, 0),
        ("--size 4x2 --gravity down", "1 2 / 2 1 / 3 4 / 3 4", 0, 4),
        ("--keep-tiles", "1 1 0 / 0 0 0", 2, 0),
    ],
)
def test_the_rule_decides_what_can_be_solved(args, text, status, moves):
    done = llk("solve", *args.split(), stdin=lines(text))
    assert (done.returncode, len(done.stdout.splitlines())) == (status, moves)


@given(variants(side=4), st.booleans())
def test_a_shuffle_under_any_rule_is_right_or_impossible(game, solvable):
    rows, rule, _ = game
    rule["keep_tiles"], cells = False, oracle.tiles(rows, **rule)
    tally = Counter(rows[r][c] for r, c in cells)
    blank = [[1 if (r, c) in cells else v for c, v in enumerate(row)] for r, row in enumerate(rows)]
    try:
        new = shuffle(Board(rows, **rule), solvable=solvable, seed=1).rows
    except ValueError:
        odd = any(count % 2 for count in tally.values())
        hopeless = max(tally.values(), default=0) < 2 or not oracle.moves(blank, **rule)
        assert hopeless or (solvable and (odd or not oracle.can_be_cleared(blank, **rule)))
        return
    assert oracle.without(new, *cells) == oracle.without(rows, *cells)
    assert Counter(new[r][c] for r, c in cells) == tally
    assert oracle.can_be_cleared(new, **rule) if solvable else oracle.moves(new, **rule)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "rule",
    [
        {"gravity": "down", "border": True},
        {"gravity": "left/right", "outside": True, "empty": 1, "wall": 2},
        {"turns": 0},
        {"turns": "any", "empty": -1},
    ],
    ids=str,
)
def test_a_solvable_deal_under_other_rules(rule, seed):
    board = deal((6, 6), solvable=True, seed=seed, **rule)
    assert len(oracle.tiles(board.rows, **rule)) == (36 if "outside" in rule else 16)
    assert oracle.clears(board.rows, solve(board, seconds=600).moves, **rule)


def test_letters_come_back_as_letters():
    options = "--letters", "--wall", "#", "--seed", 1
    assert sorted(llk("shuffle", *options, stdin=lines("AB# / .BA")).stdout) == sorted("AB#\n.BA\n")
    assert llk("moves", "--letters", stdin=lines("AB. / .BA")).stdout == "0 1 1 1\n"
    assert "tile A has an odd" in llk("solve", "--letters", stdin=lines("ABB / ...")).stderr
    dealt = llk("gen", "board", *options, "--size", "3x4", "--size-line").stdout
    assert dealt == lines("3 4 / .... / .AA. / ....")


@given(st.randoms(use_true_random=True), st.booleans(), st.sampled_from([None, 3]))
def test_the_sweep_finds_the_first_move_of_a_nearly_dead_board(rng, outside, wall):
    rows = [[rng.choice([0, 3, rng.randint(1, 150)]) for _ in range(9)] for _ in range(7)]
    rows = [[value if wall or value != 3 else 0 for value in row] for row in rows]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("llk_judge.core.play.hinting._TRIED_FIRST", 0)
        found = hint(Board(rows, outside, wall=wall))
    assert found == next(iter(oracle.moves(rows, outside, wall=wall)), None)


def test_a_dead_end_keeps_the_blame_of_the_one_before():
    """Both ways of pairing b fail, the first of them because of a. So a has to be reversed."""
    a, b = ([(row, column) for column in range(4)] for row in (0, 1))
    pairings = Pairings({cell: cells for cells in (a, b) for cell in cells})
    pairings.pair_up((a[0], a[1]))
    pairings.pair_up((b[0], b[1]))
    assert pairings.back_up(frozenset({(a[0], a[2]), (b[0], b[2])}))
    assert pairings.back_up(frozenset({(b[0], b[1])}))
    assert (a[0], a[1]) in pairings.ruled_out
