"""`retrolife edit`"""

import click

from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, dos_option, screen_options, subcommand
from retrolife.errors import Refusal
from retrolife.life.board import NARROW, WIDE, Board
from retrolife.life.pattern import Pattern
from retrolife.programs.editor import Editor, edit
from retrolife.programs.editor.drawing import interior

_BOARDS = {str(board): board for board in (NARROW, WIDE)}


@subcommand("edit", "edit glider", "edit --pure --dos", "edit gun.rle --board 80x21 -o GUN")
@click.argument("pattern", required=False, type=FILE_NAME)
@click.option(
    "--board", type=click.Choice(list(_BOARDS)), default=str(NARROW), help="The board; 40x21 by default."
)
@click.option(
    "--pure", is_flag=True, help="Exactly the 1990s program, in Russian unless --lang says otherwise."
)
@click.option(
    "-o", "--output", default="LIFE", metavar="FILE", type=FILE_NAME, help="Where runs go; LIFE by default."
)
@dos_option
@screen_options
def command(host: Host, pattern: str | None, board: str, pure: bool, output: str, dos: bool) -> None:
    """Draw a colony and run it (the article's program 2).

    PATTERN is a file, a catalogue name, or - for standard input.
    """
    if output == "-":
        raise click.BadParameter(
            "the editor draws on standard output. Name a file, or use `run`.", param_hint="-o"
        )
    if pure:
        host.default_language = "ru"
    editor = Editor(output=output, dos=dos)
    editor.drawing.begin_with(Pattern(), _BOARDS[board])
    if pattern is not None:
        _open(host, editor, pattern, _BOARDS[board])
    with host.machine() as pc:
        if pure:
            from retrolife.programs.pure import run_program2

            run_program2(pc, editor)
        else:
            edit(pc, editor)


def _open(host: Host, editor: Editor, name: str, board: Board) -> None:
    from retrolife.formats.patterns import load_pattern
    from retrolife.programs.editor.fitting import too_large
    from retrolife.programs.editor.patterns import MAY_BE_CUT_OFF

    host.disk.protect_input(name, output=editor.output)
    opened = load_pattern(host.disk, name, host.read_input)
    if not interior(board).holds(opened.pattern):
        raise Refusal(too_large(name, opened.pattern, board))
    editor.drawing.begin_with(opened.pattern, board, opened.corner)
    if opened.warning:
        host.warn(opened.warning)
        editor.drawing.notice = MAY_BE_CUT_OFF
    editor.pattern_file = "" if name == "-" else name
    editor.pattern_name, editor.comments = opened.name, opened.comments
