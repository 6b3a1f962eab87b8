"""The one reader of LIFE files: for the viewer, for marking, and for a generation taken as a pattern.

    with open_life(disk, "LIFE") as life:
        for generation in life:
            print(generation.number, generation.placed.pattern.population)

Opening takes the same time and memory whatever the size. Any call may raise a Refusal if the file shrinks.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from io import BytesIO
from itertools import islice, pairwise
from typing import BinaryIO, NamedTuple, Self

from retrolife.content import prose
from retrolife.dos.disk import HEAD_SIZE, Disk
from retrolife.errors import Refusal
from retrolife.formats.decoding import decode, plain_lines
from retrolife.formats.guessing import described, seems_to_be
from retrolife.formats.life_file.generation import Generation
from retrolife.formats.life_file.grammar import Header
from retrolife.formats.life_file.headers import WINDOW, find_headers, looks_like_run
from retrolife.formats.life_file.joined_rows import MOST_MENDED, has_joined_rows, with_line_ends
from retrolife.formats.life_file.pages import Pages
from retrolife.formats.life_file.search import rows_shown, true_shift, twins
from retrolife.formats.life_file.source import FileText
from retrolife.formats.life_file.writer import LARGEST_FILE
from retrolife.life.board import LARGEST_SIDE, NARROW, SMALLEST_SIDE, Board
from retrolife.life.evolution import Ending, limit_reached

__all__ = ["Generation", "LifeFile", "NotARun", "Packed", "Slice", "open_life"]

_PROBES = 16
_BITS = bytes.maketrans(b"*.", b"10")


class NotARun(Refusal):
    """The file is something else, whose `kind` is one of those that `guessing` gives."""

    def __init__(self, name: str, kind: str) -> None:
        way_out = prose("life_file.reader.run_it") if kind in ("pattern", "rows") else ""
        super().__init__(prose("life_file.reader.not_a_run") + way_out, name=name, kind=described(kind))
        self.kind = kind


class Slice(NamedTuple):
    """The generations that begin in one stretch of the file, which ends at `end`."""

    offsets: list[int]
    numbers: list[int]
    populations: list[int]
    end: int


class Packed(NamedTuple):
    """A generation as one int, in the form that `life.rules.step` takes."""

    offset: int
    number: int
    size: int  # in the file
    cells: int | None  # None unless it is whole rows of stars and dots alone: then it has to be parsed


class LifeFile(Pages):
    """An open run. `Pages` has first, last, after, before, at, iteration, title, cut_off, check and utf8.

    A generation's number is what its header says; its ordinal is its place in the file, from 0.
    """

    was_joined = False  # its line ends were put in by `in_rows` or `open_in_rows`

    def __init__(self, file: BinaryIO, name: str, board: Board | None = None) -> None:
        source = FileText(file, name)
        headers = find_headers(source)
        if not headers:
            raise NotARun(source.name, seems_to_be(source.head))
        if source.file_size > LARGEST_FILE:
            raise Refusal(prose("life_file.reader.too_long"), name=source.name)
        super().__init__(source, headers, board.columns if board else None)
        self._given_board = board
        self._counts = [0]  # the sparse index: how many generations begin before each window
        self._ending: Ending | None = None

    @staticmethod
    def from_bytes(data: bytes, name: str, board: Board | None = None) -> "LifeFile":
        return LifeFile(BytesIO(data), name, board)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._source.close()

    @cached_property
    def board(self) -> Board:
        """The file's width. The height is the one given, or 21, unless the file's two ends show more."""
        return self._board_shown_in(sorted({*self.windows[:2], *self.windows[-2:]}))

    def whole_file_board(self) -> Board:
        """As `board`, but from every generation: a tall one may lie in the middle of a long run."""
        self.board = self._board_shown_in(self.windows)
        return self.board

    @cached_property
    def has_joined_rows(self) -> bool:
        """Whether it was written without line ends, so that what reads as a row is several."""
        return has_joined_rows(self._source, self._given_board)

    def in_rows(self) -> "LifeFile":
        """The file itself, or one with joined rows as it was meant."""
        mended = self.size <= MOST_MENDED and with_line_ends(self._source, self._given_board)
        return _as_meant(mended, self.name, self._given_board) if mended else self

    def find(self, number: int) -> Generation | None:
        """The generation whose header has this number."""
        return next(filter(None, self.search_number(number)), None)

    def search_number(self, number: int) -> Iterator[Generation | None]:
        """`find` in steps of a few milliseconds: None after each stretch that does not hold it."""
        if self._is_numbered_in_order:
            offset = bisect_left(range(self.size), number, key=lambda at: self._number_from(at, number))
            found = next(self.onward(offset), None)
            yield found if found and found.number == number else None
            return
        for start in self.windows:
            headers = self._headers.within(start, start + WINDOW)
            yield next((self.at(header.offset) for header in headers if header.number == number), None)

    def nth(self, ordinal: int) -> Generation | None:
        """The generation at a place in the file, from 0. The file is indexed up to there, once."""
        while self._counts[-1] <= ordinal and self._index_more():
            pass
        if not 0 <= ordinal < self._counts[-1]:
            return None
        window = bisect_right(self._counts, ordinal) - 1
        headers = self._headers.within(window * WINDOW, (window + 1) * WINDOW)
        if ordinal - self._counts[window] >= len(headers):
            raise self._source.changed()
        return self.at(headers[ordinal - self._counts[window]].offset)

    def ordinal(self, generation: Generation) -> int:
        window = generation.offset // WINDOW
        while len(self._counts) <= window and self._index_more():
            pass
        return self._counts[window] + len(self._headers.within(window * WINDOW, generation.offset))

    def slices(self) -> Iterator[Slice]:
        """Every generation's population, a few milliseconds' work at a time. It builds the index too."""
        for start in self.windows:
            blocks = self.blocks(start)
            self._note_count(start, len(blocks))
            yield Slice(
                [block.offset for block in blocks],
                [block.number for block in blocks],
                [self.population(block) for block in blocks],
                min(start + WINDOW, self.size),
            )

    def search_length(self) -> Iterator[tuple[int, float]]:
        """How many generations are indexed, and what share of the file: in steps of a few milliseconds."""
        while True:
            yield self._counts[-1], min((len(self._counts) - 1) * WINDOW / self.size, 1)
            if not self._index_more():
                return

    def packed(self, stride: int) -> Iterator[Packed]:
        """Every generation, with `stride` bits a row, far faster than parsing. It builds the index too."""
        columns = self.layout.columns
        margin, longest = b"." * (stride - columns), LARGEST_SIDE * (columns + 4)
        for start in self.windows:
            bodies = list(self._bodies(start))
            self._note_count(start, len(bodies))
            for offset, number, stop, body in bodies:
                rows = body.split()
                is_plain = (
                    stop - offset <= longest
                    and stop < self.size  # the last may be cut off
                    and len(rows) <= LARGEST_SIDE
                    and set(map(len, rows)) == {columns}
                    and not (body.translate(None, b".*\n") or self.layout.dotless)
                )
                cells = int(margin.join(rows).translate(_BITS), 2) if is_plain else None
                yield Packed(offset, number, stop - offset, cells)

    def search_twin(self, generation: Generation) -> Iterator[Generation | None]:
        """The generations of the same shape, earlier ones first and the nearest first.

        It goes in steps of a few milliseconds, and gives None after each stretch of the file.
        """
        yield from twins(self, generation, earlier=True)
        yield from twins(self, generation, earlier=False)

    def search_ending(self) -> Iterator[Ending | None]:
        """How the run ended, by the data and in the headers' numbers; `unfinished` if it shows no ending.

        It goes in steps of a few milliseconds, and gives None until the last.
        """
        if not self._ending:
            last = self.last()
            if last.cut_off:
                last = self.before(last) or last
            plain = self._ending_without_twin(last)
            for step, twin in enumerate(() if self.cut_off else twins(self, last, earlier=True)):
                if twin:
                    while not self._is_numbered_in_order and self._index_more():  # `_repeat` will count
                        yield None
                    plain = self._repeat(twin, last)
                if twin or (step and plain.end != "unfinished"):
                    break
                yield None
            self._ending = plain
        yield self._ending

    def _ending_without_twin(self, last: Generation) -> Ending:
        pattern = last.placed.pattern
        if self.cut_off:
            return Ending("unfinished", last.number, pattern.population)
        if limit := limit_reached(pattern.width, pattern.height, self.board):
            return Ending(limit, last.number, pattern.population)
        if not last.placed.stepped().pattern:
            return Ending("extinct", last.number + bool(pattern), 0)
        return Ending("unfinished", last.number, pattern.population)

    def _repeat(self, twin: Generation, last: Generation) -> Ending:
        first, number = twin.number, last.number
        if not self._is_numbered_in_order:
            first, number = self.ordinal(twin), self.ordinal(last)
        pattern = last.placed.pattern
        return Ending.repeat(number, pattern.population, first, true_shift(pattern, number - first))

    def _note_count(self, start: int, count: int) -> None:
        """Add a window to the index, if it is the next."""
        if len(self._counts) == start // WINDOW + 1:
            self._counts.append(self._counts[-1] + count)

    def _index_more(self) -> bool:
        start = (len(self._counts) - 1) * WINDOW
        if start < self.size:
            self._note_count(start, len(self._headers.within(start, start + WINDOW)))
        return start < self.size

    def _board_shown_in(self, windows: Iterable[int]) -> Board:
        rows = rows_shown(self, windows, (self._given_board or NARROW).rows)
        return Board(max(self.layout.columns, SMALLEST_SIDE), rows)

    def _number_from(self, offset: int, at_end: int) -> int:
        return next(self._headers.onward(offset), Header(0, at_end)).number

    @cached_property
    def _is_numbered_in_order(self) -> bool:
        """Whether the numbers count up by 1: judged by all of a short file, and by samples of a long one."""
        stride = max(self.size // _PROBES, WINDOW // 4)
        starts = [*range(0, max(self.size - WINDOW // 4, 0), stride), max(self.size - WINDOW // 4, 0)]
        samples = [self._headers.within(start, start + WINDOW // 4) for start in starts]
        ordered = sorted({header for sample in samples for header in sample})
        return all(
            following.number == header.number + 1
            for sample in samples
            for header, following in pairwise(sample)
        ) and all(following.number > header.number for header, following in pairwise(ordered))


def _as_meant(mended: bytes, name: str, board: Board | None) -> LifeFile:
    life = LifeFile.from_bytes(mended, name, board)
    life.was_joined = True
    return life


def open_in_rows(file: BinaryIO, name: str, board: Board | None = None) -> LifeFile:
    """A seekable file as a run, even if it has lost its line ends. NotARun says what else it is."""
    mended = with_line_ends(FileText(file, name), board)
    return _as_meant(mended, name, board) if mended else LifeFile(file, name, board)


def written_lines(content: bytes, count: int) -> list[tuple[str, ...]]:
    """The lines of each of the first generations. What cannot be read as a run is given as one."""
    try:
        return [each.lines for each in islice(LifeFile.from_bytes(content, ""), count)]
    except Refusal:
        text = plain_lines(decode(content))[:HEAD_SIZE].strip("\n")
        return [tuple(text.split("\n"))] if text.strip() else []


def seekable(file: BinaryIO) -> BinaryIO:
    """The file itself, or a copy of a pipe. The copy stops at once if it does not begin as a run."""
    if file.seekable():
        return file
    from tempfile import TemporaryFile

    with file:
        copy, piece = TemporaryFile(), file.read(WINDOW)  # noqa: SIM115
        most = LARGEST_FILE if looks_like_run(piece) else 0
        while copy.write(piece) and copy.tell() <= most:
            piece = file.read(WINDOW)
    return copy


def open_life(disk: Disk, name: str, board: Board | None = None) -> LifeFile:
    """Open a run, or raise NotARun, a Refusal that says what the file seems to be."""
    file = seekable(disk.open(name))
    try:
        return LifeFile(file, name, board)
    except BaseException:
        file.close()
        raise
