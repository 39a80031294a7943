"""The plain layout: each entry is named for its student. `NAME(1)` is a later attempt of `NAME`."""

from __future__ import annotations

import re

from llk_judge.teaching.handins.layouts import Entries, Label
from llk_judge.teaching.handins.names import readable, stem_of

_NUMBERED_COPY = re.compile(r"(?P<student>.+?) ?[(（](?P<number>\d\d?)[)）]")  # ann (2)


def labels(entries: Entries) -> dict[str, Label]:
    """Return a label for every entry. If an entry's name is a path, so is its student's."""
    found = {}
    for name, path in entries.items():
        own_name = readable(path.name)
        student = name.removesuffix(own_name) + stem_of(path)
        if copy := _NUMBERED_COPY.fullmatch(student):
            number = int(copy["number"])
            found[name] = Label(student=copy["student"], own_name=own_name, attempt=number)
        else:
            found[name] = Label(student=student, own_name=own_name)
    return found
