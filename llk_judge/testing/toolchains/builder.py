"""Where a program is built. Its files are copied first, so a hand-in stays as it is, and alone."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.own_files import file_names_in
from llk_judge.testing.run.process import Launch, Run
from llk_judge.testing.run.sandbox import SandboxError
from llk_judge.testing.run.view import Needs
from llk_judge.testing.toolchains.complaints import compile_error, machine_fault, own_names
from llk_judge.testing.toolchains.explaining import explanation
from llk_judge.testing.toolchains.languages import is_code
from llk_judge.testing.toolchains.programs import (
    SOURCES,
    BuildError,
    CompileError,
    Program,
    Recipe,
    RunAgain,
    anchored,
    find_executable,
    paths_in,
)
from llk_judge.testing.toolchains.projects import Project
from llk_judge.testing.toolchains.sources import text_of
from llk_judge.testing.toolchains.toolchain import Toolchain

BUILD_LIMITS = Limits(seconds=60, megabytes=4096, output=2**29, stack=0)


@dataclass(frozen=True)
class Workshop:
    """What all the builds of one runner have in common."""

    scratch: Path
    execute: Callable[[Launch, Limits], Run]
    for_a_judge: bool  # ONLINE_JUDGE is to be defined
    is_isolated: bool
    kept: dict[str, Any] = field(default_factory=dict)  # by toolchains, from one build to the next
    working: set[Toolchain] = field(default_factory=set)  # those seen to work in the sandbox
    lock: threading.Lock = field(default_factory=threading.Lock)


class Builder:
    """Builds one program, in a new folder."""

    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self.folder = Path(tempfile.mkdtemp(dir=workshop.scratch))
        self.copies: dict[Path, Path] = {}  # where each file's copy is, seen from `folder`
        self.needs = Needs()  # of the build, in a sandbox

    def build(self, project: Project) -> Program:
        with self.workshop.lock:
            if self.workshop.is_isolated and project.toolchain not in self.workshop.working:
                Builder(self.workshop).try_out(project.toolchain)
                self.workshop.working.add(project.toolchain)
        return self._build(project)

    def try_out(self, toolchain: Toolchain) -> None:
        """Build and run a right program, so that a fault of the sandbox is never a student's."""
        source = self.folder / f"right{toolchain.suffixes[0]}"
        source.write_text(toolchain.right_program)
        why: Message | str
        try:
            program = self._build(Project(source, (source,)))
            launch = Launch(command=program.command, folder=self.folder, needs=program.needs)
            run = self.workshop.execute(launch, Limits(seconds=BUILD_LIMITS.seconds))
            if not run.status and run.stdout.strip() == b"ok":
                return
            why = next(iter(run.log()), run.ending())
        except CompileError as error:
            why = error.message
        tool = toolchain.find_tool()
        raise SandboxError(Message("running.right-program-fails", tool=tool, why=why))

    def _build(self, project: Project) -> Program:
        def explain(run_again: RunAgain) -> tuple[Message, ...]:
            failure = project.toolchain.failure_in("\n".join(run_again(None).log()))
            return explanation([failure], self.copies)

        program = project.toolchain.build(self, project)
        names = file_names_in(map(text_of, filter(is_code, project.files)))
        needs = Needs(readable=(self.folder,), tool=Path(project.toolchain.find_tool()))
        return replace(program, needs=needs, file_names=names, explain=program.explain or explain)

    def follow(self, recipe: Recipe, source: Path) -> Program:
        """Run the user's own commands on `source`, where it lies."""
        if not source.exists():
            raise BuildError(Message("building.no-file", path=source))
        exe = self.folder / ("program.exe" if os.name == "nt" else "program")
        fields = {"{source}": os.path.abspath(source), "{exe}": str(exe)}

        def command(template: Sequence[str]) -> list[str]:
            """Fill each word in one pass, so that a file named `{exe}` stays what it is."""
            words = [re.sub(r"\{(source|exe)\}", lambda m: fields[m[0]], each) for each in template]
            return anchored([find_executable(words[0]), *words[1:]])

        # A path may be only a part of a word, as in -I/opt/include or -cp a.jar:b.jar.
        words = [*recipe.build, *recipe.run]
        parts = [part for word in words for part in re.split(r"^-\w(?=/)|[:=,]", word)]
        self.needs = Needs(tuple(paths_in(anchored(["", *words, *parts]))), (self.folder,))
        if not source.is_relative_to(self.folder):  # there, a build could turn it into a link
            self.needs = self.needs.reading(source.absolute())
        if recipe.build:
            self.check(command(recipe.build))
        names = file_names_in([text_of(source)] if source.is_file() else [])
        return replace(self.program(command(recipe.run)), file_names=names, needs=self.needs)

    def copy(self, project: Project, rename: Callable[[Path, Path], Path] | None = None) -> Path:
        """Copy all files, and return the copy of the main one.

        `rename` gets a file and its path within the project, and returns the path for its copy.
        """
        for path, name in own_names(project.files).items():
            self.copies[path] = SOURCES / (rename(path, Path(name)) if rename else name)
            copy = self.copy_of(path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
            copy.chmod(path.stat().st_mode | 0o600)
        return self.copy_of(project.main)

    def copy_of(self, path: Path) -> Path:
        return self.folder / self.copies[path]

    def run(self, command: list[str], **variables: str) -> Run:
        """Run a compiler. The caller gets only the failures that the source may be to blame for."""
        launch = Launch(command=command, folder=self.folder, needs=self.needs)
        run = self.workshop.execute(replace(launch, variables=(*variables.items(),)), BUILD_LIMITS)
        if run.overrun:
            kind = f"building.too-much-{run.overrun}"
            raise CompileError(Message(kind, seconds=BUILD_LIMITS.seconds))
        if run.status and (why := machine_fault(run, self.copies)):
            name = next(iter(self.copies), command[-1])
            raise UsageError(Message("building.machine", path=name, why=why))
        return run

    def check(self, command: list[str]) -> None:
        run = self.run(command)
        if run.status:
            raise self.error(run)

    def error(self, run: Run) -> CompileError:
        return compile_error(run, self.copies)

    def program(self, command: list[str]) -> Program:
        return Program(command=command, in_scratch=True, home=self.folder)
