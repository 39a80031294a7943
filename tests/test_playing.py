import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import Board, deal, hint, shuffle, solve
from tests import oracle
from tests.helpers import as_input, as_moves, boards, lines, llk, matrix


def clears(rows, moves, outside=False):
    verdicts, left = oracle.play(rows, moves, outside)
    return all(reason is None for reason, _ in verdicts) and not oracle.tiles(left)


def counts(rows):
    return Counter(value for row in rows for value in row if value)


def agreed_status(rows, outside=False):
    board = Board(rows, outside)
    status, moves = solve(board, seconds=600)
    assert status == ("solved" if oracle.can_be_cleared(rows, outside) else "unsolvable")
    assert clears(rows, moves, outside) == (status == "solved")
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
        assert clears(board.rows, moves, outside=True)
    for _ in range(0 if status == "solved" else 20):
        copy = Board(board.rows, outside=True)
        while legal := list(copy.moves()):
            copy.play(*rng.choice(legal))
        assert copy.tiles()


def test_a_legal_move_can_lose():
    board = Board(matrix("1 1 2 / 1 2 1"), outside=True)
    assert solve(board).status == "solved"
    assert board.play((0, 0), (1, 0)).ok
    assert solve(board) == ("unsolvable", [])


def test_a_game_longer_than_the_recursion_limit():
    board = deal((50, 50), outside=True, solvable=True, seed=1)
    status, moves = solve(board, seconds=600)
    assert (status, len(moves)) == ("solved", 1250)
    assert all(board.play(*move).ok for move in moves)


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
        assert clears(board.rows, solve(board, seconds=600).moves, outside)


@given(st.integers(3, 9), st.integers(4, 9), st.booleans(), st.integers(0, 99))
def test_a_solvable_deal_can_be_cleared(height, width, outside, seed):
    board = deal((height, width), outside=outside, solvable=True, seed=seed)
    cells = height * width if outside else (height - 2) * (width - 2)
    assert sorted(counts(board.rows).values()) == [2] * (cells // 2 % 2) + [4] * (cells // 4)
    assert clears(board.rows, solve(board, seconds=600).moves, outside)


def test_the_default_deal_is_the_blogs_and_solve_clears_it():
    text = llk("gen", "board", "--solvable", "--seed", 3).stdout
    rows = matrix(text.strip())
    assert oracle.tiles(rows) == [(r, c) for r in range(1, 13) for c in range(1, 9)]
    assert (len(rows), len(rows[0]), counts(rows)) == (14, 10, dict.fromkeys(range(1, 25), 4))
    solution = llk("solve", "--one-based", stdin=text).stdout
    assert clears(rows, as_moves(solution, origin=1))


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
