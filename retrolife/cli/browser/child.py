"""The second worker's side: it runs one of our modules, as a process of its own would."""

import os
import signal
from functools import partial
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from retrolife.backends.browser.port import Message, Port
from retrolife.child.limits import Limits
from retrolife.child.loop_watchdog import LIBRARY
from retrolife.child.pipe import Pipe
from retrolife.child.protocol import CrtCall, Drawn, Event, Painted
from retrolife.cli.browser.twin import Twin

_SLOW_TO_IMPORT = ("retrolife.dialects.python.serving", "retrolife.dialects.pascal.child")
_MOST_HELD = 1 << 14  # bytes of drawings
_LARGEST_IN_PASSING = 1 << 19  # bytes; or a run without end would be sent whole for each generation


def _next(port: Port, kind: str, twin: Twin | None = None) -> Message:
    while not (message := port.receive(None)) or message["kind"] != kind:
        if twin and message and message["kind"] == "file":
            twin.take(message)
    return message


def _next_line(port: Port, twin: Twin | None) -> bytes:
    return bytes(_next(port, "line", twin)["line"])


class _MarkerPipe(Pipe):
    """The marker gets the folder as it is at each event. Nobody watches, so drawings go in batches."""

    def __init__(self, port: Port, twin: Twin) -> None:
        self._port, self._twin, self._held = port, twin, bytearray()
        super().__init__(partial(_next_line, port, twin), self._held.extend)
        signal.signal(signal.SIGVTALRM, self._tick)

    def _tick(self, _: int, frame: FrameType | None) -> None:
        """A program that only computes is stopped when its file has grown too long."""
        if frame and not frame.f_code.co_filename.startswith(LIBRARY):
            self._twin.send_changes(_LARGEST_IN_PASSING)

    def send(self, event: Event) -> None:
        super().send(event)
        is_drawing = isinstance(event, Drawn | Painted)
        if not is_drawing or len(self._held) > _MOST_HELD:
            is_passing = is_drawing or (isinstance(event, CrtCall) and event.name in ("delay", "key_pressed"))
            self._twin.send_changes(_LARGEST_IN_PASSING if is_passing else None)
            self._port.send("line", line=bytes(self._held))
            self._held.clear()


def _exit(port: Port, twin: Twin | None, status: int) -> NoReturn:
    """Pyodide takes the real os._exit for a fatal error. The parent ends this worker."""
    try:
        if twin:
            twin.send_changes()
    finally:
        port.send("exited", status=status)
        while True:
            port.receive(None)


def main(script: Any) -> None:
    port = Port(script)
    for module in _SLOW_TO_IMPORT:  # while nobody is waiting
        import_module(module)
    job = _next(port, "run")
    for name, content in job["files"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    os.makedirs(job["folder"])
    os.chdir(job["folder"])
    os.environ["RETROLIFE_LANG"] = job["language"]
    twin = Twin(port, Path(job["folder"]), Limits()) if job["hasTwin"] else None
    os._exit = partial(_exit, port, twin)
    plain = Pipe(partial(_next_line, port, None), lambda line: port.send("line", line=line))
    import_module(job["module"]).main(_MarkerPipe(port, twin) if twin else plain)
    _exit(port, twin, 0)
