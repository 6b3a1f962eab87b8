import re

import pytest
from PIL import Image, ImageSequence

from retrolife.testing import start

BLACK, BLUE, WHITE, GREY = (0, 0, 0), (0, 0, 170), (255, 255, 255), (85, 85, 85)


@pytest.fixture
def written(tmp_path):
    def run(options, status=0):
        with start(f"kaleidoscope {options}", folder=tmp_path) as program:
            assert program.exit_status == status
            return program.output

    return run


def cells(path):
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("!")]


def test_the_png_has_the_originals_pixels(written, tmp_path):
    assert "generation 119, 1484 alive" in written("--generation 119 -o a.cells")
    written("--generation 119 -o a.png")
    rows, image = cells(tmp_path / "a.cells"), Image.open(tmp_path / "a.png").convert("RGB")
    assert [len(row) for row in rows] == [108] * 108
    assert "".join(rows).count("O") == 1484
    wanted = {(x, y): BLACK for x in range(113) for y in range(113)}
    wanted |= {place: WHITE for n in range(2, 111) for place in ((n, 2), (n, 110), (2, n), (110, n))}
    wanted |= {(x + 2, y + 2): BLUE for x in range(1, 107) for y in range(1, 107) if rows[y][x] == "."}
    assert image.size == (113, 113)
    assert {place: image.getpixel(place) for place in wanted} == wanted


def test_the_grid_is_the_listings_magnified_style(written, tmp_path):
    written("--generation 1 --grid -o a.png")
    image = Image.open(tmp_path / "a.png").convert("RGB")
    assert [image.getpixel((x, 10)) for x in range(5, 14)] == [
        *(BLACK, WHITE, BLACK, BLACK),
        *(GREY, BLUE, BLUE, GREY, BLUE),
    ]
    assert image.getpixel((330, 330)) == WHITE


def test_a_gif_has_every_generation_for_half_a_second(written, tmp_path):
    written("--generation 12 --scale 2 -o a.gif")
    written("--generation 12 --scale 2 -o a.png")
    with Image.open(tmp_path / "a.gif") as film:
        frames = [(frame.info["duration"], frame.convert("RGB")) for frame in ImageSequence.Iterator(film)]
    assert [duration for duration, _ in frames] == [500] * 13
    assert frames[-1][1].tobytes() == Image.open(tmp_path / "a.png").convert("RGB").tobytes()


def test_the_seed_printed_gives_the_same_file(written, tmp_path):
    seed = re.search(r"seed (\d+)", written("--density 0.3 --edge open --generation 5 -o a.cells"))[1]
    written(f"--density 30% --seed {seed} --edge open --generation 5 -o b.cells")
    assert (tmp_path / "a.cells").read_text("utf-8") == (tmp_path / "b.cells").read_text("utf-8")


def test_an_open_edge_keeps_its_empty_margins_and_the_old_file_is_kept(written, tmp_path):
    written("--size 4 --edge open --generation 1 -o a.cells")
    assert "Generation 3 repeats 2." in written("--size 4 --edge open --generation 9 -o a.cells")
    assert cells(tmp_path / "a.cells") == ["...."] * 4
    assert cells(tmp_path / "a.cells.BAK") == ["O..O", "....", "....", "O..O"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 4097", "from 3 to 4096"),
        ("--size big", "neither 'fit'"),
        ("--density 30", "0.3 or 30%"),
        ("--density nan", "0.3 or 30%"),
        ("--scale 2", "add -o"),
        ("-o a.png", "--generation"),
        ("--size fit --generation 1 -o a.png", "needs a window"),
        ("--generation 1 -o a.jpg", ".png .gif .cells"),
        ("--generation 1 -o nowhere/a.png", "no such file or folder"),
        ("--size 4096 --scale 4 --generation 1 -o a.png", "smaller --scale"),
        ("--generation 999999 -o a.gif", "too large"),
    ],
)
def test_refusals(written, tmp_path, options, cause):
    assert cause in written(options, status=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", ["--grid --scale 2", "--scale 3 --seed 1", "--grid --edge wrap --seed 1"])
@pytest.mark.parametrize("ending", ["png", "gif"])
def test_a_picture_drawn_in_bands_is_the_same_file(written, tmp_path, monkeypatch, options, ending):
    written(f"--size 20 --generation 4 {options} -o whole.{ending}")
    monkeypatch.setattr("retrolife.pictures.bands._BAND_PIXELS", 400)
    written(f"--size 20 --generation 4 {options} -o bands.{ending}")
    assert (tmp_path / f"bands.{ending}").read_bytes() == (tmp_path / f"whole.{ending}").read_bytes()
