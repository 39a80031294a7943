"""JavaScript, run by Node, as CommonJS or as ES modules."""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.toolchains.explaining import Failure
from llk_judge.testing.toolchains.programs import SOURCES, Program
from llk_judge.testing.toolchains.sources import code_of, files_named, text_of
from llk_judge.testing.toolchains.toolchain import Pool, Toolchain
from llk_judge.testing.toolchains.workbench import Workbench

STACK = 64  # megabytes at most, since each of Node's threads reserves as much
THREADS = 6

_IMPORT = r"""\b(?:require\s*\(|import\s*\(?|from)\s*["'`](\.\.?/[^"'`\n]*)["'`]"""
_ENDINGS = ("", ".js", ".json", "/index.js")  # that `require` tries
_ES_MODULE = r"(?m)^[ \t]*(import\b(?!\s*\()|export\s)|\bimport\.meta\b"
_EXPORTS = r"(?m)^[ \t]*export\s|\bexports\b"
_OF_A_PAGE = r"\b(document|window|jQuery)\b|\$[(.]"
_READS_INPUT = r"\b(stdin|readFileSync|readline|require\.main)\b"
_PRINTS = r"\b(console\.log|stdout|writeFileSync|require\.main)\b"
_ERROR = r"(?m)^\w*Error\b.*"


class JavaScript(Toolchain):
    suffixes = (".js", ".mjs", ".cjs")
    tools = ("node", "nodejs")
    right_program = 'console.log("ok")'
    is_interpreted = True
    sign_of_main = r"\bprocess\."

    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        """A program reads input and prints. It may leave one of those to a module, unless it is
        a module itself, or a web page's script such as Doxygen and Javadoc leave behind.
        """
        code = code_of(path)
        reads, prints = re.search(_READS_INPUT, code), re.search(_PRINTS, code)
        if is_imported or re.search(_EXPORTS, code) or re.search(_OF_A_PAGE, code):
            return bool(reads and prints)
        return bool(reads or prints or re.search(_IMPORT, text_of(path)))

    def needs(self, path: Path) -> set[str]:
        return set(map(str, _imported_by(path)))

    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        return {os.path.abspath(path)}

    def named_paths(self, source: Path) -> list[Path]:
        """Add the nearest package.json, which says what kind of module a source is."""
        packages = (folder / "package.json" for folder in source.absolute().parents)
        nearest = list(filter(os.path.isfile, packages))[:1]
        return super().named_paths(source) + _imported_by(source) + nearest

    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        bench.copy(files)
        tool, script, used = (
            self.find_tool(),
            bench.copy_of(main),
            self.used_files([main], Pool(files)),
        )
        is_es_module = {path: bool(re.search(_ES_MODULE, code_of(path))) for path in used}
        for path in used:
            _check_syntax(bench, tool, path, is_es_module[path])
        program = replace(bench.program([tool, str(script)]), script=script)
        if not any(path.name == "package.json" for path in files):
            # Without one, an older Node knows no ES modules, and any Node looks further up.
            is_module = any(is_es_module[path] for path in used if path.suffix == ".js")
            package = {"type": "module"} if is_module else {}
            (bench.folder / SOURCES / "package.json").write_text(json.dumps(package))
            return replace(program, needs_copy=is_module)
        return program

    def failure_in(self, log: str) -> Failure:
        frames = re.findall(r"(?m)^ +at (?:.*?\()?(?!node:)(.+):(\d+):\d+\)?(?: \{)?$", log)
        own = [(unquote(file), line) for file, line in frames if "node_modules" not in file]
        return Failure("".join(re.findall(_ERROR, log)[-1:]), own)

    def under_limits(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        tool, *arguments = launch.command
        if Path(tool).stem not in self.tools:
            return launch, limits
        limits = replace(limits, stack=min(limits.stack, STACK))
        options = [f"--stack-size={limits.stack * 900}"] if limits.stack else []
        if limits.megabytes:
            options.append(f"--max-old-space-size={max(16, limits.megabytes * 3 // 4)}")
            limits = replace(limits, megabytes=limits.megabytes + THREADS * max(limits.stack, 8))
        return replace(launch, command=[tool, *options, *arguments]), limits


def _imported_by(source: Path) -> list[Path]:
    names = re.findall(_IMPORT, re.sub(r"(?m)^[ \t]*//.*", "", text_of(source)))
    return files_named((name + ending for name in names for ending in _ENDINGS), source.parent)


def _check_syntax(bench: Workbench, tool: str, path: Path, is_es_module: bool) -> None:
    """Node checks a file only if its suffix says what kind it is. One of the two must do."""
    runs = []
    for name in ("check.mjs", "check.cjs") if is_es_module else ("check.cjs", "check.mjs"):
        shutil.copyfile(path, bench.folder / name)
        runs.append(bench.run([tool, "--check", name]))
        if not runs[-1].status:
            return
    log = "\n".join(runs[0].log())
    if found := re.search(r"(?s)check\.[cm]js:(\d+)(.*)\n(SyntaxError[^\n]*)", log):
        log = f"{bench.copies[path]}:{found[1]}: {found[3]}{found[2]}"  # as compilers put it
    raise bench.error(replace(runs[0], stderr=log.encode()))
