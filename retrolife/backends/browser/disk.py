"""A disk in the worker's memory, whose every change is sent to the page to be stored."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from retrolife.backends.browser.port import Port
from retrolife.content import prose
from retrolife.dos.disk import Disk, FileKind
from retrolife.errors import Refusal
from retrolife.language import printable

Change = tuple[str, bytes | None, float]  # a path, its content or None if it is deleted, and its time


class PageDisk(Disk):
    def __init__(self, port: Port, folder: Path) -> None:
        super().__init__(folder, confined=True)
        self._port, self._depth = port, 0
        self._sent = self._versions()

    def path(self, name: str) -> Path:
        try:
            return super().path(name)
        except Refusal:
            raise Refusal(prose("disk.not_on_page"), name=printable(name)) from None

    def save(
        self,
        name: str,
        content: bytes | Iterable[bytes],
        *,
        backup: bool = True,
        kind: FileKind | None = None,
    ) -> None:
        with self.changing():
            super().save(name, content, backup=backup, kind=kind)

    def move(self, name: str, to: str) -> None:
        with self.changing():
            super().move(name, to)

    def remove(self, name: str) -> None:
        with self.changing():
            super().remove(name)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All that changes meanwhile is sent to the page at the end, in one message."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth:
                self._send_changes()

    def take_in(self, files: Iterable[Change]) -> None:
        """Changes that were made in the page."""
        for name, content, modified in files:
            with suppress(OSError, Refusal):  # another tab has made a folder of a file's name
                path = self.path(name)
                path.unlink(missing_ok=True)
                if content is not None:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
                    os.utime(path, (modified, modified))
        self._sent = self._versions()

    def _versions(self) -> dict[str, tuple[int, float]]:
        return {
            path.relative_to(self.folder).as_posix(): ((found := path.stat()).st_ino, found.st_mtime)
            for path in self.folder.rglob("*")
            if path.is_file()
        }

    def _send_changes(self) -> None:
        before, now = self._sent, self._versions()
        files: list[Change] = [
            (name, self.path(name).read_bytes(), modified)
            for name, (node, modified) in now.items()
            if (node, modified) != before.get(name)
        ]
        files += [(name, None, 0) for name in before.keys() - now.keys()]  # last, so a move loses nothing
        if files:
            self._port.send("changed", files=files)
        self._sent = now
