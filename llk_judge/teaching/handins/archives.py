"""Opening a zip file that a student made. Only its code and its small files are taken out."""

from __future__ import annotations

import errno
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins.names import is_build_folder, is_clutter
from llk_judge.testing.build.languages import is_code
from llk_judge.testing.build.programs import BuildError

MAX_ENTRIES = 5000  # both without what is left behind in build folders
MAX_BYTES = 100 * 2**20
SMALL_FILE = 2**20  # bytes of a data file that a Python program may bring along
MAX_DEPTH = 3  # zips inside zips
MAX_FOLDERS = 30  # above one file

_UTF8_NAME = 0x800
_BAD_NAMES = (errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG)  # of entries


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


class Unpacker:
    """The limits hold for one zip together with all zips inside it."""

    def __init__(self) -> None:
        self._entries = self._bytes = 0

    def unpack(self, archive: Path, folder: Path, depth: int = 1) -> None:
        if depth > MAX_DEPTH:
            raise BuildError(Message("grading.zip-too-deep", most=MAX_DEPTH))
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with zipfile.ZipFile(archive) as opened:
                for entry, parts in self._wanted(opened.infolist()):
                    self._extract(opened, entry, folder.joinpath(*parts), depth)
        except BuildError:
            raise
        except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError):
            raise BuildError(Message("grading.zip-unreadable")) from None
        except OSError as error:
            if error.errno in _BAD_NAMES:
                raise BuildError(Message("grading.zip-unreadable")) from None
            raise

    def _wanted(self, entries: list[zipfile.ZipInfo]) -> list[tuple[zipfile.ZipInfo, list[str]]]:
        """Judge the whole list before anything is written."""
        wanted = []
        for entry in entries:
            name = _name_of(entry)
            parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
            if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", name) or len(parts) > MAX_FOLDERS:
                raise BuildError(Message("grading.zip-escapes", name=quoted(name)))
            path = Path(*parts)
            is_source = is_code(path) or path.suffix.lower() == ".zip"
            if any(map(is_clutter, parts)) or (
                not is_source and any(map(is_build_folder, parts[:-1]))
            ):
                continue
            self._entries += 1
            self._bytes += entry.file_size
            if self._entries > MAX_ENTRIES:
                raise BuildError(Message("grading.zip-too-many", most=MAX_ENTRIES))
            if self._bytes > MAX_BYTES:
                raise BuildError(Message("grading.zip-too-large", most=MAX_BYTES // 2**20))
            if (
                parts
                and not name.endswith(("/", "\\"))
                and (is_source or entry.file_size < SMALL_FILE)
            ):
                wanted.append((entry, [re.sub(r'[\x00-\x1f:*?"<>|]', "_", part) for part in parts]))
        return wanted

    def _extract(
        self, opened: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path, depth: int
    ) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        with opened.open(entry) as file:  # it gives no more than the size that the entry states
            target.write_bytes(file.read(entry.file_size))
        if is_zip(target) and zipfile.is_zipfile(target):
            inner = target.rename(target.with_name(f".{target.name}"))
            self.unpack(inner, target, depth + 1)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Windows writes names in its code page, and macOS in UTF-8 without saying so."""
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeEncodeError):
            return decode_line(entry.orig_filename.encode("cp437"), likely_chinese=True)
    return entry.filename
