"""The plain layout: each entry is named for its student. `NAME(1)` is a later attempt of `NAME`."""

from __future__ import annotations

import re

from llk_judge.teaching.handins.layouts import Entries, Label
from llk_judge.teaching.handins.names import readable, stem_of


def labels(entries: Entries) -> dict[str, Label]:
    """A name is a path if entries lie in different folders, and then so is its student's."""
    stems = {}
    for name, path in entries.items():
        stems[name] = name.removesuffix(readable(path.name)) + stem_of(path)
    found, taken = {}, set(stems.values())
    for name, stem in stems.items():
        again = re.fullmatch(r"(.+?) ?[(（](\d\d?)[)）]", stem)
        student, attempt = (again[1], int(again[2])) if again and again[1] in taken else (stem, 0)
        found[name] = Label(student=student, own_name=readable(entries[name].name), attempt=attempt)
    return found
