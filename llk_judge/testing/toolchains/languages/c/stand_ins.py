"""Headers and names that other compilers have, and what a build's log says that it lacks."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

FOLDER = "llk-stand-ins"
_OUR_FILES = Path(__file__).with_name("headers")
_ONLY_BASIC = ("stdafx", "pch", "tchar", "targetver", "sdkddkver", "io", "process", "direct", "dos")
_STAND_INS = {  # beside those that are files in `headers`
    **{f"{name}.h": '#include "basic.h"\n' for name in (*_ONLY_BASIC, "malloc")},
    **{
        f"{name}.h": f"#include <{name}>\nusing namespace std;\n"
        for name in ("iostream", "iomanip", "fstream")
    },
    "bits/stdc++.h": '#include "../usual.h"\n',
}
_WITH_SHORT_NAMES = ("bits/stdc++.h", "unistd.h")
_MISSED = (
    r"'(\w+)' (?:was not declared|undeclared|does not name a type|has not been declared)"
    r"|(?:unknown type name|undeclared identifier|undefined reference to|no template named"
    r"|call to undeclared function|error: implicit declaration of function) [`'](\w+)'"
    r"|'(\w+)' is not a member of|no member named '(\w+)' in namespace"
    r'|"_(\w+)", referenced from'
)
_CLASH = (
    r"(\w+)(?: ?[\[(][^'\n]*)?' (?:redeclared )?as (?:a )?different kind"
    r"|reference to '(\w+)' is ambiguous|conflicting types for '(\w+)'"
)


def missed_names(logs: list[str]) -> set[str]:
    return {"".join(groups) for log in logs for groups in re.findall(_MISSED, log)}


def clashing_names(logs: list[str]) -> list[str]:
    """Return the program's own names that our headers use too, such as `y1` or `index`."""
    return sorted({"".join(groups) for log in logs for groups in re.findall(_CLASH, log)})


def missing_definitions(logs: list[str]) -> list[str]:
    """Return the lines that define those names of other compilers that a build has missed."""
    missed = missed_names(logs)
    rows = (line.partition(": ") for line in (_OUR_FILES / "names.txt").read_text().splitlines())
    return [definition for name, _, definition in rows if name in missed]


def write(folder: Path, includes: list[str], own: Iterable[Path], logs: list[str]) -> None:
    """Fill the folder that the compiler searches last. Windows ignores the case of a name."""
    target = folder / FOLDER
    shutil.copytree(_OUR_FILES, target, dirs_exist_ok=True)
    renames = "".join(f"#define {name} llk_{name}\n" for name in clashing_names(logs))
    ours = {path.name.lower(): path for path in own}
    # A header that came after the renaming would have its name renamed too.
    earlier = [f"#include <{name}>\n" for name in _WITH_SHORT_NAMES if name in includes]
    (target / "renamed.h").write_text("".join(earlier) + renames)
    missing = ['#include "microsoft.h"', *missing_definitions(logs), ""]
    (target / "missing.h").write_text("\n".join(missing))
    for name in includes:
        is_one_name = os.name != "nt" and re.fullmatch(r"[\w.\\ -]*\\[\w.-]+", name)  # as in ..\a.h
        is_plain = re.fullmatch(r"(\w+[/\\])?[\w+-][\w+.-]*", name)
        if not (is_plain or is_one_name) or (target / name).exists():
            continue
        if path := ours.get(re.split(r"[/\\]", name)[-1].lower()):
            text = f'#include "{path.as_posix()}"\n'
        else:
            text = _STAND_INS.get(
                name.lower(), f"#include <{name.lower()}>\n" if name.lower() != name else ""
            )
        if text:
            (target / name).parent.mkdir(exist_ok=True)
            (target / name).write_text(text, "utf-8")


def write_tmpfile(folder: Path) -> str:
    return str(shutil.copy(_OUR_FILES / "tmpfile.h", folder))


def write_library(folder: Path, includes: list[str]) -> str:
    """Write a source with the usual headers and a program's standard ones, and return its name."""
    standard = [name for name in includes if re.fullmatch(r"\w+|bits/stdc\+\+\.h", name)]
    lines = [f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in standard]
    (folder / FOLDER / "library.h").write_text("".join(lines) + '#include "usual.h"\n', "utf-8")
    return f"{FOLDER}/library.h"
