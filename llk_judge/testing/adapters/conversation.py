"""Sending lines to a running process and waiting for its answers, without ever hanging.

One thread writes and another reads. Either may block for good, and Windows has no way to ask a
pipe first. The main thread waits only on a queue, and so can mind the time.
"""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from queue import Empty, Queue

from llk_judge.testing.adapters.protocol import answer_lines
from llk_judge.testing.run.process import GRACE, POLL, Overrun, Process, Run

CHUNK = 2**16  # bytes that are read at once
CHUNKS_WAITING = 16  # at most; after that the process has to wait for us
TAIL = 2**12  # bytes that are kept of the game's own output
TO_LEAVE = 0.3  # seconds that a process gets to end by itself, once its input has ended


class ExtraAnswerError(Exception):
    """The process has given more answers than it was asked for."""


class Conversation:
    """Questions and answers with one process. Whoever makes one must call `close`."""

    def __init__(self, process: Process, most_bytes: int) -> None:
        self.answers = 0  # how many it has given
        self.tail = b""  # the end of what it has printed since the last question
        self._process = process
        self._most_bytes = most_bytes  # that it may print for one question
        self._printed = 0  # bytes since the last question
        self._unfinished = bytearray()  # a line whose end has not come yet
        self._output_has_ended = False
        self._to_write: Queue[bytes] = Queue()  # in both queues, b"" stands for the end
        self._chunks: Queue[bytes] = Queue(CHUNKS_WAITING)
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, daemon=True).start()

    def ask(self, line: str, seconds: float) -> bytes | Run:
        """Send a line, and return what `wait` returns. Raises ExtraAnswerError."""
        # Take in what it printed before this question. An answer there was never asked for.
        for _ in range(self._chunks.qsize()):
            if self._answer_in(self._next_chunk(0)):
                raise ExtraAnswerError
        self.tail = b""
        self._printed = 0
        self._to_write.put(f"{line}\n".encode())
        return self.wait(seconds)

    def wait(self, seconds: float) -> bytes | Run:
        """Return the next answer. If none comes, end the process and return how that went."""
        clock = self._process.clock
        deadline = clock.charged() + seconds
        while not self._process.has_ended():
            if answer := self._answer_in(self._next_chunk(POLL)):
                return answer
            if overrun := self._overrun(deadline):
                return self._process.end(overrun)
        run = self._process.end()
        return self._answer_in(self._last_output()) or run

    def seconds(self) -> float:
        """Return how long ago the process was started."""
        return self._process.clock.elapsed()

    def close(self) -> None:
        """End the input, give the process a moment to leave, and then end it and our threads."""
        self._to_write.put(b"")
        deadline = time.monotonic() + TO_LEAVE
        while not self._process.has_ended() and time.monotonic() < deadline:
            self._next_chunk(POLL)
        self._process.end()
        self._last_output()

    def _overrun(self, deadline: float) -> Overrun | None:
        if self._printed > self._most_bytes:
            return "output"
        if self._process.clock.charged() > deadline:
            return "time"
        return None

    def _next_chunk(self, seconds: float) -> bytes:
        """Return more of the output, or b"" if nothing comes within this time."""
        try:
            chunk = self._chunks.get(timeout=seconds)
        except Empty:
            return b""
        if not chunk:
            self._output_has_ended = True
        return chunk

    def _last_output(self) -> bytes:
        """Return the output that was still on its way when the process ended.

        A child that has left the process's group may hold the pipe open, so this has limits too.
        """
        output = bytearray()
        deadline = time.monotonic() + GRACE
        while not self._output_has_ended and len(output) <= self._most_bytes:
            if time.monotonic() > deadline:
                break
            output += self._next_chunk(POLL)
        return bytes(output)

    def _answer_in(self, chunk: bytes) -> bytes | None:
        """Take in more output, and return the answer that it completes, if any."""
        self._printed += len(chunk)
        self.tail = (self.tail + chunk)[-TAIL:]
        finished, line_break, rest = chunk.rpartition(b"\n")
        if not line_break:
            self._unfinished += chunk
            return None
        answers = answer_lines(bytes(self._unfinished) + finished)
        self._unfinished = bytearray(rest)
        if not answers:
            return None
        if len(answers) > 1:
            raise ExtraAnswerError
        self.answers += 1
        return answers[0]

    def _write(self) -> None:
        # A process that has ended takes no more input. `wait` finds that out for itself.
        with suppress(OSError, ValueError), self._process.stdin as pipe:
            while data := self._to_write.get():
                while data:
                    written = pipe.write(data)
                    data = data[written:]

    def _read(self) -> None:
        with suppress(OSError), self._process.stdout as pipe:
            while chunk := pipe.read(CHUNK):
                self._chunks.put(chunk)
        self._chunks.put(b"")
