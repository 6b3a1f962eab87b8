"""`retrolife census`"""

import click

from retrolife.cli.bilingual import argument, option
from retrolife.cli.host import Host
from retrolife.cli.options import subcommand
from retrolife.cli.reports import ReportOptions, report_options
from retrolife.course.census.report import AT_WORK, GROWING, census_report
from retrolife.course.census.shapes import MOST_CELLS, Join, every_shape, fates_of
from retrolife.language import Text


@subcommand(
    "census 5",
    "census 3 --join king",
    "census 10 -o census.csv",
    about=Text(
        "Find the fate of every shape of N cells.\n\n"
        "Turns and reflections count as one shape. Each runs on the 40x21 board, upright or on its "
        "side, whichever lasts longer.",
        "Узнать судьбу всех фигур из N фишек.\n\n"
        "Повороты и отражения считаются одной фигурой. Каждая запускается на поле 40x21 в том "
        "положении, вертикальном или горизонтальном, в котором живёт дольше.",
    ),
)
@argument("size", metavar="N", type=int)
@option(
    "--join",
    type=click.Choice(list(MOST_CELLS)),
    default="rook",
    show_default=True,
    help=Text(
        "How cells touch: by a side (N up to {rook}), or by a corner too (N up to {king}).",
        "Как связаны фишки: ходом ладьи (rook, N до {rook}) или короля (king, N до {king}).",
    ).format(**MOST_CELLS),
)
@report_options("shape")
def command(host: Host, size: int, join: Join, report: ReportOptions) -> None:
    with host.progress(GROWING) as progress:
        shapes = every_shape(size, join, progress)
    with host.progress(AT_WORK, len(shapes)) as progress:
        fates = fates_of(shapes, progress)
    report.put(host, census_report(fates, join, host.language, translated=report.translated))
