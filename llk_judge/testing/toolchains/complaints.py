"""From all that a compiler printed to the little that a student should read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from llk_judge.messages.message import Message, also, printable
from llk_judge.testing.run.process import Run
from llk_judge.testing.toolchains import hints
from llk_judge.testing.toolchains.programs import CompileError, UnsureBuildError
from llk_judge.testing.toolchains.sources import own_names

ERRORS_SHOWN = 3
LINES_SHOWN = 24
FILES_SHOWN = 6
LONGEST_LINE = 300  # characters that are shown of a line
_LONGEST_READ = 2000  # characters of a line that a pattern is tried on

_LINKER_ERROR = "undefined reference|multiple definition|Undefined symbols|duplicate symbol"
ERROR = rf"[Ee]rror:|错误[:：]|{_LINKER_ERROR}"
# `C:\work\a.c:12:5: error: ...`, as the file, the line and the text
_PLACE = r"((?:[A-Za-z]:)?[^:|]+?):(\d+)(?::\d+)?: +(.*)"
# A line with no place that ends a remark: `a.c: In function 'main':`, `2 errors generated.`
_BETWEEN = r"\S.*: (In|At) |In file included|\s+from \S+:\d+|\d+ (error|warning)|compilation term"
_QUOTED = r" *\d* \| "  # starts a line of source that a compiler quotes: `   12 | int a;`
# The folders at the start of a line: `/usr/bin/` in `/usr/bin/ld: ...`
_LEADING_FOLDERS = r"^(?:[A-Za-z]:)?[^:]*[/\\]"
# A linker names the compiler's temporary files, which differ from run to run: `/tmp/ccUXMwc3.o:`
_OBJECT_FILE = r"(?<!\S)\S*[/\\][\w-]+\.o: ?"


@dataclass(frozen=True)
class Remark:
    """What a compiler says about one line of source: `file:line: text`, and the lines below."""

    file: str
    line: int
    text: str
    lines: list[str] = field(default_factory=list)  # as printed

    @property
    def is_warning(self) -> bool:
        return self.text.startswith("warning")

    @property
    def is_error(self) -> bool:
        return bool(re.search(ERROR, self.text)) and not self.is_warning


def remarks_in(log: list[str]) -> list[Remark]:
    """Group the lines of a compiler's log into remarks. Lines that belong to none are dropped."""
    remarks: list[Remark] = []
    in_a_remark = False
    for line in log:
        if place := re.match(_PLACE, line[:_LONGEST_READ]):
            remarks.append(Remark(file=place[1], line=int(place[2]), text=place[3]))
            in_a_remark = True
        elif re.match(_BETWEEN, line[:_LONGEST_READ]):
            in_a_remark = False
        if in_a_remark:
            remarks[-1].lines.append(line)
    return remarks


def names_a_mistake(log: list[str]) -> bool:
    """Say whether a log has an error on some line of code, or one of the linker's."""
    if any(remark.is_error for remark in remarks_in(log)):
        return True
    return any(re.search(_LINKER_ERROR, line) for line in log)


def compile_error(run: Run, copy_of: Mapping[Path, Path]) -> CompileError:
    """Return the error for a failed run. It names the student's files in place of their copies."""
    file_named = {name: path for path, name in own_names(copy_of).items()}
    text = re.sub(_OBJECT_FILE, "", "\n".join(_log_of(run)))
    for name, path in file_named.items():
        text = text.replace(str(copy_of[path]), name).replace(copy_of[path].as_posix(), name)
    log = text.replace("\t", " ").splitlines()  # so that the ^ under an error stays in its place
    remarks = _first_errors(remarks_in(log), file_named)

    # A warning may quote a line of source that says "Error:", so a remark is surer than a line.
    error_lines = [remark.lines[0] for remark in remarks if remark.is_error]
    if not error_lines:
        error_lines = [
            line for line in log if re.search(ERROR, line) and not re.match(_QUOTED, line)
        ]
    telling_lines = error_lines if error_lines else log
    why: Message | str = run.ending()
    if telling_lines:
        why = re.sub(_LEADING_FOLDERS, "", telling_lines[0][:_LONGEST_READ])[:LONGEST_LINE]
    message = also(Message("building.fails", why=why), _hint(remarks, text, file_named))

    shown = [line for remark in remarks for line in remark.lines] if remarks else telling_lines
    safe_lines = [printable(line[:LONGEST_LINE]) for line in shown[:LINES_SHOWN]]
    return CompileError(message, "\n".join(safe_lines))


def blame_our_choice(
    error: CompileError, doubtful: Iterable[Path], files: Iterable[Path]
) -> UnsureBuildError:
    """Return an error that says that we had to choose among the `doubtful` ones of `files`."""
    names = own_names(list(files))
    shown = sorted(names[path] for path in doubtful)[:FILES_SHOWN]
    choice = Message("building.our-choice", files=shown)
    return UnsureBuildError(also(error.message, choice), error.log)


def _log_of(run: Run) -> list[str]:
    """Return what a compiler complained of. Some do so on standard output."""
    if run.log():
        return run.log()
    return replace(run, stderr=run.stdout).log()


def _first_errors(remarks: list[Remark], files: Mapping[str, Path]) -> list[Remark]:
    """Return the first errors, each with one note or other remark on the student's own files."""
    kept = []
    errors = 0
    wants_note = False  # no remark on the student's files has followed the last error yet
    for remark in remarks:
        if remark.is_error:
            errors += 1
            if errors > ERRORS_SHOWN:
                break
            kept.append(remark)
            wants_note = True
        elif remark.file in files:
            # For an error inside a template, gcc names the student's line before the error.
            leads_to_error = remark.text.startswith("required from") and errors < ERRORS_SHOWN
            if (wants_note or leads_to_error) and not remark.is_warning:
                kept.append(remark)
            wants_note = False
    return kept if errors else []


def _hint(remarks: list[Remark], log: str, files: Mapping[str, Path]) -> Message | None:
    """Return the first hint that we have for the errors, if any."""
    for remark in remarks:
        if remark.file not in files:
            continue
        if hint := hints.for_typing(files[remark.file], remark.line, remark.text):
            return hint
    return hints.for_linking(log, files)
