"""The report on a class: its own page, a page for each student, and the marks as CSV."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from urllib.parse import quote

from llk_judge.messages.errors import Note, OnNote
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.gradebook import Table, write_table
from llk_judge.teaching.grading.grades import Grader
from llk_judge.teaching.grading.marks import Score
from llk_judge.teaching.grading.page import Html, Page
from llk_judge.teaching.grading.store import FOLDER, check_report_folder
from llk_judge.teaching.grading.students import Student, picture, student_page
from llk_judge.testing.files import Kind, check_target, write_file

INDEX, MARKS, STUDENTS = "index.html", "marks.csv", "students"
_ANY = Kind(Message("files.a-report"), bool)  # whatever has its name in a report's folder
MANY_PROGRAMS = 3
BANDS = {"100": range(100, 101)}
BANDS.update({f"{low}–{low + 19}": range(low, low + 20) for low in (80, 60, 40, 20, 0)})


def check_report(folder: Path) -> None:
    """Refuse, before any grading, a folder that is no report or whose files must stay."""
    check_report_folder(folder)
    for path in filter(
        Path.exists, [folder / MARKS, folder / INDEX, *folder.glob(f"{STUDENTS}/*.html")]
    ):
        check_target(path, _ANY)


def write_report(
    folder: Path, students: Sequence[Student], grader: Grader, language: str, on_note: OnNote
) -> None:
    (folder / STUDENTS).mkdir(exist_ok=True)
    for student in students:
        write_file(folder / STUDENTS / student.page, student_page(student, grader, language))
    write_file(folder / INDEX, _class_page(Page(language), students))
    marks, as_written = folder / MARKS, folder / FOLDER / MARKS
    versions = {path.read_bytes() for path in (marks, as_written) if path.exists()}
    write_table(marks, _marks(students), on_note, was_edited=len(versions) > 1)
    write_file(as_written, marks.read_bytes())
    for student in (each for each in students if each.programs > MANY_PROGRAMS):
        on_note(Note(Message("grading.many-programs", name=student.name, count=student.programs)))


def _marks(students: Sequence[Student]) -> Table:
    skills = [score.skill for score in students[0].scores]
    table = [["student", "mark", "cause", "forgiven", *skills, "submission"]]
    for each in students:
        summary = [each.name, str(each.mark), each.grade.cause, " ".join(each.grade.forgiven)]
        table.append([*summary, *(str(score.points) for score in each.scores), each.handin.name])
    return table


def _class_page(page: Page, students: Sequence[Student]) -> bytes:
    def section(title: str, *content: object) -> Html:
        return page.tag("section", page.tag("h2", Message(f"report.{title}")), *content)

    tag, marks, title = page.tag, [student.mark for student in students], Message("report.title")
    causes = Counter(filter(None, (student.grade.cause for student in students))).most_common()
    links = [(tag("a", _name_of(cause), href=f"#{cause}"), count) for cause, count in causes]
    bands = [(label, sum(mark in band for mark in marks)) for label, band in BANDS.items()]
    average, middle = round(float(mean(marks)), 1), float(median(marks))
    figures = Message(
        "report.figures", count=len(marks), mean=average, median=middle, full=marks.count(100)
    )
    at_a_glance = (
        section("causes", _bars(page, "cause", links) if causes else Message("report.no-causes")),
        section("spread", _bars(page, "mark", bands)),
    )
    cards = [_cause_card(page, cause, students) for cause, _ in causes]
    return page.document(
        title,
        tag("h1", title),
        tag("p.note", figures),
        tag("div.columns", *at_a_glance),
        section("examples", tag("div.causes", *cards)) if cards else None,
        section(
            "students", _students_table(page, students), tag("p.note", Message("skills.scheme"))
        ),
    )


def _name_of(cause: str) -> Message:
    return Message(f"causes.{cause}-short")


def _bars(page: Page, title: str, counts: Sequence[tuple[object, int]]) -> Html:
    most = max(count for _, count in counts)
    rows = [(label, count, page.bar(count / most)) for label, count in counts]
    return page.table([Message(f"report.{title}"), Message("report.count"), ""], rows, "bars")


def _cause_card(page: Page, cause: str, students: Sequence[Student]) -> Html:
    """Show the smallest picture of a cause, or else what one program was told."""
    tag, grades = page.tag, [each.grade for each in students if each.grade.cause == cause]
    pictures = filter(None, (picture(grade.finding, page.language) for grade in grades))
    fault = grades[0].finding.trial.message if grades[0].finding else grades[0].first_fault
    heading = tag("h3", Message("report.so-many", what=_name_of(cause), count=len(grades)))
    meaning = tag("p.note", Message(f"causes.{cause}"), " ", tag("code", f"[{cause}]"))
    example = min(pictures, key=len, default=tag("pre.command", fault))
    return tag("article", heading, meaning, example, id=cause)


def _students_table(page: Page, students: Sequence[Student]) -> Html:
    def points(score: Score) -> Html:
        style = "full" if score.points == score.most else "part" if score.points else "none"
        return page.tag(f"span.{style}", score.points)

    skills = [
        page.joined([Message(f"skills.{each.skill}"), Html("<br>"), each.most])
        for each in students[0].scores
    ]
    rows = [
        (
            page.tag("a", each.name, href=f"{STUDENTS}/{quote(each.page)}"),
            page.tag("strong", each.mark),
            *map(points, each.scores),
            page.tag("code", each.grade.cause) if each.grade.cause else "",
        )
        for each in students
    ]
    titles = [Message("report.student"), Message("report.mark"), *skills, Message("report.cause")]
    return page.table(titles, rows, "students")
