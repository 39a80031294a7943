"""Sentences about the entries whose owner we cannot tell, which `owners.csv` asks about."""

from __future__ import annotations

from pathlib import Path

from llk_judge.messages.errors import in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.handins.students import Question


def count_open_rows(handins: Handins) -> int:
    """Return how many rows of `owners.csv` wait for the teacher."""
    return sum(question.rows for question in handins.questions)


def suggestion_of(question: Question) -> Message | None:
    if not question.suggestions:
        return None
    return Message("report.suggested", names=list(question.suggestions.values()))


def question_warnings(handins: Handins, owners_file: Path | None) -> list[Message]:
    """Return lines on the open questions, on rows whose entry is gone, and on unordered attempts.

    Without a report there is no `owners_file` to answer in.
    """
    warnings = []
    entries = [_with_suggestion(question) for question in handins.questions]
    if entries and owners_file:
        rows = count_open_rows(handins)
        warnings.append(Message("grading.open-rows", count=rows, path=owners_file, names=entries))
    elif entries:
        warnings.append(Message("grading.open-entries", count=len(entries), names=entries))
    for question in handins.questions:
        if question.why.kind == "handins.why-folder" and not question.suggestions:
            warnings.append(in_file(question.shown, question.why))  # it may be a section
            break
    for student in handins.staged:
        warnings += [in_file(student.label, doubt) for doubt in student.doubts]
    if handins.gone:
        warnings.append(Message("grading.gone", path=owners_file, names=handins.gone))
    return warnings


def _with_suggestion(question: Question) -> Message | str:
    suggestion = suggestion_of(question)
    if suggestion is None:
        return question.name
    return Message("grading.with-suggestion", name=question.name, suggestion=suggestion)
