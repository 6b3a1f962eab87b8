"""LIFE files for the viewer's tests and benchmark."""

from pathlib import Path

from retrolife.formats.life_file.writer import life_text
from retrolife.life.board import NARROW
from retrolife.life.catalogue import find
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern

CASES = sorted((Path(__file__).parent / "data/cases").glob("*.life"))


def run_of(start, board=NARROW):
    """`start` is a catalogue name or a picture."""
    return evolve(Pattern.from_picture(start) if "*" in start else find(start).pattern, board)


def write_run(folder, start, board=NARROW, name="LIFE", dos=False):
    run = run_of(start, board)
    (folder / name).write_bytes(b"".join(life_text(run, dos=dos)))
    return run


def write_long_run(path, size):
    """About `size` bytes of short generations, all different but the last, which repeats generation 1.

    Each spells its number in binary, so they break the rules. Gives the last one's number.
    """
    marks = bytes.maketrans(b"01", b".*")
    header, base = "Поколение %d\n".encode(), b"." * 8 + b"*" * 24 + b"." * 8 + b"\n"

    def generation(label, shape):
        return header % label + base + b"." * 8 + f"{shape:024b}".encode().translate(marks) + b"." * 8 + b"\n"

    count = 0
    with path.open("wb") as file:
        while file.tell() < size:
            file.write(b"".join([generation(number, number) for number in range(count, count + 1000)]))
            count += 1000
        file.write(generation(count, 1))
    return count
