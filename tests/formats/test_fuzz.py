"""Damaged files give a result or a Refusal, and never anything else. FUZZ_ROUNDS=100000 runs for minutes."""

import os
from contextlib import suppress
from random import Random

from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile
from retrolife.formats.patterns import parse_pattern, read_pattern
from retrolife.formats.patterns.writers import cells_text, rle_text
from tests.formats.samples import CASES, case, ending_of, twin_of

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1000"))
WORDS = (
    "\n|\r|\t| |\0|\x1a|\x0c|\x85|\u2028|\ufeff|²|٣|😀|!|#|$|.|*|o|b|0|-|4096"
    "|99999999999999999999999|{|}|(*|*)|//|'|[|]|,"
    "|:=|x =|rule =|#P |#R |#r |#N|#Life 1.05\n|#Life 1.06\n|Gen[1][1]:='*'|Поколение |\nGeneration 7\n"
)
PIECES = [*(word.encode() for word in WORDS.split("|")), b"\xff\xfe", b"\xfe\xff", b"\xff\xfe\0\0", b"\0\xd8"]


def damaged(random, names):
    data = bytearray(case(random.choice(names))[: random.choice([60, 200, 600, 6000])])
    for _ in range(random.choice([1, 1, 2, 4, 9])):
        start = random.randint(0, len(data)) if random.random() < 0.9 else 0
        stop = start + random.choice([0, 0, 1, 2, 40])
        choices = (b"", random.randbytes(1), data[start:stop] * 3, case(random.choice(names))[:50])
        piece = random.choice(PIECES) * random.choice([1, 1, 1, 2, 300])
        data[start:stop] = piece if random.random() < 0.6 else random.choice(choices)
    return bytes(data)


def test_damaged_patterns():
    random, read = Random(5), 0
    for _ in range(3 * ROUNDS):
        data = damaged(random, [*CASES["patterns"], *CASES["refused"], "clean.life"])
        try:
            found = read_pattern(data, "FILE")
        except Refusal as refusal:
            assert str(refusal).startswith("FILE") and str(refusal).isprintable(), data
        else:
            read += 1
            assert (
                parse_pattern(random.choice([rle_text, cells_text])(found), "FILE").pattern == found.pattern
            ), data
    assert read > ROUNDS / 10


def test_damaged_runs():
    random, read = Random(6), 0
    for _ in range(ROUNDS):
        data = damaged(random, list(CASES["runs"]))
        try:
            life = LifeFile.from_bytes(data, "FILE")
        except Refusal:
            continue
        read += 1
        generations = list(life)
        assert generations[::-1] == list(life.backward(life.size)), data
        assert (life.first(), life.last(), life.ordinal(life.last()) + 1) == (
            generations[0],
            generations[-1],
            len(generations),
        )
        populations = [n for piece in life.slices() for n in piece.populations]
        for generation, population in zip(generations, populations, strict=True):
            assert generation.flaw or generation.placed.pattern.population == population, data
        chosen = random.choice(generations)
        assert life.find(chosen.number).number == chosen.number, data
        assert (twin_of(life, chosen) or chosen).placed.pattern == chosen.placed.pattern
        assert ending_of(life).period is None or ending_of(life).period > 0, data
        assert b"\x1b" not in b"".join(life.utf8())
        with suppress(Refusal):
            life.check(chosen)
    assert read > ROUNDS / 4
