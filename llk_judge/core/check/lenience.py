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
from llk_judge.core.reader.decoding import NARROW, decode_line, normalised

ForgivenFault = Literal["prompts", "pause", "punctuation", "case", "extra", "exit", "files"]

# Turns full-width characters into plain ones, and drops those that have no width.
_NARROWER = {**NARROW, **str.maketrans("。\u3000\xa0", ".  ", "\u200b\ufeff")}
_SEPARATORS = " \t\x1a,;->→!."
_LONGEST_LINE = 2**16  # a longer one is kept as it is

_CELL = r"\( *-?[0-9]+ *, *-?[0-9]+ *\)"  # (3, 4)
# A word also starts at a capital, since a prompt may end in a letter: againFailed!
_WORD_START = "(?:(?<![a-z0-9])|(?-i:(?<=[a-z0-9])(?=[A-Z])))"
_WORD_END = "(?:(?<![a-z0-9])|(?![a-z0-9]))"  # not between two letters or digits
_PAUSE = r"(?i)press (any key|enter|return)|任意键|回车|pause"
_CLEAR_SCREEN = r"\x1b\[[0-9;]*[A-Za-z]"  # a terminal's command, such as ESC [2J
_DENIAL = r"(?i)(not|n't|never|\bun|[不未没]有?能?|无法)\s*$"  # the start of "did not Succeed!"
_INVITATION = r"(?i)输入|例如|范围|range|enter|input|example|e\.g\."  # Enter two cells
_YES_OR_NO = r"(?i)\byes ?(/|or) ?no\b"  # Again? yes/no
_LIKE_A_CELL = r"[\W\d_]*\d[\W\d_]*|\W*\(\s*\w*\s*,\s*\w*\s*\)?\W*"  # 1,1 or (1,x)
_NUMBERING = r"[\[(#]?[0-9]+[\]):.]+"  # [1] or 2.


def tidied(output: bytes, right: str, settings: Settings) -> tuple[bytes, set[ForgivenFault]]:
    """Return an output with its form mended, and what had to be forgiven for that.

    `right` is a right output, which tells how the answers are spelt.
    """
    lines = list(map(decode_line, b"".join(normalised([output])).split(b"\n")))
    tidier = _Tidier(lines, right, settings)
    # If three verdicts are missing and "No way" was dropped three times, it was those verdicts
    # in other words. Then tidy again, and keep it.
    missing = _count_answers(right.split("\n")) - _count_answers(tidier.kept)
    rewordings = [text for text, count in tidier.dropped.items() if count == missing]
    if rewordings:
        tidier = _Tidier(lines, right, settings, reworded=rewordings[-1])
    return "\n".join(tidier.kept).encode(errors="replace"), tidier.forgiven


def without_extra_answer(tidy: bytes, right: str, settings: Settings) -> bytes | None:
    """Cut the last answer, with its route, off a tidied output that has just one too many.

    `while (!feof(stdin))` prints such an answer. For any other output, return None.
    """
    lines = tidy.decode().split("\n")
    if _count_answers(lines) != _count_answers(right.split("\n")) + 1:
        return None
    last = max(number for number, line in enumerate(lines) if _is_an_answer(line))
    answer_form, _ = settings.format.answer_form(settings)
    if not re.fullmatch(answer_form, lines[last].strip()):
        return None
    return "\n".join(lines[:last]).encode()


class _Tidier:
    """Sorts the text of an output into what is `kept` and what is `forgiven`.

    `reworded` is a text that stands for a verdict, such as "No way", and so is no prompt.
    """

    def __init__(
        self, lines: list[str], right: str, settings: Settings, reworded: str | None = None
    ) -> None:
        self.kept: list[str] = []
        self.dropped: Counter[str] = Counter()  # text that does not read like a prompt
        self.forgiven: set[ForgivenFault] = set()
        self._reworded = reworded
        form, _ = settings.format.answer_form(settings)  # such as Succeed!|Failed!
        self._exact = re.compile(f"{form}|{_CELL}")
        # A token is a cell, or an answer in any letter case, with or without its last mark.
        loose = form.translate(_NARROWER).replace("!", "!?").replace(r"\.", r"\.?")
        self._token = re.compile(f"(?i)(?P<cell>{_CELL})|{_WORD_START}(?:{loose}){_WORD_END}")
        answers = {line for line in right.split("\n") if line and line[0] != "("}
        self._spellings = {_key(answer): answer for answer in sorted(answers)}
        self._words = [_key(word) for word in form.split("|") if _key(word).isalpha()]
        for line in lines:
            self._add(line)

    def _add(self, line: str) -> None:
        """Keep the answers and cells of a line, and drop the text between them."""
        if self._exact.fullmatch(line.strip()) or len(line) > _LONGEST_LINE:
            self.kept.append(line)
            return
        text = re.sub(_CLEAR_SCREEN, "", line.translate(_NARROWER))
        text = re.sub(_YES_OR_NO, "?", text)
        done = 0
        for token in self._token.finditer(text):
            before = text[done : token.start()]
            if not token[0] or _is_part_of_a_prompt(token, before):
                continue
            if not token["cell"] and re.fullmatch(_NUMBERING, before.strip()):
                self.forgiven.add("prompts")
            else:
                self._drop(before, before_an_answer=True)
            self._keep(token[0], line)
            done = token.end()
        self._drop(text[done:], before_an_answer=False)

    def _keep(self, token: str, line: str) -> None:
        """Keep an answer or a cell as it should be spelt, and note how its spelling differed."""
        spelling = self._spellings.get(_key(token), token)
        if token.rstrip("!.") != spelling.translate(_NARROWER).rstrip("!."):
            self.forgiven.add("case")
        # The token is not in the line if `_add` had to change it, as it does a full-width mark.
        if token not in line or token.lower() != spelling.lower():
            self.forgiven.add("punctuation")
        self.kept.append(spelling)

    def _drop(self, text: str, before_an_answer: bool) -> None:
        """Drop the text beside an answer, unless it may be an answer gone wrong."""
        content = text.strip(_SEPARATORS)
        denies = before_an_answer and re.search(_DENIAL, content[-20:])
        if denies or self._may_be_an_answer(content):
            self.kept.append(text)
        elif re.search(_PAUSE, content):
            self.forgiven.add("pause")
        elif content:
            self.forgiven.add("prompts")
            if not re.search(_INVITATION, content) and not content.endswith((":", "?")):
                self.dropped[content] += 1
        elif text.strip():
            self.forgiven.add("punctuation")

    def _may_be_an_answer(self, text: str) -> bool:
        """Say whether a text is a verdict in other words, a bad cell or a misspelt verdict."""
        if text == self._reworded or re.fullmatch(_LIKE_A_CELL, text[:200]):
            return True
        if len(text) >= 20 or text.endswith(":"):
            return False
        return bool(get_close_matches(_key(text), self._words, n=1, cutoff=0.7))


def _is_an_answer(line: str) -> bool:
    """Say whether a tidy line stands in the place of an answer: it is not blank, and no cell."""
    text = line.strip()
    return text != "" and not text.startswith("(")


def _count_answers(lines: list[str]) -> int:
    return len([line for line in lines if _is_an_answer(line)])


def _key(answer: str) -> str:
    """Return what the spellings of an answer have in common: "succeed" for "SUCCEED!"."""
    return answer.translate(_NARROWER).casefold().rstrip("!.")


def _is_part_of_a_prompt(token: re.Match[str], before: str) -> bool:
    """Say whether a number or a cell stands in a sentence, as in "Enter 2 cells like (0,1):"."""
    is_cell = token["cell"] is not None
    if not is_cell and not token[0].lstrip("-").isdigit():
        return False  # a verdict counts wherever it stands
    if is_cell and re.search(_INVITATION, before[-200:]):
        return True
    if not any(char.isalpha() for char in before):
        return False
    after = token.string[token.end() : token.end() + 200].strip(_SEPARATORS)
    if not after or after.startswith("(") or re.search(_PAUSE, after):
        return False  # no sentence goes on
    if is_cell:
        return any(mark in after for mark in ":?>")  # only a question makes a cell an example
    return True
