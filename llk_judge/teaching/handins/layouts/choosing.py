"""Which layout do the teacher's paths have? `--layout` says, or the roster, or else the names."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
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
        """Return all entries, each with its student unless it does not fit the layout."""
        if layout == "students":
            return _as_students(paths)
        if layout:
            return _in_order({path: self._as_told(path, layout) for path in paths}, [])
        if len(paths) > 1 and (download := self._as_download(paths, _as_students(paths))):
            return download  # a wildcard named the entries of a download
        classes = self._classes_among(paths)
        return _in_order(classes, _as_students([path for path in paths if path not in classes]))

    def _as_told(self, path: Entry, layout: str) -> list[Entry]:
        readings = [_labelled(level, layout) for level in self._levels(path)]
        if fitting := [each for each in readings if any(entry.label.student for entry in each)]:
            return max(fitting, key=self._rows)
        raise UsageError(in_file(path.shown, Message("handins.other-layout", layout=layout)))

    def _classes_among(self, paths: Sequence[Entry]) -> dict[Entry, list[Entry]]:
        """A folder or an archive is a class or one student. Return each class with its entries."""
        # `lead` is how many more rows a path fits as a class. A student who fits wins a tie.
        classes, lead = {}, {}
        for path in (each for each in paths if each.path.is_dir() or is_archive(each.path.name)):
            as_student = self._rows(_as_students([path]))
            try:
                classes[path] = self._as_class(path)
            except UsageError:
                if not as_student:
                    raise
                classes[path] = []  # staging will tell its student what is wrong with it
            if not any(entry.site for entry in classes[path]):
                lead[path] = self._rows(classes[path]) - as_student or -as_student
        is_the_only_doubt = len(classes) == len(paths) and len(lead) == 1
        for path, own in lead.items():
            if not (margin := own or sum(lead.values()) or is_the_only_doubt):
                raise UsageError(in_file(path.shown, Message("handins.class-or-student")))
            if margin < 0:
                del classes[path]
        return classes

    def _as_class(self, path: Entry) -> list[Entry]:
        levels = self._levels(path)
        as_plain = max((self._as_plain(level) for level in levels), key=self._rows)
        downloads = (self._as_download(level, as_plain) for level in levels)
        return next(filter(None, downloads), as_plain)

    def _as_plain(self, entries: list[Entry]) -> list[Entry]:
        """A folder that fits no row gives way to its entries, if they are plainly hand-ins."""
        reading = []
        for entry in _labelled(entries, "plain"):
            inside = []
            if self.roster and _is_a_folder(entry) and not entry.fits(self.roster):
                with suppress(OSError):  # staging will report it
                    inside = _labelled(self.entries_in(entry), "plain")
            is_a_class = self._rows(inside) >= min(2, len(inside)) > 0
            reading += inside if is_a_class else [entry]
        return reading

    def _levels(self, path: Entry) -> list[list[Entry]]:
        """Return the entries at the top, and those in a lone folder there. The usual go first."""
        top = self.entries_in(path)
        if len(top) != 1 or not _is_a_folder(top[0]):
            return [top]
        inside = self.entries_in(top[0])
        return [top, inside] if path.path.is_dir() else [inside, top]

    def _as_download(self, entries: Sequence[Entry], as_plain: list[Entry]) -> list[Entry]:
        """Return the entries as those of a course site's download, or []."""
        for site in ("moodle", "blackboard", "canvas"):
            reading = _labelled(entries, site)
            fitting = [entry for entry in reading if entry.site]
            if fitting and (site != "canvas" or self._is_canvas(fitting, as_plain)):
                # The teacher may have dropped a late hand-in into it.
                return fitting + _labelled([each for each in reading if not each.site], "plain")
        return []

    def _is_canvas(self, reading: list[Entry], as_plain: list[Entry]) -> bool:
        """Plain names such as `lab_3_2024001_ann.c` fit Canvas's pattern too."""
        people = {(entry.label.student, entry.label.id) for entry in reading}
        names = {id if name == "anon" else name for name, id in people}
        is_a_class = len(names) > 1 and len({id for _, id in people}) == len(people)
        # Read as plain, a student's header would be parted from its program.
        has_helpers = any(is_code(entry.path) and not has_main(entry.path) for entry in reading)
        rows, plain_rows = self._rows(reading), self._rows(as_plain)
        if rows or plain_rows:
            return rows >= plain_rows or (is_a_class and has_helpers)
        if has_helpers and not is_a_class:
            raise UsageError(in_file(reading[0].shown, Message("handins.canvas-or-plain")))
        return is_a_class

    def _rows(self, reading: list[Entry]) -> int:
        """Return how many rows of the roster a reading fits."""
        return len({person for entry in reading for person in entry.fits(self.roster)})


def _is_a_folder(entry: Entry) -> bool:
    return entry.path.is_dir() and not entry.path.is_symlink()


def _labelled(entries: Sequence[Entry], layout: str, names: Sequence[str] = ()) -> list[Entry]:
    by_name = dict(zip(names or [readable(entry.path.name) for entry in entries], entries))
    labels = LAYOUTS[layout]({name: entry.path for name, entry in by_name.items()})
    site = "" if layout == "plain" else layout
    return [
        replace(entry, label=labels[name], site=site) if name in labels else entry
        for name, entry in by_name.items()
    ]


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
