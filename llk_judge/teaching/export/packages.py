"""The table of judges, and writing a package for one of them."""

from __future__ import annotations

import io
import re
import stat
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from llk_judge.core.formats.format import Settings
from llk_judge.core.writing import check_new_folder, write_file, write_folder
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.export.fps import fps_files
from llk_judge.teaching.export.hydro import hydro_files
from llk_judge.teaching.export.kattis import kattis_files
from llk_judge.teaching.export.problem import Problem, make_problem

_UNIX = 3  # in a zip, the system whose permissions an entry has


@dataclass(frozen=True, kw_only=True)
class Judge:
    """An online judge: how the files of its package are made and packed."""

    files: Callable[[Problem], dict[str, str]]
    folder_in_zip: str = ""
    is_one_file: bool = False
    name_pattern: str = ".*"  # that the name of a package must fit


JUDGES = {
    "kattis": Judge(files=kattis_files, name_pattern="[a-z0-9]+"),
    "hydro": Judge(files=hydro_files, folder_in_zip="lianliankan/"),
    "fps": Judge(files=fps_files, is_one_file=True),
}


def export_package(
    target: Path, judge: Judge, settings: Settings, language: str, seed: Callable[[], int]
) -> None:
    """Write a package as a zip, a folder or one file. Raises UsageError unless the target is free.

    A free target is new or empty. The seed is asked for only once the target is known to be good.
    """
    is_zip = target.suffix.lower() == ".zip"
    name = target.stem if is_zip else target.resolve().name
    if not re.fullmatch(judge.name_pattern, name):
        raise UsageError(Message("exporting.bad-name", name=name))
    is_folder = not is_zip and not judge.is_one_file
    if is_folder:
        check_new_folder(target)
    elif target.is_dir() or (target.is_file() and target.stat().st_size):
        raise UsageError(Message("files.exists", path=target))
    files = judge.files(make_problem(name, settings, language, seed()))
    if is_zip:
        write_file(target, _zipped(files, judge.folder_in_zip))
    elif judge.is_one_file:
        write_file(target, "".join(files.values()).encode())
    else:
        write_folder(target, files)


def _zipped(files: Mapping[str, str], folder: str) -> bytes:
    """Return a zip of the files, under a `folder`. Each folder gets an entry of its own."""
    entries = {}
    for name, text in files.items():
        entries[folder + name] = text
        for parent in Path(folder + name).parents[:-1]:
            entries[f"{parent.as_posix()}/"] = ""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in sorted(entries.items()):
            entry = zipfile.ZipInfo(name)  # with no date, so that a seed gives the same bytes
            entry.create_system = _UNIX
            entry.external_attr = _mode_of(name, text) << 16  # Unix has the upper 16 bits
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _mode_of(name: str, text: str) -> int:
    """Return the type and the permissions of a zip's entry. A script may be run."""
    if name.endswith("/"):
        return stat.S_IFDIR | 0o755
    if text.startswith("#!"):
        return stat.S_IFREG | 0o755
    return stat.S_IFREG | 0o644
