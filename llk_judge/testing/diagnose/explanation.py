"""A finding as text for a terminal."""

from __future__ import annotations

from llk_judge.core.draw.scene import Scene, mistake_scene
from llk_judge.core.draw.terminal import Look, draw
from llk_judge.messages.message import Message
from llk_judge.messages.width import wrapped
from llk_judge.testing.diagnose.stress import Finding
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.pictures import what_it_answered
from llk_judge.testing.terminal import (
    stderr_lines,
)

WIDTH = 88
SMALL_INPUT = 12  # lines
_FORM_ONLY = ("input-output", "build")


def scene_of(finding: Finding) -> Scene | None:
    """A fault of form needs no picture."""
    is_drawn = (
        finding.query
        and finding.diagnosis.cause not in _FORM_ONLY
        and finding.trial.outcome != Outcome.PE
    )
    task, answer = finding.task, what_it_answered(finding.trial)
    return (
        mistake_scene(task.source(), task.settings, finding.query, answer, ()) if is_drawn else None
    )


def finding_text(finding: Finding, look: Look, is_saved: bool) -> str:
    """Lead with the cause, and show only as much of the case as it takes to see it."""
    (cause, evidence, _), trial = finding.diagnosis, finding.trial

    def paragraph(message: Message) -> list[str]:
        return wrapped(message.text(look.language), WIDTH)

    title = Message(f"causes.{cause}")
    lines = paragraph(Message("stress.cause", cause=cause, title=title, evidence=evidence))
    if advice := finding.diagnosis.advice():
        lines += paragraph(advice)
    lines.append("")
    if scene := scene_of(finding):
        lines += [*draw(scene, look).splitlines(), ""]
    lines += paragraph(Message("stress.fault", code=trial.outcome.code, what=trial.message))
    lines += stderr_lines(trial, look)
    if not finding.is_minimal:
        lines += paragraph(Message("stress.not-minimal"))
    text = finding.task.data.decode().splitlines()
    if len(text) <= SMALL_INPUT and max(map(len, text)) <= WIDTH:
        lines += [*paragraph(Message("stress.input")), *text]
    elif not is_saved:
        lines += paragraph(Message("stress.large-input", count=len(text)))
    return "".join(line + "\n" for line in lines)
