"""Testing one program or function, or one folder of cases. `assert_rule` is the public name.

It is loaded on first use, since pytest imports this package in every project for the plug-in.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["assert_rule"]

if TYPE_CHECKING:
    from llk_judge.testing.assertion import assert_rule
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("llk_judge.testing.assertion").assert_rule
