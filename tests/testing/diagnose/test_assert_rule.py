import ast
import re
import signal
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle, permutations, repeat

import pytest

from llk_judge import Board
from llk_judge.testing import assert_rule
from tests import oracle
from tests.helpers import posix_only
from tests.programs import players
from tests.programs.in_process import as_function

ORDERS = list(permutations(players.DIRECTIONS))
WRONG = [name for name in players.WRONG if name not in players.NO_MISTAKE_IN_A_FUNCTION]
QUICK = ("visited-cell", "allows-one-turn", "route-backwards", "compares-nothing")
SMALL = (3, 4)  # a suite of this size is quick


def slow_unless(is_quick):
    return [] if is_quick else pytest.mark.slow


def cells_of(rows, a, b, **rule):
    route = Board(rows, **rule).route(a, b)
    return list(route.cells) if route else []


def failure(connect, **options):
    with pytest.raises(AssertionError) as raised:
        assert_rule(connect, **options)
    return str(raised.value)


def pasted(message):
    """Return the arguments of each call that a message ends with."""
    calls = message.split("To repeat it:\n")[1].splitlines()
    return [ast.literal_eval(call[call.index("(") :]) for call in calls]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=slow_unless(name in QUICK)) for name in WRONG]
)
def test_each_wrong_function_gets_the_cause_that_stress_gives(monkeypatch, name):
    monkeypatch.setattr("llk_judge.testing.diagnose.assignments.passes_a_suite", lambda lab: 0)
    number = WRONG.index(name)
    connect = as_function(players.WRONG[name], ORDERS[number % 24])
    message = failure(connect, seed=number % 3, any_pair=name in players.NEED_ANY_PAIR)
    assert message.startswith(f"[{players.CAUSES[name]}]")


def test_a_route_through_a_tile_leads_on_to_a_wrong_verdict():
    """With this seed the first fault is only in a route, of a pair that has a legal one too."""
    assert failure(as_function(players.WRONG["turns-on-a-tile"])).startswith("[through-a-tile]")


@pytest.mark.slow
def test_a_right_function_passes_on_boards_of_many_sizes():
    sizes = set()

    def connect(rows, a, b):
        sizes.add((len(rows), len(rows[0])))
        return cells_of(rows, a, b)

    assert_rule(connect)
    assert len(sizes) > 9


def test_a_size_is_kept_to_in_every_experiment():
    sizes, wrong = set(), as_function(players.WRONG["visited-cell"])

    def connect(rows, a, b):
        sizes.add((len(rows), len(rows[0])))
        return wrong(rows, a, b)

    assert failure(connect, size=(8, 9)).startswith("[visited-marks]")
    assert sizes == {(8, 9)}


def test_a_size_that_is_the_wrong_way_round_is_found_out():
    message = failure(lambda rows, a, b: rows[8:] and cells_of(rows, a, b), size=(8, 9))
    assert message.startswith("[rows-and-columns]") and "9x8" in message


@pytest.mark.slow
def test_a_function_for_one_size_crashes_and_is_told_of_the_keyword():
    message = failure(lambda rows, a, b: rows[0][11] is not None and cells_of(rows, a, b))
    assert message.startswith("[crash]") and "size=(rows, columns)" in message


@pytest.mark.slow
@pytest.mark.parametrize("beyond", [0, 9], ids=["empty", "blocked"])
@pytest.mark.parametrize(("height", "width"), [(8, 8), (10, 16), (6, 10), (16, 20)])
def test_a_function_for_one_size_that_does_not_crash_is_told_too(height, width, beyond):
    def connect(rows, a, b):
        cells = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
        own = [[cells.get((r, c), beyond) for c in range(width)] for r in range(height)]
        return oracle.reason(own, a, b) is None

    assert "size=(rows, columns)" in " ".join(failure(connect).split())


@pytest.mark.parametrize("connect", [lambda a, b: True, lambda rows, a, b: rows.find(a, b)])
def test_an_error_that_no_size_would_mend_is_not_told_of_the_keyword(connect):
    message = failure(connect)
    assert message.startswith("[crash]") and "size" not in message


def test_a_function_that_refuses_everything_hears_of_the_size_once_and_of_no_input():
    message = " ".join(failure(lambda rows, a, b: None).split())
    assert "even the easiest moves" in message and "input" not in message
    assert message.count("size=") == 1 and "`size`" not in message


class Array:
    """What we use of a NumPy array, or of one of its booleans."""

    def __init__(self, value):
        self.tolist = lambda: value

    def __bool__(self):
        raise ValueError("the truth value of an array is ambiguous")


FORMS = [
    lambda cells: cells or None,
    bool,
    lambda cells: int(bool(cells)),
    lambda cells: tuple(cells) or False,
    lambda cells: cells[::-1],
    lambda cells: [list(cell) for cell in cells],
    lambda cells: (cell for cell in cells),
    lambda cells: cells[:1] + cells,
    lambda cells: len(cells) == 2 or cells,
    lambda cells: Array([list(cell) for cell in cells]),
    lambda cells: Array(bool(cells)),
    deque,
]


def test_every_form_of_a_right_result_passes():
    forms = cycle(FORMS)
    assert_rule(lambda rows, a, b: next(forms)(cells_of(rows, a, b)), size=SMALL)


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_result_is_read(form):
    assert_rule(lambda rows, a, b: form(cells_of(rows, a, b)), size=SMALL)
    assert failure(lambda rows, a, b: form(cells_of(rows, a, b, outside=True)), size=SMALL)


def test_our_own_verdict_is_a_result():
    assert_rule(lambda rows, a, b: Board(rows).judge(a, b), size=SMALL, any_pair=True)


@pytest.mark.parametrize(
    "result",
    [
        2,
        (2, (3, 4)),
        -1,
        1.0,
        "yes",
        "",
        {},
        {(0, 0)},
        (False, []),
        [1, 2],
        [(1, 2, 3)],
        [(0.5, 1)],
    ],
)
def test_a_result_that_is_neither_a_verdict_nor_a_route_is_an_error(result):
    with pytest.raises(
        TypeError, match=re.escape(f"returned {result!r}, expected True, False")
    ) as raised:
        assert_rule(lambda rows, a, b: result)
    assert "[[" not in str(raised.value)  # no board has a part in it


def test_an_endless_route_is_cut_short(monkeypatch):
    monkeypatch.setattr("llk_judge.testing.diagnose.python_functions.MOST_CELLS", 100)
    assert "[bad-route]" in failure(lambda rows, a, b: cells_of(rows, a, b) and repeat(a))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"connect": None}, TypeError, "takes a function"),
        ({"size": "14x10"}, TypeError, "`size` must be"),
        ({"size": 14}, TypeError, "`size` must be"),
        ({"size": (1, 1)}, ValueError, "1x1"),
        ({"size": (0, 5)}, ValueError, "`size` needs sides"),
        ({"seed": None}, TypeError, "`seed` must be"),
        ({"empty": None}, TypeError, "`empty` must be"),
        ({"wall": "#"}, TypeError, "`wall` must be"),
        ({"wall": 0}, ValueError, "must be different"),
        ({"turns": -1}, ValueError, "`turns` must be"),
        ({"seconds": 0}, ValueError, "`seconds` must be"),
        ({"seconds": float("nan")}, ValueError, "`seconds` must be"),
        ({"seconds": "1"}, TypeError, "`seconds` must be"),
        ({"border": True, "size": (3, 3)}, ValueError, "inside its border"),
    ],
    ids=str,
)
def test_a_bad_argument_is_named(options, error, words):
    with pytest.raises(error, match=words):
        assert_rule(**{"connect": cells_of, **options})


def reasons_asked(**options):
    reasons = set()

    def connect(rows, a, b):
        reasons.add(oracle.reason(rows, a, b, wall=-1))
        return cells_of(rows, a, b, wall=-1)

    assert_rule(connect, size=(4, 5), wall=-1, **options)
    return reasons


def test_only_equal_tiles_are_asked_about():
    assert reasons_asked() == {None, "no-route"}


def test_any_pair_asks_about_the_rest_too():
    unfit = {"same-cell", "empty-cell", "wall", "different-tiles"}
    assert reasons_asked(any_pair=True) == {None, "no-route", *unfit}


def test_the_function_may_spoil_its_board():
    def connect(rows, a, b):
        cells = cells_of(rows, a, b)
        rows[0].clear()
        return cells

    assert_rule(connect, size=SMALL)


@pytest.mark.parametrize(
    ("asked", "played", "keywords"),
    [
        ({}, {"outside": True}, "outside=True"),
        ({"outside": True}, {}, "outside=False"),
        pytest.param({}, {"empty": -1}, "empty=-1", marks=pytest.mark.slow),
        pytest.param({"empty": -1}, {}, "empty=0", marks=pytest.mark.slow),
        pytest.param(
            {}, {"outside": True, "turns": 3}, "outside=True, turns=3", marks=pytest.mark.slow
        ),
    ],
    ids=str,
)
def test_a_function_for_another_rule_is_told_so_first(asked, played, keywords):
    def connect(rows, a, b):
        return cells_of(rows, a, b, **played)

    assert failure(connect, size=(4, 5), **asked).startswith(
        f"The function is right with {keywords}."
    )
    assert_rule(connect, size=SMALL, **played)


def test_the_call_to_paste_is_wrong_by_the_oracle_and_the_board_is_drawn():
    connect = as_function(players.WRONG["visited-cell"])
    message = failure(connect)
    ((rows, a, b),) = pasted(message)
    assert connect(rows, a, b) is None and oracle.reason(rows, a, b) is None
    assert "The function returned None." in message and message.count("[1]") == 2


def test_a_crash_is_chained_to_its_exception_and_can_be_repeated():
    def no_last_row(rows, a, b):
        return rows[a[0] + 1] and cells_of(rows, a, b)

    with pytest.raises(AssertionError, match=r"^\[crash\](?s:.*)\nno_last_row\(") as raised:
        assert_rule(no_last_row, size=SMALL)
    assert isinstance(raised.value.__cause__, IndexError)
    with pytest.raises(IndexError):
        no_last_row(*pasted(str(raised.value))[0])


def test_marks_that_outlive_a_call_are_stale_state_and_the_calls_repeat_it():
    def new_game():
        used = set()

        def connect(rows, a, b):
            cells = cells_of(rows, a, b)
            is_free = used.isdisjoint(cells[1:-1])
            used.update(cells[1:-1])
            return is_free and cells

        return connect

    message, connect = failure(new_game()), new_game()
    assert message.startswith("[stale-state]")
    *before, last = [bool(connect(*call)) for call in pasted(message)]
    assert before and all(before) and not last


def calls_made(seed):
    calls = []
    assert_rule(lambda *call: calls.append(repr(call)) or cells_of(*call), size=SMALL, seed=seed)
    return calls


@pytest.mark.slow
def test_the_cases_depend_on_the_seed_and_never_on_the_clock(monkeypatch):
    first, other = calls_made(1), calls_made(2)
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", count(step=10**6).__next__)
        assert calls_made(1) == first != other


@pytest.mark.slow
def test_a_cause_is_found_however_fast_the_clock_runs(monkeypatch):
    connect = as_function(players.WRONG["visited-cell"])
    message = failure(connect)
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", count(step=10**6).__next__)
        assert failure(connect) == message


def test_the_message_follows_the_language_of_the_environment(monkeypatch):
    monkeypatch.setenv("LLK_JUDGE_LANG", "zh_CN")
    assert "函数返回了 False" in failure(lambda rows, a, b: False, size=SMALL)


def test_pytest_shows_none_of_our_frames():
    with pytest.raises(AssertionError) as raised:
        assert_rule(lambda rows, a, b: 1 / 0, size=SMALL)
    shown = str(raised.getrepr(style="short"))
    assert "1 / 0" in shown and not re.search(r"llk_judge[/\\]", shown)


BAD_ARGUMENTS = [{"size": (1, 1)}, {"turns": -1}, {"seed": None}]


@pytest.mark.parametrize("options", BAD_ARGUMENTS, ids=str)
def test_pytest_shows_none_of_our_frames_for_a_bad_argument(options):
    with pytest.raises((TypeError, ValueError)) as raised:
        assert_rule(cells_of, **options)
    assert not re.search(r"llk_judge[/\\.]", str(raised.getrepr(style="short")))


@pytest.mark.parametrize("options", BAD_ARGUMENTS, ids=str)
def test_a_bad_argument_is_named_in_the_language_of_the_environment(monkeypatch, options):
    monkeypatch.setenv("LLK_JUDGE_LANG", "zh")
    with pytest.raises((TypeError, ValueError), match=r"[\u4e00-\u9fff]"):
        assert_rule(cells_of, **options)


def endless(rows, a, b):
    while True:
        with suppress(Exception):
            time.sleep(60)


def shrugs_it_off_once(rows, a, b):
    with suppress(BaseException):
        endless(rows, a, b)
    while True:
        pass


@posix_only
@pytest.mark.parametrize("connect", [endless, shrugs_it_off_once])
def test_an_endless_call_fails_with_its_board(connect):
    message = failure(connect, seconds=0.05)
    ((rows, a, b),) = pasted(message)
    assert message.startswith("[slow]") and message.count("[1]") == 2
    assert rows[a[0]][a[1]] == rows[b[0]][b[1]] == 1


def test_a_slow_call_fails_where_it_cannot_be_interrupted_too():
    def connect(rows, a, b):
        time.sleep(0.05)
        return cells_of(rows, a, b)

    with ThreadPoolExecutor() as pool:
        assert pool.submit(failure, connect, seconds=0.01).result().startswith("[slow]")


@posix_only
@pytest.mark.parametrize("seconds", [None, 5])
def test_somebody_elses_alarm_is_left_as_it_was(seconds):
    handler = signal.signal(signal.SIGALRM, print)
    timer = signal.setitimer(signal.ITIMER_REAL, 1000)
    try:
        assert_rule(cells_of, size=SMALL, seconds=seconds)
        assert signal.getsignal(signal.SIGALRM) is print
        assert 900 < signal.getitimer(signal.ITIMER_REAL)[0] < 1000
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda cells: cells[1:-1],
        lambda cells: cells[1:],
        lambda cells: cells[:-1],
        lambda cells: cells[:0:-1],
    ],
)
def test_a_route_without_its_ends_is_told_so(spoil):
    message = " ".join(failure(lambda *call: spoil(cells_of(*call))).split())
    assert message.startswith("[bad-route]") and "ends are missing" in message
    assert "size=" not in message


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(lambda r, c: (c, r), "are swapped"), (lambda r, c: (r + 1, c + 1), "1 is taken")],
)
@pytest.mark.parametrize("size", [None, (4, 4)])
def test_a_route_in_the_games_own_coordinates_is_told_so(spoil, words, size):
    def connect(*call):
        return [spoil(*cell) for cell in cells_of(*call)]

    message = " ".join(failure(connect, size=size).split())
    assert message.startswith("[bad-route]") and words in message and "empty=" not in message


def test_a_function_that_swaps_its_query_is_not_blamed_for_its_route():
    message = failure(as_function(players.WRONG["swaps-row-and-column"]))
    assert message.startswith("[rows-and-columns]")


def test_a_game_of_one_size_gets_the_hint_whatever_its_search_seems_to_do():
    def connect(rows, a, b):
        board = [(row + [0] * 12)[:12] for row in (rows + [[]] * 8)[:8]]
        return cells_of(board, a, b) if max(a[0], b[0]) < 8 and max(a[1], b[1]) < 12 else None

    for seed in range(1, 4):
        assert "size=(rows, columns)" in " ".join(failure(connect, border=True, seed=seed).split())


def with_its_ring(rows, a, b):
    """It never looks where the matrix ends, and gives no route."""
    inner, ends = [row[1:-1] for row in rows[1:-1]], [(r - 1, c - 1) for r, c in (a, b)]
    return oracle.reason(inner, *ends, outside=True) is None


@pytest.mark.parametrize("size", [(5, 6), pytest.param(None, marks=pytest.mark.slow)])
def test_a_function_that_expects_its_ring_is_told_of_the_keyword(size):
    message = failure(with_its_ring, size=size)
    assert "is right with border=True" in message and "size=" not in message


@pytest.mark.slow
def test_a_bug_that_is_not_at_the_edge_is_not_blamed_on_a_border():
    assert "border" not in failure(as_function(players.WRONG["shallow-detours"]), size=(14, 10))


def test_a_border_is_empty_and_counts_in_the_size():
    seen = set()

    def connect(rows, a, b):
        ring = {*rows[0], *rows[-1], *(row[side] for row in rows for side in (0, -1))}
        seen.add((len(rows), len(rows[0]), *ring))
        return cells_of(rows, a, b, empty=-1)

    assert_rule(connect, size=(5, 6), border=True, empty=-1)
    assert seen == {(5, 6, -1)}


def test_a_function_that_never_uses_its_border_fails():
    def connect(rows, a, b):
        inner, ends = [row[1:-1] for row in rows[1:-1]], [(r - 1, c - 1) for r, c in (a, b)]
        return oracle.reason(inner, *ends) is None

    ((rows, a, b),) = pasted(failure(connect, size=(5, 6), border=True))
    assert oracle.reason(rows, a, b) is None and not connect(rows, a, b)


def test_a_failure_names_the_empty_value_only_if_its_board_has_one():
    with_some = " ".join(failure(lambda *call: False, size=SMALL, empty=7).split())
    assert "An empty cell holds 7" in with_some and "empty=" in with_some
    assert "empty=" not in failure(lambda rows, a, b: rows.find(a, b))  # on two neighbours
