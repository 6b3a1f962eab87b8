"""The Backend for a terminal: when to paint, what to do with each input, and leaving things as they were."""

from binascii import b2a_base64
from contextlib import suppress
from time import monotonic

from retrolife.backends.terminal.decoder import Answer, Decoder, Input
from retrolife.backends.terminal.line import Line, Notice
from retrolife.backends.terminal.model import Model
from retrolife.backends.terminal.output.painter import CLEAR, SHOW_CURSOR
from retrolife.backends.terminal.output.screen import MOUSE_OFF, PAINT_EVERY, TerminalScreen
from retrolife.backends.terminal.probe import QUESTION, Abilities, Probe
from retrolife.dos.events import Event, Resize
from retrolife.dos.keyboard import Key
from retrolife.dos.video import Frame, Size
from retrolife.errors import Terminated

_SUSPEND, _QUIT = Key(26), Key(28)  # Ctrl+Z and Ctrl+\
_SIGQUIT = 3
_ANSWER_WITHIN = 1.0  # seconds; a program that ends sooner waits, or the shell would get the answer
_LONGEST_COPY = 74_000  # bytes; some terminals print an OSC 52 of over 100,000 characters

# No wrapping at the right edge; pastes in brackets.
_MODES_ON, _MODES_OFF = "\x1b[?7l\x1b[?2004h", "\x1b[?2004l\x1b[?7h"


class TerminalBackend:
    is_real_time = True

    def __init__(self, line: Line, model: Model, *, asks: bool, reports_viewport: bool) -> None:
        self._line, self._model = line, model
        self._decoder = Decoder(model.encoding, model.key_name)
        self._screen = TerminalScreen(model, line.size(), reports_viewport=reports_viewport)
        self._probe = Probe(self._screen.window) if asks else None
        self._question = QUESTION if asks else ""
        self._abilities = Abilities()
        self._taken_over = False
        self._may_suspend = True
        self._started = self._heard_at = self._painted_at = monotonic()

    def take_over(self) -> None:
        self._line.make_raw()
        self._taken_over = True
        self._send(self._model.enter_screen + _MODES_ON + self._question)
        self._question = ""

    def give_back(self) -> None:
        if not self._taken_over:
            return
        try:
            with suppress(Terminated):
                self._await_answers()
        finally:
            self._taken_over = False
            last_words = MOUSE_OFF + _MODES_OFF + CLEAR + self._model.leave_screen + SHOW_CURSOR
            self._line.restore(last_words.encode())

    def show(self, frame: Frame) -> None:
        self._may_suspend = frame.check_break
        self._decoder.in_text_editor = not frame.check_break
        self._screen.show(frame)

    def wait(self, until: int | None) -> Event | None:
        listened = False
        while True:
            if self._line.notices:
                self._obey_notices()
                return Resize()
            self._paint_if_due(until)
            if self._decoder.inputs:
                if event := self._event(self._decoder.inputs.popleft()):
                    return event
                continue
            left = None if until is None else self._started + until / 1000 - monotonic()
            if listened and until is not None and self.now() >= until:
                return None
            self._listen(left)
            listened = True

    def now(self) -> int:
        return int((monotonic() - self._started) * 1000)

    def window(self) -> Size:
        return self._screen.window

    def dots(self) -> Size:
        return self._screen.dots

    def copy(self, text: str) -> None:
        if self._model.takes_copies and len(content := text.encode(errors="replace")) <= _LONGEST_COPY:
            self._send(f"\x1b]52;c;{b2a_base64(content, newline=False).decode()}\a")

    def _send(self, text: str) -> None:
        if text:
            self._line.send(text.encode(self._model.encoding, "replace"))

    def _paint_if_due(self, until: int | None) -> None:
        """A frame is dropped when the line is still busy with the last, or when the next is soon to come."""
        due = self._painted_at + PAINT_EVERY
        is_brief = self._screen.shows_graphics and until is not None and self._started + until / 1000 < due
        hurried = (self._decoder.inputs or is_brief) and monotonic() < due
        if self._screen.stale and not self._line.busy and not hurried:
            self._send(self._screen.update())
            self._painted_at = monotonic()

    def _listen(self, timeout: float | None) -> None:
        patience = self._decoder.patience
        give_up_at = None if patience is None else self._heard_at + patience
        if give_up_at is not None:
            timeout = give_up_at - monotonic() if timeout is None else min(timeout, give_up_at - monotonic())
        if data := self._line.receive(None if timeout is None else max(0, timeout)):
            self._decoder.feed(data)
            self._heard_at = monotonic()
        elif give_up_at is not None and monotonic() >= give_up_at:
            self._decoder.give_up()

    def _event(self, item: Input) -> Event | None:
        if isinstance(item, Answer):
            return self._hear(item)
        if item == _SUSPEND and self._may_suspend:
            self._suspend(whole_job=True)
            return Resize()
        if item == _QUIT:
            raise Terminated(_SIGQUIT)
        return self._screen.admitted(item)

    def _hear(self, answer: Answer) -> Resize | None:
        if self._probe and not self._probe.finished:
            self._probe.hear(answer)
            if self._probe.finished and self._present_abilities() != self._abilities:
                self._start_again()
                return Resize()
        return None

    def _await_answers(self) -> None:
        while self._probe and not self._probe.finished:
            if self._decoder.inputs:
                if isinstance(item := self._decoder.inputs.popleft(), Answer):
                    self._probe.hear(item)
            elif (left := self._started + _ANSWER_WITHIN - monotonic()) > 0:
                self._listen(left)
            else:
                return

    def _present_abilities(self) -> Abilities:
        return self._probe.abilities(self._line.character_size()) if self._probe else Abilities()

    def _obey_notices(self) -> None:
        notices, self._line.notices = self._line.notices, []
        if Notice.ASKED_TO_STOP in notices:
            self._suspend(whole_job=False)
            return
        if Notice.CONTINUED in notices:  # after SIGSTOP, the shell has had the terminal
            self.take_over()
        self._start_again()

    def _suspend(self, *, whole_job: bool) -> None:
        self.give_back()
        stopped_at = monotonic()
        self._line.stop(whole_job=whole_job)
        self.take_over()
        self._started += monotonic() - stopped_at  # the machine's clock stood still
        self._line.notices.clear()
        self._start_again()

    def _start_again(self) -> None:
        self._abilities = self._present_abilities()
        self._screen.start_again(self._line.size(), self._abilities)
