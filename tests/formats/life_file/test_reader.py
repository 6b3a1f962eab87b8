import os
import re
from io import BytesIO
from random import Random

import pytest

from retrolife.dos.disk import Disk
from retrolife.formats.life_file.headers import WINDOW
from retrolife.formats.life_file.reader import LifeFile, open_life
from retrolife.life.board import NARROW, WIDE, Board
from retrolife.life.evolution import Ending, evolve
from tests.formats.samples import CASES, DATA, case, ending_of, refusal, run_of, soup, text_of, twin_of

RUN = run_of("tetromino-t")
CLEAN = text_of(RUN)
EMPTY_ROW = "." * 40 + "\n"


def opened(text, board=None):
    return LifeFile.from_bytes(text.encode() if isinstance(text, str) else text, "LIFE", board)


def assert_shows(life, run):
    generations = list(life)
    assert [(g.number, g.placed.left, g.placed.pattern, g.flaw) for g in generations] == [
        (n, run.board.centred(run.pattern(n)).left, run.pattern(n), None) for n in range(len(run))
    ]
    assert list(life.backward(life.size)) == generations[::-1]
    assert [n for piece in life.slices() for n in piece.populations] == [c.bit_count() for c in run.packed]
    assert (life.board, ending_of(life), life.cut_off) == (run.board, run.ending, False)


def whole_board(text):
    def pad(found):
        spare = 21 - found[0].count("\n")
        return EMPTY_ROW * (spare // 2) + found[0] + EMPTY_ROW * (spare - spare // 2)

    return re.sub(r"(?:[.*]{40}\n)+", pad, text)


@pytest.mark.parametrize("name", [name for name, verdict in CASES["runs"].items() if verdict["ok"]])
def test_the_ordinary_cases_show_the_same_run(name):
    assert_shows(opened(case(name)), RUN)


LAYOUTS = {
    "as written": str,
    "no last newline": str.rstrip,
    "Ctrl-Z": lambda text: text + "\x1a" * 70,
    "indented": lambda text: re.sub(r"(?m)^(?=.)", "    ", text),
    "tabs": lambda text: re.sub(r"(?m)^(?=.)", "\t", text),
    "trailing blanks": lambda text: text.replace("\n", " \t \n"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "titled": lambda text: "*****\nИгра Жизнь, 9 класс\n\n" + text,
    "closing message": lambda text: text + "\nПоколение 11 повторяет поколение 9.\n*** Конец ***\n*****\n",
    "all 21 rows": whole_board,
    "misprint": lambda text: re.sub(r"(?m)^\.", " ", text),
    "indented misprint": lambda text: re.sub(r"(?m)^\.", "   ", text),
    "rules of stars": lambda text: text.replace("Пок", "*" * 20 + "\nПок"),
    "line below the header": lambda text: re.sub(r"(\d)\n", r"\1\n----------\n", text),
    "a space after each cell": lambda text: re.sub(r"([.*])", r"\1 ", text),
    "spaces for dots": lambda text: text.replace(".", " "),
    "letters for stars": lambda text: text.replace("*", "О"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_in_every_encoding_and_line_ending(layout):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp866", "cp1251", "koi8-r"):
        for newline in ("\n", "\r\n", "\r", "\r\r\n"):
            text = LAYOUTS[layout](CLEAN)
            life = opened(text.replace("\n", newline).encode(encoding))
            assert_shows(life, RUN)
            assert b"".join(life.utf8()).decode() == text.rstrip("\x1a")


@pytest.mark.parametrize(
    "header",
    [
        *("Поколение{}", "ПОКОЛЕНИЕ № {}", "поколение: {}", "Generation {}", "Pokolenie {}", "GEN={}"),
        *("Поколение N{}:", "Поколение - {}", "=== Поколение {} ===", "Поколение номер {}, живых 4"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp866", "cp1251", "utf-16"])
def test_header_spellings(header, encoding):
    life = opened(re.sub(r"Поколение (\d+)", lambda found: header.format(found[1]), CLEAN).encode(encoding))
    assert_shows(life, RUN)
    assert life.last().header == header.format(11)


def test_the_files_own_text_is_kept():
    life = opened(case("titled.life"))
    assert b"".join(life.original()) == case("titled.life")
    assert life.title[0] == "Игра Жизнь, 10 класс"
    assert life.last().notes == ("", "Период 2")
    lines = [*life.title, *(line for generation in life for line in generation.lines)]
    assert lines == case("titled.life").decode().splitlines()
    assert opened(case("leading-space.life")).first().rows[0] == " " + "." * 17 + "***" + "." * 19


def test_an_emoji_does_not_move_the_offsets_of_utf_16():
    assert_shows(opened(("😀 😀 😀\n" + CLEAN).encode("utf-16")), RUN)


def test_piped_text_holds_no_control_codes():
    text = b"".join(opened("\x1b[2J\x9b\x07\n" + CLEAN).utf8()).decode()
    assert text == "?[2J??\n" + CLEAN


def test_random_runs_are_read_back_with_their_endings():
    random, ends = Random(2), set()
    for board in (NARROW, WIDE, Board(9, 7), Board(5, 5), Board(64, 50)) * 25:
        run = evolve(soup(random, random.randint(1, 5), random.randint(1, 5)), board)
        assert_shows(opened(text_of(run), None if board.rows == 21 else board), run)
        ends.add(run.ending.end)
    assert ends == {"extinct", "height", "width", "stationary", "periodic"}


@pytest.mark.parametrize(("name", "shift"), [("glider", (1, 1)), ("lwss", (-2, 0)), ("pulsar", (0, 0))])
def test_a_spaceships_shift_is_the_true_one(name, shift):
    assert ending_of(opened(text_of(run_of(name)))).shift == shift


def test_a_file_may_show_a_taller_board():
    run = run_of("r-pentomino", Board(120, 40))
    life = opened(text_of(run))
    assert life.board in (Board(120, 40), Board(120, 41))
    assert ending_of(life) == run.ending


def test_a_tall_generation_in_the_middle_needs_the_whole_file():
    filler = CLEAN * (3 * WINDOW // len(CLEAN))
    life = opened(filler + "Поколение 5\n" + ("*" + "." * 39 + "\n") * 30 + filler)
    assert (life.board, life.whole_file_board()) == (NARROW, Board(40, 32))


def test_an_empty_last_generation_is_extinction():
    for rows in ("", EMPTY_ROW):
        life = opened(text_of(run_of("triplet-a")) + "Поколение 2\n" + rows)
        assert (life.cut_off, ending_of(life)) == (False, Ending("extinct", 2, 0))


@pytest.mark.parametrize("layout", [str, whole_board])
def test_a_cut_inside_a_line_or_a_whole_board_is_noticed_and_loses_nothing_before_it(layout):
    data = layout(CLEAN).encode()
    whole = list(opened(data))
    for size in range(whole[2].offset, whole[4].end + 1):
        life = opened(data[:size])
        if layout is str and data[size - 1 : size + 1] in (b".\n", b"\n."):
            assert not life.cut_off, size  # every row is whole, so only `check` can tell
            continue
        kept = [g.placed for g in whole if g.end <= size + 1]
        assert [g.placed for g in life if not g.cut_off] == kept, size
        assert life.cut_off == all(size not in (g.end, g.end - 1) for g in whole), size
        assert ending_of(life) == Ending("unfinished", len(kept) - 1, kept[-1].pattern.population)


def test_a_blinker_without_births_is_not_taken_for_a_cut():
    life = opened(f"Поколение 0\n{'.' * 18}***{'.' * 19}\nПоколение 1\n{'.' * 19}*{'.' * 20}\n")
    assert (life.cut_off, ending_of(life).end) == (False, "extinct")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("***.", "*?*.", "line 2, column 20: unknown character '?'"),
        ("Поколение 1\n", "Поколение\n", "line 4, column 1: rows follow this line"),
        ("...\nПоколение 1\n", "." * 300 + "\nПоколение 1\n", "line 3, column 257"),
    ],
)
def test_a_damaged_generation_is_shown_but_fails_the_check(old, new, message):
    life = opened(CLEAN.replace(old, new, 1))
    assert message in refusal(life.check, life.first())
    assert life.last().flaw is None


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"", "an empty file"),
        (case("tight-header.rle"), "a pattern"),
        (case("startgen.pas"), "a pattern"),
        (case("lower-case.txt"), "a picture with no"),
        ((DATA / "life.pas").read_bytes(), "a program's source"),
        (case("prose.txt"), "ordinary text"),
        (b"\x89PNG\r\n\x1a\n", "a PNG image"),
        (bytes(range(256)), "a binary file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_run_is_named(data, kind):
    assert f"LIFE: is not a saved run; it seems to be {kind}" in refusal(opened, data)


def long_run(count, label=lambda ordinal: ordinal):
    """Every generation differs from the others, but for the last, which is generation 3 again."""
    rows = (f"*{ordinal:038b}*".replace("0", ".").replace("1", "*") for ordinal in [*range(count - 1), 3])
    return "".join(
        f"Поколение {label(n)}\n.{row[:20]}{'.' * 19}\n.{row[20:]}{'.' * 19}\n" for n, row in enumerate(rows)
    )


class CountingFile(BytesIO):
    bytes_read = 0

    def read(self, size):
        self.bytes_read += size
        return super().read(size)


def test_a_long_file_is_not_read_through_to_open_it_or_to_find_a_number():
    file = CountingFile(long_run(80_000).encode())
    life = LifeFile(file, "LIFE")
    assert (life.board, life.first().number, life.last().number) == (NARROW, 0, 79_999)
    assert (life.find(54_321).number, life.find(80_000), life.find(-1)) == (54_321, None, None)
    assert file.bytes_read < life.size / 2


def test_moving_about_a_long_file():
    life = opened(long_run(12_000))
    for ordinal in (0, 1, 2_500, 11_999, 7_000):
        generation = life.nth(ordinal)
        assert generation.number == life.ordinal(generation) == ordinal
        assert life.at(generation.offset) == life.at(generation.end - 1) == generation
        assert life.before(generation) == life.nth(ordinal - 1)
        assert life.after(generation) == life.nth(ordinal + 1)
    assert (life.ordinal(life.last()) + 1, life.nth(12_000)) == (12_000, None)
    assert [n for piece in life.slices() for n in piece.numbers] == list(range(12_000))


def test_a_far_twin_is_found_in_steps_and_both_ways():
    life = opened(long_run(12_000))
    *waiting, ending = life.search_ending()
    assert set(waiting) == {None}
    assert (ending.end, ending.first, ending.period) == ("periodic", 3, 11_996)
    assert (twin_of(life, life.last()), twin_of(life, life.nth(3))) == (life.nth(3), life.last())
    assert twin_of(life, life.nth(4)) is None


def test_irregular_numbers_are_found_by_scanning():
    life = opened(long_run(12_000, lambda ordinal: 12_000 - ordinal))
    assert len(list(life.search_ending())) > 2 * len(life.windows) - 2  # indexing goes in steps too
    assert life.ordinal(life.find(10)) == 11_990
    assert (ending_of(life).first, ending_of(life).generation) == (3, 11_999)


def test_a_file_that_shrinks_is_refused(tmp_path):
    (tmp_path / "LIFE").write_text(long_run(5_000), encoding="utf-8")
    with open_life(Disk(tmp_path), "LIFE") as life:
        os.truncate(tmp_path / "LIFE", 100)
        assert "changed while it was open" in refusal(life.last)


@pytest.mark.posix
def test_a_run_is_read_from_a_pipe():
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(CLEAN.encode())
    with open(reading, "rb"), open_life(Disk(), f"/dev/fd/{reading}") as life:
        assert_shows(life, RUN)


def test_a_file_over_a_gibibyte_is_refused(tmp_path):
    (tmp_path / "LIFE").write_text(CLEAN, encoding="utf-8")
    os.truncate(tmp_path / "LIFE", 2**30 + 1)
    assert "1 GiB" in refusal(open_life, Disk(tmp_path), "LIFE")
