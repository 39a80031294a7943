"""What the name of a file says about it."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Sequence
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line
from llk_judge.testing.toolchains.languages import is_code, toolchain_of
from llk_judge.testing.toolchains.programs import SMALL_FILE

REPORT_MARKER = "llk-judge-report.json"  # the file by which a folder is one of our reports

_ARCHIVE = re.compile(r"(?i)\.(zip|rar|7z|tar|tgz|tar\.(gz|bz2|xz))$")  # ends ann.tar.gz
_HIDDEN = re.compile(r"\.(?! ).*")  # .git, but not the ". Ann_7_..." of a student with one name
_OF_OFFICE = re.compile(r"(?i)~\$.*|~.*\.tmp")  # ~$report.docx, ~WRL0001.tmp
_OF_TOOLS = re.compile(
    "(?i)__macosx|__pycache__|cmakefiles|cmake-build-.*|ipch|site-packages|node_modules"
)
_BUILD_FOLDER = re.compile("(?i)debug|release|x64|x86|win32|obj|bin|out|build|target")
_BUILT_FILE = re.compile(  # main.obj
    r"(?i).*\.(o|obj|d|class|exe|dll|pdb|idb|ilk|pch|iobj|ipdb|res|log|tlog|lastbuildstate|recipe)"
)
_DOCUMENT = re.compile(r"(?i).*\.(docx?|pdf|pptx?|odt|wps|txt|md|html?|png|jpe?g|gif|bmp|mp4)")
_DATA = re.compile(r"(?i).*\.(db|ini|csv|xlsx?|in|out|ans|args|log|json|ya?ml|xml|toml|whl)")
_STOCK_NAME = re.compile(  # README.md, or Makefile
    r"(?i)(readme|handout|notes?|input|output|in|out|makefile|cmakelists|说明)(\.\w+)?|index\.html"
)
_REPORT = re.compile(r"(?i)(lab)?\W*report|(实验)?报告")  # lab report
# What follows a student's name in that of their report. It must not be the rest of a longer name.
_AFTER_THE_AUTHOR = re.compile(
    r"""  [\W_]* ( (lab|the|my)? [\W_]* report.* )?       # nothing, or -lab-report
        | [\W_].* 报告.*                                  # _第一次报告
        | (的|连连看|数据结构|课程|程序|设计|课设|上机|实验|作业)* 报告.*
    """,
    re.VERBOSE | re.IGNORECASE,
)


def is_archive(name: str) -> bool:
    """Say whether a file of this name is an archive of a kind that we unpack."""
    return bool(_ARCHIVE.search(name))


def is_generated(name: str) -> bool:
    """Say whether a system or a tool made this file, or this folder and all that is in it."""
    if _is_hidden_header(name):
        return False
    return any(pattern.fullmatch(name) for pattern in (_HIDDEN, _OF_OFFICE, _OF_TOOLS))


def _is_hidden_header(name: str) -> bool:
    """Say whether a name is like `.game.h`. Tools write `._game.h` and `.#game.h`."""
    is_header = is_code(Path(name)) and toolchain_of(Path(name)) is None
    return is_header and name.startswith(".") and name[1].isalnum()


def is_clutter(name: str) -> bool:
    """Say whether an entry of a class is a tool's, and so no student's.

    Inside a hand-in, `venv` is not passed over whole: beginners save their program there.
    """
    return is_generated(name) or name.lower() == "venv"


def is_build_folder(name: str) -> bool:
    """Say whether builds write into folders of this name. Students keep sources there too."""
    return bool(_BUILD_FOLDER.fullmatch(name))


def is_built(parts: Sequence[str]) -> bool:
    """Say whether the file at this path is the product of a build, as `Debug/main.obj` is."""
    *folders, name = parts
    return bool(_BUILT_FILE.fullmatch(name)) and any(map(is_build_folder, folders))


def may_be_executable(name: str) -> bool:
    """Say whether a file of this name can be a program that runs as it is.

    Its permissions cannot tell: on a disk that Windows shares, even a report may run.
    """
    return not (_DOCUMENT.fullmatch(name) or is_no_handin(name) or is_code(Path(name)))


def is_wanted(parts: Sequence[str], size: int) -> bool:
    """Say whether the file at this path can affect a grade: code, an archive, or small data."""
    name = parts[-1]
    if is_code(Path(name)) or is_archive(name):
        return True
    return size < SMALL_FILE and not is_built(parts)


def is_no_handin(name: str, students: Container[str] = ()) -> bool:
    """Say whether a loose file that is no program can be passed over without losing a student.

    That is data, a file with a stock name, or the report of one of the `students`.
    """
    if name.lower() == "a.out":  # what gcc calls an executable
        return False
    stem = name.split(".")[0]
    if _DATA.fullmatch(name) or _STOCK_NAME.fullmatch(name) or _REPORT.fullmatch(stem):
        return True
    for length in range(len(stem) + 1):
        if stem[:length] in students and _AFTER_THE_AUTHOR.fullmatch(stem[length:]):
            return True
    return False


def stem_of(entry: Path) -> str:
    """Return the name of an entry without its extension."""
    if entry.is_dir():
        return readable(entry.name)
    if is_archive(entry.name):
        return readable(_ARCHIVE.sub("", entry.name))  # .tar.gz is one extension
    return readable(entry.stem)


def readable(path: Path | str) -> str:
    """Return a path as text. A zip from Windows that was unpacked elsewhere leaves names in GBK."""
    parts = []
    for part in str(path).split(os.sep):
        parts.append(part if part.isprintable() else decode_line(os.fsencode(part)))
    return os.sep.join(parts)
