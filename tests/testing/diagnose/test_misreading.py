"""Programs that know the rule, and read or write wrongly."""

from dataclasses import replace

import pytest

from llk_judge import judge_text
from llk_judge.core.draw.terminal import Look
from llk_judge.core.settings import make_settings
from llk_judge.testing.diagnose.explanation import finding_text
from llk_judge.testing.diagnose.forms import differences
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Assignment, Conditions
from tests.helpers import as_moves
from tests.programs import players
from tests.programs.in_process import Filter, lab_for, stress


def last_query_twice(text):
    return judge_text(text + text.splitlines()[-1])


def first_query_only(text):
    return judge_text("\n".join(text.splitlines()[:15]))


def tiles_as_strings(text):
    lines = text.splitlines()
    table, said = players.Table([line.split() for line in lines[:14]]), []
    for path in players.play(players.right, table, as_moves("\n".join(lines[14:]))):
        said += ["Succeed!", *(f"({r},{c})" for r, c in path)] if path else ["Failed!"]
    return "\n".join(said)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (last_query_twice, "once too often"),
        (lambda text: "Enter the board:\n" + last_query_twice(text), "once too often"),
        (first_query_only, "only the first query"),
        (tiles_as_strings, "No cell is ever taken for empty"),
    ],
)
def test_the_way_is_named_with_the_input_and_the_output(program, words):
    finding = stress(program)
    text, data = finding_text(finding, Look(), False), finding.task.data.decode()
    assert (finding.diagnosis.cause, words in " ".join(text.split())) == ("input-output", True)
    assert text.endswith(f"The input:\n{data}It printed:\n{program(data).strip()}\n")


def test_one_answer_too_many_is_not_told_to_read_on():
    assert "end of the input" not in str(stress(last_query_twice).diagnosis.advice())


def test_a_program_that_joins_only_neighbours_reads_its_input_rightly():
    assert (
        stress(lambda text: players.answer(neighbours_only, text)).diagnosis.cause == "short-reach"
    )


def neighbours_only(table, a, b):
    return players.right(table, a, b, free=lambda cell: False)


class Stopped(Filter):
    """It writes its answers, and then has to be stopped."""

    def __init__(self, answer, outcome):
        super().__init__(answer)
        self.outcome, self.runs = outcome, 0

    def trial(self, task, conditions):
        self.runs += 1
        return replace(super().trial(task, conditions), outcome=self.outcome, fault=None)


def diagnosis_of(subject):
    lab = Lab(subject, Assignment(make_settings(), Conditions()))
    return Stress(lab, 0, thorough=True).hunt(1).diagnosis


@pytest.mark.parametrize(
    ("outcome", "more"), [(Outcome.TLE, ""), (Outcome.OLE, "Failed!\n" * 1000)], ids=["TLE", "OLE"]
)
def test_a_loop_that_misses_the_end_of_the_input(outcome, more):
    diagnosis = diagnosis_of(Stopped(lambda text: judge_text(text) + more, outcome))
    assert (diagnosis.cause, diagnosis.evidence.kind) == ("input-output", "evidence.never-ends")


def test_a_program_that_only_times_out_is_slow_after_a_few_runs():
    silent = Stopped(lambda text: "", Outcome.TLE)
    assert (diagnosis_of(silent).cause, silent.runs < 10) == ("slow", True)


def test_a_crash_after_the_last_answer_points_at_the_end_of_the_input():
    class Crashing(Filter):
        def trial(self, task, conditions):
            return replace(super().trial(task, conditions), outcome=Outcome.RE, forgivable=True)

    diagnosis = diagnosis_of(Crashing(judge_text))
    assert (diagnosis.cause, "end of the input" in str(diagnosis.advice())) == ("crash", True)


@pytest.mark.parametrize(
    ("asked", "played", "ways"),
    [
        ({}, {"one_based": True}, "it counts cells from 1."),
        ({"one_based": True}, {}, "it counts cells from 0."),
        (
            {},
            {"words": "Y,N", "route": "none"},
            "it prints no routes, answers with the words 'Y', 'N'.",
        ),
    ],
    ids=str,
)
def test_another_form_is_spelt_out(monkeypatch, asked, played, ways):
    monkeypatch.setattr("llk_judge.testing.diagnose.assignments.passes_a_suite", lambda lab: 1)
    assert str(
        stress(lambda text: judge_text(text, **played), **asked).diagnosis.evidence
    ).endswith(ways)


def test_every_difference_of_form_has_its_own_sentence():
    usual = lab_for(judge_text)
    other = lab_for(judge_text, one_based=True, size_line=True, count_line=True, route="none")
    ways = differences(usual, other) + differences(other, usual)
    assert len(set(map(str, ways))) == 8
