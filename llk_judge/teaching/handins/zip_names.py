"""The names of a zip's entries as text, whatever system wrote them."""

from __future__ import annotations

import re
import struct
import unicodedata
import zipfile

from llk_judge.teaching.roster.tables import encoding_of

_UTF8_FLAG = 0x800  # of an entry whose name is in UTF-8
_UNICODE_PATH = 0x7075  # the extra field that repeats an entry's name in UTF-8
_TWO_LETTERS = re.compile(r"(?=([^\W\d_]{2}))")  # finds `Mü`, `ül`, `ll` and so on in Müller


def names_in(archive: zipfile.ZipFile) -> list[str]:
    """Return the name of each entry.

    A name that is not marked as Unicode is in the encoding of whoever zipped it.
    """
    stated = [_stated_name(entry) for entry in archive.infolist()]
    encoding = _encoding(b"\n".join(name for name in stated if isinstance(name, bytes)))
    return [name if isinstance(name, str) else name.decode(encoding, "replace") for name in stated]


def _stated_name(entry: zipfile.ZipInfo) -> str | bytes:
    """Return the name as text if the zip says how to read it, and else its bytes."""
    extra = entry.extra
    while len(extra) >= 4:
        field, size = struct.unpack_from("<HH", extra)
        if field == _UNICODE_PATH and size > 5:  # a version and a checksum come first
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    if entry.flag_bits & _UTF8_FLAG or entry.orig_filename.isascii():
        return entry.orig_filename
    return entry.orig_filename.encode("cp437")  # as `zipfile` has decoded it


def _encoding(names: bytes) -> str:
    """Return UTF-8, or the code page of a Chinese or a Western Windows.

    Names are so short that GBK may be sound UTF-8 too: 源.cpp, the name that Visual Studio
    proposes, reads as one Armenian letter. So UTF-8 wins over GBK only if it spells something.
    """
    as_utf8 = _decoded(names, "utf_8")
    if as_utf8 is not None and _spells_something(as_utf8):
        return "utf_8"
    if _decoded(names, "gb2312") is not None:  # the common characters of GBK
        return "gb18030"
    return encoding_of(names, ["utf-8", "gb18030", "cp850"])


def _decoded(data: bytes, encoding: str) -> str | None:
    """Return the text, or None if the bytes are not in that encoding."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _spells_something(text: str) -> bool:
    """Say whether a text has a Chinese character, or a letter beyond ASCII within a word."""
    if any(_script(character) == "CJK" for character in text):
        return True
    pairs = [pair for pair in _TWO_LETTERS.findall(text) if not pair.isascii()]
    return any(_script(first) == _script(second) for first, second in pairs)


def _script(letter: str) -> str:
    """Return the first word of a letter's Unicode name: LATIN, CYRILLIC, CJK and so on."""
    return unicodedata.name(letter, "").partition(" ")[0]
