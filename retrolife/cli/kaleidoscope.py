"""`retrolife kaleidoscope`"""

import math
import os

import click

from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, screen_options, subcommand
from retrolife.language import Text, printable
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
_SAVED = Text(
    "{name}: generation {generation}, {alive} alive ({start})",
    "{name}: поколение {generation}, живых {alive} ({start})",
)
_CYCLE = Text("Generation {repeat} repeats {first}.", "Поколение {repeat} повторяет {first}.")
_AGAIN = Text("The same start again: {command}", "Повторить это начало: {command}")


def _parse_size(_: click.Context, __: click.Parameter, given: str) -> int | None:
    if given == "fit":
        return None
    if not (given.isdecimal() and len(given) < 10 and SMALLEST_SIZE <= int(given) <= LARGEST_SIZE):
        raise click.BadParameter(f"{given!r} is neither 'fit' nor from {SMALLEST_SIZE} to {LARGEST_SIZE}.")
    return int(given)


def _parse_density(_: click.Context, __: click.Parameter, given: str | None) -> float | None:
    if given is None:
        return None
    try:
        density = float(given.removesuffix("%").replace(",", ".")) / (100 if given.endswith("%") else 1)
    except ValueError:
        density = math.nan
    if not 0 <= density <= 1:
        raise click.BadParameter(f"{given!r} is not a share from 0 to 1, such as 0.3 or 30%.")
    return density


@subcommand(
    "kaleidoscope",
    "kaleidoscope --size fit --palette gold",
    "kaleidoscope --density 0.3 --seed 7 --edge wrap",
    "kaleidoscope --generation 119 --scale 4 -o 119.png",
)
@click.option(
    "--size",
    default=str(ORIGINAL_SIZE),
    show_default=True,
    metavar="N|fit",
    callback=_parse_size,
    help=f"Cells along a side, up to {LARGEST_SIZE}; fit is the most that the window shows.",
)
@click.option(
    "--edge",
    type=click.Choice(list(EDGES)),
    default="frozen",
    help="frozen (the default): a ring that stays alive. open: edge cells take part, and beyond them "
    "is dead. wrap: opposite edges meet.",
)
@click.option(
    "--density", metavar="P", callback=_parse_density, help="Variation with this share alive, at random."
)
@click.option(
    "--seed",
    type=click.IntRange(0, LARGEST_SEED),
    metavar="S",
    help="Which random start. Alone, it is half alive.",
)
@click.option(
    "--generation",
    type=click.IntRange(0, LAST_GENERATION),
    metavar="N",
    help="Open paused at this generation; with -o, the one to write.",
)
@click.option("--palette", type=click.Choice(list(PALETTES)), default="original", help="The colours.")
@click.option("--grid", is_flag=True, help="The magnified style: 3-pixel cells with grid lines.")
@click.option("--pure", is_flag=True, help="Exactly the original: no text, and any key ends it.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=FILE_NAME,
    help="Write a .png of the generation, a .gif up to it, or its .cells (- for standard output).",
)
@click.option("--scale", type=click.IntRange(1, 64), metavar="K", help="Magnify a .png or .gif K times.")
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
    """Watch a square full of life make patterns (the Turbo C program)."""
    if density is None and seed is not None:
        density = _HALF
    start, look = Variation(size or ORIGINAL_SIZE, edge, density, seed or 0), Look(palette, grid)
    needs_seed = density is not None and seed is None
    if output is None:
        if scale:
            raise click.UsageError(
                "--scale is for a file: add -o. On the screen the picture fills the window."
            )
        with host.machine() as pc:
            if needs_seed:
                start = start._replace(seed=pc.seed)
                pc.parting_words.append(_AGAIN.format(command=f"--density {density:g} --seed {start.seed}"))
            if pure:
                run_original(pc, start, look, generation=generation or 0, fit=size is None)
            else:
                kaleidoscope(pc, start, look, generation=generation, fit=size is None)
    elif size is None:
        raise click.UsageError("--size fit needs a window. With -o, give a number.")
    elif generation is None:
        raise click.UsageError("Say which generation -o is to write, such as --generation 119.")
    elif host.record_to:
        raise click.UsageError("With -o no key is pressed, so --record has nothing to write.")
    else:
        start = start._replace(seed=int.from_bytes(os.urandom(2))) if needs_seed else start
        _write(host, output, start, look, generation, scale or 1)


def _write(host: Host, name: str, start: Variation, look: Look, generation: int, scale: int) -> None:
    from retrolife.programs.kaleidoscope.files import CELLS, GIF, PNG, content, format_of

    ending = CELLS if name == "-" else format_of(name, PNG, GIF, CELLS)
    state = Kaleidoscope(start, look)
    with host.progress(Text("Generation", "Поколение"), generation) as report:
        host.save(name, content(state, ending, generation, scale, report), backup=ending == CELLS)
    history = state.history
    say = host.warn if name == "-" else host.say
    alive = history.cells.bit_count()
    say(_SAVED.format(name=printable(name), generation=generation, alive=alive, start=start.description))
    if history.cycle:
        say(_CYCLE.format(**history.cycle._asdict()))
