"""The files in an archive. Neither their names nor the sizes that they state are trusted."""

from __future__ import annotations

import bz2
import copy
import errno
import io
import lzma
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import IO

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.students import CHUNK, File
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch, run_process

_UTF8_NAME = 0x800  # a flag of a zip's entry
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, ValueError, EOFError)


class ArchiveError(UsageError):
    """An archive is damaged, or passes a limit."""


class NoToolError(ArchiveError):
    """This machine cannot open that kind of archive."""


@contextmanager
def open_archive(path: Path, shown: str, scratch: Path, most_bytes: int) -> Iterator[list[File]]:
    """Yield every entry. The parts of a folder's entry end with an empty one.

    Neither the list of entries nor a copy in another format may be far above `most_bytes`.
    """
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
        if path.suffix.lower() != ".zip":
            path = _converted_to_zip(path, Path(folder), 5 * most_bytes)
        with _CappedFile(path, min(max(most_bytes // 6, 2 * CHUNK), 2**27)) as file:
            with _blaming_the_archive():
                archive = zipfile.ZipFile(file)
            yield [_as_file(archive, entry, shown) for entry in archive.infolist()]


class _CappedFile(io.FileIO):
    """`zipfile` reads the list of entries in one piece, and needs ten times that in memory."""

    def __init__(self, path: Path, most: int) -> None:
        super().__init__(path)
        self._most = most

    def read(self, size: int | None = -1) -> bytes:
        if size and size > self._most:
            raise ArchiveError(Message("handins.long-index", most=self._most // 2**20))
        return super().read(size)


@contextmanager
def _blaming_the_archive() -> Iterator[None]:
    try:
        yield
    except ArchiveError:
        raise
    except (*_DAMAGE, OSError) as error:
        # bz2 reports damage as an OSError with no number, and a bad offset is an invalid argument.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise ArchiveError(Message("handins.unreadable")) from None


def _as_file(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, shown: str) -> File:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:  # Windows writes its code page, and macOS UTF-8
        with suppress(UnicodeEncodeError):
            name = decode_line(entry.orig_filename.encode("cp437"), likely_chinese=True)
    parts = tuple(part for part in re.split(r"[/\\]+", name) if part != ".")
    return File(
        parts=parts or ("",),
        shown=os.sep.join([shown, *parts]),
        size=entry.file_size,
        chunks=partial(_chunks_of, archive, entry),
    )


def _chunks_of(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    """Yield no more than the size that the entry states."""
    left, checksum = entry.file_size, 0
    with _blaming_the_archive(), _opened(archive, entry) as stream:
        while left and (chunk := stream.read(min(left, CHUNK))):
            left, checksum = left - len(chunk), zlib.crc32(chunk, checksum)
            yield chunk
        if checksum != entry.CRC:
            raise zipfile.BadZipFile


def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    """`zipfile` unpacks bzip2 and LZMA with no bound on memory, so we take those as they are."""
    if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return archive.open(entry)
    packed = copy.copy(entry)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, entry.compress_size
    del packed.CRC  # it is that of the unpacked bytes
    stream = archive.open(packed)
    if entry.compress_type == zipfile.ZIP_BZIP2:
        return bz2.BZ2File(stream)
    if entry.compress_type != zipfile.ZIP_LZMA:
        raise zipfile.BadZipFile
    _, _, _, _, setup, *_ = stream.read(9)  # the last four give a size that we need not believe
    options = {"lc": setup % 9, "lp": setup // 9 % 5, "pb": setup // 45}
    options |= {"id": lzma.FILTER_LZMA1, "dict_size": min(entry.file_size + 4096, 2**27)}
    return lzma.LZMAFile(stream, format=lzma.FORMAT_RAW, filters=[options])


def _converted_to_zip(path: Path, folder: Path, most_bytes: int) -> Path:
    bsdtar = _find_bsdtar(os.environ.get("PATH"))
    if not bsdtar:
        raise NoToolError(Message("handins.no-bsdtar"))
    command = [bsdtar, "-cPf", "copy.zip", "--format", "zip", "--options", "zip:compression=store"]
    launch = Launch(
        command=[*command, f"@{os.path.abspath(path)}"],
        folder=folder,
        variables=(("LC_ALL", "C.UTF-8"),),
    )
    run = run_process(launch, b"", Limits(seconds=60 + most_bytes / 2**26, output=most_bytes))
    if run.overrun:
        raise ArchiveError(Message("handins.too-large", most=most_bytes // 2**20))
    if run.status or not (folder / "copy.zip").exists():
        raise ArchiveError(Message("handins.unreadable"))
    return folder / "copy.zip"


@cache
def _find_bsdtar(path: str | None) -> str | None:
    """On Windows and macOS it is called tar."""
    for name in ("bsdtar", "tar"):
        found = shutil.which(name, path=path)
        if found and b"bsdtar" in subprocess.run([found, "--version"], capture_output=True).stdout:
            return found
    return None
