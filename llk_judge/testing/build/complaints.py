"""From all that a compiler printed to the little that a student should read."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from llk_judge.messages.message import Message, also
from llk_judge.testing.build.programs import CompileError
from llk_judge.testing.build.sources import text_of
from llk_judge.testing.run.process import Run

ERRORS_SHOWN = 3
LINES_SHOWN = 24
LONGEST_LINE = 300

ERROR = r"[Ee]rror:|错误[:：]|undefined reference|multiple definition"
_PLACE = r"((?:[A-Za-z]:)?[^:|]+?):(\d+)(?::\d+)?: +(.*)"
# Lines with no place that end a remark, such as the name of the next function.
_BETWEEN = r"\S.*: (In|At) |In file included|\s+from \S+:\d+|\d+ (error|warning)|compilation term"
_COMMENT_OR_TEXT = r"""//.*|/\*.*?\*/|# .*|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"""
_LOOKS_LIKE = dict(zip("“”‘’。、【】《》", "\"\"''.,[]<>"))


@dataclass(frozen=True)
class Remark:
    """What a compiler says about one line of source: `file:line: text`, and the lines below."""

    file: str
    line: int
    text: str
    lines: list[str] = field(default_factory=list)  # as printed


def remarks_in(log: list[str]) -> list[Remark]:
    remarks: list[Remark] = []
    is_open = False
    for line in log:
        if place := re.match(_PLACE, line[:2000]):
            remarks.append(Remark(place[1], int(place[2]), place[3]))
        is_open = bool(place) or (is_open and not re.match(_BETWEEN, line[:2000]))
        if is_open:
            remarks[-1].lines.append(line)
    return remarks


def with_own_names(
    log: list[str], folder: Path, copies: Mapping[Path, Path]
) -> tuple[list[str], dict[str, Path]]:
    """Name the originals in place of their copies. Also return the file behind each name."""
    if not copies:
        return log, {}
    root = os.path.commonpath([os.path.abspath(path.parent) for path in copies])
    text, files = "\n".join(log), {}
    for path, copy in copies.items():
        name = Path(os.path.relpath(path, root)).as_posix()
        files[name] = path
        for spelling in (str(path.absolute()), str(folder / copy), str(copy), copy.as_posix()):
            text = text.replace(spelling, name)
    return text.split("\n"), files


def compile_error(run: Run, folder: Path, copies: Mapping[Path, Path]) -> CompileError:
    log, files = with_own_names(run.log() or replace(run, stderr=run.stdout).log(), folder, copies)
    remarks = _first_errors(remarks_in(log), files)
    errors = [line for line in log if re.search(ERROR, line)]
    shown = [line for remark in remarks for line in remark.lines] or errors or log
    first = next(iter(errors + log), "")
    first = re.sub(r"^(?:[A-Za-z]:)?[^:]*[/\\]", "", first[:1000])[:LONGEST_LINE]
    message = Message("building.fails", why=first or run.ending())
    hints = (_full_width(each, files[each.file]) for each in remarks if each.file in files)
    return CompileError(
        also(message, next(filter(None, hints), None)),
        "\n".join(line[:LONGEST_LINE] for line in shown[:LINES_SHOWN]),
    )


def _first_errors(remarks: list[Remark], files: Mapping[str, Path]) -> list[Remark]:
    """Keep the first errors, and the notes on them that are about the student's own files."""
    kept, errors, after_warning = [], 0, False
    for remark in remarks:
        is_error = bool(re.search(ERROR, remark.text)) and not remark.text.startswith("warning")
        if not remark.text.startswith("note"):
            after_warning = remark.text.startswith("warning")
        errors += is_error
        if errors > ERRORS_SHOWN:
            break
        if is_error or (remark.file in files and not after_warning):
            kept.append(remark)
    return kept if errors else []


def _full_width(remark: Remark, source: Path) -> Message | None:
    """Point out punctuation that was typed with a Chinese input method."""
    lines = text_of(source).split("\n")[remark.line - 1 : remark.line]
    for char in re.sub(_COMMENT_OR_TEXT, "", "".join(lines)[:2000]):
        plain = _LOOKS_LIKE.get(char, unicodedata.normalize("NFKC", char))
        if plain != char and plain.isascii():
            return Message("building.full-width", line=remark.line, found=char, plain=plain)
    return None
