"""The files that a sandbox shows, as bubblewrap's options."""

import os
import shutil
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

OWN = "/own"  # holds the parts of our package that a child needs
COMPILER = "fpc"

_SYSTEM = (
    *("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share/terminfo", "/bin", "/lib", "/lib64"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/terminfo"),
)
_OF_A_PREFIX = ("bin", "lib", "lib64", "pyvenv.cfg", "share/terminfo")
_PACKAGE = Path(__file__).resolve().parents[1]


def libraries() -> list[str]:
    """The folders of Python's installed packages, the user's own among them."""
    return [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]


def sight(own_parts: Iterable[str]) -> Iterator[str]:
    """The system, Python and the compiler, with the links that lead to them. Of retrolife, only the parts."""
    prefixes, programs = [Path(sys.base_prefix), Path(sys.prefix)], [Path(sys.executable)]
    if compiler := shutil.which(COMPILER):
        prefixes.append(Path(compiler).resolve().parents[1])
        programs.append(Path(compiler))
    wanted = [*map(Path, (*_SYSTEM, *libraries())), *Path("/etc").glob("fpc*.cfg"), *programs]
    wanted += [prefix / part for prefix in prefixes for part in _OF_A_PREFIX]
    wanted.append(Path(sysconfig.get_config_var("LIBDIR") or "/lib"))  # where libpython is looked for
    wanted = [path.absolute() for path in wanted if path.exists()]
    for link in dict.fromkeys(link for path in wanted for link in _links(path)):
        yield from ("--symlink", os.readlink(link), str(link))
    real = {path.resolve() for path in wanted}
    for path in sorted(path for path in real if real.isdisjoint(path.parents)):
        yield from ("--ro-bind", str(path), str(path))
    installed = (
        Path(folder, _PACKAGE.name)
        for folder in (*libraries(), *site.getsitepackages(list(map(str, prefixes))))
    )
    for copy in {_PACKAGE, *(path.resolve() for path in installed if path.is_dir())}:
        if not real.isdisjoint(copy.parents):
            yield from ("--tmpfs", str(copy), "--remount-ro", str(copy))
    for part in own_parts:
        yield from ("--ro-bind-try", str(_PACKAGE / part), f"{OWN}/retrolife/{part}")


def _links(path: Path) -> Iterator[Path]:
    """Those that are passed on the way to a file, each by its own real path."""
    for step in (path, *path.parents):
        if step.is_symlink():
            link = step.parent.resolve() / step.name
            yield link
            yield from _links(link.parent / os.readlink(link))
