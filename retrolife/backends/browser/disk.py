"""A disk in the worker's memory, whose every change is sent to the page to be stored."""

from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from retrolife.backends.browser.port import Port
from retrolife.dos.disk import Disk, FileKind
from retrolife.errors import Refusal
from retrolife.language import Text, printable

Changes = Iterable[tuple[str, bytes | None]]  # by path; None for a file that is deleted

_OUTSIDE = Text("{name}: is not a name on this disk.", "{name}: на этом диске такого имени быть не может.")


class PageDisk(Disk):
    def __init__(self, port: Port, folder: Path) -> None:
        super().__init__(folder, confined=True)
        self._port = port
        self._sent = self._versions()

    def path(self, name: str) -> Path:
        try:
            return super().path(name)
        except Refusal:
            raise Refusal(_OUTSIDE, name=printable(name)) from None

    def save(
        self,
        name: str,
        content: bytes | Iterable[bytes],
        *,
        backup: bool = True,
        kind: FileKind | None = None,
    ) -> None:
        try:
            super().save(name, content, backup=backup, kind=kind)
        finally:
            self._send_changes()

    def move(self, name: str, to: str) -> None:
        super().move(name, to)
        self._send_changes()

    def take_in(self, files: Changes) -> None:
        """Changes that were made in the page."""
        for name, content in files:
            with suppress(OSError, Refusal):  # another tab has made a folder of a file's name
                path = self.path(name)
                path.unlink(missing_ok=True)
                if content is not None:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
        self._sent = self._versions()

    def zipped(self, names: Iterable[str]) -> bytes:
        """These files, with the user folder's at the top: its `marks/` lies beside the pupil's work."""
        file, inside = BytesIO(), self.user_folder() + "/"
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for stored, name in {name.removeprefix(inside): name for name in names}.items():
                if self.exists(name):
                    archive.write(self.path(name), stored)
        return file.getvalue()

    def _versions(self) -> dict[str, tuple[int, ...]]:
        return {
            path.relative_to(self.folder).as_posix(): ((found := path.stat()).st_ino, found.st_mtime_ns)
            for path in self.folder.rglob("*")
            if path.is_file()
        }

    def _send_changes(self) -> None:
        before, now = self._sent, self._versions()
        changed = [(name, self.path(name).read_bytes()) for name in now if now[name] != before.get(name)]
        if files := [*changed, *((name, None) for name in before.keys() - now.keys())]:
            self._port.send("changed", files=files)
        self._sent = now
