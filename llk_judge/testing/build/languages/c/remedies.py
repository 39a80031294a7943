"""What a program may need because it was written for another compiler or system.

Each remedy is a name, which the table `building` explains to the user, and some flags.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

Remedies = tuple[str, ...]

FOLDER = "llk-stand-ins"
_OUR_FILES = Path(__file__).with_name("stand_ins")
_OLDER = ("-fpermissive", "-Wno-narrowing")
_FLAGS = {
    "microsoft": ("-idirafter", FOLDER, "-include", f"{FOLDER}/missing.h"),
    "other-headers": ("-idirafter", FOLDER),
    "basic-headers": ("-include", f"{FOLDER}/basic.h"),
    "usual-headers": ("-include", f"{FOLDER}/usual.h"),
    "own-names": ("-include", f"{FOLDER}/usual.h", "-include", f"{FOLDER}/renamed.h"),
    "c++14": ("-std=gnu++14", *_OLDER),
    "c++98": ("-std=gnu++98", *_OLDER),
    "c++20": ("-std=gnu++20",),
    "old-c": ("-std=gnu99", "-fgnu89-inline", "-fcommon", "-fpermissive"),
    "min-max": ("-include", f"{FOLDER}/min_max.h"),
    "bool": ("-include", "stdbool.h"),
    "unoptimised": ("-O0",),
}
_LADDERS: dict[str, list[Remedies]] = {
    "c++": [
        ("basic-headers",),
        ("c++14",),
        ("c++98",),
        ("usual-headers",),
        ("basic-headers", "c++14"),
        ("basic-headers", "c++98"),
        ("usual-headers", "c++14"),
        ("usual-headers", "c++98"),
        ("own-names", "c++14"),
        ("c++20",),
        ("basic-headers", "min-max", "c++14"),
    ],
    "c": [
        ("basic-headers", "bool"),
        ("basic-headers", "min-max"),
        ("old-c",),
        ("usual-headers", "old-c"),
        ("own-names", "old-c"),
    ],
}
_MICROSOFT_HEADERS = (
    "stdafx.h",
    "pch.h",
    "tchar.h",
    "targetver.h",
    "sdkddkver.h",
    "io.h",
    "process.h",
    "direct.h",
    "dos.h",
)
_STAND_INS = {
    **dict.fromkeys(_MICROSOFT_HEADERS, '#include "basic.h"\n'),
    "conio.h": '#include "conio.h"\n',
    "windows.h": '#include "windows.h"\n',
    "bits/stdc++.h": '#include "../usual.h"\n',
    **{
        f"{name}.h": f"#include <{name}>\nusing namespace std;\n"
        for name in ("iostream", "iomanip", "fstream")
    },
    "malloc.h": "#include <stdlib.h>\n",
}
_WITH_SHORT_NAMES = ("bits/stdc++.h", "unistd.h")
_MICROSOFT = (
    r"\b(\w*(scanf|printf|open|cpy|cat|gets)_s|_tmain|_?_int64|_countof|_?itoa|_?stricmp|__m(ax|in))\b"
    r"|(?i:include\W+(conio|windows|stdafx|pch|tchar|io|process)\.h)"
)
_VOID_MAIN = r"\bvoid(\s+)(?:main|_tmain)(\s*\(\s*(?:void)?\s*(\)?))"
_FOR_STATEMENT = r"((?<=[;{}])(?:\s|//[^\n]*\n)*)for\s*\(\s*(int\s[^;:]*;)"
_MISSED = (
    r"'(\w+)' (?:was not declared|undeclared|does not name a type|has not been declared)"
    r"|(?:unknown type name|undeclared identifier|undefined reference to) [`'](\w+)'"
)
_CLASH = (
    r"(\w+)(?: ?[\[(][^'\n]*)?' redeclared as"
    r"|reference to '(\w+)' is ambiguous|conflicting types for '(\w+)'"
)


def flags_for(language: str, remedies: Remedies) -> list[str]:
    standard = (
        ["-std=gnu++17"] if language == "c++" and not any("c++" in r for r in remedies) else []
    )
    return standard + [flag for remedy in remedies for flag in _FLAGS.get(remedy, ())]


def attempts(language: str, code: str, logs: list[str]) -> Iterator[Remedies]:
    """Yield what to try, from nothing to the most. `logs` grows by what each failure said."""
    yield ()
    base: Remedies = ()
    if re.search(_MICROSOFT, code) or missing_definitions(logs):
        base = ("microsoft",)
    elif re.search(r"fatal error: .*(No such file|not found)", logs[0]):
        base = ("other-headers",)
    if base:
        yield base
    if missing_definitions(logs) != missing_definitions(logs[:1]):  # a header had hidden them
        base = ("microsoft",)
        yield base
    for more in _LADDERS[language]:
        if "own-names" not in more or clashing_names(logs):
            yield base + more


def clashing_names(logs: list[str]) -> list[str]:
    """Return the program's own names that our headers use too, such as `y1` or `index`."""
    return sorted({"".join(groups) for log in logs for groups in re.findall(_CLASH, log)})


def missing_definitions(logs: list[str]) -> list[str]:
    """Return the lines that define those names of other compilers that a build has missed."""
    missed = _missed_names(logs)
    rows = (line.partition(": ") for line in (_OUR_FILES / "names.txt").read_text().splitlines())
    return [definition for name, _, definition in rows if name in missed]


def falls_off_a_function(log: str) -> bool:
    """Older compilers let a function end without its `return`. A newer optimiser makes it crash."""
    return "[-Wreturn-type]" in log and bool(re.search("no return statement|control reaches", log))


def with_int_main(text: str) -> str | None:
    """Return a source in which a proper `main` calls the `void main`, if it has one."""
    if not (found := re.search(_VOID_MAIN, text)):
        return None
    call = "llk_main()" if found[3] else "llk_main(count, words)"
    renamed = re.sub(_VOID_MAIN, r"void\1llk_main\2", text)
    return f"{renamed}\nint main(int count, char **words) {{ {call}; return 0; }}\n"


def with_old_for_scope(text: str, logs: list[str]) -> str:
    """In Visual C++ 6 the `i` of `for (int i` outlives its loop. So declare it before the loop."""
    missed = _missed_names(logs)
    if not any(re.search(rf"\bfor\s*\(\s*int\s[^;]*\b{name}\s*=", text) for name in missed):
        return text
    return re.sub(_FOR_STATEMENT, r"\1\2 for (;", text)


def write_stand_ins(folder: Path, includes: list[str], own: list[Path], logs: list[str]) -> None:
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


def _missed_names(logs: list[str]) -> set[str]:
    return {"".join(groups) for log in logs for groups in re.findall(_MISSED, log)}
