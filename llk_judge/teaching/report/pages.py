"""The pages of a report. The templates say what is on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import mean, median

import jinja2
from markupsafe import Markup

from llk_judge.messages.message import Message, printable
from llk_judge.teaching.grading.adjustments import Adjustments
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.report.attention import same_sources
from llk_judge.teaching.report.terminal import column_line, problems_of
from llk_judge.testing.results.terminal import forgiven_note, needed_note

BANDS = {"100": 100, "80–99": 80, "60–79": 60, "40–59": 40, "20–39": 20, "0–19": 0}  # their lowest


def student_page(standing: Standing, language: str) -> bytes:
    """It is one file, and names nobody else."""
    grade = standing.best.grade
    return _render(
        "student.html",
        language,
        standing=standing,
        problems=problems_of(standing.best),
        allowances=filter(None, [forgiven_note(grade.forgiven), needed_note(grade.needed)]),
    )


def class_page(
    standings: Sequence[Standing],
    handins: Handins,
    adjustments: Adjustments,
    looks: Sequence[tuple[Standing, Message]],
    lists: Mapping[str, Sequence[Message]],
    isolation: str,
    language: str,
) -> bytes:
    marks = [float(each.mark) for each in standings if each.mark is not None]
    by_cause: dict[str, list[Standing]] = {}
    for each in (each for each in standings if each.cause):
        by_cause.setdefault(each.cause, []).append(each)
    bands = Counter(next(label for label, low in BANDS.items() if mark >= low) for mark in marks)
    figures = Message("report.no-figures")
    if marks:
        middles = {"mean": round(mean(marks), 1), "median": median(marks)}
        figures = Message("report.figures", count=len(marks), full=bands["100"], **middles)
    return _render(
        "class.html",
        language,
        standings=standings,
        by_student={each.student: each for each in standings},
        handins=handins,
        adjustments=adjustments,
        looks=looks,
        twins=same_sources(standings),
        lists=lists,
        facts=[
            Message(f"report.isolation-{isolation}"),
            *map(column_line, filter(None, [handins.roster])),
        ],
        figures=figures,
        by_cause=sorted(by_cause.items(), key=lambda item: -len(item[1])),
        examples={cause: _example(group, language) for cause, group in by_cause.items()},
        bands={label: bands[label] for label in BANDS},
    )


def _example(group: list[Standing], language: str) -> tuple[str, Message | None]:
    """Return the smallest picture of a cause, if there is one, and what one program was told."""
    grades = [each.best.grade for each in group]
    feedbacks = [grade.feedback for grade in grades if grade.feedback]
    pictures = [each.pictures[language] for each in feedbacks if each.pictures]
    faults = [each.fault for each in feedbacks] + [grade.first_fault for grade in grades]
    return min(pictures, key=len, default=""), next(filter(None, faults), None)


def _about(cause: str, ending: str = "") -> Message:
    """Two causes are no faults of a program, so `stress` does not know them."""
    table = "report" if cause in ("no-source", "not-graded") else "causes"
    return Message(f"{table}.{cause}{ending}")


def _render(template: str, language: str, **values: object) -> bytes:
    return _templates(language).get_template(template).render(values).encode()


@cache
def _templates(language: str) -> jinja2.Environment:
    def as_text(value: object) -> object:
        """Whatever a template prints passes through here, and is escaped afterwards."""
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
    templates.globals.update(language=language, say=Message, about=_about, mark_text=mark_text)
    return templates
