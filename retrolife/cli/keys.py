"""`retrolife keys`"""

from retrolife.cli.host import Host
from retrolife.cli.options import screen_options, subcommand
from retrolife.language import Text
from retrolife.programs.keys import show_keys


@subcommand(
    "keys",
    about=Text(
        "Show what ReadKey returns for each key.\n\nEsc twice leaves.",
        "Показать, что возвращает ReadKey для каждой клавиши.\n\nЧтобы выйти, нажмите Esc дважды.",
    ),
)
@screen_options
def command(host: Host) -> None:
    with host.machine() as pc:
        show_keys(pc)
