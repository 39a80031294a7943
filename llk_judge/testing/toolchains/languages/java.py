"""Java. A file may have any name, and its classes any package."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.toolchains.complaints import blame_our_choice
from llk_judge.testing.toolchains.explaining import Failure
from llk_judge.testing.toolchains.programs import CompileError, Program
from llk_judge.testing.toolchains.sources import code_of, defines_main, files_in, text_of
from llk_judge.testing.toolchains.toolchain import Pool, Toolchain
from llk_judge.testing.toolchains.workbench import Workbench

_COMPILING = ("-J-Xmx512m", "-encoding", "UTF-8", "-nowarn", "-d", ".")
_RUNNING = ("-XX:+UseSerialGC", "-Dfile.encoding=UTF-8")

_CLASS = r"\b(?:class|interface|enum|record)\s+(\w+)"  # class Board
_PUBLIC_CLASS = rf"(?m)^[ \t]*public\s+(?:\w+\s+)*?{_CLASS}"  # public final class Board
_PACKAGE = r"\bpackage\s+([\w.]+)"  # package game.rules;
_IMPORT = r"\bimport\s+([\w.]+)\s*;"  # import game.Rule;
_QUALIFIER = r"(?<![\w.])(?:\w+\.)+"  # `game.rules.` in `game.rules.Rule` or `game.rules.*`
_MAIN = r"\bvoid\s+main\s*\("
_START_OF_A_TRACE = r'(?m)^(?:Exception in thread ".*?"|Caused by:) '
# `at Board.get(Board.java:12)`. The library's frames have a slash: `at java.base/java.util...`
_OWN_FRAME = r"(?m)^\s+at [^/(\n]+\((.+\.java):(\d+)\)"


class Java(Toolchain):
    """Java. A need is the name of a class, with its package or without."""

    suffixes = (".java",)
    tools = ("javac",)
    if_missing = "building.no-jdk"
    right_program = 'class A { public static void main(String[] a) { System.out.print("ok"); } }'
    sign_of_main = r"\bmain\b(?!\.)"  # but not the package `main.java`

    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        return defines_main(path)

    def needs(self, path: Path) -> set[str]:
        """Return a file's imports and all its words, since any may be the name of a class."""
        code = code_of(path)
        names = set(re.findall(_IMPORT, code) + re.findall(r"\w+", code))
        return names - set(re.findall(_CLASS, code))

    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        code = _outermost(code_of(path))
        classes = re.findall(_CLASS, code)
        package = _package(code)
        return set(classes) | {f"{package}.{name}" for name in classes}

    def can_supply(self, path: Path, need: str, asker: Path) -> bool:
        """Say whether a class is in sight: in the same folder, or in a package that is named."""
        if path.parent == asker.parent:
            return True
        package = _package(code_of(path))
        return bool(package) and f"{package}." in code_of(asker)

    def choose(self, suppliers: list[Path], asker: Path) -> list[Path]:
        """Take one, and if possible a file that is named for a class: the others may be copies."""
        needs = self.needs(asker)
        well_named = [path for path in suppliers if path.stem in needs]
        return [well_named[0] if well_named else suppliers[0]]

    def named_paths(self, source: Path) -> list[Path]:
        """Return the sources of each package that a source names, from where javac looks."""
        code = code_of(source)
        root = _root_of_packages(source.absolute().parent, _package(code))
        folders = set()
        for qualifier in set(re.findall(_QUALIFIER, code)):
            folder = root
            for part in qualifier.rstrip(".").split("."):
                folder = folder / part
                if not os.path.isdir(folder):
                    break
                folders.add(folder)
        return [path for folder in sorted(folders) for path in files_in(folder) if self.reads(path)]

    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        javac = self.find_tool()
        pool = Pool(files)
        used = self.used_files([main], pool)
        _copy_sources(bench, used)
        try:
            bench.check([javac, *_COMPILING, *(copy.as_posix() for copy in bench.copies.values())])
        except CompileError as error:
            if rivals := self.rivals(used, pool):
                raise blame_our_choice(error, rivals, files) from None
            raise
        java = os.path.join(os.path.dirname(os.path.realpath(javac)), "java")
        judge = ["-DONLINE_JUDGE=true"] if bench.workshop.for_a_judge else []
        main_class = _main_class(bench.copy_of(main))
        return bench.program([java, *_RUNNING, *judge, "-cp", str(bench.folder), main_class])

    def failure_in(self, log: str) -> Failure:
        """Read the last cause in a trace, which is the first thing that went wrong."""
        trace = re.split(_START_OF_A_TRACE, log)[-1]
        first_line = trace.partition("\n")[0]
        return Failure(first_line.removeprefix("java.lang."), re.findall(_OWN_FRAME, trace))

    def under_limits(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        options = []
        if launch.folder:  # Java pays no heed to TMPDIR
            options.append("-Djava.io.tmpdir=.")
        if limits.megabytes:  # it sizes its heap by the machine's memory, and not by the limit
            options += ["-Xms16m", f"-Xmx{max(16, limits.megabytes * 6 // 10)}m"]
        if options:
            value = " ".join([*options, os.environ.get("JAVA_TOOL_OPTIONS", "")]).strip()
            launch = replace(launch, variables=(*launch.variables, ("JAVA_TOOL_OPTIONS", value)))
        tool, *arguments = launch.command
        if Path(tool).stem != "java" or not limits.stack:
            return launch, limits
        # Each of Java's many threads reserves a stack, so drop our memory limit and rely on -Xmx.
        command = [tool, f"-Xss{limits.stack}m", *arguments]
        return replace(launch, command=command), replace(limits, megabytes=0)


def _copy_sources(bench: Workbench, sources: list[Path]) -> None:
    """Copy each source in UTF-8, into a folder of its own, under the name that javac demands."""

    def named_for_its_class(path: Path, place: Path) -> Path:
        public = re.search(_PUBLIC_CLASS, _outermost(code_of(path)))
        name = public[1] if public else "Source"
        return Path(str(sources.index(path)), f"{name}.java")

    bench.copy(sources, named_for_its_class)
    for path in sources:
        text = text_of(path).rstrip("\x1a\n")  # to old editors, Ctrl-Z ends a file
        bench.copy_of(path).write_text(text, "utf-8")


def _outermost(code: str) -> str:
    """Return the code that stands in no braces, with a line for each statement."""
    depth = 0
    kept = []
    for part in re.split("([{};])", code):
        if part == "{":
            depth += 1
        elif part == "}":
            depth -= 1
        if depth == 0:
            kept.append(part)
    return "\n".join(kept)


def _package(code: str) -> str:
    found = re.search(_PACKAGE, code)
    return found[1] if found else ""


def _root_of_packages(folder: Path, package: str) -> Path:
    """Return `src` for the folder `src/game/ui` and the package `game.ui`, or else the folder."""
    parts = tuple(package.split("."))
    if package and folder.parts[-len(parts) :] == parts:
        return folder.parents[len(parts) - 1]
    return folder


def _main_class(path: Path) -> str:
    """Return the full name of the class that holds `main`."""
    code = code_of(path)
    if re.search(_MAIN, _outermost(code)):  # Java 25 makes a class for it, named for the file
        return path.stem
    before_main = _outermost(re.split(_MAIN, code)[0])
    classes = re.findall(_CLASS, before_main)
    name = classes[-1] if classes else "Main"
    package = _package(before_main)
    return f"{package}.{name}" if package else name
