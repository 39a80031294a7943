"""A case's expected file: whether it holds an output at all, and whether that is right."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from llk_judge.core.check.checker import Fault, first_fault
from llk_judge.core.reader.decoding import chunked, normalised
from llk_judge.messages.errors import Note, OnNote, UsageError, in_file
from llk_judge.messages.message import Message, quoted
from llk_judge.testing.cases.case_files import CaseFile, GivenOptions, read_bytes

if TYPE_CHECKING:
    from llk_judge.testing.run.trial import Task

_LONGEST_PATH = 4096  # bytes


def check_expected_files(
    cases: Iterable[CaseFile], tasks: Mapping[str, Task], given: GivenOptions, on_note: OnNote
) -> None:
    """Raise UsageError for an expected file that is wrong by the rule.

    A program is judged by the rule alone. But a file that disagrees shows that the case, or its
    options, are not what its author meant.
    """
    for case in cases:
        _, printing = case.options(given)
        if not case.expected.is_file() or printing.json or printing.compat:
            continue  # `load_tasks` has a note for `--json` and `--compat`
        note_unused_files(case, on_note)
        expected = case.expected.read_bytes()
        fault = _fault_in(expected, tasks[case.name])
        if fault is None:
            continue
        if link := link_as_text(case.expected):
            on_note(Note(link, "warning"))
        elif not is_text(expected):
            on_note(Note(Message("testing.binary-expected", path=case.expected), "warning"))
        else:
            case.note_missing_args(on_note)
            message = Message("testing.wrong-expected", what=fault.message)
            raise UsageError(in_file(case.expected, message))


def note_unused_files(case: CaseFile, on_note: OnNote) -> None:
    """Warn of a second expected file, such as NAME.ans beside NAME.out, that says otherwise."""
    files = [path for path in case.expected_names if path.is_file()]
    for unused in files[1:]:
        if read_bytes(unused) != read_bytes(files[0]):
            on_note(Note(Message("testing.two-goldens", used=files[0], unused=unused), "warning"))


def is_text(data: bytes) -> bool:
    """Say whether a file may be an output. A compiler's `a.out` beside `a.in` is none."""
    return b"\0" not in b"".join(normalised([data]))


def link_as_text(path: Path) -> Message | None:
    """Describe a file that holds only a path, which is how git on Windows checks out a link."""
    if path.stat().st_size > _LONGEST_PATH:
        return None
    target = path.read_bytes().decode(errors="replace").strip()
    if not target or not target.isprintable():
        return None
    if target.endswith((".out", ".ans", ".txt")) or os.path.isfile(path.parent / target):
        return Message("testing.link-as-text", path=path, target=quoted(target, 200))
    return None


def _fault_in(expected: bytes, task: Task) -> Fault | None:
    """Return the first fault of an expected output. Under `--route none` it may list routes."""
    settings = task.settings
    if settings.verdicts_only and b"(" in expected:
        with_routes = settings._replace(verdicts_only=False)
        if first_fault(task.source(), chunked(expected), with_routes) is None:
            return None
    return first_fault(task.source(), chunked(expected), settings)
