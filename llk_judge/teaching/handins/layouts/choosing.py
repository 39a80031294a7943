"""From the teacher's paths to entries with labels. These rules apply in their order:

1. `--layout` is never overruled.
2. One folder or archive is a class. A lone folder at its top may only wrap the class.
3. Of several paths, a file is a student, and so is a folder or an archive that is sure to fit a row
   of the roster. So is one whose name is near a student's, if no student is inside. Any other
   is a class. Without a roster, only a site's names can settle that.
4. A class is the download of the site whose pattern most of its entries fit, or else plain.
5. Each entry at the top of a plain class is one hand-in.

The teacher's own commands take a folder as one program. With them, whatever rule 3 leaves
unsettled is a student.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.archives import names_in_zip
from llk_judge.teaching.handins.layouts import (
    Label,
    blackboard,
    brightspace,
    canvas,
    moodle,
    plain,
)
from llk_judge.teaching.handins.loose_files import is_a_source
from llk_judge.teaching.handins.names import (
    is_clutter,
    is_no_handin,
    may_be_executable,
    readable,
    stem_of,
)
from llk_judge.teaching.handins.students import Entry
from llk_judge.teaching.roster.matching import Fit
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.roster import Roster

# Canvas's pattern is the loosest, so it comes last and loses a tie.
SITES = {
    "moodle": moodle.labels,
    "blackboard": blackboard.labels,
    "brightspace": brightspace.labels,
    "canvas": canvas.labels,
}
LAYOUTS = [*SITES, "plain"]


@dataclass(frozen=True, kw_only=True)
class Chooser:
    """Applies the rules, with all that the teacher has told us."""

    layout: str | None
    as_one: bool  # the teacher's own commands build or run the programs
    roster: Roster | None
    entries_in: Callable[[Entry], list[Entry]]  # opens a folder or an archive
    is_answered: Callable[[Entry], bool]  # in owners.csv

    def entries_of(self, paths: Sequence[Entry]) -> list[Entry]:
        """Return every entry of every class, and then the paths that are students.

        Raise `UsageError` if a path cannot be what `--layout` says, or if it needs that option.
        """
        if self.layout == "students":
            return [replace(entry, is_named=True) for entry in _as_students(paths)]
        if self.layout:
            classes = list(paths)
        elif len(paths) == 1:
            classes = [path for path in paths if path.is_bundle]
        elif site := self._site_of([path.path for path in paths]):
            return _labelled(paths, site)  # a wildcard has named the entries of a download
        else:
            classes = self._classes_among(paths)

        entries = []
        for rank, (path, folder) in enumerate(zip(classes, _names_of(classes))):
            entries += [replace(entry, folder=folder, rank=rank) for entry in self._class_in(path)]
        for entry in _as_students([path for path in paths if path not in classes]):
            is_named = entry.is_bundle or is_a_source(entry) or may_be_executable(entry.name)
            entries.append(replace(entry, rank=len(classes), is_named=is_named))
        return entries

    def _classes_among(self, paths: Sequence[Entry]) -> list[Entry]:
        """Return those of several paths that are classes (rule 3)."""
        bundles = [path for path in paths if path.is_bundle]
        if not bundles:
            return []
        if not self.roster:
            if any(self._site_of(_top_of(bundle.path)) for bundle in bundles):
                return bundles
            if self.as_one:
                return []
            raise UsageError(in_file(bundles[0].shown, Message("handins.class-or-student")))
        names = [entry.label.student for entry in _as_students(paths)]
        fits = self.roster.matcher.match_names(names)
        return [
            path
            for path, name in zip(paths, names)
            if path.is_bundle and not self._is_one_handin(path, name, fits[name], self.roster)
        ]

    def _is_one_handin(self, bundle: Entry, name: str, fit: Fit, roster: Roster) -> bool:
        """Say whether one of several folders or archives is a student's, and so no class."""
        if self.is_answered(bundle):
            return True
        if not fit.owners:
            if self._site_of(_top_of(bundle.path)):
                return False
            return _is_a_misnamed_handin(bundle, fit, roster)
        # Sections `CS101` and `CS102` fit the ids 101 and 102, once `CS` is set aside.
        if not roster.matcher.may_be_a_student(name):
            others = _owners_inside(bundle, roster) - fit.owners
            if len(others) > 1:
                raise UsageError(in_file(bundle.shown, Message("handins.holds-others")))
        return True

    def _class_in(self, bundle: Entry) -> list[Entry]:
        """Return the entries of one class, with their labels (rules 2, 4 and 5)."""
        entries = self.entries_in(bundle)
        kept = [entry for entry in entries if not entry.passed_over]
        if len(kept) == 1 and self._only_wraps(kept[0], bundle):
            entries.remove(kept[0])
            entries += self.entries_in(kept[0])
            kept = [entry for entry in entries if not entry.passed_over]
        if not self.layout:
            return _labelled(entries, self._site_of([entry.path for entry in kept]))
        if self.layout == "plain":
            return _labelled(entries, "")

        entries = _labelled(entries, self.layout)
        if not any(entry.site for entry in entries):
            message = Message("handins.other-layout", layout=self.layout)
            raise UsageError(in_file(bundle.shown, message))
        misfit = Message("handins.misfit", layout=self.layout)
        return [
            entry if entry.site or entry.passed_over else replace(entry, passed_over=misfit)
            for entry in entries
        ]

    def _only_wraps(self, lone: Entry, bundle: Entry) -> bool:
        """Say whether the lone entry at the top of a class is a folder around that class."""
        if not lone.path.is_dir() or lone.path.is_symlink() or self.is_answered(lone):
            return False
        if self.layout != "plain":
            if self._site_of([lone.path]):
                return False
            if self.layout or self._site_of(_top_of(lone.path)):
                return True
        if self.roster:
            name = _label_of(lone).student
            if self.roster.matcher.may_be_a_student(name):
                return False
            fit = self.roster.matcher.match_names([name])[name]
            return not _is_a_misnamed_handin(lone, fit, self.roster)
        # Zipping a class puts its folder at the top. But a lone folder in a folder is a student.
        return not bundle.path.is_dir()

    def _site_of(self, paths: Sequence[Path]) -> str:
        """Return the site whose pattern most of a class's entries fit, or "" (rule 4)."""
        by_name = {readable(path.name): path for path in paths}
        best_site, best_count = "", 0
        for site, labels_of in SITES.items():
            labels = labels_of(by_name)
            # Such files as Brightspace's index.html or a table of marks say nothing either way.
            others = [name for name in by_name if name not in labels and not is_no_handin(name)]
            if len(labels) <= max(len(others), best_count):
                continue
            if site != "canvas" or self._is_surely_canvas(list(labels.values())):
                best_site, best_count = site, len(labels)
        return best_site

    def _is_surely_canvas(self, labels: list[Label]) -> bool:
        """Tell Canvas's names from plain ones with its pattern, as `lab_3_2024001_ann.c` has."""
        if self.roster and self.roster.form.site == "canvas":
            return True
        # Read as Canvas's, such plain names all have the same student or id: `lab`, or 3.
        names = {label.id if label.student == "anon" else label.student for label in labels}
        ids = {label.id for label in labels}
        return len(names) > 1 and len(ids) > 1


def _is_a_misnamed_handin(bundle: Entry, fit: Fit, roster: Roster) -> bool:
    """Say whether a folder's name is near a student's, as `Bobby` is, and no student is inside."""
    return bool(fit.suggested) and not _owners_inside(bundle, roster)


def _owners_inside(bundle: Entry, roster: Roster) -> set[Person]:
    """Return everybody whom an entry at the top of a folder or a zip file is sure to fit."""
    labels = plain.labels({readable(path.name): path for path in _top_of(bundle.path)})
    fits = roster.matcher.match_names({label.student for label in labels.values()})
    return {person for fit in fits.values() for person in fit.owners}


def _top_of(bundle: Path) -> list[Path]:
    """Return the paths at the top of a folder or a zip file, which is not unpacked for that."""
    if bundle.is_dir():
        names = os.listdir(bundle) if os.access(bundle, os.R_OK) else []
    else:
        names = [name.split("/")[0] for name in names_in_zip(bundle)]
    return [bundle / name for name in dict.fromkeys(names) if not is_clutter(name)]


def _label_of(entry: Entry, name: str = "") -> Label:
    """Return an entry's label in the plain layout. It may go by a longer `name` than its own."""
    name = name or entry.name
    return plain.labels({name: entry.path})[name]


def _labelled(entries: Sequence[Entry], site: str) -> list[Entry]:
    """Label the entries of a class. A late hand-in that was dropped into a download is plain."""
    by_name = {entry.name: entry.path for entry in entries if not entry.passed_over}
    labels = SITES[site](by_name) if site else {}
    return [
        replace(entry, label=labels[entry.name], site=site)
        if entry.name in labels
        else replace(entry, label=_label_of(entry))
        for entry in entries
    ]


def _as_students(paths: Sequence[Entry]) -> list[Entry]:
    """Label paths that are a student each. A name counts from the folder that holds them all."""
    if not paths:
        return []
    common = Path(os.path.commonpath([entry.path.parent for entry in paths]))
    all_parts = [entry.path.relative_to(common).parts for entry in paths]
    tails = {parts[1:] for parts in all_parts}
    differ_in_folder_alone = len(tails) == 1 and tails != {()}  # as `*/main.py` gives them
    students = []
    for entry, parts in zip(paths, all_parts):
        if differ_in_folder_alone:
            students.append(_as_its_folder(entry, common / parts[0]))
        else:
            students.append(replace(entry, label=_label_of(entry, readable("/".join(parts)))))
    return students


def _as_its_folder(entry: Entry, folder: Path) -> Entry:
    """Name an entry for a folder above it. A source brings that folder, and is its program."""
    student = readable(folder.name)
    if entry.is_bundle:
        return replace(entry, label=Label(student=student, own_name=entry.name))
    steps_up = [os.pardir] * len(entry.path.relative_to(folder).parts)
    shown = os.path.normpath(os.path.join(entry.shown, *steps_up))
    return Entry(folder, shown, label=Label(student=student, own_name=student, program=entry.path))


def _names_of(classes: Sequence[Entry]) -> list[str]:
    """Return the names that tell classes apart. A lone class needs none."""
    if len(classes) == 1:
        return [""]
    stems = [stem_of(entry.path) for entry in classes]
    return stems if len(set(stems)) == len(stems) else [entry.shown for entry in classes]
