"""`retrolife explore`"""

import json
import os
from dataclasses import asdict

import click

from retrolife.cli.bilingual import UsageError
from retrolife.cli.host import EVOLVING, Host
from retrolife.cli.options import FILE_NAME, screen_options, subcommand
from retrolife.content import prose
from retrolife.language import counted
from retrolife.life.plane.story import no_ending, search
from retrolife.life.plane.tiles import LAST_GENERATION, LEAP, Plane, finished
from retrolife.life.plane.timeline import Timeline
from retrolife.life.verdict import CELLS
from retrolife.ui.labels import GENERATION

_LOOK_AHEAD = 50_000  # generations
_LOOK_AHEAD_WORK = 50_000  # pieces; a pattern that grows and grows uses them up sooner


@subcommand()
@click.argument("pattern", type=FILE_NAME)
@click.option("--generation", type=click.IntRange(0, LAST_GENERATION))
@click.option("--json", "as_json", is_flag=True)
@screen_options
def command(host: Host, pattern: str, generation: int | None, as_json: bool) -> None:
    on_screen = host.has_screen and not as_json
    if host.record_to and not on_screen:
        raise UsageError(prose("misuse.explore.nothing_to_record"))
    host.disk.protect_input(pattern, output="-")
    found = host.read_pattern(pattern)
    if on_screen:
        from retrolife.programs.explorer import explore  # slow to import

        title = found.name or ("" if pattern == "-" else os.path.basename(pattern))
        with host.machine() as pc:
            explore(pc, found.pattern, title, generation=generation)
    elif generation is None:
        _report_story(host, Plane.of(found.pattern), as_json)
    else:
        size = _size(_advanced(host, Plane.of(found.pattern), generation))
        cells = counted(size["population"], CELLS)
        words = GENERATION.format(number=generation) + ": " + cells + ", {width}x{height}.".format_map(size)
        host.say(json.dumps(size) if as_json else words)


def _advanced(host: Host, plane: Plane, generation: int) -> Plane:
    with host.progress(EVOLVING, generation) as report:
        while plane.generation < generation:
            plane = finished(plane.after(min(4 * LEAP, generation - plane.generation)))
            report(plane.generation)
    return plane


def _size(plane: Plane) -> dict[str, int]:
    width, height = (box.width, box.height) if (box := plane.box) else (0, 0)
    return {"generation": plane.generation, "population": plane.population, "width": width, "height": height}


def _report_story(host: Host, start: Plane, as_json: bool) -> None:
    timeline, story = Timeline(start), None
    work = search(timeline, _LOOK_AHEAD)
    with host.progress(EVOLVING) as report:
        try:
            for _ in range(_LOOK_AHEAD_WORK):
                next(work)
                report(timeline.plane.generation)
        except StopIteration as stop:
            story = stop.value
    if not as_json:
        host.say(story.words if story else no_ending(timeline.plane))
        return
    if story:
        finished(timeline.reach(story.generation or 0))
    host.say(json.dumps(_size(timeline.plane) | {"story": story and asdict(story)}))
