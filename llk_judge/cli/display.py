"""Colour, box-drawing lines and a line of progress, for a terminal that can show them."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from llk_judge.cli.console import language, print_error, translate
from llk_judge.core.draw.terminal import Look
from llk_judge.messages.message import Message
from llk_judge.messages.width import columns, padded

# Seconds between two lines of progress.
TERMINAL_INTERVAL = 0.2
LOG_INTERVAL = 15.0


def terminal_look() -> Look:
    """Return what standard output can show. Legacy Windows consoles print escape codes as text."""
    knows_colour = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Look(
        unicode=sys.stdout.encoding.lower().startswith("utf"),
        colour=sys.stdout.isatty() and knows_colour and wanted,
        language=language(),
    )


@contextmanager
def progress_line(in_logs: bool = False) -> Iterator[Callable[[Message], None]]:
    """Yield a function that shows one line on a terminal. The line is wiped at the end.

    With `in_logs`, a pipe or a file gets a line now and then.
    """
    is_terminal = sys.stderr.isatty()
    if is_terminal:
        wait = TERMINAL_INTERVAL
    elif in_logs:
        wait = LOG_INTERVAL
    else:
        wait = float("inf")
    shown = 0  # the width of the line that stands there
    due = time.monotonic() + wait

    def update(message: Message) -> None:
        nonlocal shown, due
        if time.monotonic() < due:
            return
        due = time.monotonic() + wait
        text = translate(message)
        if is_terminal:
            print(f"\r{padded(text, shown)}", end="", file=sys.stderr, flush=True)
            shown = columns(text)
        else:
            print_error(text)

    try:
        yield update
    finally:
        if shown:
            print("\r" + " " * shown + "\r", end="", file=sys.stderr, flush=True)
