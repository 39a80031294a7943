"""Where our output differs from a golden file, answer by answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from llk_judge.core.check.checker import Question
from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.message import Message, printable, quoted

CONTEXT = 2  # lines shown before a difference
MOST_LINES = 5  # shown of each side of a difference
_PART_OF_AN_ANSWER = re.compile(rb"\s*(\(\s*-?[0-9]+\s*,.*)?")  # (0,2), or a blank line


class Difference(NamedTuple):
    """An answer that differs: its line and query, and the lines of its diff."""

    place: list[Message]
    lines: list[str]


def differences(
    expected: bytes, found: bytes, asked: Iterator[Question], in_full: bool
) -> Iterator[Difference]:
    """Yield each answer that differs. `found` has one answer for each question that is `asked`."""
    line = 1
    for old, new in zip_longest(_answers(expected), _answers(found), fillvalue=list[bytes]()):
        question = next(asked, None)
        if old != new:
            same_at_start = _count_equal(old, new)
            same_at_end = _count_equal(old[same_at_start:][::-1], new[same_at_start:][::-1])
            diff = _shown(" ", old[:same_at_start][-CONTEXT:], in_full)
            diff += _shown("-", old[same_at_start : len(old) - same_at_end], in_full)
            diff += _shown("+", new[same_at_start : len(new) - same_at_end], in_full)
            place = [Message("testing.line", number=line + same_at_start)]
            if question:
                place += question.place()
            yield Difference(place, diff)
        line += len(old)


def _answers(output: bytes) -> list[list[bytes]]:
    """Split an output into answers: each is a line, with the route that follows it."""
    answers: list[list[bytes]] = []
    for line in output.splitlines():
        if not answers or not _PART_OF_AN_ANSWER.fullmatch(line):
            answers.append([])
        answers[-1].append(line)
    return answers


def _count_equal(old: list[bytes], new: list[bytes]) -> int:
    """Return how many lines are the same at the start of both."""
    for number, (one, other) in enumerate(zip(old, new)):
        if one != other:
            return number
    return min(len(old), len(new))


def _shown(sign: str, lines: list[bytes], in_full: bool) -> list[str]:
    """Return lines for a diff, each after its sign."""
    if in_full or len(lines) <= MOST_LINES:
        return [sign + _visible(line) for line in lines]
    return [sign + _visible(line) for line in lines[:MOST_LINES]] + [sign + "..."]


def _visible(line: bytes) -> str:
    """Return a line as text. Quotes go round one whose difference may be nothing but spaces."""
    text = decode_line(line[:200])
    if not text or text != text.strip():
        return quoted(text, 200)
    return printable(text)
