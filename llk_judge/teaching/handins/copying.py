"""Copying one student's files, folders and archives, less what cannot affect a grade."""

from __future__ import annotations

import os
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file, of_system
from llk_judge.messages.message import Message, quoted
from llk_judge.messages.width import shortened
from llk_judge.teaching.handins import archives, names
from llk_judge.teaching.handins.archives import MAX_FOLDERS, Allowance, ArchiveError
from llk_judge.testing.toolchains.languages import is_code

MAX_DEPTH = 3  # of archives inside archives

# The parts of a copy of llk-judge's source, and those of a virtual environment of Python.
_OUR_FOLDERS = ("llk_judge", "tests", "testdata", "docs")
_VENV_FOLDERS = ("bin", "Scripts", "lib", "lib64", "Lib", "include", "Include", "share")


@dataclass(kw_only=True, eq=False)
class Copy:
    """What was copied into a folder, and what was not.

    `problems` are the student's own, such as a damaged archive. `no_mark_reasons` say why the
    copy may be less than they handed in, through our limits or our choice of files. While there
    is one, a program that fails gets no mark, and never 0.
    """

    folder: Path
    files: dict[Path, str] = field(default_factory=dict)  # each copy, and how the teacher knows it
    unused: list[str] = field(default_factory=list)  # the student's, but of no use to a program
    passed_over: list[tuple[str, Message]] = field(default_factory=list)  # each with the reason
    problems: list[Message] = field(default_factory=list)
    no_mark_reasons: list[Message] = field(default_factory=list)


def describe(error: Exception) -> Message:
    """Say what went wrong with one hand-in. An error that is the machine's is raised again."""
    if archives.is_of_the_machine(error):
        raise error
    if isinstance(error, UsageError):
        return error.message
    if isinstance(error, OSError) and error.errno:
        return of_system(OSError(error.errno, error.strerror))  # less the path of our copy
    return Message("staging.failed", error=quoted(f"{type(error).__name__}: {error}", 80))


def is_executable(path: Path) -> bool:
    """Say whether a file is a program that runs as it is."""
    may_run = path.suffix.lower() == ".exe" if os.name == "nt" else os.access(path, os.X_OK)
    return may_run and path.is_file() and names.may_be_executable(path.name)


class Copier:
    """Fills a `Copy`. What goes wrong with one file is noted there, and the rest is copied.

    Throughout, `shown` is the path by which the teacher knows a file, and `root` is the entry or
    the unpacked archive that it lies in. No link may lead out of that.
    """

    def __init__(self, copy: Copy, ignored: frozenset[Path], allowance: Allowance) -> None:
        self._copy = copy
        self._ignored = ignored
        self._allowance = allowance  # for all the archives together
        self._entry: Path | None = None  # that is being copied; it may be a link itself
        self._bytes_copied = 0
        self._depth = 0  # how many archives we are inside
        self._build_folders: set[str] = set()  # that are listed already
        self._kinds_noted: set[str] = set()  # of the reasons for no mark

    def add(self, source: Path, target: Path, shown: str) -> None:
        """Copy a file or a folder, or unpack an archive, to `target`."""
        self._entry = source
        self._add(source, target, shown, Path(os.path.realpath(source)))

    def _add(self, source: Path, target: Path, shown: str, root: Path) -> None:
        try:
            real = Path(os.path.realpath(source))
            is_inner_link = source != self._entry and source.is_symlink()
            if real in self._ignored:
                self._pass_over(shown, Message("staging.not-theirs"))
            elif is_inner_link and not (real.is_relative_to(root) and os.path.isfile(real)):
                self._pass_over_link(source, shown, leads_inside=real.is_relative_to(root))
            elif source.is_dir():
                self._add_folder(source, target, shown, root)
            elif names.is_archive(source.name) and source.is_file():
                self._add_archive(source, target, shown)
            else:
                self._add_file(source, target, shown)
        except Exception as error:  # whatever it is, it is this student's trouble alone
            self._note(shown, describe(error))

    def _pass_over_link(self, link: Path, shown: str, leads_inside: bool) -> None:
        """Follow no link to a folder, out of the hand-in, or to nowhere."""
        self._pass_over(shown, Message("staging.not-theirs"))
        is_own_folder = leads_inside and os.path.isdir(link)
        if is_own_folder or is_code(link) or names.is_archive(link.name):
            self._note(os.path.dirname(shown), Message("staging.link", name=quoted(link.name)))

    def _pass_over_built(self, shown: str) -> None:
        """List a folder once, however many files a build has left in it."""
        if shown not in self._build_folders:
            self._build_folders.add(shown)
            self._pass_over(shown, Message("staging.built"))

    def _add_file(self, source: Path, target: Path, shown: str) -> None:
        """Copy a file if it can affect a grade. An executable can if it is the whole entry."""
        parts = target.relative_to(self._copy.folder).parts
        size = source.stat().st_size
        is_wanted = names.is_wanted(parts, size) or (
            source == self._entry and is_executable(source)
        )
        if names.is_built(parts):
            self._pass_over_built(os.path.dirname(shown))
        elif not is_wanted or not source.is_file():
            self._copy.unused.append(shown)
        elif self._bytes_copied + size > self._allowance.most_bytes:
            raise ArchiveError(
                Message("staging.too-large", most=self._allowance.most_bytes // 2**20)
            )
        elif os.path.lexists(target):
            raise ArchiveError(Message("staging.bad-name", name=quoted(target.name)))
        else:
            self._bytes_copied += size
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, target)
            self._copy.files[target] = shown

    def _add_folder(self, source: Path, target: Path, shown: str, root: Path) -> None:
        if len(target.relative_to(self._copy.folder).parts) > MAX_FOLDERS:
            raise ArchiveError(Message("staging.deep-folders", most=MAX_FOLDERS))
        listing = sorted(os.listdir(source))
        holds_llk_judge = "llk_judge" in listing
        is_venv = "pyvenv.cfg" in listing
        for name in listing:
            own_name = names.readable(name)
            own_shown = os.path.join(shown, own_name)
            if holds_llk_judge and name in _OUR_FOLDERS:
                self._pass_over(own_shown, Message("staging.our-folder"))
            elif names.is_generated(name) or (is_venv and name in _VENV_FOLDERS):
                self._pass_over(own_shown, Message("staging.generated"))
            else:
                self._add(source / name, target / own_name, own_shown, root)

    def _add_archive(self, archive: Path, target: Path, shown: str) -> None:
        """Unpack an archive and copy its files. Of a damaged one, none: half would mislead."""
        if self._depth == MAX_DEPTH:
            raise ArchiveError(Message("staging.too-deep", most=MAX_DEPTH))
        with tempfile.TemporaryDirectory(dir=self._copy.folder.parent) as scratch:
            folder = Path(scratch, "unpacked").resolve()
            faults = list(archives.unpack(archive, folder, self._allowance).values())
            damage = [fault for fault in faults if archives.is_damage(fault)]
            if damage:
                raise ArchiveError(damage[0])
            for fault in faults:
                self._note(shown, fault)
            self._depth += 1
            try:
                self._add_folder(folder, target, shown, folder)
            finally:
                self._depth -= 1

    def _pass_over(self, shown: str, reason: Message) -> None:
        self._copy.passed_over.append((shown, reason))

    def _note(self, shown: str, fault: Message) -> None:
        """Record a fault: damage as the student's problem, any other as a reason for no mark.

        One reason of each kind is enough, since a limit may stop many files.
        """
        named = in_file(shortened(os.path.basename(shown), 60), fault)
        if archives.is_damage(fault):
            self._copy.problems.append(named)
        elif fault.kind not in self._kinds_noted:
            self._kinds_noted.add(fault.kind)
            self._copy.no_mark_reasons.append(named)
