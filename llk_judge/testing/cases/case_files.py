"""A folder of cases: finding them, and the files that belong to each."""

from __future__ import annotations

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from llk_judge.core.formats.format import Settings
from llk_judge.core.options import parse_options, settings_and_printing
from llk_judge.core.output import Printing
from llk_judge.core.reader.decoding import decode_line, normalised
from llk_judge.messages.errors import Note, OnNote, UsageError, ignore, in_file
from llk_judge.messages.message import Message, quoted

INPUT_FILE, OUTPUT_FILE = "input.txt", "output.txt"  # the names that the blog uses
TERMS_FILE = "llk-terms.txt"
COMPANIONS = (".out", ".ans", ".args")  # the suffixes of the files that go with an input
GivenOptions = Mapping[str, object]  # the options of the command line

_INPUT_TXT = re.compile(r"input(.*)\.txt")  # input.txt, input01.txt
_OUTPUT_TXT = re.compile(r"output(.*)\.txt")
# A name that was probably meant for a case: B.IN, Input01.txt, or b.in.txt as Notepad saves it.
_LIKE_A_CASE_FILE = re.compile(r"(?i).*\.(in|out|ans|args)(\.txt)?|(in|out)put.*\.txt")


@dataclass(frozen=True, kw_only=True)
class CaseFile:
    """An input in a folder of cases."""

    name: str
    path: Path
    exercise: Path  # the folder whose terms hold for it
    lacks_args: bool = False  # it has no NAME.args, though most cases beside it have the same one

    @property
    def expected_names(self) -> list[Path]:
        """The names that its expected output may have. The first that exists is used."""
        names = [self.path.with_suffix(".out"), self.path.with_suffix(".ans")]
        if match := _INPUT_TXT.fullmatch(self.path.name):
            names.insert(0, self.path.with_name(f"output{match[1]}.txt"))
        return names

    @property
    def expected(self) -> Path:
        """The file that holds the expected output, or that would."""
        names = self.expected_names
        return next((path for path in names if path.exists()), names[0])

    @property
    def args(self) -> Path:
        return self.path.with_suffix(".args")

    def note_missing_args(self, on_note: OnNote) -> None:
        """Say that NAME.args seems to be missing, if so. That may be why the case has failed."""
        if self.lacks_args:
            on_note(Note(Message("testing.no-args", path=self.args)))

    def options(self, given: GivenOptions) -> tuple[Settings, Printing]:
        """Lay the options in NAME.args over those of the command line, or raise UsageError."""
        try:
            own = {}
            if self.args.exists():
                own = parse_options(split_words(read_text(self.args), comments=True))
            return settings_and_printing({**given, **own})
        except UsageError as error:
            raise UsageError(in_file(self.args, error.message)) from None


def find_cases(root: Path, on_note: OnNote = ignore) -> list[CaseFile]:
    """Return the cases under a folder, sorted. One that several links lead to counts once."""
    cases, unused = scan(root)
    for path in unused:
        on_note(Note(Message("testing.unused", path=path), "warning"))
    real_path = cache(Path.resolve)
    by_real_place: dict[tuple[Path, str], CaseFile] = {}
    for case in cases:
        by_real_place.setdefault((real_path(case.path.parent), case.path.name), case)
    return list(by_real_place.values())


def scan(root: Path) -> tuple[list[CaseFile], list[Path]]:
    """Return the cases under a folder, or the one that `root` is, and the files of no case.

    Raise UsageError if there is no case.
    """
    if root.is_file():
        return [_named_case(root)], []
    cases: list[CaseFile] = []
    unused: list[Path] = []
    for files in _walk(root):
        found = _cases_among(files, root)
        cases += found
        others = sorted(set(files) - set(files_of(found)))
        unused += [path for path in others if _LIKE_A_CASE_FILE.fullmatch(path.name)]
    if not cases:
        no_cases = Message("testing.no-cases", path=root)
        if unused:
            no_cases = Message("testing.no-cases-but", what=no_cases, path=unused[0])
        raise UsageError(no_cases)
    return sorted(cases, key=lambda case: case.path.parts), unused


def files_of(cases: Iterable[CaseFile]) -> list[Path]:
    """Return every name that belongs to the cases, whether or not such a file exists."""
    paths, exercises = [], set()
    for case in cases:
        paths += [case.path, *case.expected_names, case.args]
        exercises.add(case.exercise)
    return paths + [folder / TERMS_FILE for folder in sorted(exercises)]


def case_of(expected: Path) -> CaseFile | None:
    """Return the case that an expected file is named after, if there is one."""
    path = expected.with_suffix(".in")
    if match := _OUTPUT_TXT.fullmatch(expected.name):
        path = expected.with_name(f"input{match[1]}.txt")
    if not path.is_file():
        return None
    return CaseFile(name=path.stem, path=path, exercise=path.parent)


def read_bytes(path: Path) -> bytes:
    """Return a text file's bytes with no byte order mark, and with LF at the end of every line."""
    return b"".join(normalised([path.read_bytes()]))


def read_text(path: Path) -> str:
    """Return the same as text, decoded as the judge decodes an input."""
    return "\n".join(map(decode_line, read_bytes(path).split(b"\n")))


def split_words(text: str, comments: bool = False) -> list[str]:
    """Split a command line as a shell would. On Windows a backslash is part of a path."""
    escaped = text.replace("\\", "\\\\") if os.name == "nt" else text
    try:
        return shlex.split(escaped, comments=comments)
    except ValueError:
        raise UsageError(Message("testing.open-quote", found=quoted(text.strip(), 200))) from None


def _named_case(path: Path) -> CaseFile:
    """Return the case of an input that the user has named. It may have any name."""
    if path.suffix in COMPANIONS or _OUTPUT_TXT.fullmatch(path.name):
        raise UsageError(Message("testing.no-input", path=path))
    for case in _cases_among(list(path.parent.iterdir()), path.parent):
        if case.path == path:
            return case
    return CaseFile(name=path.name, path=path, exercise=path.parent)


def _walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[list[Path]]:
    """Yield the files of each folder. Links are followed, unless they lead back up."""
    if folder.resolve() in above:
        return
    files, folders = [], []
    for name in sorted(os.listdir(folder)):
        if name.startswith("."):
            continue
        if os.path.isdir(os.path.join(folder, name)):
            folders.append(folder / name)
        else:
            files.append(folder / name)
    yield files
    for inner in folders:
        yield from _walk(inner, (*above, folder.resolve()))


def _cases_among(files: list[Path], root: Path) -> list[CaseFile]:
    """Return the cases among the files of one folder, named by their paths from `root`."""
    inputs = [path for path in files if _is_an_input(path)]
    args = {path: _args_of(path) for path in inputs}
    cases_by_args = Counter(words for words in args.values() if words)
    most_agree = is_majority(max(cases_by_args.values(), default=0), len(inputs))
    return [
        CaseFile(
            name=path.relative_to(root).as_posix().removesuffix(".in"),
            path=path,
            exercise=root,
            lacks_args=most_agree and args[path] is None,
        )
        for path in inputs
    ]


def is_majority(count: int, cases: int) -> bool:
    """Say whether so many cases show what is usual: at least two, and at least half of them."""
    return count >= 2 and 2 * count >= cases


def _is_an_input(path: Path) -> bool:
    """Say whether a file is a case's input. input-format.txt is none, unless it has an output."""
    if path.suffix == ".in" or path.name == INPUT_FILE:
        return True
    match = _INPUT_TXT.fullmatch(path.name)
    if match is None:
        return False
    is_numbered = match[1].lstrip("-_. ").isdecimal()
    return is_numbered or path.with_name(f"output{match[1]}.txt").exists()


def _args_of(path: Path) -> tuple[bytes, ...] | None:
    """Return the words of the NAME.args beside an input, or None if there is none."""
    try:
        return tuple(path.with_suffix(".args").read_bytes().split())
    except OSError:
        return None
