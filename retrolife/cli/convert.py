"""`retrolife convert`"""

import click

from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, output_option, subcommand
from retrolife.formats.patterns.writers import cells_text, rle_text

_WRITERS = {"cells": cells_text, "rle": rle_text}


@subcommand()
@click.argument("pattern", type=FILE_NAME)
@click.option("--to", "form", type=click.Choice(list(_WRITERS)))
@click.option("--generation", type=click.IntRange(min=0))
@output_option("-")
def command(host: Host, pattern: str, form: str | None, generation: int | None, output: str) -> None:
    host.disk.protect_input(pattern, output=output)
    found = host.read_pattern(pattern, generation)
    write = _WRITERS[form or ("cells" if output.lower().endswith((".cells", ".txt")) else "rle")]
    host.save(output, write(found).encode())
