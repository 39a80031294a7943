"""Finding the files and folders that the words of a user's command name."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from llk_judge.testing.cases.case_files import INPUT_FILE, OUTPUT_FILE

# An option whose value is a path, even a bare word: `-I inc`, `-cp lib`, `--module-path=mods`.
_PATH_OPTION = r"-[ILC]|-i(quote|system|dirafter)|-cp|--?[\w-]*(path|dirs?|include|lib|root)"
# An option with a path stuck to it: `-Iinc`, `-isystem/opt/inc`, `-B./tools`, `@options.txt`.
_STUCK_OPTION = r"(-[IL]|-i(?:quote|system|dirafter)|-\w(?=[./])|@)(.+)"
# What parts a word: `a.jar:b.jar`, `--config=./a.toml`, `-Wl,-rpath,./lib`; but not `C:\lib`.
_SEPARATOR = r"([;=,]|:(?![\\/]))" if os.name == "nt" else r"([:=,])"


class Piece(NamedTuple):
    """A part of a word. The pieces of a word join to give that word."""

    text: str
    is_path: bool = False  # of a file or folder that exists


def split_at_paths(command: Sequence[str]) -> list[list[Piece]]:
    """Return the pieces of each word. `-Iinc` has `-I` and the path `inc`."""
    words = []
    previous = ""
    for word in command:
        words.append(_pieces_of(word, expects_path=_is_path_option(previous)))
        previous = word
    return words


def _pieces_of(word: str, expects_path: bool) -> list[Piece]:
    if _names_a_path(word, expects_path):
        return [Piece(word, is_path=True)]
    stuck = re.fullmatch(_STUCK_OPTION, word)
    if stuck and os.path.exists(stuck[2]):
        return [Piece(stuck[1]), Piece(stuck[2], is_path=True)]
    if " " in word and not expects_path and not word.startswith("-"):
        return [Piece(word)]  # a script, as after `sh -c`
    parts = re.split(_SEPARATOR, word)
    expects_path = expects_path or _is_path_option(parts[0])
    pieces = []
    for part in parts:
        if part.endswith(("/*", "\\*")):  # to Java, `lib/*` is all the jars in `lib`
            folder, ending = part[:-2], part[-2:]
            pieces += [Piece(folder, os.path.isdir(folder)), Piece(ending)]
        else:
            pieces.append(Piece(part, _names_a_path(part, expects_path)))
    return pieces


def _is_path_option(word: str) -> bool:
    return bool(re.fullmatch(_PATH_OPTION, word))


def _names_a_path(text: str, expects_path: bool) -> bool:
    """Say whether a text means a file or folder that exists.

    A bare word that names a folder is more likely a subcommand or a class, as in `go build`.
    """
    if text in (INPUT_FILE, OUTPUT_FILE) or not os.path.exists(text):
        return False
    is_bare = not re.search(r"[./\\]", text)
    return expects_path or not is_bare or os.path.isfile(text)
