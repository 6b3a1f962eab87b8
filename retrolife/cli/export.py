"""`retrolife export`"""

import os
import sys

import click

from retrolife.cli.bilingual import UsageError
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, board_option, subcommand
from retrolife.cli.view import open_run
from retrolife.cli.web import MOST_BYTES, pyodide_option, write_page
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.export.selection import GenerationRange
from retrolife.export.writers import WRITERS, ExportOptions
from retrolife.formats.life_file.reader import LifeFile
from retrolife.language import Text, counted, printable
from retrolife.life.board import Board
from retrolife.life.verdict import GENERATIONS

_FORMATS = (*WRITERS, "html")
_USUAL_SPEED = 5  # generations a second
_NUMBER = click.IntRange(min=0)


def _write_viewer_page(host: Host, file: str, output: str, board: Board | None, pyodide: str | None) -> None:
    from retrolife.web.document import PageSettings  # slow to import

    content = host.read_input(MOST_BYTES + 1) if file == "-" else host.disk.read(file, MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise Refusal(prose("export.too_large_for_page"), name=printable(file), megabytes=MOST_BYTES >> 20)
    with LifeFile.from_bytes(content, file, board):  # it refuses what is not a run
        name = "LIFE" if file == "-" else printable(os.path.basename(file))
    start = ["view", *(["--board", str(board)] if board else []), "--", name]
    write_page(host, output, PageSettings(start, host.chosen_language, {name: content}, name), pyodide)


@subcommand()
@click.argument("file", type=FILE_NAME)
@click.option("-o", "--output", required=True, type=FILE_NAME)
@click.option("--format", "form", type=click.Choice(_FORMATS))
@click.option("--generation", type=_NUMBER)
@click.option("--from", "start", type=_NUMBER)
@click.option("--to", "stop", type=_NUMBER)
@click.option("--every", type=click.IntRange(min=1))
@click.option("--in-place", is_flag=True)
@click.option("--changes", is_flag=True)
@click.option("--speed", type=click.IntRange(1, 50))
@board_option()
@pyodide_option
def command(
    host: Host,
    file: str,
    output: str,
    form: str | None,
    generation: int | None,
    start: int | None,
    stop: int | None,
    every: int | None,
    in_place: bool,
    changes: bool,
    speed: int | None,
    board: Board | None,
    pyodide: str | None,
) -> None:
    host.disk.protect_input(file, output=output)
    extension = os.path.splitext(output)[1].lower().removeprefix(".")
    form = form or extension
    if form not in _FORMATS:
        raise UsageError(prose("misuse.export.no_format", name=repr(output)))
    if form == "html":
        if (generation, start, stop, every, speed) != (None,) * 5 or in_place or changes:
            raise UsageError(prose("misuse.export.whole_run"))
        _write_viewer_page(host, file, output, board, pyodide)
        return
    if generation is not None:
        if (start, stop, every) != (None, None, None):
            raise UsageError(prose("misuse.export.one_generation"))
        start = stop = generation
    speed = speed or _USUAL_SPEED
    with open_run(host, file, board) as life:
        selection = GenerationRange(life, start, stop, min(every or 1, sys.maxsize))
        with host.progress(Text("Generations:", "Поколений:")) as progress:
            options = ExportOptions(selection, host.language, in_place, changes, speed, progress)
            # A picture can be made again. A table may have been added to, and another name may be anything.
            host.save(output, WRITERS[form](options), backup=form == "csv" or form != extension)
        if selection.reaches_cut:
            host.warn(prose("export.cut_off", name=life.name, number=selection.last.number))
        if output != "-":
            generations = counted(len(selection), GENERATIONS)
            host.say(prose("results.export.written", name=printable(output), generations=generations))
