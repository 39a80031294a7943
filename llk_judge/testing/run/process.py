"""One child process, under limits. These stop accidents; `sandbox.py` is for more than that."""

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
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Literal

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.message import Message
from llk_judge.testing.run.clock import Clock
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.sandbox import Sandbox
from llk_judge.testing.run.view import Needs

STDERR_KEPT = 2**16
POLL = 0.01  # seconds between two checks of the limits
GRACE = 1.0  # seconds to wait for a pipe that a process outside the group still holds
_NO_THREAD = rb"(?i)thread|resource temporarily unavailable"
_FILE_OVERHEAD = 4096  # bytes that even an empty file counts for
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
    sandbox: Sandbox | None = None


@dataclass(frozen=True, kw_only=True)
class Run:
    stdout: bytes
    stderr: bytes
    status: int
    seconds: float
    overrun: Overrun | None
    megabytes: int = 0  # the most that one of its processes was seen to hold

    def ending(self) -> Message:
        if self.status < 0:
            return Message(
                "running.signal", number=-self.status, name=signal.strsignal(-self.status)
            )
        if self.status >= 0xC0000000:
            crash = _WINDOWS_CRASHES.get(self.status, "windows-crash")
            return Message(f"running.{crash}", code=f"0x{self.status:X}")
        return Message("running.status", status=self.status)

    def log(self) -> list[str]:
        """Return the lines of stderr that are not blank."""
        return [decode_line(line).rstrip() for line in self.stderr.splitlines() if line.strip()]


class CancelledError(Exception):
    """The user has given up, so this run has no result."""


class _Drain(threading.Thread):
    """Empties a pipe, so that its writer never blocks, and keeps both ends of what came."""

    def __init__(self, pipe: IO[bytes] | None, keep: int) -> None:
        super().__init__(daemon=True)
        assert pipe is not None
        self.kept = bytearray()
        self._pipe, self._keep = pipe, keep
        try:
            self.start()
        except RuntimeError:  # the machine has no thread left
            raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN)) from None

    def run(self) -> None:
        with self._pipe:
            while chunk := self._pipe.read(2**16):
                self.kept += chunk
                middle, extra = self._keep // 2, len(self.kept) - self._keep
                del self.kept[middle : middle + max(0, extra)]


def run_process(
    launch: Launch, stdin: bytes, limits: Limits, cancelled: threading.Event | None = None
) -> Run:
    """Run a command until it exits or overruns, and then end all that it started.

    The cap on output holds for standard output, and again for the files in a scratch folder.
    """
    most_bytes = limits.output + _folder_size(launch.folder, sys.maxsize)
    # Each thread reserves a whole stack, and that counts against the limit on memory.
    counts_stacks = limits.stack and limits.megabytes
    most_threads = max(1, limits.megabytes // limits.stack - 1) if counts_stacks else sys.maxsize
    try:
        process = _start(launch, stdin, limits)
    except OSError as error:  # Windows does not say what it could not start
        error.filename = error.filename or launch.command[0]
        raise
    clock = Clock(process.pid)

    def flooded() -> bool:
        return (
            len(stdout.kept) > limits.output or _folder_size(launch.folder, most_bytes) > most_bytes
        )

    overrun: Overrun | None = None
    try:
        stdout = _Drain(process.stdout, limits.output + 1)
        stderr = _Drain(process.stderr, STDERR_KEPT)
        while process.poll() is None and not flooded():
            if cancelled and cancelled.is_set():
                raise CancelledError
            if clock.charged() > limits.seconds:
                overrun = "time"
            elif clock.most_threads > most_threads:
                overrun = "threads"
            if overrun:
                break
            if stdout.is_alive():  # as a rule the pipe closes just before the process ends
                stdout.join(POLL)
            else:
                time.sleep(min(0.0002 + clock.elapsed() / 50, POLL))
    finally:
        seconds = clock.elapsed()
        _end_group(process)
    deadline = time.monotonic() + GRACE
    for drain in (stdout, stderr):
        drain.join(max(0, deadline - time.monotonic()))
    status = process.returncode
    if counts_stacks and status and not overrun and re.search(_NO_THREAD, stderr.kept):
        overrun = "threads"
    if launch.sandbox and launch.sandbox.bwrap and 128 < status < 128 + signal.NSIG:
        status = 128 - status  # that is how bubblewrap passes a signal on
    run = Run(
        stdout=bytes(stdout.kept),
        stderr=_without_echo(bytes(stderr.kept), launch),
        status=status,
        seconds=seconds,
        overrun="output" if flooded() else overrun,
        megabytes=clock.most_megabytes,
    )
    if launch.folder and run.overrun != "output":
        _blame_a_full_disk(launch.folder, run)
    return run


def _start(launch: Launch, stdin: bytes, limits: Limits) -> subprocess.Popen[bytes]:
    def popen(command: list[str], variables: dict[str, str]) -> subprocess.Popen[bytes]:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetErrorMode(0x8003)  # a child that crashes shows no dialog box
        else:
            command = _limited(command, limits, caps_files=launch.folder is not None)
        return subprocess.Popen(
            command,
            stdin=input_file,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            cwd=launch.folder,
            env={**variables, **dict(launch.variables)},
            start_new_session=True,
        )

    # The input is a file, not a pipe, so a program that never reads it blocks nobody.
    with tempfile.TemporaryFile() as input_file:
        input_file.write(stdin)
        input_file.seek(0)
        if not launch.sandbox:
            return popen(launch.command, dict(os.environ))
        assert launch.folder
        return launch.sandbox.start(popen, launch.command, launch.folder, input_file.fileno())


def _without_echo(stderr: bytes, launch: Launch) -> bytes:
    """Drop the lines in which a runtime only repeats a variable that we have set."""
    echoes = tuple(os.fsencode(f"{name}: {value}") for name, value in launch.variables)
    lines = stderr.splitlines(keepends=True)
    return b"".join(line for line in lines if not line.rstrip().endswith(echoes))


def _limited(command: list[str], limits: Limits, caps_files: bool) -> list[str]:
    """Have a shell set the limits and then become the command: `preexec_fn` is unsafe in threads.

    The limit on memory is on data and not on address space, of which some runtimes reserve much.
    """
    steps = ["ulimit -c 0"]
    if limits.stack:
        steps.append(f'ulimit -S -s {limits.stack * 1024} || ulimit -s "$(ulimit -H -s)"')
    if limits.megabytes:
        steps.append(f"ulimit -d {limits.megabytes * 1024}")
    if caps_files:
        steps.append(f"ulimit -f {limits.output // 512 + 1024}")
    return ["/bin/sh", "-c", f'{{ {"; ".join(steps)}; }} 2>/dev/null; exec "$@"', "sh", *command]


def _folder_size(folder: Path | None, enough: int) -> int:
    """Return the bytes in a folder, or stop counting once they are more than `enough`."""
    size, waiting = 0, [str(folder)] if folder else []
    while waiting and size <= enough:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                size += _FILE_OVERHEAD + os.lstat(entry).st_size
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return size


def _blame_a_full_disk(folder: Path, run: Run) -> None:
    """A compiler deletes what it could not finish, so a little room may be back by now."""
    complains = run.status and re.search(rb"No space left|quota exceeded", run.stderr)
    # Python keeps clear of a TMPDIR that is full, but compilers and programs do not.
    for place in filter(os.path.isdir, (os.environ.get("TMPDIR", ""), str(folder.parent))):
        if shutil.disk_usage(place).free < (2**28 if complains else 2**12):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), place)


def _end_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
