"""`retrolife census`"""

import click

from retrolife.cli.host import Host
from retrolife.cli.options import subcommand
from retrolife.cli.reports import ReportOptions, report_options
from retrolife.course.census.report import AT_WORK, GROWING, census_report
from retrolife.course.census.shapes import MOST_CELLS, Join, every_shape, fates_of


@subcommand(**MOST_CELLS)
@click.argument("size", type=int)
@click.option("--join", type=click.Choice(list(MOST_CELLS)), default="rook", show_default=True)
@report_options()
def command(host: Host, size: int, join: Join, report: ReportOptions) -> None:
    with host.progress(GROWING) as progress:
        shapes = every_shape(size, join, progress)
    with host.progress(AT_WORK, len(shapes)) as progress:
        fates = fates_of(shapes, progress)
    report.put(host, census_report(fates, join, host.language, translated=report.translated))
