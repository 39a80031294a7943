import re
import shlex
from dataclasses import replace
from itertools import accumulate, count, permutations

import pytest

from llk_judge import judge_text
from llk_judge.core.draw.terminal import Look
from llk_judge.core.replay import read_cases
from llk_judge.core.settings import arguments_for, make_settings
from llk_judge.messages.message import Message
from llk_judge.messages.width import columns
from llk_judge.testing.diagnose.explanation import finding_text, scene_of
from llk_judge.testing.diagnose.lab import Lab, ProgramSubject
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.generate.families import FAMILIES
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Assignment, Conditions, Trial
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Program
from tests import oracle
from tests.helpers import (
    COMMAND,
    PROGRAMS,
    as_input,
    as_moves,
    fill,
    llk,
    matrix,
    needs_compiler,
    posix_only,
)
from tests.programs import players
from tests.programs.in_process import Filter, lab_for, stress, stress_player

ORDERS = list(permutations(players.DIRECTIONS))
WRONG = [
    (name, format)
    for format, harmless in players.NO_MISTAKE_IN.items()
    for name in players.WRONG
    if name not in harmless
]

# For each cause, the first program that has it.
QUICK = {
    players.CAUSES[name]: name for name, format in reversed(WRONG) if format == "blog"
}.values()


@pytest.fixture
def short_suite(monkeypatch):
    """A program passes the suite for another assignment at once."""
    monkeypatch.setattr("llk_judge.testing.diagnose.assignments.passes_a_suite", lambda lab: 1)


@pytest.mark.parametrize(
    ("name", "format"),
    [
        pytest.param(
            name, format, marks=[] if format == "blog" and name in QUICK else pytest.mark.slow
        )
        for name, format in WRONG
    ],
)
def test_each_wrong_program_gets_its_cause(short_suite, name, format):
    """Seeds and orders of directions vary from case to case. The benchmark tries them all."""
    number = WRONG.index((name, format))
    finding = stress_player(name, format, number % 5, ORDERS[number % 24])
    assert finding.diagnosis.cause == players.CAUSES[name]


@pytest.mark.parametrize("name", ["visited-cell", "compares-nothing", "keeps-both-tiles"])
def test_the_case_is_wrong_by_the_oracle_and_no_part_of_it_can_go(short_suite, name):
    def is_wrong(rows, queries):
        said = players.answer(players.WRONG[name], as_input(rows, queries)).split()
        verdicts = [word for word in said if word.endswith("!")]
        return verdicts != oracle.output(rows, queries, route="none").split()

    text = stress_player(name, "blog").task.data.decode().splitlines()
    rows, queries = matrix("\n".join(text[:14])), as_moves("\n".join(text[14:]))
    assert is_wrong(rows, queries) and len(oracle.tiles(rows)) <= 8
    assert not any(is_wrong(oracle.without(rows, cell), queries) for cell in oracle.tiles(rows))
    assert not any(is_wrong(rows, queries[:n] + queries[n + 1 :]) for n in range(len(queries)))


def for_another_assignment(one_based=False, size_line=False, count_line=False, **options):
    def answer(text):
        numbers = list(map(int, text.split()))
        height, width = (numbers.pop(0), numbers.pop(0)) if size_line else (14, 10)
        rows = [[numbers.pop(0) for _ in range(width)] for _ in range(height)]
        total = numbers.pop(0) if count_line else len(numbers) // 4
        cells = [(numbers.pop(0) - one_based, numbers.pop(0) - one_based) for _ in range(2 * total)]
        return oracle.output(rows, list(zip(cells[::2], cells[1::2])), origin=one_based, **options)

    return answer


@pytest.mark.parametrize(
    ("options", "cause", "arguments"),
    [
        ({"one_based": True}, "input-output", "--one-based"),
        ({"size_line": True}, "input-output", "--size-line"),
        ({"count_line": True, "outside": True}, "input-output", "--outside --count-line"),
        (
            {"words": ("能", "不能"), "route": "none"},
            "input-output",
            "--words 能,不能 --route none",
        ),
        (
            {"one_based": True, "size_line": True, "count_line": True, "keep_tiles": True},
            "input-output",
            "--keep-tiles --one-based --size-line --count-line",
        ),
        ({"outside": True}, "edge", "--outside"),
        ({"keep_tiles": True}, "stale-state", "--keep-tiles"),
    ],
    ids=str,
)
def test_another_assignment_is_recognised(short_suite, options, cause, arguments):
    finding = stress(for_another_assignment(**options))
    diagnosis = finding.diagnosis
    assert (diagnosis.cause, arguments_for(diagnosis.meant_for.settings)) == (
        cause,
        arguments.split(),
    )
    assert "nothing needs mending" in " ".join(finding_text(finding, Look(), False).split())
    assert "assignment" not in f"{diagnosis.evidence} {diagnosis.advice()}"


@pytest.mark.slow
@pytest.mark.parametrize("format", ["blog", "hdu1175"])
def test_a_contest_program_that_reads_one_case_a_run(format):
    def answer(text):
        numbers = text.split()
        count_at = 2 + int(numbers[0]) * int(numbers[1])
        one_case = numbers[: count_at + 1 + 4 * int(numbers[count_at])]
        return judge_text(" ".join(one_case), format="hdu1175")

    diagnosis = stress(answer, format=format).diagnosis
    assert (diagnosis.cause, " ".join(arguments_for(diagnosis.meant_for.settings))) == (
        "input-output",
        "--keep-tiles --one-based --size-line --count-line --words YES,NO --route none",
    )


def test_a_program_that_is_wrong_under_the_other_options_too_is_not_called_right():
    def answer(text):
        return players.answer(players.WRONG["allows-one-turn"], text, "hdu1175")

    diagnosis = stress(answer).diagnosis
    assert arguments_for(diagnosis.meant_for.settings) == ["--format", "hdu1175"]
    assert diagnosis.passed_there == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda counts: accumulate(counts), "stale-state"),
        (lambda counts: counts[:1], "input-output"),
        (lambda counts: [count // 2 for count in counts], "input-output"),
        (lambda counts: [0] * len(counts), "unknown"),
    ],
)
@pytest.mark.slow
def test_faults_between_cases(spoil, cause):
    def answer(text):
        counts = list(map(int, judge_text(text, format="zoj2411").split()))
        return "\n".join(map(str, spoil(counts)))

    assert stress(answer, format="zoj2411").diagnosis.cause == cause


def test_an_answer_that_is_left_out_is_named_and_not_the_one_that_slides_up():
    finding = stress(
        lambda text: judge_text(text, format="hdu1175").replace("NO\n", ""), format="hdu1175"
    )
    assert finding.diagnosis.cause == "input-output"
    assert "expected 'NO', found the end of the output" in str(finding.trial.message)


def test_a_crash_that_had_no_time_to_shrink_points_at_no_query():
    finding = stress(lambda text: int("crash"), seconds=-1)
    assert (finding.trial.outcome.code, finding.is_minimal, finding.query) == ("RE", False, 0)


@pytest.mark.parametrize(
    ("misread", "evidence"),
    [
        (lambda a, b, c, d: (b, a, d, c), "evidence.swapped"),
        (lambda *query: [number + 1 for number in query], "evidence.counts-from-zero"),
    ],
)
def test_a_total_that_is_right_by_chance_proves_no_misreading(misread, evidence):
    def answer(text):
        rows = [line.split() for line in text.splitlines()]
        rows = [misread(*map(int, row)) if len(row) == 4 else row for row in rows]
        return judge_text("\n".join(" ".join(map(str, row)) for row in rows), format="zoj2411")

    diagnosis = stress(answer, format="zoj2411").diagnosis
    assert diagnosis.evidence.kind == evidence
    assert diagnosis.needs_a_look == (diagnosis.cause == "rows-and-columns")


@pytest.mark.parametrize("period", [2, 3, 7])
def test_a_failure_that_does_not_repeat_is_flaky(period):
    runs = count(1)

    def answer(text):
        right = judge_text(text)
        return right if next(runs) % period else right.replace("Succeed!", "Failed!")

    assert stress(answer).diagnosis.cause == "flaky"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        pytest.param("visited-cell", "visited-marks", marks=pytest.mark.slow),
        pytest.param("first-arrival", "visited-marks", marks=pytest.mark.slow),
        pytest.param("rays-stop-at-visited", "visited-marks", marks=pytest.mark.slow),
        pytest.param("no-bottom-row", "edge", marks=pytest.mark.slow),
        ("passes-equal-tiles", "through-a-tile"),
    ],
)
def test_poj(name, cause):
    def answer(text):
        return players.answer_poj(players.POJ[name], text)

    assert stress(answer, format="poj1101").diagnosis.cause == cause


@pytest.mark.parametrize(
    ("asked", "played", "cause"),
    [
        ({"wall": -1}, {}, "pair-check"),
        ({"gravity": "down"}, {}, "stale-state"),
        ({"gravity": "left", "border": True}, {"gravity": "left"}, "stale-state"),
        ({"turns": 3}, {"turns": 4}, "too-many-turns"),
        ({"turns": 3}, {}, "missing-shape"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_other_rules(short_suite, asked, played, cause):
    assert stress(lambda text: judge_text(text, **played), **asked).diagnosis.cause == cause


def test_a_right_program_is_told_how_much_was_tried():
    program = PROGRAMS / "players.py", "line-scan"
    done = llk("stress", "--seconds", 0.01, "--", *program)
    assert (done.returncode, done.stdout[:32]) == (0, "Time ran out after 1 case, befor")


def test_the_hunt_knows_when_every_family_has_had_its_turn():
    runs = count()
    search = Stress(lab_for(lambda text: judge_text(text) if next(runs) < 40 else ""), 600)
    families = len(search.untried)
    search.hunt(seed=1)
    assert (30 < families < 40, search.untried) == (True, set())


@pytest.mark.parametrize("lang", ["en", pytest.param("zh", marks=pytest.mark.slow)])
def test_the_report_is_brief_and_save_keeps_the_input(tmp_path, lang):
    program = [PROGRAMS / "players.py", "matches-empty-cells", "hdu1175"]
    options = ["--format", "hdu1175", "--seconds", 600, "--save", tmp_path / "bug.txt"]
    done = llk("stress", "--lang", lang, *options, "--", *program)
    *report, repeat = done.stdout.splitlines()
    assert (done.returncode, re.findall(r"\[[a-z-]+\]", done.stdout)) == (1, ["[pair-check]"])
    assert len(report) < 20 and max(map(columns, report)) <= 88
    assert (tmp_path / "bug.txt").read_text() in done.stdout
    again = llk(*shlex.split(repeat.replace("\\", "/").split("llk-judge ", 1)[1]))
    assert again.stdout.endswith("0 of 1 case passed (1 WA)\n")


@pytest.mark.slow
def test_a_fault_of_form_has_no_picture_and_names_the_character(tmp_path):
    fill(tmp_path, {"a.py": "print('Failed！')"})
    done = llk("stress", "--", "a.py", cwd=tmp_path)
    assert done.stdout.startswith("[input-output]")
    assert "U+FF01" in done.stdout and "Query" not in done.stdout


@pytest.mark.slow
def test_a_program_with_its_own_files_gets_its_command(short_suite, tmp_path):
    code = (PROGRAMS / "players.py").read_text().split("if __name__")[0]
    code += "open('output.txt', 'w').write(answer(RIGHT['line-scan'], open('input.txt').read()))"
    done = llk("stress", "--seconds", 600, "--", "a.py", cwd=fill(tmp_path, {"a.py": code}))
    assert done.stdout.endswith("Test it with: llk-judge stress --file-io -- a.py\n")
    assert llk("stress", "--lenient", "--seconds", 0.2, "--", "a.py", cwd=tmp_path).returncode == 0


@posix_only
@pytest.mark.parametrize(
    ("action", "cause"),
    [("exit 9", "crash"), pytest.param("sleep 600", "slow", marks=pytest.mark.slow)],
)
@pytest.mark.slow
def test_crashes_and_time_outs_shrink(tmp_path, monkeypatch, action, cause):
    monkeypatch.setattr("llk_judge.testing.diagnose.forms.SHORT_LIMIT", 0.02)
    script = f"grep -q 2 && {action}; true"
    options = "--seconds", 600, "--time-limit", 0.4, "--save", "bug.in", "--run", "sh {source}"
    done = llk("stress", *options, "--", "a.sh", cwd=fill(tmp_path, {"a.sh": script}))
    assert done.stdout.startswith(f"[{cause}]")
    assert len([word for word in (tmp_path / "bug.in").read_text().split() if word != "0"]) == 1


def test_a_failed_build_is_an_error_with_its_cause(tmp_path):
    done = llk("stress", "--", "a.py", cwd=fill(tmp_path, {"a.py": "def"}))
    assert (done.returncode, "[build] does not build: a.py:1: SyntaxError" in done.stderr) == (
        2,
        True,
    )


@pytest.mark.slow
@posix_only
def test_a_program_with_other_files_and_other_words_gets_its_command(
    short_suite, tmp_path, monkeypatch
):
    monkeypatch.setattr("llk_judge.testing.diagnose.forms.SHORT_LIMIT", 30)
    script = f"{shlex.join(COMMAND)} --words Y,N in.txt > out.txt"
    conditions = Conditions(limits=Limits(seconds=30))
    program = Program(command=["sh", "-c", script], in_scratch=True)
    lab = Lab(
        ProgramSubject(Runner(conditions, tmp_path), program),
        Assignment(make_settings(), conditions),
    )
    other = Stress(lab, 600).hunt(1).diagnosis.meant_for
    settings, wanted = other.settings, other.conditions
    assert (arguments_for(settings), wanted.lenient) == (["--words", "Y,N"], True)


def test_a_thorough_search_runs_a_whole_suite_however_late_it_is():
    search = Stress(lab_for(judge_text, size=(7, 7), size_line=True), -1, thorough=True)
    assert (search.hunt(1), search.untried) == (None, set())
    assert search.cases > len(FAMILIES) // 2


def test_a_thorough_search_finishes_its_experiments_however_late_it_is():
    lab = lab_for(lambda text: players.answer(players.WRONG["visited-cell"], text))
    finding = Stress(lab, -1, thorough=True).hunt(1)
    assert (finding.diagnosis.cause, finding.is_minimal) == ("visited-marks", True)


def test_without_seconds_the_command_is_thorough(monkeypatch):
    monkeypatch.setattr("llk_judge.testing.diagnose.stress.time", LateClock())
    monkeypatch.setattr(ProgramSubject, "trial", Filter(judge_text).trial)
    done = llk("stress", "--size", "3x5", "--", PROGRAMS / "players.py")
    assert re.match(r"No fault found in \d\d cases", done.stdout)


class LateClock:
    monotonic = count(step=60).__next__


def test_a_program_that_never_removes_tiles_is_told_what_to_change(short_suite):
    advice = stress_player("keeps-both-tiles", "blog").diagnosis.advice()
    assert str(advice) == "After each move that succeeds, make both of its cells empty."


def test_two_causes_with_the_same_board_have_different_pictures():
    marks, shortest = (
        scene_of(stress_player(name, "blog")) for name in ("visited-cell", "shortest-path-first")
    )
    assert marks.stray is None
    assert shortest.stray.turns > 2 and len(shortest.stray.cells) <= len(shortest.route.cells)


def test_clues_take_the_place_of_guesses():
    class Explained(Filter):
        def explain(self, task):
            return (Message("common.in-file", path="a.c:7", what=len(task.data.split())),)

    lab = Lab(Explained(int), Assignment(make_settings(), Conditions()))
    finding = Stress(lab, 600).hunt(1)
    text, without = (finding_text(f, Look(), False) for f in (finding, replace(finding, clues=())))
    assert "\na.c:7: 140\n" in text  # the shrunk input has no query
    assert ("Look for" in text, "Look for" in without) == (False, True)


@pytest.mark.slow
@needs_compiler
@posix_only
def test_a_row_too_many_gets_its_line_though_nothing_crashes(tmp_path):
    code = """#include <stdio.h>
    struct { int a[14][10], spare[10]; } s;
    int main() {
        for (int i = 0; i <= 14; i++) for (int j = 0; j < 10; j++) scanf("%d", &s.a[i][j]);
        for (int n; scanf("%d %d %d %d", &n, &n, &n, &n) == 4;) puts("Failed!");
    }"""
    done = llk("stress", "--seed", 1, "--", "a.c", cwd=fill(tmp_path, {"a.c": code}))
    assert "\na.c:4: " in done.stdout


def test_a_crash_gets_its_line(tmp_path):
    fill(tmp_path, {"a.py": "import sys\nrows = sys.stdin.readlines()\nrows[99]\n"})
    done = llk("stress", "--seconds", 0.01, "--", "a.py", cwd=tmp_path)
    assert done.stdout.startswith("[crash]") and "\na.py:3: IndexError" in done.stdout


class Exponential(Filter):
    """Each query takes longer, the more empty cells its board has. No time really passes."""

    def trial(self, task, conditions):
        seconds = 0
        for case in read_cases(task.source(), task.settings):
            empty = sum(row.count(0) for row in case.board.rows)
            seconds += sum(self.cost(empty) for _ in case.queries)
        if seconds > conditions.limits.seconds:
            return Trial(outcome=Outcome.TLE, message=Message("running.too-slow", seconds=2))
        return super().trial(task, conditions)


@pytest.mark.parametrize(
    "cost",
    [
        pytest.param(lambda empty: 9 * (empty > 125), marks=pytest.mark.slow),
        lambda empty: 9 if empty > 135 else 0.3 * (empty > 60),
    ],
    ids=["one-query-is-to-blame", "many-add-up"],
)
def test_a_time_out_shrinks_to_one_board_and_one_query(cost):
    subject = Exponential(lambda text: judge_text(text, format="poj1101"))
    subject.cost = cost
    lab = Lab(subject, Assignment(make_settings("poj1101"), Conditions()))
    finding = Stress(lab, 0, thorough=True).hunt(1)
    text = finding_text(finding, Look(), False)
    answers = judge_text(finding.task.data.decode(), format="poj1101")
    assert (answers.count("Board"), answers.count("Pair")) == (1, 1)
    assert subject.trial(finding.task, Conditions()).outcome == Outcome.TLE
    assert text.startswith("[slow]") and text.count("[X]") == 2 and "smaller case" not in text


def test_a_wrong_count_of_segments_is_shown_beside_the_right_one():
    finding = stress(
        lambda text: judge_text(text, format="poj1101").replace(" 2 segments", " 7 segments"),
        format="poj1101",
    )
    caption = str(scene_of(finding).caption)
    assert "needs 2 segments" in caption and "7 segments" in caption and "succeed" not in caption
