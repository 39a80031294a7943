"""Why a program failed its cases, as plain text and pictures that can be stored."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from llk_judge.core.draw.svg import draw_svg
from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.draft_values import to_draft_values
from llk_judge.core.formats.format import Settings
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
from llk_judge.testing.generate.sketches import shifted
from llk_judge.testing.results.commands import repeat_command, repeat_words
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Assignment, Conditions, Task, Trial
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Program, Recipe

_OUTPUT_LINES = 12  # shown of what a program printed
_LINE_BYTES = 200  # shown of each
_SIZE_STEP = 4096  # bytes; inputs that differ by less count as equally small


@dataclass(frozen=True, kw_only=True)
class Feedback:
    """A cause, and one input that shows it."""

    cause: str
    evidence: Message
    advice: Message | None
    clues: Sequence[Message]  # the place in the source, if it is known
    input: str
    fault: Message  # of the program on that input
    is_minimal: bool  # the input cannot be made smaller
    pictures: dict[str, str]  # SVG, for each language
    output: str
    stderr: str
    repeat: list[str]  # the arguments of llk-judge that run the input again
    meant_for: str  # the command, less its file, for an assignment that suits the program better
    needs_a_look: bool


def find_cause(runner: Runner, program: Program, results: Sequence[tuple[Task, Trial]]) -> Finding:
    """Experiment on a program that has failed some cases, and return a small input and a cause."""
    task, trial = _best_start(results)
    settings, drafts = _as_drafts(task)
    settled = bool(settings.rules.gravity) and all(_is_at_rest(case) for case, _ in results)
    with suppress(UsageError):  # the board is too small for experiments
        lab = Lab(ProgramSubject(runner, program), Assignment(settings, runner.conditions, settled))
        if settings.rules.border:  # the lab writes one around each draft
            drafts = [_without_border(draft) for draft in drafts]
        suspects = [drafts] if any(draft.queries for draft in drafts) else []
        if finding := Stress(lab, seconds=0, thorough=True).hunt(1, suspects):
            return finding
    if runner.trial(program, task).outcome.passed:
        diagnosis = Diagnosis("flaky", Message("evidence.flaky"), needs_a_look=True)
    else:
        diagnosis = Diagnosis("unknown", Message("evidence.none"))
    query = trial.fault.query if trial.fault else 0
    return Finding(task, trial, query, diagnosis, is_minimal=False)


def feedback_on(
    finding: Finding, conditions: Conditions, file: str, recipe: Recipe | None
) -> Feedback:
    """Turn a finding about the program in `file` into what its page shows."""
    trial = finding.trial
    scene = scene_of(finding)
    other = _other_assignment(finding)
    # The student repeats the run on their own machine, where no sandbox is needed.
    at_home = Assignment(finding.task.settings, replace(conditions, sandbox=False))
    output = [line[:_LINE_BYTES] for line in trial.output.splitlines()[:_OUTPUT_LINES]]
    return Feedback(
        cause=finding.diagnosis.cause,
        evidence=finding.diagnosis.evidence,
        advice=finding.advice(),
        clues=finding.clues,
        input=decode_line(finding.task.data).replace("\r\n", "\n").expandtabs(),
        fault=Message("stress.fault", code=trial.outcome.code, what=trial.message),
        is_minimal=finding.is_minimal,
        pictures={language: draw_svg(scene, language) for language in LANGUAGES} if scene else {},
        output="\n".join(map(decode_line, output)),
        stderr="\n".join(trial.stderr),
        repeat=repeat_words("bug.in", at_home, [file], recipe),
        meant_for=repeat_command(None, other, [], recipe) if other else "",
        needs_a_look=finding.diagnosis.needs_a_look,
    )


def _best_start(results: Sequence[tuple[Task, Trial]]) -> tuple[Task, Trial]:
    """Return the first small case that failed, with a wrong answer if there is one."""
    failed = [(task, trial) for task, trial in results if not trial.outcome.passed]
    wrong = [(task, trial) for task, trial in failed if trial.outcome == Outcome.WA]
    return min(wrong or failed, key=lambda result: len(result[0].data) // _SIZE_STEP)


def _other_assignment(finding: Finding) -> Assignment | None:
    """Return the task that the program may have been written for, if there is one.

    One that leaves matched tiles on the board has a bug, although `--keep-tiles` would pass it.
    """
    other = finding.diagnosis.meant_for
    if other and other.settings.rules.keep_tiles and not finding.task.settings.rules.keep_tiles:
        return None
    return other


def _as_drafts(task: Task) -> tuple[Settings, list[Draft]]:
    """Return the settings that write the cases of an input as they were, and those cases."""
    settings = task.settings
    drafts = []
    for case in read_cases(task.source(), settings):
        board = case.board
        queries = [(a, b) for _, a, b in case.queries if a in board and b in board]
        drafts.append(Draft(to_draft_values(board.rows, settings), queries))
    if not settings.format.many_cases:
        settings = settings._replace(size_line=case.size_line)
        if not settings.size_varies and board.size != BLOG_SIZE:
            settings = settings._replace(size=board.size)
    return settings, drafts


def _without_border(draft: Draft) -> Draft:
    """Return what lies inside the outermost ring of a draft, with the queries about that."""
    rows = [row[1:-1] for row in draft.rows[1:-1]]

    def is_inside(cell: tuple[int, int]) -> bool:
        row, column = cell
        return 0 <= row < len(rows) and 0 <= column < len(rows[row])

    queries = shifted(draft.queries, -1, -1)
    return Draft(rows, [(a, b) for a, b in queries if is_inside(a) and is_inside(b)])


def _is_at_rest(task: Task) -> bool:
    """Say whether gravity would move no tile on the boards of an input."""
    settings, drafts = _as_drafts(task)
    return all(is_at_rest(draft, settings) for draft in drafts)
