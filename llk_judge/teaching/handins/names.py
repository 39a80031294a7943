"""What the names in a hand-in folder mean: whose an entry is, or that it is nobody's."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line

REPORT_MARKER = "llk-judge-report.json"  # the file by which a folder is one of our reports

_LIBRARIES = "venv|site-packages|node_modules"
_CLUTTER = (
    rf"(?i)\..*|~\$.*|~.*\.tmp|__macosx|__pycache__|cmakefiles|cmake-build-.*|ipch|{_LIBRARIES}"
)
_BUILD_FOLDERS = r"(?i)debug|release|x64|x86|win32|obj|bin|out|build|target"
_DATA = r"(?i).*\.(db|ini|csv|xlsx?|in|out|ans|args|log|json)"
_PROJECT_FILE = r"(?i).*\.(sln|vcxproj|filters|user|dev|layout|win|cbp|depend|iml|o|class|exe|hp*)"
_NOBODYS = r"(?i)(readme|handout|notes?|input|output|in|out|makefile|cmakelists|说明)(\.\w+)?"
# What follows a student's name in that of their report. It must not be the rest of a longer name.
_REPORT = (
    r"(?i)[\W_]*((lab|the|my)?[\W_]*report.*)?"
    r"|([\W_].*|(的|连连看|数据结构|课程|程序|设计|课设|上机|实验|作业)*)报告.*"
)


def is_clutter(name: str) -> bool:
    return bool(re.fullmatch(_CLUTTER, name))


def is_build_folder(name: str) -> bool:
    return is_clutter(name) or bool(re.fullmatch(_BUILD_FOLDERS, name))


def is_litter(name: str, students: Iterable[str], is_one_project: bool) -> bool:
    """Say whether a loose file that is no source can be passed over without losing a student."""
    stem = name.split(".")[0]
    if re.fullmatch(_DATA, name) or re.fullmatch(_NOBODYS, name):
        return True
    if is_one_project and re.fullmatch(_PROJECT_FILE, name):
        return True
    if re.fullmatch(r"(?i)(lab)?\W*report|(实验)?报告", stem):
        return True
    rests = (stem.removeprefix(student) for student in students if stem.startswith(student))
    return any(re.fullmatch(_REPORT, rest) for rest in rests)


def student_of(entry: Path) -> str:
    entry = Path(os.path.abspath(entry))
    return readable(entry.name if entry.is_dir() else entry.stem)


def entries_at(paths: Sequence[Path]) -> list[Path]:
    """A student's own entry is the first in which the names that the teacher gave differ."""
    paths = [Path(os.path.abspath(path)) for path in paths]
    try:
        common = Path(os.path.commonpath([path.parent for path in paths]))
    except ValueError:  # they are on different drives
        return paths
    return [common.joinpath(*path.relative_to(common).parts[:1]) for path in paths]


def readable(path: Path | str) -> str:
    """A zip file from Windows that was unpacked elsewhere leaves names in GBK."""
    parts = str(path).split(os.sep)
    return os.sep.join(
        part if part.isprintable() else decode_line(os.fsencode(part), likely_chinese=True)
        for part in parts
    )
