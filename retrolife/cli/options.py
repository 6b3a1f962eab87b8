"""The command decorator, and the options that several commands share."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any

import click

from retrolife.cli.bilingual import BadParameter, Command, Decorated, option
from retrolife.cli.host import Host
from retrolife.content import prose
from retrolife.language import Language, Text
from retrolife.life.board import LARGEST_SIDE, SMALLEST_SIDE, Board

FILE = Text("FILE", "ФАЙЛ")
PATTERN = Text("PATTERN", "ФИГУРА")
COMMAND = Text("COMMAND", "КОМАНДА")
PUPIL_NAME = Text("NAME", "ИМЯ")


class _FileName(click.types.StringParamType):
    """Completes in a shell; the Disk decides whether it will do. Making a click.Path slows start-up."""

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[Any]:
        return click.Path().shell_complete(ctx, param, incomplete)


FILE_NAME = _FileName()


def _to_host(field: str) -> Callable[[click.Context, click.Parameter, Any], None]:
    def store(context: click.Context, _: click.Parameter, value: Any) -> None:
        if value is not None and context.obj:
            setattr(context.obj, field, value)

    return store


def asked_language(host: Host) -> Language:
    """The language for help and for complaints, which may come before click has reached --lang."""
    line = " ".join(word.replace(" ", "_") for word in takewhile("--".__ne__, host.arguments))
    asked: list[Language] = re.findall(r"(?<!\S)--lang[ =](ru|en)(?!\S)", line)
    return asked[-1] if asked else host.language


def help_option(
    groups: Callable[[], dict[Text, list[click.Command]]] = dict,
) -> Callable[[Decorated], Decorated]:
    """The option --help. `groups` gives the commands that its page lists, under their headings."""

    def show(context: click.Context, _: click.Parameter, asked: bool) -> None:
        if asked and not context.resilient_parsing:
            from retrolife.cli.usage import help_page  # start-up does not wait for it

            context.obj.say(help_page(context, asked_language(context.obj), groups()))
            context.exit()

    words = Text("Show this message and exit.", "Показать эту справку и выйти.")
    return option("-h", "--help", is_flag=True, is_eager=True, expose_value=False, callback=show, help=words)


language_option = option(
    "--lang",
    type=click.Choice(["ru", "en"]),
    is_eager=True,
    expose_value=False,
    callback=_to_host("chosen_language"),
    help=Text(
        "Language of screens and messages. By default the locale's.",
        "Язык экранов и сообщений. По умолчанию язык системы.",
    ),
)


def subcommand(*examples: str, about: Text) -> Callable[[Callable[..., int | None]], click.Command]:
    """Make a command, with --lang and --help. It is given the Host first, and may return an exit status."""

    def make(action: Callable[..., int | None]) -> click.Command:
        name = action.__module__.rpartition(".")[2]
        made = click.command(name, cls=Command, about=about, examples=examples)(click.pass_obj(action))
        return help_option()(language_option(made))

    return make


def screen_options(action: Decorated) -> Decorated:
    """Add --record and --display, for a command that calls `host.machine()`."""

    def choose_display(context: click.Context, _: click.Parameter, display: str) -> None:
        if isinstance(context.obj, Host):
            context.obj.plain_display = display == "plain"

    record = option(
        "--record",
        metavar=Text("TAPE", "СЦЕНАРИЙ"),
        type=FILE_NAME,
        expose_value=False,
        callback=_to_host("record_to"),
        help=Text(
            "Write what you type as a tape that `play` replays.",
            "Записать ваши нажатия клавиш в сценарий для команды `play`.",
        ),
    )
    display = option(
        "--display",
        type=click.Choice(["auto", "plain"]),
        default="auto",
        expose_value=False,
        callback=choose_display,
        help=Text(
            "plain: ask the terminal nothing, and use neither sixel nor double-width lines.",
            "plain: не опрашивать терминал, обходиться без графики sixel и строк двойной ширины.",
        ),
    )
    return record(display(action))


def _parse_board(_: click.Context, __: click.Parameter, given: str | None) -> Board | None:
    if given is None:
        return None
    sides = re.fullmatch(r"(\d{1,9})[xXхХ×](\d{1,9})", given)
    if not sides or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in sides.groups()):
        smallest, largest = Board(SMALLEST_SIDE, SMALLEST_SIDE), Board(LARGEST_SIDE, LARGEST_SIDE)
        raise BadParameter(prose("misuse.bad_board").format(given=given, least=smallest, most=largest))
    return Board(int(sides[1]), int(sides[2]))


def board_option(help: Text, default: Board | None = None) -> Callable[[Decorated], Decorated]:
    shown = str(default) if default else None
    return option(
        "--board",
        metavar=Text("COLSxROWS", "ШИРИНАxВЫСОТА"),
        default=shown,
        show_default=True,
        callback=_parse_board,
        help=help,
    )


dos_option = option(
    "--dos",
    is_flag=True,
    help=Text(
        "Write the LIFE file in CP866 with CRLF, as DOS did.",
        "Записать файл LIFE так, как в DOS: в кодировке CP866, с CRLF в конце строк.",
    ),
)


def output_option(default: str, help: Text, metavar: Text = FILE) -> Callable[[Decorated], Decorated]:
    return option("-o", "--output", default=default, metavar=metavar, type=FILE_NAME, help=help)


pupil_option = option(
    "--pupil",
    metavar=PUPIL_NAME,
    help=Text(
        "Whose marks these are. Without it they are kept under no name.",
        "Имя ученика. Если его не указать, отметки хранятся без имени.",
    ),
)
