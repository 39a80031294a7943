"""The rows that some paths give, with nothing built or run."""

import tempfile
from pathlib import Path

from llk_judge.teaching.handins.reading import read_handins
from llk_judge.teaching.roster.roster import read_roster

RIGHT, MAIN = "print('Failed!')", "int main() {}"


def handins_of(*names, roster=None, match=None, **options):
    """Read some paths. The copies of the files are gone afterwards."""
    with tempfile.TemporaryDirectory() as scratch:
        roster = roster and read_roster(Path(roster), match=match)
        return read_handins(list(map(Path, names)), Path(scratch), roster=roster, **options)


def staged(*names, roster=None, **options):
    """Return each student with each program or None, its attempt, and its files by their names."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        roster = roster and read_roster(Path(roster))
        handins = read_handins(list(map(Path, names)), Path(scratch), roster=roster, **options)
        for student, copy in handins.staged.items():
            for program in copy.programs or [None]:
                files = {path.name: path.read_bytes() for path in program.files} if program else {}
                rows.append((student, program, copy, files))
    return rows


def problem_of(program, copy):
    """Return why a row has no program, or may get no mark."""
    if copy.attempt.lacks:
        return "lacks " + " ".join(copy.attempt.lacks).replace("\\", "/")
    if program:
        return None
    problem = next(iter(copy.no_mark_reasons + copy.problems), None)
    return problem.fields.get("what", problem).kind.split(".")[1] if problem else "no-source"
