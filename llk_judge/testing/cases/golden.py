"""Golden files: is our own output still what it was?"""

from __future__ import annotations

import os
import time
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from llk_judge.core.check.checker import questions
from llk_judge.core.output import judge_source
from llk_judge.core.reader.decoding import chunked
from llk_judge.core.reader.source import Source
from llk_judge.core.writing import FileKind, check_target, write_file
from llk_judge.messages.errors import (
    InputError,
    Notes,
    OnNote,
    UsageError,
    ignore,
    in_file,
    of_system,
)
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import CaseFile, GivenOptions, case_of, read_bytes
from llk_judge.testing.cases.differences import differences
from llk_judge.testing.cases.expected import is_text, link_as_text, note_unused_files
from llk_judge.testing.results.result import Result
from llk_judge.testing.run.outcome import Outcome

_OUTPUT = FileKind(Message("files.an-output"), is_text)


class GoldenTester:
    """Compares our output with the expected files of the `cases`. With `update` it writes them.

    A file that differs is shown by its first difference, or `in_full`.
    """

    def __init__(
        self,
        cases: list[CaseFile],
        given: GivenOptions,
        update: bool,
        on_note: OnNote,
        update_flag: str = "--update",
        in_full: bool = False,
    ) -> None:
        self._cases = cases
        self._given = given
        self._update = update
        self._on_note = on_note
        self._update_flag = update_flag
        self._in_full = in_full

    def result(self, case: CaseFile) -> Result:
        """Test one case. If it cannot be read or written, that is its result, and no exception."""
        began = time.monotonic()
        try:
            result = self._compare(case)
            note_unused_files(case, self._on_note)
        except InputError as error:
            result = _error(case, in_file(case.path, error.message))
        except UsageError as error:
            result = _error(case, error.message)
        except OSError as error:
            result = _error(case, of_system(error))
        if not result.is_routine:  # it failed or was updated, which a missing NAME.args may explain
            case.note_missing_args(self._on_note)
        return replace(result, seconds=time.monotonic() - began)

    def _compare(self, case: CaseFile) -> Result:
        golden = case.expected
        found = self._output(case, self._on_note)
        expected = read_bytes(golden) if golden.exists() else None
        if found == expected:
            return Result(name=case.name, outcome=Outcome.OK)
        if expected and (complaint := link_as_text(golden)):  # as git on Windows checks one out
            return _error(case, complaint)
        if self._update:
            self._check_writable(case, found)
            write_file(golden, found)
            message = Message("testing.updated", path=golden)
            return Result(name=case.name, outcome=Outcome.UPDATED, message=message)
        if expected is None:
            message = Message("testing.no-golden", path=golden, flag=self._update_flag)
            return Result(name=case.name, outcome=Outcome.FAIL, message=message)
        return self._difference(case, expected, found)

    def _difference(self, case: CaseFile, expected: bytes, found: bytes) -> Result:
        """Return the failure of a case whose output differs from its golden file."""
        settings, printing = case.options(self._given)
        asked = questions(Source(chunked(case.path.read_bytes())), settings)
        if printing.json:  # JSON has a line for each query, and none for a heading or a total
            asked = (question for question in asked if question.answer.ruling)
        first, *others = differences(expected, found, asked, self._in_full)
        diff: list[str | Message] = [*first.lines]
        if self._in_full:
            for other in others:
                diff += [Message("testing.also-differs", place=other.place), *other.lines]
        elif others:
            diff.append(Message("testing.more-differ", count=len(others)))
        message = Message("testing.differs", path=case.expected, place=first.place)
        return Result(name=case.name, outcome=Outcome.FAIL, message=message, diff=tuple(diff))

    def _output(self, case: CaseFile, on_note: OnNote = ignore) -> bytes:
        settings, printing = case.options(self._given)
        source = Source(chunked(case.path.read_bytes()), Notes(on_note, case.path), printing.strict)
        return "".join(judge_source(source, settings, printing)).encode()

    def _check_writable(self, case: CaseFile, output: bytes) -> None:
        """Raise UsageError if writing the expected file would destroy something.

        It may be a link: to an input, or to the expected file of another case.
        """
        golden = case.expected
        inputs = []
        if golden.is_symlink() or (golden.exists() and golden.stat().st_nlink > 1):
            inputs = [path for other in self._cases for path in (other.path, other.args)]
        check_target(golden, _OUTPUT, inputs)
        for other in self._users_of[os.path.realpath(golden)]:
            if other != case and not self._gives_output(other, output):
                raise UsageError(Message("testing.shared-golden", path=golden, other=other.path))

    def _gives_output(self, case: CaseFile, output: bytes) -> bool:
        try:
            return self._output(case) == output
        except (InputError, UsageError, OSError):  # that case reports it itself
            return False

    @cached_property
    def _users_of(self) -> dict[str, list[CaseFile]]:
        """The cases that read each expected file. A link may lead to one outside this run."""
        users = defaultdict(list)
        for case in self._cases:
            target = os.path.realpath(case.expected)
            users[target].append(case)
            if case.expected.is_symlink() and (owner := case_of(Path(target))):
                users[target].append(owner)
        return users


def _error(case: CaseFile, message: Message) -> Result:
    return Result(name=case.name, outcome=Outcome.ERROR, message=message)
