"""`retrolife kaleidoscope`"""

import math
import os

import click

from retrolife.cli.bilingual import BadParameter, UsageError
from retrolife.cli.host import EVOLVING, Host
from retrolife.cli.options import output_option, screen_options, subcommand
from retrolife.content import prose
from retrolife.language import printable
from retrolife.life.square import Edge
from retrolife.programs.kaleidoscope import kaleidoscope
from retrolife.programs.kaleidoscope.picture import PALETTES, Look
from retrolife.programs.kaleidoscope.pure import run_original
from retrolife.programs.kaleidoscope.state import (
    EDGES,
    LARGEST_SEED,
    LARGEST_SIZE,
    LAST_GENERATION,
    ORIGINAL_SIZE,
    SMALLEST_SIZE,
    Kaleidoscope,
    Variation,
)

_HALF = 0.5


def _parse_size(_: click.Context, __: click.Parameter, given: str) -> int | None:
    if given == "fit":
        return None
    if not (given.isdecimal() and len(given) < 10 and SMALLEST_SIZE <= int(given) <= LARGEST_SIZE):
        words = prose("misuse.kaleidoscope.bad_size", given=given, least=SMALLEST_SIZE, most=LARGEST_SIZE)
        raise BadParameter(words)
    return int(given)


def _parse_density(_: click.Context, __: click.Parameter, given: str | None) -> float | None:
    if given is None:
        return None
    try:
        density = float(given.removesuffix("%").replace(",", ".")) / (100 if given.endswith("%") else 1)
    except ValueError:
        density = math.nan
    if not 0 <= density <= 1:
        raise BadParameter(prose("misuse.kaleidoscope.bad_density", given=given))
    return density


@subcommand(largest_size=LARGEST_SIZE)
@click.option("--size", default=str(ORIGINAL_SIZE), show_default=True, callback=_parse_size)
@click.option("--edge", type=click.Choice(list(EDGES)), default="frozen")
@click.option("--density", callback=_parse_density)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED))
@click.option("--generation", type=click.IntRange(0, LAST_GENERATION))
@click.option("--palette", type=click.Choice(list(PALETTES)), default="original")
@click.option("--grid", is_flag=True)
@click.option("--pure", is_flag=True)
@output_option()
@click.option("--scale", type=click.IntRange(1, 64))
@screen_options
def command(
    host: Host,
    size: int | None,
    edge: Edge,
    density: float | None,
    seed: int | None,
    generation: int | None,
    palette: str,
    grid: bool,
    pure: bool,
    output: str | None,
    scale: int | None,
) -> None:
    if density is None and seed is not None:
        density = _HALF
    start, look = Variation(size or ORIGINAL_SIZE, edge, density, seed or 0), Look(palette, grid)
    needs_seed = density is not None and seed is None
    if output is None:
        if scale:
            raise UsageError(prose("misuse.kaleidoscope.scale_alone"))
        with host.machine() as pc:
            if needs_seed:
                start = start._replace(seed=pc.seed)
                again = f"--density {density:g} --seed {start.seed}"
                pc.parting_words.append(prose("results.kaleidoscope.again", command=again))
            if pure:
                run_original(pc, start, look, generation=generation or 0, fit=size is None)
            else:
                kaleidoscope(pc, start, look, generation=generation, fit=size is None)
    elif size is None:
        raise UsageError(prose("misuse.kaleidoscope.fit_and_output"))
    elif generation is None:
        raise UsageError(prose("misuse.kaleidoscope.no_generation"))
    elif host.record_to:
        raise UsageError(prose("misuse.kaleidoscope.nothing_to_record"))
    else:
        start = start._replace(seed=int.from_bytes(os.urandom(2))) if needs_seed else start
        _write(host, output, start, look, generation, scale or 1)


def _write(host: Host, name: str, start: Variation, look: Look, generation: int, scale: int) -> None:
    from retrolife.programs.kaleidoscope.files import CELLS, GIF, PNG, content, format_of

    ending = CELLS if name == "-" else format_of(name, PNG, GIF, CELLS)
    state = Kaleidoscope(start, look)
    with host.progress(EVOLVING, generation) as report:
        host.save(name, content(state, ending, generation, scale, report), backup=ending == CELLS)
    history = state.history
    say = host.warn if name == "-" else host.say
    saved, alive = prose("results.kaleidoscope.saved"), history.cells.bit_count()
    say(saved.format(name=printable(name), generation=generation, alive=alive, start=start.description))
    if history.cycle:
        say(prose("results.kaleidoscope.cycle", **history.cycle._asdict()))
