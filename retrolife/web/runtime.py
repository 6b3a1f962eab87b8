"""The pinned Pyodide runtime: where it comes from, its hashes, and its cache."""

import os
import shutil
import subprocess
import sys
import tarfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import Text, joined, printable

VERSION = "314.0.8"
JSDELIVR = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
Runtime = dict[str, bytes]  # those files, by name

_LARGEST_FILE = 16 << 20
_NPM_TIME, _NETWORK_TIME = 120, 30  # seconds


def cache_folder() -> Path:
    if chosen := os.environ.get("RETROLIFE_CACHE"):
        return Path(chosen, f"pyodide-{VERSION}")
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(base or os.path.expanduser("~/.cache"), "retrolife", f"pyodide-{VERSION}")


def keep_in_cache(name: str, content: bytes) -> None:
    """Save the file if the cache can be written. If not, the next build is only slower."""
    disk = Disk(cache_folder())
    with suppress(Refusal):
        disk.make_folder(os.curdir)
        disk.save(name, content, backup=False)


def cached() -> Runtime | None:
    with suppress(Refusal, OSError):
        return _checked(_from_folder(cache_folder()))
    return None


def obtain(given: str | None, tell: Callable[[Text], None]) -> Runtime:
    """The runtime from the path given; or else from the cache, npm or jsDelivr, whichever works first."""
    if given is None and (runtime := cached()):
        return runtime
    runtime = _fetched(tell) if given is None else _from_path(given)
    for name, content in runtime.items():
        keep_in_cache(name, content)
    return runtime


def _from_path(given: str) -> Runtime:
    path = Path(given)
    try:
        if not path.is_dir():
            return _checked(_from_archive(path))
        return _checked(_from_folder(path / "package" if (path / "package").is_dir() else path))
    except (Refusal, OSError) as error:
        raise Refusal(
            prose("pyodide.not_the_runtime"), path=printable(given), version=VERSION, cause=_cause(error)
        ) from None


def _fetched(tell: Callable[[Text], None]) -> Runtime:
    causes = []
    for source, fetch in (("npm", _from_npm), ("jsDelivr", _from_jsdelivr)):
        tell(prose("pyodide.fetching", version=VERSION, source=source))
        try:
            return _checked(fetch())
        except (Refusal, OSError, HTTPException, subprocess.TimeoutExpired) as error:
            causes.append(joined("", [f"  {source}: ", _cause(error)]))
    raise Refusal(
        prose("pyodide.no_source"),
        version=VERSION,
        causes=joined("\n", causes),
        names=", ".join(HASHES),
        address=JSDELIVR,
    )


def _cause(error: Exception) -> Text | str:
    return error.text if isinstance(error, Refusal) else getattr(error, "strerror", None) or str(error)


def _checked(files: Runtime) -> Runtime:
    for name, wanted in HASHES.items():
        if name not in files:
            raise Refusal(prose("pyodide.causes.absent"), name=name)
        if sha256(files[name]).hexdigest() != wanted:
            raise Refusal(prose("pyodide.causes.altered"), name=name)
    return files


def _from_folder(folder: Path) -> Runtime:
    return {name: (folder / name).read_bytes() for name in HASHES if (folder / name).is_file()}


def _from_archive(path: Path) -> Runtime:
    files = {}
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                name = member.name.removeprefix("package/")
                if name in HASHES and (file := archive.extractfile(member)):
                    files[name] = file.read(_LARGEST_FILE)
    except (tarfile.TarError, EOFError, zlib.error):
        raise Refusal(prose("pyodide.causes.no_archive")) from None
    return files


def _from_npm() -> Runtime:
    npm = shutil.which("npm")  # on Windows it is npm.cmd, which needs its full name
    if not npm:
        raise Refusal(prose("pyodide.causes.no_npm"))
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--fetch-retries=0"]
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_NPM_TIME
        )
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace").strip().partition("\n")[0] or done.returncode)
        return _from_archive(Path(folder, f"pyodide-{VERSION}.tgz"))


def _from_jsdelivr() -> Runtime:
    files = {}
    for name in HASHES:
        with urlopen(JSDELIVR + name, timeout=_NETWORK_TIME) as answer:
            files[name] = answer.read(_LARGEST_FILE)
    return files
