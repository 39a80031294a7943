"""Headers and names that other compilers have, and what a build's log says that it lacks."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from llk_judge.testing.toolchains.languages.c.scanning import file_name_in

FOLDER = "llk-stand-ins"

_OUR_FILES = Path(__file__).with_name("headers")
# The stand-ins that are too short to be files in `headers`, by a pattern for the header's name.
_SHORT_STAND_INS = {
    r"(stdafx|pch|framework|targetver|sdkddkver|tchar)\.h": '#include "basic.h"\n',
    r"(io|process|direct|dos|malloc)\.h": '#include "basic.h"\n',
    r"(afx|atl)\w*\.h": '#include "basic.h"\n#include <windows.h>\n',  # MFC and ATL
    r"iostream\.h": "#include <iostream>\nusing namespace std;\n",
    r"iomanip\.h": "#include <iomanip>\nusing namespace std;\n",
    r"fstream\.h": "#include <fstream>\nusing namespace std;\n",
    r"bits/stdc\+\+\.h": '#include "../usual.h"\n',
}
_WITH_SHORT_NAMES = ("bits/stdc++.h", "unistd.h")  # they declare `link`, `read` and the like
_SIMPLE_PATH = r"(\w+[/\\])?[\w+-][\w+.-]*"  # `conio.h`, `inc/board.h`
_PATH_WITH_BACKSLASH = r"[\w.\\ -]*\\[\w.-]+"  # `..\inc\board.h`, which is one name on Linux

# How gcc, clang and their linkers say that a name is unknown.
_MISSED = (
    r"'(\w+)' (?:was not declared|undeclared|does not name a type|has not been declared)",
    r"'(\w+)' is not a member of",
    r"(?:unknown type name|undeclared identifier|no template named) '(\w+)'",
    r"(?:call to undeclared function|error: implicit declaration of function) '(\w+)'",
    r"no member named '(\w+)' in namespace",
    r"undefined reference to [`'](\w+)['(]",
    r'"_(\w+)", referenced from',
)
# How they say that a program's name is one of the library's too.
_CLASHING = (
    r"(\w+)(?: ?[\[(][^'\n]*)?' (?:redeclared )?as (?:a )?different kind",  # 'int y1 [5]'
    r"reference to '(\w+)' is ambiguous",
    r"conflicting types for '(\w+)'",
)


def missed_names(logs: list[str]) -> set[str]:
    """Return the names that some builds did not know."""
    return _names_found(_MISSED, logs)


def clashing_names(logs: list[str]) -> list[str]:
    """Return the program's own names that our headers use too, such as `y1` or `index`."""
    return sorted(_names_found(_CLASHING, logs))


def missing_definitions(logs: list[str]) -> list[str]:
    """Return the lines that define those names of other compilers that a build has missed."""
    missed = missed_names(logs)
    definitions = []
    for line in (_OUR_FILES / "names.txt").read_text().splitlines():
        name, _, definition = line.partition(": ")
        if name in missed:
            definitions.append(definition)
    return definitions


def write(folder: Path, includes: list[str], copies: Iterable[Path], logs: list[str]) -> None:
    """Fill the folder that the compiler searches last, for a program whose builds left `logs`."""
    target = folder / FOLDER
    shutil.copytree(_OUR_FILES, target, dirs_exist_ok=True)

    # Rename the program's own names that clash with the library's. The library's headers must come
    # before that, or their `link` would become `llk_link` too, and clash again.
    renamed = [f"#include <{name}>" for name in _WITH_SHORT_NAMES if name in includes]
    renamed += [f"#define {name} llk_{name}" for name in clashing_names(logs)]
    _write_lines(target / "renamed.h", renamed)
    _write_lines(target / "missing.h", ['#include "microsoft.h"', *missing_definitions(logs)])

    own_files = {copy.name.lower(): copy for copy in copies}
    for include in includes:
        if not _stays_in_folder(include) or os.path.exists(target / include):
            continue
        if text := _stand_in_for(include, own_files):
            (target / include).parent.mkdir(exist_ok=True)
            (target / include).write_text(text, "utf-8")


def write_tmpfile(folder: Path) -> str:
    """Write a source with a `tmpfile` that works in the sandbox, and return its path."""
    return str(shutil.copy(_OUR_FILES / "tmpfile.h", folder))


def write_library(folder: Path, includes: list[str]) -> str:
    """Write a source with the usual headers and a program's standard ones, and return its name."""
    lines = []
    for name in includes:
        if re.fullmatch(r"\w+", name) or name == "bits/stdc++.h":
            lines += [f"#if __has_include(<{name}>)", f"#include <{name}>", "#endif"]
    _write_lines(folder / FOLDER / "library.h", [*lines, '#include "usual.h"'])
    return f"{FOLDER}/library.h"


def _stays_in_folder(include: str) -> bool:
    """Say whether we can write a file of this name without leaving the folder of stand-ins."""
    if len(include.encode()) > 255:
        return False
    if os.name != "nt" and re.fullmatch(_PATH_WITH_BACKSLASH, include):
        return True
    return bool(re.fullmatch(_SIMPLE_PATH, include))


def _stand_in_for(include: str, own_files: Mapping[str, Path]) -> str | None:
    """Return the text of a header that does for one which may be missing here, if we have one."""
    if own_file := own_files.get(file_name_in(include)):
        return f'#include "{own_file.as_posix()}"\n'
    for pattern, text in _SHORT_STAND_INS.items():
        if re.fullmatch(pattern, include.lower()):
            return text
    if include != include.lower():  # Windows finds stdio.h as <Stdio.h> too
        return f"#include <{include.lower()}>\n"
    return None


def _names_found(patterns: Iterable[str], logs: list[str]) -> set[str]:
    text = "\n".join(logs)
    return {name for pattern in patterns for name in re.findall(pattern, text)}


def _write_lines(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
