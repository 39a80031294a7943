"""`grade`: a class's hand-ins on a folder of cases."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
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
from llk_judge.core.writing import check_target
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option, quoted
from llk_judge.teaching.grading.exercise import check_exercise
from llk_judge.teaching.grading.grades import Grade, Graded, Grader
from llk_judge.teaching.grading.standings import standings_of
from llk_judge.teaching.grading.store import Store
from llk_judge.teaching.handins.layouts.choosing import LAYOUTS
from llk_judge.teaching.handins.reading import Handins, read_handins
from llk_judge.teaching.handins.staging import Submission
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.report.folder import INDEX, RESULTS, Folder
from llk_judge.teaching.report.gradebook import GRADEBOOK, as_csv, gradebook, write_keeping_edits
from llk_judge.teaching.report.report import Report
from llk_judge.teaching.report.terminal import column_line, fates, grade_table
from llk_judge.teaching.roster.roster import read_roster
from llk_judge.testing.cases.case_files import files_of, find_cases
from llk_judge.testing.cases.program_cases import load_tasks, scratch_folder
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.toolchains.programs import make_recipe


def _maximum(ctx: click.Context, param: click.Parameter, text: str | None) -> Fraction | None:
    if text is not None and not (re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,2})?", text) and float(text)):
        raise UsageError(Message("grading.bad-maximum", found=quoted(text)))
    return Fraction(text) if text else None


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
@click.option("--out-of", metavar="N", callback=_maximum, help="The maximum of the marks' column.")
@target_option("--csv", "Write a gradebook with a row for each program.")
@run_options
@no_sandbox_option
@recipe_options
@exact_option
@verdicts_option
@jobs_option
@game_fields
def grade(
    folder: Path,
    handed_in: tuple[str, ...],
    csv: Path | None,
    report: Path | None,
    roster: Path | None,
    **options: Any,
) -> int:
    """Run each student's program on each case of EXERCISE, and print a table of scores.

    A PATH is a download from Moodle, Canvas or Blackboard, a folder or an archive with an entry
    for each student, or one student's source or executable. The exit status is 1 unless all pass
    every case.

    \b
    Example: llk-judge grade exercise submissions.zip --roster class.csv --dry-run
             llk-judge grade exercise submissions.zip --roster class.csv --report results
             llk-judge grade exercise handins/*.rb --run 'ruby {source}'
    """
    settings_from(options)  # a contradiction here is no fault of any case
    if roster and not (report or options["dry_run"]):
        raise UsageError(Message("grading.needs", option=Option("roster"), other=Option("report")))
    choices = {name: options[name] for name in ("column", "match", "out_of")}
    for name, value in choices.items():
        if value is not None and not roster:
            raise UsageError(Message("grading.needs", option=Option(name), other=Option("roster")))
    recipe, cases = make_recipe(options["build"], options["run"]), find_cases(folder, print_note)
    paths, ours = list(map(Path, handed_in)), [folder, *filter(None, (report, csv, roster))]
    inputs = [*paths, *filter(None, [roster])]
    if csv:
        check_target(csv, GRADEBOOK, [*files_of(cases), *inputs])
    report_folder = Folder(report, inputs, print_note) if report else None
    class_list = read_roster(roster, **choices) if roster else None
    tasks = load_tasks(cases, options, print_note)
    check_exercise(cases, tasks, options)

    def read_into(scratch: Path) -> Handins:
        handins = read_handins(
            paths,
            scratch,
            layout=options["layout"],
            roster=class_list,
            ignored=[*ours, *files_of(cases)],
            as_one=bool(recipe),
        )
        _say_how_it_was_read(list(handins.staged))
        return handins

    if options["dry_run"]:
        with scratch_folder() as scratch:
            sys.stdout.write(fates(read_into(scratch), language()))
        return 0

    with open_runner(options, files_of(cases), [*ours, *paths]) as runner:
        handins = read_into(runner.scratch)
        if class_list:
            print_message(column_line(class_list))
        grader = Grader(runner=runner, tasks=tasks, recipe=recipe, diagnoses=bool(report))
        pages = Report(report_folder, handins, language(), print_note) if report_folder else None
        store = Store(report / RESULTS, grader, __version__) if report else None
        graded = _grade_all(grader, handins, store.grade if store else grader.grade)
        rows = [row for own in graded.values() for row in own]
        _show(rows, list(tasks), csv)
        if report and pages and store:
            advice = pages.write(standings_of(graded, tasks, pages.adjustments), runner.isolation)
            counts = {"count": len(graded), "reused": store.reused}
            print_message(Message("grading.wrote-report", path=report / INDEX, **counts))
            if advice:
                print_message(advice)
    return 0 if all(row.grade.outcome.passed for row in rows) else NEGATIVE


def _grade_all(
    grader: Grader, handins: Handins, grade_one: Callable[[Submission], Grade]
) -> dict[Student, list[Graded]]:
    """Whatever stops the work, the rows that are finished are printed."""
    students, done = list(handins.staged), dict[Student, list[Graded]]()

    def work(student: Student) -> None:
        staged, nothing = handins.staged[student], Grade(outcomes=[Outcome.CE] * len(grader.tasks))
        rows = [Graded(staged, program, grade_one(program)) for program in staged.programs]
        done[student] = rows or [Graded(staged, None, nothing)]

    try:
        with progress_line(in_logs=True) as show:
            grader.runner.workers.map(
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


def _show(rows: Sequence[Graded], case_names: Sequence[str], csv: Path | None) -> None:
    try:
        if csv:
            write_keeping_edits(csv, as_csv(gradebook(rows, case_names, language())), print_note)
    finally:  # neither a gradebook that is open in Excel nor a closed pipe loses the other copy
        sys.stdout.write(grade_table(rows, terminal_look()))
    if helped := sum(bool(row.grade.forgivable) for row in rows):
        print_note(Message("grading.lenient-helps", count=helped))


def _say_how_it_was_read(students: Sequence[Student]) -> None:
    layouts = [
        Message("handins.from-site" if site else "handins.plain", site=site.title(), count=count)
        for site, count in Counter(student.site for student in students).items()
    ]
    print_message(Message("handins.read", layouts=layouts))
