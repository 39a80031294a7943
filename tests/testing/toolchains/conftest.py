import os

import pytest

from tests.testing.run.conftest import sandbox, way  # noqa: F401
from tests.testing.toolchains.common import can_build, put_first_on_path

CLANG = {"gcc": 'exec clang "$@"', "g++": 'exec clang++ -stdlib=libc++ -Qunused-arguments "$@"'}


@pytest.fixture(params=["default", pytest.param("clang", marks=pytest.mark.slow)])
def compiler(request, tmp_path, monkeypatch):
    """The compiler on PATH, and then clang with libc++ under gcc's names, as on macOS."""
    if request.param == "default":
        return ("g++",)
    command = ("clang++", "-stdlib=libc++")
    if os.name != "posix" or not can_build(*command):
        pytest.skip("needs clang and libc++")
    put_first_on_path(monkeypatch, tmp_path / "tools" / "bin", CLANG)
    return command
