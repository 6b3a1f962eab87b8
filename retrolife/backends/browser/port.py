"""Messages between Python and the page. web/types/messages.d.ts lists them."""

from collections.abc import Callable, Iterable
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

    def start_worker(self, entry: str, most: dict[str, int], is_sealed: bool) -> "Port":
        """A confined Python, which calls `main` in module `entry`. It first sends `booted` or `failed`."""
        return Port(self._script.startWorker(entry, self._ffi.to_js(most), is_sealed))

    def in_turns(self, work: Callable[[], None]) -> Callable[[int], bool]:
        """Start `work` once for each core. One call runs while the others wait on their ports.

        The result waits for so many milliseconds, and says whether all have ended.
        """
        have_ended = self._script.inTurns(self._ffi.create_proxy(work))
        return lambda milliseconds: bool(self._ffi.run_sync(have_ended(milliseconds)))

    def stop(self) -> None:
        """End a worker that `start_worker` gave."""
        self._script.stop()

    def png(self, width: int, height: int, bands: Iterable[bytes], palette: object) -> bytes | None:
        """Through a canvas; None if the browser has none so large."""
        made = self._script.png(width, height, self._ffi.to_js(list(bands)), self._ffi.to_js(palette))
        content = self._ffi.run_sync(made)
        return content.to_bytes() if content else None
