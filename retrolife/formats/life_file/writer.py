"""Writing the LIFE file, byte for byte the article's."""

from collections.abc import Callable, Iterator

from retrolife.dos.disk import Disk, FileKind
from retrolife.language import Text
from retrolife.life.board import Board
from retrolife.life.evolution import DEFAULT_MAX_GENERATIONS, WATCH_EVERY, Run, evolve
from retrolife.life.pattern import Pattern

LARGEST_FILE = 1 << 30

_HEADER = "Поколение %d\n"
_LONGEST_HEADER = len((_HEADER % LARGEST_FILE).encode())
_MARKS = bytes.maketrans(b"01", b".*")
_CHUNK_SIZE = 1 << 16  # malloc takes fresh pages for each buffer of 128 KiB or more


def life_text(run: Run, *, dos: bool = False) -> Iterator[bytes]:
    """The LIFE file in chunks: UTF-8 with LF, or with `dos` CP866 with CRLF."""
    header = _HEADER.encode("cp866" if dos else "utf-8") + b"%b"
    columns, stride = run.board.columns, run.board.columns + 1
    batch = max(1, _CHUNK_SIZE // (stride * run.board.rows))
    for first in range(0, len(run), batch):
        boards = [
            f"{cells:b}".zfill(-(-cells.bit_length() // stride) * stride)
            for cells in run.packed[first : first + batch]
        ]
        rows = bytearray("".join(boards), "ascii").translate(_MARKS)
        rows[columns::stride] = b"\n" * (len(rows) // stride)  # each row's spare bit
        generations, end = [], 0
        for number, board in enumerate(boards, first):
            start, end = end, end + len(board)
            generations.append(header % (number, rows[start:end]))
        chunk = b"".join(generations)
        yield chunk.replace(b"\n", b"\r\n") if dos else chunk


def evolve_for_file(
    start: Pattern,
    board: Board,
    max_generations: int = DEFAULT_MAX_GENERATIONS,
    progress: Callable[[int], None] | None = None,
) -> Run:
    """`evolve`, stopping as unfinished before the file would pass 1 GiB. `progress` gets the number."""

    def fits(number: int, rows: int) -> bool:
        if progress:
            progress(number)
        headers, most_rows = number + 1 + WATCH_EVERY, rows + WATCH_EVERY * board.rows
        return headers * _LONGEST_HEADER + most_rows * (board.columns + len("\r\n")) <= LARGEST_FILE

    return evolve(start, board, max_generations, fits)


def _is_run(head: bytes) -> bool:
    ours = (_HEADER % 0).encode()
    if head.startswith((ours + b".", ours + b"*")):  # spares `run` the reader's import
        return True
    from retrolife.formats.life_file.headers import looks_like_run

    return looks_like_run(head)


RUN = FileKind(Text("a saved run", "запись эволюции"), _is_run)


def save_run(disk: Disk, name: str, run: Run, *, dos: bool = False) -> None:
    """Save a run. It replaces only another run, which is kept as NAME.BAK, or an empty file."""
    disk.save(name, life_text(run, dos=dos), kind=RUN)
