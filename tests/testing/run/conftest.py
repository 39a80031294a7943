import shutil
import sys

import pytest

from llk_judge.testing.run import bubblewrap, landlock
from tests.testing.toolchains.common import put_first_on_path

WAYS = ["bubblewrap", "landlock"]
BLOCKED = "echo 'bwrap: no namespaces' >&2; exit 1"


def choose(way, monkeypatch, tmp_path_factory):
    if way == "bubblewrap" and (sys.platform != "linux" or not shutil.which("bwrap")):
        pytest.skip("needs bubblewrap")
    if way == "bubblewrap" and bubblewrap.why_unusable("bwrap"):
        pytest.skip("bubblewrap does not start")
    if way == "landlock" and landlock.version() < landlock.OLDEST:
        pytest.skip("needs Landlock")
    if way == "landlock":
        put_first_on_path(monkeypatch, tmp_path_factory.mktemp("blocked"), {"bwrap": BLOCKED})
    return way


@pytest.fixture(params=WAYS)
def way(request, monkeypatch, tmp_path_factory):
    """Make each way of isolation in turn the one that this machine offers."""
    return choose(request.param, monkeypatch, tmp_path_factory)


@pytest.fixture(params=["none", *WAYS])
def sandbox(request, monkeypatch, tmp_path_factory):
    """The same, and none at all. The value says whether to ask for a sandbox."""
    return choose(request.param, monkeypatch, tmp_path_factory) != "none"
