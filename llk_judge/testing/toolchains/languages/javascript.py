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
from llk_judge.testing.run.process import Launch, Run
from llk_judge.testing.toolchains.explaining import Failure
from llk_judge.testing.toolchains.programs import SOURCES, Program
from llk_judge.testing.toolchains.sources import code_of, files_named, text_of
from llk_judge.testing.toolchains.toolchain import Pool, Toolchain
from llk_judge.testing.toolchains.workbench import Workbench

STACK = 64  # megabytes at most, since each of Node's threads reserves as much
THREADS = 6  # that Node starts for itself

# `require("./rule")`, `import("./rule.js")`, `from "../rule.js"`
_IMPORT = r"""\b(?:require\s*\(|import\s*\(?|from)\s*["'`](\.\.?/[^"'`\n]*)["'`]"""
_ENDINGS = ("", ".js", ".json", "/index.js")  # that `require` tries
_COMMENT_LINE = r"(?m)^[ \t]*//.*"
_ES_MODULE = r"(?m)^[ \t]*(import\b(?!\s*\()|export\s)|\bimport\.meta\b"  # import fs from "fs"
_EXPORTS = r"(?m)^[ \t]*export\s|\bexports\b"  # export default; module.exports =
_OF_A_PAGE = r"\b(document|window|jQuery)\b|\$[(.]"  # $("#board")
_READS_INPUT = r"\b(stdin|readFileSync|readline|require\.main)\b"
_PRINTS = r"\b(console\.log|stdout|writeFileSync|require\.main)\b"
_ERROR = r"(?m)^\w*Error\b.*"  # TypeError: rows is not iterable
_FRAME = r"(?m)^ +at (?:.*?\()?(?!node:)(.+):(\d+):\d+\)?(?: \{)?$"  # at link (/a/rule.js:7:3)
# What `node --check` prints: the file and the line, that line with a caret, and the error.
_SYNTAX_ERROR = r"(?s)check\.[cm]js:(?P<line>\d+)(?P<excerpt>.*)\n(?P<error>SyntaxError[^\n]*)"


class JavaScript(Toolchain):
    """JavaScript. A need is the full path of a module."""

    suffixes = (".js", ".mjs", ".cjs")
    tools = ("node", "nodejs")
    right_program = 'console.log("ok")'
    is_interpreted = True
    sign_of_main = r"\bprocess\."

    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        """Say whether a script reads input and prints, or may leave that to a module.

        A module must do both itself, and so must a web page's script, such as Javadoc writes.
        """
        code = code_of(path)
        reads = bool(re.search(_READS_INPUT, code))
        prints = bool(re.search(_PRINTS, code))
        if is_imported or re.search(_EXPORTS, code) or re.search(_OF_A_PAGE, code):
            return reads and prints
        return reads or prints or bool(re.search(_IMPORT, text_of(path)))

    def needs(self, path: Path) -> set[str]:
        return {str(module) for module in _imported_by(path)}

    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        return {os.path.abspath(path)}

    def named_paths(self, source: Path) -> list[Path]:
        """Return its data, its modules, and the package.json that says what kind they are."""
        paths = super().named_paths(source) + _imported_by(source)
        for folder in source.absolute().parents:
            if os.path.isfile(folder / "package.json"):
                return [*paths, folder / "package.json"]
        return paths

    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        node = self.find_tool()
        bench.copy(files)
        used = self.used_files([main], Pool(files))
        for path in used:
            _check_syntax(bench, node, path)
        script = bench.copy_of(main)
        program = replace(bench.program([node, str(script)]), script=script)
        if any(path.name == "package.json" for path in files):
            return program
        # Without one, an older Node knows no ES modules, and any Node looks further up.
        has_es_modules = any(_is_es_module(path) for path in used if path.suffix == ".js")
        package = {"type": "module"} if has_es_modules else {}
        (bench.folder / SOURCES / "package.json").write_text(json.dumps(package))
        return replace(program, needs_copy=has_es_modules)

    def failure_in(self, log: str) -> Failure:
        frames = re.findall(_FRAME, log)
        own = [(unquote(file), line) for file, line in frames if "node_modules" not in file]
        errors = re.findall(_ERROR, log)
        return Failure(errors[-1] if errors else "", own)

    def under_limits(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        tool, *arguments = launch.command
        if Path(tool).stem not in self.tools:
            return launch, limits
        limits = replace(limits, stack=min(limits.stack, STACK))
        options = []
        if limits.stack:  # in kilobytes, and a tenth less, so that Node sees an overflow coming
            options.append(f"--stack-size={limits.stack * 900}")
        if limits.megabytes:
            options.append(f"--max-old-space-size={max(16, limits.megabytes * 3 // 4)}")
            for_threads = THREADS * max(limits.stack, 8)
            limits = replace(limits, megabytes=limits.megabytes + for_threads)
        return replace(launch, command=[tool, *options, *arguments]), limits


def _is_es_module(source: Path) -> bool:
    return bool(re.search(_ES_MODULE, code_of(source)))


def _imported_by(source: Path) -> list[Path]:
    """Return the files that a source imports by a relative path."""
    names = re.findall(_IMPORT, re.sub(_COMMENT_LINE, "", text_of(source)))
    return files_named((name + ending for name in names for ending in _ENDINGS), source.parent)


def _check_syntax(bench: Workbench, node: str, source: Path) -> None:
    """Raise `CompileError` if a source is right neither as CommonJS nor as an ES module."""

    def check_as(name: str) -> Run:
        shutil.copyfile(source, bench.folder / name)  # Node takes the kind from the suffix
        return bench.run([node, "--check", name])

    likely, other = "check.cjs", "check.mjs"
    if _is_es_module(source):
        likely, other = other, likely
    run = check_as(likely)
    if run.status == 0 or check_as(other).status == 0:
        return
    log = "\n".join(run.log())
    if found := re.search(_SYNTAX_ERROR, log):  # put it as compilers do
        log = f"{bench.copies[source]}:{found['line']}: {found['error']}{found['excerpt']}"
    raise bench.error(replace(run, stderr=log.encode()))
