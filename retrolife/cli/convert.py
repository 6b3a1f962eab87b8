"""`retrolife convert`"""

import click

from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, output_option, subcommand
from retrolife.formats.patterns.writers import cells_text, rle_text

_WRITERS = {"cells": cells_text, "rle": rle_text}


@subcommand(
    "convert glider",
    "convert gun.rle --to cells",
    "convert LIFE --generation 14 -o honey-farm.cells",
)
@click.argument("pattern", type=FILE_NAME)
@click.option(
    "--to",
    "form",
    type=click.Choice(list(_WRITERS)),
    help="The format to write. By default RLE, or plaintext if OUT ends in .cells or .txt.",
)
@click.option(
    "--generation", metavar="N", type=click.IntRange(min=0), help="Take this generation of a LIFE file."
)
@output_option("-", "Write to a file, not to standard output.", "OUT")
def command(host: Host, pattern: str, form: str | None, generation: int | None, output: str) -> None:
    """Write a pattern as RLE or plaintext.

    PATTERN is a file in any format, - for standard input, or a catalogue name.
    """
    host.disk.protect_input(pattern, output=output)
    found = host.read_pattern(pattern, generation)
    write = _WRITERS[form or ("cells" if output.lower().endswith((".cells", ".txt")) else "rle")]
    host.save(output, write(found).encode())
