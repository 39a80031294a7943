"""`grade`: a class's hand-ins on a folder of cases."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from llk_judge import __version__
from llk_judge.cli.console import NEGATIVE, describe, language, print_message, print_note
from llk_judge.cli.display import progress_line, terminal_look
from llk_judge.cli.grade_job import Job, parse_maximum, read_job
from llk_judge.cli.options import (
    ANY_PATH,
    Command,
    exact_option,
    folder_argument,
    game_fields,
    target_option,
    verdicts_option,
)
from llk_judge.cli.run_options import (
    accept_option,
    jobs_option,
    no_sandbox_option,
    recipe_options,
    run_options,
)
from llk_judge.cli.running import open_runner
from llk_judge.messages.errors import Note
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.grader import Grader
from llk_judge.teaching.grading.grades import Grade, Graded
from llk_judge.teaching.grading.standings import Standing, standings_of
from llk_judge.teaching.grading.store import Store
from llk_judge.teaching.handins.layouts.choosing import LAYOUTS
from llk_judge.teaching.handins.owners import OWNERS_FILE
from llk_judge.teaching.handins.reading import Handins, read_handins
from llk_judge.teaching.handins.staging import Submission
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.report.dry_run import dry_run_text
from llk_judge.teaching.report.files import INDEX, RESULTS
from llk_judge.teaching.report.folder import Folder
from llk_judge.teaching.report.gradebook import gradebook, write_gradebook
from llk_judge.teaching.report.questions import question_warnings
from llk_judge.teaching.report.remarks import column_line
from llk_judge.teaching.report.report import Report
from llk_judge.teaching.report.terminal import program_table, student_table
from llk_judge.testing.run.sandbox import scratch_folder


@click.command(cls=Command, short_help="Grade a class's hand-ins on a folder of cases.")
@folder_argument("EXERCISE")
@click.argument("handed_in", nargs=-1, required=True, metavar="PATH...", type=ANY_PATH)
@click.option("--dry-run", is_flag=True, help="Show whose each file is, and run nothing.")
@click.option(
    "--layout",
    type=click.Choice([*LAYOUTS, "students"]),
    help="Each PATH is that site's download, a plain class, or one student.",
)
@target_option("--report", "Write marks, a page for each student and one for the class.", "FOLDER")
@target_option("--roster", "The class list, as CSV or .xlsx. The report gets the marks for it.")
@click.option("--column", metavar="NAME", help="The heading of the roster's column for the marks.")
@click.option("--match", metavar="NAME", help="Match hand-ins by this column of the roster alone.")
@click.option(
    "--out-of", metavar="N", callback=parse_maximum, help="The maximum of the marks' column."
)
@target_option("--csv", "Write a gradebook with a row for each program.")
@run_options
@accept_option
@no_sandbox_option
@recipe_options
@exact_option
@verdicts_option
@jobs_option
@game_fields
def grade(folder: Path, handed_in: tuple[str, ...], **options: Any) -> int:
    """Run each student's program on each case of EXERCISE, and print a table of marks.

    A PATH is a download from Moodle, Canvas, Blackboard or Brightspace, a folder or an archive
    with an entry for each student, or one student's source or executable. EXERCISE/llk-terms.txt
    gives the limits. The exit status is 1 unless all pass every case.

    \b
    Example: llk-judge grade exercise submissions.zip --roster class.csv --dry-run
             llk-judge grade exercise submissions.zip --roster class.csv --report results
             llk-judge grade exercise handins/*.rb --run 'ruby {source}'
    """
    job = read_job(folder, [Path(path) for path in handed_in], options)
    if options["dry_run"]:
        with scratch_folder() as scratch:
            sys.stdout.write(dry_run_text(_read_handins(job, scratch), language()))
        return 0

    with open_runner(job.options, job.case_files, job.secrets) as runner:
        handins = _read_handins(job, runner.scratch)
        if job.roster:
            print_message(column_line(job.roster))
        grader = Grader(
            runner=runner,
            tasks=job.tasks,
            recipe=job.recipe,
            explains=bool(job.report),
            describe=describe,
            on_note=print_note,
        )
        if job.report:
            standings = _grade_into_report(job, handins, grader, job.report)
        else:
            standings = _grade_without_report(job, handins, grader)
    return 0 if all(row.grade.outcome.passed for row in _programs_of(standings)) else NEGATIVE


def _read_handins(job: Job, scratch: Path) -> Handins:
    """Find out who handed in what, and say which layouts the classes were read in."""
    handins = read_handins(
        job.paths,
        scratch,
        layout=job.options["layout"],
        roster=job.roster,
        ignored=[*job.own_paths, *job.case_files],
        as_one=bool(job.recipe),
        accept=job.options["accept"],
        owners_file=job.report.path / OWNERS_FILE if job.report else None,
    )
    layouts = []
    for site, count in Counter(student.site for student in handins.staged).items():
        kind = "handins.from-site" if site else "handins.plain"
        layouts.append(Message(kind, site=site.title(), count=count))
    print_message(Message("handins.read", layouts=layouts))
    return handins


def _grade_without_report(job: Job, handins: Handins, grader: Grader) -> list[Standing]:
    """Grade everybody, and show the table."""
    graded = _grade_all(job, handins, grader, grader.grade)
    standings = standings_of(graded, job.tasks, adjustments={})
    _show(job, standings)
    for warning in question_warnings(handins, owners_file=None):
        print_note(Note(warning, "warning"))
    return standings


def _grade_into_report(
    job: Job, handins: Handins, grader: Grader, folder: Folder
) -> list[Standing]:
    """Grade what the report has no result for, show the table, and write the report."""
    report = Report(folder, handins, language(), describe, print_note)
    outputs = [*job.outputs, grader.runner.scratch]
    store = Store(folder.path / RESULTS, grader, __version__, outputs, report.has_new_answers)
    graded = _grade_all(job, handins, grader, store.grade)
    standings = standings_of(graded, job.tasks, report.adjustments)
    _show(job, standings)

    facts = [Message(f"report.isolation-{grader.runner.isolation}"), *job.departures]
    advice = report.write(standings, facts)
    index = folder.path / INDEX
    print_message(
        Message("grading.wrote-report", path=index, count=len(standings), reused=store.reused)
    )
    if advice:
        print_message(advice)
    return standings


def _grade_all(
    job: Job, handins: Handins, grader: Grader, grade_one: Callable[[Submission], Grade]
) -> dict[Student, list[Graded]]:
    """Grade the students side by side. Whatever stops the work, the finished rows are printed."""
    students = list(handins.staged)
    done: dict[Student, list[Graded]] = {}

    def grade_student(student: Student) -> None:
        done[student] = grader.grade_attempt(handins.staged[student], grade_one)

    def show_progress(number: int) -> None:
        show(Message("grading.progress", number=number, count=len(students)))

    def in_order() -> dict[Student, list[Graded]]:
        return {student: done[student] for student in students if student in done}

    try:
        with progress_line(in_logs=True) as show:
            grader.runner.workers.map(grade_student, students, show_progress)
    except BaseException:
        if done:
            _print_table(job, standings_of(in_order(), job.tasks, {}), is_class=len(students) > 1)
            print_message(Message("grading.interrupted", number=len(done), count=len(students)))
        raise
    return in_order()


def _show(job: Job, standings: Sequence[Standing]) -> None:
    """Write the gradebook of `--csv`, and print the table."""
    rows = _programs_of(standings)
    try:
        if job.csv:
            write_gradebook(job.csv, gradebook(rows, job.tasks, language()), job.report, print_note)
    finally:  # neither a gradebook that is open in Excel nor a closed pipe loses the other copy
        _print_table(job, standings, is_class=len(standings) > 1)
    helped = [row for row in rows if row.grade.forgivable]
    if helped:
        print_note(Message("grading.lenient-helps", count=len(helped)))


def _print_table(job: Job, standings: Sequence[Standing], is_class: bool) -> None:
    """Print a row for each student. Whoever tries one student's programs gets a row for each."""
    if is_class or job.report:
        sys.stdout.write(student_table(standings, job.roster, terminal_look()))
    else:
        sys.stdout.write(program_table(_programs_of(standings), terminal_look()))


def _programs_of(standings: Sequence[Standing]) -> list[Graded]:
    """Return every graded program of every student. They are the keys of `points`."""
    return [row for standing in standings for row in standing.points]
