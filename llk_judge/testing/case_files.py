"""A folder of cases: finding them, and the files that belong to each."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from llk_judge.core.formats.format import Settings
from llk_judge.core.options import parse_words, printing_from, settings_from
from llk_judge.core.output import Printing
from llk_judge.core.reader.decoding import decode_line, normalised
from llk_judge.messages.errors import UsageError, in_file
from llk_judge.messages.message import Message, quoted

INPUT_FILE, OUTPUT_FILE = "input.txt", "output.txt"  # the names that the blog uses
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


def split_words(text: str, comments: bool = False) -> list[str]:
    """Split a command line as a shell would. On Windows a backslash is part of a path."""
    try:
        return shlex.split(
            text.replace("\\", "\\\\") if os.name == "nt" else text, comments=comments
        )
    except ValueError:
        raise UsageError(Message("testing.open-quote", found=quoted(text.strip(), 200))) from None


def _is_case(name: str) -> bool:
    return name == INPUT_FILE or (name.endswith(".in") and not name.startswith("."))
