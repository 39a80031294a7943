"""What the name of a file says about it."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Sequence
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line
from llk_judge.testing.toolchains.languages import is_code
from llk_judge.testing.toolchains.programs import SMALL_FILE

REPORT_MARKER = "llk-judge-report.json"  # the file by which a folder is one of our reports

_ARCHIVE = re.compile(r"(?i)\.(zip|rar|7z|tar|tgz|tar\.(gz|bz2|xz))$")
_OF_TOOLS = "__macosx|__pycache__|cmakefiles|cmake-build-.*|ipch|venv|site-packages|node_modules"
_CLUTTER = re.compile(rf"(?i)\.(?! ).*|~\$.*|~.*\.tmp|{_OF_TOOLS}")
_BUILD_FOLDERS = r"(?i)debug|release|x64|x86|win32|obj|bin|out|build|target"
_DOCUMENT = r"(?i).*\.(docx?|pdf|pptx?|odt|wps|txt|md|html?|png|jpe?g|gif|bmp|mp4)"
_DATA = r"(?i).*\.(db|ini|csv|xlsx?|in|ans|args|log|json|whl)|(?!a\.out$).*\.out|index\.html"
_NOBODYS = r"(?i)(readme|handout|notes?|input|output|in|out|makefile|cmakelists|说明)(\.\w+)?"
# What follows a student's name in that of their report. It must not be the rest of a longer name.
_REPORT = (
    r"(?i)[\W_]*((lab|the|my)?[\W_]*report.*)?"
    r"|([\W_].*|(的|连连看|数据结构|课程|程序|设计|课设|上机|实验|作业)*)报告.*"
)


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def is_clutter(name: str) -> bool:
    """Say whether a system or a tool made this, so that nobody meant to hand it in."""
    return bool(_CLUTTER.fullmatch(name))


def is_build_folder(name: str) -> bool:
    return bool(re.fullmatch(_BUILD_FOLDERS, name))


def may_be_executable(name: str) -> bool:
    """On a disk that Windows shares, even a report has the permission to run."""
    return not (re.fullmatch(_DOCUMENT, name) or is_litter(name) or is_code(Path(name)))


def is_wanted(parts: Sequence[str], size: int) -> bool:
    """Code, archives and small data can affect a grade. Long reports and built files cannot."""
    is_data = size < SMALL_FILE and not any(map(is_build_folder, parts[:-1]))
    return is_data or is_archive(parts[-1]) or is_code(Path(parts[-1]))


def is_litter(name: str, students: Container[str] = ()) -> bool:
    """Say whether a loose file that is no program can be passed over without losing a student."""
    stem = name.split(".")[0]
    if re.fullmatch(_DATA, name) or re.fullmatch(_NOBODYS, name):
        return True
    if re.fullmatch(r"(?i)(lab)?\W*report|(实验)?报告", stem):
        return True
    rests = (stem[end:] for end in range(len(stem) + 1) if stem[:end] in students)
    return any(re.fullmatch(_REPORT, rest) for rest in rests)


def stem_of(entry: Path) -> str:
    """Return the name of an entry without its extension."""
    if entry.is_dir():
        return readable(entry.name)
    return readable(_ARCHIVE.sub("", entry.name) if is_archive(entry.name) else entry.stem)


def readable(path: Path | str) -> str:
    """A zip file from Windows that was unpacked elsewhere leaves names in GBK."""
    parts = str(path).split(os.sep)
    return os.sep.join(
        each if each.isprintable() else decode_line(os.fsencode(each)) for each in parts
    )
