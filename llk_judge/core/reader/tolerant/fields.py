"""The numbers and the words in a line, as people and their programs write them."""

from __future__ import annotations

import re

from llk_judge.core.reader.decoding import NARROW, decode_line
from llk_judge.core.reader.fields import MAX_DIGITS, plain_numbers
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

_SEPARATORS_AS_SPACES = bytes.maketrans(b",;\t", b"   ")
_WRAPPERS = str.maketrans(dict.fromkeys("()[]{}\"'“”‘’\ufeff\u200b", " "))

_CONTROL = r"[\x00-\x08\x0e-\x1f\x7f]"
_BLOCK_COMMENT = rb"/\*.{0,200}?\*/"  # that ends in its own line
_FIELD = r"[^\s,;]+"
_EMPTY_FIELD = r"(?:^|[,;])\s*[,;]"  # 1,,2
_NUMBER = r"[+-]?[0-9]+(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,4})?"  # -1, 1.0 or 1.000e+00
_THOUSANDS = r"[0-9]{1,3}(?:[,'’\s][0-9]{3})+"  # 1,001 or 1 001
_LOCAL_NUMBER = rf"[+-]?(?:{_THOUSANDS}|[0-9]+)(?:[.,][0-9]+)?(?:[eE][+-]?[0-9]+)?"  # also 1,0
ONE_TAB = r"\S\t\S"
_SEVERAL_TABS = r"\S\t\t+\S"


def tolerant_numbers(line: bytes) -> list[int]:
    """Return the numbers of a line. Raises `LineError` if it holds anything else that counts."""
    spaced = line.strip(b" ").replace(b", ", b",").translate(_SEPARATORS_AS_SPACES)
    if numbers := plain_numbers(spaced.rstrip(b" ")):  # the commonest forms, and much quicker
        return list(numbers)
    text = bare(line)
    if _has_empty_field(text):
        raise LineError(Message("reading.empty-field"))
    return [_number(field[0]) for field in re.finditer(_FIELD, text)]


def _has_empty_field(text: str) -> bool:
    # If one tab parts some cells and several part others, a spreadsheet has left a cell blank.
    # Several tabs everywhere are mere spacing.
    if "\t\t" in text and re.search(ONE_TAB, text) and re.search(_SEVERAL_TABS, text):
        return True
    return ("," in text or ";" in text) and re.search(_EMPTY_FIELD, text) is not None


def _number(field: str) -> int:
    """Read a whole number in any spelling. Raises `LineError` for any other field."""
    if field.isascii() and field.removeprefix("-").isdigit() and len(field) <= MAX_DIGITS:
        return int(field)
    from decimal import Decimal  # slow to import

    number = Decimal(field) if re.fullmatch(_NUMBER, field) else None
    if number is None or number != number.to_integral():
        raise LineError(Message("reading.not-a-number", found=quoted(field)))
    if number and number.adjusted() >= MAX_DIGITS:
        raise LineError(Message("reading.long-number", found=quoted(field), most=MAX_DIGITS))
    return int(number)


def words_and_numbers(line: bytes) -> tuple[list[str], int]:
    """Return the fields of a line that are no numbers, and how many are."""
    fields = re.findall(_FIELD, bare(line[:100_000]))
    words = [field for field in fields if not re.fullmatch(_NUMBER, field)]
    return words, len(fields) - len(words)


def local_numbers(text: str) -> list[str]:
    """Return the fields of a line such as `1,0;0,0` or `"1,001",0`, or none for any other line.

    Each field is then one number as some country writes it, and we would misread at least one
    of them, as we take `1,0` for two numbers.
    """
    text = text.strip(" \t,;[](){}")
    for separator in ";\t ,":
        quoted_or_bare = f' ?"[^"]*"|[^{separator}]+'
        fields = [field.strip() for field in re.findall(quoted_or_bare, text)]
        numbers = [field.strip('"') for field in fields]
        are_local = all(re.fullmatch(_LOCAL_NUMBER, number) for number in numbers)
        are_usual = all(re.fullmatch(_NUMBER, number) for number in numbers)
        if len(fields) > 1 and are_local and not are_usual:
            return fields
    return []


def bare(line: bytes) -> str:
    """Return a line without its comment, brackets, quotes and padding."""
    return uncommented(line).translate(_WRAPPERS).rstrip(" \t,;\xa0\u3000")


def without_comments(line: bytes) -> bytes:
    """Return a line without `# this`, `// this` and `/* this */`.

    In UTF-8 and GBK the bytes of those marks are never part of another character, so a comment
    can go before it is decoded, and its encoding does not matter.
    """
    if b"/*" in line:
        line = re.sub(_BLOCK_COMMENT, b" ", line)
    return line.partition(b"#")[0].partition(b"//")[0]


def uncommented(line: bytes) -> str:
    """Return a line as text, without its comment and with full-width characters made narrow.

    Raises `LineError` for binary data.
    """
    text = decode_line(without_comments(line).rstrip().rstrip(b"\x1a"))
    if not text.isascii():
        text = text.translate(NARROW).partition("#")[0].partition("//")[0]
    if not text.isprintable() and (control := re.search(_CONTROL, text)):
        raise LineError(Message("reading.binary", found=quoted(control[0])))
    return text
