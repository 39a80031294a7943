"""What a folder holds: a class, or the files and programs of one student."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.handins.archives import is_zip
from llk_judge.teaching.handins.names import (
    is_build_folder,
    is_clutter,
)
from llk_judge.testing.build.languages import has_main, is_code
from llk_judge.testing.build.programs import BuildError
from llk_judge.testing.build.projects import Project, find_programs

MAX_FILES = 2000  # of code, for one student
_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")


def projects_among(files: list[Path]) -> list[Project]:
    code = list(filter(is_code, files))
    if len(code) > MAX_FILES:
        raise BuildError(Message("grading.too-many-files", most=MAX_FILES))
    return find_programs(code + [path for path in files if not is_code(path)][:MAX_FILES])


def files_under(root: Path, skips: Callable[[str], bool]) -> Iterator[Path]:
    """A link that leads out of the student's folder is not theirs."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if not skips(name))
        for path in (Path(folder, name) for name in sorted(names) if not is_clutter(name)):
            if path.is_file() and path.resolve().is_relative_to(root.resolve()):
                yield path


def classes_among(paths: list[Path]) -> list[Path]:
    """Return the folders that hold a whole class, and not one student's files."""
    folders = list(filter(Path.is_dir, paths))
    if len(paths) == 1 or not folders:
        return folders
    parent = absolute(folders[0]).parent
    wildcard = {each for each in parent.iterdir() if not each.name.startswith(".")}
    if wildcard == set(map(absolute, paths)):
        return []
    return [folder for folder in folders if sum(map(_may_be_a_handin, folder.iterdir())) > 1]


def _may_be_a_handin(path: Path) -> bool:
    if path.is_dir():
        return not is_build_folder(path.name)
    return is_zip(path) or (path.is_file() and os.access(path, os.R_OK) and has_main(path))


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def is_other_archive(path: Path) -> bool:
    return path.suffix.lower() in _ARCHIVES


def is_executable(path: Path) -> bool:
    return path.is_file() and (
        path.suffix.lower() == ".exe" if os.name == "nt" else os.access(path, os.X_OK)
    )
