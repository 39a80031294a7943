"""The result of one case, whether a golden file or somebody's program was tested."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from llk_judge.core.draw.scene import Scene, mistake_scene
from llk_judge.messages.message import Message, quoted
from llk_judge.testing.run.outcome import Outcome

if TYPE_CHECKING:
    from llk_judge.testing.run.trial import Task, Trial


@dataclass(frozen=True, kw_only=True)
class Result:
    """The outcome of one case, with all that is shown of it."""

    name: str
    outcome: Outcome
    message: Message | None = None
    seconds: float = 0.0
    diff: tuple[str | Message, ...] = ()  # of a golden file; the fields below are for a program
    trial: Trial | None = None
    scene: Scene | None = None  # the picture of a wrong answer
    remarks: tuple[Message, ...] = ()  # more about a crash
    repeat: str = ""  # the command that runs it again

    @property
    def is_routine(self) -> bool:
        """Whether the case passed and changed nothing. Then it gets no line of its own."""
        return self.outcome in (Outcome.OK, Outcome.AC)


def trial_scene(task: Task, trial: Trial, query: int, with_answer: bool = True) -> Scene:
    """Return the picture of one query: what is right, and what the program did."""
    fault = trial.fault
    answer = None
    if with_answer and fault and fault.said:
        said = quoted(fault.said)
        answer = Message("pictures.answered", said=said)
        if fault.broken:
            answer = Message("pictures.answered-by-route", said=said, broken=fault.broken)
    return mistake_scene(task.source(), task.settings, query, answer, fault.cells if fault else ())
