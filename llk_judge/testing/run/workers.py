"""Work side by side, on no more cores than were granted."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from llk_judge.messages.errors import ignore

Item = TypeVar("Item")
Product = TypeVar("Product")


def core_count() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Shares out `jobs` cores among threads.

    After Ctrl-C or an error, `cancelled` tells each thread to end its process.
    """

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.cancelled = threading.Event()
        self._cores = threading.Semaphore(jobs)
        self._queue = threading.Lock()

    @contextmanager
    def cores(self, count: int) -> Iterator[None]:
        """Wait until so many cores are free, and hold them for the block."""
        with self._queue:  # one at a time, or two could each hold a half and wait for ever
            for _ in range(count):
                self._cores.acquire()
        try:
            yield
        finally:
            self._cores.release(count)

    def map(
        self,
        work: Callable[[Item], Product],
        items: Sequence[Item],
        progress: Callable[[int], object] = ignore,
    ) -> list[Product]:
        """Return the work's result for each item, in order. The first error stops the rest.

        `progress` is told from time to time how many are done.
        """
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                futures = [pool.submit(work, item) for item in items]
                while waiting := [future for future in futures if not future.done()]:
                    progress(len(futures) - len(waiting))
                    for future in wait(waiting, timeout=0.1, return_when=FIRST_EXCEPTION).done:
                        future.result()  # raises its error, if it had one
                return [future.result() for future in futures]
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                if threading.current_thread() is threading.main_thread():
                    self.cancelled.set()
                raise
