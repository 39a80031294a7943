"""The languages that we can build, as rows of data, and where their tools are."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

_SYNTAX_CHECK = """
import sys
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    place = f"{sys.argv[1]}:{getattr(error, 'lineno', 1)}"
    sys.exit(f"{place}: {type(error).__name__}: {getattr(error, 'msg', error)}")
"""
_WINDOWS_ROOTS = ("ProgramFiles(x86)", "ProgramFiles", "SystemDrive")
_WINDOWS_PLACES = (
    "Dev-Cpp/MinGW64/bin",
    "Dev-Cpp/MinGW32/bin",
    "Embarcadero/Dev-Cpp/TDM-GCC-64/bin",
    "CodeBlocks/MinGW/bin",
)
# On Windows the stack is fixed when linking, and a static program misses no DLL.
_LINKING = ("-static", "-Wl,--stack,268435456") if os.name == "nt" else ()


class Language(NamedTuple):
    """In the commands, {tool} is the first of `tools` that is installed, and {tools} its folder."""

    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]
    build: tuple[str, ...]
    run: tuple[str, ...] = ("{exe}",)
    for_a_judge: str = ""  # what defines ONLINE_JUDGE


C = Language(
    "C",
    (".c",),
    ("gcc", "cc", "clang"),
    ("{tool}", "-O2", "{flags}", "-o", "program.exe", "-xc", "{sources}", "-lm", *_LINKING),
    for_a_judge="-DONLINE_JUDGE",
)
CPP = Language(
    "C++",
    (".cpp", ".cc", ".cxx"),
    ("g++", "c++", "clang++"),
    ("{tool}", "-O2", "{flags}", "-o", "program.exe", "-xc++", "{sources}", *_LINKING),
    for_a_judge="-DONLINE_JUDGE",
)
JAVA = Language(
    "Java",
    (".java",),
    ("javac",),
    ("{tool}", "-J-Xmx512m", "-encoding", "UTF-8", "-nowarn", "-d", ".", "{sources}"),
    (
        "{tools}/java",
        "-XX:+UseSerialGC",
        "-Dfile.encoding=UTF-8",
        "{flags}",
        "-cp",
        "{folder}",
        "{main}",
    ),
    for_a_judge="-DONLINE_JUDGE=true",
)
PYTHON = Language(
    "Python",
    (".py",),
    (sys.executable,),
    ("{tool}", "-I", "-S", "-c", _SYNTAX_CHECK, "{sources}"),
    ("{tool}", "-B", "{main}"),
)
KNOWN = (C, CPP, JAVA, PYTHON)
HEADERS = (".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".tcc")


def language_of(source: Path) -> Language | None:
    suffix = ".cpp" if source.suffix == ".C" else source.suffix.lower()  # as for gcc
    return next((language for language in KNOWN if suffix in language.suffixes), None)


def is_code(path: Path) -> bool:
    return language_of(path) is not None or path.suffix.lower() in HEADERS


def find_tool(language: Language) -> str:
    """Look on PATH, and then where Windows' IDEs keep a compiler without telling anyone."""
    roots = [os.environ[name] + os.sep for name in _WINDOWS_ROOTS if name in os.environ]
    places = [os.path.join(root, place) for root in roots for place in _WINDOWS_PLACES]
    for path in (None, *places):
        for name in language.tools:
            if found := shutil.which(name, path=path):
                return os.path.abspath(found)
    raise UsageError(
        Message(
            "building.no-jdk" if language is JAVA else "building.no-compiler",
            tool=language.tools[0],
        )
    )
