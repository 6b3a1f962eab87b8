"""`retrolife view`"""

from retrolife.cli.bilingual import argument
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, board_option, screen_options, subcommand
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile, open_life
from retrolife.formats.life_file.writer import LARGEST_FILE
from retrolife.language import Text
from retrolife.life.board import Board

_USUAL_FILE = "LIFE"

run_board_option = board_option(
    Text(
        "The board it ran on, if not 21 rows high. The file does not record that.",
        "Размер поля, если в нём была не 21 строка. В файле высота поля не хранится.",
    )
)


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


@subcommand(
    "view",
    "view ACORN --board 200x200",
    "view MINE YOURS",
    "view LIFE | less",
    about=Text(
        "Page through a saved run, and replay it, or compare two.\n\n"
        "FILE is LIFE by default, or - for standard input. Where there is no LIFE, a file list is "
        "offered. With the output piped, the text is printed as UTF-8.\n\n"
        "With OTHER, the two runs are shown side by side at their first difference, which is printed "
        "if the output is piped.",
        "Просмотреть запись эволюции или сравнить две записи.\n\n"
        "По умолчанию ФАЙЛ - это LIFE, а если его нет, предлагается список файлов. Дефис означает "
        "стандартный ввод. Если вывод перенаправлен, выводится текст файла в UTF-8.\n\n"
        "Если указан и ДРУГОЙ файл, записи открываются рядом, на первом различии. При "
        "перенаправленном выводе это различие описывается текстом.",
    ),
)
@argument("file", metavar=Text("[FILE]", "[ФАЙЛ]"), required=False, type=FILE_NAME)
@argument("other", metavar=Text("[OTHER]", "[ДРУГОЙ]"), required=False, type=FILE_NAME)
@run_board_option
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
