"""From chunks of bytes to lines, whatever the encoding and the line ends."""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message

MAX_LINE = 16 * 2**20
CHUNK = 2**16


def chunks_of(stream: BinaryIO) -> Iterator[bytes]:
    """Yield what a buffered stream has as soon as it has it, even if that is less than a chunk."""
    return iter(lambda: stream.read1(CHUNK), b"")  # type: ignore[attr-defined]


def chunked(data: bytes) -> Iterator[bytes]:
    return (data[start : start + CHUNK] for start in range(0, len(data), CHUNK))


def normalised(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Drop a byte order mark, turn UTF-16 into UTF-8, and end every line with LF."""
    after_cr = False
    ends_line = True
    for chunk in _without_mark(iter(chunks)):
        if not chunk:
            continue
        # A CR ends its line at once, so that nobody waits to see whether an LF follows.
        text = chunk[1:] if after_cr and chunk.startswith(b"\n") else chunk
        after_cr = chunk.endswith(b"\r")
        ends_line = after_cr or chunk.endswith(b"\n")
        yield text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
    if not ends_line:
        yield b"\n"


def _without_mark(chunks: Iterator[bytes]) -> Iterator[bytes]:
    head = b""
    marks = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    for chunk in chunks:
        head += chunk
        if not any(mark.startswith(head) for mark in marks):
            break
    else:
        chunks = iter(())  # a terminal would wait for a second end of file
    if head.startswith(marks[1:]):
        return map(str.encode, codecs.iterdecode(chain([head], chunks), "utf-16", "replace"))
    return chain([head.removeprefix(codecs.BOM_UTF8)], chunks)


def line_blocks(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Yield the lines that each chunk completes, without their LF."""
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
