"""Which files make one program. Sources are read only for what they include and define."""

from __future__ import annotations

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from llk_judge.core.reader.decoding import decode_line, normalised
from llk_judge.testing.build.languages import JAVA, PYTHON, is_code, language_of

LARGEST_SOURCE = 4 * 2**20  # bytes that are read of a file

_COMMENT_OR_TEXT = (
    r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|(?<!include )"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
)
_INCLUDE = r"""(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]"""
_NAMED_HEADER = r'#[ \t]*define[ \t]+\w+[ \t]+"([\w./]+\.(?:h|hpp|inc))"'  # for `#include NAME`
# A file with the usual misspelling is somebody's attempt, and no helper of another.
_MAIN = r"(?<![\w.:>])(?:main|_tmain|mian)\s*\([^;{}()]*\)[\w\s,.]{0,200}\{"
_DEFINITION = r"\b(\w+)\s*\([^;{}()]*\)\s*(?:const\s*)?\{"
_PROTOTYPE = r"(?m)^\w[\w:<> \t*&]{0,80}?\b(\w+)\s*\([^;{}()]*\)\s*;"
_RUNS_ALONE = r"\b(__name__|input|stdin|open)\b"
_PRECOMPILED = ("stdafx", "pch", "targetver", "framework")
_DECLARATIONS = (
    ast.FunctionDef,
    ast.ClassDef,
    ast.Import,
    ast.ImportFrom,
    ast.Assign,
    ast.AnnAssign,
)


class Project(NamedTuple):
    main: Path
    files: tuple[Path, ...]  # all that it may read
    linked: tuple[Path, ...] = ()  # other sources that it seems to need
    spare: tuple[Path, ...] = ()  # and some that it may


def text_of(path: Path) -> str:
    with path.open("rb") as file:
        return _decoded(file.read(LARGEST_SOURCE))


def code_of(path: Path) -> str:
    """Return a C, C++ or Java source without its comments and strings."""
    return _bare(text_of(path))


def includes_of(path: Path) -> list[str]:
    return re.findall(_INCLUDE, text_of(path)) + re.findall(_NAMED_HEADER, text_of(path))


def included_by(path: Path) -> list[Path]:
    """Return the files that a source includes by a path from its own folder."""
    names = (name.replace("\\", "/") for name in includes_of(path))
    found = (os.path.abspath(path.parent / name) for name in names)
    return [Path(each) for each in dict.fromkeys(found) if os.path.isfile(each)]


def has_main(path: Path) -> bool:
    """Say whether a source is a program. One in Python is if it does more than define things."""
    if language_of(path) is not PYTHON:
        return language_of(path) is not None and bool(re.search(_MAIN, code_of(path)))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            statements = ast.parse(text_of(path)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    acting = (each for each in statements if not isinstance(each, _DECLARATIONS))
    if any(not _is_a_preamble(getattr(each, "value", None)) for each in acting):
        return True
    return bool(re.search(r"(?m)^\w+ *= *main\(", text_of(path)))


def is_a_module(path: Path, programs: list[Path]) -> bool:
    """Say whether a Python file, though it acts, only serves one of its author's programs."""
    if language_of(path) is not PYTHON or re.search(_RUNS_ALONE, text_of(path)):
        return False
    return any(path.stem in _imports(each) for each in programs if each != path)


def project_of(main: Path, pool: Iterable[Path], owned: bool) -> Project:
    """Return the project that starts at `main`, with what it needs of the files in `pool`.

    Unless the pool is `owned` by the same author, another program in it is a classmate's.
    """
    pool = [path for path in pool if path != main]
    if not owned:
        pool = [path for path in pool if not has_main(path) and not _is_a_stranger(path, main)]
    language = language_of(main)
    if language in (PYTHON, JAVA):
        used = _closure([main], [path for path in pool if language_of(path) is language])
        return Project(main, (main, *pool) if owned else used, used[1:])
    included = _closure([main], pool)
    others = [path for path in pool if language_of(path) not in (None, PYTHON, JAVA)]
    others = [path for path in others if path not in included and not has_main(path)]
    linked: list[Path] = []
    while more := [
        p for p in others if p not in linked and _serves(p, _closure([main, *linked], pool))
    ]:
        linked += more
    spare = tuple(path for path in others if path not in linked and owned)
    return Project(
        main, (main, *pool) if owned else _closure([main, *linked], pool), tuple(linked), spare
    )


def named_project(main: Path) -> Project:
    """Return the project of a file that the user names, who vouches for what it asks for."""
    main = Path(os.path.abspath(main))
    pool = neighbours_of(main.parent) + packages_of(main)
    pool = [path for path in pool if not _is_a_stranger(path, main)]
    if language_of(main) in (PYTHON, JAVA):
        used = _closure([main], [path for path in pool if language_of(path) is language_of(main)])
        return Project(main, used, used[1:])
    project = project_of(main, pool, owned=False)
    files = list(project.files)
    for path in files:  # it grows, by what is included from other folders
        files += [each for each in included_by(path) if each not in files]
    return project._replace(files=tuple(files))


def neighbours_of(folder: Path) -> list[Path]:
    """Return the code in a folder."""
    with suppress(OSError):
        entries = filter(is_code, sorted(folder.iterdir()))
        return [path for path in entries if path.is_file() and os.access(path, os.R_OK)]
    return []


def packages_of(main: Path) -> list[Path]:
    """Return the code in the packages that a Python program imports from its own folder."""
    names = _imports(main) - sys.stdlib_module_names if language_of(main) is PYTHON else set()
    return [path for name in sorted(names) for path in neighbours_of(main.parent / name)]


def has_strangers(project: Project) -> bool:
    """Say whether a file beside a Python program would hide a standard module from it."""
    main = project.main
    return any(_is_a_stranger(path, main) for path in neighbours_of(main.parent) if path != main)


def _is_a_preamble(value: ast.expr | None) -> bool:
    """A module may have a docstring, and may call `sys.setrecursionlimit`."""
    if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
        return value.func.attr == "setrecursionlimit"
    return isinstance(value, ast.Constant)


def _is_a_stranger(path: Path, main: Path) -> bool:
    """A file such as `queue.py` is the author's own only if it has all that `main` wants of it."""
    if language_of(path) is not PYTHON or path.stem not in sys.stdlib_module_names:
        return False
    text = text_of(main)
    names = [path.stem, *re.findall(rf"\b{path.stem} +as +(\w+)", text)]
    wanted = re.findall(rf"(?<![\w.])(?:{'|'.join(names)})\.(\w+)", text)
    for listed in re.findall(rf"\bfrom +{path.stem} +import\b(.*)", text):
        wanted += re.findall(r"(?:^|,)[ (]*(\w+)", listed.partition("#")[0])
    defined = re.findall(r"\w+", text_of(path))
    return has_main(path) or not set(wanted) <= set(defined)


def _closure(starts: list[Path], pool: list[Path]) -> tuple[Path, ...]:
    found = list(starts)
    for path in found:  # it grows
        found += [each for each in _mentioned(path, pool) if each not in found]
    return tuple(found)


def _mentioned(path: Path, pool: list[Path]) -> Iterator[Path]:
    """Yield the files of the pool that a file includes, imports or names."""
    if language_of(path) is PYTHON:
        names = _imports(path)
        return (
            p
            for p in pool
            if p.stem in names or (p.parent != path.parent and p.parent.name in names)
        )
    if language_of(path) is JAVA:
        return _java_files_for(path, pool)
    names = {re.split(r"[/\\]", name)[-1].lower() for name in includes_of(path)}
    return (each for each in pool if each.name.lower() in names)


def outermost(code: str) -> str:
    """Return the code of a Java source that stands in no braces."""
    depth, kept = 0, []
    for part in re.split("([{};])", code):
        depth += (part == "{") - (part == "}")
        kept.append(part if depth == 0 else "")
    return "\n".join(kept)


def classes_in(code: str) -> list[str]:
    return re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code)


def package_in(code: str) -> str:
    return "".join(re.findall(r"\bpackage\s+([\w.]+)", code)[:1])


def _java_files_for(path: Path, pool: list[Path]) -> Iterator[Path]:
    """Yield one file for each class that is named: in the same folder, or in a named package."""
    code = code_of(path)
    wanted = set(re.findall(r"\w+", code)) - set(classes_in(code))
    for each in sorted(
        pool, key=lambda each: (each.parent != path.parent, each.stem not in wanted)
    ):
        theirs = outermost(code_of(each))
        in_sight = each.parent == path.parent or f"{package_in(theirs) or '?'}." in code
        if in_sight and not wanted.isdisjoint(classes_in(theirs)):
            wanted -= set(classes_in(theirs))
            yield each


def _imports(path: Path) -> set[str]:
    lines = re.findall(r"(?m)(?:^|[;:])[ \t]*(?:import|from)[ \t]+([\w., \t]+)", text_of(path))
    return set(re.findall(r"\w+", " ".join(lines)))


def _serves(source: Path, files: tuple[Path, ...]) -> bool:
    """Say whether a source is named for a header of some files, or defines what they declare."""
    headers = {path.stem.lower() for path in files if language_of(path) is None} - {*_PRECOMPILED}
    if source.stem.lower() in headers:
        return True
    code = "\n".join(map(code_of, files))
    wanted = set(re.findall(_PROTOTYPE, code)) - set(re.findall(_DEFINITION, code))
    return bool(wanted) and not wanted.isdisjoint(re.findall(_DEFINITION, code_of(source)))


@lru_cache(maxsize=256)
def _decoded(data: bytes) -> str:
    return decode_line(b"".join(normalised([data])), likely_chinese=True)


@lru_cache(maxsize=256)
def _bare(text: str) -> str:
    return re.sub(_COMMENT_OR_TEXT, " ", text)
