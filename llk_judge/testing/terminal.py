"""Results as text for a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from textwrap import indent
from typing import TYPE_CHECKING

from llk_judge.core.draw.scene import Scene, scenes
from llk_judge.core.draw.terminal import Look
from llk_judge.messages.message import Message, also, printable
from llk_judge.testing.results import Result

if TYPE_CHECKING:
    from llk_judge.testing.run.trial import Task, Trial


def needed_note(needed: Iterable[str]) -> Message | None:
    what = [Message(f"building.{remedy}") for remedy in needed]
    return Message("building.needed", what=what) if what else None


def forgiven_note(forgiven: Iterable[str]) -> Message | None:
    what = [Message(f"running.{fault}") for fault in sorted(forgiven)]
    return Message("running.forgiven", what=what) if what else None


def close_up(task: Task, query: int) -> Scene:
    """Return the scene of a query, counted from 1."""
    return next(scenes(task.source(), task.settings, query))._replace(close_up=True)


def result_text(result: Result, look: Look) -> str:
    code = look.paint(f"{result.outcome.code:4}", result.outcome.colour)
    headline = printable(result.name)
    if result.message:
        headline = Message("testing.result", name=result.name, what=result.message).text(
            look.language
        )
    detail = result_detail(result, look)
    return f"{code} {headline}\n" + (indent(detail, "     ") + "\n" if detail else "")


def result_detail(result: Result, look: Look) -> str:
    lines = list(result.diff)
    if result.picture:
        lines += result.picture(look).splitlines()
    if result.trial:
        lines += stderr_lines(result.trial, look)
    if result.repeat:
        lines.append(Message("testing.repeat", command=result.repeat).text(look.language))
    return "".join(line + "\n" for line in lines)


def summary(results: Sequence[Result], language: str) -> str:
    passed = sum(result.outcome.passed for result in results)
    message = Message("testing.summary", passed=passed, count=len(results))
    if others := Counter(result.outcome.code for result in results if not result.is_routine):
        counts = [f"{count} {code}" for code, count in others.items()]
        message = Message("common.because", what=message, why=counts)
    forgiven = {fault for each in results if each.trial for fault in each.trial.forgiven}
    return also(message, forgiven_note(forgiven)).text(language) + "\n"


def stderr_lines(trial: Trial, look: Look) -> list[str]:
    return [Message("testing.stderr", line=line).text(look.language) for line in trial.stderr]
