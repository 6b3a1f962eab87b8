"""A program on a pty of its own, and everything it starts."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from retrolife.dos.video import Size
from retrolife.drivers.activity import Activity, Watcher

_PIECE = 4096


class PtyProcess:
    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str], window: Size
    ) -> None:
        # The program's end stays open here too: it tells whether the keys sent have been read.
        self._ours, self._its = os.openpty()
        self._unsent = bytearray()
        try:
            os.set_blocking(self._ours, False)
            self.resize(window)
            self._process = subprocess.Popen(
                command,
                stdin=self._its,
                stdout=self._its,
                stderr=self._its,
                cwd=folder,
                env=environment,
                start_new_session=True,
                preexec_fn=_take_the_terminal,
            )
        except BaseException:
            self._hang_up()
            raise
        self._watcher = Watcher(self._process.pid, self._its)

    @property
    def status(self) -> int | None:
        return self._process.poll()

    @property
    def has_unread_input(self) -> bool:
        return bool(self._unsent or select.select([self._its], [], [], 0)[0])

    def is_back_at_the_keyboard(self) -> bool:
        return self._watcher.is_back_at_the_keyboard()

    def activity(self) -> Activity:
        activity = self._watcher.activity()
        if activity is Activity.WAITING and self._reads_time_out:
            return Activity.POLLING
        return activity

    @property
    def _reads_time_out(self) -> bool:
        """As in curses' half-delay mode."""
        try:
            *_, flags, _, _, characters = termios.tcgetattr(self._its)
        except termios.error:  # hung up
            return False
        return not flags & termios.ICANON and not characters[termios.VMIN]

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._write()

    def _write(self) -> None:
        with suppress(OSError):  # full, or hung up
            del self._unsent[: os.write(self._ours, self._unsent[:_PIECE])]

    def exchange(self, timeout: float) -> bytes:
        """Pass on what the pty will take, and give what the program has written."""
        readable, writable, _ = select.select([self._ours], [self._ours] if self._unsent else [], [], timeout)
        if writable:
            self._write()
        try:
            return os.read(self._ours, _PIECE) if readable else b""
        except OSError:
            return b""

    def resize(self, window: Size) -> None:
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", window.rows, window.columns, 0, 0))

    def kill(self) -> None:
        leader = self._process.pid
        family = _family(leader)
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)
        for pid in family:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)
        self._hang_up()
        self._watcher.close()
        self._process.wait()

    def _hang_up(self) -> None:
        os.close(self._ours)
        os.close(self._its)


def _take_the_terminal() -> None:
    """A job in the background or under nohup ignores these signals, and would hand that down."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def _facts(pid: int) -> list[str]:
    """State, parent, group, session and so on."""
    try:
        return Path(f"/proc/{pid}/stat").read_text(errors="replace").rpartition(")")[2].split()
    except OSError:
        return []


def _family(leader: int) -> set[int]:
    """The leader's session, and those of its descendants that have left it."""
    pids = [int(entry.name) for entry in Path("/proc").glob("[0-9]*")]
    known = {pid: (int(facts[1]), int(facts[3])) for pid in pids if (facts := _facts(pid))}
    family = {pid for pid, (_, session) in known.items() if session == leader}
    while children := {pid for pid, (parent, _) in known.items() if parent in family} - family:
        family |= children
    return family
