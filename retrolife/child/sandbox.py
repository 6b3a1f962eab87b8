"""A launcher that confines pupils' code, and the compiler, under bubblewrap.

A child sees the system's programs and libraries, read-only, and one folder in memory. It has no network.
"""

import errno
import json
import os
import platform
import re
import select
import shutil
import signal
import site
import struct
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from retrolife.child.launcher import PASCAL_CHILD, Child, Launcher, Start, python_command
from retrolife.child.limits import FOR_PYTHON, Limits
from retrolife.child.process import Process
from retrolife.child.sight import COMPILER, OWN, sight
from retrolife.content import load, prose
from retrolife.language import Language, Text, printable

_INSIDE = "/scratch"  # the scratch folder, as a child knows it

# The compiler needs these too, and a program in Pascal can open no file outside its folder.
_FOR_PASCAL = (*(part for part in FOR_PYTHON if "/" not in part), "content", "formats", "life", "turbo")
_GLANCE = 0.01  # seconds
_MOST_CARRIED = 500  # files, from one child to the next
_MOST_FILES = 10_000
_START_SECONDS = 60

# By processor: the kernel's name for it, and the calls that are refused. Those start a process or a thread,
# take memory that no limit counts, make a link or a pipe for the parent to open, or reach the user's keyring.
_REFUSED = {
    "x86_64": (0xC000003E, (56, 57, 58, 435, 425, 29, 64, 68, 319, 447, 88, 266, 133, 259, 248, 249, 250)),
    "aarch64": (0xC00000B7, (220, 435, 425, 194, 190, 186, 279, 447, 36, 33, 217, 218, 219)),
}


class SandboxError(OSError):
    """The sandbox did not start. That is no fault of the program's."""


class Sandbox(Launcher):
    """A pupil's program is one process with one thread. Only the compiler may start others.

    Each child has a new tmpfs, which takes over the files of the one before. `scratch` gives a path through
    a descriptor that is kept on the latest, so the parent can read it even when the child has gone.
    """

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        with super().scratch() as first:
            descriptor = os.open(first, os.O_RDONLY)
            try:
                yield Path(f"/proc/self/fd/{descriptor}")
            finally:
                os.close(descriptor)

    def inside(self, scratch: Path) -> Path:
        return Path(_INSIDE)

    def python(self, module: str, folder: Path, language: Language) -> AbstractContextManager[Child]:
        command = ["env", f"RETROLIFE_LANG={language}", *python_command(module)]
        return self.program(command, folder, _FOR_PASCAL if module == PASCAL_CHILD else FOR_PYTHON)

    def python_on_terminal(self, module: str, folder: Path, *arguments: str) -> AbstractContextManager[Start]:
        return self._confining([*python_command(module), *arguments], folder, FOR_PYTHON)

    @contextmanager
    def program(self, command: Sequence[str], folder: Path, own_parts: Sequence[str] = ()) -> Iterator[Child]:
        if command[0] == COMPILER and not shutil.which(COMPILER):
            raise FileNotFoundError(command[0])
        with (
            self._confining(command, folder, own_parts) as start,
            Process(start.command, start.folder, {}) as child,
        ):
            if child.receive(_START_SECONDS) != b"\n":
                raise SandboxError(child.errors.strip())
            assert start.take_over
            start.take_over()
            child.send(b"\n")
            yield child

    @contextmanager
    def _confining(self, command: Sequence[str], folder: Path, own_parts: Sequence[str]) -> Iterator[Start]:
        limits, is_compiler = self.limits, command[0] == COMPILER
        bubblewrap = shutil.which("bwrap") or "bwrap"
        with TemporaryDirectory(prefix="retrolife-sandbox-") as private:
            refused, facts = Path(private, "filter"), Path(private, "facts")
            refused.write_bytes(_filter())
            whole = [
                *("/usr/bin/env", "-i", "/bin/sh", "-c", 'exec 3<"$0" 4>"$1"; shift; exec "$@"'),
                *(str(refused), str(facts), bubblewrap, "--info-fd", "4"),
                *_confinement(own_parts, limits.scratch if _can_size(bubblewrap) else None),
                *(() if is_compiler else ("--seccomp", "3")),
                *("/bin/sh", "-c", _ulimits(limits) + 'echo && read -r line && exec "$@" 3<&-', "sh"),
                *(word.replace(str(folder), _INSIDE) for word in command),
            ]
            with _Inside(facts, folder, limits.scratch) as inside:
                yield Start(whole, Path("/"), inside.take_over)


class _Inside:
    """A sandbox's own folder and first process, once it has started.

    It is ended when the folder has too many files, or over `room` bytes, which bubblewrap 0.6 allows.
    """

    def __init__(self, facts: Path, folder: Path, room: int) -> None:
        self._facts, self._folder, self._room = facts, folder, room
        self._has_ended = threading.Event()
        self._first_process: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """The kernel ends the first process of a sandbox last, so after this wait nothing is left."""
        self._has_ended.set()
        if self._first_process is not None:
            select.select([self._first_process], [], [], _START_SECONDS)
            os.close(self._first_process)

    def take_over(self) -> None:
        try:
            pid = json.loads(self._facts.read_bytes())["child-pid"]
            latest = os.open(f"/proc/{pid}/root{_INSIDE}", os.O_RDONLY)
        except (OSError, ValueError) as error:
            raise SandboxError(str(error)) from None
        if sys.platform == "linux":
            with suppress(OSError, AttributeError):  # before Linux 5.3
                self._first_process = os.pidfd_open(pid)
        try:
            for file in islice(self._folder.iterdir(), _MOST_CARRIED):
                if (
                    file.is_file()
                    and not file.is_symlink()
                    and _used(latest) + file.stat().st_size < self._room
                ):
                    with suppress(OSError):  # the last child may have filled the folder
                        shutil.copy2(file, f"/proc/self/fd/{latest}/{file.name}")
            os.dup2(latest, int(self._folder.name), inheritable=False)
            threading.Thread(target=self._watch, args=(os.dup(latest), pid), daemon=True).start()
        finally:
            os.close(latest)

    def _watch(self, folder: int, pid: int) -> None:
        while not self._has_ended.wait(_GLANCE):
            found = os.fstatvfs(folder)
            if _used(folder) > self._room or found.f_files - found.f_ffree > _MOST_FILES:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
                break
        os.close(folder)


def _used(folder: int) -> int:
    """Bytes of a tmpfs, with those of files that are open but have no name."""
    found = os.fstatvfs(folder)
    return (found.f_blocks - found.f_bfree) * found.f_frsize


def why_no_sandbox() -> Text | None:
    """The cause and its remedy; None if a confined Python has just been seen to work."""
    if sys.platform != "linux" or platform.machine() not in _REFUSED:
        return prose("sandbox.why.not_linux")
    if not shutil.which("bwrap"):
        return prose("sandbox.why.not_installed")
    sandbox, trial = Sandbox(), [sys.executable, "-c", "import retrolife.crt; print('confined')"]
    try:
        with sandbox.scratch() as folder, sandbox.program(trial, folder, FOR_PYTHON) as child:
            if child.receive(_START_SECONDS) != b"confined\n":
                raise SandboxError(child.errors.strip())
    except OSError as error:
        words = printable(str(error).rpartition("\n")[2].partition(". ")[0][:200]) or "?"
        failures = (one["words"] for one in load("sandbox")["failures"] if re.search(one["pattern"], words))
        why: Text = next(failures).format(words=words)
        return why
    return None


@cache
def _can_size(bubblewrap: str) -> bool:
    """Since 0.7."""
    return b"--size" in subprocess.run([bubblewrap, "--help"], capture_output=True, check=False).stdout


def _ulimits(limits: Limits) -> str:
    """The shell's commands. No limit can be raised above the user's own."""
    assert sys.platform != "win32"
    import resource

    commands = ""
    for letter, kind, unit, most in (
        ("t", resource.RLIMIT_CPU, 1, limits.lifetime),
        ("v", resource.RLIMIT_AS, 1024, limits.address_space),
        ("f", resource.RLIMIT_FSIZE, 512, limits.file),
        ("n", resource.RLIMIT_NOFILE, 1, 64),
        ("c", resource.RLIMIT_CORE, 512, 0),
    ):
        _, hard = resource.getrlimit(kind)
        commands += (
            f"ulimit -{letter} {(most if hard == resource.RLIM_INFINITY else min(most, hard)) // unit} && "
        )
    return commands


def _confinement(own_parts: Sequence[str], size: int | None) -> list[str]:
    path = ["/usr/bin", "/bin"]
    if compiler := shutil.which(COMPILER):
        path.append(os.path.dirname(compiler))
    environment = {
        "PATH": ":".join(path),
        "HOME": _INSIDE,
        "TMPDIR": _INSIDE,
        "LC_ALL": "C.UTF-8",
        "TERM": "xterm",
        "ESCDELAY": "50",
        "PYTHONPATH": OWN,
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PYTHONDONTWRITEBYTECODE": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    return [
        *("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", *sight(own_parts)),
        *(word for name, value in environment.items() for word in ("--setenv", name, value)),
        *("--proc", "/proc", "--dev", "/dev", *(("--size", str(size)) if size else ()), "--tmpfs", _INSIDE),
        *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", _INSIDE),
    ]


def _filter() -> bytes:
    """A seccomp program in classic BPF. Unlike RLIMIT_NPROC, it binds root too."""
    processor, calls = _REFUSED[platform.machine()]
    load, if_equal, if_at_least, give = 0x20, 0x15, 0x35, 0x06
    allow, refuse, first_x32_call = 0x7FFF0000, 0x00050000 | errno.EPERM, 0x40000000
    program = [
        (load, 0, 0, 4),
        (if_equal, 0, len(calls) + 3, processor),
        (load, 0, 0, 0),
        (if_at_least, len(calls) + 1, 0, first_x32_call),
        *((if_equal, len(calls) - place, 0, call) for place, call in enumerate(calls)),
        (give, 0, 0, allow),
        (give, 0, 0, refuse),
    ]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)
