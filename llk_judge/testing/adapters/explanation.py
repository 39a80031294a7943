"""The parts of a report that only an adapter needs: its commands, and a start that fails."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.message import Message
from llk_judge.testing.adapters.protocol import question_line
from llk_judge.testing.diagnose.explanation import headline, paragraphs
from llk_judge.testing.diagnose.findings import Diagnosis, Finding
from llk_judge.testing.diagnose.function_explanation import calls_that_show, reply_lines
from llk_judge.testing.diagnose.functions import Reply
from llk_judge.testing.results.commands import command_line, repeat_words
from llk_judge.testing.run.trial import Assignment
from llk_judge.testing.toolchains.languages import toolchain_of
from llk_judge.testing.toolchains.programs import Recipe

LONGEST_COMMAND = 4000  # characters; Windows takes 8191


def stress_command(
    assignment: Assignment, program: Sequence[str], recipe: Recipe | None, seed: int | None = None
) -> str:
    """Return the `stress --adapter` command for an assignment."""
    settings = assignment.settings._replace(size_line=False)  # sizes vary without that flag
    name, *rest = repeat_words(None, replace(assignment, settings=settings), program, recipe)
    seed_words = [] if seed is None else ["--seed", str(seed)]
    return command_line(["llk-judge", name, "--adapter", *seed_words, *rest])


def repeat_lines(
    finding: Finding, program: Sequence[str], recipe: Recipe | None, look: Look
) -> list[str]:
    """Say how to put the failing calls to the adapter without us.

    That is a shell command, such as `echo ... | ./adapter`. If we built the adapter, or the
    command would be too long, only the lines of input are given.
    """
    questions = [question_line(call.question) for call in calls_that_show(finding)]
    echoes = " && ".join(f"echo {question}" for question in questions)
    is_a_command = recipe is None and toolchain_of(Path(program[0])) is None
    if not is_a_command or len(echoes) > LONGEST_COMMAND:
        return [*paragraphs(look, Message("adapter.repeat-by-input")), *questions]
    if len(questions) > 1:
        echoes = f"({echoes})"
    return [*paragraphs(look, Message("functions.repeat")), f"{echoes} | {command_line(program)}"]


def start_failure_lines(reply: Reply, look: Look, is_isolated: bool) -> list[str]:
    """Report an adapter that crashes before its first question."""
    diagnosis = Diagnosis("crash", Message("adapter.never-starts"))
    lines = [*paragraphs(look, headline(diagnosis)), *reply_lines(reply, look)]
    if is_isolated:
        lines += paragraphs(look, Message("adapter.may-be-hidden"))
    return lines
