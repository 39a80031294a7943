"""The `pytest11` entry point. pytest loads it in every project, so it imports next to nothing."""

import pytest


def pytest_addoption(parser: "pytest.Parser") -> None:
    parser.addini("llk_cases", "Folders whose NAME.in files llk-judge runs as tests.", type="paths")
    parser.addini("llk_program", "The program to test on them: what follows -- in llk-judge test.")
    parser.getgroup("llk-judge").addoption(
        "--llk-update",
        action="store_true",
        help="Write the expected files that differ or are missing.",
    )


def pytest_configure(config: "pytest.Config") -> None:
    if config.getini("llk_cases"):
        from llk_judge.testing.cases.pytest_items import CasesPlugin

        config.pluginmanager.register(CasesPlugin(config))
