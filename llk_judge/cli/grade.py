"""`grade`: a class of submissions on a folder of cases."""

from __future__ import annotations

import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from llk_judge import __version__
from llk_judge.cli.console import NEGATIVE, language, print_message, print_note
from llk_judge.cli.display import progress_line, terminal_look
from llk_judge.cli.options import (
    ANY_PATH,
    Command,
    exact_option,
    folder_argument,
    game_fields,
    target_option,
    verdicts_option,
)
from llk_judge.cli.run_options import jobs_option, no_sandbox_option, recipe_options, run_options
from llk_judge.cli.running import open_runner
from llk_judge.core.options import settings_from
from llk_judge.messages.errors import Note, UsageError
from llk_judge.messages.message import Message, Option
from llk_judge.teaching.grading.adjustments import read_adjustments
from llk_judge.teaching.grading.grades import Grade, Graded, Grader
from llk_judge.teaching.grading.standings import Standing, standings_of
from llk_judge.teaching.grading.store import Store
from llk_judge.teaching.handins.arguments import find_students, for_own_commands
from llk_judge.teaching.handins.classes import ClassReader
from llk_judge.teaching.handins.enrolment import Enrolment, enrol
from llk_judge.teaching.handins.staging import submissions_of
from llk_judge.teaching.handins.students import Student, Submission
from llk_judge.teaching.report.folder import ADJUST, INDEX, RESULTS, Report
from llk_judge.teaching.report.gradebook import GRADEBOOK, as_csv, gradebook, write_keeping_edits
from llk_judge.teaching.report.pages import MANY_PROGRAMS
from llk_judge.teaching.report.terminal import grade_table
from llk_judge.teaching.roster import read_roster
from llk_judge.testing.cases.case_files import files_of, find_cases
from llk_judge.testing.cases.program_cases import load_tasks
from llk_judge.testing.cases.writing import check_target
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import make_recipe


@click.command(cls=Command, short_help="Grade a class of submissions on a folder of cases.")
@folder_argument()
@click.argument("submissions", nargs=-1, required=True, metavar="SUBMISSION...", type=ANY_PATH)
@target_option("--report", "Write marks, a page for each student and one for the class.", "FOLDER")
@target_option(
    "--roster", "The class list, as CSV or .xlsx. The report gets a copy with the marks."
)
@click.option("--column", metavar="NAME", help="The heading of the roster's column for the marks.")
@target_option("--csv", "Write a gradebook with a row for each submission.")
@run_options
@no_sandbox_option
@recipe_options
@exact_option
@verdicts_option
@jobs_option
@game_fields
def grade(
    folder: Path,
    submissions: tuple[str, ...],
    csv: Path | None,
    report: Path | None,
    roster: Path | None,
    column: str | None,
    **options: Any,
) -> int:
    """Run each SUBMISSION on each case under DIR, as test does, and print a table of scores.

    A SUBMISSION is a download from Moodle, Canvas or Blackboard, a folder with an entry for each
    student, or one student's source file, archive or executable. One that does not build gets CE.
    The exit status is 1 unless all pass every case.

    \b
    Example: llk-judge grade exercise handins --lenient --report results
             llk-judge grade exercise submissions.zip --roster class.csv --report results
             llk-judge grade exercise handins/*.rb --run 'ruby {source}'
    """
    settings_from(options)  # a contradiction here is no fault of any case
    if roster and not report:
        raise UsageError(Message("grading.needs", option=Option("roster"), other=Option("report")))
    if column is not None and not roster:
        raise UsageError(Message("grading.needs", option=Option("column"), other=Option("roster")))
    recipe, cases = make_recipe(options["build"], options["run"]), find_cases(folder, print_note)
    paths, ours = list(map(Path, submissions)), [folder, *filter(None, (report, csv, roster))]
    inputs = [*paths, *filter(None, [roster])]
    if csv:
        check_target(csv, GRADEBOOK, [*files_of(cases), *inputs])
    pages = Report(report, language(), print_note) if report else None
    if pages:
        pages.check(inputs)
    class_list = read_roster(roster, column) if roster else None
    tasks = load_tasks(cases, options, print_note)

    with open_runner(options, files_of(cases), [*ours, *paths]) as runner, ExitStack() as archives:
        reader = ClassReader(
            scratch=runner.scratch,
            archives=archives,
            ignored={path.resolve() for path in ours},
            in_sandbox=options["sandbox"],
        )
        found = (
            for_own_commands(paths, reader.in_sandbox) if recipe else find_students(paths, reader)
        )
        enrolment = enrol(found, class_list)
        _say_how_it_was_read(enrolment.students)
        grader = Grader(runner=runner, tasks=tasks, recipe=recipe, diagnoses=bool(report))
        store = None
        if pages:
            adjustments = read_adjustments(pages.folder / ADJUST, enrolment)
            pages.start()
            store = Store(pages.folder / RESULTS, grader, __version__)
        graded = _grade_all(runner, enrolment.students, store.grade if store else grader.grade)

    rows = [row for own in graded.values() for row in own]
    try:
        if csv:
            write_keeping_edits(csv, as_csv(gradebook(rows, tasks, language())), print_note)
    finally:  # neither a gradebook that is open in Excel nor a closed pipe loses the other copy
        sys.stdout.write(grade_table(rows, terminal_look()))
    if helped := sum(bool(row.grade.forgivable) for row in rows):
        print_note(Message("grading.lenient-helps", count=helped))
    if pages and store:
        standings = standings_of(graded, tasks, adjustments)
        uploads = pages.write(standings, enrolment, adjustments)
        _say_who_needs_a_look(standings, enrolment)
        counts = {"count": len(standings), "reused": store.reused}
        print_message(Message("grading.wrote-report", path=pages.folder / INDEX, **counts))
        if uploads:
            print_message(Message("grading.upload", paths=uploads))
    return 0 if all(row.grade.outcome.passed for row in rows) else NEGATIVE


def _grade_all(
    runner: Runner, students: Sequence[Student], grade_one: Callable[[Submission], Grade]
) -> dict[Student, list[Graded]]:
    """Whatever stops the work, the rows that are finished are printed."""
    done: dict[Student, list[Graded]] = {}

    def work(student: Student) -> None:
        rows = []
        for attempt in student.latest():
            with tempfile.TemporaryDirectory(
                dir=runner.scratch, ignore_cleanup_errors=True
            ) as stage:
                found = submissions_of(attempt, Path(stage))
                rows += [Graded(attempt, each, grade_one(each)) for each in found]
        done[student] = rows

    try:
        with progress_line(in_logs=True) as show:
            runner.workers.map(
                work,
                students,
                lambda count: show(Message("grading.progress", number=count, count=len(students))),
            )
    except BaseException:
        if done:
            rows = [row for student in students for row in done.get(student, ())]
            sys.stdout.write(grade_table(rows, terminal_look()))
            print_message(Message("grading.interrupted", number=len(done), count=len(students)))
        raise
    return {student: done[student] for student in students}


def _say_how_it_was_read(students: Sequence[Student]) -> None:
    layouts = [
        Message("handins.from-site" if site else "handins.plain", site=site.title(), count=count)
        for site, count in Counter(student.site for student in students).items()
    ]
    print_message(Message("handins.read", layouts=layouts))


def _say_who_needs_a_look(standings: Sequence[Standing], enrolment: Enrolment) -> None:
    for each in (each for each in standings if each.programs > MANY_PROGRAMS):
        name = each.student.full_name
        print_note(Message("grading.many-programs", name=name, count=each.programs))
    lists = {
        "missing": [person.label for person in enrolment.missing],
        "unmatched": [student.label for student in enrolment.unmatched],
        "not-graded": [each.student.label for each in standings if not each.is_final],
    }
    for kind, names in lists.items():
        if names:
            print_note(Note(Message(f"grading.{kind}", count=len(names), names=names), "warning"))
