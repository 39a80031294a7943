"""The options that `test`, `grade`, `stress` and `gen` share: how a program is built and run."""

import click

from llk_judge.cli.options import combined, options_from
from llk_judge.testing.cases.options import ACCEPT, JOBS, LENIENT, LIMITS, SANDBOX

WARNING = "Without --sandbox a program runs with your rights. Run only code that you trust."

limit_options = options_from(LIMITS)
run_options = options_from([LENIENT, *LIMITS])
accept_option = options_from([ACCEPT])
sandbox_option = options_from([SANDBOX])
no_sandbox_option = click.option(
    "--sandbox/--no-sandbox",
    default=True,
    help="Hand-ins are isolated (Linux), unless --no-sandbox gives them your rights.",
)
jobs_option = options_from([JOBS])
recipe_options = combined(
    click.option(
        "--build", metavar="TEMPLATE", help="The command that builds {source} into {exe}."
    ),
    click.option(
        "--run", metavar="TEMPLATE", help="The command that runs it. The default is {exe}."
    ),
)
