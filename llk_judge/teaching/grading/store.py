"""Grades kept in a report's folder, so that a second run does only what has changed.

Each is one JSON file, named for a digest of all that went into it: the program, the suite, the
options, the compiler, the files that the teacher's commands name, the isolation and the release.
It is written as soon as it is known, so an interruption loses only the programs that were running.
"""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from llk_judge.core.settings import options_of
from llk_judge.core.writing import write_file
from llk_judge.messages.message import Message, Option
from llk_judge.teaching.grading.digests import digest, file_digest, tree_digests
from llk_judge.teaching.grading.feedback import Feedback
from llk_judge.teaching.grading.grader import Grader
from llk_judge.teaching.grading.grades import Grade
from llk_judge.teaching.handins.staging import Submission
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.toolchains.programs import Recipe


class Store:
    """A grader that remembers its grades."""

    def __init__(
        self, folder: Path, grader: Grader, release: str, outputs: Sequence[Path], is_quick: bool
    ) -> None:
        """Keep grades in `folder`, and take a digest of what all of them depend on.

        `outputs` are the paths that `llk-judge grade` writes. The digest leaves them out, even if
        they lie in a folder that the teacher's commands name.

        With `is_quick`, a program is not tried again merely because the machine may have been busy.
        """
        self._folder = folder
        self._grader = grader
        self._is_quick = is_quick
        self._known = set(folder.iterdir())  # before this run
        self._reused: list[Path] = []
        self._common = _digest_of(
            {
                "release": release,
                "suite": [
                    (name, digest(task.saved), options_of(task.settings))
                    for name, task in grader.tasks.items()
                ],
                "conditions": asdict(grader.runner.conditions),
                "isolation": grader.runner.isolation,
                "recipe": _recipe_facts(grader.recipe, outputs),
            }
        )

    @property
    def reused(self) -> int:
        """How many grades of an earlier run were used again."""
        return len(self._reused)

    def grade(self, submission: Submission) -> Grade:
        """Return the stored grade, or else grade the program and store that."""
        path = self._folder / f"{_digest_of([self._common, _program_facts(submission)])}.json"
        grade = _read(path)
        if grade and self._can_reuse(grade, submission):
            if path in self._known:
                self._reused.append(path)
            return grade
        grade = self._grader.grade(submission)
        if grade.is_judged:
            _write(path, grade)
        return grade

    def _can_reuse(self, grade: Grade, submission: Submission) -> bool:
        """Say whether a stored grade stands.

        A program that did not build, crashed, was too slow or passed nothing may have lacked a
        library, memory or time. No digest shows that, so it is tried once more.
        """
        if grade.score and grade.outcome < Outcome.RE:  # some case passed, and all ended normally
            return True
        if self._is_quick and not grade.may_lack_library:
            return True
        return self._grader.still_holds(grade, submission)


def _program_facts(submission: Submission) -> object:
    """Return what one program's grade depends on. Names count, since a compiler shows them."""
    folder = submission.folder
    if submission.project:
        files = list(submission.files)
        tool = _tool_facts(submission.project.toolchain.find_tool())
    else:  # it is run in a copy of its whole attempt
        files = list(folder.rglob("*"))
        tool = None
    digests = {os.path.relpath(path, folder): file_digest(path) for path in files}
    return [os.path.relpath(submission.path, folder), digests, tool]


def _recipe_facts(recipe: Recipe | None, outputs: Sequence[Path]) -> object:
    """Return the teacher's commands, with their tools and every file that they name."""
    if recipe is None:
        return None
    commands = [command for command in (recipe.build, recipe.run) if command]
    tools = [_tool_facts(command[0]) for command in commands]
    return [asdict(recipe), tools, tree_digests(recipe.paths(), skipped=outputs)]


def _tool_facts(name: str) -> object:
    """Return what changes when a compiler or an interpreter is replaced."""
    found = shutil.which(name)
    if found is None:
        return None
    status = os.stat(found)
    return [os.path.realpath(found), status.st_size, status.st_mtime_ns]


def _digest_of(facts: object) -> str:
    return digest(json.dumps(facts, sort_keys=True).encode())


def _write(path: Path, grade: Grade) -> None:
    """Store a grade, with a digest by which an edit of the file will show."""
    data = {**vars(grade), "outcomes": [outcome.name for outcome in grade.outcomes]}
    plain = json.loads(json.dumps(data, default=_to_json))
    write_file(path, json.dumps({"grade": plain, "digest": _digest_of(plain)}).encode())


def _read(path: Path) -> Grade | None:
    """Return a stored grade, or None if it is missing, damaged or edited."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["digest"] != _digest_of(stored["grade"]):
            return None
        data = json.loads(json.dumps(stored["grade"]), object_hook=_from_json)
        data["outcomes"] = [Outcome[name] for name in data["outcomes"]]
        if data["feedback"]:
            data["feedback"] = Feedback(**data["feedback"])
        return Grade(**data)
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _to_json(value: object) -> object:
    """Return what JSON can hold for a value that it cannot."""
    if isinstance(value, Message):
        fields = {name: _options_spelt(field) for name, field in value.fields.items()}
        return {"message": value.kind, "fields": fields}
    if isinstance(value, Feedback):
        return vars(value)
    return str(value)


def _options_spelt(field: object) -> object:
    """Return a message's field with each option as its words. JSON would make a list of one."""
    if isinstance(field, Option):
        return " ".join(field.words())
    if isinstance(field, list):
        return [_options_spelt(item) for item in field]
    return field


def _from_json(data: dict[str, Any]) -> object:
    """Turn a stored message back into a `Message`, and leave any other object as it is."""
    if data.keys() != {"message", "fields"}:
        return data
    return Message(data["message"], **data["fields"])
