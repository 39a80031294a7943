"""The two validators of an exported problem. Each returns the exit status that Kattis expects."""

from __future__ import annotations

import sys

from llk_judge.core.check.calls import answer_call
from llk_judge.core.check.protocols import JUDGE_ERROR, PROTOCOLS
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.decoding import chunks_of
from llk_judge.core.reader.sizes import Size, size_text
from llk_judge.core.reader.source import Source
from llk_judge.core.replay import read_cases, replay
from llk_judge.messages.errors import InputError, UsageError
from llk_judge.messages.message import Message

KATTIS = PROTOCOLS["kattis"]


def validate_input(settings: Settings, language: str, largest: Size) -> int:
    """Accept standard input if `--strict` does, and it keeps the statement's promises."""
    source = Source(chunks_of(sys.stdin.buffer), strict=True)
    try:
        for case in read_cases(source, settings):
            size = case.board.size
            if size[0] > largest[0] or size[1] > largest[1]:
                found, most = size_text(size), size_text(largest)
                raise source.error(Message("reading.too-large", found=found, most=most))
            for ruling in replay(case, settings):
                if ruling.verdict.reason in settings.format.never_asked:
                    raise source.error(Message("reading.not-two-pieces"), ruling.line)
    except InputError as error:
        print(error.message.text(language), file=sys.stderr)
        return KATTIS.wrong
    return KATTIS.accepted


def validate_output(settings: Settings, language: str, has_answers: bool = True) -> int:
    """Judge standard input. The arguments are IN ANS FEEDBACK_DIR."""
    protocol = KATTIS if has_answers else KATTIS._replace(arguments="IN UNUSED FEEDBACK_DIR")
    try:
        status, _ = answer_call(protocol, sys.argv[1:], settings, language)
    except UsageError as error:
        print(Message("checking.fail", what=error.message).text(language), file=sys.stderr)
        return JUDGE_ERROR
    return status
