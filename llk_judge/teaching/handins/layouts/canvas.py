"""Canvas: `name[_LATE]_USERID_FILEID_own.ext`, or `[LATE_]anon_ANONID_FILEID_own.ext`.

A text or a link has no FILEID. A download holds the last attempt alone.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace

from llk_judge.teaching.handins.layouts import Entries, Label, start_of

_FILE = r"(?:(?P<file>[1-9]\d*)_(?P<own>.+)|(?:text|link)\.html)"  # 9020_main.c, or text.html
_UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_COUNTER = re.compile(rf"(-\d\d?|-{_UUID})+(?=(\.\w+)+$)")  # the -1 of board-1.h
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[0-9A-Za-z]+)_{_FILE}")  # anon_x7K_9_a.c
_AFTER_THE_NAME = re.compile(rf"(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_{_FILE}")  # _5_90_a.c


def labels(entries: Entries) -> dict[str, Label]:
    """Return a label for each entry that fits.

    A student's name may end in `_2`, and a file's may start with `2_`. The shortest name is
    taken, unless two files would then have the same USERID and FILEID.
    """
    readings_of = {name: _readings(name) for name in entries}
    uses = Counter(ids for readings in readings_of.values() for ids in readings)
    by_student: dict[tuple[str, str], dict[str, Label]] = defaultdict(dict)
    for name, readings in readings_of.items():
        possible = [label for ids, label in readings.items() if uses[ids] == 1]
        if possible:
            label = possible[0]
            by_student[label.student, label.id][name] = label
    found: dict[str, Label] = {}
    for own in by_student.values():
        own_names = [label.own_name for label in own.values() if label.own_name]
        if len(set(own_names)) == len(own_names):  # Canvas gives no student one name twice
            found |= _without_counters(own, entries)
    return found


def _readings(name: str) -> dict[tuple[str, str], Label]:
    """Return each way to read an entry's name, under its USERID and FILEID."""
    matches = [("anon", _ANONYMOUS.fullmatch(name))]
    for at, char in enumerate(name):
        if not _is_in_a_name(char):
            break
        if char == "_":
            matches.append((name[:at], _AFTER_THE_NAME.fullmatch(name, at)))
    readings = {}
    for student, match in matches:
        if match:
            readings[match["id"], match["file"] or name] = Label(
                student=student or match["id"],
                id=match["id"],
                own_name=match["own"] or "",
                late=bool(match["late"]),
            )
    return readings


def _is_in_a_name(char: str) -> bool:
    """Say whether Canvas keeps a character: a small letter, a digit, or a mark as in Thai."""
    if char in "_-":
        return True
    # Unicode's categories: L is a letter, M a mark and N a number.
    return unicodedata.category(char)[0] in "LMN" and char == char.lower()


def _without_counters(own: dict[str, Label], entries: Entries) -> dict[str, Label]:
    """Return one student's labels, with the names that their files had before Canvas's counters.

    A `board.h` that is uploaded again becomes `board-1.h`, and from the ninth time `board-UUID.h`,
    while the source still includes it. A name stays if the student's files mention it, or if it
    would clash with another.
    """
    bare = {name: _COUNTER.sub("", label.own_name) for name, label in own.items()}
    uses = Counter(bare.values())
    renamed = {name for name in own if bare[name] != own[name].own_name and uses[bare[name]] == 1}
    if not renamed:
        return own
    for path in (entries[name] for name in own):
        text = start_of(path)
        renamed = {name for name in renamed if own[name].own_name.encode() not in text}
    return own | {name: replace(own[name], own_name=bare[name]) for name in renamed}
