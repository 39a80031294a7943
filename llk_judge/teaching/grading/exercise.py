"""The teacher's cases as a whole. They are checked before anybody is judged by them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import Size, size_text
from llk_judge.core.replay import read_cases
from llk_judge.messages.errors import OnNote, UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import CaseFile, GivenOptions, is_majority
from llk_judge.testing.cases.expected import check_expected_files
from llk_judge.testing.cases.tasks import load_tasks
from llk_judge.testing.run.trial import Task


@dataclass(frozen=True)
class Extent:
    """How much one input asks of a program."""

    settings: Settings  # with `size_line` if the input has one
    size: Size  # the most rows and the most columns of its boards
    queries: int  # the most on one board


def extent_of(task: Task) -> Extent:
    """Measure the boards of one input."""
    settings = task.settings
    most_rows, most_columns, most_queries = 1, 1, 0
    for case in read_cases(task.source(), task.settings):
        settings = settings._replace(size_line=case.size_line)
        rows, columns = case.board.size
        most_rows = max(most_rows, rows)
        most_columns = max(most_columns, columns)
        most_queries = max(most_queries, sum(1 for _ in case.queries))
    return Extent(settings, (most_rows, most_columns), most_queries)


def load_exercise(
    cases: Sequence[CaseFile], given: GivenOptions, on_note: OnNote
) -> dict[str, Task]:
    """Return a task for each case, by its name.

    Raise UsageError for a slip that would cost right programs their marks.
    """
    tasks = load_tasks(cases, given, on_note)
    _refuse_odd_size(cases, tasks)
    check_expected_files(cases, tasks, given, on_note)
    return tasks


def _refuse_odd_size(cases: Sequence[CaseFile], tasks: Mapping[str, Task]) -> None:
    """Refuse a board whose size is neither stated nor that of most others: it may lack a row."""
    extents = [extent_of(tasks[case.name]) for case in cases]
    [(usual, count)] = Counter(extent.size for extent in extents).most_common(1)
    if not is_majority(count, len(cases)):
        return
    for case, extent in zip(cases, extents):
        is_stated = extent.settings.size or extent.settings.size_varies
        if extent.size != usual and not is_stated:
            sizes = {"found": size_text(extent.size), "usual": size_text(usual)}
            message = Message("grading.odd-size", **sizes, args=case.args)
            raise UsageError(in_file(case.path, message))
