"""`retrolife edit`"""

import click

from retrolife.cli.bilingual import BadParameter
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, dos_option, output_option, screen_options, subcommand
from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.life.board import NARROW, WIDE, Board, interior
from retrolife.life.pattern import Pattern
from retrolife.programs.editor import Editor, edit

_BOARDS = {str(board): board for board in (NARROW, WIDE)}


@subcommand()
@click.argument("pattern", required=False, type=FILE_NAME)
@click.option("--board", type=click.Choice(list(_BOARDS)), default=str(NARROW))
@click.option("--pure", is_flag=True)
@output_option("LIFE")
@dos_option
@screen_options
def command(host: Host, pattern: str | None, board: str, pure: bool, output: str, dos: bool) -> None:
    if output == "-":
        raise BadParameter(prose("misuse.edit.output_is_screen"), param_hint="-o")
    if pure:
        host.default_language = "ru"
    editor = Editor(main_menu, output=output, dos=dos)
    editor.drawing.begin_with(Pattern(), _BOARDS[board])
    if pattern is not None:
        _open(host, editor, pattern, _BOARDS[board])
    with host.machine() as pc:
        if pure:
            from retrolife.programs.pure import run_program2

            run_program2(pc, editor)
        else:
            edit(pc, editor)


def main_menu(pc: Machine, editor: Editor) -> None:
    # Slow: together they import every program.
    from retrolife.programs.lessons import lessons
    from retrolife.programs.menu import show_menu

    show_menu(pc, editor, lessons)


def _open(host: Host, editor: Editor, name: str, board: Board) -> None:
    from retrolife.programs.editor.patterns import MAY_BE_CUT_OFF, too_large

    def must_fit(pattern: Pattern) -> None:
        if not interior(board).holds(pattern):
            raise Refusal(too_large(name, pattern, board))

    host.disk.protect_input(name, output=editor.output)
    opened = host.read_pattern(name, check=must_fit)
    editor.drawing.begin_with(opened.pattern, board, opened.corner)
    if opened.warning:
        editor.drawing.notice = MAY_BE_CUT_OFF
    editor.pattern_file = "" if name == "-" else name
    editor.pattern_name, editor.comments = opened.name, opened.comments
