"""What an isolated program may read: tools, and the files that its command names."""

from __future__ import annotations

import site
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from llk_judge.testing.run import tools

DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
SHARED_MEMORY = Path("/dev/shm")
_OUR_PACKAGE = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Needs:
    """What one program needs of a sandbox, beside the system and the folder that it runs in."""

    readable: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()
    tool: Path | None = None  # the only one that it uses, if known. Else it sees all on the PATH

    def reading(self, *paths: Path) -> Needs:
        return replace(self, readable=self.readable + paths)


@dataclass(frozen=True, kw_only=True)
class View:
    """What one program sees. All its paths are free of links, but for their last name."""

    # Where things come into sight (True) or go out of it (False), outermost first.
    changes: dict[Path, bool]
    named: frozenset[Path]  # what its command names, as opposed to tools
    writable: tuple[Path, ...]
    has_work_in_shared_memory: bool  # so /dev/shm must not be opened to it


@dataclass(frozen=True)
class _Parts:
    """Paths to show, and paths inside those to hide."""

    shown: frozenset[Path]
    hidden: frozenset[Path]


class Views:
    """Makes the view of each program. None has the `secrets`, our home or llk-judge in sight.

    The secrets are files and folders that a program must not read, such as those of the cases.
    """

    def __init__(self, secrets: Iterable[Path]) -> None:
        self._current = Path.cwd()
        self._secrets_in: dict[Path, set[Path]] = defaultdict(set)  # by the folder that holds them
        real_secrets = _resolved(secrets)
        for secret in real_secrets:
            self._secrets_in[secret.parent].add(secret)
        private = _resolved([Path.home(), _our_folder()])
        self._always_hidden = private | _resolved([Path(tempfile.gettempdir())])
        self._places_of_work = {self._current, *private, *self._secrets_in}
        work = [self._current, *real_secrets, *private]
        self._has_work_in_shared_memory = any(path.is_relative_to(SHARED_MEMORY) for path in work)
        self._known_parts: dict[tuple[Path | None, str], _Parts] = {}

    def view_for(self, executable: Path, needs: Needs, scratch: Path) -> View:
        """Return the view of a command. Of `scratch` it sees only its own part."""
        is_handed_in = executable.is_relative_to(scratch)  # or built from a hand-in: it is no tool
        patterns = _patterns_for(needs, is_handed_in)
        parts = [self._parts_for(needs.tool, patterns)]
        if not is_handed_in:
            parts.append(self._parts_for(executable, patterns))

        named = _steps_to_all(needs.readable)
        # What a build has left is in sight already. We do not follow it: it may link to anything.
        own_folders = needs.readable + needs.writable
        is_built = is_handed_in and any(map(executable.is_relative_to, own_folders))
        if not is_built:
            named |= _steps_to_all([executable])

        shown = named.union(*(part.shown for part in parts))
        hidden = self._always_hidden.union(*(part.hidden for part in parts))
        hidden |= self._around_secrets(shown)
        hidden.add(scratch.resolve())
        if self._current not in named:
            hidden.add(self._current)
        return View(
            changes=_changes(shown, hidden),
            named=frozenset(named),
            writable=needs.writable,
            has_work_in_shared_memory=(
                self._has_work_in_shared_memory or scratch.resolve().is_relative_to(SHARED_MEMORY)
            ),
        )

    def _around_secrets(self, shown: set[Path]) -> set[Path]:
        """Return what to hide so that no secret is in sight.

        That is the whole folder that holds them, unless it is to be shown. So it makes no
        difference whether a class is named by one path or by hundreds.
        """
        hidden = {path for path in shown if path in self._secrets_in.get(path.parent, ())}
        for folder, secrets in self._secrets_in.items():
            if folder in shown:
                hidden |= secrets
            else:
                hidden.add(folder)
        return hidden

    def _parts_for(self, tool: Path | None, patterns: str) -> _Parts:
        """Return what `_find_parts` does, and search the disk only once for a whole class."""
        if (tool, patterns) not in self._known_parts:
            self._known_parts[tool, patterns] = _find_parts(tool, patterns, self._places_of_work)
        return self._known_parts[tool, patterns]


def _patterns_for(needs: Needs, is_handed_in: bool) -> str:
    """Return the shortest list of parts that serves a command."""
    if needs.tool is None:
        return tools.FOR_ANY_TOOL
    if is_handed_in:
        return tools.FOR_NATIVE_CODE
    return tools.FOR_INTERPRETERS


def _find_parts(tool: Path | None, patterns: str, places_of_work: set[Path]) -> _Parts:
    """Return the parts of the system and of one tool, or with None of all tools on the PATH.

    A `bin` on the PATH makes no installation of a place of work, such as the home folder.
    """
    commands = []
    if tool:
        installations = tools.installations_of(tool)
    else:
        installations = tools.installations_on_path()
        for folder in list(installations):
            if folder.resolve() in places_of_work and not (folder / "pyvenv.cfg").exists():
                installations.remove(folder)
                commands.append(folder / "bin")
    installations.update(tools.SYSTEM)
    shown = tools.parts_of(installations, patterns) + commands
    hidden = tools.judges_in(installations)
    if site.ENABLE_USER_SITE and patterns != tools.FOR_NATIVE_CODE:
        packages = Path(site.getusersitepackages())  # where `pip install --user` puts things
        shown.append(packages)
        hidden.append(packages / "llk_judge")
    return _Parts(frozenset(_steps_to_all(shown)), frozenset(_resolved(hidden)))


def _changes(shown: set[Path], hidden: set[Path]) -> dict[Path, bool]:
    """Return the paths that differ from what is around them. One that is in both sets is hidden."""
    changes: dict[Path, bool] = {}
    for path in sorted(shown | hidden):
        above = [changes[folder] for folder in path.parents if folder in changes]  # nearest first
        is_shown_around = above[0] if above else False
        is_shown = path not in hidden
        if is_shown != is_shown_around:
            changes[path] = is_shown
    return changes


def _steps_to_all(paths: Iterable[Path]) -> set[Path]:
    """Return what to show so that the paths work. A folder that holds our whole home never is."""
    steps = {step for path in paths for step in tools.steps_to(path)}
    return steps - set(Path.home().resolve().parents)


def _resolved(paths: Iterable[Path]) -> set[Path]:
    return {path.resolve() for path in paths}


def _our_folder() -> Path:
    """Return our package, or the checkout around it, which also holds solutions and its history."""
    checkout = _OUR_PACKAGE.parent
    if (checkout / "pyproject.toml").exists() and (checkout / "testdata").exists():
        return checkout
    return _OUR_PACKAGE
