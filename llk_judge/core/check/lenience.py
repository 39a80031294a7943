"""What `--lenient` forgives in an output: its form, and never its substance.

Every verdict and every cell is kept, in its order, and the text around them is dropped. Text that
may be an answer gone wrong is kept too, so that the checker still stumbles over it.
"""

from __future__ import annotations

import re
from collections import Counter
from difflib import get_close_matches
from typing import Literal

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.decoding import decode_line, normalised
from llk_judge.core.reader.fields import NARROW

ForgivenFault = Literal["prompts", "pause", "punctuation", "case", "exit", "files"]

_NARROWER = {**NARROW, **str.maketrans("。\u3000\xa0", ".  ", "\u200b\ufeff")}
_CELL = r"\( *-?[0-9]+ *, *-?[0-9]+ *\)"
_WORD_START = "(?:(?<![a-z0-9])|(?-i:(?<=[a-z0-9])(?=[A-Z])))"  # a prompt may end in a letter
_WORD_END = "(?:(?<![a-z0-9])|(?![a-z0-9]))"
_PAUSE = r"(?i)press (any key|enter|return)|任意键|回车|pause"
_SEPARATORS = " \t\x1a,;->→!."
_CLEAR_SCREEN = r"\x1b\[[0-9;]*[A-Za-z]"
_DENIAL = r"(?i)(not|n't|never|\bun|[不未没]有?能?|无法)\s*$"
_INVITATION = r"(?i)输入|例如|范围|range|enter|input|example|e\.g\."
_YES_OR_NO = r"(?i)\byes ?(/|or) ?no\b"
_LIKE_A_CELL = r"[\W\d_]*\d[\W\d_]*|\W*\(\s*\w*\s*,\s*\w*\s*\)?\W*"
_NUMBERING = r"[\[(#]?[0-9]+[\]):.]+"
_LONGEST_LINE = 2**16


def tidied(output: bytes, right: str, settings: Settings) -> tuple[bytes, set[ForgivenFault]]:
    """Return an output with its form mended, and what had to be forgiven for that.

    `right` is a right output, which tells how the answers are spelt.
    """
    lines = list(map(decode_line, b"".join(normalised([output])).split(b"\n")))
    tidier = _Tidier(lines, right, settings)
    # Text that stands exactly as often as verdicts are missing is those verdicts, in other words.
    missing = _count_answers(right.split("\n")) - _count_answers(tidier.kept)
    if words := [text for text, count in tidier.dropped.items() if count == missing]:
        tidier = _Tidier(lines, right, settings, no_prompt=words[-1])
    return "\n".join(tidier.kept).encode(errors="replace"), tidier.forgiven


class _Tidier:
    def __init__(
        self, lines: list[str], right: str, settings: Settings, no_prompt: str = ""
    ) -> None:
        self.kept: list[str] = []
        self.dropped: Counter[str] = Counter()  # text that does not read like a prompt
        self._no_prompt = no_prompt
        self.forgiven: set[ForgivenFault] = set()
        form = settings.format.answer_form(settings)[0]
        self._exact = re.compile(f"{form}|{_CELL}")
        loose = form.translate(_NARROWER).replace("!", "!?").replace(r"\.", r"\.?")
        self._token = re.compile(f"(?i)({_CELL})|{_WORD_START}(?:{loose}){_WORD_END}")
        answers = {line for line in right.split("\n") if line and line[0] != "("}
        self._spellings = {_key(answer): answer for answer in sorted(answers)}
        self._words = [_key(word) for word in form.split("|") if _key(word).isalpha()]
        for line in lines:
            self._add(line)

    def _add(self, line: str) -> None:
        if self._exact.fullmatch(line.strip()) or len(line) > _LONGEST_LINE:
            self.kept.append(line)
            return
        text = re.sub(_YES_OR_NO, "?", re.sub(_CLEAR_SCREEN, "", line.translate(_NARROWER)))
        done = 0
        for match in self._token.finditer(text):
            if match[0] and not _is_part_of_a_prompt(match, text[done : match.start()]):
                before = text[done : match.start()]
                if not match[1] and re.fullmatch(_NUMBERING, before.strip()):
                    self.forgiven.add("prompts")
                else:
                    self._drop(before, before_an_answer=True)
                self._keep(match[0], line)
                done = match.end()
        self._drop(text[done:], before_an_answer=False)

    def _keep(self, token: str, line: str) -> None:
        spelling = self._spellings.get(_key(token), token)
        if token.rstrip("!.") != spelling.translate(_NARROWER).rstrip("!."):
            self.forgiven.add("case")
        if token not in line or token.lower() != spelling.lower():
            self.forgiven.add("punctuation")
        self.kept.append(spelling)

    def _drop(self, text: str, before_an_answer: bool) -> None:
        content = text.strip(_SEPARATORS)
        denies = before_an_answer and re.search(_DENIAL, content[-20:])
        is_short = len(content) < 20 and not content.endswith(":")
        misspelt = is_short and get_close_matches(_key(content), self._words, 1, 0.7)
        is_reworded = content and content == self._no_prompt
        if denies or misspelt or is_reworded or re.fullmatch(_LIKE_A_CELL, content[:200]):
            self.kept.append(text)
        elif content:
            if not re.search(_INVITATION, content) and not re.search(_PAUSE + "|[:?]$", content):
                self.dropped[content] += 1
            self.forgiven.add("pause" if re.search(_PAUSE, content) else "prompts")
        elif text.strip():
            self.forgiven.add("punctuation")


def _count_answers(lines: list[str]) -> int:
    return sum(line.strip()[:1] not in ("", "(") for line in lines)


def _key(answer: str) -> str:
    return answer.translate(_NARROWER).casefold().rstrip("!.")


def _is_part_of_a_prompt(match: re.Match[str], before: str) -> bool:
    """A number or a cell is no answer in the middle of a sentence: "Enter 2 cells like (0,1):"."""
    if not match[1] and not match[0].lstrip("-").isdigit():
        return False
    if match[1] and re.search(_INVITATION, before[-200:]):
        return True
    after = match.string[match.end() : match.end() + 200].strip(_SEPARATORS)
    goes_on = after and not after.startswith("(") and not re.search(_PAUSE, after)
    asks = not match[1] or re.search("[:?>]", after)
    return bool(goes_on and asks) and any(map(str.isalpha, before))
