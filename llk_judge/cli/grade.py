"""`grade`: a class of submissions on a folder of cases."""

from __future__ import annotations

import sys
from collections.abc import Callable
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
from llk_judge.cli.run_options import WARNING, jobs_option, recipe_options, run_options
from llk_judge.cli.running import open_runner
from llk_judge.core.options import settings_from
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.classroom import INDEX, check_report, write_report
from llk_judge.teaching.grading.gradebook import GRADEBOOK, gradebook, write_table
from llk_judge.teaching.grading.grades import Grade, Grader
from llk_judge.teaching.grading.store import Store
from llk_judge.teaching.grading.students import students_of
from llk_judge.teaching.grading.table import grade_table
from llk_judge.teaching.handins.handins import Handin, find_handins
from llk_judge.testing.build.programs import make_recipe
from llk_judge.testing.case_files import files_of, find_cases
from llk_judge.testing.files import check_target
from llk_judge.testing.program_cases import load_tasks


@click.command(
    cls=Command, short_help="Grade a class of submissions on a folder of cases.", epilog=WARNING
)
@folder_argument()
@click.argument("submissions", nargs=-1, required=True, metavar="SUBMISSION...", type=ANY_PATH)
@target_option("--report", "Write marks, a page for each student and one for the class.", "FOLDER")
@target_option("--csv", "Write a gradebook with a row for each submission.")
@run_options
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
    **options: Any,
) -> int:
    """Run each SUBMISSION on each case under DIR, as test does, and print a table of scores.

    A SUBMISSION is a .c, .cpp, .java or .py file, a zip, an executable, or the folder that holds a
    whole class. One that does not build gets CE. The exit status is 1 unless all pass every case.

    \b
    Example: llk-judge grade exercise handins --lenient --report results
             llk-judge grade exercise handins/*.js --run 'node {source}'
    """
    settings_from(options)  # a contradiction here is no fault of any case
    recipe, cases = make_recipe(options["build"], options["run"]), find_cases(folder)
    ours = [folder, *filter(None, (report, csv))]
    with open_runner(options, files_of(cases), [*ours, *map(Path, submissions)]) as runner:
        handins = find_handins(
            submissions, runner.scratch, bool(recipe), ours, runner.conditions.sandbox
        )
        if csv:
            sources = [path for handin in handins for path in (handin.path, *handin.files())]
            check_target(csv, GRADEBOOK, [*files_of(cases), *sources])
        if report:
            check_report(report)
        tasks = load_tasks(cases, options, print_note)
        grader = Grader(runner, tasks, handins, recipe, diagnoses=bool(report))
        grader.check_tools()
        store = Store(report, grader, __version__) if report else None
        graded = _grade_all(grader, store.grade if store else grader.grade)
    rows = [(handin.name, each) for handin, each in graded]
    try:
        if csv:
            write_table(csv, gradebook(rows, grader.tasks, language()), print_note)
    finally:  # neither a gradebook that is open in Excel nor a closed pipe loses the other copy
        sys.stdout.write(grade_table(rows, terminal_look()))
    if helped := sum(bool(each.forgivable) for _, each in rows):
        print_note(Message("grading.lenient-helps", count=helped))
    if report and store:
        students = students_of(graded, grader)
        write_report(report, students, grader, language(), print_note)
        counts = {"count": len(students), "reused": store.reused}
        print_message(Message("grading.wrote-report", path=report / INDEX, **counts))
    return 0 if all(each.outcome.passed for _, each in rows) else NEGATIVE


def _grade_all(grader: Grader, grade_one: Callable[[Handin], Grade]) -> list[tuple[Handin, Grade]]:
    """Whatever stops the work, the rows that are finished are printed."""
    handins, done = grader.everyone, dict[str, Grade]()

    def work(handin: Handin) -> None:
        done[handin.name] = grade_one(handin)

    try:
        with progress_line(in_logs=True) as show:
            grader.runner.workers.map(
                work,
                handins,
                lambda count: show(Message("grading.progress", number=count, count=len(handins))),
            )
    except BaseException:
        if done:
            rows = [(each.name, done[each.name]) for each in handins if each.name in done]
            sys.stdout.write(grade_table(rows, terminal_look()))
            print_message(Message("grading.interrupted", number=len(done), count=len(handins)))
        raise
    return [(handin, done[handin.name]) for handin in handins]
