"""Cases as tests of pytest: what the plug-in does once `llk_cases` is set.

Cases have a tree of collectors beside that of the project's own tests. So `testpaths` and
`norecursedirs` hide no case, and no test that they leave out is found on the way to one.
"""

from __future__ import annotations

import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.errors import Note, UsageError, in_file, of_system
from llk_judge.messages.message import Message, environment_language
from llk_judge.testing.cases.case_files import CaseFile, files_of, scan, split_words
from llk_judge.testing.cases.golden import GoldenTester
from llk_judge.testing.cases.options import check_options, read_options
from llk_judge.testing.cases.terms import read_terms, terms_text
from llk_judge.testing.results.result import Result
from llk_judge.testing.results.terminal import result_text
from llk_judge.testing.run.outcome import Outcome

if TYPE_CHECKING or hasattr(pytest, "Directory"):
    from pytest import Directory
else:  # pytest 7
    from pytest import Collector as Directory

UPDATED = "llk-judge update"  # the section of a report that names the file which was written


class CasesPlugin:
    """Does what `llk-judge test` would do in the folder of the configuration file.

    Its own paths are absolute, with links left as they are, as pytest's are.
    """

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._cleanup = ExitStack()
        self._home = config.inipath.parent if config.inipath else config.invocation_params.dir
        self._roots = [_absolute(self._home / name) for name in config.getini("llk_cases")]
        self._look = Look(language=environment_language())
        self._cases: dict[Path, CaseFile] = {}
        # For each folder: its inputs, its files of no case, and its folders that lead to either.
        self._inside = defaultdict[Path, set[Path]](set)
        self._starts: list[Path] = []  # the folders that were asked for
        self._notes: list[Note] = []  # that are yet to be shown

    def pytest_sessionstart(self) -> None:
        """Find the cases and read the settings, so that a slip there stops pytest at once."""
        with self._at_home(pytest.UsageError):
            for root in self._roots:
                self._add_cases_under(root)
            self._result_of = self._choose_tester()

    def pytest_sessionfinish(self) -> None:
        self._cleanup.close()

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> CaseNode | None:
        """Collect a case that the command line names by itself."""
        if file_path in self._cases and parent.session.isinitpath(file_path):
            return self._node(file_path, parent)
        return None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        """Give the session a collector of cases for each folder that it was asked to test."""
        outcome = yield
        if isinstance(collector, pytest.Session):
            self._starts = [path for path in dict.fromkeys(self._asked()) if path in self._inside]
            outcome.get_result().result += [self._node(path, collector) for path in self._starts]

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """Name each file that --llk-update wrote. Reports carry that, so it works with xdist."""
        for report in terminalreporter.getreports("passed"):
            for _, text in report.get_sections(f"Captured {UPDATED}"):
                terminalreporter.write(text)

    def children(self, node: CaseNode) -> Iterator[CaseNode | CaseTest]:
        """Yield the one test of an input, or a collector for each input and folder in a folder."""
        if node.path in self._cases:
            test = CaseTest.from_parent(node, name=self._cases[node.path].name)
            test.add_marker("llk")
            yield test
        for path in sorted(self._inside.get(node.path, ())):
            is_named = path in self._cases and node.session.isinitpath(path)
            if is_named or path in self._starts:
                continue  # the command line names it, so it has a collector already
            if self._is_ignored(path, node):
                continue
            if path in self._cases or path in self._inside:
                yield self._node(path, node)
            else:
                with self._at_home(pytest.Collector.CollectError):
                    self._warn(Message("testing.unused", path=_relative(path, self._home)))

    def run(self, item: pytest.Item) -> None:
        """Test one case, and raise pytest's failure unless it passes."""
        with self._at_home(partial(pytest.fail.Exception, pytrace=False)):
            self._notes.clear()
            result = self._result_of(self._cases[item.path])
            text = result_text(result, self._look)
            if result.outcome == Outcome.UPDATED:
                item.add_report_section("call", UPDATED, text)
            try:
                for note in self._notes:  # only now, since a filter may turn it into an error
                    self._warn(note.message)
            finally:
                if not result.outcome.passed:
                    raise pytest.fail.Exception(text.rstrip(), pytrace=False) from None

    def _add_cases_under(self, root: Path) -> None:
        """Note the cases under a folder, its files of no case, and the way down to each."""
        if root.is_relative_to(self._home):
            root = root.relative_to(self._home)  # so that messages have short paths
        cases, unused = scan(root)
        for case in cases:
            self._cases.setdefault(self._home / case.path, case)
        for name in [case.path for case in cases] + unused:
            path = self._home / name
            for step in (path, *path.parents[:-1]):
                self._inside[step.parent].add(step)

    def _choose_tester(self) -> Callable[[CaseFile], Result]:
        """Return the function that tests a case: on its golden file, or with `llk_program`."""
        words = self._words("llk_program")
        try:
            options = read_options(self._words("llk_options"))
            check_options(options, has_program=bool(words))
        except UsageError as error:
            raise UsageError(in_file("llk_options", error.message)) from None
        self._look = Look(language=options.get("lang", self._look.language))
        update = self._config.getoption("llk_update")
        if not words:
            cases = list(self._cases.values())
            on_note = self._notes.append
            in_full = self._config.getoption("verbose") >= 2
            return GoldenTester(cases, options, update, on_note, "--llk-update", in_full).result
        if update:
            raise UsageError(Message("testing.update-for-golden"))
        return self._program_tester(words, options)

    def _program_tester(
        self, words: list[str], options: dict[str, Any]
    ) -> Callable[[CaseFile], Result]:
        """Return a function that tests the program on a case, under the terms of its exercise."""
        # Golden files run nothing, so only now is this needed.
        from llk_judge.testing.cases.program_cases import OneAtATime

        cases = self._cases.values()
        secrets = [*files_of(cases), *(root for root in self._roots if root != self._home)]
        by_terms: dict[str, OneAtATime] = {}  # exercises with equal terms share one build
        by_exercise: dict[Path, OneAtATime] = {}
        for exercise in dict.fromkeys(case.exercise for case in cases):
            merged = read_terms(exercise).overridden_by(options)
            terms = terms_text(merged)
            if terms not in by_terms:
                on_note = self._notes.append
                by_terms[terms] = OneAtATime(words, merged, secrets, on_note, self._cleanup)
            by_exercise[exercise] = by_terms[terms]
        return lambda case: by_exercise[case.exercise].result(case)

    def _words(self, name: str) -> list[str]:
        """Return the words of a setting, which is a list or a command line."""
        try:
            value = self._config.getini(name)  # in TOML it may be anything
        except TypeError as error:
            raise pytest.UsageError(str(error)) from None
        if isinstance(value, list):
            return [str(word) for word in value]
        return split_words(str(value))

    def _asked(self) -> Iterator[Path]:
        """Yield the paths of the command line, or else the current folder."""
        here = self._config.invocation_params.dir
        names = self._config.option.file_or_dir
        for name in names or ["."]:
            path = _absolute(here / name)
            yield path
            if path not in self._inside:
                yield from self._our_names_for(path)
        if not names and here in (self._home, self._config.rootpath):
            # The whole project was asked for, and so were its cases that lie outside it.
            yield from (root.parent for root in self._roots if not root.is_relative_to(here))

    def _our_names_for(self, path: Path) -> Iterator[Path]:
        """Yield the names that a path has under `llk_cases`, where a link gives it several."""
        for root in self._roots:
            if path.resolve().is_relative_to(root.resolve()):
                yield root / path.resolve().relative_to(root.resolve())

    def _is_ignored(self, path: Path, folder: CaseNode) -> bool:
        """Say whether pytest ignores a path, as under --ignore. `norecursedirs` does not count."""
        patterns = self._config.getini("norecursedirs")
        kept = patterns.copy()
        patterns.clear()  # this is pytest's own list, so its hook now finds it empty
        try:
            hook = folder.ihook.pytest_ignore_collect
            return bool(hook(collection_path=path, config=self._config))
        finally:
            patterns.extend(kept)

    def _node(self, path: Path, parent: pytest.Collector) -> CaseNode:
        name = _relative(path, self._config.rootpath).as_posix()
        kind = CaseNode if path in self._cases else CaseFolder
        return kind.from_parent(parent, name=name, nodeid=name, path=path, plugin=self)

    @contextmanager
    def _at_home(self, failure: Callable[[str], BaseException]) -> Iterator[None]:
        """Work where the configuration file is, and turn our errors into those of pytest."""
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self._home)
            try:
                yield
            except UserWarning as warning:
                raise failure(f"UserWarning: {warning}") from None
            except UsageError as error:
                text = error.message.text(self._look.language)
                raise failure(f"{text}\n{error.log}".strip()) from None
            except OSError as error:
                raise failure(of_system(error).text(self._look.language)) from None

    def _warn(self, message: Message) -> None:
        warnings.warn_explicit(message.text(self._look.language), UserWarning, "llk-judge", 0)


class CaseNode(pytest.Collector):
    """A file NAME.in, which holds one test."""

    def __init__(self, *, plugin: CasesPlugin, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.plugin = plugin

    def collect(self) -> Iterator[CaseNode | CaseTest]:
        return self.plugin.children(self)


class CaseFolder(CaseNode, Directory):
    """A folder that has cases in it or below it. pytest loads its conftest.py."""


class CaseTest(pytest.Item):
    """The test of one case."""

    parent: CaseNode

    def runtest(self) -> None:
        self.parent.plugin.run(self)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.parent.name


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def _relative(path: Path, folder: Path) -> Path:
    """Return the way from a folder to a path, unless they are on different drives of Windows."""
    return Path(os.path.relpath(path, folder)) if path.anchor == folder.anchor else path
