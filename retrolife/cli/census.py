"""`retrolife census`"""

import json
from dataclasses import asdict

import click

from retrolife.classroom.census.report import AT_WORK, GROWING, census_lines, census_sheet
from retrolife.classroom.census.shapes import MOST_CELLS, Join, every_shape, fates_of
from retrolife.classroom.report_layout import spreadsheet
from retrolife.cli.host import Host
from retrolife.cli.options import subcommand
from retrolife.cli.reports import REPORT_WIDTH, Form, form_options


@subcommand("census 5", "census 3 --join king", "census 10 --csv > census.csv")
@click.argument("size", metavar="N", type=int)
@click.option(
    "--join",
    type=click.Choice(list(MOST_CELLS)),
    default="rook",
    show_default=True,
    help="How cells touch: by a side (N up to {rook}), or by a corner too (N up to {king}).".format(
        **MOST_CELLS
    ),
)
@form_options("shape")
def command(host: Host, size: int, join: Join, form: Form) -> None:
    """Find the fate of every shape of N cells.

    Turns and reflections count as one shape. Each runs on the 40x21 board, upright or on its side, whichever
    lasts longer.
    """
    with host.progress(GROWING) as progress:
        shapes = every_shape(size, join, progress)
    with host.progress(AT_WORK, len(shapes)) as progress:
        fates = fates_of(shapes, progress)
    if form == "json":
        for shape, ending, _ in fates:
            host.say(json.dumps({"cells": "/".join(shape.picture()), **asdict(ending)}))
    elif form == "csv":
        host.write([spreadsheet(census_sheet(fates), host.language)])
    else:
        host.say("\n".join(census_lines(fates, join, host.language, REPORT_WIDTH)))
