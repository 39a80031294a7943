"""Reading what the sanitizers and the compiler's warnings say about a failure."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.toolchains.complaints import remarks_in
from llk_judge.testing.toolchains.explaining import Failure

EXECUTABLE = "sanitized.exe"
EXTRA_SECONDS = 3  # it runs more slowly, and must look up its lines
FLAGS = (
    *("-g", "-Og", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", "-Wall", "-Wextra"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"),
    "-fno-sanitize=return",  # the remedy "unoptimised" forgives that
)

# Warnings that are about what a program does, and not about its style.
_SERIOUS = (
    r"\[-W((maybe-|sometimes-)?uninitialized|format=?|return-type|return-local-addr|array-bounds=?"
    r"|return-stack-address|div(ision)?-by-zero|empty-body|unused-comparison|infinite-recursion"
    r"|sizeof-array-argument|sizeof-pointer-memaccess|aggressive-loop-optimizations)\]"
    r"|assignment (used as truth value|as a condition)|statement has no effect"
)
_IN_PLAIN_WORDS = {
    r"AddressSanitizer: stack-overflow": "running.recursion",
    r"AddressSanitizer: \w+-buffer-\w+flow|Assertion '_*(n|pos) <": "running.outside",
    r"AddressSanitizer: SEGV|runtime error: .*null pointer": "running.bad-address",
    r"Assertion '!(this->)?empty": "running.empty",
}
_IN_THEIR_WORDS = (
    r"(?:runtime error: |what\(\): +|(?=Assertion |uncaught exception)|AddressSanitizer: )"
    r"(.+?)(?: on |$)"
)


def under_limits(launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
    """AddressSanitizer reserves terabytes, so it has to watch the limit on memory itself."""
    if Path(launch.command[0]).name != EXECUTABLE:
        return launch, limits
    options = f"detect_leaks=0:handle_abort=1:hard_rss_limit_mb={2 * limits.megabytes}"
    variables = (("ASAN_OPTIONS", options), ("UBSAN_OPTIONS", "print_stacktrace=1"))
    return (
        replace(launch, variables=launch.variables + variables),
        replace(limits, megabytes=0, seconds=limits.seconds + EXTRA_SECONDS),
    )


def failure_in(log: str) -> Failure:
    frames = re.findall(r"(?m)^(.+?):(\d+):\d+: runtime error", log)[:1]
    frames += re.findall(r"(?m)^ +#\d+ .*?\b(source[/\\].+?):(\d+)", log)
    if index := re.search(r"index (-?\d+) out of bounds for type '[^\[\n]*\[(\d+)\]", log):
        return Failure(Message("running.index", index=int(index[1]), size=int(index[2])), frames)
    for pattern, kind in _IN_PLAIN_WORDS.items():
        if re.search(pattern, log):
            return Failure(Message(kind), frames)
    return Failure("".join(re.findall(_IN_THEIR_WORDS, log, re.MULTILINE)[:1]), frames)


def serious_warnings(log: list[str]) -> list[Failure]:
    warnings = (each for each in remarks_in(log) if re.search(_SERIOUS, each.text))
    return [Failure(each.text, [(each.file, str(each.line))]) for each in warnings]
