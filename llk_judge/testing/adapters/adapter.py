"""A function that lies behind an adapter: starting the process, and reading what a call did."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, printable, quoted
from llk_judge.testing.adapters import protocol
from llk_judge.testing.adapters.conversation import Conversation, ExtraAnswerError
from llk_judge.testing.diagnose.functions import Question, Reply
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.process import Run
from llk_judge.testing.run.trial import Task
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Program

TO_START = 30.0  # seconds that the first answer has beyond the time limit
SHOWN = 200  # characters of a line
FIRST_LINES, LAST_LINES = 6, 2  # that are shown of a long trace


class StartError(Exception):
    """The adapter crashes before it has been asked anything. `reply` says how."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self.reply = reply


class ProtocolError(UsageError):
    """The command does not talk as an adapter must. The message goes on to say how that is."""

    def __init__(self, what: Message, log: Sequence[str] = ()) -> None:
        message = Message("adapter.protocol", what=what)
        if log:
            message = Message("adapter.with-output", what=message)
        super().__init__(message, "\n".join(log))


class Adapter:
    """A `Function` in another process, which is started when it is needed. Call `close` at last."""

    def __init__(self, runner: Runner, program: Program) -> None:
        self._runner = runner
        self._program = program
        self._limits = runner.conditions.limits
        self._to_start = TO_START
        self._calls = 0  # the one under way included
        self._conversation: Conversation | None = None
        self._clean_up = ExitStack()

    def call(self, question: Question) -> Reply:
        """Ask one question. Raises ProtocolError or StartError if it is no working adapter."""
        self._calls += 1
        try:
            return self._ask(question)
        except ExtraAnswerError:
            raise ProtocolError(Message("adapter.extra-answer")) from None

    def restart(self) -> bool:
        self.close()  # the next call starts it
        return True

    def explain(self, task: Task, questions: Sequence[Question]) -> tuple[Message, ...]:
        text = "".join(protocol.question_line(question) + "\n" for question in questions)
        return self._runner.explain(self._program, replace(task, data=text.encode()))

    def close(self) -> None:
        """End the process, if it runs."""
        self._conversation = None
        self._clean_up.close()

    def _running(self) -> Conversation:
        """Return the conversation, after starting the process if need be."""
        if self._conversation is None:
            process = self._clean_up.enter_context(self._runner.started(self._program))
            self._conversation = Conversation(process, self._limits.output)
            self._clean_up.callback(self._conversation.close)
        return self._conversation

    def _ask(self, question: Question) -> Reply:
        conversation = self._running()
        seconds = self._limits.seconds
        if conversation.answers == 0:
            seconds += self._to_start
        result = conversation.ask(protocol.question_line(question), seconds)
        if self._calls == 1:
            # Now we know how long it takes to start, and need not wait so long for a later hang.
            self._to_start = min(TO_START, 1 + 3 * conversation.seconds())
        if isinstance(result, bytes):
            return _answered(result)
        # No answer came: the process is over, and `result` is its Run.
        self.close()
        self._check_protocol(conversation, result, seconds)
        if self._calls == 1:
            self._check_start(result)
        return self._unanswered(result)

    def _check_protocol(self, conversation: Conversation, run: Run, seconds: float) -> None:
        """Raise ProtocolError if the lack of an answer is not the fault of the game's function."""
        if run.status != 0 and not run.overrun:
            return  # a crash
        printed = conversation.tail.strip().splitlines()
        if printed and run.overrun != "output" and protocol.may_be_meant_as_answer(printed[-1]):
            raise ProtocolError(Message("adapter.malformed", found=_quoted(printed[-1])))
        if self._calls == 1:
            kind = f"adapter.first-{run.overrun or 'ended'}"
            log = [decode_line(line) for line in printed[-LAST_LINES:]] + run.log()
            raise ProtocolError(Message(kind, seconds=seconds), _shortened(log))
        if self._calls == 2 and conversation.answers == 1 and not run.overrun:
            raise ProtocolError(Message("adapter.one-answer"))

    def _check_start(self, crash: Run) -> None:
        """Raise StartError if it crashes with no question too, as over an import that fails."""
        result = self._running().wait(0.5 + 2 * crash.seconds)
        self.close()
        if isinstance(result, Run) and result.status != 0 and not result.overrun:
            raise StartError(self._unanswered(result))

    def _unanswered(self, run: Run) -> Reply:
        if run.overrun == "time":
            description = Message("adapter.too-slow", seconds=self._limits.seconds)
            return Reply(description=description, failure=Outcome.TLE)
        if run.overrun == "output":
            description = Message("adapter.flood", most=self._limits.output // 2**20)
            return Reply(description=description, failure=Outcome.OLE)
        description = Message("adapter.ended", how=run.ending())
        return Reply(description=description, failure=Outcome.RE, stderr=_shortened(run.log()))


def _answered(line: bytes) -> Reply:
    """Return the reply that a line stands for. Raises ProtocolError if it is malformed."""
    try:
        answer = protocol.read_answer(line)
    except ValueError:
        raise ProtocolError(Message("adapter.bad-answer", found=_quoted(line))) from None
    return Reply(description=Message("adapter.answered", said=_quoted(line)), answer=answer)


def _quoted(line: bytes) -> str:
    return quoted(decode_line(line[: 2 * SHOWN]), SHOWN)


def _shortened(log: list[str]) -> tuple[str, ...]:
    """Return both ends of a log, safe to show on a terminal."""
    if len(log) > FIRST_LINES + LAST_LINES + 1:
        log = [*log[:FIRST_LINES], "...", *log[-LAST_LINES:]]
    return tuple(printable(line[:SHOWN].expandtabs()) for line in log)
