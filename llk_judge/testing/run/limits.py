"""How much one run of a program may use."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limits:
    seconds: float = 2.0
    megabytes: int = 1024  # 0 for no limit
    output: int = 16 * 2**20  # bytes
    stack: int = 256  # megabytes; 0 for the system's own
