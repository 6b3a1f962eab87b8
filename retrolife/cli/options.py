"""The command decorator, and the options that several commands share."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any, TypeVar

import click

from retrolife.cli.bilingual import BadParameter, Command
from retrolife.cli.host import Host
from retrolife.content import prose
from retrolife.language import Language
from retrolife.life.board import LARGEST_SIDE, SMALLEST_SIDE, Board

Decorated = TypeVar("Decorated", bound=Callable[..., Any])


class _FileName(click.types.StringParamType):
    """Completes in a shell; the Disk decides whether it will do. Making a click.Path slows start-up."""

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[Any]:
        return click.Path().shell_complete(ctx, param, incomplete)


FILE_NAME = _FileName()


def _host_option(name: str, field: str, **settings: Any) -> Callable[[Decorated], Decorated]:
    """An option that sets a field of the Host, and is not given to the command."""

    def store(context: click.Context, _: click.Parameter, value: Any) -> None:
        if value is not None and context.obj:
            setattr(context.obj, field, value)

    return click.option(name, expose_value=False, callback=store, **settings)


def answering_option(*names: str, answer: Callable[[click.Context], str]) -> Callable[[Decorated], Decorated]:
    """A flag, such as --help, that prints its answer in place of running the command."""

    def show(context: click.Context, _: click.Parameter, asked: bool) -> None:
        if asked and not context.resilient_parsing:
            context.obj.say(answer(context))
            context.exit()

    return click.option(*names, is_flag=True, is_eager=True, expose_value=False, callback=show)


def asked_language(host: Host) -> Language:
    """The language for help and for complaints, which may come before click has reached --lang."""
    line = " ".join(word.replace(" ", "_") for word in takewhile("--".__ne__, host.arguments))
    asked: list[Language] = re.findall(r"(?<!\S)--lang[ =](ru|en)(?!\S)", line)
    return asked[-1] if asked else host.language


def _help(context: click.Context) -> str:
    from retrolife.cli.usage import help_page  # start-up does not wait for it

    return help_page(context, asked_language(context.obj))


help_option = answering_option("-h", "--help", answer=_help)
language_option = _host_option("--lang", "chosen_language", type=click.Choice(["ru", "en"]), is_eager=True)
dos_option = click.option("--dos", is_flag=True)


def subcommand(**fields: object) -> Callable[[Callable[..., int | None]], click.Command]:
    """Make a command, with --lang and --help. It is given the Host first, and may return an exit status.

    Its help is the table in commands.toml that has its module's name. `fields` fill the {fields} there.
    """

    def make(action: Callable[..., int | None]) -> click.Command:
        name = action.__module__.rpartition(".")[2]
        made = click.command(name, cls=Command, fields=fields)(click.pass_obj(action))
        return help_option(language_option(made))

    return make


def screen_options(action: Decorated) -> Decorated:
    """Add --record and --display, for a command that calls `host.machine()`."""
    record = _host_option("--record", "record_to", type=FILE_NAME)
    display = _host_option("--display", "display", type=click.Choice(["auto", "plain"]), default="auto")
    return record(display(action))


def _parse_board(_: click.Context, __: click.Parameter, given: str | None) -> Board | None:
    if given is None:
        return None
    sides = re.fullmatch(r"(\d{1,9})[xXхХ×](\d{1,9})", given)
    if not sides or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in sides.groups()):
        smallest, largest = Board(SMALLEST_SIDE, SMALLEST_SIDE), Board(LARGEST_SIDE, LARGEST_SIDE)
        raise BadParameter(prose("misuse.bad_board", given=given, least=smallest, most=largest))
    return Board(int(sides[1]), int(sides[2]))


def board_option(default: Board | None = None) -> Callable[[Decorated], Decorated]:
    shown = str(default) if default else None
    return click.option("--board", default=shown, show_default=True, callback=_parse_board)


def output_option(default: str | None = None) -> Callable[[Decorated], Decorated]:
    return click.option("-o", "--output", default=default, type=FILE_NAME)
