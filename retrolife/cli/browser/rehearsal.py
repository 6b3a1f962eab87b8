"""Tries a page's first command while the page is built, so that a mistake is not found in the lesson."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

import click

from retrolife.cli.bilingual import BadParameter
from retrolife.cli.host import Host
from retrolife.cli.usage import complaint
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import Language, Text

_SCREENS = ("edit", "view", "lessons", "workshop", "explore")  # which check their input, then open a screen
_BAD_START = Text(
    "--start would fail on the page's disk, which holds only the files that you name: {cause}",
    "команда --start не выполнится на диске страницы, где есть только названные вами файлы: {cause}",
)


class _FirstScreen(Exception):
    """The command has got so far."""


class _Rehearsal(Host):
    """Prints nothing, and stops a command at its first screen."""

    @property
    def has_screen(self) -> bool:
        return True

    def say(self, words: Text | str = "") -> None:
        pass

    def write(self, chunks: Iterable[bytes]) -> None:
        pass

    def read_input(self, most: int) -> bytes:
        return b""

    def machine(self) -> NoReturn:
        raise _FirstScreen


def rehearse(command: Sequence[str], files: Mapping[str, bytes], language: Language) -> None:
    """Start the command on a copy of the page's disk. Call it from within a command of click's."""
    context, (name, *arguments) = click.get_current_context(), command
    group = context.find_root().command
    assert isinstance(group, click.Group)
    started = group.get_command(context, name)
    assert started
    with TemporaryDirectory(prefix="retrolife-", ignore_cleanup_errors=True) as folder:
        disk = Disk(Path(folder), confined=True)
        for path, content in files.items():
            disk.make_folder(os.path.dirname(path))
            disk.save(path, content)
        try:
            with started.make_context(name, arguments, obj=_Rehearsal(disk, language)) as parsed:
                if name in _SCREENS and not parsed.params.get("check"):
                    started.invoke(parsed)
        except (_FirstScreen, click.exceptions.Exit):
            pass
        except click.UsageError as error:
            raise BadParameter(complaint(error), param_hint="--start") from None
        except Refusal as refusal:
            raise Refusal(_BAD_START, cause=refusal.text) from None
