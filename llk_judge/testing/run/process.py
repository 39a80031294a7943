"""One child process: starting it under limits, ending it, and saying how it ended.

The limits stop accidents. `sandbox.py` is for more than that.
"""

from __future__ import annotations

import ctypes
import errno
import os
import signal
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Literal

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.message import Message
from llk_judge.testing.run.clock import Clock
from llk_judge.testing.run.groups import CREATION_FLAGS, Group
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.sandbox import Enclosure
from llk_judge.testing.run.view import Needs

STDERR_KEPT = 2**16  # bytes
POLL = 0.01  # seconds between two checks of the limits
GRACE = 1.0  # seconds to wait for a pipe that a process outside the group still holds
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
            self._stderr = Drain(self._child.stderr, STDERR_KEPT)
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


class Drain(threading.Thread):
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
