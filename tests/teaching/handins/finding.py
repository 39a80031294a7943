"""The rows that some paths give, with nothing built or run."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from llk_judge.teaching.handins.arguments import find_students
from llk_judge.teaching.handins.classes import ClassReader
from llk_judge.teaching.handins.staging import submissions_of

RIGHT, MAIN = "print('Failed!')", "int main() {}"


def staged(*names, **options):
    """Return each student with each row, and the content of its files by their names."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as archives:
        reader = ClassReader(scratch=Path(scratch), archives=archives, **options)
        for student in find_students(list(map(Path, names)), reader):
            for attempt in student.latest():
                for row in submissions_of(attempt, Path(tempfile.mkdtemp(dir=scratch))):
                    rows.append(
                        (student, row, {path.name: path.read_bytes() for path in row.files})
                    )
    return rows


def problem_of(row):
    """Return why a row has no program."""
    if row.path:
        return None
    problem = row.problems[0] if row.problems else None
    return problem.fields.get("what", problem).kind.split(".")[1] if problem else "no-source"
