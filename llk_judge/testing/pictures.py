"""The picture of a wrong answer: what is right, and what the program did."""

from __future__ import annotations

from llk_judge.core.draw.scene import Scene, mistake_scene
from llk_judge.messages.message import Message, quoted
from llk_judge.testing.run.trial import Task, Trial


def trial_scene(task: Task, trial: Trial) -> Scene:
    """Return the scene of the query that a trial's fault names."""
    assert trial.fault
    query, cells = trial.fault.query, trial.fault.cells
    return mistake_scene(task.source(), task.settings, query, what_it_answered(trial), cells)


def what_it_answered(trial: Trial) -> Message | None:
    fault = trial.fault
    if not fault or not fault.said:
        return None
    if fault.broken:
        return Message("pictures.answered-by-route", said=quoted(fault.said), broken=fault.broken)
    return Message("pictures.answered", said=quoted(fault.said))
