"""One call by an online judge: files in, and a status and a message out."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from html import escape

from llk_judge.core.check.checker import Fault, JuryError, first_fault
from llk_judge.core.check.protocols import KATTIS_MESSAGE_FILE, Protocol
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.decoding import chunks_of
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import InputError, Notes, UsageError, in_file
from llk_judge.messages.message import Message

_OUTCOMES = ("accepted", "wrong-answer", "presentation-error")  # testlib's, by exit status
_REPORT_STARTS = (b"ok ", b"wrong ", b"FAIL ", b"<?xml")
_STREAM = r"/dev/(std...|fd/\d+)"  # /dev/stderr, /dev/fd/3


def answer_call(
    protocol: Protocol,
    words: Sequence[str],
    settings: Settings,
    language: str = "en",
    exact: bool = False,
    notes: Notes | None = None,
    as_xml: bool = False,
) -> tuple[int, str]:
    """Check the files that `words` name, and return the exit status and the message.

    The message also goes where the judge looks for it. A fault of the judge raises UsageError.
    """
    files = protocol.files(words)
    report = files.get("REPORT", "")
    if os.path.isfile(report) and not _is_stream(report):
        _check_report(report, files)
    status, message = protocol.report(_check_files(files, settings, exact, notes))
    text = message.text(language)
    if "FEEDBACK_DIR" in files:
        _write(os.path.join(files["FEEDBACK_DIR"], KATTIS_MESSAGE_FILE), text)
    if report and as_xml:
        start = f'<?xml version="1.0" encoding="utf-8"?><result outcome="{_OUTCOMES[status]}">'
        _write(report, f"{start}{escape(text)}</result>")
    elif report:
        _write(report, text)
    return status, text


def _check_files(
    files: dict[str, str], settings: Settings, exact: bool, notes: Notes | None
) -> Fault | None:
    """Return the first fault of the file OUT. A bad IN or a wrong ANS raises UsageError."""
    with ExitStack() as stack:

        def opened(path: str) -> Iterator[bytes]:
            if path == "-":
                return chunks_of(sys.stdin.buffer)
            return chunks_of(stack.enter_context(open(path, "rb")))

        source = Source(opened(files["IN"]), notes)
        answer = opened(files["ANS"]) if "ANS" in files else None
        out = files["OUT"]
        missing = out != "-" and not os.path.exists(out)  # the contestant's fault, as in testlib
        try:
            fault = first_fault(source, () if missing else opened(out), settings, answer, exact)
        except InputError as error:
            message = Message("checking.bad-input", path=files["IN"], what=error.message)
            raise UsageError(message) from None
        except JuryError as error:
            message = Message("checking.bad-answer", path=files["ANS"], what=error.message)
            raise UsageError(message) from None
    if missing:
        return Fault("form", in_file(out, Message("checking.no-output")))
    return fault


def _check_report(path: str, files: dict[str, str]) -> None:
    """Refuse to overwrite a file that is no report. A fourth name may be a slip of the shell."""
    inputs = [files[role] for role in ("IN", "OUT", "ANS") if os.path.exists(files[role])]
    with open(path, "rb") as file:
        start = file.read(10)
    is_input = any(os.path.samefile(path, other) for other in inputs)
    if is_input or (start and not start.startswith(_REPORT_STARTS)):
        raise UsageError(Message("files.other-kind", path=path, kind=Message("files.a-report")))


def _is_stream(path: str) -> bool:
    return bool(re.fullmatch(_STREAM, path))


def _write(path: str, text: str) -> None:
    with open(path, "a" if _is_stream(path) else "w", encoding="utf-8") as file:
        file.write(text + "\n")
