"""A folder of cases: finding them, reading them, and keeping them from harm."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from llk_judge.core.formats.format import Settings
from llk_judge.core.options import parse_words, printing_from, settings_from
from llk_judge.core.output import Printing
from llk_judge.core.reader.decoding import decode_line, normalised
from llk_judge.core.settings import FORMATS, make_settings
from llk_judge.messages.errors import InputError, Note, Notes, OnNote, UsageError, in_file
from llk_judge.messages.message import Message, quoted
from llk_judge.testing.build.programs import INPUT_FILE, OUTPUT_FILE, split_words
from llk_judge.testing.files import Kind, write_file
from llk_judge.testing.run.trial import Task, make_task

Typed = Mapping[str, object]  # the options of the command line


class CaseFile(NamedTuple):
    name: str
    path: Path

    @property
    def expected(self) -> Path:
        """The file that holds the expected output, or that would."""
        if self.path.name == INPUT_FILE:
            return self.path.with_name(OUTPUT_FILE)
        out, ans = self.path.with_suffix(".out"), self.path.with_suffix(".ans")
        return ans if ans.exists() and not out.exists() else out

    @property
    def args(self) -> Path:
        return self.path.with_suffix(".args")

    def options(self, typed: Typed) -> tuple[Settings, Printing]:
        """Lay the options in NAME.args over those of the command line."""
        data = self.args.read_bytes() if self.args.exists() else b""
        try:
            words = split_words(decode_line(b"".join(normalised([data]))), comments=True)
            options, others = parse_words(words)
            if others:
                raise UsageError(Message("options.unknown", found=quoted(others[0])))
            settings = settings_from({**typed, **options})
            return settings, printing_from({**typed, **options}, settings)
        except UsageError as error:
            raise UsageError(in_file(self.args, error.message)) from None


def find_cases(root: Path) -> list[CaseFile]:
    """Return the cases under a folder, at any depth and sorted, or the one that `root` is."""
    if root.is_file():
        if root.suffix in (".out", ".ans", ".args") or root.name == OUTPUT_FILE:
            raise UsageError(Message("testing.no-input", path=root))
        return [CaseFile(root.name.removesuffix(".in"), root)]

    def fail(error: OSError) -> None:
        raise error

    paths, seen = [], set()
    for folder, subfolders, files in os.walk(root, onerror=fail, followlinks=True):
        if os.path.realpath(folder) in seen:  # a link back to a folder that is done
            subfolders[:] = files[:] = []
        seen.add(os.path.realpath(folder))
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        paths += [Path(folder, name) for name in files if _is_case(name)]
    if not paths:
        raise UsageError(Message("testing.no-cases", path=root))
    return [
        CaseFile(path.relative_to(root).as_posix().removesuffix(".in"), path)
        for path in sorted(paths)
    ]


def files_of(cases: Iterable[CaseFile]) -> list[Path]:
    """Return every name that belongs to the cases, whether or not such a file exists."""
    return [
        path
        for case in cases
        for path in (case.path, case.expected, case.path.with_suffix(".ans"), case.args)
    ]


def input_kind(settings: Settings) -> Kind:
    """A file is an input if we could have written it, under these settings or a format's own.

    That it can be read is not enough: the tolerant reader finds a board in any spreadsheet.
    """

    def is_readable(data: bytes, settings: Settings) -> bool:
        text = b"".join(normalised([data])).rstrip() + b"\n"
        with suppress(InputError):
            return bool(make_task(text, settings, strict=not re.fullmatch(rb"[-0-9 \n]*", text)))
        return False

    every = [settings, *map(make_settings, FORMATS)]
    return Kind(
        Message("files.an-input"), lambda data: any(is_readable(data, each) for each in every)
    )


def load_tasks(cases: Iterable[CaseFile], typed: Typed, on_note: OnNote) -> dict[str, Task]:
    """Read every case before any program runs, so that a bad one is never blamed on a program."""
    tasks = {}
    for case in cases:
        settings, printing = case.options(typed)
        if (
            printing.route not in (None, "none")
            or printing.prefer
            or printing.compat
            or printing.json
        ):
            on_note(Note(in_file(case.path, Message("testing.printing-ignored"))))
        try:
            notes = Notes(on_note, case.path)
            tasks[case.name] = make_task(case.path.read_bytes(), settings, printing.strict, notes)
        except InputError as error:
            raise UsageError(in_file(case.path, error.message)) from None
    return tasks


@contextmanager
def guarded(paths: Iterable[Path], on_note: OnNote) -> Iterator[None]:
    """Put back any of these files that a program changes. The blog's pair here counts too."""
    here = [Path(INPUT_FILE), Path(OUTPUT_FILE)] if os.path.exists(INPUT_FILE) else []
    files = dict.fromkeys(path.resolve() for path in [*paths, *here] if path.is_file())
    before = {path: path.read_bytes() for path in files if os.access(path, os.R_OK)}
    try:
        yield
    finally:
        for path, data in before.items():
            if not path.is_file() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, data)
                on_note(Note(Message("testing.restored", path=path), "warning"))


def _is_case(name: str) -> bool:
    return name == INPUT_FILE or (name.endswith(".in") and not name.startswith("."))
