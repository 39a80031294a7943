"""Why a program failed its cases, as plain text and pictures that can be stored."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from llk_judge.core.draw.svg import draw_svg
from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.formats.painting import to_draft_values
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.sizes import BLOG_SIZE
from llk_judge.core.replay import read_cases
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import LANGUAGES, Message
from llk_judge.testing.diagnose.explanation import scene_of
from llk_judge.testing.diagnose.findings import Diagnosis, Finding
from llk_judge.testing.diagnose.lab import Lab, ProgramSubject
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.generate.settling import is_at_rest
from llk_judge.testing.results.commands import repeat_command
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Assignment, Conditions, Task, Trial
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Program, Recipe

OUTPUT_LINES = 12


@dataclass(frozen=True, kw_only=True)
class Feedback:
    cause: str
    evidence: Message
    advice: Message | None
    clues: Sequence[Message]  # the place in the source, if it is known
    fault: Message  # on this
    input: str
    is_minimal: bool
    pictures: dict[str, str]  # SVG, for each language
    output: str
    stderr: str
    repeat: str  # the command that runs the input again
    meant_for: str  # the command, less its file, for an assignment that suits the program better
    needs_a_look: bool


def feedback_on(
    finding: Finding, conditions: Conditions, file: str, recipe: Recipe | None
) -> Feedback:
    trial, scene, other = finding.trial, scene_of(finding), finding.diagnosis.meant_for
    assignment = Assignment(finding.task.settings, replace(conditions, sandbox=False))
    return Feedback(
        cause=finding.diagnosis.cause,
        evidence=finding.diagnosis.evidence,
        advice=finding.advice(),
        clues=finding.clues,
        fault=Message("stress.fault", code=trial.outcome.code, what=trial.message),
        input=decode_line(finding.task.data).replace("\r\n", "\n").expandtabs(),
        is_minimal=finding.is_minimal,
        pictures={language: draw_svg(scene, language) for language in LANGUAGES if scene},
        output="\n".join(decode_line(x[:200]) for x in trial.output.splitlines()[:OUTPUT_LINES]),
        stderr="\n".join(trial.stderr),
        repeat=repeat_command("bug.in", assignment, [file], recipe),
        meant_for=repeat_command(None, other, [], recipe) if other else "",
        needs_a_look=finding.diagnosis.needs_a_look,
    )


def find_cause(runner: Runner, program: Program, results: Sequence[tuple[Task, Trial]]) -> Finding:
    """Start from the first small case that failed, with a wrong answer if there is one."""
    task, trial = min(
        ((task, trial) for task, trial in results if not trial.outcome.passed),
        key=lambda failed: (failed[1].outcome != Outcome.WA, len(failed[0].data) // 4096),
    )
    settings, drafts = _as_drafts(task)
    settled = bool(settings.rules.gravity) and all(_is_at_rest(each) for each, _ in results)
    with suppress(UsageError):  # the board is too small for experiments
        lab = Lab(ProgramSubject(runner, program), Assignment(settings, runner.conditions, settled))
        suspects = [] if settings.rules.border else [drafts]
        if finding := Stress(lab, 0, thorough=True).hunt(1, suspects):
            return finding
    diagnosis = Diagnosis("flaky", Message("evidence.flaky"), needs_a_look=True)
    if not runner.trial(program, task).outcome.passed:
        diagnosis = Diagnosis("unknown", Message("evidence.none"))
    query = trial.fault.query if trial.fault else 0
    return Finding(task, trial, query, diagnosis, is_minimal=False)


def _as_drafts(task: Task) -> tuple[Settings, list[Draft]]:
    """Return the cases of an input, and the settings that write them as they were."""
    settings, drafts = task.settings, []
    for case in read_cases(task.source(), settings):
        board = case.board
        queries = [(a, b) for _, a, b in case.queries if a in board and b in board]
        drafts.append(Draft(to_draft_values(board.rows, settings), queries))
    if not settings.format.many_cases:
        settings = settings._replace(size_line=case.size_line)
        if not settings.size_varies and board.size != BLOG_SIZE:
            settings = settings._replace(size=board.size)
    return settings, drafts


def _is_at_rest(task: Task) -> bool:
    settings, drafts = _as_drafts(task)
    return all(is_at_rest(draft, settings) for draft in drafts)
