"""Messages between Python and the page. web/types/messages.d.ts lists them."""

from collections.abc import Iterable
from typing import Any

Message = dict[str, Any]


class Port:
    """Wraps the object that web/worker/port.js makes. To wait, it suspends Python on a promise."""

    def __init__(self, script: Any) -> None:
        from pyodide import ffi  # type: ignore[import-not-found]  # exists only in a browser

        self._script, self._ffi = script, ffi

    def send(self, kind: str, **fields: object) -> None:
        self._script.send(self._ffi.to_js({"kind": kind, **fields}))

    def receive(self, milliseconds: float | None) -> Message | None:
        """The next message; None if there was none in that time."""
        message = self._ffi.run_sync(self._script.receive(milliseconds))
        return message.to_py() if message else None

    def start_worker(self, entry: str, most_memory: int) -> "Port":
        """Another Python, which calls `main` in the module `entry`. It first sends `booted` or `failed`."""
        return Port(self._script.startWorker(entry, most_memory))

    def stop(self) -> None:
        """End a worker that `start_worker` gave."""
        self._script.stop()

    def png(self, width: int, height: int, bands: Iterable[bytes], palette: object) -> bytes | None:
        """Through a canvas; None if the browser has none so large."""
        made = self._script.png(width, height, self._ffi.to_js(list(bands)), self._ffi.to_js(palette))
        content = self._ffi.run_sync(made)
        return content.to_bytes() if content else None
