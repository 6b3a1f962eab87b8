"""A terminal line without signals or termios, as on Windows, through blessed's portable calls."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from retrolife.backends.terminal.line import Notice
from retrolife.backends.terminal.model import Model
from retrolife.dos.video import Size

_SIZE_CHECK_EVERY = 0.2  # seconds
_READ_SIZE = 4096


class PolledLine:
    busy = False

    def __init__(self, model: Model) -> None:
        self.notices: list[Notice] = []
        self._model = model
        self._raw_mode = ExitStack()
        self._last_size = self.size()

    @classmethod
    @contextmanager
    def opened(cls, model: Model) -> Iterator["PolledLine"]:
        yield cls(model)

    def make_raw(self) -> None:
        self._raw_mode.enter_context(self._model.terminal.raw())

    def restore(self, last_words: bytes) -> None:
        with self._raw_mode:
            self.send(last_words)

    def send(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    def receive(self, timeout: float | None) -> bytes:
        terminal, typed = self._model.terminal, ""
        patience = _SIZE_CHECK_EVERY if timeout is None else min(timeout, _SIZE_CHECK_EVERY)
        while len(typed) < _READ_SIZE and terminal.kbhit(0 if typed else patience):
            typed += terminal.getch()
        if self.size() != self._last_size:
            self._last_size = self.size()
            self.notices.append(Notice.RESIZED)
        return typed.encode(self._model.encoding, "replace")

    def size(self) -> Size:
        return Size(self._model.terminal.width, self._model.terminal.height)

    def character_size(self) -> Size | None:
        return None

    def stop(self, *, whole_job: bool) -> None:
        """There is no job control."""
