"""Grades kept in a report's folder, so that a second run does only what has changed.

Each is one JSON file, named for a digest of the hand-in, the suite and the options. It is written
as soon as it is known, so an interruption loses only the programs that were running.
"""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any

from llk_judge.core.settings import make_settings, options_of
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.grades import Grade, Grader
from llk_judge.teaching.handins.handins import Handin, companions
from llk_judge.teaching.handins.names import REPORT_MARKER
from llk_judge.testing.build.programs import anchored, paths_in
from llk_judge.testing.diagnose.lab import Diagnosis
from llk_judge.testing.diagnose.stress import Finding
from llk_judge.testing.drafts import is_draft
from llk_judge.testing.files import write_file
from llk_judge.testing.limits import Limits
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Assignment, Conditions, Task, Trial

FORMAT_VERSION = 1
FOLDER = "results"


def check_report_folder(folder: Path) -> None:
    """Refuse a folder that holds anything but a report that this version can add to."""
    if not folder.exists() or (folder.is_dir() and all(map(is_draft, folder.iterdir()))):
        return
    try:
        version = json.loads((folder / REPORT_MARKER).read_bytes())["format"]
    except (OSError, ValueError, KeyError, TypeError):
        raise UsageError(Message("grading.not-a-report", path=folder)) from None
    if version != FORMAT_VERSION:
        raise UsageError(Message("grading.newer-report", path=folder, version=version))


class Store:
    def __init__(self, folder: Path, grader: Grader, release: str) -> None:
        self.reused = 0
        self._folder, self._grader = folder / FOLDER, grader
        folder.mkdir(parents=True, exist_ok=True)
        write_file(folder / REPORT_MARKER, json.dumps({"format": FORMAT_VERSION}).encode() + b"\n")
        self._folder.mkdir(exist_ok=True)
        self._known = set(self._folder.iterdir())
        suite = [
            (name, _digest(task.data), options_of(task.settings))
            for name, task in grader.tasks.items()
        ]
        named = [
            path
            for command in ((grader.recipe.build, grader.recipe.run) if grader.recipe else ())
            for path in paths_in(["", *anchored(command)])
        ]
        scripts = [_digest(path.read_bytes()) for path in named if path.is_file()]
        self._common = [
            release,
            suite,
            asdict(grader.runner.conditions),
            repr(grader.recipe),
            scripts,
        ]

    def grade(self, handin: Handin) -> Grade:
        """Return the stored grade, or else grade the hand-in and store that."""
        try:
            path = self._folder / f"{self._key(handin)}.json"
        except OSError:
            return self._grader.grade(handin)
        with suppress(OSError, ValueError, KeyError, TypeError):  # a damaged one is made again
            grade = _grade_from(json.loads(path.read_bytes(), object_hook=_message_from))
            self.reused += path in self._known
            return grade
        grade = self._grader.grade(handin)
        if not handin.problem:
            write_file(path, json.dumps(_as_data(grade), default=_message_data).encode())
        return grade

    def _key(self, handin: Handin) -> str:
        """Names count too, since they appear in a compiler's messages."""
        files = handin.files()
        if self._grader.recipe and handin.path.is_file():
            files = companions(handin, self._grader.everyone, in_sandbox=True)
        root = os.path.commonpath([os.path.abspath(path.parent) for path in files]) if files else ""
        contents = [(os.path.relpath(path, root), _digest(path.read_bytes())) for path in files]
        return _digest(json.dumps([self._common, handin.path.name, contents]).encode())


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _as_data(grade: Grade) -> dict[str, object]:
    data = grade._asdict()
    data["codes"] = [each.code for each in data.pop("outcomes")]
    if finding := grade.finding:
        trial, other = finding.trial, finding.diagnosis.meant_for
        data["finding"] = {
            "input": finding.task.data.decode("latin-1"),
            "options": options_of(finding.task.settings),
            "trial": [
                trial.outcome.code,
                trial.message,
                trial.stderr,
                trial.output.decode("latin-1"),
            ],
            "query": finding.query,
            "cause": finding.diagnosis.cause,
            "evidence": finding.diagnosis.evidence,
            "meant_for": other and [options_of(other.settings), asdict(other.conditions)],
            "is_minimal": finding.is_minimal,
        }
    return data


def _grade_from(data: dict[str, Any]) -> Grade:
    if found := data["finding"]:
        task = Task(found["input"].encode("latin-1"), make_settings(**found["options"]), 0)
        code, message, stderr, output = found["trial"]
        trial = Trial(
            outcome=Outcome[code],
            message=message,
            stderr=tuple(stderr),
            output=output.encode("latin-1"),
        )
        other = None
        if found["meant_for"]:
            options, conditions = found["meant_for"]
            limits = Limits(**conditions.pop("limits"))
            other = Assignment(make_settings(**options), Conditions(limits=limits, **conditions))
        diagnosis = Diagnosis(found["cause"], found["evidence"], other)
        data["finding"] = Finding(task, trial, found["query"], diagnosis, found["is_minimal"])
    return Grade([Outcome[code] for code in data.pop("codes")], **data)


def _message_data(value: object) -> object:
    return (
        {"message": value.kind, "fields": value.fields}
        if isinstance(value, Message)
        else str(value)
    )


def _message_from(data: Mapping[str, Any]) -> object:
    return Message(data["message"], **data["fields"]) if "message" in data else data
