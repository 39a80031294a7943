"""What a program may need because it was written for another compiler or system.

Each remedy is a name and some flags. `messages/en/building.txt` explains each to the user. A ladder
lists sets of remedies, the mildest first. A build is slow, so we skip each step that cannot mend
the errors seen so far.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from llk_judge.testing.run.process import Run
from llk_judge.testing.toolchains.languages.c.stand_ins import (
    FOLDER,
    clashing_names,
    missed_names,
    missing_definitions,
)
from llk_judge.testing.toolchains.sources import code_of, text_of

Remedies = tuple[str, ...]

_LAX_CPP = ("-fpermissive", "-Wno-narrowing")
_LAX_C = (
    "-fgnu89-inline",
    "-fcommon",
    "-fpermissive",
    "-Wno-return-type",
    "-Wno-int-conversion",
    "-Wno-implicit-int",
    "-Wno-error=implicit-function-declaration",
)
_FLAGS = {
    # our stand-ins for headers such as conio.h, and for names such as scanf_s
    "microsoft": ("-idirafter", FOLDER, "-include", f"{FOLDER}/missing.h"),
    # the stand-in headers alone
    "other-headers": ("-idirafter", FOLDER),
    # standard headers that it did not include: the commonest few, or most of them
    "basic-headers": ("-include", f"{FOLDER}/basic.h"),
    "usual-headers": ("-include", f"{FOLDER}/usual.h"),
    # a name of its own, such as y1, that the library has too
    "own-names": ("-include", f"{FOLDER}/usual.h", "-include", f"{FOLDER}/renamed.h"),
    "c++14": ("-std=gnu++14", *_LAX_CPP),
    "c++98": ("-std=gnu++98", *_LAX_CPP),
    "c++20": ("-std=gnu++20",),
    "old-c": ("-std=gnu99", *_LAX_C),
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
        ("basic-headers", "bool", "min-max"),
        ("old-c",),
        ("usual-headers", "old-c"),
        ("own-names", "old-c"),
        ("usual-headers", "bool", "old-c"),
    ],
}
_HEADERS = {"basic-headers", "usual-headers"}
_OLD_CPP = {"c++14", "c++98"}

_SIGNS_OF_MICROSOFT = (
    r"\b\w*(scanf|printf|open|cpy|cat|gets)_s\b",  # scanf_s, fopen_s
    r"\b(_tmain|_?_int64|_countof|_?itoa|_?stricmp|__max|__min)\b",
    r"(?i)include\W+(conio|windows|stdafx|pch|framework|afx\w*|tchar|io|process)\.h",
)
# Code that makes a standard worth trying, whatever the error is.
_SIGNS_OF_A_STANDARD = {
    # a variable named as a later keyword: `int nullptr;`
    "c++98": r"\b(int|char|bool) +(nullptr|constexpr|decltype|noexcept|alignas|alignof)\b",
    # its new words and methods: `line.starts_with("#")`
    "c++20": r"<=>|\b(concept|requires|const(eval|init)|using enum|contains|\w+s_with|chrono)\b",
}

_FIRST_ERROR = r"(?m)^[^|\n]+?:\d+: (?:fatal )?(error: .*)"  # a.c:3:5: error: ...
_NO_SUCH_HEADER = r"No such file|file not found"
# Errors of gcc and clang that are mistakes under every compiler, so that no remedy mends them.
_MISTAKES = (
    # syntax: `expected ';' before 'return'`
    r"expected (['\"]|initializer|(primary-)?expression|declaration|statement|unqualified)",
    r"stray|missing terminating|unterminated|extraneous|without a previous|not allowed here",
    # full-width punctuation
    r"(extended|non-ASCII|unexpected) character|character <U|not valid UTF|\\U0000(ff|30|20)",
    # the wrong use of a value, a member or a function
    r"lvalue required|not assignable|for array subscript|subscripted value|not (with)?in loop",
    r"has no member|no member named '\w+' in '|request for member|to non-scalar|read-only",
    r"redeclaration of|too (few|many) arguments to function",
    # `cin << n` and `cout >> n`
    r"'operator<<' .* are 'std::istream|'operator>>' .* are 'std::(basic_)?ostream",
    # no `using namespace std`; but C has a `remove` of its own
    r"'(?!remove)(\w+)'.*did you mean 'std::\1'",
)
# The remedies that might mend an error. The first row that fits counts; if none does, any might.
_MENDED_BY: dict[str, set[str]] = {
    # `emplace_back(1, 2)` for a plain struct
    r"new initializer expression list": {"c++20"} | _OLD_CPP,
    # what older standards let pass: `char c[] = {200}`
    r"\[-fpermissive\]|narrow": _OLD_CPP | _HEADERS,
    r"'(std::)?(min|max)\b": {"min-max", "own-names"} | _OLD_CPP | _HEADERS,
    r"'(bool|true|false)'( undeclared|$)": {"bool"},
    # names that later standards have dropped
    r"'(gets|auto_ptr|random_shuffle|bind[12]..|ptr_fun|\w+ary_function)'": _OLD_CPP | _HEADERS,
    # a constructor that takes an unknown type
    r"expected '\)' before '[\w&*<]": _HEADERS,
    # Nothing mends a mistake. This comes after the row above, whose error looks like one.
    **{mistake: set() for mistake in _MISTAKES},
    # `cin >> text` with no <string>, or a stream taken for a bool
    r"no match for 'operator(?![=!]=)|invalid operands|cannot convert": {"usual-headers", "c++98"},
}

_LOST_RETURN_OF_GCC = r"(no return statement|control reaches).*\[-Wreturn-type\]"
_LOST_RETURN_OF_CLANG = r"(does not return a value|control may reach).*\[-Wreturn-type\]"


class FailedTry(NamedTuple):
    """A set of remedies, and the compiler's run that failed with them."""

    remedies: Remedies
    run: Run

    @property
    def log(self) -> str:
        return "\n".join(self.run.log())


class _Lesson(NamedTuple):
    """What a failed try teaches: to a build that had all of `had`, add one of `useful`."""

    had: set[str]
    useful: set[str]

    def rules_out(self, planned: set[str]) -> bool:
        """Say whether a build that has these remedies is sure to fail as that try did."""
        added = planned - self.had
        return self.had <= planned and added.isdisjoint(self.useful)


def flags_for(language: str, remedies: Remedies) -> list[str]:
    """Return the compiler's flags for some remedies. C++ is C++17 unless one says otherwise."""
    flags = []
    if language == "c++" and not any(remedy.startswith("c++") for remedy in remedies):
        flags.append("-std=gnu++17")
    for remedy in remedies:
        flags += _FLAGS[remedy]
    return flags


def next_try(
    language: str,
    files: Sequence[Path],
    failed: Sequence[FailedTry],
    is_in_library: Callable[[str], bool],
) -> Remedies | None:
    """Return the first step of the ladder that no failed try rules out, or None.

    `failed` starts with the build that had no remedy.
    """
    text = "\n".join(text_of(path) for path in files)
    logs = [failed_try.log for failed_try in failed]
    has_all_headers = all("<bits/stdc++.h>" in code_of(path) for path in files)
    lessons = []
    for number, failed_try in enumerate(failed):
        # That try knew only the logs before it. The next one knows them all.
        had = _effective_remedies(failed_try.remedies, logs[:number], has_all_headers)
        lessons.append(_Lesson(had, _useful_remedies(logs[number], text, is_in_library)))
    for step in _ladder(language, text, logs):
        planned = _effective_remedies(step, logs, has_all_headers)
        if not any(lesson.rules_out(planned) for lesson in lessons):
            return step
    return None


def flags_for_lost_returns(log: str) -> list[list[str]]:
    """Return the flags to try in turn, if a function ends without its `return`.

    Older compilers let that pass. Newer ones make it crash, and GCC 13 does so even at -O0.
    """
    if re.search(_LOST_RETURN_OF_GCC, log):
        return [["-O0", "-fno-unreachable-traps"], ["-O0"]]  # GCC 12 rejects the first
    if re.search(_LOST_RETURN_OF_CLANG, log):
        return [["-O0", "-fno-strict-return"]]
    return []


def _ladder(language: str, text: str, logs: list[str]) -> list[Remedies]:
    """Return the steps that suit a program. If it needs stand-ins, every step has them."""
    stand_ins: Remedies = ()
    if missing_definitions(logs) or any(re.search(sign, text) for sign in _SIGNS_OF_MICROSOFT):
        stand_ins = ("microsoft",)
    elif re.search(rf"fatal error: .*({_NO_SUCH_HEADER})", logs[0]):
        stand_ins = ("other-headers",)
    steps = [(), *_LADDERS[language]]
    if not clashing_names(logs):
        steps = [step for step in steps if "own-names" not in step]
    return [stand_ins + step for step in steps]


def _effective_remedies(step: Remedies, earlier_logs: list[str], has_all_headers: bool) -> set[str]:
    """Return a step's remedies, and those that they include, as all headers include a few.

    "microsoft" defines the names that earlier tries have missed, so it grows from try to try.
    Each of its definitions therefore counts as a remedy of its own.
    """
    given = set(step)
    if "microsoft" in step:
        given.update(missing_definitions(earlier_logs))
    if has_all_headers or "usual-headers" in step or "own-names" in step:
        given.update(_HEADERS)
    return given


def _useful_remedies(log: str, text: str, is_in_library: Callable[[str], bool]) -> set[str]:
    """Return the remedies, and the definitions, that might mend the first error of a log."""
    first_error = re.search(_FIRST_ERROR, log)
    error = first_error[1] if first_error else ""
    if re.search(_NO_SUCH_HEADER, error):
        return {"microsoft", "other-headers"}
    # The want of these two can show as any error, even one of syntax, so they are always tried.
    useful = {"microsoft", "old-c", *missing_definitions([log])}
    for standard, sign in _SIGNS_OF_A_STANDARD.items():
        if re.search(sign, text):
            useful.add(standard)
    return useful | _might_mend(error, is_in_library)


def _might_mend(error: str, is_in_library: Callable[[str], bool]) -> set[str]:
    """Return the remedies that suit the words of one error."""
    for pattern, remedies in _MENDED_BY.items():
        if re.search(pattern, error):
            return remedies
    unknown_names = missed_names([error])
    if not unknown_names:
        return set(_FLAGS)
    if any(is_in_library(name) for name in unknown_names):
        return _HEADERS | {"c++20"}
    return set()  # a misspelt name
