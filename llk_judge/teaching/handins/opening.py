"""Opening a class: the entries at the top of its folder or its archive."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Container
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.archives import Allowance, ArchiveError, unpack
from llk_judge.teaching.handins.names import REPORT_MARKER, is_archive, is_clutter, readable
from llk_judge.teaching.handins.students import Entry

# The limits of a class's archive. They leave 2,000 students 250 entries and 10 MiB each.
MAX_CLASS_ENTRIES = 500_000
MAX_CLASS_BYTES = 20 * 2**30


class Opener:
    """Lists the entries of classes.

    `ignored` paths, such as the cases, are no hand-ins. `named` ones stand on the command line
    themselves, so they are not listed again.
    """

    def __init__(self, scratch: Path, ignored: Container[Path], named: Container[Path]) -> None:
        self._scratch = scratch
        self._ignored = ignored
        self._named = named
        self._faults: dict[Path, Message] = {}  # from unpacking, for a file and each folder above

    def entries_in(self, bundle: Entry) -> list[Entry]:
        """Return the entries of a folder or an archive. Raise `UsageError` for anything else."""
        folder = bundle.path if bundle.path.is_dir() else self._unpacked(bundle)
        entries = []
        for path in sorted(folder.iterdir()):
            if path not in self._named:
                shown = os.path.normpath(os.path.join(bundle.shown, readable(path.name)))
                entries.append(
                    Entry(path, shown, self._faults.get(path), self._reason_to_pass_over(path))
                )
        return entries

    def _unpacked(self, archive: Entry) -> Path:
        """Unpack a class's archive, and return its folder."""
        if not is_archive(archive.path.name):
            raise UsageError(in_file(archive.shown, Message("handins.no-class")))
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        try:
            faults = unpack(archive.path, folder, Allowance(MAX_CLASS_ENTRIES, MAX_CLASS_BYTES))
        except ArchiveError as error:
            raise UsageError(in_file(archive.shown, error.message)) from None
        for file, fault in faults.items():
            for path in (file, *file.parents):
                self._faults.setdefault(path, fault)
        return folder

    def _reason_to_pass_over(self, path: Path) -> Message | None:
        """Return why a path cannot be a hand-in, or None if it can."""
        if is_clutter(path.name):
            return Message("staging.generated")
        holds_our_source = path.name.startswith("llk") and os.path.exists(path / "llk_judge")
        if holds_our_source or path.name == "llk_judge":
            return Message("staging.our-folder")
        if Path(os.path.realpath(path)) in self._ignored or os.path.exists(path / REPORT_MARKER):
            return Message("staging.not-theirs")
        return None
