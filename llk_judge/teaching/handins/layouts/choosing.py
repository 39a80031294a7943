"""Which layout do the teacher's paths have? `--layout` says, or the roster, or else the names."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.layouts import Label, blackboard, canvas, moodle, plain
from llk_judge.teaching.handins.names import is_archive, readable, stem_of
from llk_judge.teaching.handins.students import Entry
from llk_judge.teaching.roster.roster import Roster
from llk_judge.testing.toolchains.languages import has_main, is_code

LAYOUTS = {
    "moodle": moodle.labels,
    "canvas": canvas.labels,
    "blackboard": blackboard.labels,
    "plain": plain.labels,
}


@dataclass(frozen=True)
class Chooser:
    roster: Roster | None
    entries_in: Callable[[Entry], list[Entry]]  # a folder or an archive

    def with_owners(self, paths: Sequence[Entry], layout: str | None) -> list[Entry]:
        """Return all entries, each with a label unless it does not fit the layout."""
        if layout == "students":
            return _as_students(paths)
        if layout:
            return _in_order({path: self._as_layout(path, layout) for path in paths}, [])
        if len(paths) > 1 and (download := self._best([list(paths)], None)):
            return download  # a wildcard named the entries of a download
        bundles = [each for each in paths if each.path.is_dir() or is_archive(each.path.name)]
        classes = self._classes_among(bundles, is_all=len(bundles) == len(paths))
        students = _as_students([each for each in paths if each not in classes])
        return _in_order({path: classes.get(path, []) for path in paths}, students)

    def _as_layout(self, path: Entry, layout: str) -> list[Entry]:
        levels = self._levels(path)
        readings = [_labelled(level, layout) for level in levels]
        if layout == "plain" and not path.path.is_dir():
            readings.reverse()
        for reading in sorted(readings, key=self._rows, reverse=True):
            if any(entry.label for entry in reading):
                return reading
        raise UsageError(in_file(path.shown, Message("handins.other-layout", layout=layout)))

    def _classes_among(self, bundles: list[Entry], is_all: bool) -> dict[Entry, list[Entry]]:
        """Each folder or archive is a class or one student. Return the classes, read."""
        readings, lead = {}, {}  # `lead` is how many more rows it fits as a class
        for path in bundles:
            as_student = self._rows(_as_students([path]))
            try:
                levels = self._levels(path)
            except UsageError:
                if not as_student:
                    raise
                levels = [[]]  # staging will tell its student what is wrong with it
            usual = levels[0] if path.path.is_dir() else levels[-1]
            readings[path] = self._best(levels, _labelled(usual, "plain"))
            if not any(entry.site for entry in readings[path]):
                lead[path] = self._rows(readings[path]) - as_student
        overall = sum(lead.values()) or (is_all and len(lead) == 1)
        for path in lead:
            if not lead[path] and not overall:
                raise UsageError(in_file(path.shown, Message("handins.class-or-student")))
            if (lead[path] or overall) < 0:
                del readings[path]
        return readings

    def _levels(self, path: Entry) -> list[list[Entry]]:
        """Return the entries at the top, and then those inside a lone folder there."""
        levels = [self.entries_in(path)]
        if (
            len(levels[0]) == 1
            and levels[0][0].path.is_dir()
            and not levels[0][0].path.is_symlink()
        ):
            levels.append(self.entries_in(levels[0][0]))
        return levels

    def _best(self, levels: list[list[Entry]], usual: list[Entry] | None) -> list[Entry]:
        """Return a site's reading if the names or the roster call for it, or else a plain one."""
        for level in levels:
            for site in ("moodle", "blackboard"):
                if any(entry.label for entry in _labelled(level, site)):
                    return _with_strays(_labelled(level, site))
        others = [usual, *(_labelled(level, "plain") for level in levels)] if usual else [[]]
        for level in levels:
            reading = _labelled(level, "canvas")
            people = {(each.label.student, each.label.id) for each in reading if each.label}
            names = {id if name == "anon" else name for name, id in people}
            is_sure = len(names) > 1 and len({id for _, id in people}) == len(people)
            # Read as plain, a student's header would be parted from its program.
            has_helpers = any(e.label and is_code(e.path) and not has_main(e.path) for e in reading)
            rows, plain_rows = self._rows(reading), max(map(self._rows, others))
            if people and (
                rows >= max(1, plain_rows) or (is_sure and (has_helpers or not plain_rows))
            ):
                return _with_strays(reading)
            if has_helpers and not plain_rows:
                first = next(entry.shown for entry in reading if entry.label)
                raise UsageError(in_file(first, Message("handins.canvas-or-plain")))
        return max(others, key=self._rows)

    def _rows(self, reading: list[Entry]) -> int:
        """Return how many rows of the roster a reading fits."""
        return len({person for entry in reading for person in entry.fits(self.roster)})


def _labelled(entries: Sequence[Entry], layout: str, names: Sequence[str] = ()) -> list[Entry]:
    by_name = dict(zip(names or [readable(entry.path.name) for entry in entries], entries))
    labels = LAYOUTS[layout]({name: entry.path for name, entry in by_name.items()})
    site = "" if layout == "plain" else layout
    return [
        replace(entry, label=labels[name], site=site) if name in labels else entry
        for name, entry in by_name.items()
    ]


def _with_strays(reading: list[Entry]) -> list[Entry]:
    """A teacher may have dropped a late hand-in into a site's download."""
    strays = _labelled([entry for entry in reading if not entry.label], "plain")
    return [entry for entry in reading if entry.label] + strays


def _as_students(paths: Sequence[Entry]) -> list[Entry]:
    """A path's name counts from the folder that holds them all. `*/main.py` names folders."""
    common = os.path.commonpath([each.path.parent for each in paths]) if paths else ""
    parts = [each.path.relative_to(common).parts for each in paths]
    if len(paths) < 2 or len({each[1:] for each in parts}) > 1 or not parts[0][1:]:
        return _labelled(paths, "plain", [readable("/".join(each)) for each in parts])
    students = []
    for entry, (top, *rest) in zip(paths, parts):
        label = Label(student=readable(top), own_name=readable(entry.path.name))
        if entry.path.is_file() and not is_archive(entry.path.name):
            label = replace(label, own_name=label.student, program=entry.path)
            entry = Entry(Path(common, top), os.path.normpath(entry.shown + "/.." * len(rest)))
        students.append(replace(entry, label=label))
    return students


def _in_order(classes: dict[Entry, list[Entry]], students: list[Entry]) -> list[Entry]:
    """Of two classes, the one that is named later is the later one. Students come after all."""
    classes = {path: entries for path, entries in classes.items() if entries}
    names = [stem_of(path.path) for path in classes]
    if len(set(names)) < len(names):
        names = [path.shown for path in classes]
    ordered = []
    for rank, (name, entries) in enumerate(zip(names, classes.values())):
        ordered += [replace(each, folder=name * (len(names) > 1), rank=rank) for each in entries]
    return ordered + [replace(each, rank=len(classes)) for each in students]
