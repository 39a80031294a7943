"""One child process: starting it under limits, waiting for it, and saying how it ended.

The limits stop accidents. `sandbox.py` is for more than that.
"""

from __future__ import annotations

import ctypes
import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Literal

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.message import Message
from llk_judge.testing.run import folders
from llk_judge.testing.run.clock import Clock
from llk_judge.testing.run.groups import CREATION_FLAGS, Group
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.sandbox import Enclosure
from llk_judge.testing.run.view import Needs

STDERR_KEPT = 2**16  # bytes
POLL = 0.01  # seconds between two checks of the limits
GRACE = 1.0  # seconds to wait for a pipe that a process outside the group still holds
_NO_THREAD = rb"(?i)thread|resource temporarily unavailable"  # "can't start new thread"
_NO_SPACE = rb"No space left|quota exceeded"
_NO_DIALOG_BOXES = 0x8003  # Windows' error mode in which a child crashes quietly
_FIRST_WINDOWS_CRASH = 0xC0000000
_WINDOWS_CRASHES = {
    0xC0000005: "access-violation",
    0xC0000094: "division-by-zero",
    0xC00000FD: "stack-overflow",
    0xC0000135: "missing-dll",
    0xC0000139: "missing-dll",
}

Overrun = Literal["time", "output", "threads"]


@dataclass(frozen=True, kw_only=True)
class Launch:
    """What to start, and where."""

    command: list[str]
    folder: Path | None = None  # a scratch folder; None is the user's current one
    variables: tuple[tuple[str, str], ...] = ()
    needs: Needs = field(default_factory=Needs)
    enclosure: Enclosure | None = None  # None is no sandbox


@dataclass(frozen=True, kw_only=True)
class Run:
    """What a process wrote, and how it ended."""

    stdout: bytes
    stderr: bytes
    status: int  # -N if signal N ended it
    seconds: float
    overrun: Overrun | None  # the limit that it went beyond
    megabytes: int = 0  # the most that one of its processes was seen to hold

    def ending(self) -> Message:
        """Return the status in words."""
        if self.status < 0:
            number = -self.status
            return Message("running.signal", number=number, name=signal.strsignal(number))
        if self.status >= _FIRST_WINDOWS_CRASH:
            crash = _WINDOWS_CRASHES.get(self.status, "windows-crash")
            return Message(f"running.{crash}", code=f"0x{self.status:X}")
        return Message("running.status", status=self.status)

    def log(self) -> list[str]:
        """Return the lines of stderr that are not blank."""
        return [decode_line(line).rstrip() for line in self.stderr.splitlines() if line.strip()]


class CancelledError(Exception):
    """The user has given up, so this run has no result."""


class Process:
    """A command that has been started. Whoever makes one must call `end`.

    It reads `input_file`, or else the pipe `stdin`. The pipe `stdout` is the caller's to read and
    to close. Raises OSError if the system cannot start it.
    """

    def __init__(self, launch: Launch, limits: Limits, input_file: int = subprocess.PIPE) -> None:
        self._launch = launch
        try:
            self._child = _start(launch, limits, input_file)
        except OSError as error:
            if not error.filename:  # Windows does not say what it could not start
                error.filename = launch.command[0]
            raise
        self._group = Group(self._child.pid)
        self._seconds: float | None = None  # how long it ran, once we have ended it
        self.clock = Clock(self._child.pid)
        try:
            assert self._child.stderr
            self._stderr = _Drain(self._child.stderr, STDERR_KEPT)
        except BaseException:
            self._kill()
            raise

    @property
    def stdin(self) -> IO[bytes]:
        assert self._child.stdin
        return self._child.stdin

    @property
    def stdout(self) -> IO[bytes]:
        assert self._child.stdout
        return self._child.stdout

    def has_ended(self) -> bool:
        return self._child.poll() is not None

    def end(self, overrun: Overrun | None = None) -> Run:
        """End it, with all that it started. Return the run, which has no `stdout` yet."""
        if self._seconds is None:
            self._seconds = self.clock.elapsed()
            self._kill()
            self._stderr.join(GRACE)
        status = self._child.returncode
        if self._launch.enclosure:
            status = self._launch.enclosure.own_status(status)
        return Run(
            stdout=b"",
            stderr=_without_echo(bytes(self._stderr.kept), self._launch),
            status=status,
            seconds=self._seconds,
            overrun=overrun,
            megabytes=self.clock.most_megabytes,
        )

    def _kill(self) -> None:
        self._group.kill()
        self._child.kill()
        self._child.wait()


def run_process(
    launch: Launch, stdin: bytes, limits: Limits, cancelled: threading.Event | None = None
) -> Run:
    """Run a command until it exits or goes beyond a limit, and then end all that it started.

    Raises `CancelledError` once `cancelled` is set, and OSError if the disk is full.
    """
    watch = _Watch(limits, launch.folder)
    # The input is a file, not a pipe, so a program that never reads it blocks nobody.
    with tempfile.TemporaryFile() as input_file:
        input_file.write(stdin)
        input_file.seek(0)
        process = Process(launch, limits, input_file.fileno())
    try:
        stdout = _Drain(process.stdout, limits.output + 1)
        overrun = _wait(process, stdout, watch, cancelled)
    finally:
        run = process.end()
    stdout.join(GRACE)
    run = replace(run, stdout=bytes(stdout.kept), overrun=overrun)
    run = replace(run, overrun=watch.overrun_of(run))
    if launch.folder and run.overrun != "output":
        _check_free_space(launch.folder, run, limits)
    return run


class _Watch:
    """Tells which limit a run has gone beyond. Make it before the run starts.

    The limit on output holds for standard output, and again for new files in a scratch folder.
    """

    def __init__(self, limits: Limits, folder: Path | None) -> None:
        self._limits = limits
        self._folder = folder
        self._most_bytes = limits.output
        if folder:
            self._most_bytes += folders.size_of(folder, sys.maxsize)

    def overrun_so_far(self, clock: Clock, output_size: int) -> Overrun | None:
        """Return the limit that a process which still runs has gone beyond."""
        if self._wrote_too_much(output_size):
            return "output"
        if clock.charged() > self._limits.seconds:
            return "time"
        most_threads = self._limits.most_threads()
        if most_threads and clock.most_threads > most_threads:
            return "threads"
        return None

    def overrun_of(self, run: Run) -> Overrun | None:
        """Return the limit that an ended run went beyond, perhaps since we last looked."""
        if self._wrote_too_much(len(run.stdout)):
            return "output"
        if run.overrun:
            return run.overrun
        if run.status and self._limits.most_threads() and re.search(_NO_THREAD, run.stderr):
            return "threads"
        return None

    def _wrote_too_much(self, output_size: int) -> bool:
        if output_size > self._limits.output:
            return True
        if self._folder is None:
            return False
        return folders.size_of(self._folder, self._most_bytes) > self._most_bytes


def _wait(
    process: Process, stdout: _Drain, watch: _Watch, cancelled: threading.Event | None
) -> Overrun | None:
    """Wait until a process ends or goes beyond a limit, and return that limit."""
    while not process.has_ended():
        if cancelled and cancelled.is_set():
            raise CancelledError
        if overrun := watch.overrun_so_far(process.clock, len(stdout.kept)):
            return overrun
        if stdout.is_alive():
            stdout.join(POLL)
        else:  # as a rule the pipe closes just before the process ends, so look again soon
            time.sleep(min(0.0002 + process.clock.elapsed() / 50, POLL))
    return None


class _Drain(threading.Thread):
    """Empties a pipe, so that its writer never blocks. Beyond `keep` bytes it drops the middle."""

    def __init__(self, pipe: IO[bytes], keep: int) -> None:
        super().__init__(daemon=True)
        self.kept = bytearray()
        self._pipe = pipe
        self._keep = keep
        try:
            self.start()
        except RuntimeError:  # the machine has no thread left
            raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN)) from None

    def run(self) -> None:
        middle = self._keep // 2
        with self._pipe:
            while chunk := self._pipe.read(2**16):
                self.kept += chunk
                extra = len(self.kept) - self._keep
                if extra > 0:
                    del self.kept[middle : middle + extra]


def _start(launch: Launch, limits: Limits, input_file: int) -> subprocess.Popen[bytes]:
    """Start a command under its limits, and in its sandbox if it has one."""

    def popen(command: list[str], variables: dict[str, str]) -> subprocess.Popen[bytes]:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetErrorMode(_NO_DIALOG_BOXES)
        else:
            command = limits.applied_to(command, caps_files=launch.folder is not None)
        return subprocess.Popen(
            command,
            stdin=input_file,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            cwd=launch.folder,
            env={**variables, **dict(launch.variables)},
            start_new_session=True,
            creationflags=CREATION_FLAGS,
        )

    if not launch.enclosure:
        return popen(launch.command, dict(os.environ))
    assert launch.folder
    return launch.enclosure.start(popen, launch.command, launch.folder, input_file)


def _without_echo(stderr: bytes, launch: Launch) -> bytes:
    """Drop the lines that only repeat a variable of ours: `Picked up JAVA_TOOL_OPTIONS: ...`."""
    echoes = tuple(os.fsencode(f"{name}: {value}") for name, value in launch.variables)
    lines = stderr.splitlines(keepends=True)
    return b"".join(line for line in lines if not line.rstrip().endswith(echoes))


def _check_free_space(folder: Path, run: Run, limits: Limits) -> None:
    """Raise OSError if the disk is full, so that a program is not blamed for it."""
    least = 2**12
    if run.status and re.search(_NO_SPACE, run.stderr):
        # A compiler deletes what it could not finish, so some room is back by now.
        least = min(limits.output, 2**28)
    # Python keeps clear of a TMPDIR that is full, but compilers and programs do not.
    for place in (os.environ.get("TMPDIR", ""), str(folder.parent)):
        if os.path.isdir(place) and shutil.disk_usage(place).free < least:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), place)
