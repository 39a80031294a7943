"""The solver's memory: its decisions on which tiles leave together, and its lessons."""

from __future__ import annotations

from typing import NamedTuple

from llk_judge.core.rules.route import Cell, Move

# Pairs of which at least one leaves together in every solution. Each pair is in reading order.
Lesson = frozenset[Move]


class Decision(NamedTuple):
    """Two equal tiles leave together, or they do not."""

    pair: Move
    # None for "together". For "apart", the depths of the decisions that made "together" fail.
    because: set[int] | None


class Pairings:
    """A stack of decisions, each known by its depth, and the lessons of all dead ends so far."""

    def __init__(self, equals: dict[Cell, list[Cell]]) -> None:
        self.decisions: list[Decision] = []
        self.lessons: list[Lesson] = []
        self.ruled_out: dict[Move, int] = {}  # with the depth of the first decision that does so
        self._equals = equals  # for each tile, all the cells of its kind

    def pair_up(self, pair: Move) -> None:
        """Decide that two tiles leave together."""
        self._push(Decision(pair, None), self._rivals(pair))

    def back_up(self, lesson: Lesson) -> bool:
        """Reverse the latest decision that is to blame for a lesson with every pair ruled out.

        Return False if there is none, which proves that the board cannot be cleared.
        """
        culprits = {self.ruled_out[pair] for pair in lesson}
        while culprits:
            depth = max(culprits)
            culprits.remove(depth)
            pair, because = self.decisions[depth]
            if because is None:
                self.undo(depth)
                others = [cell for cell in self._equals[pair[0]] if cell not in pair]
                # What holds for two of four holds for the other two.
                mirror = [(others[0], others[1])] if len(others) == 2 else []
                self._push(Decision(pair, culprits), [pair, *mirror])
                return True
            culprits |= because  # both ways have failed, so look further back
        return False

    def undo(self, depth: int) -> None:
        """Take back the decision at `depth` and all later ones."""
        del self.decisions[depth:]
        self.ruled_out = {pair: by for pair, by in self.ruled_out.items() if by < depth}

    def apply_lessons(self) -> Lesson | None:
        """Pair up the tiles of each pair that is the only one in a lesson not ruled out.

        Return a lesson whose pairs are all ruled out, which is a dead end, or else None.
        """
        settled = False
        while not settled:
            settled, ruled_out = True, set(self.ruled_out)
            for lesson in self.lessons:
                still_open = lesson - ruled_out
                if not still_open:
                    return lesson
                if len(still_open) > 1:
                    continue
                (pair,) = still_open
                if not ruled_out.issuperset(self._rivals(pair)):  # or it is joined already
                    self.pair_up(pair)
                    settled, ruled_out = False, set(self.ruled_out)
        return None

    def _rivals(self, pair: Move) -> list[Move]:
        """Return the other pairs that have a tile of this one."""
        others = [cell for cell in self._equals[pair[0]] if cell not in pair]
        return [(min(one, other), max(one, other)) for one in pair for other in others]

    def _push(self, decision: Decision, rules_out: list[Move]) -> None:
        for pair in rules_out:
            self.ruled_out.setdefault(pair, len(self.decisions))
        self.decisions.append(decision)
