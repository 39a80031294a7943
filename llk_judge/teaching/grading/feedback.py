"""Why a program failed its cases, as plain text and pictures that can be stored."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from llk_judge.core.draw.svg import draw_svg
from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.painting import to_draft_values
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.sizes import BLOG_SIZE
from llk_judge.core.replay import read_cases
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import LANGUAGES, Message
from llk_judge.testing.build.programs import Program, Recipe
from llk_judge.testing.commands import repeat_command
from llk_judge.testing.diagnose.explanation import scene_of
from llk_judge.testing.diagnose.findings import Diagnosis, Finding
from llk_judge.testing.diagnose.lab import Lab, ProgramSubject
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Assignment, Task, Trial
from llk_judge.testing.runner import Runner

DIAGNOSIS_SECONDS = 30.0  # most take one or two; the rest is for Java and for a busy machine
DIAGNOSIS_LIMITS = 4  # time limits, for a program that only times out
OUTPUT_LINES = 12


@dataclass(frozen=True)
class Failure:
    name: str
    task: Task
    trial: Trial


@dataclass(frozen=True, kw_only=True)
class Feedback:
    cause: str
    evidence: Message
    clues: Sequence[Message]  # the place in the source, if it is known
    fault: Message  # on this
    input: str
    is_minimal: bool
    pictures: dict[str, str]  # SVG, for each language
    output: str
    stderr: str
    repeat: str  # the command that runs the input again
    meant_for: str  # the command for another assignment that suits the program better


def feedback_on(
    runner: Runner, program: Program, failures: list[Failure], file: str, recipe: Recipe | None
) -> Feedback:
    """Start from the first small case that failed, with a wrong answer if there is one."""
    start = min(
        failures, key=lambda each: (each.trial.outcome != Outcome.WA, len(each.task.data) // 4096)
    )
    finding = _diagnose(runner, program, start.task, start.trial)
    trial, scene, other = finding.trial, scene_of(finding), finding.diagnosis.meant_for
    assignment = Assignment(finding.task.settings, replace(runner.conditions, sandbox=False))
    return Feedback(
        cause=finding.diagnosis.cause,
        evidence=finding.diagnosis.evidence,
        clues=(),
        fault=Message("stress.fault", code=trial.outcome.code, what=trial.message),
        input=decode_line(finding.task.data).replace("\r\n", "\n").expandtabs(),
        is_minimal=finding.is_minimal,
        pictures={language: draw_svg(scene, language) for language in LANGUAGES if scene},
        output="\n".join(decode_line(x[:200]) for x in trial.output.splitlines()[:OUTPUT_LINES]),
        stderr="\n".join(trial.stderr),
        repeat=repeat_command("bug.in", assignment, [file], recipe),
        meant_for=repeat_command(None, other, [file], recipe) if other else "",
    )


def _diagnose(runner: Runner, program: Program, task: Task, trial: Trial) -> Finding:
    settings, drafts = task.settings, []
    for case in read_cases(task.source(), settings):
        board = case.board
        queries = [(a, b) for _, a, b in case.queries if a in board and b in board]
        drafts.append(Draft(to_draft_values(board.rows, settings), queries))
    if not settings.format.many_cases:
        settings = settings._replace(size_line=case.size_line)
        if not settings.size_varies and (board.height, board.width) != BLOG_SIZE:
            settings = settings._replace(size=(board.height, board.width))
    limit = runner.conditions.limits.seconds
    seconds = DIAGNOSIS_LIMITS * limit if trial.outcome == Outcome.TLE else DIAGNOSIS_SECONDS
    with suppress(UsageError):  # the board is too small for experiments
        lab = Lab(ProgramSubject(runner, program), Assignment(settings, runner.conditions))
        suspects = [] if settings.rules.border else [drafts]
        if finding := Stress(lab, seconds).hunt(1, suspects):
            return finding
    diagnosis = Diagnosis("flaky", Message("evidence.flaky"))
    if not runner.trial(program, task).outcome.passed:
        diagnosis = Diagnosis("unknown", Message("evidence.none"))
    return Finding(
        task, trial, trial.fault.query if trial.fault else 0, diagnosis, is_minimal=False
    )
