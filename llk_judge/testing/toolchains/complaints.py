"""From all that a compiler printed to the little that a student should read."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from llk_judge.messages.message import Message, also, printable
from llk_judge.testing.run.process import Run
from llk_judge.testing.toolchains.programs import CompileError
from llk_judge.testing.toolchains.sources import own_names, text_of

ERRORS_SHOWN = 3
LINES_SHOWN = 24
LONGEST_LINE = 300

ERROR = r"[Ee]rror:|错误[:：]|undefined reference|multiple definition"
_PLACE = r"((?:[A-Za-z]:)?[^:|]+?):(\d+)(?::\d+)?: +(.*)"
# Lines with no place that end a remark, such as the name of the next function.
_BETWEEN = r"\S.*: (In|At) |In file included|\s+from \S+:\d+|\d+ (error|warning)|compilation term"
_COMMENT_OR_TEXT = (
    r'/\*[\s\S]*?(\*/|\Z)|"""[\s\S]*?("""|\Z)|(//|# |#pragma).*'
    r"""|"(\\.|[^"\\\n]){0,2000}"|'(\\.|[^'\\\n]){0,2000}'"""
)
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


def compile_error(run: Run, copies: Mapping[Path, Path]) -> CompileError:
    """The student's own files are named in place of their `copies`."""
    text = "\n".join(run.log() or replace(run, stderr=run.stdout).log())
    files = {name: path for path, name in own_names(copies).items()}
    for name, path in files.items():
        text = text.replace(str(copies[path]), name).replace(copies[path].as_posix(), name)
    log = text.replace("\t", " ").splitlines()  # so that a caret stays in its place
    remarks = _first_errors(remarks_in(log), files)
    errors = [line for line in log if re.search(ERROR, line)]
    shown = [line for remark in remarks for line in remark.lines] or errors or log
    first = next(iter(errors + log), "")
    first = re.sub(r"^(?:[A-Za-z]:)?[^:]*[/\\]", "", first[:1000])[:LONGEST_LINE]
    message = Message("building.fails", why=first or run.ending())
    hints = (_hint(each, files[each.file]) for each in remarks if each.file in files)
    return CompileError(
        also(message, next(filter(None, hints), None) or _unlinked(text, files)),
        "\n".join(printable(line[:LONGEST_LINE]) for line in shown[:LINES_SHOWN]),
    )


def names_a_mistake(log: list[str]) -> bool:
    """Say whether a log has an error on some line of code, or one of the linker's."""
    if any(re.search(ERROR, remark.text) for remark in remarks_in(log)):
        return True
    return any(re.search("undefined reference|multiple definition", line) for line in log)


def _first_errors(remarks: list[Remark], files: Mapping[str, Path]) -> list[Remark]:
    """Keep the first errors, each with one note or other remark on the student's own files."""
    kept, errors, wants_note = [], 0, False
    for remark in remarks:
        is_error = bool(re.search(ERROR, remark.text)) and not remark.text.startswith("warning")
        errors += is_error
        if errors > ERRORS_SHOWN:
            break
        is_context = remark.text.startswith("required from") and errors < ERRORS_SHOWN
        if is_error or (remark.file in files and (wants_note or is_context)):
            kept += [] if remark.text.startswith("warning") else [remark]
            wants_note = is_error
    return kept if errors else []


def _hint(remark: Remark, source: Path) -> Message | None:
    """Point out punctuation from a Chinese input method, or a `;` lost on the line before.

    A compiler may take such a mark for a part of a name, and complain only on a later line.
    """
    lines = _code_lines(source)[: remark.line]
    first = remark.line if "SyntaxError" in remark.text else 1
    for number in range(len(lines), first - 1, -1):
        for char in lines[number - 1]:
            plain = _LOOKS_LIKE.get(char, unicodedata.normalize("NFKC", char))
            if plain != char and plain.isascii():
                return Message("building.full-width", line=number, found=char, plain=plain)
    found = re.search(r"expected (?:.*';'.*|initializer) before '(\w+)'", remark.text)
    if found and "".join(lines[-1:]).lstrip().startswith(found[1]):
        before = "\n".join(lines[:-1]).rstrip().split("\n")
        if re.fullmatch(r"[^#]*[\w\])]", before[-1]):
            return Message("building.no-semicolon", line=len(before))
    return None


def _code_lines(source: Path) -> list[str]:
    """Return the lines of a source in any language, without its comments and strings."""
    code = re.sub(_COMMENT_OR_TEXT, lambda found: "\n" * found[0].count("\n"), text_of(source))
    return [line[:2000] for line in code.split("\n")]


def _unlinked(log: str, files: Mapping[str, Path]) -> Message | None:
    """A linker names no line, so find the first that has the name which it misses."""
    missed = re.search(r"undefined reference to [`'](?:\w+::)*(?!main\b|WinMain)(\w+)[('@]", log)
    if not missed:
        return None
    for file, path in files.items():
        for number, line in enumerate(_code_lines(path), 1):
            if missed[1] in re.findall(r"\w+", line):
                return Message("building.unlinked", file=file, line=number, name=missed[1])
    return None
