"""The only way from a program to files, and the one save that every output goes through."""

import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Text, printable

if sys.platform == "win32":
    from retrolife.dos.windows_files import is_ordinary_name, open_to_read
    from retrolife.dos.windows_files import replace as _replace
else:
    _replace = os.replace

    def open_to_read(path: Path) -> BinaryIO:
        return path.open("rb")


HEAD_SIZE = 64 * 1024
BACKUP_ENDING = r"(?:\.(?:kept-)?\d+)?\.BAK"  # what a backup's name adds to its file's

_CAUSES = {
    errno.ENOENT: Text("there is no such file or folder", "нет такого файла или папки"),
    errno.ENOTDIR: Text("part of the path is not a folder", "часть пути не является папкой"),
    errno.EISDIR: Text("it is a folder", "это папка"),
    errno.EACCES: Text("permission denied", "нет прав доступа"),
    errno.EPERM: Text("permission denied", "нет прав доступа"),
    errno.EBUSY: Text("another program is using it", "он занят другой программой"),
    errno.EROFS: Text("the disk is read-only", "диск только для чтения"),
    errno.ENOSPC: Text("the disk is full", "на диске нет места"),
    errno.EDQUOT: Text("the disk quota is used up", "дисковая квота исчерпана"),
    errno.EFBIG: Text("the file would be too large", "файл получается слишком большим"),
    errno.ENAMETOOLONG: Text("the name is too long", "слишком длинное имя"),
    errno.ELOOP: Text("its links go round in a circle", "ссылки указывают друг на друга"),
}
_CANNOT_READ = Text("{name}: cannot be read: {cause}.", "{name}: не удаётся прочитать: {cause}.")
_CANNOT_SAVE = Text("{name}: cannot be saved: {cause}.", "{name}: не удаётся сохранить: {cause}.")


class FileKind(NamedTuple):
    """A kind of file that replaces only its own kind. `recognises` is given a file's first bytes."""

    title: Text
    recognises: Callable[[bytes], bool]


class FolderDeleted(Refusal):
    """A name is relative to a current folder that is no longer there."""


class _NotAWindowsName(Refusal):
    """No file has such a name."""


class Entry(NamedTuple):
    name: str
    is_folder: bool
    size: int


def without_backup_ending(name: str) -> str:
    """The ending may be in any case."""
    return re.sub(f"(?i){BACKUP_ENDING}$", "", name)


class Disk:
    """Files by name, from a current folder. Every failure is a Refusal.

    A confined disk, which a tape gets, refuses any name that leads out of its folder, links resolved.
    """

    def __init__(self, folder: Path = Path(), *, confined: bool = False) -> None:
        self.folder = _resolved(folder, str(folder)) if confined else folder
        self.confined = confined
        # Each file opened and folder listed is named to `on_look`, which the recorder takes over.
        self.looked_at: list[str] = []
        self.on_look: Callable[[str], None] = self.looked_at.append
        self.hides_parent = confined  # so does the recorder, since a replay's lists have no `..`
        self.written: set[Path] = set()
        self.standard_input: os.stat_result | None = None  # the file that `-` stands for
        self._inputs: set[Path] = set()
        self._reads_standard_input = self._opens_inputs = False
        self._own: dict[Path, tuple[int, int]] = {}  # what this start saved, as it was then
        self._outputs: dict[Path, tuple[int, int]] = {}  # and what of that a pupil's program wrote

    def path(self, name: str) -> Path:
        if sys.platform == "win32":
            if name.upper() == "NUL" and not self.confined:  # as /dev/null
                return Path(os.devnull)
            refuse_unless_ordinary(name)
            # Before it is resolved, since that would already ask another computer about its share.
            if self.confined and (self.folder / name).drive.lower() != self.folder.drive.lower():
                raise Refusal(prose("disk.outside"), name=printable(name))
        path = _resolved(self.folder / name, name)
        if self.confined and not path.is_relative_to(self.folder):
            raise Refusal(prose("disk.outside"), name=printable(name))
        return path

    def user_folder(self) -> str:
        """Where things are kept between starts. It may not exist yet."""
        if self.confined:
            return ".retrolife"
        if chosen := os.environ.get("RETROLIFE_HOME"):
            return chosen
        base = os.environ.get("APPDATA" if sys.platform == "win32" else "XDG_DATA_HOME")
        return os.path.join(base or os.path.expanduser("~/.local/share"), "retrolife")

    def exists(self, name: str) -> bool:
        try:
            return os.path.exists(self.reachable(name))
        except (FolderDeleted, _NotAWindowsName):  # a catalogue name needs no folder
            return False

    def is_folder(self, name: str) -> bool:
        return self.exists(name) and os.path.isdir(self.reachable(name))

    def is_top(self, name: str) -> bool:
        """Whether a folder's list offers no way up."""
        path = self.path(name)
        return path == path.parent or (self.hides_parent and path == self.path(os.curdir))

    def free_name(self, template: str) -> str:
        """The first name that is not taken, counting from 1 in the template's `{}`."""
        names = (str(number).join(template.rsplit("{}", 1)) for number in count(1))
        return next(name for name in names if not os.path.lexists(self.folder / name))

    def is_absent(self, name: str) -> bool:
        """Whether it is known not to be there. Of a name in a closed folder, that is not known."""
        try:
            self.path(name).stat()
        except OSError as error:
            return error.errno in (errno.ENOENT, errno.ENOTDIR)
        return False

    def entries(self, name: str = ".") -> list[Entry]:
        """A folder's subfolders, then its ordinary files, each sorted by name."""
        found = []
        with _refusing(_CANNOT_READ, name), os.scandir(self.path(name)) as listing:
            os.stat(os.path.join(self.path(name), os.curdir))  # a folder may be listed, yet not entered
            for item in listing:
                with suppress(OSError, Refusal):  # a broken link, or one that leads outside
                    if item.is_symlink():
                        self.path(os.path.join(name, item.name))
                    if item.is_dir() or item.is_file():
                        found.append(Entry(item.name, item.is_dir(), item.stat().st_size))
        self.on_look(name)
        return sorted(found, key=lambda entry: (not entry.is_folder, entry.name.casefold(), entry.name))

    def plain_files(self, folder: str) -> dict[str, os.stat_result]:
        """A folder's ordinary files, with the links to them; none if it cannot be listed."""
        found = {}
        with suppress(OSError, Refusal), os.scandir(place := self.path(folder)) as listing:
            for item in listing:
                with suppress(OSError):  # it has just gone
                    stays_here = not item.is_symlink() or Path(os.path.realpath(item)).is_relative_to(place)
                    if stays_here and item.is_file():
                        found[item.name] = item.stat()
        return found

    def newest_first(self, folder: str, pattern: str) -> list[str]:
        """The files of a folder whose names match a regular expression; none if it cannot be listed."""
        found = []
        with suppress(OSError, Refusal), os.scandir(self.path(folder)) as listing:
            for item in listing:
                with suppress(OSError):  # it has just gone
                    if re.fullmatch(pattern, item.name) and item.is_file():
                        found.append((item.stat().st_mtime_ns, len(item.name), item.name))
        return [os.path.join(folder, name) for *_, name in sorted(found, reverse=True)]

    def open(self, name: str) -> BinaryIO:
        with _refusing(_CANNOT_READ, name):
            file = open_to_read(self.reachable(name))
        if self._opens_inputs:
            self.keep_input(name)
        self.on_look(name)
        return file

    def read(self, name: str, most: int) -> bytes:
        """The first `most` bytes of a file."""
        with self.open(name) as file, _refusing(_CANNOT_READ, name):
            return file.read(most)

    def make_folder(self, name: str) -> None:
        with _refusing(_CANNOT_SAVE, name):
            self.path(name).mkdir(parents=True, exist_ok=True)

    def move(self, name: str, to: str) -> None:
        """Rename a file, if it is there."""
        with _refusing(_CANNOT_SAVE, to), suppress(FileNotFoundError):
            _replace(self.path(name), self.path(to))

    def remove(self, name: str) -> None:
        """Delete a file, if it is there."""
        with _refusing(_CANNOT_SAVE, name):
            self.path(name).unlink(missing_ok=True)

    def save_output(self, name: str, content: bytes) -> None:
        """Save what a pupil's program wrote. Its next runs leave the backup of what was there before it."""
        path = self.path(name)
        self.save(name, content, backup=not self._is_output(path))
        self._outputs[path] = self._own.get(path, (0, 0))

    def discard(self, name: str, *, backup: bool = True) -> None:
        """Erase a file for a pupil's program. It stays as NAME.BAK, if `save_output` would keep it."""
        path = self.path(name)
        with _refusing(_CANNOT_SAVE, name):
            if backup and path.exists() and path.stat().st_size and not self._is_output(path):
                self.move(name, str(self._backup_path(path, None)))
            else:
                self.remove(name)

    def _is_output(self, path: Path) -> bool:
        return os.path.exists(path) and self._outputs.get(path) == _version(path)

    def keep_version(self, name: str, content: bytes) -> str:
        """Save a version that has lost its place as a backup which no later save replaces. Gives its name."""
        kept = self.kept_name(name)
        self.save(kept, content)
        return kept

    def kept_name(self, name: str) -> str:
        return self.free_name(f"{name}.kept-{{}}.BAK")

    def protect_input(self, name: str, *, output: str) -> None:
        """Refuse an output that is the command's own input, and keep backups off the input too."""
        if name == "-":
            self._reads_standard_input = True
        elif self.exists(name):
            self._inputs.add(self.path(name))
        if output != "-" and self.is_input(output):
            raise Refusal(prose("disk.own_input"), name=printable(output))

    def keep_input(self, name: str) -> None:
        """Note a file that the user has opened, unless this start wrote it. No backup will replace it."""
        with suppress(OSError):
            path = self.path(name)
            if self._own.get(path) != _version(path):
                self._inputs.add(path)

    @contextmanager
    def opening_inputs(self) -> Iterator[None]:
        """Every file opened meanwhile goes to `keep_input`."""
        self._opens_inputs = True
        try:
            yield
        finally:
            self._opens_inputs = False

    def is_input(self, name: str) -> bool:
        """If so, a program must ask before it saves under this name, or take another."""
        return self._is_input(self.path(name))

    def save(
        self,
        name: str,
        content: bytes | Iterable[bytes],
        *,
        backup: bool = True,
        kind: FileKind | None = None,
    ) -> None:
        """Write a file so that at any moment the old one or the new one is whole.

        With `backup`, the old one stays as NAME.BAK unless it is empty or the same. With `kind`, a file of
        any other kind is never replaced.
        """
        chunks = [content] if isinstance(content, bytes) else content
        path, given = self.path(name), self.reachable(name)
        with _refusing(_CANNOT_SAVE, name):
            if given.is_char_device() or given.is_fifo():  # /dev/null, a pipe: nothing to replace
                with given.open("wb") as stream:
                    stream.writelines(chunks)
                return
            if path.is_dir() or name.endswith(("/", os.sep)):
                raise IsADirectoryError(errno.EISDIR, "")
            if kind and not _may_replace(path, kind):
                raise Refusal(prose("disk.stranger"), name=printable(name), kind=kind.title)
            if not os.access(path, os.W_OK) and path.exists():
                raise PermissionError(errno.EACCES, "")
            with _beside(path) as draft:
                _write(draft, chunks)
                with suppress(FileNotFoundError):  # there is no old one, or another save has just moved it
                    with suppress(OSError):  # FAT has no permissions
                        draft.chmod(stat.S_IMODE(path.stat().st_mode))
                    if backup and path.stat().st_size and not _same_content(path, draft):
                        _copy(path, spare := self._backup_path(path, kind))
                        self.written.add(spare)
                version = _version(draft)
                _replace(draft, path)
                self.written.add(path)
                self._own[path] = version

    def reachable(self, name: str) -> Path:
        """The checked name with its links left to the system, which alone can follow /dev/stdin."""
        path = self.path(name)
        return path if sys.platform == "win32" else self.folder / name

    def _is_input(self, path: Path) -> bool:
        if not os.path.exists(path):
            return False
        piped = self.standard_input if self._reads_standard_input else None
        if piped and path.is_file() and os.path.samestat(piped, path.stat()):
            return True
        return any(os.path.exists(kept) and path.samefile(kept) for kept in self._inputs)

    def _backup_path(self, path: Path, kind: FileKind | None) -> Path:
        # Turbo Pascal's editor keeps LIFE.PAS as LIFE.BAK, so that name may be a pupil's program.
        names = (f"{path.name}.{number}.BAK" if number else f"{path.name}.BAK" for number in count())
        return next(
            spare
            for spare in map(path.with_name, names)
            if not spare.is_symlink() and _may_replace(spare, kind) and not self._is_input(spare)
        )


def refuse_unless_ordinary(name: str) -> None:
    """On Windows, refuse the name of a device, and any other that a file cannot have."""
    if sys.platform == "win32" and not is_ordinary_name(name):
        raise _NotAWindowsName(
            prose("disk.wildcard") if "*" in name or "?" in name else prose("disk.not_on_windows"),
            name=printable(name),
        )


def unreadable(name: str, error: OSError) -> Refusal:
    """For a failure in a file that is already open."""
    return _refusal(_CANNOT_READ, name, error)


def _resolved(path: Path, name: str) -> Path:
    try:
        return Path(os.path.realpath(path))
    except FileNotFoundError:  # from getcwd
        raise FolderDeleted(prose("disk.no_folder"), name=printable(name)) from None
    except (ValueError, OSError):
        raise Refusal(prose("disk.bad_name"), name=printable(name)) from None


def _version(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_mtime_ns, found.st_size


def _refusal(message: Text, name: str, error: OSError) -> Refusal:
    cause = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
    return Refusal(message, name=printable(name), cause=cause)


@contextmanager
def _refusing(message: Text, name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _refusal(message, name, error) from None


@contextmanager
def _beside(path: Path) -> Iterator[Path]:
    """A name for a draft in the same folder, since a rename is atomic only within one disk."""
    draft = path.with_name(f".retrolife-{os.urandom(6).hex()}.tmp")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("xb") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def _pieces(path: Path) -> Iterator[bytes]:
    with open_to_read(path) as file:
        while piece := file.read(HEAD_SIZE):
            yield piece


def _same_content(one: Path, other: Path) -> bool:
    return one.stat().st_size == other.stat().st_size and all(map(bytes.__eq__, _pieces(one), _pieces(other)))


def _copy(source: Path, target: Path) -> None:
    with _beside(target) as draft:
        # On Windows a link would be open whenever its twin is, and a browser has no links.
        if sys.platform not in ("win32", "emscripten"):
            with suppress(OSError):  # FAT has no hard links
                os.link(source, draft)
        if not draft.exists():
            _write(draft, _pieces(source))
        _replace(draft, target)


def _may_replace(path: Path, kind: FileKind | None) -> bool:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            return False
        with open_to_read(path) as file:
            head = file.read(HEAD_SIZE)
    except FileNotFoundError:
        return True
    return not head or kind is None or kind.recognises(head)
