"""Where our output differs from a golden file, answer by answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest

from llk_judge.core.check.checker import Question
from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.message import Message, printable, quoted

CONTEXT, MOST_LINES = 2, 5  # shown before a difference, and of each of its sides
_PART_OF_AN_ANSWER = re.compile(rb"\s*(\(\s*-?[0-9]+\s*,.*)?")  # a cell, or a blank line


def differences(
    expected: bytes, found: bytes, asked: Iterator[Question], in_full: bool
) -> Iterator[tuple[list[Message], list[str]]]:
    """Yield the place and the diff of each answer that differs. `found` answers what is `asked`."""
    line = 1
    for old, new in zip_longest(_answers(expected), _answers(found), fillvalue=list[bytes]()):
        question = next(asked, None)
        if old != new:
            start = _count_equal(old, new)
            end = _count_equal(old[start:][::-1], new[start:][::-1])
            diff = _shown(" ", old[:start][-CONTEXT:], in_full)
            diff += _shown("-", old[start : len(old) - end], in_full)
            diff += _shown("+", new[start : len(new) - end], in_full)
            place = question.place() if question else []
            yield [Message("testing.line", number=line + start), *place], diff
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
    unequal = (number for number, (one, other) in enumerate(zip(old, new)) if one != other)
    return next(unequal, min(len(old), len(new)))


def _shown(sign: str, lines: list[bytes], in_full: bool) -> list[str]:
    """Quotes go round a line whose difference may be nothing but spaces."""
    texts = [decode_line(line[:200]) for line in (lines if in_full else lines[:MOST_LINES])]
    texts = [
        printable(text) if text and text == text.strip() else quoted(text, 200) for text in texts
    ]
    return [sign + text for text in ([*texts, "..."] if lines[len(texts) :] else texts)]
