"""What only a terminal gets: colour, box-drawing lines and progress."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from llk_judge.pictures.terminal import Look


def terminal_look() -> Look:
    """Return what standard output can show. Legacy Windows consoles print escape codes as text."""
    knows_colour = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Look(
        unicode=sys.stdout.encoding.lower().startswith("utf"),
        colour=sys.stdout.isatty() and knows_colour and wanted,
    )


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Yield a function that shows one line on a terminal. The line is wiped at the end."""
    shown, due = 0, time.monotonic() + 0.2 if sys.stderr.isatty() else float("inf")

    def update(text: str) -> None:
        nonlocal shown, due
        if time.monotonic() >= due:
            print(f"\r{text:{shown}}", end="", file=sys.stderr, flush=True)
            shown, due = len(text), time.monotonic() + 0.1

    try:
        yield update
    finally:
        if shown:
            print(f"\r{'':{shown}}\r", end="", file=sys.stderr, flush=True)
