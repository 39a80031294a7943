"""Blackboard: `Title_USERNAME_attempt_DATE_own.ext`, and the receipt `..._DATE.txt`."""

from __future__ import annotations

import re
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line
from llk_judge.teaching.handins.layouts import Entries, Label, start_of

# Lab_1_ann_attempt_2026-10-01-12-00-00_main.c, where the word "attempt" may be translated
# `start` is the title with the user name, here Lab_1_ann.
_ENTRY = re.compile(
    r"(?P<start>.+?_.+?)_[^\W\d_]+_(?P<date>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<own>.+))"
)


def labels(entries: Entries) -> dict[str, Label]:
    """Return a label for each entry that fits.

    Both the title and a user name may hold `_`. The receipt says where they part; without one,
    the title is what all entries start with.
    """
    matches = {name: match for name in entries if (match := _ENTRY.fullmatch(name))}
    starts = [match["start"] for match in matches.values()]
    title = _common_title(starts)
    users = {start: start.removeprefix(title) for start in starts}
    for name, match in matches.items():
        is_a_receipt = not match["own"]
        if is_a_receipt:
            user = _user_in_receipt(entries[name])
            if user and match["start"].endswith(f"_{user}"):
                users[match["start"]] = user
    return {
        name: Label(
            student=users[match["start"]],
            id=users[match["start"]],
            own_name=match["own"] or "",
            attempt=int(match["date"].replace("-", "")),
        )
        for name, match in matches.items()
    }


def _common_title(starts: list[str]) -> str:
    """Return the longest text, up to an underscore, that all start with."""
    title = starts[0] if starts else ""
    for start in starts:
        while not start.startswith(title):
            title = title[:-1]
    return title[: title.rfind("_") + 1]


def _user_in_receipt(path: Path) -> str:
    """Return the user name in a receipt's first line, such as `Name: Ann Lee (ann_lee)`."""
    line = decode_line(start_of(path).partition(b"\n")[0][:1000])
    return line.strip().removesuffix(")").rpartition("(")[2]
