"""Tries a page's first command while the page is built, so that a mistake is not found in the lesson."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

import click

from retrolife.cli.bilingual import BadParameter
from retrolife.cli.host import Host
from retrolife.cli.main import command_named
from retrolife.cli.output import Output
from retrolife.cli.usage import complaint
from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal

_SCREENS = ("edit", "view", "lessons", "workshop", "explore")  # which check their input, then open a screen


class _FirstScreen(Exception):
    """The command has got so far."""


class _OnlyWarnings(Output):
    def __init__(self, real: Output) -> None:
        self._real = real

    def say(self, line: str) -> None:
        pass

    def warn(self, line: str) -> None:
        self._real.warn(line)


def _stop_at_screen(plain: bool) -> NoReturn:
    raise _FirstScreen


def rehearse(command: Sequence[str], files: Mapping[str, bytes], real: Host) -> None:
    """Start the command on a copy of the page's disk."""
    name, *arguments = command
    if name == "grade" and not arguments:  # it opens the page's own window
        return
    started = command_named(name)
    with TemporaryDirectory(prefix="retrolife-", ignore_cleanup_errors=True) as folder:
        disk = Disk(Path(folder), confined=True)
        for path, content in files.items():
            disk.make_folder(os.path.dirname(path))
            disk.save(path, content)
        host = Host(disk, real.language, open_backend=_stop_at_screen, output=_OnlyWarnings(real.output))
        try:
            with started.make_context(name, arguments, obj=host) as parsed:
                if name in _SCREENS and not parsed.params.get("check"):
                    started.invoke(parsed)
        except (_FirstScreen, click.exceptions.Exit):
            pass
        except click.UsageError as error:
            raise BadParameter(complaint(error), param_hint="--start") from None
        except Refusal as refusal:
            raise Refusal(prose("web.bad_start"), cause=refusal.text) from None
