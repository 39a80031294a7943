"""The marker file: it marks a folder as a report, and holds all of the report's state as JSON."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from llk_judge.core.writing import is_new_or_empty, write_file
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.names import REPORT_MARKER
from llk_judge.teaching.handins.owners import OWNERS_FILE
from llk_judge.teaching.report.files import ADJUST
from llk_judge.teaching.report.migration import from_format_1

FORMAT = 2


@dataclass(frozen=True, kw_only=True)
class Shown:
    """What the last run showed of one student."""

    name: str
    id: str
    mark: str  # as `marks.csv` has it
    earned: str  # the mark before any appeal
    handin: str  # a digest of the attempt that counted; "" if an old release kept none
    is_open: bool = False  # it was an open question in `owners.csv`: its owner was unknown


@dataclass(kw_only=True)
class Marker:
    """What one run must know of the runs before it."""

    # The digests of what we wrote under each name. A run that was interrupted leaves several.
    files: dict[str, list[str]] = field(default_factory=dict)
    gradebook: str = ""  # the digest of the file of `--csv`
    blank_adjust: str = ""  # the digest of `adjust.csv` as we wrote it, with no rows
    students: dict[str, Shown] = field(default_factory=dict)  # by label
    # For each row of `adjust.csv`, the digest of the hand-in that it was about.
    appeals: dict[str, str] = field(default_factory=dict)
    answers: str = ""  # one digest of `owners.csv` and `adjust.csv`


def read_marker(folder: Path) -> Marker:
    """Return a report's state. Raises UsageError for a folder that is neither empty nor ours."""
    if is_new_or_empty(folder) or _holds_only_answers(folder):
        return Marker()
    if not (folder / REPORT_MARKER).exists():
        raise UsageError(Message("grading.not-a-report", path=folder))
    try:
        data = json.loads((folder / REPORT_MARKER).read_bytes())
        version = int(data.pop("format"))
        if version == 1:
            data = from_format_1(data, folder)
        if version in (1, FORMAT):
            data["students"] = {label: Shown(**row) for label, row in data["students"].items()}
            return Marker(**data)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise UsageError(Message("grading.damaged-marker", path=folder / REPORT_MARKER)) from None
    raise UsageError(Message("grading.newer-report", path=folder, version=version))


def _holds_only_answers(folder: Path) -> bool:
    """Say whether a folder has only the files that a teacher fills in, as after a dry run."""
    return folder.is_dir() and all(path.name in (OWNERS_FILE, ADJUST) for path in folder.iterdir())


def write_marker(folder: Path, marker: Marker) -> None:
    text = json.dumps({"format": FORMAT, **asdict(marker)}, indent=1)
    write_file(folder / REPORT_MARKER, f"{text}\n".encode())
