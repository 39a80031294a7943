"""The options that `test`, `grade`, `stress` and `gen handout` share."""

import click

from llk_judge.cli.options import combined, seconds_option
from llk_judge.testing.run.limits import Limits

WARNING = "Without --sandbox a program runs with your rights. Run only code that you trust."

_DEFAULTS = Limits()

limit_options = combined(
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
run_options = combined(
    click.option(
        "--lenient", is_flag=True, help="Forgive prompts, pauses and other faults of form."
    ),
    limit_options,
)
sandbox_option = click.option("--sandbox", is_flag=True, help="Isolate the program (Linux).")
no_sandbox_option = click.option(
    "--sandbox/--no-sandbox",
    default=True,
    help="Hand-ins are isolated (Linux), unless --no-sandbox gives them your rights.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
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
