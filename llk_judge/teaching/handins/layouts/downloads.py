"""From the entries of a site's download to its students."""

from __future__ import annotations

from dataclasses import replace

from llk_judge.teaching.handins.layouts import Entries, Label, blackboard, canvas, moodle
from llk_judge.teaching.handins.names import is_litter
from llk_judge.teaching.handins.students import Attempt, Student

# The first wins a tie. Canvas comes last, since its names are the likeliest to fit by chance.
SITES = {"moodle": moodle.labels, "blackboard": blackboard.labels, "canvas": canvas.labels}


def site_students(entries: Entries) -> tuple[list[Student], list[str]]:
    """If at least half of the entries follow a site, return its students, and the other entries."""
    readings = {site: labels_of(entries) for site, labels_of in SITES.items()}
    site, labels = max(readings.items(), key=lambda reading: len(reading[1]))
    others = [name for name in entries if name not in labels]
    if len(labels) < sum(not is_litter(name) for name in others):
        return [], list(entries)
    people: dict[tuple[str, str], dict[str, Label]] = {}
    for name, label in sorted(labels.items()):
        people.setdefault((label.student, label.id), {})[name] = label
    return [_student(site, own, entries) for own in people.values()], others


def _student(site: str, own: dict[str, Label], entries: Entries) -> Student:
    attempts = []
    for order in sorted({label.attempt for label in own.values()}):
        names = [name for name, label in own.items() if label.attempt == order]
        files = []
        for name in names:
            start = [own[name].own_name] if own[name].own_name else []
            files += [replace(file, parts=(*start, *file.parts[1:])) for file in entries[name]]
        attempts.append(Attempt(name=names[0], order=order, files=[f for f in files if f.parts]))
    label = next(iter(own.values()))
    late = any(each.late for each in own.values())
    return Student(name=label.student, id=label.id, site=site, late=late, attempts=attempts)
