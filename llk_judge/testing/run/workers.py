"""Work side by side, on no more cores than were granted."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from llk_judge.messages.errors import ignore

Item = TypeVar("Item")
Product = TypeVar("Product")


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """After Ctrl-C or an error, `cancelled` tells each worker to end its process."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.cancelled = threading.Event()
        self._cores = threading.Semaphore(jobs)
        self._queue = threading.Lock()

    @contextmanager
    def cores(self, count: int) -> Iterator[None]:
        with self._queue:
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
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                futures = [pool.submit(work, item) for item in items]
                while waiting := [future for future in futures if not future.done()]:
                    progress(len(futures) - len(waiting))
                    for future in wait(waiting, 0.1, "FIRST_EXCEPTION").done:
                        future.result()
                return [future.result() for future in futures]
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                if threading.current_thread() is threading.main_thread():
                    self.cancelled.set()
                raise
