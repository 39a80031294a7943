"""How much one run of a program may use."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The time, memory, output and stack that one run may use."""

    seconds: float = 2.0
    megabytes: int = 1024  # 0 for no limit
    output: int = 16 * 2**20  # bytes
    stack: int = 256  # megabytes; 0 for the system's own

    def most_threads(self) -> int | None:
        """Return how many threads fit in the memory, since each reserves a whole stack."""
        if not self.stack or not self.megabytes:
            return None
        return max(1, self.megabytes // self.stack - 1)

    def applied_to(self, command: list[str], caps_files: bool) -> list[str]:
        """Return a POSIX command that sets the limits and then becomes `command`.

        A shell does that, since `preexec_fn` is unsafe in threads. The limit on memory is on data
        and not on address space, of which some runtimes reserve much. With `caps_files`, the
        limit on output also holds for each file that the command writes.
        """
        steps = ["ulimit -c 0"]  # no core dumps
        if self.stack:
            steps.append(f'ulimit -S -s {self.stack * 1024} || ulimit -s "$(ulimit -H -s)"')
        if self.megabytes:
            steps.append(f"ulimit -d {self.megabytes * 1024}")
        if caps_files:
            steps.append(f"ulimit -f {self.output // 512 + 1024}")  # in blocks, and a little more
        script = "{ " + "; ".join(steps) + '; } 2>/dev/null; exec "$@"'
        return ["/bin/sh", "-c", script, "sh", *command]
