"""What an isolated program may read: the system and the installed tools, less the secrets."""

from __future__ import annotations

import os
import re
import site
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
_FOR_TOOLS = (Path("/etc"), Path("/opt"))  # a compiled program does without these
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache", "/nix/store")
_PRIVATE = ("/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/ssh", "/etc/ssl/private")
_TOOL_FOLDERS = ("bin", "shims")
# What a tool needs of the folder above its `bin`. The rest may be its settings and passwords.
_PARTS_OF_A_TOOL = r"bin|shims|lib(32|64|exec)?|include|pyvenv\.cfg|versions?|\w+-\w+-linux-gnu"
_OUR_PACKAGE = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Needs:
    """What one program needs of a sandbox, beside the system and the folder that it runs in."""

    readable: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()
    tool: Path | None = None  # its only one, if that is known. Each more slows bubblewrap down

    def reading(self, *paths: Path) -> Needs:
        return replace(self, readable=self.readable + paths)


@dataclass(frozen=True)
class View:
    """A path is in sight if the nearest of these above it is shown, and not hidden too."""

    shown: frozenset[Path] = frozenset()
    hidden: frozenset[Path] = frozenset()
    writable: tuple[Path, ...] = ()

    def serving(self, executable: Path, needs: Needs) -> View:
        view = replace(self.showing(needs.readable), writable=needs.writable)
        view = view.with_tool(needs.tool) if needs.tool else view.with_all_tools()
        is_built = any(map(executable.is_relative_to, needs.readable + needs.writable))
        if not is_built:  # or it could be a link to anything
            view = view.with_tool(executable)
        return view if is_built and needs.tool else view.showing(_FOR_TOOLS)

    def showing(self, paths: Iterable[Path]) -> View:
        """A folder that holds the user's whole home is never shown."""
        real = {step for path in paths if os.path.exists(path) for step in _steps_to(path)}
        return replace(self, shown=self.shown | (real - set(Path.home().resolve().parents)))

    def hiding(self, paths: Iterable[Path]) -> View:
        return replace(self, hidden=self.hidden | {path.resolve() for path in paths} - {Path("/")})

    def with_tool(self, executable: Path) -> View:
        """Show what a tool needs, but for any llk-judge that is installed there."""
        view = self.showing([executable])
        for step in _steps_to(executable) if os.path.isfile(executable) else ():
            if step.parent.name in _TOOL_FOLDERS:
                view = view.with_tools_in(step.parent.parent)
        return view

    def with_all_tools(self) -> View:
        view = self
        for folder in map(Path, os.get_exec_path()):
            if folder.is_absolute() and folder.name in _TOOL_FOLDERS and os.path.isdir(folder):
                view = view.with_tools_in(folder.parent)
        return view

    def with_tools_in(self, prefix: Path) -> View:
        parts = [path for path in prefix.glob("*") if re.fullmatch(_PARTS_OF_A_TOOL, path.name)]
        if any(os.path.isfile(prefix / name) for name in ("release", "VERSION")):
            parts.append(prefix)  # a JDK or Go, whose folder holds nothing else
        pythons = [*prefix.glob("lib/python*"), *prefix.glob("versions/*/lib/python*")]
        copies = [path for python in pythons for path in python.glob("*-packages/llk_judge")]
        view = self.showing(parts).hiding(copies)
        venv = (prefix / "pyvenv.cfg").read_text("utf-8") if prefix / "pyvenv.cfg" in parts else ""
        base = re.search(r"(?m)^home = (.*)/bin$", venv)
        return view.with_tools_in(Path(base[1])) if base and Path(base[1]) != prefix else view

    def changes(self) -> dict[Path, bool]:
        """Return where things come into sight, and where they go out of it, outermost first."""
        changes: dict[Path, bool] = {}
        for path in sorted(self.shown | self.hidden):
            around = next((changes[each] for each in path.parents if each in changes), False)
            if around != (path not in self.hidden):
                changes[path] = not around
        return changes


def system_view(secrets: Iterable[Path]) -> View:
    # A checkout also holds solutions, and the package once more in its history.
    is_checkout = all(_OUR_PACKAGE.with_name(n).exists() for n in ("pyproject.toml", "testdata"))
    ours = _OUR_PACKAGE.parent if is_checkout else _OUR_PACKAGE
    private = [Path(name) for name in _PRIVATE if os.access(name, os.R_OK)]
    view = View().hiding([*secrets, ours, Path.home(), Path(tempfile.gettempdir()), *private])
    if site.ENABLE_USER_SITE:  # where `pip install --user` puts things
        packages = Path(site.getusersitepackages())
        view = view.showing([packages]).hiding([packages / "llk_judge"])
    return view.showing(map(Path, _SYSTEM)).with_tools_in(Path("/usr/local"))


def _steps_to(path: Path) -> set[Path]:
    """Return where a path really leads, and each symbolic link on the way there."""
    steps = {path.resolve()}
    for link in filter(os.path.islink, (path, *path.parents)):
        folder = link.parent.resolve()
        steps.add(folder / link.name)
        steps |= set(filter(os.path.islink, _steps_to(folder / link.readlink())))
    return steps
