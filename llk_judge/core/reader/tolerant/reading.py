"""From a line that is not plain to a `Line`: its numbers, or a title, a comment or a blank."""

from __future__ import annotations

import re
from collections.abc import Sequence

from llk_judge.core.reader.line import Line
from llk_judge.core.reader.source import Source
from llk_judge.core.reader.tolerant.code import take_code
from llk_judge.core.reader.tolerant.loose_lines import read_line
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message

_JSON_KEY = rb'[\[{\s]*"[^"]*"\s*:'  # {"board":
_XML_TAG = rb"<(\?xml|!DOCTYPE|[A-Za-z][\w:.-]*(\s+[\w:.-]+=|/?>))"  # <level> or <row id=


def take_lines(
    source: Source, above: Sequence[Line], may_be_title: bool, may_be_code: bool
) -> list[Line]:
    """Take the next line, or all the rows of the source code that starts in it.

    Raises `InputError` if it cannot be read. `above` are the lines that were just skipped.
    """
    number = source.line + 1
    try:
        if may_be_title:
            refuse_documents(source)
        if may_be_code and (lines := take_code(source, above, may_be_title)):
            return lines
        return [read_line(source.take() or b"", number, may_be_title)]
    except LineError as error:
        raise source.error(error.message, number) from None


def is_skipped(raw: bytes) -> bool:
    """Say whether a line below the first is a comment or a blank."""
    try:
        return not read_line(raw, 0).values
    except LineError:
        return False


def refuse_documents(source: Source) -> None:
    """Raise an `InputError` if the next line is part of a JSON object or of XML."""
    line = (source.peek() or b"")[:1000].strip()
    if line == b"{":
        line += (source.peek(1) or b"")[:1000]
    if re.match(_JSON_KEY, line) and (b"{" in line or b"[" in line):
        raise source.error(Message("reading.json-object"), source.line + 1)
    if re.match(_XML_TAG, line):
        raise source.error(Message("reading.xml"), source.line + 1)
