"""What a program may need because it was written for another compiler or system.

Each remedy is a name, which the table `building` explains to the user, and some flags.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from llk_judge.testing.toolchains.languages.c.stand_ins import (
    FOLDER,
    clashing_names,
    missed_names,
    missing_definitions,
)
from llk_judge.testing.toolchains.sources import code_of, text_of

Remedies = tuple[str, ...]

_OLDER = ("-fpermissive", "-Wno-narrowing")
_OLD_C = ("-fgnu89-inline", "-fcommon", "-fpermissive", "-Wno-return-type", "-Wno-int-conversion")
_IMPLICIT = ("-Wno-implicit-int", "-Wno-error=implicit-function-declaration")
_FLAGS = {
    "microsoft": ("-idirafter", FOLDER, "-include", f"{FOLDER}/missing.h"),
    "other-headers": ("-idirafter", FOLDER),
    "basic-headers": ("-include", f"{FOLDER}/basic.h"),
    "usual-headers": ("-include", f"{FOLDER}/usual.h"),
    "own-names": ("-include", f"{FOLDER}/usual.h", "-include", f"{FOLDER}/renamed.h"),
    "c++14": ("-std=gnu++14", *_OLDER),
    "c++98": ("-std=gnu++98", *_OLDER),
    "c++20": ("-std=gnu++20",),
    "old-c": ("-std=gnu99", *_OLD_C, *_IMPLICIT),
    "min-max": ("-include", f"{FOLDER}/min_max.h"),
    "bool": ("-include", "stdbool.h"),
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
_MICROSOFT = (
    r"\b(\w*(scanf|printf|open|cpy|cat|gets)_s|_tmain|_?_int64|_countof|_?itoa|_?stricmp|__m(ax|in))\b"
    r"|(?i:include\W+(conio|windows|stdafx|pch|tchar|io|process)\.h)"
)
_VOID_MAIN = r"\bvoid(\s+)(?:main|_tmain)(\s*\(\s*(?:void)?\s*(\)?))"
_FOR_STATEMENT = r"((?<=[;{}])(?:\s|//[^\n]*\n)*)for\s*\(\s*(int\s[^;:]*;)"
_HEADERS = {"basic-headers", "usual-headers"}
_OLD = {"c++14", "c++98"}
# Errors of gcc and clang that are mistakes under every compiler.
_MISTAKES = (
    r"expected (['\"]|initializer|(primary-)?expression|declaration|statement|unqualified)",
    r"stray|missing terminating|unterminated|extraneous|without a previous|not allowed here",
    r"(extended|non-ASCII|unexpected) character|character <U|not valid UTF|\\U0000(ff|30|20)",
    r"lvalue required|not assignable|for array subscript|subscripted value|not (with)?in loop",
    r"has no member|no member named '\w+' in '|request for member|to non-scalar|read-only",
    r"redeclaration of|too (few|many) arguments to function",
    r"'operator<<' .* are 'std::istream|'operator>>' .* are 'std::(basic_)?ostream",
    r"'(?!remove)(\w+)'.*did you mean 'std::\1'",
)
# The remedies that might mend an error. The first row that fits counts; if none does, any might.
_MENDED_BY: dict[str, set[str]] = {
    r"new initializer expression list": {"c++20"} | _OLD,  # as from emplace_back for a plain struct
    r"\[-fpermissive\]|narrow": _OLD | _HEADERS,
    r"'(std::)?(min|max)\b": _HEADERS | {"min-max", "own-names"} | _OLD,
    r"'(bool|true|false)'( undeclared|$)": {"bool"},
    r"'(gets|auto_ptr|random_shuffle|bind[12]..|ptr_fun|\w+ary_function)'": _OLD | _HEADERS,
    r"expected '\)' before '[\w&*<]": _HEADERS,  # as in a constructor that takes an unknown type
    **{mistake: set() for mistake in _MISTAKES},
    r"no match for 'operator(?![=!]=)|invalid operands|cannot convert": {"usual-headers", "c++98"},
}
# Words that make a standard worth trying, whatever the error is.
_SIGNS = {
    "c++98": r"\b(int|char|bool) +(nullptr|constexpr|decltype|noexcept|alignas|alignof)\b",
    "c++20": r"<=>|\b(concept|requires|const(eval|init)|using enum|contains|\w+s_with|chrono)\b",
}


def flags_for(language: str, remedies: Remedies) -> list[str]:
    standard = (
        ["-std=gnu++17"] if language == "c++" and not any("c++" in r for r in remedies) else []
    )
    return standard + [flag for remedy in remedies for flag in _FLAGS.get(remedy, ())]


def next_try(
    language: str,
    files: Sequence[Path],
    failed: Sequence[tuple[Remedies, str]],
    is_in_library: Callable[[str], bool],
) -> Remedies | None:
    """Return what to try after some tries have `failed`, each with its log.

    A step is left out if all that it adds to a failed one cannot mend that one's first error.
    """
    code, logs = "\n".join(map(text_of, files)), [log for _, log in failed]
    has_all_headers = all("<bits/stdc++.h>" in code_of(path) for path in files)

    def given_by(step: Remedies, earlier_logs: list[str]) -> set[str]:
        given = {*step, *(missing_definitions(earlier_logs) if "microsoft" in step else ())}
        has_headers = has_all_headers or given & {"usual-headers", "own-names"}
        return given | _HEADERS if has_headers else given

    lessons = [
        (given_by(step, logs[:number]), _useful_remedies(log, code, is_in_library))
        for number, (step, log) in enumerate(failed)
    ]
    for step in _ladder(language, code, logs):
        given = given_by(step, logs)
        if all(useful & (given - tried) for tried, useful in lessons if tried <= given):
            return step
    return None


def _ladder(language: str, code: str, logs: list[str]) -> list[Remedies]:
    base: Remedies = ()
    if re.search(_MICROSOFT, code) or missing_definitions(logs):
        base = ("microsoft",)
    elif re.search(r"fatal error: .*(No such file|not found)", logs[0]):
        base = ("other-headers",)
    steps = [more for more in _LADDERS[language] if "own-names" not in more or clashing_names(logs)]
    return [base + more for more in [(), *steps]]


def _useful_remedies(log: str, code: str, is_in_library: Callable[[str], bool]) -> set[str]:
    """Return the remedies, and the definitions, that might mend the first error of a log."""
    error = "".join(re.findall(r"(?m)^[^|\n]+?:\d+: (?:fatal )?(error: .*)", log)[:1])
    if re.search("No such file|file not found", error):
        return {"microsoft", "other-headers"}
    always = {"microsoft", "old-c", *missing_definitions([log])}
    always |= {remedy for remedy, sign in _SIGNS.items() if re.search(sign, code)}
    for pattern, useful in _MENDED_BY.items():
        if re.search(pattern, error):
            return always | useful
    if names := missed_names([error]):
        return always | (_HEADERS | {"c++20"} if any(map(is_in_library, names)) else set())
    return always | set(_FLAGS)


def for_returns(log: str) -> list[list[str]]:
    """Return the flags to try in turn, if a function ends without its `return`.

    Older compilers let that pass. Newer ones make it crash, and GCC 13 does so even at -O0.
    """
    if re.search(r"(no return statement|control reaches).*\[-Wreturn-type\]", log):
        return [["-O0", "-fno-unreachable-traps"], ["-O0"]]  # GCC 12 rejects the first
    is_clang = re.search(r"(does not return a value|control may reach).*\[-Wreturn-type\]", log)
    return [["-O0", "-fno-strict-return"]] if is_clang else []


def with_int_main(text: str) -> str | None:
    """Return a source in which a proper `main` calls the `void main`, if it has one."""
    if not (found := re.search(_VOID_MAIN, text)):
        return None
    call = "llk_main()" if found[3] else "llk_main(count, words)"
    renamed = re.sub(_VOID_MAIN, r"void\1llk_main\2", text)
    return f"{renamed}\nint main(int count, char **words) {{ {call}; return 0; }}\n"


def with_old_for_scope(text: str, logs: list[str]) -> str | None:
    """In Visual C++ 6 the `i` of `for (int i` outlives its loop. So declare it before the loop."""
    missed = missed_names(logs)
    if not any(re.search(rf"\bfor\s*\(\s*int\s[^;]*\b{name}\s*=", text) for name in missed):
        return None
    return re.sub(_FOR_STATEMENT, r"\1\2 for (;", text)
