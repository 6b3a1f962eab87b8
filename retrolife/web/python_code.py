"""The Python code that a page carries. With Node.js it is compiled beforehand, which halves the start."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from retrolife.web.runtime import Runtime, cache_folder, keep_in_cache

_PACKAGES = ("retrolife", "click", "chardet")
_LEFT_OUT = ("retrolife/web/", "retrolife/backends/terminal/")
_OFFICE = ("xlsxwriter", "openpyxl", "et_xmlfile")  # for the sheet and the class list
# chardet's wheel may have compiled modules beside their sources, and has notes on its training.
_NOT_FOR_A_BROWSER = (".so", ".pyd", ".yaml")
# Of the standard library: what needs a network, other processes or a terminal.
_UNUSABLE = (
    *("_pyrepl/", "multiprocessing/", "http/", "wsgiref/", "xmlrpc/", "venv/", "dbm/", "curses/"),
    *("ftplib.", "imaplib.", "poplib.", "smtplib.", "socketserver.", "mailbox.", "pydoc.", "pickletools."),
)
_SITE_PACKAGES = "/lib/python3.14/site-packages/"
_COMPILING_TIME = 300  # seconds


class PythonCode(NamedTuple):
    library: bytes  # the standard library's zip
    packages: bytes  # a line of JSON with each file's path and size, then their contents
    is_compiled: bool
    office: bytes  # a zip of sources, which stays packed until `grade` imports from it


def python_code(runtime: Runtime) -> PythonCode:
    sources = {name: content for package in _PACKAGES for name, content in _files_of(package)}
    library = _compiled(runtime, "library", _trimmed(runtime["python_stdlib.zip"]), "/lib/python314.zip/")
    packages = library and _compiled(runtime, "packages", _zipped(sources), _SITE_PACKAGES)
    files = _unzipped(packages) if packages else sources
    index = json.dumps([(_SITE_PACKAGES + name, len(content)) for name, content in files.items()])
    archive = b"".join([index.encode(), b"\n", *files.values()])
    office = _zipped({name: content for each in _OFFICE for name, content in _files_of(each)}, ZIP_DEFLATED)
    return PythonCode(library or runtime["python_stdlib.zip"], archive, bool(packages), office)


def _files_of(package: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder.parent).as_posix()
        is_left_out = "__pycache__" in name or name.startswith(_LEFT_OUT) or name.endswith(_NOT_FOR_A_BROWSER)
        if path.is_file() and not is_left_out:
            yield name, path.read_bytes()


def _zipped(sources: dict[str, bytes], method: int = ZIP_STORED) -> bytes:
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in sources.items():
            archive.writestr(
                ZipInfo(name), content, method
            )  # with no date, so the same sources hash the same
    return file.getvalue()


def _trimmed(library: bytes) -> bytes:
    return _zipped(
        {name: each for name, each in _unzipped(library).items() if not name.startswith(_UNUSABLE)}
    )


def _unzipped(content: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _compiled(runtime: Runtime, title: str, sources: bytes, prefix: str) -> bytes | None:
    """The zip with each .py as a .pyc. The cache keeps the latest, after a hash of it and its sources."""
    name, hash_size = f"{title}.compiled", sha256().digest_size
    with suppress(OSError):
        kept = (cache_folder() / name).read_bytes()
        if kept[:hash_size] == sha256(sources + kept[hash_size:]).digest():
            return kept[hash_size:]
    compiled = _compiled_by_node(runtime, sources, prefix)
    if compiled:
        keep_in_cache(name, sha256(sources + compiled).digest() + compiled)
    return compiled


def _compiled_by_node(runtime: Runtime, sources: bytes, prefix: str) -> bytes | None:
    if not (node := shutil.which("node")):
        return None
    script = Path(__file__).with_name("compile.js").read_bytes()
    with suppress(OSError, subprocess.SubprocessError), TemporaryDirectory() as folder:
        for name, content in {**runtime, "sources.zip": sources, "compile.mjs": script}.items():
            Path(folder, name).write_bytes(content)
        command = [node, "compile.mjs", prefix]
        subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_COMPILING_TIME,
        )
        return Path(folder, "compiled.zip").read_bytes()
    return None  # it is too old for Pyodide
