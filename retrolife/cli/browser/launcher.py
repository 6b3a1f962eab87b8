"""The machine's side of the second worker, where a pupil's program can be stopped whatever it is doing."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from retrolife.backends.browser.port import Port
from retrolife.child.launcher import Child, Launcher
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Language

_ENTRY = "retrolife.cli.browser.child"
_MODULES = (".py", ".pas", ".pp", ".inc")  # what a source may import or include


class _Worker:
    """A Child."""

    def __init__(self, port: Port) -> None:
        self._port = port
        self.status: int | None = None
        self.errors = ""

    def receive(self, timeout: float) -> bytes | None:
        if self.status is not None:
            return b""
        match self._port.receive(timeout * 1000):
            case {"kind": "line", "line": line}:
                return bytes(line)
            case {"kind": "exited", "status": int(status)}:
                self.status = status
            case {"kind": "failed", "cause": str(cause)}:
                self.status, self.errors = 1, cause
        return None

    def send(self, line: bytes) -> None:
        self._port.send("line", line=line)

    def time_out(self) -> bool:
        return False


class WorkerLauncher(Launcher):
    """Each start has a new worker. Python takes seconds to start there, so one is kept ready."""

    def __init__(self, port: Port, disk_folder: Path) -> None:
        super().__init__()
        self._port, self._disk_folder = port, disk_folder
        self._spare: Port | None = None

    def prepare(self) -> Port:
        self._spare = self._spare or self._port.start_worker(_ENTRY, self.limits.memory)
        return self._spare

    def scratch(self) -> AbstractContextManager[Path]:  # type: ignore[override]
        return nullcontext(Path("/scratch"))  # in the worker's own files, which end with it

    @contextmanager
    def python(self, module: str, folder: Path, language: Language) -> Iterator[Child]:
        worker, self._spare = self.prepare(), None
        try:
            # The wait for Python is kept out of the time that the pupil's code is allowed.
            if (first := worker.receive(None)) and first["kind"] == "failed":
                raise Refusal(prose("misuse.browser.no_second_python"), cause=first["cause"])
            self.prepare()
            modules = [
                (str(path), path.read_bytes())
                for path in self._disk_folder.rglob("*")
                if path.suffix.lower() in _MODULES and path.is_file()
            ]
            worker.send("run", module=module, folder=str(folder), language=language, files=modules)
            yield _Worker(worker)
        finally:
            worker.stop()

    def program(self, command: Sequence[str], folder: Path) -> AbstractContextManager[Child]:
        raise Refusal(prose("misuse.browser.no_fpc"))
