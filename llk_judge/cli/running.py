"""What `test`, `grade` and `stress` share: their options, and the runner that these set up."""

from __future__ import annotations

import signal
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from llk_judge.cli.console import print_note
from llk_judge.cli.options import combined, seconds_option
from llk_judge.testing.case_files import guarded
from llk_judge.testing.run.process import Limits
from llk_judge.testing.run.sandbox import open_sandbox
from llk_judge.testing.run.trial import Conditions
from llk_judge.testing.run.workers import core_count
from llk_judge.testing.runner import Runner

WARNING = "Without --sandbox a program runs with your rights. Run only code that you trust."

_DEFAULTS = Limits()

run_options = combined(
    click.option(
        "--lenient", is_flag=True, help="Forgive prompts, pauses and other faults of form."
    ),
    click.option("--sandbox", is_flag=True, help="Build and run under bubblewrap (Linux)."),
    seconds_option("--time-limit", "SECONDS", _DEFAULTS.seconds, "Time for each run."),
    click.option(
        "--memory-limit",
        type=click.IntRange(0, 2**30),
        default=_DEFAULTS.megabytes,
        metavar="MB",
        show_default=True,
        help="Memory for each run; 0 for no limit.",
    ),
    click.option(
        "--file-io", is_flag=True, help="Run on input.txt in a scratch folder, and read output.txt."
    ),
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    default=core_count,
    metavar="N",
    help="How many run side by side. The default is one for each core.",
)
recipe_options = combined(
    click.option(
        "--build", metavar="TEMPLATE", help="The command that builds {source} into {exe}."
    ),
    click.option(
        "--run", metavar="TEMPLATE", help="The command that runs it. The default is {exe}."
    ),
)


@contextmanager
def open_runner(
    options: Mapping[str, Any], cases: Iterable[Path] = (), secrets: Iterable[Path] = ()
) -> Iterator[Runner]:
    """Yield a runner whose programs cannot cost the user a file of the `cases`.

    From here on a signal to end us unwinds, and so ends the children too.
    """
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    limits = Limits(seconds=options["time_limit"], megabytes=options["memory_limit"])
    conditions = Conditions(
        limits=limits,
        file_io=options["file_io"],
        exact=options.get("exact", False),
        lenient=options["lenient"],
        sandbox=options["sandbox"],
    )
    cases = list(cases)
    sandbox = open_sandbox([*cases, *secrets]) if conditions.sandbox else None
    with (
        guarded(cases, print_note),
        tempfile.TemporaryDirectory(prefix="llk-judge-", ignore_cleanup_errors=True) as scratch,
    ):
        yield Runner(conditions, Path(scratch).resolve(), options.get("jobs", 1), sandbox)
