"""From one line to its numbers: quickly where it is plain, and tolerantly where it is not."""

from __future__ import annotations

import re
from collections.abc import Sequence

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

MAX_DIGITS = 18
INT32 = range(-(2**31), 2**31)

_WORTH_JSON = 500  # bytes
_DIGITS = b"0123456789"
_DIGIT_VALUES = bytes.maketrans(_DIGITS, bytes(range(10)))
_DIGITS_AS_ZEROS = bytes.maketrans(_DIGITS, b"0" * 10)
_SPACES_AS_COMMAS = bytes.maketrans(b" \n", b",,")

_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
NARROW = {**_FULL_WIDTH, ord("、"): ord(","), ord("−"): ord("-")}
NARROW.update({ord("【"): ord("["), ord("】"): ord("]")})
_WRAPPERS = str.maketrans(dict.fromkeys("()[]{}\"'“”‘’\ufeff\u200b", " "))

# These are compiled on first use, which a plain file never comes to.
_CONTROL = r"[\x00-\x08\x0e-\x1f\x7f]"
_FIELD = r"[^\s,;]+"
_EMPTY_FIELD = r"(?:^|[,;])\s*[,;]"
_LOCAL_NUMBER = r"[+-]?(?:[0-9]{1,3}(?:[,'’\s][0-9]{3})+|[0-9]+)(?:[.,][0-9]+)?(?:[eE][+-]?[0-9]+)?"
_OTHER_SEPARATOR = r"\|?\s*-?\d+\s*([|:/\\&])(?:\s*-?\d+\s*(?:\1|$))+"
_NUMBER = r"[+-]?[0-9]+(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,4})?"
_EMPTY_CORNER = r"[,;]\s*0\s*[,;]\s*1\s*(?:$|[,;]\s*2\b)"  # as pandas saves a table with its labels


def single_digits(line: bytes) -> bytes | None:
    """Read digits between single spaces; return None for any other line."""
    if len(line) % 2 and line[1::2] == b" " * (len(line) // 2) and (digits := line[::2]).isdigit():
        return digits.translate(_DIGIT_VALUES)
    return None


def plain_numbers(line: bytes) -> Sequence[int] | None:
    """Read unsigned numbers between single spaces; return None for any other line."""
    if line.translate(None, _DIGITS + b" "):
        return None
    return _separated(line)


def plain_queries(lines: list[bytes]) -> list[int] | None:
    """Read many lines of four plain numbers at once; return None if any line is different."""
    text = b"\n".join(lines)
    if text.translate(None, _DIGITS) + b"\n" != b"   \n" * len(lines):
        return None
    return _separated(text)


def _separated(text: bytes) -> list[int] | None:
    """Parse digits between single separators. Return None for two in a row, or a long number."""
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


def tolerant_numbers(line: bytes) -> list[int]:
    """Read the numbers of a line as people and their programs write them."""
    text = _bare(line)
    # Tabs of uneven number are a spreadsheet's blank cell, where even ones are mere spacing.
    blank_cell = "\t\t" in text and re.search(r"\S\t\S", text) and re.search(r"\S\t\t+\S", text)
    if blank_cell or (("," in text or ";" in text) and re.search(_EMPTY_FIELD, text)):
        raise LineError(Message("reading.empty-field"))
    return [_number(field[0]) for field in re.finditer(_FIELD, text)]


def strict_numbers(line: bytes) -> list[int]:
    """Read a line that any `scanf` reads, and refuse the rest."""
    if line.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
        found: object = Message("reading.byte-order-mark")
    elif b"\r" in line:
        found = Message("reading.cr")
    elif not line:
        found = Message("reading.blank-line")
    else:
        numbers = list(plain_numbers(line) or tolerant_numbers(line))
        if " ".join(map(str, numbers)).encode() != line:
            found = quoted(decode_line(line))
        elif min(numbers) in INT32 and max(numbers) in INT32:
            return numbers
        else:
            found = str(next(number for number in numbers if number not in INT32))
    raise LineError(Message("reading.not-strict", found=found))


def words_and_numbers(line: bytes) -> tuple[list[str], int]:
    """Return the fields of a line that are no numbers, and how many are."""
    fields = re.findall(_FIELD, _bare(line[:100_000]))
    words = [field for field in fields if not re.fullmatch(_NUMBER, field)]
    return words, len(fields) - len(words)


def why_no_row(line: bytes, fault: Message, is_first: bool) -> Message:
    """Say what a line that is no row seems to be, where that is plainer than its `fault`."""
    text = _bare(line[:1000]).strip()
    if is_first and re.match(_EMPTY_CORNER, text):
        return Message("reading.labels")
    if separator := re.fullmatch(_OTHER_SEPARATOR, text):
        return Message("reading.separator", found=quoted(separator[1]))
    if not is_first and re.fullmatch(r"\W*([^\W\d]{3}|[一-龥]{2})\D*", text):
        return Message("reading.heading", found=quoted(text))
    return Message("reading.maybe-letters", what=fault) if may_be_letters(line) else fault


def may_be_letters(line: bytes) -> bool:
    """Say whether a line that holds more than numbers could be a row of characters."""
    words, numbers = words_and_numbers(line)
    return bool(words) and (len(words) + numbers == 1 or max(map(len, words)) == 1)


def local_numbers(text: str) -> list[str]:
    """Return the fields of a line such as `1,0;0,0` or `"1,001",0`, or none for any other line.

    Each field is then a number as some country writes it, and at least one is read as several.
    """
    if text.replace(" ", "").isdigit():
        return []  # so that a plain file compiles no pattern
    text = text.strip(" \t,;[](){}")
    for separator in ";\t ,":
        fields = [each.strip() for each in re.findall(f' ?"[^"]*"|[^{separator}]+', text)]
        numbers = [field.strip('"') for field in fields]
        are_local = len(fields) > 1 and all(re.fullmatch(_LOCAL_NUMBER, each) for each in numbers)
        if are_local and not all(re.fullmatch(_NUMBER, each) for each in numbers):
            return fields
    return []


def _bare(line: bytes) -> str:
    """Return a line without its comment, brackets, quotes and padding."""
    return uncommented(line).translate(_WRAPPERS).rstrip(" \t,;\xa0\u3000")


def uncommented(line: bytes) -> str:
    """Return a line as text, without its comment and with full-width characters made narrow."""
    # In UTF-8 and GBK the bytes of `#` and `/` are never part of another character, so a comment
    # can go before it is decoded, and its encoding does not matter.
    text = decode_line(line.partition(b"#")[0].partition(b"//")[0].rstrip().rstrip(b"\x1a"))
    if not text.isascii():
        text = text.translate(NARROW).partition("#")[0].partition("//")[0]
    if not text.isprintable() and (control := re.search(_CONTROL, text)):
        raise LineError(Message("reading.binary", found=quoted(control[0])))
    return text


def _number(field: str) -> int:
    if field.isascii() and field.removeprefix("-").isdigit() and len(field) <= MAX_DIGITS:
        return int(field)
    from decimal import Decimal  # slow to import

    if not re.fullmatch(_NUMBER, field) or (number := Decimal(field)) != number.to_integral():
        raise LineError(Message("reading.not-a-number", found=quoted(field)))
    if number and number.adjusted() >= MAX_DIGITS:
        raise LineError(Message("reading.long-number", found=quoted(field), most=MAX_DIGITS))
    return int(number)
