"""`retrolife run`"""

from shlex import quote

import click

from retrolife.cli.bilingual import UsageError
from retrolife.cli.host import EVOLVING, Host
from retrolife.cli.options import (
    FILE_NAME,
    board_option,
    dos_option,
    output_option,
    screen_options,
    subcommand,
)
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN, evolve_for_file, life_text
from retrolife.language import Text, printable
from retrolife.life.board import LARGEST_SIDE, NARROW, Board, interior
from retrolife.life.evolution import DEFAULT_MAX_GENERATIONS, evolve
from retrolife.life.pattern import Pattern
from retrolife.life.verdict import ending_lines

_MARGIN = 2  # the least that passes the width and height limits
_TRIAL = 2000  # generations that are run to find a board worth advising


@subcommand()
@click.argument("pattern", type=FILE_NAME)
@board_option(NARROW)
@output_option("LIFE")
@dos_option
@click.option("--json", "as_json", is_flag=True)
@click.option("--show", is_flag=True)
@click.option(
    "--max-generations", type=click.IntRange(min=0), default=DEFAULT_MAX_GENERATIONS, show_default=True
)
@screen_options
def command(
    host: Host,
    pattern: str,
    board: Board,
    output: str,
    dos: bool,
    as_json: bool,
    show: bool,
    max_generations: int,
) -> None:
    if show and output == "-":
        raise UsageError(prose("misuse.run.show_and_output"))
    if host.record_to and not show:
        raise UsageError(prose("misuse.run.nothing_to_record"))
    host.disk.protect_input(pattern, output=output)
    start = host.read_pattern(pattern).pattern
    if not board.holds(start):
        raise Refusal(_too_large(pattern, start, board))
    with host.progress(EVOLVING) as report:
        run = evolve_for_file(start, board, max_generations, report)
    host.save(output, life_text(run, dos=dos), kind=RUN)
    saved_as = None if output == "-" else output
    if show:
        from retrolife.programs.pure import run_program1

        with host.machine() as pc:
            run_program1(pc, ending_lines(run, saved_as, pure=True))
    say = host.say if saved_as else host.warn
    if as_json:
        import json
        from dataclasses import asdict

        say(json.dumps(asdict(run.ending)))
    elif not show:
        for line in ending_lines(run, saved_as):
            say(line)


def _too_large(name: str, pattern: Pattern, board: Board) -> Text:
    cause = prose(
        "too_large.run.cause", name=printable(name), width=pattern.width, height=pattern.height, board=board
    )
    explore = prose("too_large.run.explore", name=printable(quote(name)))
    return cause + _better_board(pattern, board) + "\n" + explore


def _better_board(pattern: Pattern, board: Board) -> Text:
    """Which --board to use. The run is tried, as a board that only just holds the start ends it at once."""
    largest = Board(LARGEST_SIDE, LARGEST_SIDE)
    if not interior(largest).holds(pattern):
        return prose("too_large.run.no_board", side=LARGEST_SIDE)
    run = evolve(pattern, largest, _TRIAL)
    if run.ending.end in ("width", "height", "unfinished"):
        return prose("too_large.run.part_of_run", board=largest, generation=run.ending.generation)
    sizes = [(shape.width + _MARGIN, shape.height + _MARGIN) for shape in map(run.pattern, range(len(run)))]
    return prose("too_large.run.whole_run", board=Board(*map(max, zip(board, *sizes, strict=True))))
