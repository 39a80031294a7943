"""Building one program, and finding out whether a failure is the fault of the machine.

Nothing that a compiler prints can show that, since a source can have any words printed. So after
each failed build, we build and run a right program of our own.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.own_files import file_names_in
from llk_judge.testing.run.process import Launch
from llk_judge.testing.run.sandbox import SandboxError
from llk_judge.testing.run.view import Needs
from llk_judge.testing.toolchains.explaining import explanation
from llk_judge.testing.toolchains.languages import is_code
from llk_judge.testing.toolchains.programs import (
    BuildError,
    CompileError,
    MachineError,
    Program,
    Recipe,
    RunAgain,
    anchored,
    find_executable,
)
from llk_judge.testing.toolchains.projects import Project
from llk_judge.testing.toolchains.sources import text_of
from llk_judge.testing.toolchains.toolchain import Toolchain
from llk_judge.testing.toolchains.workbench import BUILD_LIMITS, Workbench, Workshop

_SHELL_SAYS_OK = ["cmd", "/c", "echo ok"] if os.name == "nt" else ["/bin/sh", "-c", "echo ok"]


class Builder:
    """Builds one program, in a new folder."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._bench = Workbench(workshop)
        self.folder = self._bench.folder

    def build(self, project: Project) -> Program:
        """Build a project with its toolchain.

        Raise `CompileError` if it fails, and `MachineError` if a right program fails too.
        """
        if self._workshop.is_isolated:
            self._try_sandbox_once(project.toolchain)
        try:
            return _build(self._bench, project)
        except CompileError:
            self.try_out(project.toolchain)
            raise

    def follow(self, recipe: Recipe, source: Path) -> Program:
        """Run the user's own commands on `source`, where it lies. Raise as `build` does."""
        if not source.exists():
            raise BuildError(Message("building.no-file", path=source))
        readable = recipe.paths()
        if not source.is_relative_to(self.folder):  # there, a build could turn it into a link
            readable.append(source.absolute())
        self._bench.needs = Needs(readable=tuple(readable), writable=(self.folder,))
        if recipe.build:
            try:
                self._bench.check(self._filled(recipe.build, source))
            except CompileError:
                self.try_out(None)
                raise
        program = self._bench.program(self._filled(recipe.run, source))
        texts = [text_of(source)] if source.is_file() else []
        return replace(program, file_names=file_names_in(texts), needs=self._bench.needs)

    def try_out(self, toolchain: Toolchain | None) -> None:
        """Build and run a right program, and raise `MachineError` if it fails.

        We have none for the user's own commands. There the toolchain is None, and we run a shell.
        """
        if why := self._why_right_program_fails(toolchain):
            tool = toolchain.find_tool() if toolchain else _SHELL_SAYS_OK[0]
            raise MachineError(Message("building.machine", tool=tool, why=why))

    def _try_sandbox_once(self, toolchain: Toolchain) -> None:
        """Raise `SandboxError` if a right program fails, before any student's is built."""
        tool = toolchain.find_tool()
        with self._workshop.lock:
            if tool in self._workshop.working:
                return
            if why := self._why_right_program_fails(toolchain):
                raise SandboxError(Message("running.right-program-fails", tool=tool, why=why))
            self._workshop.working.add(tool)

    def _why_right_program_fails(self, toolchain: Toolchain | None) -> Message | str | None:
        bench = Workbench(self._workshop)
        if toolchain is None:
            program = bench.program(_SHELL_SAYS_OK)
        else:
            source = bench.folder / f"right{toolchain.suffixes[0]}"
            source.write_text(toolchain.right_program)
            try:
                program = _build(bench, Project(source, (source,)))
            except CompileError as error:
                return error.message
        launch = Launch(command=program.command, folder=bench.folder, needs=program.needs)
        run = self._workshop.execute(launch, Limits(seconds=BUILD_LIMITS.seconds))
        if run.status == 0 and run.stdout.strip() == b"ok":
            return None
        log = run.log()
        return log[0] if log else run.ending()

    def _filled(self, template: Sequence[str], source: Path) -> list[str]:
        """Return one of a recipe's commands, with full paths, and {source} and {exe} filled in."""
        exe = self.folder / ("program.exe" if os.name == "nt" else "program")
        paths = {"{source}": os.path.abspath(source), "{exe}": str(exe)}

        def fill(word: str) -> str:
            # In one pass, so that a file named `{exe}` stays what it is.
            return re.sub(r"\{source\}|\{exe\}", lambda field: paths[field[0]], word)

        tool = find_executable(fill(template[0]))
        return [tool, *map(fill, anchored(template[1:]))]


def _build(bench: Workbench, project: Project) -> Program:
    """Have the toolchain build a project, and add what all programs have in common."""
    toolchain = project.toolchain

    def explain_from_trace(run_again: RunAgain) -> tuple[Message, ...]:
        trace = "\n".join(run_again(None).log())
        return explanation([toolchain.failure_in(trace)], bench.copies)

    program = toolchain.build(bench, project.main, project.files)
    texts = [text_of(path) for path in project.files if is_code(path)]
    return replace(
        program,
        needs=Needs(readable=(bench.folder,), tool=Path(toolchain.find_tool())),
        file_names=file_names_in(texts),
        explain=program.explain or explain_from_trace,
    )
