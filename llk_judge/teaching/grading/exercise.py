"""The teacher's cases as a whole. They are checked before anybody is judged by them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from llk_judge.core.check.checker import first_fault
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.decoding import chunked
from llk_judge.core.reader.sizes import Size, size_text
from llk_judge.core.replay import read_cases
from llk_judge.messages.errors import UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import CaseFile, GivenOptions
from llk_judge.testing.run.trial import Task


@dataclass(frozen=True)
class Extent:
    """How much one input asks of a program."""

    settings: Settings  # with `size_line` if the input has one
    size: Size  # the most rows and the most columns of its boards
    queries: int  # the most on one board


def extent_of(task: Task) -> Extent:
    settings, sizes, counts = task.settings, [(1, 1)], [0]
    for case in read_cases(task.source(), task.settings):
        settings = settings._replace(size_line=case.size_line)
        sizes.append(case.board.size)
        counts.append(sum(1 for _ in case.queries))
    rows, columns = map(max, zip(*sizes))
    return Extent(settings, (rows, columns), max(counts))


def check_exercise(
    cases: Sequence[CaseFile], tasks: Mapping[str, Task], given: GivenOptions
) -> None:
    """Refuse a slip that would cost right programs their marks."""
    extents = [extent_of(tasks[case.name]) for case in cases]
    [(usual, count)] = Counter(extent.size for extent in extents).most_common(1)
    for case, extent in zip(cases, extents):
        is_stated = extent.settings.size or extent.settings.size_varies
        if extent.size != usual and count > max(1, (len(cases) - 1) / 2) and not is_stated:
            sizes = {"found": size_text(extent.size), "usual": size_text(usual)}
            raise UsageError(
                in_file(case.path, Message("grading.odd-size", **sizes, args=case.args))
            )
    for case in cases:
        task, printing = tasks[case.name], case.options(given)[1]
        if case.expected.is_file() and not (printing.json or printing.compat):
            expected = case.expected.read_bytes()
            if fault := first_fault(task.source(), chunked(expected), task.settings):
                message = Message("grading.wrong-answer-file", what=fault.message)
                raise UsageError(in_file(case.expected, message))
