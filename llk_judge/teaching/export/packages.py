"""The table of judges, and writing a package for one of them."""

from __future__ import annotations

import io
import re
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


@dataclass(frozen=True, kw_only=True)
class Judge:
    files: Callable[[Problem], dict[str, str]]
    folder_in_zip: str = ""
    is_one_file: bool = False
    names: str = ".*"  # a pattern for the name of a package


JUDGES = {
    "kattis": Judge(files=kattis_files, names="[a-z0-9]+"),
    "hydro": Judge(files=hydro_files, folder_in_zip="lianliankan/"),
    "fps": Judge(files=fps_files, is_one_file=True),
}


def export_package(
    target: Path, judge: Judge, settings: Settings, language: str, seed: Callable[[], int]
) -> None:
    """Nothing is overwritten. The seed is asked for only once the target is known to be good."""
    is_zip = target.suffix.lower() == ".zip"
    name = target.stem if is_zip else target.resolve().name
    if not re.fullmatch(judge.names, name):
        raise UsageError(Message("exporting.bad-name", name=name))
    if not is_zip and not judge.is_one_file:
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
    """Folders get entries of their own, and scripts are marked as executable."""
    buffer = io.BytesIO()
    folders = {
        f"{parent.as_posix()}/" for name in files for parent in Path(folder + name).parents[:-1]
    }
    entries = {
        **dict.fromkeys(folders, ""),
        **{folder + name: text for name, text in files.items()},
    }
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in sorted(entries.items()):
            entry = zipfile.ZipInfo(name)  # with no date, so that a seed gives the same bytes
            mode = 0o40755 if name in folders else 0o100755 if text.startswith("#!") else 0o100644
            entry.external_attr, entry.create_system = mode << 16, 3
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
