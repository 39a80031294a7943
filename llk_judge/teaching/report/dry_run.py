"""What `--dry-run` prints: who would be graded on which files, and what would be passed over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from llk_judge.messages.errors import in_file
from llk_judge.messages.message import Message, printable
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.handins.staging import Staged
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.report.questions import count_open_rows, suggestion_of
from llk_judge.teaching.report.remarks import column_line, no_source

_Line = tuple[int, Message | str]  # how far it is indented, and its text


def dry_run_text(handins: Handins, language: str) -> str:
    """Return the whole listing, with two spaces for each step of depth."""
    text = []
    for depth, line in _lines(handins):
        words = line.text(language) if isinstance(line, Message) else printable(line)
        text.append("  " * depth + words + "\n")
    return "".join(text)


def _lines(handins: Handins) -> Iterator[_Line]:
    unmatched = set(handins.unmatched())
    for student, staged in handins.staged.items():
        if student.is_open:  # they are among the questions
            continue
        yield 0, student.label
        if student in unmatched:
            yield 1, Message("grading.no-row")
        else:
            yield from _roster_lines(student)
        yield from _attempt_lines(staged)
        for doubt in student.doubts:
            yield 1, doubt
    yield from _question_lines(handins)
    yield from _titled(Message("report.gone"), handins.gone)  # named in owners.csv, but absent
    passed_over = [in_file(shown, why) for shown, why in handins.passed_over]
    yield from _titled(Message("report.passed-over"), passed_over)
    yield from _titled(Message("report.missing"), [person.label for person in handins.missing()])
    if handins.roster:
        yield 0, column_line(handins.roster)


def _question_lines(handins: Handins) -> Iterator[_Line]:
    if handins.questions:
        title = Message("report.questions")
        yield 0, Message("report.so-many-items", what=title, count=count_open_rows(handins))
    for question in handins.questions:
        yield 1, in_file(question.shown, question.why)
        if suggestion := suggestion_of(question):
            yield 2, suggestion


def _roster_lines(student: Student) -> Iterator[_Line]:
    for person in sorted(student.people, key=lambda person: person.line):
        yield 1, Message("grading.row", line=person.line, name=person.label)


def _attempt_lines(staged: Staged) -> Iterator[_Line]:
    """Yield the attempt that counts, with its files and its problems, and then the others."""
    programs = {program.path for program in staged.programs}
    yield 1, Message("grading.counts", name=staged.attempt.name)
    for path, shown in staged.files.items():
        yield 2, Message("grading.a-program", name=shown) if path in programs else shown
    for shown in staged.unused:
        yield 2, Message("grading.not-used", name=shown)
    problems = [*staged.no_mark_reasons, *staged.problems]
    for problem in problems:
        yield 1, problem
    if not programs and not problems:
        yield 1, no_source()
    for name in staged.others:
        yield 1, Message("grading.does-not-count", name=name)


def _titled(title: Message, items: Sequence[Message | str]) -> Iterator[_Line]:
    """Yield a title with its items below it, or nothing if there are none."""
    if items:
        yield 0, title
    for item in items:
        yield 1, item
