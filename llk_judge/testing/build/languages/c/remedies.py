"""What a program may need because it was written for another compiler or system.

Each remedy is a name, which the table `building` explains to the user, and some flags.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from llk_judge.testing.build.languages.c.stand_ins import (
    FOLDER,
    clashing_names,
    missed_names,
    missing_definitions,
)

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
_HEADERS = {"basic-headers", "usual-headers", "own-names"}
_OLD = {"c++14", "c++98"}
# The remedies that might mend an error. The first row that fits counts; if none does, any might.
_MENDED_BY: dict[str, set[str]] = {
    r"\b(nullptr|constexpr|decltype|noexcept|alignas|alignof|thread_local)'": {"c++98"},
    r"\[-fpermissive\]|narrow": _OLD | _HEADERS,
    r"'(std::)?(min|max)\b": _HEADERS | {"min-max"},
    r"'(bool|true|false)'( undeclared|$)": {"bool"},
    r"'(gets|auto_ptr|random_shuffle|bind[12]..|(ptr|mem)_fun\w*|\w+ary_function)'": _OLD
    | _HEADERS,
    r"'(?!remove)(\w+)'.*did you mean 'std::\1'": set(),
    r"expected '\)' before '[\w&*<]": _HEADERS,  # as in a constructor that takes an unknown type
    r"expected (['\"]|initializer|(primary-)?expression|declaration|statement|unqualified)": set(),
    r"stray|missing terminating|(extended|non-ASCII|unexpected) character|not valid UTF": set(),
    r"character <U|unterminated|extraneous|without a previous|not (with)?in (a )?loop": set(),
    r"lvalue required|not assignable|for array subscript|subscripted value|not allowed here": set(),
    r"'(struct|class) \w+' has no member|no member named '\w+' in '\w+'|request for member": set(),
    r"redeclaration of|too (few|many) arguments to function|read-only|to non-scalar": set(),
    r"'operator<<' .* are 'std::istream|'operator>>' .* are 'std::(basic_)?ostream": set(),
    r"no match for 'operator(<<|>>)'|invalid operands": {"usual-headers", "c++98"},
    r"cannot convert": {"usual-headers", "c++98"},
}
_OF_CPP20 = r"<=>|\b(concept|requires|consteval|constinit|char8_t|co_\w+|using enum)\b"


def flags_for(language: str, remedies: Remedies) -> list[str]:
    standard = (
        ["-std=gnu++17"] if language == "c++" and not any("c++" in r for r in remedies) else []
    )
    return standard + [flag for remedy in remedies for flag in _FLAGS.get(remedy, ())]


def attempts(
    language: str, code: str, logs: list[str], is_in_library: Callable[[str], bool]
) -> Iterator[Remedies]:
    """Yield what to try, from nothing to the most. `logs` grows by what each failure said.

    A step is left out if it only adds to a failed one what cannot mend that one's first error.
    """
    failures: list[tuple[set[str], set[str]]] = []
    for step in _ladder(language, code, logs):
        remedies = set(step) | ({"basic-headers"} if _HEADERS & set(step) else set())
        remedies |= set(missing_definitions(logs)) if "microsoft" in step else set()
        if not any(
            tried <= remedies and useful.isdisjoint(remedies - tried) for tried, useful in failures
        ):
            yield step
            useful = _useful_remedies(logs[-1], code, is_in_library)
            failures.append((remedies, useful | set(missing_definitions(logs[-1:]))))


def _ladder(language: str, code: str, logs: list[str]) -> Iterator[Remedies]:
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


def _useful_remedies(log: str, code: str, is_in_library: Callable[[str], bool]) -> set[str]:
    """Return the remedies that might mend the first error of a log."""
    error = "".join(re.findall(r"(?m)^\S+: (?:fatal )?(error: .*)", log)[:1])
    always = {"microsoft", "old-c"} | ({"c++20"} if re.search(_OF_CPP20, code) else set())
    if re.search("No such file|file not found", error):
        return {"microsoft", "other-headers"}
    for pattern, useful in _MENDED_BY.items():
        if re.search(pattern, error):
            return always | useful
    names = missed_names([error]) | set(re.findall(r"no member named '(\w+)'", error))
    if names:
        return always | (_HEADERS | {"c++20"} if any(map(is_in_library, names)) else set())
    return {*_FLAGS}


def for_returns(log: str) -> list[str]:
    """Return the flags for a function that ends without its `return`, if there is one.

    Older compilers let that pass. Newer ones make it crash.
    """
    if re.search(r"(no return statement|control reaches).*\[-Wreturn-type\]", log):
        return ["-O0"]
    is_clang = re.search(r"(does not return a value|control may reach).*\[-Wreturn-type\]", log)
    return ["-O0", "-fno-strict-return"] if is_clang else []


def with_int_main(text: str) -> str | None:
    """Return a source in which a proper `main` calls the `void main`, if it has one."""
    if not (found := re.search(_VOID_MAIN, text)):
        return None
    call = "llk_main()" if found[3] else "llk_main(count, words)"
    renamed = re.sub(_VOID_MAIN, r"void\1llk_main\2", text)
    return f"{renamed}\nint main(int count, char **words) {{ {call}; return 0; }}\n"


def with_old_for_scope(text: str, logs: list[str]) -> str:
    """In Visual C++ 6 the `i` of `for (int i` outlives its loop. So declare it before the loop."""
    missed = missed_names(logs)
    if not any(re.search(rf"\bfor\s*\(\s*int\s[^;]*\b{name}\s*=", text) for name in missed):
        return text
    return re.sub(_FOR_STATEMENT, r"\1\2 for (;", text)
