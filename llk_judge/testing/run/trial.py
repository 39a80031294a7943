"""What a run of somebody's program on one input comes to."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from llk_judge.core.check.checker import Fault, first_fault
from llk_judge.core.check.lenience import ForgivenFault, tidied
from llk_judge.core.formats.format import Settings
from llk_judge.core.output import Printing, answer_to, judge_source
from llk_judge.core.reader.decoding import chunked
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import Notes
from llk_judge.messages.message import Message, printable
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.process import Run

STDERR_LINES = 4  # shown from each end of what was kept
OUTPUT_KEPT = 4096  # bytes


@dataclass(frozen=True, kw_only=True)
class Conditions:
    limits: Limits = field(default_factory=Limits)
    file_io: bool = False
    exact: bool = False
    lenient: bool = False
    sandbox: bool = False


@dataclass(frozen=True)
class Task:
    """An input that is known to be readable."""

    data: bytes
    settings: Settings
    answer_size: int  # bytes of our own output, with every cell listed

    def source(self) -> Source:
        return Source(chunked(self.data))


@dataclass(frozen=True, kw_only=True)
class Trial:
    outcome: Outcome
    message: Message | None = None  # what is wrong
    fault: Fault | None = None
    stderr: tuple[str, ...] = ()
    seconds: float = 0.0
    output: bytes = b""  # its start
    forgiven: frozenset[ForgivenFault] = frozenset()
    forgivable: bool = False  # it failed, but `--lenient` would have let it pass
    answered: bool = False  # there is at least one well-formed answer in its output


def make_task(
    data: bytes, settings: Settings, strict: bool = False, notes: Notes | None = None
) -> Task:
    answers = judge_source(Source(chunked(data), notes, strict), settings, Printing("cells"))
    return Task(data, settings, sum(map(len, answers)))


def judge_run(run: Run, task: Task, conditions: Conditions) -> Trial:
    """Give a run its outcome. Its `stdout` is the output, wherever the program wrote that."""
    log = [printable(line[:200].expandtabs()) for line in run.log()]
    shown = [*log[:STDERR_LINES], "...", *log[-STDERR_LINES:]] if log[2 * STDERR_LINES :] else log
    trial = Trial(
        outcome=Outcome.AC,
        stderr=tuple(shown),
        seconds=run.seconds,
        output=run.stdout[:OUTPUT_KEPT],
    )
    if run.overrun == "output":
        most = conditions.limits.output // 2**20
        return replace(
            trial, outcome=Outcome.OLE, message=Message("running.too-much-output", most=most)
        )
    if run.overrun == "time":
        message = Message("running.too-slow", seconds=conditions.limits.seconds)
        return replace(trial, outcome=Outcome.TLE, message=message)
    trial = _judge_output(trial, run.stdout, task, conditions)
    if not run.status:
        return trial
    if trial.outcome.passed and conditions.lenient:
        return replace(trial, forgiven=trial.forgiven | {"exit"})
    message = Message("running.ended", how=run.ending())
    # A trace names its error on a line with no indent, as a rule the last one.
    lines = [line for line in log if not line[0].isspace()]
    if errors := [line for line in lines if re.search("Error|Exception", line)] or lines:
        message = Message("common.because", what=message, why=errors[-1])
    forgivable = trial.outcome.passed or trial.forgivable
    return replace(trial, outcome=Outcome.RE, message=message, fault=None, forgivable=forgivable)


def _judge_output(trial: Trial, output: bytes, task: Task, conditions: Conditions) -> Trial:
    """An output with a fault of form is always tidied too, to see whether that would help."""

    def fault_in(text: bytes) -> Fault | None:
        return first_fault(task.source(), chunked(text), task.settings, exact=conditions.exact)

    fault, answered = fault_in(output), True
    if fault and fault.topic == "form":
        right = answer_to(task.data, task.settings, "none")
        most = 2**20 + 100 * task.answer_size  # no prompts are longer, and tidying is slow
        tidy, forgiven = (
            tidied(output, right, task.settings) if len(output) < most else (b"", set())
        )
        pattern = task.settings.format.answer_form(task.settings)[0]
        answered = any(re.fullmatch(pattern, line) for line in tidy.decode().split("\n"))
        if not conditions.lenient:
            trial = replace(trial, forgivable=fault_in(tidy) is None)
        elif answered or not right:
            fault, trial = fault_in(tidy), replace(trial, forgiven=frozenset(forgiven))
    if fault:
        outcome = Outcome.PE if fault.topic == "form" else Outcome.WA
        trial = replace(trial, outcome=outcome, message=fault.message, fault=fault)
    return replace(trial, answered=answered)


@dataclass(frozen=True)
class Assignment:
    """All that a program is tested under."""

    settings: Settings
    conditions: Conditions
    settled: bool = False  # under gravity, no board starts with a floating tile
