"""Golden files: is our own output still what it was?"""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from llk_judge.core.output import judge_source
from llk_judge.core.reader.decoding import chunked, decode_line, normalised
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import InputError, Notes, OnNote, UsageError, in_file, of_system
from llk_judge.messages.message import Message, printable, quoted
from llk_judge.testing.case_files import CaseFile, Typed
from llk_judge.testing.files import Kind, check_target, write_file
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.results import Result

DIFF_LINES = 5  # of each side

# A stale output may say anything, but a compiler's `a.out` beside `a.in` is none.
_OUTPUT = Kind(Message("files.an-output"), lambda data: b"\0" not in b"".join(normalised([data])))


def golden_results(
    cases: list[CaseFile], typed: Typed, update: bool, on_note: OnNote
) -> Iterator[Result]:
    inputs = [path for case in cases for path in (case.path, case.args) if path.exists()]
    for case in cases:
        began = time.monotonic()
        try:
            result = _compare(case, typed, inputs if update else None, Notes(on_note, case.path))
        except InputError as error:
            result = Result(
                name=case.name, outcome=Outcome.ERROR, message=in_file(case.path, error.message)
            )
        except UsageError as error:
            result = Result(name=case.name, outcome=Outcome.ERROR, message=error.message)
        except OSError as error:
            result = Result(name=case.name, outcome=Outcome.ERROR, message=of_system(error))
        yield replace(result, seconds=time.monotonic() - began)


def _compare(case: CaseFile, typed: Typed, spared: list[Path] | None, notes: Notes) -> Result:
    """Given the files to be `spared`, write an expected file that differs."""
    settings, printing = case.options(typed)
    source = Source(chunked(case.path.read_bytes()), notes, printing.strict)
    found = "".join(judge_source(source, settings, printing)).encode()
    golden = case.expected
    expected = b"".join(normalised([golden.read_bytes()])) if golden.exists() else None
    if found == expected:
        return Result(name=case.name, outcome=Outcome.OK)
    if spared is not None:
        is_link = golden.is_symlink() or (golden.exists() and golden.stat().st_nlink > 1)
        check_target(golden, _OUTPUT, spared if is_link else ())
        write_file(golden, found)
        return Result(
            name=case.name, outcome=Outcome.UPDATED, message=Message("testing.updated", path=golden)
        )
    if expected is None:
        return Result(
            name=case.name, outcome=Outcome.FAIL, message=Message("testing.no-golden", path=golden)
        )
    line, diff = _first_difference(expected.splitlines(), found.splitlines())
    return Result(
        name=case.name,
        outcome=Outcome.FAIL,
        message=Message("testing.differs", path=golden, line=line),
        diff=diff,
    )


def _first_difference(expected: list[bytes], found: list[bytes]) -> tuple[int, tuple[str, ...]]:
    """Return where two outputs part, and a diff of that place alone."""
    pairs = enumerate(zip(expected, found))
    same = next((n for n, (old, new) in pairs if old != new), min(len(expected), len(found)))
    old, new = expected[same : same + 100], found[same : same + 100]
    _, _, removed, _, added = SequenceMatcher(None, old, new).get_opcodes()[0]
    diff = []
    for sign, lines in (
        (" ", found[max(0, same - 2) : same]),
        ("-", old[:removed]),
        ("+", new[:added]),
    ):
        diff += [sign + _visible(decode_line(line[:200])) for line in lines[:DIFF_LINES]]
        if len(lines) > DIFF_LINES:
            diff.append(sign + "...")
    return same + 1, tuple(diff)


def _visible(line: str) -> str:
    """Put quotes round a line whose difference may be nothing but spaces."""
    return printable(line) if line and line == line.strip() else quoted(line, 200)
