"""The command decorator, and the options that several commands share."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from retrolife.cli.host import Host
from retrolife.life.board import LARGEST_SIDE, SMALLEST_SIDE, Board

Action = TypeVar("Action", bound=Callable[..., Any])


def _to_host(field: str) -> Callable[[click.Context, click.Parameter, Any], None]:
    def store(context: click.Context, _: click.Parameter, value: Any) -> None:
        if value is not None and context.obj:
            setattr(context.obj, field, value)

    return store


def _show_help(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked and not context.resilient_parsing:
        context.obj.say(context.get_help())
        context.exit()


help_option = click.help_option("-h", "--help", callback=_show_help)

_language_option = click.option(
    "--lang",
    type=click.Choice(["ru", "en"]),
    is_eager=True,
    expose_value=False,
    callback=_to_host("chosen_language"),
    help="Language of screens and messages. By default the locale's.",
)


def subcommand(*examples: str) -> Callable[[Callable[..., int | None]], click.Command]:
    """Make a command, with --lang and --help. It is given the Host first, and may return an exit status."""

    def make(action: Callable[..., int | None]) -> click.Command:
        epilog = "\b\nExamples:\n" + "\n".join(f"  retrolife {example}" for example in examples)
        made = click.command(epilog=epilog, add_help_option=False)(click.pass_obj(action))
        return help_option(_language_option(made))

    return make


def screen_options(action: Action) -> Action:
    """For a command that calls `host.machine()`."""

    def choose_display(context: click.Context, _: click.Parameter, display: str) -> None:
        if isinstance(context.obj, Host):
            context.obj.plain_display = display == "plain"

    record = click.option(
        "--record",
        metavar="TAPE",
        type=click.Path(readable=False),
        expose_value=False,
        callback=_to_host("record_to"),
        help="Write what you type as a tape that `play` replays.",
    )
    display = click.option(
        "--display",
        type=click.Choice(["auto", "plain"]),
        default="auto",
        expose_value=False,
        callback=choose_display,
        help="plain: ask the terminal nothing, and use neither sixel nor double-width lines.",
    )
    return record(display(action))


def _parse_board(_: click.Context, __: click.Parameter, given: str | None) -> Board | None:
    if given is None:
        return None
    sides = re.fullmatch(r"(\d{1,9})[xXхХ×](\d{1,9})", given)
    if not sides or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in sides.groups()):
        smallest, largest = Board(SMALLEST_SIDE, SMALLEST_SIDE), Board(LARGEST_SIDE, LARGEST_SIDE)
        raise click.BadParameter(
            f"{given!r} is not COLSxROWS between {smallest} and {largest}, such as 80x21."
        )
    return Board(int(sides[1]), int(sides[2]))


def board_option(help: str, default: Board | None = None) -> Callable[[Action], Action]:
    shown = str(default) if default else None
    return click.option(
        "--board", metavar="COLSxROWS", default=shown, show_default=True, callback=_parse_board, help=help
    )


# Completes file names in a shell. The Disk, not click, decides whether a name will do.
FILE_NAME = click.Path(readable=False, allow_dash=True)

dos_option = click.option("--dos", is_flag=True, help="Write the LIFE file in CP866 with CRLF, as DOS did.")


def output_option(default: str, help: str, metavar: str = "FILE") -> Callable[[Action], Action]:
    return click.option("-o", "--output", default=default, metavar=metavar, type=FILE_NAME, help=help)
