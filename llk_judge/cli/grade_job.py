"""What `grade` is asked to do: its options, and the files that they name, read and checked."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from llk_judge.cli.console import print_note
from llk_judge.core.options import settings_from
from llk_judge.core.writing import check_target
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option, quoted
from llk_judge.teaching.grading.exercise import load_exercise
from llk_judge.teaching.report.folder import Folder
from llk_judge.teaching.report.gradebook import GRADEBOOK
from llk_judge.teaching.roster.roster import Roster, read_roster
from llk_judge.testing.cases.accepting import note_unknown_suffixes
from llk_judge.testing.cases.case_files import files_of, find_cases
from llk_judge.testing.cases.terms import read_terms
from llk_judge.testing.run.trial import Task
from llk_judge.testing.toolchains.programs import Recipe, make_recipe

_ROSTER_OPTIONS = ("column", "match", "out_of")
_MAXIMUM = re.compile(r"[0-9]{1,6}(\.[0-9]{1,2})?")  # 20, or 7.5


@dataclass(frozen=True, kw_only=True)
class Job:
    """All that `grade` knows before it looks at a hand-in."""

    paths: list[Path]  # of the hand-ins
    options: Mapping[str, Any]  # of the command line, filled up from the exercise's llk-terms.txt
    departures: list[Message]  # where the command line differs from those terms
    tasks: dict[str, Task]
    case_files: list[Path]
    recipe: Recipe | None  # the commands of `--build` and `--run`
    roster: Roster | None
    report: Folder | None
    csv: Path | None
    outputs: list[Path]  # the report and the gradebook
    own_paths: list[Path]  # the teacher's: the exercise, the roster and the outputs
    secrets: list[Path]  # what the sandbox hides, besides the files of the cases


def read_job(exercise: Path, paths: list[Path], options: Mapping[str, Any]) -> Job:
    """Read the exercise and the roster. Raises UsageError before anything is run or written."""
    _check_options(options)
    recipe = make_recipe(options["build"], options["run"])
    cases = find_cases(exercise, print_note)
    terms = read_terms(exercise)
    departures = terms.departures(options)
    for message in departures:
        print_note(message)
    options = terms.overridden_by(options)
    if not recipe:
        note_unknown_suffixes(options["accept"], print_note)

    csv, report, roster_file = options["csv"], options["report"], options["roster"]
    roster_files = [roster_file] if roster_file else []
    outputs = [path for path in (report, csv) if path]
    if csv:
        check_target(csv, GRADEBOOK, [*files_of(cases), *paths, *roster_files])
    folder = Folder(report, [*paths, *roster_files], print_note) if report else None
    roster = None
    if roster_file:
        roster = read_roster(roster_file, **{name: options[name] for name in _ROSTER_OPTIONS})
    secrets = [*roster_files, *outputs, *paths]
    # If the teacher's commands name the exercise, they need something that lies beside its cases.
    if not (recipe and any(path.samefile(exercise) for path in recipe.paths())):
        secrets.append(exercise)
    return Job(
        paths=paths,
        options=options,
        departures=departures,
        tasks=load_exercise(cases, options, print_note),
        case_files=list(files_of(cases)),
        recipe=recipe,
        roster=roster,
        report=folder,
        csv=csv,
        outputs=outputs,
        own_paths=[exercise, *roster_files, *outputs],
        secrets=secrets,
    )


def parse_maximum(ctx: click.Context, param: click.Parameter, text: str | None) -> Fraction | None:
    """Turn the text of `--out-of` into a number. Raises UsageError unless it is above 0."""
    if text is None:
        return None
    if not _MAXIMUM.fullmatch(text) or Fraction(text) == 0:
        raise UsageError(Message("grading.bad-maximum", found=quoted(text)))
    return Fraction(text)


def _check_options(options: Mapping[str, Any]) -> None:
    """Raise UsageError for options that contradict, or that lack one which they need."""
    settings_from(options)  # only to raise now, or the first case would be blamed for it
    if options["roster"] and not (options["report"] or options["dry_run"]):
        raise UsageError(Message("grading.needs", option=Option("roster"), other=Option("report")))
    for name in _ROSTER_OPTIONS:
        if options[name] is not None and not options["roster"]:
            raise UsageError(Message("grading.needs", option=Option(name), other=Option("roster")))
