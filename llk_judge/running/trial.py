"""Somebody's program on one input: run it, and judge what it prints."""

from __future__ import annotations

import errno
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

from llk_judge.checking.checker import Fault, first_fault
from llk_judge.formats.decoding import chunked, decode_line
from llk_judge.formats.game import Game
from llk_judge.formats.messages import Notes, printable
from llk_judge.formats.source import Source
from llk_judge.judging import Style, judge_chunks
from llk_judge.running.process import Limits, Run, run_process
from llk_judge.running.programs import INPUT_FILE, OUTPUT_FILE, Program, anchored

VERDICTS = ("AC", "WA", "PE", "RE", "TLE", "OLE")  # where several apply, the later one wins
STDERR_LINES = 8


class Conditions(NamedTuple):
    limits: Limits = Limits()
    file_io: bool = False
    exact: bool = False


class Task(NamedTuple):
    """An input that is known to be readable."""

    data: bytes
    game: Game
    answer_size: int  # bytes of our own output, with every cell listed

    def source(self) -> Source:
        return Source(chunked(self.data))


class Trial(NamedTuple):
    verdict: str
    message: str
    fault: Fault | None
    stderr: list[str]
    seconds: float


def make_task(data: bytes, game: Game, strict: bool = False, notes: Notes | None = None) -> Task:
    answers = judge_chunks(chunked(data), game, Style("cells", strict=strict), notes)
    return Task(data, game, sum(map(len, answers)))


def try_program(
    program: Program, task: Task, conditions: Conditions, cancelled: threading.Event | None = None
) -> Trial:
    # Other legal routes are longer than ours, so the cap grows with the answer.
    limits = conditions.limits._replace(output=conditions.limits.output + 8 * task.answer_size)
    try:
        run, output = _run(program, task.data, limits, conditions.file_io, cancelled)
    except OSError as error:
        if error.errno != errno.ENOEXEC:
            raise
        return Trial("RE", "is not a program that this system can start", None, [], 0)
    fault = None
    if run.overrun == "output":
        verdict, message = "OLE", f"printed more than {limits.output // 2**20} MiB"
    elif run.overrun == "time":
        verdict, message = "TLE", f"still running after {limits.seconds:g} s"
    elif run.status:
        verdict, message = "RE", f"ended with {run.ending()}"
    elif fault := first_fault(task.source(), chunked(output), task.game, exact=conditions.exact):
        verdict, message = "PE" if fault.topic == "form" else "WA", str(fault)
    else:
        verdict, message = "AC", ""
    if verdict in ("PE", "RE", "TLE") and not output.strip():
        message += _silence_advice(conditions.file_io)
    lines = [line for line in run.stderr.splitlines() if not line.startswith(b"Picked up JAVA")]
    stderr = [printable(decode_line(line[:200]).expandtabs()) for line in lines[:STDERR_LINES]]
    return Trial(verdict, message, fault, stderr, run.seconds)


def _run(
    program: Program, data: bytes, limits: Limits, file_io: bool, cancelled: threading.Event | None
) -> tuple[Run, bytes]:
    """Return the run and its output. What can run in a scratch folder does, and harms no file."""
    if not file_io and not program.built:
        run = run_process(program.command, data, limits, cancelled=cancelled)
        return run, run.stdout
    with tempfile.TemporaryDirectory(prefix="llk-judge-", ignore_cleanup_errors=True) as name:
        folder, command = Path(name), anchored(program.command)
        written = folder / OUTPUT_FILE
        if file_io:
            (folder / INPUT_FILE).write_bytes(data)
        run = run_process(command, b"" if file_io else data, limits, folder, written, cancelled)
        if not file_io:
            return run, run.stdout
        try:
            return run, written.read_bytes() if written.is_file() and not run.overrun else b""
        except OSError:
            return run, b""


def _silence_advice(file_io: bool) -> str:
    if file_io:
        return f"; {OUTPUT_FILE} is missing or empty (if the program prints, drop --file-io)"
    return (
        f"; it printed nothing (if it reads {INPUT_FILE} and writes {OUTPUT_FILE}, add --file-io)"
    )
