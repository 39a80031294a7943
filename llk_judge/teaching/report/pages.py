"""The pages of a report. The templates say what is on them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from statistics import mean, median

import jinja2
from markupsafe import Markup

from llk_judge.messages.message import Message, printable
from llk_judge.teaching.grading.adjustments import Adjustments
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.report.attention import Attention, cause_message
from llk_judge.teaching.report.questions import count_open_rows, suggestion_of
from llk_judge.teaching.report.remarks import allowances_of, problems_of
from llk_judge.testing.results.commands import student_command

# The bars of "The spread of marks", each with its lowest mark.
_BANDS = {"100": 100, "80–99": 80, "60–79": 60, "40–59": 40, "20–39": 20, "0–19": 0}


@dataclass(frozen=True)
class _CauseSummary:
    """One cause as the class page shows it."""

    name: str
    count: int  # of students
    picture: str  # the smallest SVG of it, or ""
    fault: Message | None  # what one of the programs was told


def student_page(standing: Standing, most: Fraction, language: str) -> bytes:
    """Return a student's page: one file, which names nobody else. `most` is the roster's scale."""
    row = standing.decisive
    feedback = row.grade.feedback
    return _render(
        "student.html",
        language,
        standing=standing,
        most=most,
        problems=problems_of(row),
        allowances=allowances_of(row.grade),
        command=student_command(feedback.repeat, language) if feedback else "",
    )


def class_page(
    standings: Sequence[Standing],
    handins: Handins,
    adjustments: Adjustments,
    attention: Attention,
    facts: Sequence[Message],
    language: str,
) -> bytes:
    """Return the teacher's page. `facts` say how the class was graded."""
    marks = [float(standing.mark or 0) for standing in standings if standing.is_in_the_mean]
    return _render(
        "class.html",
        language,
        standings=standings,
        by_student={standing.student: standing for standing in standings},
        handins=handins,
        most=handins.maximum,
        open_rows=count_open_rows(handins),
        adjustments=adjustments,
        attention=attention,
        count_to_look_at=len({who for look in attention.looks for who in look.standings}),
        facts=facts,
        figures=_figures(marks),
        bands=_count_by_band(marks),
        causes=_causes(standings, language),
    )


def _figures(marks: Sequence[float]) -> Message:
    """Return the line with the mean and the median."""
    if not marks:
        return Message("report.no-figures")
    return Message(
        "report.figures",
        count=len(marks),
        mean=round(mean(marks), 1),
        median=median(marks),
        full=marks.count(100),
    )


def _count_by_band(marks: Iterable[float]) -> dict[str, int]:
    counts = dict.fromkeys(_BANDS, 0)
    for mark in marks:
        band = next(label for label, lowest in _BANDS.items() if mark >= lowest)
        counts[band] += 1
    return counts


def _causes(standings: Iterable[Standing], language: str) -> list[_CauseSummary]:
    """Return the causes that occur in the class, the commonest first, then those with pictures."""
    grades_with = defaultdict(list)
    for standing in standings:
        if standing.cause:
            grades_with[standing.cause].append(standing.decisive.grade)
    summaries = []
    for cause, grades in grades_with.items():
        feedbacks = [grade.feedback for grade in grades if grade.feedback]
        pictures = [feedback.pictures[language] for feedback in feedbacks if feedback.pictures]
        faults = [feedback.fault for feedback in feedbacks]
        faults += [grade.first_fault for grade in grades if grade.first_fault]
        picture = min(pictures, key=len, default="")
        summaries.append(_CauseSummary(cause, len(grades), picture, faults[0] if faults else None))
    return sorted(
        summaries, key=lambda summary: (summary.count, bool(summary.picture)), reverse=True
    )


def _render(template: str, language: str, **values: object) -> bytes:
    return _templates(language).get_template(template).render(values).encode()


@cache
def _templates(language: str) -> jinja2.Environment:
    def as_text(value: object) -> object:
        """Put whatever a template prints into plain words. Jinja escapes them afterwards."""
        if isinstance(value, Markup):
            return value
        text = value.text(language) if isinstance(value, Message) else str(value)
        return "\n".join(map(printable, text.split("\n")))

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("llk_judge.teaching.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        language=language,
        say=Message,
        about=cause_message,
        mark_text=mark_text,
        suggestion_of=suggestion_of,
    )
    return templates
