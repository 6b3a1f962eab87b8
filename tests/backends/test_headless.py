import threading
from time import monotonic

import pytest

from retrolife.backends.headless import Headless, Overdue
from retrolife.dos.crt import Crt
from retrolife.dos.events import Mouse, Resize
from retrolife.dos.keyboard import ENTER
from retrolife.dos.video import Size


def listening(until, prepare=lambda crt: None):
    backend, heard = Headless(), []

    def program():
        crt = Crt(backend)
        prepare(crt)
        while True:
            event = crt.read_event(until(crt.now()))
            heard.append((crt.now(), event))

    backend.start(program)
    return backend, heard


def test_timers_fire_at_their_moments_and_no_sooner():
    backend, heard = listening(lambda now: now // 100 * 100 + 100)
    backend.advance(99)
    assert heard == []
    backend.advance(151)
    backend.send(ENTER)
    backend.close()
    assert heard == [(100, None), (200, None), (251, ENTER)]


def test_a_poll_takes_a_millisecond_and_keys_do_not_starve_it():
    backend, heard = listening(lambda now: now)
    backend.advance(2)
    backend.send(ENTER)
    backend.close()
    assert heard == [(1, None), (2, None), (3, None), (3, ENTER)]


def test_input_that_a_terminal_would_drop_is_dropped():
    backend, heard = listening(lambda now: None, lambda crt: setattr(crt, "wants_mouse", False))
    backend.send(Mouse("press", 1, 1))
    backend.resize(Size(5, 2))
    backend.send(ENTER)
    backend.close()
    assert [event for _, event in heard] == [Resize()]


def test_closing_unwinds_the_program_and_ends_its_thread():
    before, backend, tidied = threading.active_count(), Headless(), []

    def program():
        try:
            backend.wait(None)
        finally:
            tidied.append(True)

    backend.start(program)
    backend.close()
    assert (tidied, backend.status, threading.active_count()) == ([True], None, before)


def test_a_program_that_never_waits_is_stopped():
    before, backend = threading.active_count(), Headless()

    def spin():
        while True:
            pass

    backend.deadline = monotonic() + 0.05
    with pytest.raises(Overdue):
        backend.start(spin)
    assert threading.active_count() == before
