"""From a plain line to its numbers. Each function works on whole lines at once, for speed."""

from __future__ import annotations

from collections.abc import Sequence

from llk_judge.core.reader.decoding import BYTE_ORDER_MARKS, decode_line
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

MAX_DIGITS = 18
INT32 = range(-(2**31), 2**31)

_WORTH_JSON = 500  # bytes
_DIGITS = b"0123456789"
_DIGIT_VALUES = bytes.maketrans(_DIGITS, bytes(range(10)))
_DIGITS_AS_ZEROS = bytes.maketrans(_DIGITS, b"0" * 10)
_SPACES_AS_COMMAS = bytes.maketrans(b" \n", b",,")


def plain_numbers(line: bytes) -> Sequence[int] | None:
    """Read whole numbers between single spaces; return None for any other line."""
    if not line:
        return ()
    if digits := single_digits(line):
        return digits
    if line.translate(None, _DIGITS + b" -"):
        return None
    return _separated(line)


def single_digits(line: bytes) -> bytes | None:
    """Read digits between single spaces, into a byte each; return None for any other line."""
    if len(line) % 2 == 0 or line[1::2] != b" " * (len(line) // 2):
        return None
    digits = line[::2]
    return digits.translate(_DIGIT_VALUES) if digits.isdigit() else None


def plain_queries(lines: list[bytes]) -> list[int] | None:
    """Read many lines of four unsigned numbers at once; return None if any line is different."""
    text = b"\n".join(lines)
    separators = text.translate(None, _DIGITS) + b"\n"
    if separators != b"   \n" * len(lines):
        return None
    return _separated(text)


def _separated(text: bytes) -> list[int] | None:
    """Parse numbers between single separators. Return None for two in a row, or a long number."""
    if b"0" * (MAX_DIGITS + 1) in text.translate(_DIGITS_AS_ZEROS):
        return None
    text = text.translate(_SPACES_AS_COMMAS)
    try:
        if len(text) < _WORTH_JSON:
            return list(map(int, text.split(b",")))
        import json  # twice as fast as `int`, but slow to import; it refuses leading zeros

        numbers: list[int] = json.loads(b"[%b]" % text)
    except ValueError:
        return None
    return numbers


def strict_numbers(line: bytes) -> Sequence[int]:
    """Read a line that any `scanf` reads. Raises `LineError` for any other line."""
    numbers = plain_numbers(line)
    found: object
    if line.startswith(BYTE_ORDER_MARKS):
        found = Message("reading.byte-order-mark")
    elif b"\r" in line:
        found = Message("reading.cr")
    elif not line:
        found = Message("reading.blank-line")
    elif not numbers or " ".join(map(str, numbers)).encode() != line:
        found = quoted(decode_line(line))
    elif min(numbers) not in INT32:
        found = str(min(numbers))
    elif max(numbers) not in INT32:
        found = str(max(numbers))
    else:
        return numbers
    raise LineError(Message("reading.not-strict", found=found))
