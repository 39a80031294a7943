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


class Clock:
    """Times the processes of one session, which is known by the number of its first."""

    def __init__(self, session: int) -> None:
        self._session = session
        self._began = self._looked = time.monotonic()
        self._asleep = self._computing = 0.0
        self._strangers: set[str] = set()
        self.most_threads = 1  # that were seen in one process
        self.most_megabytes = 0  # the same

    def elapsed(self) -> float:
        return time.monotonic() - self._began

    def charged(self) -> float:
        """Call this often: what a look finds is taken to hold since the look before."""
        if not IS_FAIR:
            return self.elapsed()
        if (gap := time.monotonic() - self._looked) > INTERVAL:
            self._looked += gap
            if not self._look():
                self._asleep += gap
        return min(
            self.elapsed(), max(self._asleep + self._computing, self.elapsed() / MAX_WALL_FACTOR)
        )

    def _look(self) -> bool:
        """Add up the processor time so far, and return whether any thread wants a core."""
        ticks, wants_core = 0, False
        for name in set(filter(str.isdigit, os.listdir("/proc"))) - self._strangers:
            with suppress(OSError, IndexError):  # it has just ended
                fields = _status(f"/proc/{name}")
                if int(fields[3]) != self._session:
                    self._strangers.add(name)
                    continue
                ticks += sum(map(int, fields[11:15]))  # its own, and those of its ended children
                self.most_threads = max(self.most_threads, int(fields[17]))
                resident = int(fields[21]) * mmap.PAGESIZE // 2**20
                self.most_megabytes = max(self.most_megabytes, resident)
                threads = (f"/proc/{name}/task/{each}" for each in os.listdir(f"/proc/{name}/task"))
                wants_core = wants_core or any(_status(thread)[0] == b"R" for thread in threads)
        if sys.platform != "win32":
            self._computing = max(self._computing, ticks / os.sysconf("SC_CLK_TCK"))
        return wants_core


def _status(folder: str) -> list[bytes]:
    """Return the fields that follow the name in a `stat` file. See `man 5 proc`."""
    with open(f"{folder}/stat", "rb") as file:
        return file.read().rpartition(b")")[2].split()
