"""Players without a child process, so that hundreds of runs take no time."""

from llk_judge.core.settings import make_settings
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.run.process import Run
from llk_judge.testing.run.trial import Assignment, Conditions, judge_run
from tests.programs import players


class Filter:
    """A subject that stands in for a program: a function from its input to its output."""

    is_function = False

    def __init__(self, answer):
        self.answer = answer

    def trial(self, task, conditions):
        try:
            output, status = "" if conditions.file_io else self.answer(task.data.decode()), 0
        except (LookupError, ValueError, TypeError):
            output, status = "", 1
        run = Run(stdout=output.encode(), stderr=b"", status=status, seconds=0, overrun=None)
        return judge_run(run, task, conditions)

    def explain(self, task):
        return ()


def lab_for(answer, settled=False, **options):
    return Lab(Filter(answer), Assignment(make_settings(**options), Conditions(), settled))


def stress(answer, seed=1, seconds=600, **options):
    return Stress(lab_for(answer, **options), seconds).hunt(seed)


def stress_player(name, format, seed=1, order=players.DIRECTIONS, seconds=600):
    player = players.WRONG[name]
    return stress(
        lambda text: players.answer(player, text, format, order), seed, seconds, format=format
    )


def as_function(player, order=players.DIRECTIONS, outside=False):
    """Return a player as `assert_rule` takes it."""
    return lambda rows, a, b: player(players.Table(rows, order, outside), a, b)
