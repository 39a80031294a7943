"""Grades kept in a report's folder, so that a second run does only what has changed.

Each is one JSON file, named for a digest of the program, the suite, the options, the kind of
isolation and the release.
It is written as soon as it is known, so an interruption loses only the programs that were running.
"""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any

from llk_judge.core.settings import options_of
from llk_judge.core.writing import write_file
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.feedback import Feedback
from llk_judge.teaching.grading.grades import Grade, Grader
from llk_judge.teaching.handins.staging import Submission
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.toolchains.programs import anchored, paths_in


class Store:
    def __init__(self, folder: Path, grader: Grader, release: str) -> None:
        self.reused = 0
        self._folder, self._grader = folder, grader
        self._known = set(folder.iterdir())
        suite = [
            (name, digest(task.data), options_of(task.settings))
            for name, task in grader.tasks.items()
        ]
        commands = [grader.recipe.build, grader.recipe.run] if grader.recipe else []
        named = [path for command in commands for path in paths_in(["", *anchored(command)])]
        scripts = [digest(path.read_bytes()) for path in named if path.is_file()]
        self._common = [release, suite, asdict(grader.runner.conditions), commands, scripts]
        self._common.append(grader.runner.isolation)

    def grade(self, submission: Submission) -> Grade:
        """Return the stored grade, or else grade the program and store that."""
        path = self._folder / f"{self._key(submission)}.json"
        grade = _read(path)
        if grade and self._grader.still_holds(grade, submission):
            self.reused += path in self._known
            return grade
        grade = self._grader.grade(submission)
        data = {**vars(grade), "outcomes": [outcome.name for outcome in grade.outcomes]}
        write_file(path, json.dumps(data, default=_as_data).encode())
        return grade

    def _key(self, submission: Submission) -> str:
        """Names count too, since they appear in a compiler's messages."""
        files = [
            (os.path.relpath(path, submission.folder), digest(path.read_bytes()))
            for path in submission.files
        ]
        return digest(
            json.dumps(
                [self._common, os.path.relpath(submission.path, submission.folder), files]
            ).encode()
        )


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _read(path: Path) -> Grade | None:
    with suppress(OSError, ValueError, KeyError, TypeError):  # a damaged one is made again
        data = json.loads(path.read_bytes(), object_hook=_message_from)
        data["outcomes"] = [Outcome[name] for name in data["outcomes"]]
        data["feedback"] = data["feedback"] and Feedback(**data["feedback"])
        return Grade(**data)
    return None


def _as_data(value: object) -> object:
    if isinstance(value, Message):
        return {"message": value.kind, "fields": value.fields}
    return vars(value) if isinstance(value, Feedback) else str(value)


def _message_from(data: dict[str, Any]) -> object:
    if data.keys() != {"message", "fields"}:
        return data
    return Message(data["message"], **data["fields"])
