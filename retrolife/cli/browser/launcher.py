"""The parent's side of a worker for a pupil's program, which can be stopped whatever it is doing."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from time import monotonic

from retrolife.backends.browser.port import Port
from retrolife.child.launcher import Child, Launcher
from retrolife.child.limits import Limits
from retrolife.cli.browser.twin import Twin
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Language

_ENTRY = "retrolife.cli.browser.child"
_MODULES = (".py", ".pas", ".pp", ".inc")  # what a source may import or include


class Worker:
    """A Child."""

    def __init__(self, port: Port, twin: Twin | None = None) -> None:
        self._port, self._twin = port, twin
        self._lines: deque[bytes] = deque()
        self.status: int | None = None
        self.errors = ""

    def receive(self, timeout: float) -> bytes | None:
        deadline = monotonic() + timeout
        while not self._lines:
            if self.status is not None:
                return b""
            match message := self._port.receive(max(0, deadline - monotonic()) * 1000) or {}:
                case {"kind": "line", "line": memoryview() as line}:
                    self._lines += bytes(line).splitlines(keepends=True)
                case {"kind": "file"} if self._twin:
                    try:
                        self._twin.take(message)
                    except OSError as error:
                        self.status, self.errors = 1, str(error)
                case {"kind": "exited", "status": int(status)}:
                    self.status = status
                case {"kind": "failed", "cause": str(cause)}:
                    self.status, self.errors = 1, cause
            if not (message and monotonic() < deadline):
                break
        return self._lines.popleft() if self._lines else None

    def send(self, line: bytes) -> None:
        if self._twin:
            self._twin.send_changes()
        self._port.send("line", line=line)

    def time_out(self) -> bool:
        return False


def new_worker(port: Port, limits: Limits, room: int, *, is_sealed: bool = False) -> Port:
    """`room` is the bytes that all its files may take."""
    return port.start_worker(_ENTRY, {"memory": limits.memory, "file": limits.file, "files": room}, is_sealed)


def await_python(worker: Port) -> None:
    """This wait is kept out of the time that the pupil's code is allowed."""
    if (first := worker.receive(None)) and first["kind"] == "failed":
        raise Refusal(prose("misuse.browser.no_second_python"), cause=first["cause"])


class WorkerLauncher(Launcher):
    """The workshop's. Each start has a new worker, and one is kept ready: Python takes seconds to start."""

    def __init__(self, port: Port, disk_folder: Path) -> None:
        super().__init__()
        self._port, self._disk_folder = port, disk_folder
        self._spare: Port | None = None

    def prepare(self) -> Port:
        room = 2 * self.limits.scratch  # for what a run reads, and for what it writes
        self._spare = self._spare or new_worker(self._port, self.limits, room)
        return self._spare

    def scratch(self) -> AbstractContextManager[Path]:  # type: ignore[override]
        return nullcontext(Path("/scratch"))  # in the worker's own files, which end with it

    @contextmanager
    def python(self, module: str, folder: Path, language: Language) -> Iterator[Child]:
        worker, self._spare = self.prepare(), None
        try:
            await_python(worker)
            self.prepare()
            modules = [
                (str(path), path.read_bytes())
                for path in self._disk_folder.rglob("*")
                if path.suffix.lower() in _MODULES and path.is_file()
            ]
            worker.send(
                "run", module=module, folder=str(folder), language=language, files=modules, hasTwin=False
            )
            yield Worker(worker)
        finally:
            worker.stop()

    def program(self, command: Sequence[str], folder: Path) -> AbstractContextManager[Child]:
        raise Refusal(prose("misuse.browser.no_fpc"))
