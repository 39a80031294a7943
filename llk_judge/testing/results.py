"""What comes of one case, whether our own output or somebody's program was tested on it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.message import Message
from llk_judge.testing.outcome import Outcome

if TYPE_CHECKING:
    from llk_judge.testing.run.trial import Trial


@dataclass(frozen=True, kw_only=True)
class Result:
    name: str
    outcome: Outcome
    message: Message | None = None
    seconds: float = 0.0
    diff: tuple[str, ...] = ()  # of a golden file; the fields below are for a program
    trial: Trial | None = None
    picture: Callable[[Look], str] | None = None  # draws a wrong answer
    remarks: tuple[Message, ...] = ()  # more about a crash
    repeat: str = ""  # the command that runs it again

    @property
    def is_routine(self) -> bool:
        """A case that passed and changed nothing gets no line of its own."""
        return self.outcome in (Outcome.OK, Outcome.AC)
