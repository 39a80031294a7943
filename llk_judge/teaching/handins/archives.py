"""Unpacking an archive. Neither its names nor the sizes that it states are trusted."""

from __future__ import annotations

import errno
import io
import os
import re
import shutil
import stat
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins import names
from llk_judge.teaching.handins.zip_names import names_in
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.run.watching import run_process
from llk_judge.testing.toolchains.languages import is_code
from llk_judge.testing.toolchains.programs import SMALL_FILE

MAX_FOLDERS = 30  # above one file
MAX_INDEX = 128 * 2**20  # bytes of any zip's list of entries
_LONGEST_NAME = 250  # bytes; file systems allow 255
_SLOWEST_COPY = 2**26  # bytes a second that we expect of bsdtar

Place = tuple[str, ...]  # a path inside an archive

_SLASHES = re.compile(r"[/\\]+")
_ABSOLUTE = re.compile(r"[/\\].|[A-Za-z]:[/\\]")  # /etc/passwd or C:\a.c, but not a bare /
_FORBIDDEN_IN_A_NAME = re.compile(r'[\x00-\x1f:*?"<>|]')
_SAFE_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}  # `zipfile` bounds their memory
_OF_THE_MACHINE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EMFILE, errno.ENFILE)


class ArchiveError(UsageError):
    """An archive is damaged, passes a limit, or needs a tool that this machine lacks."""


def is_damage(fault: Message) -> bool:
    """Say whether a fault lies in the archive itself, and not in our limits or our tools."""
    return fault.kind in ("staging.unreadable", "staging.escapes")


def is_of_the_machine(error: Exception) -> bool:
    """Say whether an error would spoil everybody's mark, as a full disk does."""
    return isinstance(error, OSError) and error.errno in _OF_THE_MACHINE


@dataclass
class Allowance:
    """How much may be unpacked, and how much of that has been."""

    most_entries: int
    most_bytes: int
    entries: int = 0
    size: int = 0

    def spend(self, entries: int, size: int) -> None:
        """Count some entries and their bytes, or raise `ArchiveError` and count nothing."""
        if self.entries + entries > self.most_entries:
            raise ArchiveError(Message("staging.too-many", most=self.most_entries))
        if self.size + size > self.most_bytes:
            raise ArchiveError(Message("staging.too-large", most=self.most_bytes // 2**20))
        self.entries += entries
        self.size += size


def unpack(path: Path, folder: Path, allowance: Allowance) -> dict[Path, Message]:
    """Unpack an archive into a folder. Return the files that failed, each with the reason.

    Raise `ArchiveError` if nothing can be unpacked. A file that cannot affect a grade, such as a
    video, costs no bytes of the allowance: it is left as a stand-in, which has only its name.
    """
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        if path.suffix.lower() == ".zip":
            with _CappedFile(path, _index_limit(allowance)) as file:
                archive = _opened(file)
                if all(entry.compress_type in _SAFE_METHODS for entry in archive.infolist()):
                    return _extract_all(archive, folder, allowance)
        # The copy also holds what we will pass over, so it may be larger than the allowance.
        copy = _converted_to_zip(path, Path(scratch), 5 * allowance.most_bytes)
        with _CappedFile(copy, _index_limit(allowance)) as file:
            return _extract_all(_opened(file), folder, allowance)


def names_in_zip(path: Path) -> list[str]:
    """Return the names of a zip's entries, with nothing unpacked. Anything else has none."""
    if not os.path.isfile(path):
        return []
    try:
        with _CappedFile(path, MAX_INDEX) as file:
            return names_in(_opened(file))
    except (OSError, ArchiveError):
        return []


def _index_limit(allowance: Allowance) -> int:
    """Return how many bytes the list of entries may take in an archive with this allowance."""
    share = allowance.most_bytes // 6  # 16 MiB of a student's 100: far more than honest zips need
    return min(max(share, 2 * 2**20), MAX_INDEX)


class _CappedFile(io.FileIO):
    """A file that refuses a very long read.

    `zipfile` reads the list of entries in one piece, and needs ten times that in memory.
    """

    def __init__(self, path: Path, most: int) -> None:
        super().__init__(path)
        self._most = most

    def read(self, size: int | None = -1) -> bytes:
        if size and size > self._most:
            raise ArchiveError(Message("staging.long-index", most=self._most // 2**20))
        return super().read(size)


def _opened(file: _CappedFile) -> zipfile.ZipFile:
    """Read a zip's list of entries, or raise `ArchiveError`."""
    try:
        return zipfile.ZipFile(file)
    except ArchiveError:
        raise
    except Exception:  # a damaged file makes `zipfile` raise almost anything
        raise ArchiveError(Message("staging.unreadable")) from None


class _Contents:
    """What a zip would put where, worked out before anything is written."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.folders: set[Place] = set()
        self.files: dict[Place, zipfile.ZipInfo] = {}
        self.faults: dict[Place, Message] = {}  # by the folder or the file that they spoil
        for entry, name in zip(archive.infolist(), names_in(archive)):
            self._add(entry, name)

    def _add(self, entry: zipfile.ZipInfo, name: str) -> None:
        """Record an entry as a file, a folder or a fault.

        Raise `ArchiveError` if its name is absolute, or starts with `..`.
        """
        place = tuple(part for part in _SLASHES.split(name) if part not in ("", "."))
        escapes = Message("staging.escapes", name=quoted(name))
        if _ABSOLUTE.match(name) or place[:1] == ("..",):
            raise ArchiveError(escapes)
        for depth, part in enumerate(place):
            if part == "..":
                self._add_fault(place[:depth], escapes)
                return
            if depth > MAX_FOLDERS:
                self._add_fault(place[:depth], Message("staging.deep-folders", most=MAX_FOLDERS))
                return
            if names.is_generated(part):  # such as .git: nothing below it is unpacked
                self.folders.add(place[: depth + 1])  # empty, so that it can be listed
                return
        if not place or name.endswith(("/", "\\")):
            self.folders.add(place)
            return
        self.files[place] = entry
        if stat.S_ISLNK(_mode(entry)) and is_code(Path(place[-1])):
            self.faults[place] = Message("staging.link", name=quoted(place[-1]))

    def _add_fault(self, folder: Place, fault: Message) -> None:
        self.folders.add(folder)
        self.faults[folder] = fault


def _extract_all(
    archive: zipfile.ZipFile, folder: Path, allowance: Allowance
) -> dict[Path, Message]:
    """Write a zip's folders and files, if the allowance covers them. Return the faults."""
    contents = _Contents(archive)
    # What a build has left, such as Debug/main.obj, does not count against the student.
    count = len(contents.folders) + sum(1 for place in contents.files if not names.is_built(place))
    sizes = [entry.file_size for place, entry in contents.files.items() if _is_needed(place, entry)]
    allowance.spend(count, sum(sizes))

    folder.mkdir(exist_ok=True)
    faults = dict(contents.faults)
    for place in [*sorted(contents.folders), *contents.files]:
        try:
            if place in contents.files:
                _extract(archive, place, contents.files[place], _path_of(place, folder))
            else:
                _path_of(place, folder).mkdir(parents=True, exist_ok=True)
        except Exception as error:  # a damaged file makes `zipfile` raise almost anything
            if is_of_the_machine(error) or isinstance(error, UnicodeEncodeError):
                raise  # the second means a locale in which no such name can be written
            faults[place] = _fault_of(error, place)
            if len(place) > 1:  # or a student with no other file would vanish from the class
                with suppress(OSError):
                    _path_of(place[:1], folder).mkdir()
    return {_path_of(place, folder): fault for place, fault in faults.items()}


def _fault_of(error: Exception, place: Place) -> Message:
    """Say why an entry could not be written. A seek to a damaged offset gives `EINVAL`."""
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        return Message("staging.bad-name", name=quoted(place[-1]))
    return Message("staging.unreadable")


def _extract(archive: zipfile.ZipFile, place: Place, entry: zipfile.ZipInfo, target: Path) -> None:
    """Write one file, or its stand-in. No other file is ever overwritten."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("xb") as file:
        if _is_needed(place, entry):
            with archive.open(entry) as source:  # it yields no more than the stated size
                shutil.copyfileobj(source, file)
        elif not names.is_built(place):
            # Pad it with zeros, so that later steps pass it over as they would the large file.
            file.truncate(SMALL_FILE)
    if _is_executable(place, entry):
        target.chmod(0o755)


def _is_needed(place: Place, entry: zipfile.ZipInfo) -> bool:
    """Say whether a file's content is written, and not only its name."""
    return names.is_wanted(place, entry.file_size) or _is_executable(place, entry)


def _is_executable(place: Place, entry: zipfile.ZipInfo) -> bool:
    """Say whether a file may run and has no suffix, as a program built on Unix has none."""
    return bool(_mode(entry) & stat.S_IXUSR) and not Path(place[-1]).suffix


def _mode(entry: zipfile.ZipInfo) -> int:
    """Return an entry's Unix mode, or 0 if it was zipped on Windows."""
    return entry.external_attr >> 16


def _path_of(place: Place, folder: Path) -> Path:
    """Return where an entry goes, under names that every system allows."""
    parts = []
    for part in place:
        name = _FORBIDDEN_IN_A_NAME.sub("_", part)
        if len(os.fsencode(name)) >= _LONGEST_NAME:
            name = name[:40] + name[-20:]  # keeps the suffix, and fits in any script
        parts.append(name)
    return folder.joinpath(*parts)


def _converted_to_zip(path: Path, folder: Path, most_bytes: int) -> Path:
    """Have bsdtar copy any archive into a zip without compression, or raise `ArchiveError`."""
    copy = folder / "copy.zip"
    bsdtar = _find_bsdtar()
    # `@FILE` copies the entries of another archive. `-P` keeps names such as `../a` as they are,
    # for `_Contents` to refuse. Nothing is unpacked here.
    command = [bsdtar, "-cPf", copy.name, "--format", "zip"]
    command += ["--options", "zip:compression=store", f"@{os.path.abspath(path)}"]
    limits = Limits(seconds=60 + most_bytes / _SLOWEST_COPY, output=most_bytes)
    for locale in ("C", "C.UTF-8"):  # the first keeps a name's bytes, but fails on Unicode names
        launch = Launch(command=command, folder=folder, variables=(("LC_ALL", locale),))
        run = run_process(launch, b"", limits)
        if run.overrun:
            raise ArchiveError(Message("staging.too-large", most=most_bytes // 2**20))
        if not run.status and copy.exists() and not run.stderr:
            return copy
    # If its entries can be listed, it may be sound, and hold what no zip can: a hard link, say.
    launch = Launch(command=[bsdtar, "-tf", os.path.abspath(path)], folder=folder)
    listing = run_process(launch, b"", Limits(seconds=limits.seconds))
    if listing.status and not listing.overrun:
        raise ArchiveError(Message("staging.unreadable"))
    raise ArchiveError(Message("staging.not-converted"))


def _find_bsdtar() -> str:
    """Return the path of bsdtar, which Windows and macOS call tar, or raise `ArchiveError`."""
    for name in ("bsdtar", "tar"):
        found = shutil.which(name)
        if found and b"bsdtar" in subprocess.run([found, "--version"], capture_output=True).stdout:
            return found
    raise ArchiveError(Message("staging.no-bsdtar"))
