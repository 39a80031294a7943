"""The lines that go to an adapter, and those that come back.

To it:    2 2 0 0 1 1 7 0 3 7      rows, columns, two cells, and then the board row by row
From it:  llk yes 0 0 0 1 1 1      or `llk yes`, or `llk no`
"""

from __future__ import annotations

import re
from itertools import chain

from llk_judge.testing.diagnose.functions import MOST_CELLS, Answer, Question

# A line that is meant as an answer, well-formed or not: "llk yes 0 0 0 1", "llk no!"
_ANSWER_LINE = re.compile(rb"(?m)^[ \t]*llk[ \t]+(?:yes|no)\b.*")
# A line that may be a failed attempt at one: "llk true", "searching...llk yes"
_ATTEMPT = re.compile(rb"(?i)llk[ \t]+\S|llk(yes|no)")
_NUMBER = re.compile(rb"-?[0-9]{1,18}")


def question_line(question: Question) -> str:
    """Return a question as the adapter reads it, without the line break."""
    rows, start, end = question
    numbers = chain([len(rows), len(rows[0])], start, end, *rows)
    return " ".join(map(str, numbers))


def answer_lines(output: bytes) -> list[bytes]:
    """Return the lines that are meant as answers. The others are the game's own."""
    return [line.strip() for line in _ANSWER_LINE.findall(output)]


def may_be_meant_as_answer(line: bytes) -> bool:
    return bool(_ATTEMPT.search(line))


def read_answer(line: bytes) -> Answer:
    """Read one of the `answer_lines`. Raises ValueError if it is malformed."""
    _, verdict, *words = line.split()
    if verdict in (b"yes", b"no") and not words:
        return verdict == b"yes"
    if verdict != b"yes" or len(words) % 2 != 0:
        raise ValueError
    words = words[: 2 * MOST_CELLS]
    if not all(_NUMBER.fullmatch(word) for word in words):
        raise ValueError
    numbers = [int(word) for word in words]
    return list(zip(numbers[::2], numbers[1::2]))
