"""From chunks of bytes to lines, whatever the encoding and the line ends."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message

MAX_LINE = 16 * 2**20
CHUNK = 2**16

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, *UTF16_MARKS)

# A table for `str.translate`, from what a Chinese keyboard types to ASCII.
NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
NARROW.update(str.maketrans("、−【】", ",-[]"))

_EMOJI_STYLES = "[\ufe0e\ufe0f\u20e3]"  # as text, as a picture, on a key


def chunks_of(stream: BinaryIO) -> Iterator[bytes]:
    """Yield what a buffered stream has as soon as it has it, even if that is less than a chunk."""
    while chunk := stream.read1(CHUNK):  # type: ignore[attr-defined]
        yield chunk


def chunked(data: bytes) -> Iterator[bytes]:
    """Cut bytes in memory into chunks, as a file would give them."""
    return (data[start : start + CHUNK] for start in range(0, len(data), CHUNK))


def normalised(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Drop a byte order mark, turn UTF-16 into UTF-8, and end every line with LF."""
    after_cr = False
    ends_line = True
    for chunk in _without_mark(iter(chunks)):
        if not chunk:
            continue
        # A CR ends its line at once, so that nobody waits to see whether an LF follows.
        text = chunk.removeprefix(b"\n") if after_cr else chunk
        after_cr = chunk.endswith(b"\r")
        ends_line = chunk.endswith((b"\r", b"\n"))
        if b"\r" in text:
            text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield text
    if not ends_line:
        yield b"\n"


def _without_mark(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Return the chunks without a byte order mark, and as UTF-8 if the mark says UTF-16."""
    head = b""
    for chunk in chunks:
        head += chunk
        if not any(mark.startswith(head) for mark in BYTE_ORDER_MARKS):
            break
    else:
        chunks = iter(())  # a terminal would wait for a second end of file
    if head.startswith(UTF16_MARKS):
        texts = codecs.iterdecode(chain([head], chunks), "utf-16", "replace")
        return (text.encode() for text in texts)
    return chain([head.removeprefix(codecs.BOM_UTF8)], chunks)


def line_blocks(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Yield the lines that each chunk completes, without their LF.

    Raises `LineError` for a line that is too long, or that has no end.
    """
    unfinished = bytearray()
    for chunk in chunks:
        lines = chunk.split(b"\n")
        unfinished += lines[0]
        if len(unfinished) > MAX_LINE:
            raise LineError(Message("reading.long-line", most=MAX_LINE // 2**20))
        if len(lines) > 1:
            lines[0] = bytes(unfinished)
            unfinished = bytearray(lines.pop())
            yield lines
    if unfinished:
        raise LineError(Message("reading.no-last-newline"))


def decode_line(line: bytes) -> str:
    """Read a line as UTF-8, else as GBK."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("gbk", "replace")


def plain_letters(text: str) -> str:
    """Join each accent to its letter, and drop the marks that only say how to draw an emoji."""
    if text.isascii():
        return text
    from unicodedata import normalize  # slow to import

    return normalize("NFC", re.sub(_EMOJI_STYLES, "", text))
