"""Running a process on one input, and watching it until it ends or goes beyond a limit."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path

from llk_judge.testing.run import folders
from llk_judge.testing.run.clock import Clock
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import GRACE, POLL, Drain, Launch, Overrun, Process, Run

_NO_THREAD = rb"(?i)thread|resource temporarily unavailable"  # "can't start new thread"
_NO_SPACE = rb"No space left|quota exceeded"


class CancelledError(Exception):
    """The user has given up, so this run has no result."""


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
        stdout = Drain(process.stdout, limits.output + 1)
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
    process: Process, stdout: Drain, watch: _Watch, cancelled: threading.Event | None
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
