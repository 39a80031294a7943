"""From sources to a program. They are copied first, so a hand-in stays as it is, and alone."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.message import Message
from llk_judge.testing.build import remedies
from llk_judge.testing.build.copies import SOURCES, copy_file, copy_project
from llk_judge.testing.build.languages import CPP, JAVA, PYTHON, Language, find_tool, language_of
from llk_judge.testing.build.programs import (
    BuildError,
    CompileError,
    Program,
    Recipe,
    anchored,
    find_executable,
)
from llk_judge.testing.build.projects import (
    Project,
    classes_in,
    code_of,
    includes_of,
    outermost,
    package_in,
    text_of,
)
from llk_judge.testing.limits import Limits
from llk_judge.testing.run.process import Launch, Run

BUILD_LIMITS = Limits(seconds=60, megabytes=4096, output=2**29, stack=0)

Execute = Callable[[Launch, Limits], Run]

_UNLINKED = "undefined reference|Undefined symbols"
_COMPLAINT = r"[Ee]rror:|错误[:：]|undefined reference|multiple definition"


class Builder:
    """Builds one program, in a new folder of `scratch`."""

    def __init__(self, scratch: Path, execute: Execute, for_a_judge: bool) -> None:
        self._folder = Path(tempfile.mkdtemp(dir=scratch))
        self._execute, self._for_a_judge = execute, for_a_judge
        self._copies: dict[Path, Path] = {}

    def build(self, project: Project, in_place: bool = False) -> Program:
        """A Python program that runs `in_place` keeps its own folder, with whatever is in there."""
        language = language_of(project.main)
        assert language
        tool = find_tool(language)
        self._copies = copy_project(project, self._folder)
        defines = [language.for_a_judge] if self._for_a_judge and language.for_a_judge else []
        needed: remedies.Remedies = ()
        if language in (JAVA, PYTHON):
            sources = [project.main, *(project.linked if language is JAVA else ())]
            self._check(self._compile(language, [], sources))
        else:
            needed = self._build_c(language, project, defines)
        copy = self._folder / self._copies[project.main]
        if language is PYTHON:
            modules = [self._folder / each for each in self._copies.values() if language_of(each)]
            needed = remedies.replace_msvcrt(copy, modules)
        main = str(project.main if in_place and language is PYTHON and not needed else copy)
        values = {
            "tool": tool,
            "tools": os.path.dirname(os.path.realpath(tool)),
            "folder": str(self._folder),
            "exe": str(self._folder / "program.exe"),
            "main": _main_class(project.main) if language is JAVA else main,
        }
        command = _filled(language.run, values, {"flags": defines})
        script = copy if language is PYTHON else None
        return Program(
            command=command, in_scratch=True, home=self._folder, needed=needed, script=script
        )

    def follow(self, recipe: Recipe, source: Path, files: Sequence[Path] = ()) -> Program:
        """Run the user's own commands on `source`, or on a copy if it comes with its `files`."""
        if not source.exists():
            raise BuildError(Message("building.no-file", path=source))
        source = Path(os.path.abspath(source))
        root = os.path.commonpath([path.parent for path in (source, *files)])
        for path in files:
            copy_file(path, self._folder / SOURCES / path.relative_to(root))
        if files:
            source = self._folder / SOURCES / source.relative_to(root)
        exe = self._folder / ("program.exe" if os.name == "nt" else "program")

        def command(template: Sequence[str]) -> list[str]:
            first, *rest = _filled(template, {"source": str(source), "exe": str(exe)}, {})
            return anchored([find_executable(first), *rest])

        if recipe.build:
            self._check(
                self._execute(
                    Launch(command=command(recipe.build), folder=self._folder), BUILD_LIMITS
                )
            )
        return Program(command=command(recipe.run), in_scratch=True, home=self._folder)

    def _build_c(
        self, language: Language, project: Project, defines: list[str]
    ) -> remedies.Remedies:
        """Return the remedies that it takes. Two of them change the copies."""
        main, always = self._folder / self._copies[project.main], remedies.Remedies()
        if remedies.with_int_main(code_of(main)):
            main.write_text(remedies.with_int_main(text_of(main)) or "", "utf-8")
            always = ("void-main",)
        logs: list[str] = []
        try:
            return always + self._try_flags(language, project, defines, logs)
        except CompileError:
            if self._widen_for_scopes(logs):
                with suppress(CompileError):  # the first error is about the code as it was written
                    return (*always, "for-scope", *self._try_flags(language, project, defines, []))
            raise

    def _widen_for_scopes(self, logs: list[str]) -> bool:
        """Return whether that changed any copy."""
        before = {path: text_of(path) for path in map(self._folder.joinpath, self._copies.values())}
        after = {path: remedies.with_old_for_scope(text, logs) for path, text in before.items()}
        for path in (path for path in before if after[path] != before[path]):
            path.write_text(after[path], "utf-8")
        return after != before

    def _try_flags(
        self, language: Language, project: Project, defines: list[str], logs: list[str]
    ) -> remedies.Remedies:
        """Try one set of remedies after another, and return the first that works."""
        folders = sorted({copy.parent.as_posix() for copy in self._copies.values()})
        flags = defines + [word for folder in folders for word in ("-iquote", folder)]
        includes = [name for path in project.files for name in includes_of(path)]
        own = [self._folder / copy for copy in self._copies.values()]
        failures: list[Run] = []
        for tried in remedies.attempts(language, "\n".join(map(text_of, project.files)), logs):
            if tried:
                remedies.write_stand_ins(self._folder, includes, own, logs)
            run = self._link(language, project, flags + remedies.flags_for(language, tried))
            log = decode_line(run.stderr)
            if not run.status and language is CPP and remedies.falls_off_a_function(log):
                tried += ("unoptimised",)
                run = self._link(language, project, flags + remedies.flags_for(language, tried))
            if not run.status and not run.overrun:
                return tried
            if run.overrun or (language is CPP and re.search(_UNLINKED, log)):
                raise self._error(run)  # no remedy helps with these
            logs.append(log)
            failures.append(run)
        # The attempt that got furthest shows the real mistake, and not a header that we lack.
        raise self._error(min(failures, key=_distance_from_success))

    def _link(self, language: Language, project: Project, flags: list[str]) -> Run:
        """Add other sources only when something is missing, since they may be broken drafts."""
        sources: list[Path] = []
        for more in filter(None, ([project.main], project.linked, project.spare)):
            sources += more
            run = self._compile(language, flags, sources)
            if not run.status or not re.search(_UNLINKED, decode_line(run.stderr)):
                break
        return run

    def _compile(self, language: Language, flags: list[str], sources: Iterable[Path]) -> Run:
        tool = find_tool(language)
        names = [self._copies[path].as_posix() for path in sources]
        if language is CPP and any('extern "C"' in text_of(path) for path in self._copies):
            # Otherwise a .c file in a C++ project is C++, as it is in Dev-C++.
            names = [
                word for name in names for word in ("-xc" if name.endswith(".c") else "-xc++", name)
            ]
        lists = {"flags": flags, "sources": names}
        variables = {"LC_ALL": "C"} if language not in (JAVA, PYTHON) else {}
        if os.name == "nt":  # the compiler's helpers look for their DLLs on PATH
            variables["PATH"] = os.path.dirname(tool) + os.pathsep + os.environ.get("PATH", "")
        launch = Launch(
            command=_filled(language.build, {"tool": tool}, lists),
            folder=self._folder,
            variables=tuple(variables.items()),
        )
        return self._execute(launch, BUILD_LIMITS)

    def _check(self, run: Run) -> None:
        if run.status or run.overrun:
            raise self._error(run)

    def _error(self, run: Run) -> CompileError:
        if run.overrun:
            kind = f"building.too-much-{run.overrun}"
            return CompileError(Message(kind, seconds=BUILD_LIMITS.seconds))
        complaint = _first_complaint(run)
        for path, copy in self._copies.items():
            complaint = complaint.replace(copy.name, path.name)
        return CompileError(Message("building.fails", why=complaint or run.ending()))


def _filled(
    template: Sequence[str], values: Mapping[str, str], lists: Mapping[str, list[str]]
) -> list[str]:
    """Fill each word in one pass, so that a file named `{exe}` stays what it is."""
    words = []
    for word in template:
        filled = re.sub(r"\{(\w+)\}", lambda field: values.get(field[1], field[0]), word)
        words += lists.get(word[1:-1], [filled]) if word.startswith("{") else [filled]
    return words


def _main_class(path: Path) -> str:
    before = outermost(re.split(r"\bvoid\s+main\s*\(", code_of(path))[0])
    return ".".join(filter(None, [package_in(before), ["Main", *classes_in(before)][-1]]))


def _distance_from_success(run: Run) -> tuple[bool, int]:
    log = decode_line(run.stderr)
    return bool(re.search("fatal error|unrecognized", log)), len(re.findall(_COMPLAINT, log))


def _first_complaint(run: Run) -> str:
    """Return the compiler's first error, with the folders before a file's name left out."""
    lines = run.log() or replace(run, stderr=run.stdout).log()
    line = next(iter([line for line in lines if re.search(_COMPLAINT, line)] + lines), "")
    return re.sub(r"^(?:[A-Za-z]:)?[^:]*[/\\]", "", line[:1000])[:300]
