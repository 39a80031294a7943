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
    # to name the lines
    "-g",
    "-Og",
    "-fno-omit-frame-pointer",
    "-fno-optimize-sibling-calls",
    # to warn
    "-Wall",
    "-Wextra",
    # to stop at the first fault, but for a lost `return`, which the remedy "unoptimised" forgives
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-fno-sanitize=return",
)

# Warnings that are about what a program does, and not about its style.
_SERIOUS_WARNINGS = (
    r"\[-W(maybe-|sometimes-)?uninitialized\]",
    r"\[-W(return-type|return-local-addr|return-stack-address|infinite-recursion)\]",
    r"\[-W(array-bounds=?|aggressive-loop-optimizations|div(ision)?-by-zero)\]",
    r"\[-W(format=?|sizeof-array-argument|sizeof-pointer-memaccess)\]",
    r"\[-W(empty-body|unused-comparison)\]|statement has no effect",
    r"assignment (used as truth value|as a condition)",  # if (a = b)
)
_FAULTY_LINE = r"(?m)^(.+?):(\d+):\d+: runtime error"  # source/a.c:7:12: runtime error: ...
_FRAME = r"(?m)^ +#\d+ .*?\b(source[/\\].+?):(\d+)"  # #1 0x55d0 in main source/a.c:7
_BAD_INDEX = r"index (-?\d+) out of bounds for type '[^\[\n]*\[(\d+)\]"  # ... type 'int [10]'
_IN_PLAIN_WORDS = {
    r"AddressSanitizer: stack-overflow": "running.recursion",
    r"AddressSanitizer: \w+-buffer-\w+flow|Assertion '_*(n|pos) <": "running.outside",
    r"AddressSanitizer: SEGV|runtime error: .*null pointer": "running.bad-address",
    r"Assertion '!(this->)?empty": "running.empty",
}
# Any other fault: `division by zero` in `runtime error: division by zero`, up to ` on address`
_IN_THEIR_WORDS = (
    r"(?m)(?:runtime error: |what\(\): +|AddressSanitizer: |(?=Assertion |uncaught exception))"
    r"(.+?)(?: on |$)"
)


def under_limits(launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
    """Let AddressSanitizer watch the limit on memory itself, since it reserves terabytes."""
    if Path(launch.command[0]).name != EXECUTABLE:
        return launch, limits
    options = f"detect_leaks=0:handle_abort=1:hard_rss_limit_mb={2 * limits.megabytes}"
    variables = (("ASAN_OPTIONS", options), ("UBSAN_OPTIONS", "print_stacktrace=1"))
    launch = replace(launch, variables=launch.variables + variables)
    limits = replace(limits, megabytes=0, seconds=limits.seconds + EXTRA_SECONDS)
    return launch, limits


def failure_in(log: str) -> Failure:
    """Read what a sanitizer printed as it stopped a program."""
    frames = re.findall(_FRAME, log)
    if faulty_line := re.search(_FAULTY_LINE, log):
        frames.insert(0, faulty_line.groups())
    if index := re.search(_BAD_INDEX, log):
        return Failure(Message("running.index", index=int(index[1]), size=int(index[2])), frames)
    for pattern, kind in _IN_PLAIN_WORDS.items():
        if re.search(pattern, log):
            return Failure(Message(kind), frames)
    their_words = re.search(_IN_THEIR_WORDS, log)
    return Failure(their_words[1] if their_words else "", frames)


def serious_warnings(log: list[str]) -> list[Failure]:
    """Return the compiler's warnings that could explain a failure."""
    warnings = []
    for remark in remarks_in(log):
        if any(re.search(pattern, remark.text) for pattern in _SERIOUS_WARNINGS):
            warnings.append(Failure(remark.text, [(remark.file, str(remark.line))]))
    return warnings
