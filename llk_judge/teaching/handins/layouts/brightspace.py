"""Brightspace: `USERID-ASSIGNMENTID - Full Name - DATE`, as a folder or before ` - own.ext`.

Each date is one attempt. Its ids are in no table that a teacher can export.
"""

from __future__ import annotations

import re
from datetime import datetime

from llk_judge.teaching.handins.layouts import Entries, Label

# 271836-442356 - Ann Lee - Dec 5, 2024 1149 AM - board.h
_ENTRY = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<student>.+?) - "
    r"(?P<date>(?:(?! - ).)*20\d\d.*?)"  # it holds a year, in any language
    r"(?: - (?P<own>.+))?"
)
_DAYS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
# Dec 5, 2024 1149 AM, or 2024-12-05 23_49
_DATE = re.compile(r"(?i)(?P<day>.+) (?P<hour>\d\d?)[:_]?(?P<minute>\d\d) ?(?P<half>[AP]M)?")


def labels(entries: Entries) -> dict[str, Label]:
    """Return a label for each entry that fits. Dates that cannot be read are put in any order."""
    matches = {name: match for name in entries if (match := _ENTRY.fullmatch(name))}
    times = {match["date"]: _time_of(match["date"]) for match in matches.values()}
    in_order = sorted(times, key=lambda date: (times[date] or datetime.min, date))
    attempts = {date: number for number, date in enumerate(in_order)}
    return {
        name: Label(
            student=match["student"],
            id=match["id"],
            own_name=match["own"] or "",
            attempt=attempts[match["date"]],
            is_in_order=times[match["date"]] is not None,
        )
        for name, match in matches.items()
    }


def _time_of(date: str) -> datetime | None:
    """Read a date in English or in the order year, month, day. Return None for any other."""
    words = date.replace(",", " ").replace(".", "").split()
    match = _DATE.fullmatch(" ".join("Sep" if word == "Sept" else word for word in words))
    if not match:
        return None
    clock = "%I %M %p" if match["half"] else "%H %M "
    text = f"{match['day']} {match['hour']} {match['minute']} {match['half'] or ''}"
    for day in _DAYS:
        try:
            return datetime.strptime(text, f"{day} {clock}")
        except ValueError:
            continue
    return None
