"""A folder of cases: finding them, and the files that belong to each."""

from __future__ import annotations

import os
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from llk_judge.core.formats.format import Settings
from llk_judge.core.options import parse_words, settings_and_printing
from llk_judge.core.output import Printing
from llk_judge.core.reader.decoding import decode_line, normalised
from llk_judge.messages.errors import Note, OnNote, UsageError, ignore, in_file
from llk_judge.messages.message import Message, quoted

INPUT_FILE, OUTPUT_FILE = "input.txt", "output.txt"  # the names that the blog uses
TERMS_FILE = "llk-terms.txt"
COMPANIONS = (".out", ".ans", ".args")  # the suffixes of the files that go with an input
GivenOptions = Mapping[str, object]  # the options of the command line


@dataclass(frozen=True, kw_only=True)
class CaseFile:
    """An input in a folder of cases."""

    name: str
    path: Path
    lacks_args: bool = False  # it has no NAME.args, though most cases beside it have the same one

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

    def note_missing_args(self, on_note: OnNote) -> None:
        """Call this for a case that has failed: the missing file may be the reason."""
        if self.lacks_args:
            on_note(Note(Message("testing.no-args", path=self.args)))

    def options(self, given: GivenOptions) -> tuple[Settings, Printing]:
        """Lay the options in NAME.args over those of the command line."""
        data = self.args.read_bytes() if self.args.exists() else b""
        try:
            text = decode_line(b"".join(normalised([data]))) if data else ""
            words = split_words(text, comments=True) if text else []
            options, others = parse_words(words)
            if others:
                raise UsageError(Message("options.unknown", found=quoted(others[0])))
            return settings_and_printing({**given, **options})
        except UsageError as error:
            raise UsageError(in_file(self.args, error.message)) from None


def find_cases(root: Path, on_note: OnNote = ignore) -> list[CaseFile]:
    """Return the cases under a folder, sorted. One that several links lead to counts once."""
    cases, unused = scan(root)
    for path in unused:
        on_note(Note(Message("testing.unused", path=path), "warning"))
    once: dict[tuple[Path, str], CaseFile] = {}
    real = cache(Path.resolve)
    for case in cases:
        once.setdefault((real(case.path.parent), case.path.name), case)
    return list(once.values())


def scan(root: Path) -> tuple[list[CaseFile], list[Path]]:
    """Return the cases under a folder, or the one that `root` is, and the files of no case."""
    if root.is_file():
        if root.suffix in COMPANIONS or root.name == OUTPUT_FILE:
            raise UsageError(Message("testing.no-input", path=root))
        beside = _cases_among(list(root.parent.iterdir()), root.parent)
        alone = CaseFile(name=root.name.removesuffix(".in"), path=root)
        return [case for case in beside if case.path == root] or [alone], []
    cases, unused = list[CaseFile](), list[Path]()
    for files in _walk(root):
        found = _cases_among(files, root)
        cases += found
        unused += filter(_looks_like_a_case_file, sorted(set(files) - set(files_of(found))))
    if not cases:
        raise UsageError(Message("testing.no-cases", path=root))
    return sorted(cases, key=lambda case: case.path.parts), unused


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


def _walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[list[Path]]:
    """Yield the files of each folder. Links are followed, unless they lead back up."""
    if folder.resolve() not in above:
        entries = sorted((name, os.path.isdir(f"{folder}/{name}")) for name in os.listdir(folder))
        paths = [(folder / name, is_dir) for name, is_dir in entries if not name.startswith(".")]
        yield [path for path, is_dir in paths if not is_dir]
        for inner in (path for path, is_dir in paths if is_dir):
            yield from _walk(inner, (*above, folder.resolve()))


def _cases_among(files: list[Path], root: Path) -> list[CaseFile]:
    inputs = [path for path in files if path.name == INPUT_FILE or path.suffix == ".in"]
    args = {path: _args_of(path) for path in inputs}
    alike = Counter(words for words in args.values() if words)
    most_agree = max(alike.values(), default=0) > max(1, (len(inputs) - 1) / 2)
    return [
        CaseFile(
            name=path.relative_to(root).as_posix().removesuffix(".in"),
            path=path,
            lacks_args=most_agree and args[path] is None,
        )
        for path in inputs
    ]


def _args_of(path: Path) -> tuple[bytes, ...] | None:
    try:
        return tuple(path.with_suffix(".args").read_bytes().split())
    except OSError:
        return None


def _looks_like_a_case_file(path: Path) -> bool:
    name = path.name.lower()
    return name.endswith((".in", *COMPANIONS)) or name in (INPUT_FILE, OUTPUT_FILE)


def read_text(path: Path) -> str:
    """Return a file's text as the judge decodes an input, with LF at the end of every line."""
    data = b"".join(normalised([path.read_bytes()]))
    return "\n".join(map(decode_line, data.split(b"\n")))
