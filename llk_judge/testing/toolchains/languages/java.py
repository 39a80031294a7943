"""Java. A file may have any name, and its classes any package."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.toolchains.explaining import Failure
from llk_judge.testing.toolchains.programs import Program
from llk_judge.testing.toolchains.sources import code_of, defines_main, text_of
from llk_judge.testing.toolchains.toolchain import Pool, Toolchain
from llk_judge.testing.toolchains.workbench import Workbench

_PUBLIC_CLASS = r"(?m)^\s*public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)"
_IN_LIBRARY = (  # the classes that an exercise like ours may use
    r"javax?\..*|Object|System|Math|String(Builder|Buffer|Tokenizer)?|Integer|Long|Short|Byte|Double"
    r"|Float|Boolean|Character|Number|Enum|Record|Thread|Runnable|Comparable|Comparator|Iterable"
    r"|Iterator|Error|(Runtime|IO)?Exception|Arrays|Objects|Collections?|Optional|Random|Scanner"
    r"|(Array|Linked)?List|(Array)?Deque|(Priority)?Queue|Stack|Vector|(Hash|LinkedHash|Tree)?(Map|Set)"
    r"|BitSet|Files?|IO|(Buffered|File|Print|(In|Out)putStream)?(Reader|Writer)|(Input|Output|Print)Stream"
)
_COMPILING = ("-J-Xmx512m", "-encoding", "UTF-8", "-nowarn", "-d", ".")
_RUNNING = ("-XX:+UseSerialGC", "-Dfile.encoding=UTF-8")


class Java(Toolchain):
    suffixes = (".java",)
    tools = ("javac",)
    right_program = 'class A { public static void main(String[] a) { System.out.print("ok"); } }'
    if_missing = "building.no-jdk"
    sign_of_main = r"\bmain\b(?!\.)"

    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        return defines_main(path)

    def needs(self, path: Path) -> set[str]:
        """Any word may be the name of a class."""
        code = code_of(path)
        imported = re.findall(r"\bimport\s+([\w.]+)\s*;", code)
        return {*imported, *re.findall(r"\w+", code)} - set(_classes(code))

    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        code = _outermost(code_of(path))
        return {*_classes(code), *(f"{_package(code)}.{name}" for name in _classes(code))}

    def is_named(self, need: str) -> bool:
        return "." in need

    def in_library(self, need: str) -> bool:
        return bool(re.fullmatch(_IN_LIBRARY, need))

    def can_supply(self, path: Path, need: str, asker: Path) -> bool:
        """A class is in sight if it is in the same folder, or in a package that is named."""
        if path.parts[:-1] == asker.parts[:-1]:
            return True
        return f"{_package(code_of(path)) or '?'}." in code_of(asker)

    def choose(self, suppliers: list[Path], asker: Path) -> list[Path]:
        """Take one, and if possible a file that is named for a class: the others may be copies."""
        needs = self.needs(asker)
        return [min(suppliers, key=lambda path: path.stem not in needs)]

    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        tool, used = self.find_tool(), self.used_files([main], Pool(files))

        def named_for_its_class(path: Path, name: Path) -> Path:
            public = re.search(_PUBLIC_CLASS, _outermost(code_of(path)))
            return Path(str(used.index(path)), f"{public[1] if public else 'Source'}.java")

        bench.copy(used, named_for_its_class)
        for path in used:
            bench.copy_of(path).write_text(text_of(path).rstrip("\x1a\n"), "utf-8")
        bench.check([tool, *_COMPILING, *(copy.as_posix() for copy in bench.copies.values())])
        java = os.path.dirname(os.path.realpath(tool)) + "/java"
        options = [*_RUNNING, *(["-DONLINE_JUDGE=true"] if bench.workshop.for_a_judge else [])]
        main_class = _main_class(bench.copy_of(main))
        return bench.program([java, *options, "-cp", str(bench.folder), main_class])

    def failure_in(self, log: str) -> Failure:
        """The last cause is the first thing that went wrong. The library's frames have a slash."""
        *_, trace = re.split(r'(?m)^(?:Exception in thread ".*?"|Caused by:) ', log)
        frames = re.findall(r"(?m)^\s+at [^/(\n]+\((.+\.java):(\d+)\)", trace)
        return Failure(trace.partition("\n")[0].removeprefix("java.lang."), frames)

    def under_limits(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        options = ["-Djava.io.tmpdir=."] if launch.folder else []  # it pays no heed to TMPDIR
        if limits.megabytes:
            # Java sizes its heap by the machine's memory, which may be far above the limit.
            options += ["-Xms16m", f"-Xmx{max(16, limits.megabytes * 6 // 10)}m"]
        if options:
            value = " ".join([*options, os.environ.get("JAVA_TOOL_OPTIONS", "")]).strip()
            launch = replace(launch, variables=(*launch.variables, ("JAVA_TOOL_OPTIONS", value)))
        tool, *arguments = launch.command
        if Path(tool).stem != "java" or not limits.stack:
            return launch, limits
        # It has many threads, so only the limit on its heap can apply.
        command = [tool, f"-Xss{limits.stack}m", *arguments]
        return replace(launch, command=command), replace(limits, megabytes=0)


def _outermost(code: str) -> str:
    """Return the code that stands in no braces."""
    depth, kept = 0, []
    for part in re.split("([{};])", code):
        depth += (part == "{") - (part == "}")
        kept.append(part if depth == 0 else "")
    return "\n".join(kept)


def _classes(code: str) -> list[str]:
    return re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code)


def _package(code: str) -> str:
    return "".join(re.findall(r"\bpackage\s+([\w.]+)", code)[:1])


def _main_class(path: Path) -> str:
    """Since Java 25, `main` may stand in no class. The class is then named for the file."""
    code, main = code_of(path), r"\bvoid\s+main\s*\("
    if re.search(main, _outermost(code)):
        return path.stem
    before = _outermost(re.split(main, code)[0])
    return ".".join(filter(None, [_package(before), ["Main", *_classes(before)][-1]]))
