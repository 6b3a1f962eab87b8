"""`retrolife web`"""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from retrolife.cli.bilingual import BadParameter
from retrolife.cli.browser.commands import parse_command
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, output_option, subcommand
from retrolife.content import prose
from retrolife.dos.disk import Disk, FileKind
from retrolife.errors import Refusal
from retrolife.language import Text, printable

if TYPE_CHECKING:
    from retrolife.web.document import PageSettings

MOST_BYTES = 64 << 20  # on a page's disk
_MOST_FILES = 1000
_PAGE = FileKind(
    Text("a page made by retrolife", "страница, созданная retrolife"),
    lambda head: b'<meta name="generator" content="retrolife' in head,
)


pyodide_option = click.option("--pyodide", type=FILE_NAME)


def write_page(host: Host, output: str, settings: "PageSettings", pyodide: str | None) -> None:
    from retrolife.web.document import page  # slow to import, as are the two below
    from retrolife.web.python_code import python_code
    from retrolife.web.runtime import obtain

    runtime = obtain(pyodide, host.warn)
    code = python_code(runtime)
    content = page(settings, runtime, code)
    host.save(output, content, backup=False, kind=_PAGE)
    if not code.is_compiled:
        host.warn(prose("web.slow_start"))
    if output != "-":
        host.say(prose("web.written", name=printable(output), size=len(content) / 1e6))


def _parse_start(_: click.Context, __: click.Parameter, given: str) -> list[str]:
    try:
        return parse_command(given) or ["edit"]
    except Refusal as refusal:
        raise BadParameter(refusal.text) from None


def _files_under(disk: Disk, name: str, inside: str) -> Iterator[tuple[str, str]]:
    """Each file's name here and on the page's disk. Hidden files and links to folders are left out."""
    if not disk.is_folder(name):
        yield name, inside
        return
    for entry in disk.entries(name):
        path = os.path.join(name, entry.name)
        if entry.name[0] != "." and not (entry.is_folder and os.path.islink(disk.folder / path)):
            yield from _files_under(disk, path, f"{inside}/{entry.name}".lstrip("/"))


def _disk_files(disk: Disk, names: Sequence[str], output: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    room = MOST_BYTES
    for given in names:
        disk.protect_input(given, output=output)
        is_current = disk.path(given) == disk.path(os.curdir)
        top = "" if is_current else os.path.basename(os.path.abspath(disk.folder / given))
        for name, inside in _files_under(disk, given, top):
            if disk.path(name) == disk.path(output):  # the page that is being built again
                continue
            if inside in files:
                raise Refusal(prose("web.same_name"), name=printable(inside))
            files[inside] = disk.read(name, room + 1)
            room -= len(files[inside])
            if room < 0 or len(files) > _MOST_FILES:
                raise Refusal(
                    prose("web.too_much"), name=printable(name), files=_MOST_FILES, megabytes=MOST_BYTES >> 20
                )
    return files


@subcommand()
@click.argument("files", nargs=-1, type=FILE_NAME)
@output_option("retrolife.html")
@click.option("--start", default="edit", callback=_parse_start)
@pyodide_option
def command(host: Host, files: tuple[str, ...], output: str, start: list[str], pyodide: str | None) -> None:
    from retrolife.cli.browser.rehearsal import rehearse  # slow to import, as is the next
    from retrolife.web.document import PageSettings

    settings = PageSettings(start, host.chosen_language, _disk_files(host.disk, files, output))
    rehearse(start, settings.files, host)
    write_page(host, output, settings, pyodide)
