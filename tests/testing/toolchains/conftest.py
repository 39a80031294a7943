import os
import shutil

import pytest

from tests.testing.toolchains.common import put_first_on_path

CLANG = {"gcc": 'exec clang "$@"', "g++": 'exec clang++ -stdlib=libc++ -Qunused-arguments "$@"'}


@pytest.fixture(params=["default", pytest.param("clang", marks=pytest.mark.slow)])
def compiler(request, tmp_path, monkeypatch):
    """The compiler on PATH, and then clang with libc++ under gcc's names, as on macOS."""
    if request.param == "clang":
        if os.name != "posix" or not shutil.which("clang++"):
            pytest.skip("needs clang and libc++")
        put_first_on_path(monkeypatch, tmp_path / "tools" / "bin", CLANG)
    return request.param
