"""The `pytest11` entry point.

pytest loads it in every project, so it imports next to nothing and keeps to what pytest 6.2 has.
"""

import pytest


def pytest_addoption(parser: "pytest.Parser") -> None:
    parser.addini("llk_cases", "Folders whose NAME.in files llk-judge runs as tests.", type="args")
    parser.addini("llk_program", "The program to test on them: what follows -- in llk-judge test.")
    parser.addini("llk_options", "Options of llk-judge test, such as --outside --time-limit 5.")
    parser.getgroup("llk-judge").addoption(
        "--llk-update",
        action="store_true",
        help="Write the expected files that differ or are missing.",
    )


def pytest_configure(config: "pytest.Config") -> None:
    if not config.getini("llk_cases"):
        return
    if not hasattr(pytest, "Config"):
        from llk_judge.messages.message import Message, environment_language

        message = Message("testing.old-pytest", found=pytest.__version__)
        raise pytest.UsageError(message.text(environment_language()))
    from llk_judge.testing.cases.pytest_items import CasesPlugin

    config.addinivalue_line("markers", "llk: a case that llk-judge runs")
    config.pluginmanager.register(CasesPlugin(config))
