"""What the name of a file or a folder says about it."""

from __future__ import annotations

import os
import re
from collections.abc import Container
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line

REPORT_MARKER = "llk-judge-report.json"  # the file by which a folder is one of our reports

_ARCHIVE = re.compile(r"(?i)\.(zip|rar|7z|tar|tgz|tar\.(gz|bz2|xz))$")
_OF_TOOLS = "__macosx|__pycache__|cmakefiles|cmake-build-.*|ipch|venv|site-packages|node_modules"
_CLUTTER = re.compile(rf"(?i)\.(?! ).*|~\$.*|~.*\.tmp|{_OF_TOOLS}")
_BUILD_FOLDERS = r"(?i)debug|release|x64|x86|win32|obj|bin|out|build|target"
_DATA = r"(?i).*\.(db|ini|csv|xlsx?|in|out|ans|args|log|json)"
_PROJECT_FILE = r"(?i).*\.(sln|vcxproj|filters|user|dev|layout|win|cbp|depend|iml|o|class|exe|hp*)"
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


def is_project_file(name: str) -> bool:
    return bool(re.fullmatch(_PROJECT_FILE, name))


def is_litter(name: str, students: Container[str] = ()) -> bool:
    """Say whether a loose file that is no program can be passed over without losing a student."""
    stem = name.split(".")[0]
    if re.fullmatch(_DATA, name) or re.fullmatch(_NOBODYS, name):
        return True
    if re.fullmatch(r"(?i)(lab)?\W*report|(实验)?报告", stem):
        return True
    rests = (stem[end:] for end in range(len(stem) + 1) if stem[:end] in students)
    return any(re.fullmatch(_REPORT, rest) for rest in rests)


def student_of(entry: Path) -> str:
    """Return the name of an entry without its extension."""
    entry = absolute(entry)
    if entry.is_dir():
        return readable(entry.name)
    return readable(_ARCHIVE.sub("", entry.name) if is_archive(entry.name) else entry.stem)


def readable(path: Path | str) -> str:
    """A zip file from Windows that was unpacked elsewhere leaves names in GBK."""
    parts = str(path).split(os.sep)
    return os.sep.join(
        part if part.isprintable() else decode_line(os.fsencode(part), likely_chinese=True)
        for part in parts
    )


def absolute(path: Path) -> Path:
    """Unlike `Path.resolve`, this follows no link."""
    return Path(os.path.abspath(path))
