from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from retrolife.backends.terminal import backend as terminal
from retrolife.backends.terminal.line import Notice
from retrolife.backends.terminal.model import Model
from retrolife.dos.events import Resize
from retrolife.dos.video import MODE_80X25


@pytest.mark.posix
@pytest.mark.parametrize("notices", [[], [Notice.ASKED_TO_STOP]], ids=["key", "signal"])
def test_the_clock_stands_still_while_suspended(monkeypatch, notices):
    wall = SimpleNamespace(seconds=100)

    def stop(whole_job):
        wall.seconds += 60

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "monotonic", lambda: wall.seconds)
    line = Mock(notices=list(notices), stop=stop, size=lambda: MODE_80X25, receive=lambda _: b"\x1a")
    backend = terminal.TerminalBackend(line, Model(), asks=False, reports_viewport=False)
    backend.take_over()
    wall.seconds += 2
    assert isinstance(backend.wait(None), Resize)
    assert (wall.seconds, backend.now()) == (162, 2000)
    wall.seconds += 1
    assert backend.now() == 3000
