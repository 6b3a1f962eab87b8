"""The `retrolife` command: finds the subcommand, and turns whatever ends it into an exit status."""

import errno
import io
import os
import signal
import stat
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from retrolife import __version__
from retrolife.cli.bilingual import Command, UsageError
from retrolife.cli.host import BAD_INPUT, Host
from retrolife.cli.options import answering_option, asked_language, help_option, language_option
from retrolife.content import prose
from retrolife.errors import (
    SIGNALLED,
    Refusal,
    Terminated,
    handle_ending_signals,
    is_out_of_memory,
    terminate,
)
from retrolife.language import Text

INTERNAL_ERROR = 70
_SIGPIPE = 13

COMMANDS = (
    *("edit", "run", "view", "explore", "kaleidoscope", "patterns", "convert", "export"),
    *("lessons", "workshop", "check", "grade", "census", "web", "play", "keys"),
)
_OWN_OPTIONS = ("-h", "--help", "--version")

# These two are said when reading a file may fail as well.
_UNEXPECTED = Text(
    "retrolife: unexpected error: {error}\nThis is a bug. RETROLIFE_DEBUG=1 shows where it happened.",
    "retrolife: непредвиденная ошибка: {error}\nЭто сбой программы. Подробности покажет RETROLIFE_DEBUG=1.",
)
_OUT_OF_MEMORY = Text(
    "retrolife: out of memory. Ask for a smaller size, close other programs, or raise the memory limit.",
    "retrolife: не хватило памяти. Уменьшите размер, закройте другие программы или разрешите программе "
    "занимать больше памяти.",
)


def command_named(name: str) -> click.Command:
    command: click.Command = import_module(f"retrolife.cli.{name}").command
    return command


class _LazyGroup(Command, click.Group):
    """Imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return command_named(cmd_name) if cmd_name in COMMANDS else None


@click.group(cls=_LazyGroup)
@language_option
@answering_option("--version", answer=lambda _: f"retrolife {__version__}")
@help_option
def retrolife() -> None:
    pass


def with_command_first(arguments: list[str]) -> list[str]:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_OPTIONS):
        # `retrolife --lang ru lessons` means `retrolife lessons --lang ru`.
        named = next((word for word in arguments[1:3] if word in COMMANDS + _OWN_OPTIONS), None)
        if named and arguments[0].startswith("--lang"):
            place = arguments.index(named)
            return [named, *arguments[:place], *arguments[place + 1 :]]
        return ["edit", *arguments]
    if arguments[0] not in COMMANDS + _OWN_OPTIONS:
        from difflib import get_close_matches

        guess = get_close_matches(arguments[0], COMMANDS, n=1) or [f"edit {arguments[0]}"]
        raise UsageError(prose("misuse.usage.no_such_command", name=arguments[0], guess=guess[0]))
    return arguments


def run_command(arguments: list[str], host: Host) -> int:
    """Run one command line and give its exit status."""
    host.arguments = arguments
    try:
        host.arguments = with_command_first(arguments)
        with retrolife.make_context("retrolife", list(host.arguments), obj=host) as context:
            return int(retrolife.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.UsageError as error:
        from retrolife.cli.usage import complaint  # start-up does not wait for it

        command = f"retrolife {host.arguments[0]}" if host.arguments[0] in COMMANDS else "retrolife"
        words = prose("misuse.usage.see_help", complaint=complaint(error), command=command)
        host.warn(words(asked_language(host)))
        return BAD_INPUT
    except Refusal as refusal:
        host.complain(refusal.text)
        return BAD_INPUT
    except KeyboardInterrupt:
        return SIGNALLED + signal.SIGINT
    except Exception as error:
        if not is_out_of_memory(error):
            raise
    host.warn(_OUT_OF_MEMORY)  # only here has the traceback let go of what filled the memory
    return BAD_INPUT


def with_wildcards_expanded(arguments: list[str]) -> list[str]:
    """The arguments, with the names that * and ? match.

    As a POSIX shell would; those of Windows leave it to the program. Brackets stand for themselves.
    """
    from glob import glob

    expanded = []
    for word in arguments:
        is_pattern = ("*" in word or "?" in word) and not word.startswith("-")
        matches = sorted(glob(word.replace("[", "[[]"))) if is_pattern else []
        expanded += matches or [word]
    return expanded


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and stat.S_ISFIFO(os.fstat(1).st_mode)
    return isinstance(error, BrokenPipeError)


def _guarded(host: Host) -> int:
    arguments = sys.argv[1:]
    try:
        status = run_command(with_wildcards_expanded(arguments) if os.name == "nt" else arguments, host)
        sys.stdout.flush()
    except Exception as error:
        if _is_closed_pipe(error):
            return SIGNALLED + _SIGPIPE
        if os.environ.get("RETROLIFE_DEBUG"):
            raise
        if isinstance(error, OSError) and error.strerror:
            host.warn(f"retrolife: {error.filename or 'output'}: {error.strerror}.")
            return BAD_INPUT
        host.warn(_UNEXPECTED.format(error=repr(error)))
        return INTERNAL_ERROR
    return status


def _until_signalled(host: Host) -> int:
    """The command's exit status, or that of a signal that ends it.

    After a hang-up a write fails, before the signal comes or in the tidying. The hang-up is the cause.
    """
    terminals = [stream for stream in (sys.stdout, sys.stderr) if stream.isatty()]
    try:
        handle_ending_signals(terminate)
        status = _guarded(host)
        if status == BAD_INPUT and sys.platform != "win32" and not all(each.isatty() for each in terminals):
            terminate(signal.SIGHUP, None)
    except Terminated as ending:
        return SIGNALLED + ending.signal_number
    return status


def _suit_windows() -> None:
    """Make redirected output the same bytes as on other systems, and closing the window a signal."""
    if sys.platform == "win32":
        from retrolife.backends.windows.console import control_events, is_console

        control_events()
        for descriptor, stream in enumerate((sys.stdout, sys.stderr), 1):
            if isinstance(stream, io.TextIOWrapper) and not is_console(descriptor):
                encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
                stream.reconfigure(encoding=encoding, errors=stream.errors, newline="\n")


def main() -> NoReturn:
    if "_RETROLIFE_COMPLETE" in os.environ:
        retrolife.main(prog_name="retrolife")
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    _suit_windows()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    status = _until_signalled(Host.from_environment())
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):  # or Python reports a dead pipe again as it exits
            stream.close()
    sys.exit(status)
