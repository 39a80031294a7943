"""What comes of one case, whether our own output or somebody's program was tested on it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from llk_judge.messages.message import Message
from llk_judge.testing.build.programs import Program
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Task, Trial
from llk_judge.testing.runner import Runner

PICTURES = 3  # failures that get one; repeating any other by itself draws it


@dataclass(frozen=True, kw_only=True)
class Result:
    name: str
    outcome: Outcome
    message: Message | None = None
    seconds: float = 0.0
    diff: tuple[str, ...] = ()  # of a golden file
    trial: Trial | None = None  # of a program, with
    task: Task | None = None  # the input, if it is to be drawn, and
    repeat: str = ""  # the command that runs it again

    @property
    def is_routine(self) -> bool:
        """A case that passed and changed nothing gets no line of its own."""
        return self.outcome in (Outcome.OK, Outcome.AC)


def program_results(
    runner: Runner,
    program: Program,
    tasks: Mapping[str, Task],
    progress: Callable[[Message], object],
) -> list[Result]:
    def show(done: int) -> None:
        progress(Message("testing.progress", number=done + 1, count=len(tasks)))

    _, trials = runner.trials(program, list(tasks.values()), show)
    results, pictures = [], 0
    for (name, task), trial in zip(tasks.items(), trials):
        is_drawn = (
            trial.outcome == Outcome.WA
            and trial.fault
            and trial.fault.query
            and pictures < PICTURES
        )
        pictures += bool(is_drawn)
        results.append(
            Result(
                name=name,
                outcome=trial.outcome,
                message=trial.message,
                seconds=trial.seconds,
                diff=(),
                trial=trial,
                task=task if is_drawn else None,
            )
        )
    return results
