"""Turn one run of a program into a verdict: AC, WA, TLE and so on."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from llk_judge.core.check.checker import Fault, first_fault
from llk_judge.core.check.lenience import ForgivenFault, tidied, without_extra_answer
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
_NAMES_AN_ERROR = "Error|Exception"  # IndexError: list index out of range


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """How a program is run, and how strictly its output is judged."""

    limits: Limits = field(default_factory=Limits)
    file_io: bool = False
    exact: bool = False
    lenient: bool = False
    sandbox: bool = False


@dataclass(frozen=True)
class Assignment:
    """All that a program is tested under."""

    settings: Settings
    conditions: Conditions
    settled: bool = False  # under gravity, no board starts with a floating tile


@dataclass(frozen=True)
class Task:
    """An input that is known to be readable."""

    data: bytes  # what a program gets
    saved: bytes  # the same as its author saved it, perhaps with commas and comments
    settings: Settings
    answer_size: int  # bytes of our own output, with every cell listed

    def source(self) -> Source:
        """Start to read the input, with the line numbers of its author's file."""
        return Source(chunked(self.saved))


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A run of a program on a task, with its verdict."""

    outcome: Outcome
    message: Message | None = None  # what is wrong
    fault: Fault | None = None
    stderr: tuple[str, ...] = ()
    seconds: float = 0.0
    output: bytes = b""  # the first OUTPUT_KEPT bytes
    forgiven: frozenset[ForgivenFault] = frozenset()
    forgivable: bool = False  # it failed, but `--lenient` would have let it pass
    answered: bool = False  # there is at least one well-formed answer in its output


def make_task(
    data: bytes, settings: Settings, strict: bool = False, notes: Notes | None = None
) -> Task:
    """Read an input to its end, and return it as a task. A bad one raises InputError."""
    answers = judge_source(Source(chunked(data), notes, strict), settings, Printing("cells"))
    return Task(data=data, saved=data, settings=settings, answer_size=sum(map(len, answers)))


def judge_run(run: Run, task: Task, conditions: Conditions) -> Trial:
    """Give a run its outcome. Its `stdout` is the output, wherever the program wrote that."""
    log = [printable(line[:200].expandtabs()) for line in run.log()]
    trial = Trial(
        outcome=Outcome.AC,
        stderr=tuple(_both_ends(log)),
        seconds=run.seconds,
        output=run.stdout[:OUTPUT_KEPT],
    )
    if run.overrun == "output":
        message = Message("running.too-much-output", most=conditions.limits.output // 2**20)
        return replace(trial, outcome=Outcome.OLE, message=message)
    if run.overrun == "time":
        message = Message("running.too-slow", seconds=conditions.limits.seconds)
        return replace(trial, outcome=Outcome.TLE, message=message)
    trial = _judge_output(trial, run.stdout, task, conditions)
    if not run.status:
        return trial
    if trial.outcome.passed and conditions.lenient:
        return replace(trial, forgiven=trial.forgiven | {"exit"})
    message = Message("running.ended", how=run.ending())
    if error := _error_line(log):
        message = Message("common.because", what=message, why=error)
    forgivable = trial.outcome.passed or trial.forgivable
    return replace(trial, outcome=Outcome.RE, message=message, fault=None, forgivable=forgivable)


def _both_ends(log: list[str]) -> list[str]:
    if len(log) <= 2 * STDERR_LINES:
        return log
    return [*log[:STDERR_LINES], "...", *log[-STDERR_LINES:]]


def _error_line(log: list[str]) -> str | None:
    """Pick the line of a trace that names its error. It has no indent, and as a rule comes last."""
    lines = [line for line in log if not line[0].isspace()]
    errors = [line for line in lines if re.search(_NAMES_AN_ERROR, line)]
    if errors:
        return errors[-1]
    return lines[-1] if lines else None


def _judge_output(trial: Trial, output: bytes, task: Task, conditions: Conditions) -> Trial:
    """Return the trial with the verdict on its output.

    An output with a fault of form is tidied even without `--lenient`, to see if that would help.
    """

    def fault_in(text: bytes) -> Fault | None:
        return first_fault(task.source(), chunked(text), task.settings, exact=conditions.exact)

    fault = fault_in(output)
    answered = True
    if fault and fault.topic == "form":
        right = answer_to(task.saved, task.settings, "none")
        tidy, forgiven = _tidied(output, right, task)
        answer_form, _ = task.settings.format.answer_form(task.settings)
        answered = any(re.fullmatch(answer_form, line) for line in tidy.decode().split("\n"))
        if not conditions.lenient:
            trial = replace(trial, forgivable=fault_in(tidy) is None)
        elif answered or not right:  # or else the message about the real output says more
            fault = fault_in(tidy)
            trial = replace(trial, forgiven=frozenset(forgiven))
    if fault:
        outcome = Outcome.PE if fault.topic == "form" else Outcome.WA
        trial = replace(trial, outcome=outcome, message=fault.message, fault=fault)
    return replace(trial, answered=answered)


def _tidied(output: bytes, right: str, task: Task) -> tuple[bytes, set[ForgivenFault]]:
    """Return an output as `--lenient` reads it, and what was forgiven for that."""
    if len(output) >= 2**20 + 100 * task.answer_size:
        return b"", set()  # no prompts are so long, and tidying is slow
    tidy, forgiven = tidied(output, right, task.settings)
    shorter = without_extra_answer(tidy, right, task.settings)
    if shorter is None:
        return tidy, forgiven
    return shorter, forgiven | {"extra"}
