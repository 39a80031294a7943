"""The copies that the compiler reads, and the changes to them that code for Visual C++ needs."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from llk_judge.core.reader.decoding import UTF16_MARKS
from llk_judge.testing.toolchains.languages.c import scanning
from llk_judge.testing.toolchains.sources import code_of, text_of
from llk_judge.testing.toolchains.workbench import Workbench

_LONGEST_NAME = 120  # characters in the name of a copy
_CTRL_Z = "\x1a"  # to old editors, it ends a file
_RISKY_BYTES = re.compile(
    rb"""
      [\x81-\xfe]\\             # in GBK, a character may end in a backslash, which g++ acts on
    | include.*[\x81-\xfe]      # a file's name has to be in the encoding of the file system
    | \x1a                      # Ctrl-Z
    """,
    re.VERBOSE,
)
# `void main(void)`. The last group has the `)` only if there are no parameters.
_VOID_MAIN = r"\bvoid(\s+)(?:main|_tmain)(\s*\(\s*(?:void)?\s*(\)?))"
# `for (int i = 0;` at the start of a statement: the space and comments before it, and `int i = 0;`
_FOR_STATEMENT = r"((?<=[;{}])(?:\s|//[^\n]*\n)*)for\s*\(\s*(int\s[^;:]*;)"


def copy_project(bench: Workbench, files: Sequence[Path], sources: Collection[Path]) -> None:
    """Copy all files, in UTF-8 where their own encoding could mislead the compiler.

    g++ on Windows cannot open a path in another script, so folders and `sources` get ASCII names.
    """

    def in_ascii(path: Path, place: Path) -> Path:
        folders = [_in_ascii(part) for part in place.parent.parts]
        return Path(*folders, _in_ascii(place.name) if path in sources else place.name)

    bench.copy(files, in_ascii)
    file_names = {path.name.lower() for path in files}
    for path in files:
        data = path.read_bytes()
        is_utf16 = data.startswith(UTF16_MARKS)
        if not is_utf16 and not _RISKY_BYTES.search(data):
            continue
        text = text_of(path)
        if _is_misread_gbk(path, file_names):
            text = text.encode().decode("gbk", "replace")
        bench.copy_of(path).write_text(text.rstrip(_CTRL_Z + "\n"), "utf-8")


def replace_void_main(copy: Path) -> bool:
    """Let a proper `main` call the `void main` of a source. Say whether it has one."""
    found = re.search(_VOID_MAIN, code_of(copy))
    if not found:
        return False
    call = "llk_main()" if found[3] else "llk_main(count, words)"
    text = re.sub(_VOID_MAIN, r"void\1llk_main\2", text_of(copy))
    text += f"\nint main(int count, char **words) {{ {call}; return 0; }}\n"
    copy.write_text(text, "utf-8")
    return True


def widen_for_scopes(copy: Path, missed: Collection[str]) -> bool:
    """Declare the `i` of each `for (int i` before its loop, so that it outlives the loop.

    That was the rule of Visual C++ 6. It is done only if one of the `missed` names is such a
    variable. Say whether it was.
    """
    text = text_of(copy)
    if not any(re.search(rf"\bfor\s*\(\s*int\s[^;]*\b{name}\s*=", text) for name in missed):
        return False
    copy.write_text(re.sub(_FOR_STATEMENT, r"\1\2 for (;", text), "utf-8")
    return True


def _is_misread_gbk(path: Path, file_names: Collection[str]) -> bool:
    """Say whether a file that passed for UTF-8 includes one that is there only in GBK."""
    for include in scanning.written_includes(path):
        is_there = scanning.file_name_in(include) in file_names
        if not is_there and scanning.file_name_in(scanning.as_gbk(include)) in file_names:
            return True
    return False


def _in_ascii(name: str) -> str:
    """Return `u56fe.c` for `图.c`."""
    spelt = "".join(char if char.isascii() else f"u{ord(char):x}" for char in name)
    return spelt[-_LONGEST_NAME:]
