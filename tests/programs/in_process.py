"""Players without a child process, so that hundreds of runs take no time."""

from llk_judge.core.settings import make_settings
from llk_judge.testing.build.programs import Program
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.run.process import Run
from llk_judge.testing.run.trial import Assignment, Conditions, judge_run
from tests.programs import players


class Function:
    """Stands in for a `Runner` whose one program is a function from input to output."""

    def __init__(self, answer):
        self.answer = answer

    def trial(self, program, task, conditions):
        try:
            output, status = "" if conditions.file_io else self.answer(task.data.decode()), 0
        except (LookupError, ValueError, TypeError):
            output, status = "", 1
        return judge_run(
            Run(stdout=output.encode(), stderr=b"", status=status, seconds=0, overrun=None),
            task,
            conditions,
        )

    def detect_file_io(self, program, task, trial):
        return program


def stress(answer, seed=1, seconds=600, **options):
    lab = Lab(
        Function(answer), Program(command=[]), Assignment(make_settings(**options), Conditions())
    )
    return Stress(lab, seconds).hunt(seed)


def stress_player(name, format, seed=1, order=players.DIRECTIONS, seconds=600):
    player = players.WRONG[name]
    return stress(
        lambda text: players.answer(player, text, format, order), seed, seconds, format=format
    )
