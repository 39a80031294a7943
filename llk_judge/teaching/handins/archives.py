"""Unpacking an archive. Neither its names nor the sizes that it states are trusted."""

from __future__ import annotations

import errno
import io
import os
import re
import shutil
import struct
import subprocess
import tempfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins.names import is_build_folder, is_clutter, is_wanted
from llk_judge.teaching.roster.tables import encoding_of
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch, run_process
from llk_judge.testing.toolchains.programs import SMALL_FILE

MAX_FOLDERS = 30  # above one file

_UTF8_NAME, _UNICODE_PATH = 0x800, 0x7075  # a flag of a zip's entry, and one of its extra fields
_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError)
_BAD_NAME = (errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EILSEQ)


class ArchiveError(UsageError):
    """An archive is damaged, or passes a limit."""


class NoToolError(ArchiveError):
    """This machine cannot open that kind of archive."""


@dataclass
class Allowance:
    """What an archive and those inside it may hold, apart from clutter and build folders."""

    most_entries: int
    most_bytes: int
    entries: int = 0
    size: int = 0

    def spend(self, size: int) -> None:
        self.entries, self.size = self.entries + 1, self.size + size
        if self.entries > self.most_entries:
            raise ArchiveError(Message("handins.too-many", most=self.most_entries))
        if self.size > self.most_bytes:
            raise ArchiveError(Message("handins.too-large", most=self.most_bytes // 2**20))


def unpack(path: Path, folder: Path, allowance: Allowance) -> dict[Path, Message]:
    """Unpack an archive into a folder. Return the files that failed, each with the reason.

    A file that cannot affect a grade is left as a stand-in, with its name and no content.
    """
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        if path.suffix.lower() != ".zip":
            path = _converted_to_zip(path, Path(scratch), 5 * allowance.most_bytes)
        with _CappedFile(path, min(max(allowance.most_bytes // 6, 2**21), 2**27)) as file:
            try:
                archive = zipfile.ZipFile(file)
            except ArchiveError:
                raise
            except (*_DAMAGE, OSError):
                raise ArchiveError(Message("handins.unreadable")) from None
            # `zipfile` unpacks the other methods with no bound on memory.
            methods = {entry.compress_type for entry in archive.infolist()}
            if methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                return _extract_all(archive, folder, allowance)
        copy = _converted_to_zip(path, Path(scratch), 5 * allowance.most_bytes)
        return unpack(copy, folder, allowance)


class _CappedFile(io.FileIO):
    """`zipfile` reads the list of entries in one piece, and needs ten times that in memory."""

    def __init__(self, path: Path, most: int) -> None:
        super().__init__(path)
        self._most = most

    def read(self, size: int | None = -1) -> bytes:
        if size and size > self._most:
            raise ArchiveError(Message("handins.long-index", most=self._most // 2**20))
        return super().read(size)


def _extract_all(
    archive: zipfile.ZipFile, folder: Path, allowance: Allowance
) -> dict[Path, Message]:
    """The whole list is judged before anything is written."""
    places: dict[tuple[str, ...], zipfile.ZipInfo | None] = {}  # None stands for a folder
    for entry, name in zip(archive.infolist(), _names_in(archive)):
        parts = [part for part in re.split(r"[/\\]+", name) if part not in ("", ".")]
        if ".." in parts or re.match(r"[/\\].|[A-Za-z]:[/\\]", name) or len(parts) > MAX_FOLDERS:
            raise ArchiveError(Message("handins.escapes", name=quoted(name)))
        clutter = [at for at, part in enumerate(parts) if is_clutter(part)]
        if clutter:
            places[tuple(parts[: clutter[0] + 1])] = None
        elif parts:
            if is_wanted(parts, entry.file_size) or not any(map(is_build_folder, parts)):
                allowance.spend(entry.file_size)
            places[tuple(parts)] = None if name.endswith(("/", "\\")) else entry
    folder.mkdir(exist_ok=True)
    faults = {}
    for place, file in places.items():
        target = folder.joinpath(*map(_allowed_name, place))
        try:
            (target.parent if file else target).mkdir(parents=True, exist_ok=True)
            if file:
                _extract(archive, file, target, is_wanted(place, file.file_size))
        except UnicodeEncodeError:
            raise  # the fault of this machine's locale
        except (*_DAMAGE, OSError) as error:
            number = error.errno if isinstance(error, OSError) else None
            if number not in (None, errno.EINVAL, *_BAD_NAME):
                raise  # such as a full disk, which would spoil everybody's mark
            kind = "handins.bad-name" if number in _BAD_NAME else "handins.unreadable"
            faults[target] = Message(kind, name=quoted(place[-1]))
    return faults


def _extract(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path, is_needed: bool
) -> None:
    is_executable = entry.external_attr >> 16 & 0o100 and not target.suffix
    with target.open("wb") as file:
        if is_needed or is_executable:
            with archive.open(entry) as source:  # it yields no more than the stated size
                shutil.copyfileobj(source, file)
        else:
            file.truncate(min(entry.file_size, SMALL_FILE))
    if is_executable:
        target.chmod(0o755)


def _allowed_name(name: str) -> str:
    """Return a name that every system allows."""
    name = re.sub(r'[\x00-\x1f:*?"<>|]', "_", name)
    return name if len(os.fsencode(name)) < 250 else name[:40] + name[-20:]


def _names_in(archive: zipfile.ZipFile) -> list[str]:
    """A name that is not marked as Unicode is in the code page of whoever zipped it."""
    names = list(map(_stated_name, archive.infolist()))
    unknown = b"\n".join(name for name in names if isinstance(name, bytes))
    encoding = encoding_of(unknown, ["utf_8", "gb18030", "cp850"]) if unknown else ""
    return [name if isinstance(name, str) else name.decode(encoding, "replace") for name in names]


def _stated_name(entry: zipfile.ZipInfo) -> str | bytes:
    extra = entry.extra
    while len(extra) >= 4:
        field, size = struct.unpack_from("<HH", extra)
        if field == _UNICODE_PATH and size > 5:  # a version and a checksum come first
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    is_known = entry.flag_bits & _UTF8_NAME or entry.orig_filename.isascii()
    return entry.orig_filename if is_known else entry.orig_filename.encode("cp437")


def _converted_to_zip(path: Path, folder: Path, most_bytes: int) -> Path:
    command = [_find_bsdtar(), "-cPf", "copy.zip", "--format", "zip"]
    command += ["--options", "zip:compression=store", f"@{os.path.abspath(path)}"]
    limits = Limits(seconds=60 + most_bytes / 2**26, output=most_bytes)
    for locale in ("C", "C.UTF-8"):  # the first keeps a name's bytes, but fails on Unicode names
        launch = Launch(command=command, folder=folder, variables=(("LC_ALL", locale),))
        run = run_process(launch, b"", limits)
        if run.overrun:
            raise ArchiveError(Message("handins.too-large", most=most_bytes // 2**20))
        if not run.status and (folder / "copy.zip").exists() and not run.stderr:
            return folder / "copy.zip"
    raise ArchiveError(Message("handins.unreadable"))


def _find_bsdtar() -> str:
    """On Windows and macOS it is called tar."""
    for found in filter(None, map(shutil.which, ("bsdtar", "tar"))):
        if b"bsdtar" in subprocess.run([found, "--version"], capture_output=True).stdout:
            return found
    raise NoToolError(Message("handins.no-bsdtar"))
