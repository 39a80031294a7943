"""A program that fails the simplest case has more likely misread the task than the rule."""

from __future__ import annotations

from llk_judge.core.check.lenience import tidied
from llk_judge.core.check.output import verdicts_in
from llk_judge.core.formats.cases import Draft
from llk_judge.core.output import answer_to
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.rules.route import Cell, Move
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose import assignments
from llk_judge.testing.diagnose.lab import Failure, Lab
from llk_judge.testing.diagnose.symptoms import Symptom
from llk_judge.testing.generate.sketches import blank_rows, shifted
from llk_judge.testing.run.outcome import Outcome


class Misreading(Symptom):
    """A program fails the simplest case, perhaps because of how it reads or writes."""

    def __init__(self, lab: Lab, failure: Failure) -> None:
        super().__init__(lab, failure)
        self._draft, self._outcome = failure.drafts[0], failure.trial.outcome
        self._said, self._right = self._answers(self._draft)

    def misses_the_end_of_the_input(self) -> Message | None:
        has_answered = self._said[: len(self._right)] == self._right
        is_endless = self._outcome in (Outcome.TLE, Outcome.OLE)
        return Message("evidence.never-ends") if has_answered and is_endless else None

    def answers_once_too_often(self) -> Message | None:
        said, right = self._said, self._right
        if self._outcome == Outcome.PE and said[:-1] == right and said[-1] in right:
            return Message("evidence.once-too-often")
        return None

    def answers_only_the_first_query(self) -> Message | None:
        """One refusal may be chance, so a legal move is then asked first."""
        stops_early = self._outcome == Outcome.PE and self._said == self._right[:1]
        if not stops_early or self.lab.settings.format.many_cases:
            return None
        refused, legal = self._draft.queries[:2]
        said, right = self._answers(Draft(self._draft.rows, [legal, refused]))
        return Message("evidence.only-the-first") if said == right[:1] else None

    def takes_no_cell_for_empty(self) -> Message | None:
        """Then it joins neighbours, be they tiles or empty cells, and nothing else."""
        lab = self.lab
        if self._outcome != Outcome.WA or "empty-cell" in lab.settings.format.never_asked:
            return None
        neighbours, apart = _lone_pair(lab, (1, 1), (1, 2)), _lone_pair(lab, (1, 1), (1, 3))
        empty_cells = Draft(blank_rows(lab.size), neighbours.queries)
        if not lab.fails(apart) or lab.fails(neighbours) or not lab.fails(empty_cells):
            return None
        return Message("evidence.nothing-is-empty")

    def counts_from_zero(self) -> Message | None:
        """Among many tiles a wrong reading can be right by chance, so a lone pair has to agree."""
        lab = self.lab
        if not lab.settings.format.rules or self._outcome != Outcome.WA:
            return None
        for draft in (self._draft, _lone_pair(lab, (1, 3), (1, 4))):
            if not _understands(lab, draft, shifted(draft.queries, -1, -1)):
                return None
        return Message("evidence.counts-from-zero")

    def crashes_after_its_last_answer(self) -> Message | None:
        is_late = self._outcome == Outcome.RE and self.failure.trial.forgivable
        return Message("evidence.ends-badly") if is_late and not self.lab.has_own_files else None

    def is_right_in_another_form(self) -> Message | None:
        if self._outcome == Outcome.TLE and self._hangs_on_zeros():
            return None
        self.better = assignments.other_form(self.lab)
        if self.better is None:
            return None
        return Message(
            "evidence.other-form", ways=assignments.differences(self.lab, self.better.lab)
        )

    def _hangs_on_zeros(self) -> bool:
        """Zeros end the input in every form, so then there is no need to wait on each of them."""
        probe = self.lab.under(self.lab.assignment)
        probe.seconds = min(probe.seconds, assignments.SHORT_LIMIT)
        zeros = Draft(blank_rows(probe.size), [((0, 0), (0, 0))])
        return not probe.has_own_files and probe.trial([zeros]).outcome == Outcome.TLE

    def _answers(self, draft: Draft) -> tuple[list[str], list[str]]:
        """Return the verdicts that it gives, without any prompts, and the right ones."""
        task = self.lab.task([draft])
        right = answer_to(task.data, task.settings, "none")
        output, _ = tidied(self.lab.trial([draft]).output, right, task.settings)
        return verdicts_in(output), verdicts_in(right.encode())


class BadStart(Symptom):
    """It is wrong on the first two queries of the simplest case, which need no tile removed."""

    def __init__(self, lab: Lab, failure: Failure) -> None:
        super().__init__(lab, failure)
        self._draft = draft = failure.drafts[0]
        self._queries = draft.queries[:2]
        refusal, success = (lab.trial([Draft(draft.rows, [query])]) for query in self._queries)
        self._outcomes = refusal.outcome, success.outcome
        self._tells_them_apart = verdicts_in(success.output) != verdicts_in(refusal.output)

    @staticmethod
    def is_shown_by(lab: Lab, failure: Failure) -> bool:
        """A program may crash on input that it misreads. A function's exception says enough."""
        draft, outcome = failure.drafts[0], failure.trial.outcome
        may_misread = outcome in (Outcome.WA, Outcome.PE, Outcome.RE)
        if not may_misread or (lab.subject.is_function and outcome == Outcome.RE):
            return False
        return not _understands(lab, draft, draft.queries[:2])

    def prints_another_number(self) -> Message | None:
        only_the_success = self._outcomes == (Outcome.AC, Outcome.WA)
        if self._tells_them_apart and only_the_success and not self.lab.settings.lists_routes:
            return Message("evidence.other-number")
        return None

    def is_right_with_swapped_coordinates(self) -> Message | None:
        if min(self.lab.size) <= 5 or self._tells_them_apart:
            return None
        swapped = [(start[::-1], end[::-1]) for start, end in self._queries]
        return Message("evidence.swapped") if _understands(self.lab, self._draft, swapped) else None

    def is_right_on_another_shape_of_board(self) -> Message | None:
        lab, transposed = self.lab, self.lab.size[::-1]
        for size in [transposed, (8, 8)] if lab.settings.size_varies else [transposed]:
            reshaped = lab.with_settings(lab.assignment.settings._replace(size=size))
            if any(
                _understands(reshaped, each, self._queries) for each in reshaped.simplest_case()
            ):
                return Message("evidence.reshaped", size=size_text(size))
        return None


def _lone_pair(lab: Lab, start: Cell, end: Cell) -> Draft:
    rows = blank_rows(lab.size)
    rows[start[0]][start[1]] = rows[end[0]][end[1]] = 1
    return Draft(rows, [(start, end)])


def _understands(lab: Lab, draft: Draft, asked: list[Move]) -> bool:
    """Say whether the draft's first verdicts come out when its queries are `asked` that way."""
    task = lab.task([Draft(draft.rows, draft.queries[: len(asked)])])
    right = answer_to(task.data, task.settings).encode()
    return verdicts_in(lab.trial([Draft(draft.rows, asked)]).output) == verdicts_in(right)
