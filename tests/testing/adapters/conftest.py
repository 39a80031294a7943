"""The `sandbox` fixture: each way of isolation, and none."""

from tests.testing.run.conftest import sandbox

__all__ = ["sandbox"]
