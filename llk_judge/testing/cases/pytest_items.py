"""Cases as tests of pytest: what the plug-in does once `llk_cases` is set."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from warnings import WarningMessage

import pytest

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.errors import Note, UsageError, ignore, of_system
from llk_judge.messages.message import Message, environment_language
from llk_judge.testing.cases.case_files import CaseFile, find_cases, split_words
from llk_judge.testing.cases.golden import GoldenTester
from llk_judge.testing.results.result import Result
from llk_judge.testing.results.terminal import result_text
from llk_judge.testing.run.outcome import Outcome

UPDATED = "llk-judge update"  # the section of a report that names the file which was written


class CasesPlugin:
    """Does what `llk-judge test` would do in the folder of the configuration file."""

    def __init__(self, config: pytest.Config) -> None:
        self._config, self._cleanup = config, ExitStack()
        self._home = config.inipath.parent if config.inipath else config.invocation_params.dir
        self._look = Look(language=environment_language())
        self._cases: dict[Path, CaseFile] = {}  # by the absolute path of the input

    def pytest_sessionstart(self) -> None:
        # Under xdist the main process has told the user already.
        on_note = ignore if hasattr(self._config, "workerinput") else self._warn
        with self._at_home(pytest.UsageError):
            for folder in self._config.getini("llk_cases"):
                for case in find_cases(_relative(folder, self._home), on_note):
                    self._cases.setdefault(Path(os.path.abspath(case.path)), case)
            self._result_of = self._choose_tester()

    def pytest_sessionfinish(self) -> None:
        self._cleanup.close()

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> CaseInput | None:
        """Collect a case that the command line names by itself."""
        if file_path in self._cases and parent.session.isinitpath(file_path):
            return self._collector(file_path, parent)
        return None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """Add the other cases to the session, where `testpaths` and `norecursedirs` have no say."""
        report = yield
        if isinstance(collector, pytest.Session):
            wanted = [path for path in self._cases if self._is_wanted(path, collector)]
            report.result += [self._collector(path, collector) for path in wanted]
        return report

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for report in terminalreporter.getreports("passed"):
            for _, text in report.get_sections(f"Captured {UPDATED}"):
                terminalreporter.write(text)

    def run(self, case: CaseFile, item: pytest.Item) -> None:
        with self._at_home(partial(pytest.fail.Exception, pytrace=False)):
            result = self._result_of(case)
        if not result.outcome.passed:
            pytest.fail(result_text(result, self._look).rstrip(), pytrace=False)
        if result.outcome == Outcome.UPDATED:
            item.add_report_section("call", UPDATED, result_text(result, self._look))

    def _choose_tester(self) -> Callable[[CaseFile], Result]:
        update = self._config.getoption("llk_update")
        words = split_words(self._config.getini("llk_program"))
        if not words:
            cases = list(self._cases.values())
            return GoldenTester(cases, {}, update, self._warn, update_flag="--llk-update").result
        if update:
            raise UsageError(Message("testing.update-for-golden"))
        from llk_judge.testing.cases.program_cases import one_at_a_time  # golden files run nothing

        return self._cleanup.enter_context(one_at_a_time(words, self._warn))

    def _is_wanted(self, path: Path, session: pytest.Session) -> bool:
        """Paths on the command line, and --ignore, choose among cases as among other tests."""
        start = self._config.invocation_params.dir
        ignored = [os.path.abspath(start / each) for each in self._config.option.ignore or ()]
        if session.isinitpath(path) or any(map(path.is_relative_to, ignored)):
            return False
        if self._config.args_source != pytest.Config.ArgsSource.ARGS:
            return True
        return any(map(session.isinitpath, [*path.parents, self._home]))

    def _collector(self, path: Path, parent: pytest.Collector) -> CaseInput:
        name = _relative(self._home / self._cases[path].path, self._config.rootpath).as_posix()
        return CaseInput.from_parent(
            parent, name=name, nodeid=name, path=path, case=self._cases[path], plugin=self
        )

    @contextmanager
    def _at_home(self, failure: Callable[[str], BaseException]) -> Iterator[None]:
        """Work where the configuration file is, and turn our errors into those of pytest."""
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self._home)
            try:
                yield
            except (UsageError, OSError) as error:
                message = error.message if isinstance(error, UsageError) else of_system(error)
                log = error.log if isinstance(error, UsageError) else ""
                raise failure(f"{message.text(self._look.language)}\n{log}".strip()) from None

    def _warn(self, note: Note) -> None:
        """Put a note among pytest's warnings. It is never raised, so `-W error` fails no case."""
        text = note.message.text(self._look.language)
        warning = WarningMessage(UserWarning(text), UserWarning, "llk-judge", 0)
        self._config.hook.pytest_warning_recorded.call_historic(
            kwargs={"warning_message": warning, "when": "runtest", "nodeid": "", "location": None}
        )


class CaseInput(pytest.Collector):
    """A file NAME.in, which holds one test."""

    def __init__(self, *, case: CaseFile, plugin: CasesPlugin, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.case, self.plugin = case, plugin

    def collect(self) -> Iterator[CaseTest]:
        yield CaseTest.from_parent(self, name=self.case.name)


class CaseTest(pytest.Item):
    parent: CaseInput

    def runtest(self) -> None:
        self.parent.plugin.run(self.parent.case, self)

    @property
    def ihook(self) -> Any:
        """Obey the project's conftest.py, even if pytest never walked into the case's folder."""
        return self.session.ihook

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.parent.name


def _relative(path: Path, folder: Path) -> Path:
    return path.relative_to(folder) if path.is_relative_to(folder) else path
