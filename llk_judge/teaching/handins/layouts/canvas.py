"""Canvas: `name[_LATE]_USERID_FILEID_own.ext`, or `[LATE_]anon_ANONID_FILEID_own.ext`.

A text or a link has no FILEID. A download holds the last attempt alone.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from dataclasses import replace

from llk_judge.teaching.handins.layouts import Entries, Label, start_of

_FILE = r"(?:(?P<file>[1-9]\d*)_(?P<own>.+)|(?:text|link)\.html)"
_COUNTER = r"(-\d\d?|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})+(?=(\.\w+)+$)"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[0-9A-Za-z]+)_{_FILE}")
_AFTER_THE_NAME = re.compile(rf"(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_{_FILE}")


def labels(entries: Entries) -> dict[str, Label]:
    """A student's name may end in `_2`, and a file's may start with `2_`. The shortest name is
    taken, unless two files would then have the same USERID and FILEID.
    """
    readings = {name: _readings(name) for name in entries}
    uses = Counter(ids for each in readings.values() for ids in each)
    by_student: dict[tuple[str, str], dict[str, Label]] = {}
    for name, each in readings.items():
        possible = [label for ids, label in each.items() if uses[ids] == 1]
        for label in possible[:1]:
            by_student.setdefault((label.student, label.id), {})[name] = label
    found: dict[str, Label] = {}
    for own in by_student.values():
        names = [label.own_name for label in own.values() if label.own_name]
        if len(set(names)) == len(names):  # Canvas gives no student one name twice
            found |= own | _without_counters(own, entries)
    return found


def _readings(name: str) -> dict[tuple[str, str], Label]:
    """Return each way to read an entry's name, under its USERID and FILEID."""
    matches = [("anon", _ANONYMOUS.fullmatch(name))]
    for at in (at for at, char in enumerate(name) if char == "_"):
        if all(map(_is_in_a_name, name[:at])):
            matches.append((name[:at], _AFTER_THE_NAME.fullmatch(name, at)))
    return {
        (match["id"], match["file"] or name): Label(
            student=student or match["id"],
            id=match["id"],
            own_name=match["own"] or "",
            late=bool(match["late"]),
        )
        for student, match in matches
        if match
    }


def _is_in_a_name(char: str) -> bool:
    """Canvas keeps letters in lower case, digits, and marks such as the vowels of Thai."""
    return char in "_-" or (unicodedata.category(char)[0] in "LMN" and char == char.lower())


def _without_counters(own: dict[str, Label], entries: Entries) -> dict[str, Label]:
    """A `board.h` that is uploaded again becomes `board-1.h`, and from the ninth time
    `board-UUID.h`, while the source still includes it.

    A name stays if the student's files mention it, or if it would clash with another.
    """
    plain = {name: re.sub(_COUNTER, "", each.own_name) for name, each in own.items()}
    clashes = Counter(plain.values())
    changed = {name for name in own if plain[name] != own[name].own_name}
    for text in (start_of(entries[name]) for name in own if changed):
        changed = {name for name in changed if own[name].own_name.encode() not in text}
    return {
        name: replace(own[name], own_name=plain[name])
        for name in changed
        if clashes[plain[name]] == 1
    }
