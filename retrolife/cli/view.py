"""`retrolife view`"""

import click

from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, board_option, screen_options, subcommand
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile, open_life
from retrolife.formats.life_file.writer import LARGEST_FILE
from retrolife.life.board import Board

_USUAL_FILE = "LIFE"


def open_run(host: Host, name: str, board: Board | None) -> LifeFile:
    if name == "-":
        return LifeFile.from_bytes(host.read_input(LARGEST_FILE + 1), name, board)
    return open_life(host.disk, name, board)


def _compare(host: Host, name: str, other_name: str, board: Board | None) -> None:
    from retrolife.programs.viewer import compare_runs, comparison_lines

    if name == other_name == "-":
        raise Refusal(prose("misuse.view.one_input"))
    with open_run(host, name, board) as one, open_run(host, other_name, board) as other:
        if not host.has_screen:
            host.say("\n".join(comparison_lines(one, other, host.language)))
            return
        with host.machine() as pc:
            compare_runs(pc, one, other)


@subcommand()
@click.argument("file", required=False, type=FILE_NAME)
@click.argument("other", required=False, type=FILE_NAME)
@board_option()
@screen_options
def command(host: Host, file: str | None, other: str | None, board: Board | None) -> None:
    name = _USUAL_FILE if file is None else file
    if other is not None:
        _compare(host, name, other, board)
        return
    if not host.has_screen:
        with open_run(host, name, board) as life:
            host.write(life.utf8())
        return
    from retrolife.programs.viewer import view_file, view_life

    offers_list = file is None and (not host.disk.exists(name) or host.disk.is_folder(name))
    opened = None if offers_list else open_run(host, name, board)
    on_disk = None if name == "-" else name
    if name == "-":
        host.disk.protect_input(name, output="-")
    with host.machine() as pc:
        taken = view_life(pc, opened, on_disk) if opened else view_file(pc, None)
        if taken:
            from retrolife.cli.edit import main_menu
            from retrolife.programs.editor import Editor, edit

            edit(pc, Editor(main_menu), start=taken)
