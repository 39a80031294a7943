"""From the files of cases to tasks, with the clean input that a program gets."""

from __future__ import annotations

import string
from collections.abc import Sequence
from dataclasses import replace

from llk_judge.core.formats.cases import Draft
from llk_judge.core.replay import read_cases
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.errors import InputError, Note, Notes, OnNote, UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import CaseFile, GivenOptions, read_text
from llk_judge.testing.cases.terms import note_unread_terms
from llk_judge.testing.run.trial import Task, make_task

_PLAIN = frozenset(string.digits + "-" + string.whitespace)  # what any scanf can read


def load_tasks(cases: Sequence[CaseFile], given: GivenOptions, on_note: OnNote) -> dict[str, Task]:
    """Return a task for each case, by its name. A case that cannot be read raises UsageError.

    Call this before any program runs, so that a bad case is never blamed on a program.
    """
    note_unread_terms(cases, on_note)
    tasks = {}
    for case in cases:
        settings, printing = case.options(given)
        chooses_routes = printing.route not in (None, "none") or printing.prefer
        if chooses_routes or printing.compat or printing.json:
            on_note(Note(in_file(case.path, Message("testing.printing-ignored"))))
        notes = Notes(on_note, case.path)
        try:
            task = make_task(case.path.read_bytes(), settings, printing.strict, notes)
        except InputError as error:
            raise UsageError(in_file(case.path, error.message)) from None
        tasks[case.name] = replace(task, data=_clean_input(read_text(case.path), task).encode())
    return tasks


def _clean_input(text: str, task: Task) -> str:
    """Return the text of a case as the handout describes it: with no commas, comments or titles.

    A text that holds only numbers, cells and white space stays as it is.
    """
    others = set(text) - _PLAIN
    if not others:
        return text
    rewritten = _as_generated(task)
    are_cells = others <= set(rewritten)  # as on a board of letters
    return text if are_cells else rewritten


def _as_generated(task: Task) -> str:
    """Write the boards and queries of a task as `gen` would."""
    drafts = []
    size_line = task.settings.size_line
    for case in read_cases(task.source(), task.settings):
        size_line = size_line or case.size_line
        drafts.append(Draft(case.board.rows, [(start, end) for _, start, end in case.queries]))
    # The cells hold the user's values already. Under the default rule, `write` changes none.
    settings = task.settings._replace(size_line=size_line, rules=Rules())
    return settings.format.write(drafts, settings)
