"""The time that a run is charged for: all of it, but for its waits for a core.

So a busy machine changes no verdict, while a program that sleeps still runs out of time. Only Linux
tells us enough. Elsewhere this is the clock on the wall.
"""

from __future__ import annotations

import mmap
import os
import sys
import time
from contextlib import suppress

IS_FAIR = sys.platform == "linux" and os.path.exists("/proc/self/stat")
INTERVAL = 0.04  # seconds between two looks at a run
MAX_WALL_FACTOR = 30  # however busy the machine is, a run takes at most so many time limits

# Where things stand in a `stat` file, counted from after the name. See `man 5 proc`.
_STATE = 0
_SESSION = 3
_TICKS = slice(11, 15)  # its own processor time, and that of its ended children
_THREADS = 17
_RESIDENT_PAGES = 21


class Clock:
    """Times the processes of one session, which is known by the number of its first."""

    def __init__(self, session: int) -> None:
        self._session = session
        self._began = time.monotonic()
        self._last_look = self._began
        self._asleep = 0.0  # seconds in which none of them wanted a core
        self._computing = 0.0  # seconds of processor time
        self._strangers: set[str] = set()  # the processes that we know to be of other sessions
        self.most_threads = 1  # that were seen in one process
        self.most_megabytes = 0  # that one process was seen to hold

    def elapsed(self) -> float:
        """Return the seconds on the wall since the start."""
        return time.monotonic() - self._began

    def charged(self) -> float:
        """Return the seconds that count against the limit.

        Call this often: what a look finds is taken to hold since the look before.
        """
        if not IS_FAIR:
            return self.elapsed()
        gap = time.monotonic() - self._last_look
        if gap > INTERVAL:
            self._last_look += gap
            wants_core = self._look()
            if not wants_core:
                self._asleep += gap
        elapsed = self.elapsed()
        charged = max(self._asleep + self._computing, elapsed / MAX_WALL_FACTOR)
        return min(charged, elapsed)  # threads may compute for longer than has passed

    def _look(self) -> bool:
        """Add up the processor time so far, and return whether any thread wants a core."""
        ticks = 0
        wants_core = False
        pids = {name for name in os.listdir("/proc") if name.isdigit()}
        for pid in pids - self._strangers:
            with suppress(OSError, IndexError):  # it has just ended
                fields = _stat_fields(f"/proc/{pid}")
                if int(fields[_SESSION]) != self._session:
                    self._strangers.add(pid)
                    continue
                ticks += sum(map(int, fields[_TICKS]))
                self.most_threads = max(self.most_threads, int(fields[_THREADS]))
                megabytes = int(fields[_RESIDENT_PAGES]) * mmap.PAGESIZE // 2**20
                self.most_megabytes = max(self.most_megabytes, megabytes)
                if not wants_core:
                    wants_core = _has_runnable_thread(pid)
        if sys.platform != "win32":  # which has no `sysconf`, as mypy knows
            self._computing = max(self._computing, ticks / os.sysconf("SC_CLK_TCK"))
        return wants_core


def _has_runnable_thread(pid: str) -> bool:
    """Say whether a thread of a process runs, or waits for a core."""
    threads = f"/proc/{pid}/task"
    return any(_stat_fields(f"{threads}/{name}")[_STATE] == b"R" for name in os.listdir(threads))


def _stat_fields(folder: str) -> list[bytes]:
    """Return the fields that follow the name, which is in brackets, in a folder's `stat` file."""
    with open(f"{folder}/stat", "rb") as file:
        return file.read().rpartition(b")")[2].split()
