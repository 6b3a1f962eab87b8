"""The four kinds of export. Each refuses what is too large before it makes anything."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from itertools import chain, islice
from math import ceil, prod, sqrt
from typing import NamedTuple

from retrolife.dos.colours import (
    BLACK,
    BLUE,
    GREEN,
    LIGHT_GRAY,
    LIGHT_GREEN,
    LIGHT_RED,
    RED,
    WHITE,
    attribute,
)
from retrolife.dos.video import MODE_40X25, Frame, Pixels, Size, VideoMemory
from retrolife.export.drawing import Bitmap, Grid
from retrolife.export.selection import GenerationRange, PlacedGeneration, Progress
from retrolife.language import Language, Text, counted
from retrolife.life.board import Board
from retrolife.life.motion import change, ground_covered
from retrolife.life.verdict import CELLS
from retrolife.paper.layout import Field, spreadsheet
from retrolife.pictures import MOST_GIF_PIXELS, Picture, Shot, asciicast, caption, gif, png
from retrolife.ui import theme
from retrolife.ui.cells import ALIVE, BORN, DIED, blocks, cell_rows, marks
from retrolife.ui.labels import GENERATION

MOST_SHEET_PIXELS = 50_000_000
MOST_CAST_CELLS = 20_000_000
COLUMNS = ("generation", "population", "width", "height", "births", "deaths")

_LETTER = Size(9, 16)  # in pixels
_LONGEST_SIDE = 1000  # pixels; cells shrink to keep a board within it
_CAPTION_COLUMNS = 34
_LAST_SHOT = 1500  # ms
_GAP = 18
_A4 = sqrt(2)
_CSV_BATCH = 4096


class ExportOptions(NamedTuple):
    selection: GenerationRange
    language: Language
    in_place: bool
    changes: bool
    speed: int  # generations a second
    progress: Progress

    def scenes(self) -> tuple[list[PlacedGeneration], Board]:
        return self.selection.scenes(self.progress, in_place=self.in_place, changes=self.changes)

    def label(self, number: int) -> str:
        return GENERATION.format(number=number)(self.language)

    def status(self, scene: PlacedGeneration, columns: int) -> str:
        start = " " + self.label(scene.number)
        end = f" {counted(scene.placed.pattern.population, CELLS)(self.language)} "
        return start + end.rjust(columns - len(start))


def _shots(
    options: ExportOptions, scenes: list[PlacedGeneration], picture: Callable[[PlacedGeneration], Picture]
) -> Iterator[Shot]:
    for count, scene in enumerate(scenes, 1):
        options.progress(count)
        length = 1000 * count // options.speed - 1000 * (count - 1) // options.speed
        yield Shot(picture(scene), _LAST_SHOT if count == len(scenes) else length)


def animated_gif(options: ExportOptions) -> Iterator[bytes]:
    def planned(board: Board) -> tuple[Grid, int, int]:
        cell = max(3, min(_LONGEST_SIDE // max(board), 14))
        inks = {ALIVE: WHITE, BORN: LIGHT_GREEN, DIED: RED}
        grid = Grid(cell, BLUE, BLACK, inks, round_=False)
        width = max(grid.side(board.columns), _CAPTION_COLUMNS * _LETTER.columns)
        height = grid.side(board.rows) + _LETTER.rows
        options.selection.limit_to(MOST_GIF_PIXELS // (width * height), Text("a GIF", "GIF"))
        return grid, width, height

    def picture(scene: PlacedGeneration) -> Pixels:
        canvas = Bitmap(width, height, BLACK)
        canvas.paste(caption(options.status(scene, -(-width // _LETTER.columns)), theme.STATUS), 0, 0)
        cells = grid.picture(cell_rows(board, scene.placed, scene.before))
        canvas.paste(cells, (width - cells.width) // 2, _LETTER.rows)
        return canvas.pixels()

    planned(options.selection.life.board)
    scenes, board = options.scenes()
    grid, width, height = planned(board)
    return gif(_shots(options, scenes, picture))


def cast(options: ExportOptions) -> Iterator[bytes]:
    """The run as an asciicast.

    A 40-column board is played in the 40-column mode. Half blocks make any other's cells square.
    """

    def picture(scene: PlacedGeneration) -> Frame:
        is_narrow = board.columns == MODE_40X25.columns
        strips = (marks if is_narrow else blocks)(cell_rows(board, scene.placed, scene.before))
        video = VideoMemory(Size(max(board.columns, _CAPTION_COLUMNS), 1 + len(strips)))
        video.clear(theme.PAGE)
        video.put(1, 1, options.status(scene, video.mode.columns), theme.STATUS)
        for row, strip in enumerate(strips, 2):
            strip.put(video, 1 + (video.mode.columns - board.columns) // 2, row)
        return Frame(video.mode, bytes(video.characters), bytes(video.attributes))

    board = options.selection.life.board
    options.selection.limit_to(
        MOST_CAST_CELLS // (board.columns * board.rows), Text("an asciicast", "asciicast")
    )
    scenes, board = options.scenes()
    return asciicast(_shots(options, scenes, picture))


def contact_sheet(options: ExportOptions) -> Iterator[bytes]:
    """For printing: counters on white, all cut to the part of the board that any of them uses."""

    def tile(columns: int, rows: int) -> tuple[Grid, int, int]:
        cell = max(4, min(_LONGEST_SIDE // max(columns, rows), 32 if selection.is_single else 14))
        grid = Grid(cell, WHITE, LIGHT_GRAY, {ALIVE: BLACK, BORN: GREEN, DIED: LIGHT_RED}, round_=cell >= 8)
        width = max(grid.side(columns), len(options.label(selection.last.number)) * _LETTER.columns)
        return grid, width + _GAP, grid.side(rows) + _LETTER.rows + _GAP

    def most(columns: int, rows: int) -> int:
        return MOST_SHEET_PIXELS // prod(tile(columns, rows)[1:])

    selection, what = options.selection, Text("a contact sheet", "одного листа")
    selection.limit_to(most(3, 3), what, surely=most(*selection.life.board))
    scenes, board = options.scenes()
    columns, rows = _part_used(scenes, board)
    selection.limit_to(most(len(columns), len(rows)), what)
    grid, width, height = tile(len(columns), len(rows))
    across = min(len(scenes), ceil(sqrt(len(scenes) * height / width / _A4)))
    canvas = Bitmap(across * width + _GAP, ceil(len(scenes) / across) * height + _GAP, WHITE)
    on_white = bytes.maketrans(bytes([LIGHT_GRAY]), bytes([WHITE]))  # text has no bright backgrounds
    for count, scene in enumerate(scenes):
        options.progress(count)
        left, top = count % across * width + _GAP, count // across * height + _GAP
        words = caption(options.label(scene.number), attribute(BLACK, LIGHT_GRAY))
        canvas.paste(Pixels(words.width, words.height, words.colours.translate(on_white)), left, top)
        cells = cell_rows(board, scene.placed, scene.before)[rows.start : rows.stop]
        canvas.paste(
            grid.picture([row[columns.start : columns.stop] for row in cells]), left, top + _LETTER.rows
        )
    return iter([png(canvas.pixels())])


def _part_used(scenes: list[PlacedGeneration], board: Board) -> tuple[range, range]:
    """Its columns and rows, with a margin of one cell."""
    columns, rows = ground_covered([box for scene in scenes for box in (scene.placed, scene.before) if box])
    return (
        range(max(columns.start - 1, 0), min(columns.stop + 1, board.columns)),
        range(max(rows.start - 1, 0), min(rows.stop + 1, board.rows)),
    )


def table(options: ExportOptions) -> Iterator[bytes]:
    """The run as CSV.

    Births and deaths are counted from the generation just before, whether or not that is in the table.
    """

    def figures() -> Iterator[tuple[Field, ...]]:
        for count, (before, generation) in enumerate(options.selection.with_earlier()):
            options.progress(count)
            pattern = generation.placed.pattern
            births = deaths = None
            if before:
                _, births, deaths = change(before.placed.pattern, pattern)
            yield generation.number, pattern.population, pattern.width, pattern.height, births, deaths

    rows = chain([COLUMNS], figures())
    while batch := list(islice(rows, _CSV_BATCH)):
        yield spreadsheet(batch, options.language).removeprefix(BOM_UTF8)  # it is all ASCII


WRITERS = {"gif": animated_gif, "png": contact_sheet, "cast": cast, "csv": table}
