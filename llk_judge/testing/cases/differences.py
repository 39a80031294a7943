"""Where our output differs from a golden file, answer by answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from llk_judge.core.formats.cases import Answer
from llk_judge.core.formats.format import Settings
from llk_judge.core.output import Printing
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.source import Source
from llk_judge.core.replay import read_cases, replay
from llk_judge.messages.message import Message, printable, quoted

CONTEXT, MOST_LINES = 2, 5  # shown before a difference, and of each of its sides
_PART_OF_AN_ANSWER = re.compile(rb"\s*(\(\s*-?[0-9]+\s*,.*)?")  # a cell, or a blank line


class Difference(NamedTuple):
    place: list[Message]
    before: list[bytes]  # the lines of the answer that are still the same
    expected: list[bytes]
    found: list[bytes]

    def lines(self, in_full: bool) -> Iterator[str]:
        for sign, side in zip(" -+", (self.before[-CONTEXT:], self.expected, self.found)):
            shown = side if in_full else side[:MOST_LINES]
            yield from (sign + _visible(decode_line(line[:200])) for line in shown)
            if shown != side:
                yield sign + "..."


def differences(
    expected: bytes, found: bytes, source: Source, settings: Settings, printing: Printing
) -> Iterator[Difference]:
    """Yield a difference for each answer that has one. `found` is our output for `source`."""
    line, places = 1, _places(source, settings, printing)
    for old, new in zip_longest(_answers(expected), _answers(found), fillvalue=list[bytes]()):
        place = next(places, [])
        if old != new:
            start = _count_equal(old, new)
            end = _count_equal(old[start:][::-1], new[start:][::-1])
            place = [Message("testing.line", number=line + start), *place]
            yield Difference(
                place, old[:start], old[start : len(old) - end], new[start : len(new) - end]
            )
        line += len(old)


def _answers(output: bytes) -> list[list[bytes]]:
    """Split an output into answers: each is a line, with the route that follows it."""
    answers: list[list[bytes]] = []
    for line in output.splitlines():
        if not answers or not _PART_OF_AN_ANSWER.fullmatch(line):
            answers.append([])
        answers[-1].append(line)
    return answers


def _places(source: Source, settings: Settings, printing: Printing) -> Iterator[list[Message]]:
    """Yield the case and the query that each of our answers is about."""
    number = 0
    for case in read_cases(source, settings):
        where = [Message("checking.case", number=case.number)] if settings.format.many_cases else []
        rulings = replay(case, settings)
        answers = settings.format.answers(case, rulings, settings)
        if printing.json:  # which answers every query, whatever the format
            answers = (Answer("", ruling) for ruling in rulings)
        for text, ruling in answers:
            if ruling:
                number += 1
                query = settings.query_text(ruling.start, ruling.end)
                yield [
                    *where,
                    Message("checking.query", number=number, text=query, line=ruling.line),
                ]
            elif text:
                yield where


def _count_equal(old: list[bytes], new: list[bytes]) -> int:
    """Return how many lines are the same at the start of both."""
    unequal = (number for number, (one, other) in enumerate(zip(old, new)) if one != other)
    return next(unequal, min(len(old), len(new)))


def _visible(line: str) -> str:
    """Put quotes round a line whose difference may be nothing but spaces."""
    return printable(line) if line and line == line.strip() else quoted(line, 200)
