"""Moodle: `Full Name_ID_assignsubmission_file`, as a folder or before the name of each file.

A group's name and id may stand for the student's, and the default group has no id.
"""

from __future__ import annotations

import re

from llk_judge.teaching.handins.layouts import Entries, Label

# Ann Lee_11_assignsubmission_file_main.c
_ENTRY = re.compile(r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+_?(?P<own>.*)")


def labels(entries: Entries) -> dict[str, Label]:
    """Return a label for each entry that fits."""
    found = {}
    for name in entries:
        if match := _ENTRY.fullmatch(name):
            id = match["id"] or ""
            found[name] = Label(student=match["student"], id=id, own_name=match["own"])
    return found
