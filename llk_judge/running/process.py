"""One child process, under limits. This stops accidents; it is no sandbox."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Literal, NamedTuple

STDERR_KEPT = 4096
GRACE = 1.0  # seconds to wait for a pipe that a process outside the group still holds

Overrun = Literal["time", "output"]


class Limits(NamedTuple):
    seconds: float = 2.0
    megabytes: int = 1024  # 0 for no limit
    output: int = 16 * 2**20  # bytes


class Run(NamedTuple):
    stdout: bytes
    stderr: bytes
    status: int
    seconds: float
    overrun: Overrun | None

    def ending(self) -> str:
        if self.status >= 0:
            return f"exit status {self.status}"
        return f"signal {-self.status} ({signal.strsignal(-self.status)})"


class _Drain(threading.Thread):
    """Empties a pipe, so that its writer never blocks, and keeps the start of what came."""

    def __init__(self, pipe: IO[bytes] | None, keep: int) -> None:
        super().__init__(daemon=True)
        assert pipe is not None
        self.kept = bytearray()
        self._pipe, self._keep = pipe, keep
        self.start()

    def run(self) -> None:
        with self._pipe:
            while chunk := self._pipe.read(2**16):
                self.kept += chunk[: self._keep - len(self.kept)]


def run_process(
    command: list[str],
    stdin: bytes,
    limits: Limits,
    cwd: Path | None = None,
    output_file: Path | None = None,
    cancelled: threading.Event | None = None,
) -> Run:
    """Run a command until it exits, overruns or is cancelled, and then end all that it started.

    The cap on output holds for `output_file` as well as for standard output.
    """
    # The input is a file, not a pipe, so a program that never reads it blocks nobody.
    with tempfile.TemporaryFile() as input_file:
        input_file.write(stdin)
        input_file.seek(0)
        process = subprocess.Popen(
            _limited(command, limits.megabytes),
            stdin=input_file,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            cwd=cwd,
            env=_environment(limits.megabytes),
            start_new_session=True,
        )
    began = time.monotonic()

    def flooded() -> bool:
        return max(len(stdout.kept), _file_size(output_file)) > limits.output

    overrun: Overrun | None = None
    try:
        stdout = _Drain(process.stdout, limits.output + 1)
        stderr = _Drain(process.stderr, STDERR_KEPT)
        while process.poll() is None and not flooded() and not (cancelled and cancelled.is_set()):
            elapsed = time.monotonic() - began
            if elapsed > limits.seconds:
                overrun = "time"
                break
            time.sleep(min(0.0005 + elapsed / 20, 0.01))
    finally:
        seconds = time.monotonic() - began
        _end_group(process)
    deadline = time.monotonic() + GRACE
    for drain in (stdout, stderr):
        drain.join(max(0, deadline - time.monotonic()))
    overrun = "output" if flooded() else overrun
    return Run(bytes(stdout.kept), bytes(stderr.kept), process.returncode, seconds, overrun)


def _limited(command: list[str], megabytes: int) -> list[str]:
    """Have a shell set the limits and then become the command: `preexec_fn` is unsafe in threads.

    The limit is on data and not on address space, of which Java reserves gigabytes to start.
    """
    if sys.platform == "win32":
        return command
    memory = f"ulimit -d {megabytes * 1024}; " if megabytes else ""
    return ["/bin/sh", "-c", f'{{ ulimit -c 0; {memory}}} 2>/dev/null; exec "$@"', "sh", *command]


def _environment(megabytes: int) -> dict[str, str] | None:
    """Java sizes its first heap by the machine's memory, which may be far above the limit."""
    if not megabytes:
        return None
    options = f"-XX:MaxRAM={megabytes}m -XX:MaxRAMPercentage=60"
    return {"JAVA_TOOL_OPTIONS": options, **os.environ}


def _file_size(path: Path | None) -> int:
    try:
        return path.stat().st_size if path else 0
    except OSError:
        return 0


def _end_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
