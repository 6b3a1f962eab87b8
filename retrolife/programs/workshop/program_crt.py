"""The screen and the keyboard of a pupil's program. They are kept while the workshop shows its own."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from retrolife.child.scripted import ScriptedConsole
from retrolife.dos.backend import Backend
from retrolife.dos.crt import Crt
from retrolife.dos.events import Event

Answer = tuple[str, object]  # a call of Crt, and what it gave

_MOST_ANSWERS = 200_000


class ProgramCrt(Crt):
    """Before the keyboard is asked, it gives the answers of an `earlier` run, or presses a check's `keys`."""

    def __init__(self, backend: Backend, earlier: Iterable[Answer] = (), keys: Iterable[str] = ()) -> None:
        super().__init__(backend)
        self.answers: list[Answer] = []
        self.has_shown = False  # since it was resumed
        self._earlier, self._keys = deque(earlier), deque(keys)
        self._judge = ScriptedConsole(self._keys.popleft)
        self._is_stepping = False

    def resume(self, *, is_stepping: bool) -> None:
        self.has_shown, self._is_stepping = not is_stepping, is_stepping

    def read_character(self) -> str:
        reading = self._judge.read_character if self._has_keys else super().read_character
        return str(self._answer("read_key", reading))

    def key_pressed(self) -> bool:
        return bool(self._answer("key_pressed", self._judge.key_pressed if self._has_keys else self._poll))

    def read_ln(self) -> str:
        is_repeated = bool(self._earlier) and self._earlier[0][0] == "read_ln"
        line = str(self._answer("read_ln", super().read_ln))
        if is_repeated:
            self.write(line + "\r\n")
        return line

    def delay(self, milliseconds: int) -> None:
        if not (self._earlier or self._has_keys):
            super().delay(milliseconds)

    @property
    def _has_keys(self) -> bool:
        return bool(self._keys or self._judge.unread)

    def _poll(self) -> bool:
        """One step must not take the next F7 for the program's key."""
        was_stepping, self._is_stepping = self._is_stepping, False
        return self.has_unread_keys if was_stepping else super().key_pressed()

    def _wait(self, until: int | None) -> Event | None:
        self.has_shown = True
        return super()._wait(until)

    def _answer(self, call: str, ask: Callable[[], Any]) -> object:
        if self._earlier and self._earlier[0][0] == call:
            answer = self._earlier.popleft()[1]
        else:
            self._earlier.clear()  # the program has gone another way
            answer = ask()
        if len(self.answers) < _MOST_ANSWERS:
            self.answers.append((call, answer))
        return answer
