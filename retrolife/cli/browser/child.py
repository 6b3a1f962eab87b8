"""The second worker's side: it runs one of our modules, as a process of its own would."""

import os
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from retrolife.backends.browser.port import Message, Port
from retrolife.child.pipe import Pipe

_SLOW_TO_IMPORT = ("retrolife.dialects.python.serving", "retrolife.dialects.pascal.child")


def _next(port: Port, kind: str) -> Message:
    while not (message := port.receive(None)) or message["kind"] != kind:
        pass
    return message


def _exit(port: Port, status: int) -> NoReturn:
    """Pyodide takes the real os._exit for a fatal error. The machine ends this worker."""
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
    os.mkdir(job["folder"])
    os.chdir(job["folder"])
    os.environ["RETROLIFE_LANG"] = job["language"]
    os._exit = partial(_exit, port)
    pipe = Pipe(lambda: bytes(_next(port, "line")["line"]), lambda line: port.send("line", line=line))
    import_module(job["module"]).main(pipe)
    _exit(port, 0)
