"""`retrolife convert`"""

import click

from retrolife.cli.bilingual import argument, option
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, PATTERN, output_option, subcommand
from retrolife.formats.patterns.writers import cells_text, rle_text
from retrolife.language import Text

_WRITERS = {"cells": cells_text, "rle": rle_text}


@subcommand(
    "convert glider",
    "convert gun.rle --to cells",
    "convert LIFE --generation 14 -o honey-farm.cells",
    about=Text(
        "Write a pattern as RLE or plaintext.\n\n"
        "PATTERN is a file in any format, - for standard input, or a catalogue name.",
        "Записать фигуру в формате RLE или рисунком из символов.\n\n"
        "ФИГУРА - это файл в любом формате или название из каталога. Дефис вместо неё означает "
        "стандартный ввод.",
    ),
)
@argument("pattern", metavar=PATTERN, type=FILE_NAME)
@option(
    "--to",
    "form",
    type=click.Choice(list(_WRITERS)),
    help=Text(
        "The format to write. By default RLE, or plaintext if OUT ends in .cells or .txt.",
        "В каком формате записать. По умолчанию RLE, а если имя файла кончается на .cells или .txt, "
        "то cells.",
    ),
)
@option(
    "--generation",
    metavar="N",
    type=click.IntRange(min=0),
    help=Text("Take this generation of a LIFE file.", "Взять из файла LIFE поколение с этим номером."),
)
@output_option(
    "-",
    Text("Write to a file, not to standard output.", "Записать в файл, а не выводить на экран."),
    Text("OUT", "ФАЙЛ"),
)
def command(host: Host, pattern: str, form: str | None, generation: int | None, output: str) -> None:
    host.disk.protect_input(pattern, output=output)
    found = host.read_pattern(pattern, generation)
    write = _WRITERS[form or ("cells" if output.lower().endswith((".cells", ".txt")) else "rle")]
    host.save(output, write(found).encode())
