"""Copies of a program's files, made so that the compiler can read them. The originals stay."""

from __future__ import annotations

import codecs
import os
import re
import shutil
from pathlib import Path

from llk_judge.testing.build.languages import JAVA, PYTHON, language_of
from llk_judge.testing.build.projects import Project, code_of, outermost, text_of

SOURCES = "source"  # the folder that they go to

_PUBLIC_CLASS = r"(?m)^\s*public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)"
# In GBK the second byte of a character can be a backslash, which g++ would act on. And the name of
# an included file has to be in the encoding of the file system. To old editors, Ctrl-Z ends a file.
_RISKY_BYTES = rb"[\x81-\xfe]\\|include.*[\x81-\xfe]|\x1a"


def copy_project(project: Project, folder: Path) -> dict[Path, Path]:
    """Return where each file's copy is, seen from `folder`."""
    root = os.path.commonpath([os.path.abspath(path.parent) for path in project.files])
    language, copies = language_of(project.main), {}
    for number, path in enumerate(project.files):
        *folders, name = Path(os.path.relpath(path, root)).parts
        if language is JAVA and language_of(path) is JAVA:  # a file must be named for its class
            public = re.search(_PUBLIC_CLASS, outermost(code_of(path)))
            folders, name = [str(number)], f"{public[1] if public else 'Source'}.java"
        elif language is not PYTHON:  # g++ on Windows cannot open a path in another script
            folders = list(map(_in_ascii, folders))
            if path in (project.main, *project.linked, *project.spare):
                name = _in_ascii(name)
        copies[path] = Path(SOURCES, *folders, name)
        copy_file(path, folder / copies[path])
        if language is not PYTHON and _needs_utf8(path):
            (folder / copies[path]).write_text(text_of(path).rstrip("\x1a\n"), "utf-8")
    return copies


def copy_file(path: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, target)
    target.chmod(path.stat().st_mode | 0o600)


def command_from(folder: Path, command: list[str], script: Path) -> list[str]:
    """Copy a Python program into the folder of one run, as it may open files beside `__file__`."""
    shutil.copytree(script.parent, folder, dirs_exist_ok=True)
    at = [Path(word).name for word in command].index(script.name)
    return [*command[:at], str(folder / script.name), *command[at + 1 :]]


def _needs_utf8(path: Path) -> bool:
    data = path.read_bytes()
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return language_of(path) is JAVA or is_utf16 or bool(re.search(_RISKY_BYTES, data))


def _in_ascii(name: str) -> str:
    return "".join(char if char.isascii() else f"u{ord(char):x}" for char in name)[-120:]
